// args: --dxc -spirv -T cs_6_6
// expect: 3 23 2 6 1 1 2 3 1 2 4 11 2 3
#include "traits.hlsli"

template<typename T, int N> uint shape(vector<T, N>) { return N; }
template<typename T, int R, int C> uint shape(matrix<T, R, C>) { return R * 10 + C; }
template<typename T, uint N> uint shape(T[N]) { return N; }
template<typename T> T load(RWStructuredBuffer<T> buffer, uint at) { return buffer[at]; }
template<typename T> uint holds_halves(Texture2D<T>) { return is_same<T, half2>::value; }

template<typename T> uint depth(T) { return 1; }
template<typename T> uint depth(Box<Box<T> >) { return 3; }
template<typename T> uint depth(Box<T>) { return 2; }
struct Heir : Box<int> {};
template<typename T> using Triple = vector<T, 3>;
template<typename T> uint from_alias(Triple<T>) { return is_same<T, int>::value; }
template<typename T> uint from_base(Box<T> box) { return box.value; }

template<template<typename> class C> struct Wrapped { C<uint> inner; };
template<template<typename> class C, typename T> T first(C<T> buffer) { return buffer[11]; }
template<int N> struct Size {};
template<typename T> struct Unary { static const uint value = 2; };
template<template<typename> class C, typename T> struct Unary<C<T> > { static const uint value = 9; };

enum class Mode { On };
template<Mode M> uint number() { return 9; }
template<int N> uint number() { return N; }

[numthreads(1, 1, 1)]
void main()
{
    float pair[2] = {1, 2};
    Texture2D<half2> texture;
    Heir heir = {2};
    Wrapped<Box> wrapped = {4};
    results[0] = shape(half3(1, 2, 3));
    results[1] = shape((float2x3)0);
    results[2] = shape(pair);
    results[3] = load(results, 6);
    results[4] = holds_halves(texture);
    results[5] = depth(heir);
    results[6] = depth((Box<int>)0);
    results[7] = depth((Box<Box<int> >)0);
    results[8] = from_alias(int3(1, 2, 3));
    results[9] = from_base(heir);
    results[10] = wrapped.inner.value;
    results[11] = first(results);
    results[12] = Unary<Size<1> >::value;
    results[13] = number<3>();
}
