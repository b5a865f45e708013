// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
// An element that is known only at run time needs an index, not a switch.
// expect: 193 130 67
// lacks: OpSwitch
[[vk::binding(3)]] RWStructuredBuffer<uint> quarters[4];

uint at(RWStructuredBuffer<uint> cells, uint index) { return cells[index]; }

[numthreads(1, 1, 1)]
void main()
{
    uint three = io[3], two = io[2];
    io[0] = at(quarters[three], 1);
    RWStructuredBuffer<uint> all[4] = quarters;
    io[1] = all[two][2];
    RWStructuredBuffer<uint> one = quarters[0];
    if (two == 2)
        one = quarters[1];
    io[2] = one[3];
}
