// args: -V -e main
// Overloads are ranked by shape, then by scalar.
// expect: 6 2 1 1 2 5 4
RWStructuredBuffer<int> io : register(u0);
float f(float a, float b = 2, float c = 3) { return a + b + c; }
int g(int2 v) { return 1; }
int g(float4 v) { return 2; }
int h(uint x) { return 1; }
int h(float x) { return 2; }
int m(float2x2 a) { return a._22; }
[numthreads(1, 1, 1)]
void main()
{
    io[0] = f(1);
    io[1] = g(float4(1,2,3,4));
    io[2] = g(int3(1,2,3));
    io[3] = h(1);
    io[4] = h(1.0h);
    io[5] = m(int3x3(1,2,3,4,5,6,7,8,9));
    io[6] = m(float4(1,2,3,4));
}
