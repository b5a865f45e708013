// args: -V -e main
// Swizzles of scalars, vectors and matrices, as values and as targets.
// expect: 4 1 4 20 10 15 26 7 7 3 1 9
RWStructuredBuffer<int> io : register(u0);
static int calls = 0;
int next() { return calls++; }
void swap(inout float2 pair) { pair = pair.yx; }
[numthreads(1, 1, 1)]
void main()
{
    float2x2 m = float2x2(io[1], io[2], io[3], io[4]);
    float2x2 list[2] = { m, m };
    float seven = io[7];
    float3 read = m._22_11_22;
    m._m01_m10 = float2(10, 20);
    swap(m._12_21);
    list[next()]._11_22 += float2(14, 22);
    int3 v = int3(io[1], io[2], io[3]);
    v.zx = v.xz;
    io[0] = read.x; io[1] = read.y; io[2] = read.z; io[3] = m._12; io[4] = m._21;
    io[5] = list[0]._11; io[6] = list[0]._22; io[7] = seven.xxx.z; io[8] = seven.r; io[9] = v.x; io[10] = calls;
    m._11_22.y = 9;
    io[11] = m[1][1];
}
