// args: --dxc -spirv -T cs_6_6 -E main -O0
// Each buffer that the atomic may reach gets a view on its own binding.
// has: OpDecorate %wide_words BufferBlock
// has: OpAtomicUMax %ulong
// has: OpAtomicOr %ulong
// has: OpAtomicXor %ulong
// has: OpDecorate %\w+ NonUniform
// has: Binding 5[\s\S]*Binding 5
// lacks: OpBitcast %_ptr
RWByteAddressBuffer first, second : register(u5);
RWByteAddressBuffer many[] : register(u0, space1);
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    RWByteAddressBuffer chosen = first;
    if (i)
        chosen = second;
    chosen.InterlockedMax64(8 * i, i);
    many[NonUniformResourceIndex(i)].InterlockedOr64(0, 1);
    RWByteAddressBuffer heaped = ResourceDescriptorHeap[i];
    heaped.InterlockedXor64(0, 1);
}
