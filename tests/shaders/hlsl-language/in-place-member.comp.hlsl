// args: --dxc -spirv -T cs_6_0
// A method hands on a member of its object in place, so that no invocation writes another's cell back.
// expect: 100 101 102 103
void raise(inout int cells[2][2], uint i) { DeviceMemoryBarrierWithGroupSync(); cells[i / 2][i % 2] += 100; }
struct Grid {
    int cells[2][2];
    void raise_one(uint i) { raise(cells, i); }
};
RWStructuredBuffer<Grid> io : register(u0);
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) { io[0].raise_one(i); }
