// args: -V --target-env vulkan1.3 --amb --aml
// has: Aligned 8
// lacks: Aligned 4
#version 460
#extension GL_EXT_buffer_reference : require
struct Sample { double value; };
layout(buffer_reference, buffer_reference_align = 4) buffer Samples { Sample first, second; };
layout(push_constant) uniform Root { Samples samples; };
void main() { samples.first = samples.second; }
