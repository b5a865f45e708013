// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1 -enable-16bit-types
// A choice between literals is still a literal; unsigned wins whatever its width; constants fold as the device would.
// expect: 2 4 1 1 1 4 1 1
RWStructuredBuffer<uint> io : register(u0);
static const float tenth = 0.1;
static const float nan = asfloat(0x7fc00000);
template <typename T> uint size(T value) { return sizeof(T); }
[numthreads(1, 1, 1)]
void main()
{
    bool yes = io[1];
    half h = io[2];
    int64_t minus = -int64_t(io[1]);
    uint one = io[1];
    io[0] = size(h * (yes ? 1.0 : 2.0));
    io[1] = size(yes ? 1.0 : 2.0);
    io[2] = minus > one;
    io[3] = tenth == 0.1;
    io[4] = min(nan, 1.0f);
    io[5] = max(4.0f, nan);
    io[6] = firstbithigh(int(one) - 1) > 0;
    io[7] = reversebits(int(one)) < 0;
}
