// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
// expect: 128 65 194
// has: OpTypeArray %\w+ %uint_4
[[vk::binding(3)]] RWStructuredBuffer<uint> quarters[2][2];

[numthreads(1, 1, 1)]
void main()
{
    uint one = io[1];
    io[0] = quarters[1][0][0];
    io[1] = quarters[0][one][1];
    RWStructuredBuffer<uint> row[2] = quarters[one];
    io[2] = row[1][2];
}
