// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
// expect: 6
// has: OpName %unused "unused"
// has: OpFunctionCall %void %_main_

[numthreads(1, 1, 1)]
void main()
{
    uint unused = io[1] * 2;
    io[0] = io[6];
}
