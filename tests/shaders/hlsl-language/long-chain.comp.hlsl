// args: -V -e main
// A long chain whose links are all converted.
// expect: 1
RWStructuredBuffer<int> io : register(u0);
#define TEN(x) x x x x x x x x x x
[numthreads(1, 1, 1)]
void main()
{
    float two = io[2];
    io[0] = two TEN(TEN(TEN(< two)));
}
