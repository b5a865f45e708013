// args: --dxc -spirv -T cs_6_6 -fvk-bind-resource-heap 5 1 -fvk-bind-counter-heap 6 2
// has: OpDecorate %ResourceDescriptorHeap(_0)? Binding 5
// has: OpDecorate %ResourceDescriptorHeap(_0)? DescriptorSet 1
// has: OpDecorate %\w*count\w* Binding 6
// has: OpDecorate %\w*count\w* DescriptorSet 2
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    AppendStructuredBuffer<uint> list = ResourceDescriptorHeap[id.x];
    list.Append(7);
}
