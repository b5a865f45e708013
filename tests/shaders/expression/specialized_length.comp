// args: -V
// length() is an int whatever the type of the size, and a computed size bounds no constant index.
// expect: 1 4 7
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
layout(constant_id = 0) const uint half_size = 2;
const uint size = 2 * half_size;
void main()
{
    uint values[size];
    values[3] = 7;
    words[0] = uint(values.length() - 5 < 0);
    words[1] = values.length();
    words[2] = values[3];
}
