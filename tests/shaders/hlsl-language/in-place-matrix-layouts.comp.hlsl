// args: --dxc -spirv -T cs_6_0 -O0
// One function gets matrices that lie by rows, by columns and in a local, and threads keep each other's writes.
// expect: 100 101 102 103 4 405 6 7 108 9 110 411 112 13 114 15 16 17 18 19 120 121 122 123 1 2 103 4
struct Pair { row_major int2x4 rows; column_major int2x4 columns; int4 untouched; row_major int1x4 wide; int4 own; };
RWStructuredBuffer<Pair> pairs : register(u0);
void raise(inout int2x4 m, uint t) { m[0][t] += 100; }
void both(inout int2x4 m, uint t) { raise(m, t); if (t == 0) m[1][1] += 400; }
void widen(inout int1x4 m, uint t) { m[0][t] += 100; }
void all_of(inout Pair pair, uint t) { both(pair.columns, t); widen(pair.wide, t); }

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex)
{
    both(pairs[0].rows, t);
    all_of(pairs[0], t);
    int2x4 local = {1, 2, 3, 4, 5, 6, 7, 8};
    raise(local, 2);
    pairs[0].own = local[0];
}
