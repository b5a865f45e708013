#version 450
#extension GL_EXT_buffer_reference : require
// args: -V
// lacks: Aligned 1$
struct Pair { uint first; uint second; };
layout(buffer_reference, buffer_reference_align = 1) buffer Target { Pair pair; };
layout(push_constant) uniform Root { Target target; };
void main() { target.pair = Pair(1u, 2u); }
