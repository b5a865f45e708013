// args: --dxc -spirv -T cs_6_0 -E main
// The matrix lies by columns.
// expect: 0 21 12 3
RWStructuredBuffer<uint2x2> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    uint one = io[0][1][0];
    InterlockedAdd(io[0][0][1], 10);
    InterlockedAdd(io[0][one][one - 1], 20);
}
