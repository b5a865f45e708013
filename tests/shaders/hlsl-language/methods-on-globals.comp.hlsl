// args: --dxc -spirv -T cs_6_0 -E main
// A method works on the object itself, which it may also reach by its global name.
// expect: 111 12 7 33 44 9 5 21 1 30 10 11 12 13 14 15 16 17 18 19 23 71
[[vk::binding(0)]] RWStructuredBuffer<int> io;
void bump();
int peek(int i);
struct Inner {
    int v;
    bool on;
    int set(int k, int i) { v = k; on = true; return peek(i); }
};
struct Counter {
    int n;
    Inner parts[2];
    int run() { n += 1; bump(); return n += 100; }
    int again() { for (int i = 0; i < 2; i++) { int step = 1; n += step; } bump(); return n; }
    int nested() { n = 0; return again(); }
    int part(int i) { return parts[i].set(7, i); }
    void give(out int x) { n = 1; x = 9; }
};
struct Derived : Counter { int extra; };
static Counter g;
groupshared Derived table[3];
void bump() { g.n += 10; }
int peek(int i) { return g.parts[i].v; }
struct Pair {
    int a, b;
    void both() { a += 3; io[21] += 50; }
};
[[vk::binding(0)]] RWStructuredBuffer<Pair> pairs;
struct Own { int n; int twice(); };
static Own early;
static int first = early.twice();
int Own::twice() { n = 15; early.n *= 2; return n; }

[numthreads(1, 1, 1)]
void main()
{
    int one = io[1];
    io[0] = g.run();
    io[1] = g.nested();
    io[2] = g.part(one);
    table[one].parts[0].set(33, 0);
    table[2].parts[one].set(44, 0);
    io[3] = table[1].parts[0].v;
    io[4] = table[2].parts[1].v;
    Counter local[2];
    local[one].give(local[1].n);
    io[5] = local[1].n;
    table[0].n = 3;
    io[6] = table[0].again();
    io[7] = g.n - 1;
    io[8] = table[2].parts[1].on;
    io[9] = first;
    pairs[10].both();
}
