// args: -V
// lacks: OpStore .* Aligned (8|16)
#version 450
#extension GL_EXT_buffer_reference : require
struct Triple { uint first; uint second; uint third; };
layout(buffer_reference, buffer_reference_align = 4) buffer Target { Triple triple; };
layout(push_constant) uniform Root { Target target; };
void main() { target.triple = Triple(1u, 2u, 3u); }
