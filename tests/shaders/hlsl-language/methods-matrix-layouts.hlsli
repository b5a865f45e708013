// Four threads call methods on one element of a buffer, whose matrices SPIR-V has no types for. The buffer starts as
// 0, 1, 2, ... and each comment gives the first word of a member.
struct Inner {
    int2x4 m; // by columns, unless the flags say otherwise
    void add(uint t) { for (uint r = 0; r < 2; r++) { int step = 100 * (r + 1); m[r][t] += step; } }
    int2x4 whole() { return m; }
};
struct Cell {
    uint calls, seen, copied, own; // 0
    row_major int2x4 rows;         // 4
    column_major int2x4 columns;   // 12
    Inner inner;                   // 20
    row_major bool2x2 flags;       // 28
    row_major float1x4 wide;       // 32
    column_major uint4x1 tall;     // 36
    void count() { InterlockedAdd(calls, 1); }
    void work(uint t)
    {
        count();
        InterlockedAdd(rows[0][1], 100);
        InterlockedAdd(columns[0][1], 100);
        rows[1][t] = -1 - (int)t;
        columns[1][t] = -1 - (int)t;
        inner.add(t);
        flags[t / 2][t % 2] = t == 1;
        wide[0][t] = t + 0.5;
        tall[t][0] += 100;
    }
    void finish()
    {
        Cell copy = this;
        seen = inner.whole()[1][2];
        copied = copy.columns[0].z;
        Inner local = inner;
        local.add(1);
        own = local.m[0][1];
    }
};
RWStructuredBuffer<Cell> cells : register(u0);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex)
{
    cells[0].work(t);
    DeviceMemoryBarrierWithGroupSync();
    if (t == 0)
        cells[0].finish();
}
