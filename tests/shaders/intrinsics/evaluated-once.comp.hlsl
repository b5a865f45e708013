// args: -V -e main
// glslang repeats these arguments, and their effects with them.
// expect: 1 2 3 4 5 6 7
RWByteAddressBuffer io : register(u0);

static uint calls = 0;
float4 next() { return ++calls; }

[numthreads(1, 1, 1)]
void main()
{
    float s, c;
    sincos(next().x, s, c);
    io.Store(0, calls);
    dst(next(), 1);
    io.Store(4, calls);
    lit(next().x, 1, 1);
    io.Store(8, calls);
    f32tof16(next());
    io.Store(12, calls);
    f16tof32((uint4)next());
    io.Store(16, calls);
    io.Store4(512, (uint4)next());
    io.Store(20, calls);
    sin(float2x2(next()));
    io.Store(24, calls);
}
