// args: --dxc -spirv -T cs_6_2 -E main -enable-16bit-types
// expect: 100 102 103 104 106 0x00070005 0x3c000006 1.5 2.5 1 3 2 4
RWByteAddressBuffer io : register(u0);

struct Record { uint first; uint64_t wide; uint2x2 matrix_; };
struct Halves { uint16_t a; uint16_t b[2]; half c; };

[numthreads(1, 1, 1)]
void main()
{
    Record record = io.Load<Record>(400);
    io.Store(0, record.first);
    io.Store<uint64_t>(4, record.wide);
    io.Store2(12, record.matrix_[0]);
    Halves halves = {io.Load<uint16_t>(20), {7, 6}, 1};
    io.Store(20, halves);
    io.Store(28, float2(1.5, 2.5));
    io.Store(36, int2x2(1, 2, 3, 4));
}
