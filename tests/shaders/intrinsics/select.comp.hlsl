// args: --dxc -spirv -T cs_6_0 -E main
// expect: 1 20 2 0 1 1 4 7
RWStructuredBuffer<uint> io : register(u0);

// A number that the compiler cannot fold.
int n(int k) { return k + io[255] - 255; }

[numthreads(1, 1, 1)]
void main()
{
    int2 chosen = select(bool2(n(1), n(0)), int2(1, 2), 20);
    io[0] = chosen.x;
    io[1] = chosen.y;
    int count = 0;
    select(true, count++, count++);
    io[2] = count;
    bool2 both = and(bool2(n(1), n(1)), bool2(false, true));
    io[3] = both.x;
    io[4] = both.y;
    io[5] = or(n(1), count++);
    and(n(0), count++);
    io[6] = count;
    io[7] = select(bool2x2(0, 0, n(1), 0), int2x2(5, 6, 7, 8), 0)[1][0];
}
