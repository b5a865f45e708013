// args: --dxc -spirv -T cs_6_6 -fspv-use-descriptor-heap -fspv-target-env=vulkan1.3
// has: OpCapability DescriptorHeapEXT
// has: OpUntypedImageTexelPointerEXT
// has: OpBufferPointerEXT
[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    RWTexture2D<uint> image = ResourceDescriptorHeap[index];
    AppendStructuredBuffer<uint> list = ResourceDescriptorHeap[index + 1];
    uint before;
    InterlockedAdd(image[uint2(0, 0)], 1, before);
    list.Append(before);
}
