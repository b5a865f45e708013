// args: -V
#version 450
layout(constant_id = 0) const int size = 2;
void clear(inout float values[size + 1]) { values[0] = 0; }
void main()
{
    float values[size + 1];
    clear(values); // error: no matching overloaded function
}
