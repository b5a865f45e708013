// args: -V -e main
// Each operand is evaluated once, from left to right.
// expect: 3 4 6 7 9 10 11 11 12
RWStructuredBuffer<int> io : register(u0);
static int n = 0;
int next() { return ++n; }
[numthreads(1, 1, 1)]
void main()
{
    int3 v = int3(next(), next(), next());
    int a[3] = { next(), int2(next(), next()) };
    int2x2 m = { next(), int3(next(), 0, next()) };
    io[0] = v.z;
    io[1] = a[0];
    io[2] = a[2];
    io[3] = m._11;
    io[4] = m._22;
    int2 s = next();
    io[5] = s.y;
    io[6] = next().xx.y;
    io[7] = n;
    float2x2 z = (float2x2)next();
    io[8] = n;
}
