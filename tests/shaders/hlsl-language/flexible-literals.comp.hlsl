// args: --dxc -spirv -T cs_6_2 -E main -enable-16bit-types
// With DXC's conventions an unsuffixed literal takes the type of its context.
// expect: 2 2 4 256 2 4 2
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    half h; int16_t s; float f;
    int count = io[33];
    io[0] = sizeof(h * 2.0); io[1] = sizeof(s + 1); io[2] = sizeof(h * 2.0f); io[3] = (1 << 40) >> 32;
    io[4] = sizeof(h * -(1.0 / 3)); io[5] = sizeof(s * 0.5); io[6] = 1 << count;
}
