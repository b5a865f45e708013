// args: -V -e main
// expect: 19 22 43 50 7 10 5 11 14 12 15 2 3 4 1 0 1 2 50 3 5
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

[numthreads(1, 1, 1)]
void main()
{
    int2x2 a = int2x2(n(1), 2, 3, 4);
    int2x2 product = mul(a, int2x2(5, 6, 7, 8));
    for (int i = 0; i < 4; i++)
        io[i] = product[i / 2][i % 2];
    int2 row = mul(int2(1, 2), a), column = mul(a, int2(1, 2));
    io[4] = row.x;
    io[5] = row.y;
    io[6] = column.x;
    io[7] = column.y;
    float1x3 wide = float1x3(n(1), 2, 3);
    io[8] = mul(wide, transpose(wide))[0][0];
    float3x2 outer = mul(transpose(wide), float1x2(4, 5));
    io[9] = outer[2][0];
    io[10] = outer[2][1];
    io[11] = transpose(a)[1][0];
    io[12] = max(a, 3)[0][1];
    io[13] = sqrt(float2x2(1, 4, 9, n(16)))[1][1];
    io[14] = any(a > 3);
    io[15] = all(a > 1);
    io[16] = all(a);
    float2x2 wholes;
    float2x2 fractions = modf(float2x2(n(1), 2.5, 3, 4), wholes);
    io[17] = wholes[0][1];
    io[18] = fractions[0][1] * 100;
    io[19] = mul(n(1), 3);
    io[20] = determinant(float1x1(n(5)));
}
