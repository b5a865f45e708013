// args: --dxc -spirv -T cs_6_0 -E main
// A method works on the element itself, however its buffer is reached.
// expect: 3 51 5 53 7 55
struct Pair { int a, b; void both(int at); };
[[vk::binding(0)]] RWStructuredBuffer<Pair> pairs;
void Pair::both(int at) { a += 3; pairs[at].b += 50; }
void through(RWStructuredBuffer<Pair> buffer, int at) { buffer[at].both(at); }

[numthreads(1, 1, 1)]
void main()
{
    through(pairs, 0);
    RWStructuredBuffer<Pair> alias = pairs;
    alias[1].both(1);
    through(alias, 2);
}
