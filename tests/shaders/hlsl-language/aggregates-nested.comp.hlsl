// args: -V -e main
// Arrays of structs flatten too.
// expect: 8 6 7 11
RWStructuredBuffer<int> io : register(u0);
struct P { float2 a; int b[2]; };
static const P ps[2] = { 1,2,3,4,5,6,7,8 };
static P q = ps[1];
typedef float4 Two[2];
[numthreads(1, 1, 1)]
void main()
{
    int i = io[1];
    Two t = (Two)ps;
    io[0] = ps[i].b[i];
    io[1] = q.a.y;
    io[2] = t[1].z;
    int k[] = { ps, 9 };
    io[3] = k[8] + k[i];
}
