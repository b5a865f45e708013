// args: -V --target-env vulkan1.2
// has: OpSConvert %int[\s\S]*OpConvertSToF %float[\s\S]*OpFConvert %half
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t real; int8_t whole; };
void main() { real = float16_t(whole); }
