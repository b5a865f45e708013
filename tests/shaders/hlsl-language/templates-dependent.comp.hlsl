// args: -V -e main
// Dependent names, and deduction from arrays.
// expect: 8 0 3 5 2
RWStructuredBuffer<int> io : register(u0);
template<typename T> struct Box { T v;
static T zero() { return (T)0; } Box twice() { Box b; b.v = v + v; return b; } typedef T Item; };
template<typename T> typename Box<T>::Item un(Box<T> b) { return b.v; }
template<typename T, int N> T last(T a[N]) { return a[N-1]; }
template<typename T> T mx(T a, T b) { return a > b ? a : b; }
template<typename T> void sw(inout T a, inout T b) { T t = a; a = b; b = t; }
template<typename T> T rd(RWStructuredBuffer<T> b) { return b[9]; }
[numthreads(1, 1, 1)]
void main()
{
    Box<Box<int>> bb;
    bb.v.v = io[4];
    int a[3] = {1,2,3};
    io[0] = un(bb.v.twice());
    io[1] = Box<int2>::zero().y;
    io[2] = last(a);
    io[3] = mx(2.5f, 1) * 2;
    sw(a[0], a[1]);
    io[4] = a[0];
}
