// args: -V -e main
// Each result has the type that the HLSL reference gives it, which shows in the operator that follows.
// expect: 0 1 4000000000 1 1 0x7fffffff 1 1 1 16777217
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

[numthreads(1, 1, 1)]
void main()
{
    uint large = 4000000000u + n(0);
    io[0] = 10.0 * (sign(n(5) * 1.0) / 2);
    io[1] = sign(large);
    io[2] = abs(large);
    io[3] = countbits(n(3)) - 5 > 0;
    io[4] = reversebits(n(1)) >> 31;
    io[5] = dot(uint2(0xfffffffe, 0), (uint2)n(1)) / 2;
    double fine = (double)n(16777216) + n(1);
    io[6] = max(fine, 1.0f) > 16777216;
    io[7] = saturate(n(1) - 1 / (fine * fine)) < 1;
    io[8] = rcp(fine) < rcp(fine - 1);
    io[9] = mad(n(4096), n(4096), 1);
}
