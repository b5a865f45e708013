// args: -V -i -H
// golden
#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(9);
spirv_decorate(11, 16) in vec2 spot;
spirv_instruction(set = "GLSL.std.450", id = 4) float magnitude(float value);
layout(location = 0) out float color;
void main() { color = magnitude(spot.x); }
