// args: -V -H
// golden
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { i16vec2 small; uint64_t large; f16vec2 half_size; bvec2 flags; uint8_t tiny; };
void main()
{
    large = uint64_t(small.x) + uint64_t(flags.y);
    small = i16vec2(half_size) + i16vec2(tiny++);
    flags = bvec2(large, half_size.x);
    half_size = f16vec2(flags) * float16_t(double(large));
}
