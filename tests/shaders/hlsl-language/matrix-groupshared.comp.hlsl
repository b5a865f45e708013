// args: -V -e main
// An integer matrix in groupshared memory.
// expect: 3 4 2 3
RWStructuredBuffer<int> io : register(u0);
groupshared int2x3 g;
[numthreads(1, 1, 1)]
void main()
{
    g = io[2];
    g._m12 += 1;
    g[0] *= 2;
    io[0] = g._23;
    io[1] = g[0].z;
    io[2] = ((int2x2)g)._22;
    int i = io[1] - 3;
    io[3] = g[i][i+1];
}
