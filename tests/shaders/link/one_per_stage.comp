// args: -V --target-env vulkan1.2
// fails: 'push_constant' : only one
// fails: cannot mix variables inside and outside blocks
#version 450
#extension GL_EXT_shared_memory_block : require
layout(push_constant) uniform First { int first; };
layout(push_constant) uniform Second { int second; };
shared Block { int inside; };
shared int outside;
void main() { }
