// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
[[vk::binding(1)]] RWStructuredBuffer<uint> from64;
[[vk::binding(2)]] RWStructuredBuffer<uint> from128;
// A copy that can be only one buffer leaves nothing behind.
// expect: 65 130 64
// lacks: OpSwitch
// lacks: OpTypeVector %uint 2

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<uint> cells = from64;
    uint first = cells[1];
    cells = from128;
    uint second = cells[2];
    cells = io;
    cells[0] = first;
    cells[1] = second;
    cells[2] = from64[0];
}
