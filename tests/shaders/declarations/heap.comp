// args: -V --target-env vulkan1.3 -i -H
// golden
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(buffer_type, std430) buffer Tally { uint sum; };
layout(heap_offset = 64) resourceheap Scene { uint extra; Tally tally; } scene;
layout(descriptor_heap) uniform Step { uint size; } steps[];
void main() { scene.tally.sum = steps[2].size; }
