// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1 -Zpr
// lit raises to a power; sincos evaluates its angle once; != is the negation of ==; Load<T> obeys -Zpr.
// expect: 9 1 1 1 9
RWByteAddressBuffer io : register(u0);
static uint calls;
float angle() { return calls++; }
[numthreads(1, 1, 1)]
void main()
{
    float s, c, nan = asfloat(0x7fc00000 + io.Load(0));
    sincos(angle(), s, c);
    float specular = lit(io.Load(4), io.Load(12), io.Load(8)).z;
    io.Store4(0, uint4(round(specular), calls, c, nan != nan));
    io.Store(16, io.Load<uint2x2>(32)._12);
}
