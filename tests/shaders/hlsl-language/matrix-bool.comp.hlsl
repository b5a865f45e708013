// args: -V -e main
// Bool matrices convert, compare and reduce.
// expect: 2 1 1 0 1 1
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    bool2x2 b = float2x2(io[0], io[1], io[2], io[0]);
    float2x2 f = b;
    int4 v = (int4)b;
    io[0] = f._12 + f._21;
    io[1] = v.y + v.w;
    io[2] = any(b);
    io[3] = all(b);
    io[4] = (b && f)._12;
    io[5] = (b == b)._11;
}
