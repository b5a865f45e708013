// args: --dxc -spirv -T cs_6_6 -E main -enable-16bit-types
// Template bases, default arguments, and overloads that drop out when substitution fails.
// expect: 8 2 3 4 8
RWStructuredBuffer<int> io : register(u0);
template<typename T> struct Base { T v; T get() { return v; } };
template<typename T> struct D : Base<T> { T twice() { return this.get() * 2; } };
template<typename T, typename U = T> U cv(T x) { return (U)x; }
template<typename T> struct Id { using type = T; };
template<bool B, typename T = void> struct en {};
template<typename T> struct en<true, T> { typedef T type; };
template<typename T> typename en<sizeof(T) == 4, int>::type w(T x) { return 4; }
template<typename T> typename en<sizeof(T) == 8, int>::type w(T x) { return 8; }
[numthreads(1, 1, 1)]
void main()
{
    D<int> d;
    d.v = io[4];
    io[0] = d.twice();
    io[1] = cv<float, int>(2.5);
    Id<uint>::type z = 3;
    io[2] = z;
    io[3] = w(1.0f);
    io[4] = w(int2(1,1));
}
