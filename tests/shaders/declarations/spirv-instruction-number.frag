#version 450
// args: -V
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 65536) float wide(float value); // error: must fit in 16 bits
void main() {}
