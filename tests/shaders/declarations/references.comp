// args: -V --target-env vulkan1.2 -i -H
// golden
#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Leaf;
layout(buffer_reference, std430, buffer_reference_align = 8) buffer Branch { Leaf leaf; int depth; };
layout(buffer_reference, std430) buffer Leaf { int weight; };
layout(push_constant) uniform Push { Branch root; };
void main() { root.leaf.weight = root.depth; }
