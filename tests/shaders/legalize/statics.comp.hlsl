// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
// Only a static that may be read first is zeroed.
// expect: 0 5 3 0
// has: %maybe = OpVariable %\w+ Private %
// has: %parts = OpVariable %\w+ Private %
// has: %written = OpVariable %\w+ Private$
static uint maybe;
static uint written;
static uint parts[3];

void start() { written = 5; }

[numthreads(1, 1, 1)]
void main()
{
    start();
    if (io[1] == 0)
        maybe = 9;
    parts[1] += 3;
    io[0] = maybe;
    io[1] = written;
    io[2] = parts[1];
    io[3] = parts[2];
}
