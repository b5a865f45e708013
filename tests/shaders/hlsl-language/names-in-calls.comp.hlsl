// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// Function objects, and functions found through an argument's namespace.
// expect: 4 9 2 4 7 9
RWStructuredBuffer<int> io : register(u0);
namespace m { struct V { int x; }; int len(V v) { return v.x; } template<typename T> T sq(T x) { return x * x; } }
static const int K = 2;
struct Fn { int operator()(int x) { return x + 1; } };
template<typename F> int ap(F f, int x) { return f(x); }
struct W { Fn fn; int go() { return fn(5); } int c() const { return 1; } static int st() { return 9; } };
[numthreads(1, 1, 1)]
void main()
{
    m::V v = { 4 };
    io[0] = len(v);
    io[1] = m::sq<int>(3);
    io[2] = K;
    Fn f;
    io[3] = ap(f, 3);
    W w;
    io[4] = w.go() + w.c();
    io[5] = w.st();
}
