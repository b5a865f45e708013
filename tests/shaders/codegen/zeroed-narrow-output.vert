#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
// args: -V --zero-initialize
// has: OpCapability Int16
layout(location = 0) out i16vec4 small;
void main() {}
