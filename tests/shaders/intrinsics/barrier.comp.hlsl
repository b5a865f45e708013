// args: --dxc -spirv -T cs_6_8 -E main -fspv-target-env=vulkan1.1
// has: OpControlBarrier %uint_2 %uint_2 %uint_264
// has: OpMemoryBarrier %uint_1 %uint_2120
// has: OpMemoryBarrier %uint_1 %uint_72
// expect: 3 2 1 0
RWStructuredBuffer<uint> io : register(u0);
groupshared uint cells[4];
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    cells[i] = io[i];
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    io[i] = cells[3 - i];
    Barrier(UAV_MEMORY, DEVICE_SCOPE);
    Barrier(io, DEVICE_SCOPE);
}
