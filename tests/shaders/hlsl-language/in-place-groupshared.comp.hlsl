// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// Each thread writes one element through a parameter. A copy of the array would undo the others' writes.
// expect: 10 11 12 13 20 21 22 23 4
RWStructuredBuffer<uint> io : register(u0);
struct Tile { uint pad; uint cells[4]; };
groupshared uint row[4];
groupshared Tile tiles[2];
groupshared uint total;
void put(inout uint cells[4], uint i, uint value) { GroupMemoryBarrierWithGroupSync(); cells[i] = value; }
void hand_on(inout Tile tile, uint i) { put(tile.cells, i, 20 + i); }
void count(groupshared uint sum) { InterlockedAdd(sum, 1); }
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    uint which = io[1];
    total = 0;
    put(row, i, 10 + i);
    hand_on(tiles[which], i);
    count(total);
    GroupMemoryBarrierWithGroupSync();
    io[i] = row[i];
    io[4 + i] = tiles[1].cells[i];
    io[8] = total;
}
