// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// expect: 33 16 40 40 -1 36 3 0x80000000 0x8000
// expect: 0x04030201 0x7f80ff01 0xff000001 -1 255 75 -3
// expect: 10 18 16 20 0 8 0 0x40080000 3 0x3c00 1 0 0
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

[numthreads(1, 1, 1)]
void main()
{
    uint64_t one = n(1);
    io[0] = countbits((one << 33) - 1);
    io[1] = countbits((int16_t)n(-1));
    io[2] = firstbithigh(one << 40 | 5);
    io[3] = firstbithigh(~(int64_t)(one << 40));
    io[4] = firstbitlow(one - 1);
    io[5] = firstbitlow(one << 36 | one << 50);
    io[6] = firstbitlow(one << 36 | 8);
    io[7] = (uint)(reversebits(one) >> 32);
    io[8] = reversebits((uint16_t)one);

    io[9] = pack_u8(uint4(n(257), 2, 3, 4));
    io[10] = pack_clamp_s8(int4(n(1), -1, -300, 300));
    io[11] = pack_clamp_u8(int4(n(1), -1, -300, 300));
    io[12] = unpack_s8s32((int8_t4_packed)n(0xff00)).y;
    io[13] = unpack_u8u16((uint8_t4_packed)n(0xff00)).y;
    io[14] = dot4add_u8packed(n(0x04030201), 0x08070605, 5);
    io[15] = dot4add_i8packed(n(0x000002ff), 0x0000ff01, 0);

    uint4 sums = msad4(n(0x00010001), uint2(0x04030201, 0x08070605), uint4(8, 14, 10, 12));
    for (int i = 0; i < 4; i++)
        io[16 + i] = sums[i];
    uint2 total = AddUint64(uint2(n(-1), 3), uint2(1, 4));
    io[20] = total.x;
    io[21] = total.y;
    asuint((double)n(3), io[22], io[23]);
    io[24] = asdouble(uint2(n(0), 0), uint2(0, 0x40080000)).y;
    io[25] = asuint16((half)n(1));
    io[26] = isnormal((float)n(1));
    io[27] = isnormal(asfloat(n(1)));
    io[28] = isnormal(asfloat(n(0x7f800000)));
}
