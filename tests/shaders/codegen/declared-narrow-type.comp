#version 460
#extension GL_ARM_tensors : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
// args: -V --target-env vulkan1.3
// has: OpCapability Int16
layout(binding = 0) uniform tensorARM<int16_t, 1> weights;
void main() {}
