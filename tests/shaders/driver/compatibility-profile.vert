// args: -V
// has: OpSource GLSL 450
#version 450 compatibility
void main() {}
