// args: -V -R --set-block-backing gl_DefaultUniformBlock push_constant
// has: OpVariable \S+ PushConstant
// lacks: Bank
#version 450
uniform vec4 position;
void main() { gl_Position = position; }
