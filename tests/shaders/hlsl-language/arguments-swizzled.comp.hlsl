// args: -V -e main
// A swizzle as an inout argument.
// expect: 3 2 2
RWStructuredBuffer<int> io : register(u0);
void f(inout int3 v) { v += 1; }
[numthreads(1, 1, 1)]
void main()
{
    float4 w = io[2];
    f(w.zyx);
    io[0] = w.x;
    io[1] = w.w;
    int3 q = 1;
    f(q.zyx);
    io[2] = q.z;
}
