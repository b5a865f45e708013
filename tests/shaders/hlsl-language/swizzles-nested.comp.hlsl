// args: -V -e main
// Swizzles of swizzles as targets, and mixed signedness.
// expect: 8 4 10 0 2147483644 -4
RWStructuredBuffer<int> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    int3 v = int3(io[1], io[2], io[3]);
    v.zy[0] = 9;
    v.xy.y += 2;
    int i = io[0];
    v.zx[i+1] = 7;
    v.xz++;
    io[0] = v.x;
    io[1] = v.y;
    io[2] = v.z;
    uint u = io[8];
    u /= -2;
    io[3] = u;
    int s = -io[8];
    s /= 2u;
    io[4] = s;
    s = -8;
    s >>= 1u;
    io[5] = s;
}
