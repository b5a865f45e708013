// args: -V -e main
// Function, struct and alias templates, with deduction, defaults and specialization.
// expect: 14 3 120 1 2 3 6 100 9 4 12 7
RWStructuredBuffer<int> io : register(u0);
template <typename T> T twice(T x) { return x + x; }
template <> float twice<float>(float x) { return 3; }
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename T> struct Kind { static const int value = 1; };
template <typename T, int N> struct Kind<vector<T, N> > { static const int value = N; };
template <typename T, int N> T sum(vector<T, N> v)
{
    T total = 0;
    for (int i = 0; i < N; i++)
        total += v[i];
    return total;
}
template <typename T, int N = 2> struct List {
    T items[N];
    T last();
    int unused() { return items.nonsense; }
    template <typename U> U first() { return items[0] * 100; }
};
template <typename T, int N> T List<T, N>::last() { return items[N - 1]; }
template <typename T> using Triple = List<T, 3>;
template <typename T, int N> int length_of(List<T, N> list) { return N + 1; }
template <typename T> T later(T x);
int use_later() { return later(11); }
template <typename T> T later(T x) { return x + 1; }
[numthreads(1, 1, 1)]
void main()
{
    int seven = io[7];
    Triple<int> list = { io[1], io[2], io[9] };
    int3 v = int3(io[1], io[2], io[3]);
    io[0] = twice(seven); io[1] = twice(1.5); io[2] = Factorial<5>::value;
    io[3] = Kind<float>::value; io[4] = Kind<int2>::value; io[5] = Kind<float3>::value; io[6] = sum(v);
    io[7] = list.first<float>(); io[8] = list.last(); io[9] = length_of(list); io[10] = use_later();
    io[11] = twice<uint>(3.5) + 1;
}
