// args: --dxc -spirv -T cs_6_0
// expect: 1 3 6 1
RWStructuredBuffer<uint> results;

uint sum(uint a, uint b = 0, uint c = 0) { return a + b + c; }
#define SUM(first, ...) sum(first __VA_OPT__(, (0) + __VA_ARGS__))
#define NOTHING

[numthreads(1, 1, 1)]
void main()
{
    results[0] = SUM(1);
    results[1] = SUM(1, 2);
    results[2] = SUM(1, 2, 3);
    results[3] = SUM(1, NOTHING);
}
