// args: -V -e main
// expect: 2 9
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
#define COUNT 1
#define COUNT 2 // warning: redefined
#define JOIN(a, b) a##b
#define N 9

[numthreads(1, 1, 1)]
void main()
{
    uint x9 = 9;
    io[0] = COUNT;
    io[1] = JOIN(x, N); // as in FXC, the argument is expanded first
}
