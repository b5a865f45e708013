// args: -V -e main
// expect: -1.0 1.0 8.485281 1.0 0.5 0.125 1.0 0.0 0.25 3 0.75 4 1.0 6.0 3.0 8.0 0.841471 0.540302 1 0 3 1.5 -1
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

[numthreads(1, 1, 1)]
void main()
{
    io[0] = asuint(fmod(n(-7), 3));
    io[1] = asuint(fmod(n(7), -3));
    io[2] = asuint(ldexp(n(3), 1.5));
    float4 light = lit(n(1) * 0.5, 0.5, 3);
    for (int i = 0; i < 4; i++)
        io[3 + i] = asuint(light[i]);
    io[7] = asuint(lit(n(-1), 0.5, 3).z);
    int whole;
    io[8] = asuint(modf(n(13) * 0.25, whole));
    io[9] = whole;
    io[10] = asuint(frexp(n(12), io[11]));
    float4 distances = dst(float4(9, n(2), 3, 9), float4(9, 3, 9, 8));
    for (int j = 0; j < 4; j++)
        io[12 + j] = asuint(distances[j]);
    float angle = n(1), cosine;
    sincos(angle, angle, cosine);
    io[16] = asuint(angle);
    io[17] = asuint(cosine);
    io[18] = any(n(2) * 0.25);
    io[19] = all(n(0));
    io[20] = log2(int2(5, n(8))).y + 0.5;
    io[21] = asuint(asfloat(1.5));
    io[22] = asint(-1);
}
