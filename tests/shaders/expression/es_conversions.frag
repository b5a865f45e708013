// args: -C
#version 100
precision mediump float;
void main()
{
    float f = 1;            // error: cannot convert
    int i = 1 % 2;          // error: %
    f = f + i;              // error: wrong operand types
    f = f.x;                // error: scalar swizzle
    float a[2];
    i = a.length();         // error: length()
}
