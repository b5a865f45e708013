// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// Operators with other operand types, and operator templates.
// expect: 8 5 1 -2 5 3 2 2 3
RWStructuredBuffer<int> io : register(u0);
struct S {
    int a;
    void operator()();
    S operator*(float k) { S r = { a * k }; return r; }
    template<typename T> S operator+(T k) { S r = { a + k }; return r; }
    bool operator==(S o) { return a == o.a; }
};
struct P { float3 v; static P make(float x) { P p; p.v = x; return p; } P neg() { return make(-v.x); } };
cbuffer C { static const int Z = 5; };
[numthreads(1, 1, 1)]
void main()
{
    S s = { 4 };
    io[0] = (s * 2).a;
    io[1] = (s + 1.5).a;
    io[2] = s == s;
    io[3] = P::make(2).neg().v.y;
    io[4] = Z;
    int a[3] = {1,2,3};
    int b[3] = a;
    b = a;
    io[5] = b[2];
    float3 v = (float3)a;
    io[6] = v.y;
    for (int i = 0, j = 5; i < j; i++, j--) io[7] = i;
    io[8] = 1.xx.y + 2.0f.x;
}
