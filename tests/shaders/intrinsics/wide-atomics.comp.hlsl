// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.2
// A carry reaches the second word, Min compares by the operand's sign, and the buffer may be a parameter.
// has: OpCapability Int64Atomics
// expect: 0 1 1 4 -2 -1 9 0 2 3
RWByteAddressBuffer io : register(u0);
void least(RWByteAddressBuffer buffer, uint address, int64_t value) { buffer.InterlockedMin64(address, value); }
[numthreads(1, 1, 1)]
void main()
{
    uint64_t before;
    io.InterlockedAdd64(8, 0xffffffff, before);
    least(io, 16, -2);
    io.InterlockedCompareStore64(24, 0x700000006ull, 9);
    io.Store<uint64_t>(32, before);
}
