// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// A cast between aggregates of one size, or to a matrix's corner, can be passed out and assigned to.
// expect: 2 4 1 7 9 3
RWStructuredBuffer<int> io : register(u0);
struct Ints { int a, b; };
struct Floats { float x[2]; };
void twice(inout Floats f) { f.x[0] *= 2; f.x[1] *= 2; }
[numthreads(1, 1, 1)]
void main()
{
    Ints ints[2] = { io[1], io[2], 0, 0 };
    int i = io[0];
    twice((Floats)ints[i++]);
    Floats seven = { 7.5, 0 };
    (Floats)ints[1] = seven;
    int3x3 m = io[3];
    (int2x2)m *= 3;
    io[3] = ints[1].a; io[4] = m._22; io[5] = m._23;
    io[0] = ints[0].a; io[1] = ints[0].b; io[2] = i;
}
