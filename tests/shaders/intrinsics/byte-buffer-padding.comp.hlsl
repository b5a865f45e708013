// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// A nested struct keeps the padding at its end, and a vector of three has none.
// expect: 24 12 24 11
RWByteAddressBuffer io : register(u0);
struct Inner { uint64_t wide; uint narrow; };
struct Outer { Inner inner; uint last; };
struct Triples { uint3 a, b; };
[numthreads(1, 1, 1)]
void main()
{
    uint last = io.Load<Outer>(32).last;
    uint second = io.Load<Triples>(32).b.x;
    io.Store4(0, uint4(sizeof(Outer), last, sizeof(Triples), second));
}
