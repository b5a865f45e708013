// args: -V -e main
// Matrices of one column, and of one component.
// expect: 9 10 3 -4 -2 1 0
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    float1x1 m = io[3];
    float1 v = m;
    float s = m * v;
    m = m * m;
    m++;
    float4x1 c = float4(1,2,3,4);
    float4 r = c;
    c = -c;
    io[0] = s;
    io[1] = m;
    io[2] = r.z;
    io[3] = c[3];
    io[4] = c._m10;
    io[5] = m > 3 ? 1 : 2;
    if (m) io[6] = 0;
}
