// args: -V -e main
// Arguments convert on the way in and on the way out, and overloads are ranked.
// expect: 7 7 8 2 1 15 1 2 3 42 6 9 7
RWStructuredBuffer<int> io : register(u0);
static int calls = 0;
int next() { return calls++; }
void grow(inout float x) { x *= 1.5; }
void bump(inout uint x) { x++; }
int split(float x, out float half_) { half_ = x / 2; return 15; }
void both(out int index, out float value) { index = 1; value = 7; }
float twice(float x) { return x + x; }
int which(int x) { return 1; }
int which(float x) { return 2; }
int which(float3 x) { return 3; }
int later(int a, int b = 40);
int later(int a, int b) { return a + b; }
int3 max(int3 a, int3 b, int3 c) { return max(a, max(b, c)); }
[numthreads(1, 1, 1)]
void main()
{
    int a = io[5], b = io[6], list[2] = { 0, 0 };
    float3 v = float3(io[4], io[5], io[6]);
    grow(a);
    bump(b);
    int result = split(5, list[next()]);
    io[0] = a; io[1] = b; io[2] = twice(v); io[3] = list[0]; io[4] = calls; io[5] = result;
    io[6] = which(true); io[7] = which(1.0L); io[8] = which(int3(1, 2, 3)); io[9] = later(2);
    io[10] = max(int3(v), 1, 2).z; io[11] = max(9, 3);
    int index = 0;
    both(index, list[index]);
    io[12] = list[0];
}
