// args: -V --target-env vulkan1.3 -C
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(descriptor_heap, binding = 1) uniform sampler bound[]; // error: cannot have a set or a binding
layout(descriptor_heap) uniform sampler single; // error: must be an array
layout(descriptor_heap) uniform sampler2D combined[]; // error: combined image samplers
layout(buffer_type) buffer Tally { uint sum; };
Tally loose; // error: only a resourceheap block
samplerheap Mixed { texture2D picture; } mixed; // error: a samplerheap holds the samplers
resourceheap Many { uint count; } many[2]; // error: cannot be an array
void main() {}
