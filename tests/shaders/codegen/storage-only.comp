// args: -V -H
// golden
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(binding = 0) buffer Data { float16_t weight; uint8_t count; };
void main() { weight = float16_t(float(weight) * float(uint(count))); }
