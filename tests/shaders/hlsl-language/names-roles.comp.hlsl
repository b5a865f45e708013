// args: --dxc -spirv -T cs_6_0
// expect: 4 1 6 1 7 3 1 2 9 1 5 8 1 0 4 9
RWStructuredBuffer<uint> results;

namespace a {
struct size { uint n; };
template<typename T> T count(T x) { return x; }
struct near { uint n; };
typedef uint whole;
}
namespace b {
static const uint size = 5;
static const uint count = 1;
static const uint whole = 8;
}
struct Tally {
    uint below(uint i) { return limit < i; }
    uint second() { return get<2>(); }
    template<uint N> uint get() { return N; }
    uint count;
    uint limit;
};
template<typename T> T limit(T x) { return x; }
struct Sized { static const uint size = 7; };
template<typename T> uint one_less() { return (T::size) - 1; }
template<typename T> struct Traits { static const uint n = 3; typedef T type; };

namespace b {
static const uint near = 4;
uint nearer()
{
    using namespace a;
    return (near) - 1;
}
uint reopened() { return (whole) - 1; }
}

struct Outer {
    typedef int Inner;
    static uint negated(uint x);
};
static const uint Inner = 100;
uint Outer::negated(uint x) { return (Inner) - x + 11; }

struct Base { typedef int Signed; };
static const uint Signed = 100;
struct Derived : Base { static uint is_negative(uint x) { return (Signed) - x < 0; } };

typedef int Weight;
struct Scale {
    uint more() { return Weight + 2 * Weight; }
    uint Weight;
};

enum class Scoped { Traits = 5 };

[numthreads(1, 1, 1)]
void main()
{
    uint i = results[2];
    Tally tally = {1, 1};
    results[0] = (b::size) - 1;
    results[1] = b::count < i;
    results[2] = one_less<Sized>();
    results[3] = tally.count < i;
    results[4] = b::reopened();
    results[5] = b::nearer();
    results[6] = tally.below(i);
    results[7] = tally.second();
    results[8] = Outer::negated(i);
    results[9] = Derived::is_negative(i);
    results[10] = (uint)(Scoped::Traits) - 0;
    results[11] = (Traits<int>::type) - i + 10;
    results[12] = i < Traits<int>::n;
    results[13] = tally.count < 1 & tally.limit > (0);
    results[14] = tally.count < 16 >> (i) ? 4 : 0;
    results[15] = ((Scale)3).more();
}
