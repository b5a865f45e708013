// args: -V -e main
// The conditional operator on structs, arrays and matrices.
// expect: 3 4 1 3 4
RWStructuredBuffer<int> io : register(u0);
struct S { int a; float2 b; };
[numthreads(1, 1, 1)]
void main()
{
    S x = { 1, 2, 3 }, y = { 4, 5, 6 };
    int p[2] = {1,2}, q[2] = {3,4};
    bool c = io[1];
    io[0] = (c ? x : y).b.y;
    io[1] = (!c ? p : q)[1];
    float2x2 m = c ? 1 : float2x2(1,2,3,4);
    io[2] = m._22;
    int2x2 k = c ? int2x2(1,2,3,4) : 0;
    io[3] = k._21;
    io[4] = (x = y).a;
}
