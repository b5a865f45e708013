// args: --dxc -spirv -T cs_6_0 -E main
// Threads that call methods on one shared object neither lose atomic updates nor overwrite each other's members.
// expect: 8 1 2 3 4
RWStructuredBuffer<uint> io : register(u0);
struct Tally {
    uint total, slots[4];
    void twice(uint thread) { add(); add(); slots[thread] = thread + 1; }
    void add() { InterlockedAdd(total, 1); }
};
groupshared Tally tally;

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    if (thread == 0)
        tally.total = 0;
    GroupMemoryBarrierWithGroupSync();
    tally.twice(thread);
    GroupMemoryBarrierWithGroupSync();
    if (thread == 0)
        io[0] = tally.total;
    io[1 + thread] = tally.slots[thread];
}
