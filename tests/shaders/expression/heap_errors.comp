#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
// args: -V --target-env vulkan1.3
// needs: GL_EXT_structured_descriptor_heap
layout(buffer_type) buffer Words { uint first; };
resourceheap Heap { uint count; Words words; } heap;
void main()
{
    heap.words.first = heap.count;
    heap.count = 1; // error: can't modify a descriptor heap
}
