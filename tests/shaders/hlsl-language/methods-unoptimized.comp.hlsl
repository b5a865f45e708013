// args: -V -Od -e main
// The module is valid even where -Od would leave it unlegalized.
// expect: 6
RWStructuredBuffer<uint> io : register(u0);
struct Counter { uint count; void step() { count++; } };
static Counter counter = { io[5] };
[numthreads(1, 1, 1)]
void main()
{
    counter.step();
    io[0] = counter.count;
}
