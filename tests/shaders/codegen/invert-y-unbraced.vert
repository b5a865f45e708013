// args: -V --invert-y
// has: OpFNegate
#version 450
void main() { if (gl_VertexIndex > 0) gl_Position = vec4(1.0); }
