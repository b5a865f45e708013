// args: -V -e main
// Methods on every kind of object, and inheritance.
// expect: 10 6 8 7 12 3 30 5 4
RWStructuredBuffer<int> io : register(u0);
struct Cell {
    int doubled();
    void add(int amount) { n += amount; }
    void step() { add(1); }
    int kind() { return 3; }
    int n;
};
int Cell::doubled() { return n * 2; }
struct Named : Cell { int id; int kind() { return 30; } int sum() { return n + id; } };
static Cell shared_cell = { 7 };
Cell make(int n) { Cell cell = { n }; return cell; }
void clear(out Cell cell) { cell.n = 4; }
[numthreads(1, 1, 1)]
void main()
{
    Cell cells[2] = { io[5], io[5] };
    Named named = { io[4], io[7] };
    cells[1].step();
    shared_cell.step();
    named.step();
    Cell sliced = named;
    io[0] = cells[0].doubled(); io[1] = cells[1].n; io[2] = shared_cell.n; io[3] = make(7).n;
    io[4] = named.sum(); io[5] = named.Cell::kind(); io[6] = named.kind(); io[7] = sliced.n;
    clear(named);
    io[8] = named.n;
}
