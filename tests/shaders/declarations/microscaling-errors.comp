// args: -V -C
#version 460
#extension GL_EXT_float_e2m1 : require
#extension GL_EXT_float_ue8m0 : require
layout(binding = 0) buffer Weights { floate2m1_t weight; }; // error: narrower than a byte
shared fe2m1vec2 pair; // error: narrower than a byte
void main()
{
    float wide = 1.0fue8m0; // error: cannot convert
    floate2m1_t narrow = floate2m1_t(wide); // error: only a constant
}
