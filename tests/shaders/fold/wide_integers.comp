// args: -V --target-env vulkan1.1
// glslang folds abs() of a 64-bit integer to the integer itself.
// expect: 2 0 1 -128 255 65535 7
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
const uint folded[] = {
    uint(abs(-2l)),
    uint(abs(-2l) >> 32),
    uint((1ul << 40) >> 40),
    uint(int8_t(127) + int8_t(1)),
    uint(uint8_t(0) - uint8_t(1)),
    uint(unpack16(0xFFFF0000u).y),
    uint(pack64(u32vec2(0, 7)) >> 32),
};
void main()
{
    for (int i = 0; i < folded.length(); i++)
        words[i] = folded[i];
}
