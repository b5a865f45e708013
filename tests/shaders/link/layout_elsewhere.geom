// args: -V layout_elsewhere.part.geom
// The other unit's input primitive sizes this unit's inputs, where glslang refuses the program.
// has: OpTypeArray %float %uint_3
#version 450
layout(location = 0) in float depth[];
void main() { gl_Position = vec4(depth[0]); }
