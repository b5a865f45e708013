// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1 -HV 2018
// Before 2021, a struct or an array converts to any other of as many scalars, on the way in and on the way out.
// expect: 12 2 4 34
RWStructuredBuffer<int> io : register(u0);
struct Ints { int a, b; };
struct Floats { float x[2]; };
int digits(Floats f) { return f.x[0] * 10 + f.x[1]; }
void twice(inout Floats f) { f.x[0] *= 2; f.x[1] *= 2; }
[numthreads(1, 1, 1)]
void main()
{
    Ints ints = { io[1], io[2] };
    int list[2] = { io[3], io[4] };
    io[0] = digits(ints);
    twice(ints);
    io[1] = ints.a; io[2] = ints.b; io[3] = digits(list);
}
