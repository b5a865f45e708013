// args: -V -e main
// Variable templates, and a template's static members defined outside it.
// expect: 0 1 20
RWStructuredBuffer<int> io : register(u0);
template <typename A, typename B> static const bool same = false;
template <typename T> static const bool same<T, T> = true;
template <typename T> struct Table { static const T values[2]; };
template <typename T> const T Table<T>::values[2] = { 10, 20 };
[numthreads(1, 1, 1)]
void main()
{
    int one = io[1];
    io[0] = same<int, float>;
    io[1] = same<int, int>;
    io[2] = Table<float>::values[one];
}
