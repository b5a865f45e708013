// args: -V -e main
// has: OpConstant %uint 4294967295
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    io[0] = io[-1];
}
