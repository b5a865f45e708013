// args: --dxc -spirv -T cs_6_6
// expect: 25159680
#include "traits.hlsli"

// Trying each of 4,096 specializations or overloads at each of as many uses would pass the limit on memory.
#define TIMES_4(X, n) X(4 * (n)) X(4 * (n) + 1) X(4 * (n) + 2) X(4 * (n) + 3)
#define TIMES_16(X, n) TIMES_4(X, 4 * (n)) TIMES_4(X, 4 * (n) + 1) TIMES_4(X, 4 * (n) + 2) TIMES_4(X, 4 * (n) + 3)
#define TIMES_64(X, n) TIMES_16(X, 4 * (n)) TIMES_16(X, 4 * (n) + 1) TIMES_16(X, 4 * (n) + 2) TIMES_16(X, 4 * (n) + 3)
#define TIMES_256(X, n) TIMES_64(X, 4 * (n)) TIMES_64(X, 4 * (n) + 1) TIMES_64(X, 4 * (n) + 2) TIMES_64(X, 4 * (n) + 3)
#define TIMES_1024(X, n) TIMES_256(X, 4 * n) TIMES_256(X, 4 * n + 1) TIMES_256(X, 4 * n + 2) TIMES_256(X, 4 * n + 3)
#define EACH(X) TIMES_1024(X, 0) TIMES_1024(X, 1) TIMES_1024(X, 2) TIMES_1024(X, 3)

template<uint N> struct Tag { static const uint value = N; };
template<typename T> struct Whole;
template<typename T, typename U> struct Partial;
#define DECLARE(n) \
    template<> struct Whole<Tag<n> > : Tag<n> {}; \
    template<typename U> struct Partial<Tag<n>, U> : Tag<n> {}; \
    template<typename U> Tag<n> overloaded(Tag<n>, U);
EACH(DECLARE)

#define USE(n) + Whole<Tag<n> >::value + Partial<Tag<n>, int>::value + __decltype(overloaded(declval<Tag<n> >(), 1))::value

[numthreads(1, 1, 1)]
void main()
{
    results[0] = 0 EACH(USE);
}
