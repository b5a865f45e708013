// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// Operands, arguments and list items go from left to right, and an assignment's right side goes first.
// expect: 12 23 34 5 0 7 67 81 1 0
RWStructuredBuffer<int> io : register(u0);
static int count;
int next() { return ++count; }
int digits(int a, int b) { return a * 10 + b; }
struct Pair { int a, b; void set(int v) { a = v; } };
[numthreads(1, 1, 1)]
void main()
{
    int i = io[1];
    int sum = i * 10 + ++i;
    int call = digits(i, ++i);
    Pair pair = { i, ++i };
    int list[2] = { 0, 0 }, k = io[0];
    list[k++] = k + 5;
    count = 6;
    int2 made = int2(count, next());
    int clamped = max(count + 1, next() - 8) * 10 + 1;
    Pair pairs[2] = { 0, 0, 0, 0 };
    int j = io[0];
    pairs[j].set(++j);
    io[0] = sum; io[1] = call; io[2] = digits(pair.a, pair.b); io[3] = list[0]; io[4] = list[1];
    io[5] = made.y; io[6] = digits(made.x, made.y); io[7] = clamped; io[8] = pairs[0].a; io[9] = pairs[1].a;
}
