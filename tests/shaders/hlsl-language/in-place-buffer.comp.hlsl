// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// An element of a buffer is passed in place, and an out argument keeps what the function does not write.
// expect: 30 31 32 33 4 50 6 70
struct Quad { uint cells[4]; };
RWStructuredBuffer<Quad> io : register(u0);
void put(inout Quad quad, uint i) { DeviceMemoryBarrierWithGroupSync(); quad.cells[i] = 30 + i; }
void set_odd(out Quad quad) { quad.cells[1] = 50; quad.cells[3] = 70; }
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    put(io[0], i);
    if (i == 0) {
        Quad own = io[1];
        set_odd(own);
        io[1] = own;
    }
}
