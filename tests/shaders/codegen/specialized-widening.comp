// args: -V
// lacks: OpSpecConstantOp %\w+ UConvert
// expect: 0 0x80000000
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(binding = 0) buffer Data { uint high; uint low; };
layout(constant_id = 0) const uint narrow = 0x80000000u;
const uint64_t wide = uint64_t(narrow);
void main() { high = uint(wide >> 32); low = uint(wide); }
