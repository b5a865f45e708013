// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
[[vk::binding(1)]] RWStructuredBuffer<uint> from64;
[[vk::binding(2)]] RWStructuredBuffer<uint> from128;
// A function is copied once for each buffer, however often it is called.
// expect: 129 257 261
// lacks: OpSwitch
// lacks: %sum\w+_1 = OpFunction

uint at(RWStructuredBuffer<uint> cells, uint index) { return cells[index]; }
uint sum(RWStructuredBuffer<uint> cells, uint index) { return at(cells, index) + at(cells, index + 1); }

[numthreads(1, 1, 1)]
void main()
{
    io[0] = sum(from64, 0);
    io[1] = sum(from128, 0);
    io[2] = sum(from128, 2);
}
