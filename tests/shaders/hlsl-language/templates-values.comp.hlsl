// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// Value parameters, deduced and recursive.
// expect: 6 6 9 11 55 2
RWStructuredBuffer<int> io : register(u0);
template<typename T, uint N> vector<T,N> dbl(vector<T,N> v) { return v * 2; }
template<typename T, int R, int C> T el(matrix<T,R,C> m) { return m[R-1][C-1]; }
template<typename T> T ld(uint i) { return (T)io[i]; }
template<uint N> struct Arr {
    uint d[N];
    static const uint size = N;
    uint sum() { uint s = 0; [unroll] for (uint i = 0; i < N; ++i) s += d[i]; return s; }
};
template<int N> int fib() { return fib<N-1>() + fib<N-2>(); }
template<> int fib<1>() { return 1; }
template<> int fib<0>() { return 0; }
[numthreads(1, 1, 1)]
void main()
{
    io[0] = dbl(int3(1,2,3)).z;
    io[1] = el(float2x3(1,2,3,4,5,6));
    io[2] = ld<float2>(9).y;
    Arr<3> a = { 1, 2, 3 };
    io[3] = a.sum() + a.size + Arr<2>::size;
    io[4] = fib<10>();
    io[5] = dbl<float,2>(1).x;
}
