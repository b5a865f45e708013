// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// Overloads and arithmetic on 16-bit and 64-bit types.
// expect: 2 1 2 3 0 2 0 -1 8 1 1 0
RWStructuredBuffer<int> io : register(u0);
int h(half x) { return 1; }
int h(float x) { return 2; }
int k(int16_t x) { return 1; }
int k(int x) { return 2; }
int k(int64_t x) { return 3; }
typedef struct { int a; } T1;
static const uint16_t U = 65535;
[numthreads(1, 1, 1)]
void main()
{
    io[0] = h(1.0);
    io[1] = h(1.0h);
    io[2] = k(1);
    io[3] = k(1ll);
    uint16_t u = U;
    u++;
    io[4] = u;
    T1 t = {1};
    bool c = io[5] > 100;
    half x = c ? 1.0 : 0.5;
    io[5] = x * 4;
    uint big = io[6];
    io[6] = big > -1 ? 1 : 0;
    int64_t w = io[7] * 10000000000;
    io[7] = -io[7] % 3;
    uint64_t q = io[8];
    io[8] = (q << 32 | 1) >> 32;
    io[9] = (c ? 1 : 2) * 0.5f;
    double d = 0.1;
    io[10] = d == 0.1L;
    io[11] = (1 / 2) * 2.0;
}
