// args: --dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1
// expect: 0 11 12 3 14 15
// has: OpFunctionCall
RWStructuredBuffer<uint> io : register(u0);
groupshared uint slots[4];
struct Held { RWStructuredBuffer<uint> buffer; uint at; };

[noinline] void bump(inout uint x) { x += 10; }
[noinline] void bump_held(Held held) { held.buffer[held.at] += 10; }

[numthreads(1, 1, 1)] void main()
{
    uint at = io[1];
    bump(io[at]);
    slots[at] = io[2];
    bump(slots[at]);
    io[2] = slots[at];
    uint local[2] = { io[4], io[4] };
    bump(local[at]);
    io[4] = local[1];
    Held held = { io, 5 };
    bump_held(held);
}
