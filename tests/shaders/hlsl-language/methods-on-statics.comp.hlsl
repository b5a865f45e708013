// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// An argument may change the object of the method that it is passed to.
// expect: 11 11 2 3
RWStructuredBuffer<int> io : register(u0);
struct R { int s; int next() { return ++s; } int add(int k) { s += k * 10; return s; } };
static R g;
static int2x2 m = int2x2(io[1],2,3,4) * io[2];
static float fl[3] = { float2(io[1], 2) + 1, 3 };
[numthreads(1, 1, 1)]
void main()
{
    io[0] = g.add(g.next());
    io[1] = g.s;
    io[2] = m._11;
    io[3] = fl[1];
}
