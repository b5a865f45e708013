// args: --dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.2
// Like a resource, a pointer has no zero, and is left as it is.
// has: OpStore %\w+ %uint_0
struct Cursor { uint step; vk::BufferPointer<uint> place; };
RWStructuredBuffer<uint> words;
[numthreads(1, 1, 1)] void main()
{
    Cursor cursor = (Cursor)0;
    words[1] = cursor.step;
}
