// args: -V -e main
// A static is initialized once: at the start, or else on the first pass.
// expect: 5 5 11 6 103 28
RWStructuredBuffer<int> io : register(u0);
int half_of(int n) { return n / 2; }
static const int six = half_of(12);
int first(int n) { static const int kept = n; return kept; }
int total(int n) { static int sum; sum += n; return sum; }
int ticket() { static int number = 100; return ++number; }
struct Counter { static int count; static const int step = 4; static void add() { count += step; } };
int Counter::count = 20;
[numthreads(1, 1, 1)]
void main()
{
    io[0] = first(io[5]);
    io[1] = first(io[6]);
    total(io[5]);
    io[2] = total(io[6]);
    io[3] = six;
    ticket(); ticket();
    io[4] = ticket();
    Counter::add(); Counter::add();
    io[5] = Counter::count;
}
