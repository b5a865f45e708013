// args: -V -e main
// Initializer lists and casts flatten their values.
// expect: 5 6 8 9 3 60 4 5 6 7 2 2 1 12 1 2 3 0
RWStructuredBuffer<int> io : register(u0);
struct Mixed { float2 v; uint n; };
struct Pair { uint a, b; };
struct Wrapped { float2 v; };
static int calls = 0;
int2 next() { calls++; return int2(11, 12); }
static const float2 points[] = { 10, 20, 30, 40, 50, 60 };
[numthreads(1, 1, 1)]
void main()
{
    Mixed mixed = { io[4], io[5], io[6] };
    uint three[3] = { uint2(io[7], io[8]), io[9] };
    Pair pair = { io[4], io[5] };
    uint two[2] = { io[6], io[7] };
    Wrapped wrapped = (Wrapped)pair;
    uint2 vector_ = (uint2)two;
    Mixed filled = (Mixed)(io[5] * 0.5);
    int once[] = { next(), 0 };
    float2x2 square = (float2x2)float4(io[1], io[2], io[3], io[4]);
    Mixed partial = { { 1, 2 } };
    int last = io[2];
    io[0] = mixed.v.y; io[1] = mixed.n; io[2] = three[1]; io[3] = three[2]; io[4] = sizeof(points) / sizeof(float2);
    io[5] = points[last].y; io[6] = wrapped.v.x; io[7] = wrapped.v.y; io[8] = vector_.x; io[9] = vector_.y;
    io[10] = filled.n; io[11] = filled.v.y; io[12] = calls; io[13] = once[1];
    io[14] = (int)square; io[15] = square[0][1]; io[16] = square[1][0]; io[17] = partial.n;
}
