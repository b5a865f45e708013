// args: -V -e main
// Every operator works on each component of a matrix, of any scalar and shape.
// expect: 4 16 0 1 1 2 0 3 -2 12 6 1 1 10 3 2 5 30 15 1 9 1
RWStructuredBuffer<int> io : register(u0);
static int calls = 0;
float next() { return ++calls + 4; }
[numthreads(1, 1, 1)]
void main()
{
    float2x2 m = float2x2(io[1], io[2], io[3], io[4]);
    int2x2 whole = m;
    float2x2 square = m * m;
    bool2x2 large = m > 2;
    float2x2 rest = m % 3;
    int2x2 shifted = whole << 2, negated = -whole;
    float2x2 chosen = large ? m : 10;
    float1x3 row = { io[1], io[2], io[3] };
    float3x1 column = float3x1(4, 5, 6) * io[5];
    float2x2 splat = next();
    int2x2 before = whole++;
    m *= m;
    io[0] = square._12; io[1] = square._22; io[2] = large._12; io[3] = large._21;
    io[4] = rest._22; io[5] = rest._12; io[6] = (!large)._22; io[7] = (whole & 3)._12;
    io[8] = negated._12; io[9] = shifted._21; io[10] = (row + row)._13; io[11] = (large || !large)._11;
    io[12] = calls; io[13] = chosen._11; io[14] = chosen._21; io[15] = before._12; io[16] = splat._21;
    io[17] = column._31; io[18] = ((float3)row * 5).z; io[19] = (whole == 2)._11; io[20] = m._21;
    float2x2 ones = (float2x2)1;
    io[21] = ones._12;
}
