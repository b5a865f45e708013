// args: --dxc -spirv -T cs_6_0 -E main -HV 2018
// Before HLSL 2021, the variable of a for outlives the loop.
// expect: 3 5 7
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 3; i++) {}
    io[0] = i;
    for (int i = 0; i < 5; i++) {}
    io[1] = i;
    { for (int i = 0; i < 9; i++) {} }
    for (; i < 7; i++) {}
    io[2] = i;
}
