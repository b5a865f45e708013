#version 460
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_structured_descriptor_heap : require
#extension GL_EXT_buffer_reference : require
// args: -V --target-env vulkan1.3 -C
layout(buffer_type) buffer Words { uint first; };
resourceheap Heap { uint count; Words words; } heap;
resourceheap Odd {
    layout(rgba32f) iimage2D image; // error: does not apply to 'iimage2D'
    layout(buffer_reference) buffer { sampler2D inner; } held; // error: a block cannot hold opaque
    layout(buffer_reference) buffer { layout(constant_id = 7) uint fixed_; } other; // error: has no constant_id
} odd;
layout(descriptor_heap) shared uint misplaced[2]; // error: only applies to a uniform or a buffer
void main()
{
    heap.words.first = heap.count;
    heap.count = 1; // error: can't modify a descriptor heap
}
