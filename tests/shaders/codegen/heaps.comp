// args: -V --target-env vulkan1.3 -H
// golden
#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
layout(descriptor_heap, r32f) uniform image2D pictures[];
layout(descriptor_heap) buffer Sink { float total; } sinks[];
layout(buffer_type) buffer Weights { float weight; };
struct Slot { float bias; Weights weights; };
layout(heap_offset = 64) resourceheap Scene { uint count; Slot slots[]; } scene;
void main() { sinks[2].total = imageLoad(pictures[1], ivec2(0)).x * scene.slots[2].weights.weight; }
