// args: --dxc -spirv -T cs_6_0 -O0
// A buffer has the same layout through a local, a static, a struct, a result and a parameter.
// expect: 0 1 102 3 104 5 106 7 8 109 110 111  12 13 114 15 116 17 118 19 20 121 122 123
// expect: 24 25 26 27 28 29 -1 31 32 -2 34 35
struct Cell {
    int2x4 m;
    int1x4 v;
    void raise(uint at) { InterlockedAdd(m[0][at], 100); v[0][at] += 100; }
};
RWStructuredBuffer<Cell> cells : register(u0);
static RWStructuredBuffer<Cell> kept = cells;
struct Holder { RWStructuredBuffer<Cell> held; };
RWStructuredBuffer<Cell> returned() { return cells; }
void through(RWStructuredBuffer<Cell> given) { given[1].raise(2); }

[numthreads(1, 1, 1)]
void main()
{
    RWStructuredBuffer<Cell> local = cells;
    Holder holder;
    holder.held = cells;
    local[0].raise(1);
    kept[0].raise(2);
    holder.held[0].raise(3);
    RWStructuredBuffer<Cell> result = returned();
    result[1].raise(1);
    through(local);
    returned()[1].raise(3);
    local[2].m[0][3] = -1;
    local[2].v[0][1] = -2;
}
