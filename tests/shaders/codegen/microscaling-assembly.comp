#version 450
// args: -V --target-env vulkan1.3
// has: OpConstant %fp8e8m0 0x1p\+2$
// has: OpConstant %mxint8 0x1.8p-1$
// has: OpConstant %mxint8 -0x1.8p\+0$
#extension GL_EXT_float_ue8m0 : require
#extension GL_EXT_float_mxint8 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { floatue8m0_t scale; floatmxint8_t part, other; };
void main() { scale = floatue8m0_t(4.0); part = floatmxint8_t(0.75); other = floatmxint8_t(-1.5); }
