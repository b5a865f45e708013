// args: --dxc -spirv -T cs_6_6
// expect: 1 2 3 4 5 6 7 8 9 4 32896 11 12
#include "traits.hlsli"

template<typename T> struct Outer {
    struct Early;
    struct Inner { uint two(); static const uint three; };
    struct Unusable { typename T::missing member; };
    enum { four = 4 };
    static uint five;
    static const uint special, invalid;
    template<typename U> struct Member;
    template<typename U> static U seven(U);
    uint eight() { return 0; }
    uint unusable() { return T::missing; }
};
template<typename T> struct Outer<T>::Early { static const uint one = 1; };
template<typename U> uint Outer<U>::Inner::two() { return 2; }
template<typename T> const uint Outer<T>::Inner::three = 3;
template<typename T> uint Outer<T>::five = 5;
template<typename T> template<typename U> struct Outer<T>::Member { static const uint six = 6; };
template<typename U> template<typename T> T Outer<U>::seven(T) { return 7; }
template<typename T> const uint Outer<T>::special = 0;
template<typename T> const uint Outer<T>::invalid = T::missing;
template<> const uint Outer<int>::special = 12;
template<> uint Outer<int>::eight() { return 8; }

template<typename T> struct Whole { T nine() { return 9; } };
template struct Whole<uint>;
extern template struct Whole<int>;
template<typename T> T same(T x) { return x; }
template float same(float);

template<typename T> struct Broken { typename T::missing member; };
template<typename A, typename B> struct First { typedef A type; };
void takes_broken(Broken<int>);

template<uint N> struct Sum { static const uint value = N + Sum<N - 1>::value; };
template<> struct Sum<0> { static const uint value = 0; };

template<typename T> uint next() { static uint count = 10; return ++count; }
static uint eleven = next<int>();

[numthreads(1, 1, 1)]
void main()
{
    struct Outer<int> outer;
    Outer<int>::Inner inner;
    Whole<uint> whole;
    results[0] = Outer<int>::Early::one;
    results[1] = inner.two();
    results[2] = Outer<int>::Inner::three;
    results[3] = Outer<int>::four;
    results[4] = Outer<int>::five;
    results[5] = Outer<int>::Member<float>::six;
    results[6] = Outer<int>::seven(0u);
    results[7] = outer.eight();
    results[8] = whole.nine();
    results[9] = sizeof(First<int, Broken<int> >::type);
    results[10] = Sum<256>::value;
    results[11] = eleven;
    results[12] = Outer<int>::special + Outer<bool>::special;
}
