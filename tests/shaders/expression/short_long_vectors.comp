// args: -V
// A vector<T, N> of two to four components is the plain vector of that size.
// expect: 4 10 1
#version 450
#extension GL_EXT_long_vector : require
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
float second(vec2 pair) { return pair.y; }
void main()
{
    vec2 plain = vec2(words[1], words[2]);
    vector<float, 2> spelt = plain;
    words[0] = uint(second(spelt + plain));
    words[1] = uint((spelt * mat2(5)).y);
    words[2] = uint(spelt == plain);
}
