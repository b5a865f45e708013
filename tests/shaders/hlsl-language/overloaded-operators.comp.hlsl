// args: -V -e main
// A struct's own operators.
// expect: 4 6 -1 1 2 21
RWStructuredBuffer<int> io : register(u0);
struct Pair {
    int a, b;
    Pair operator+(Pair other) { Pair sum = { a + other.a, b + other.b }; return sum; }
    Pair operator-() { Pair negated = { -a, -b }; return negated; }
    bool operator<(Pair other) { return a < other.a; }
    int operator[](int index) { return index ? b : a; }
    int operator()(int x, int y) { return a * x + b * y; }
};
[numthreads(1, 1, 1)]
void main()
{
    Pair p = { io[1], io[2] }, q = { io[3], io[4] };
    io[0] = (p + q).a; io[1] = (p + q).b; io[2] = (-p).a; io[3] = p < q; io[4] = p[1]; io[5] = p(1, 10);
}
