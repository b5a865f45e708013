// args: -V -e main
[[vk::binding(0)]] RWStructuredBuffer<uint> io;
[[vk::binding(1)]] RWStructuredBuffer<uint> from64;
[[vk::binding(2)]] RWStructuredBuffer<uint> from128;
// expect: 67 133 1001 1
// lacks: OpSwitch

struct Window
{
    RWStructuredBuffer<uint> cells;
    uint start;
    uint at(uint index) { return cells[start + index]; }
    void bump(uint index) { InterlockedAdd(cells[start + index], 1000); }
};

struct Pair
{
    Window left;
    Window right;
};

Window open(RWStructuredBuffer<uint> cells, uint start)
{
    Window window = { cells, start };
    return window;
}

[numthreads(1, 1, 1)]
void main()
{
    Pair pair = { open(from64, 2), open(from128, io[4]) };
    Window own = open(io, 2);
    io[0] = pair.left.at(1);
    io[1] = pair.right.at(1);
    io[2] = 1;
    own.bump(0);
    uint count, stride;
    pair.right.cells.GetDimensions(count, stride);
    io[3] = count == 128;
}
