// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
// An access through `this` or a parameter is as coherent as the variable that it reaches.
// has: OpStore .* MakePointerAvailable\|NonPrivatePointer %uint_2
// has: OpStore .* MakePointerAvailable\|NonPrivatePointer %uint_5
// lacks: OpStore \S+ \S+$
// has: OpLoad .* MakePointerVisible\|NonPrivatePointer %uint_2
struct Row { uint cells[4]; void set(uint i) { cells[i] = i; } };
groupshared Row row;
globallycoherent RWStructuredBuffer<Row> rows;
uint get(inout Row given, uint i) { return given.cells[i]; }
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    row.set(i);
    GroupMemoryBarrierWithGroupSync();
    rows[0].set(get(row, 3 - i));
}
