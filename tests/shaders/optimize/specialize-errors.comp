// args: -V --specialize 0=1.5
// fails: not a value of the type of constant 0
#version 450
layout(binding = 0) buffer Io { uint io[]; };
layout(constant_id = 0) const int count = 1;
void main() { io[0] = count; }
