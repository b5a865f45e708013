// args: --dxc -spirv -T cs_6_6
// expect: 1 2 7 3 4 2 1 2 5 1 5 4 4 3 4 7 1
#include "traits.hlsli"

uint pick(float) { return 1; }
namespace own { struct Key {}; }
template<typename T> uint pick_for(T x) { return pick(x); }
uint pick(int) { return 9; }
namespace own { uint pick(Key) { return 2; } }

static const uint size = 7;
template<typename T> struct Base { uint size; uint only_here; };
template<typename T> struct Derived : Base<T> {
    uint global() { return size; }
    uint member() { return this.size; }
    uint fallback() { return only_here; }
};

namespace a { static const uint near = 1; uint merged(int) { return 1; } }
namespace b {
static const uint near = 2;
uint nearest() { using namespace a; return near; }
}
namespace c {
template<typename T> uint before_using() { return size; }
namespace inner { static const uint size = 9; }
using inner::size;
}
namespace d { using namespace a; typedef uint Word; }
template<typename T> uint qualified() { return d::near; }
namespace d { static const uint near = 9; }
typedef uint Word;
using d::Word;
uint merged(float) { return 2; }
using namespace a;

uint apply(uint) { return 9; }
struct Identity { uint operator()(uint x) { return x; } };
struct Hider {
    Identity apply;
    uint max(uint x, uint y) { return 5; }
    uint by_method() { return max(1u, 2u); }
    uint by_intrinsic() { return ::min(1u, 2u); }
    uint by_member() { return apply(5u); }
    struct Nested { uint later() { return Hider::four; } };
    static const uint four = 4;
};
static const double own_size = 0;
uint min(uint x, uint y) { return 9; }
namespace fog { cbuffer Settings { uint density; }; }

[numthreads(1, 1, 1)]
void main()
{
    own::Key key;
    Derived<int> derived = {3, 4};
    Hider hider;
    Hider::Nested nested;
    uint own_size = sizeof(own_size);
    results[0] = pick_for(1);
    results[1] = pick_for(key);
    results[2] = derived.global();
    results[3] = derived.member();
    results[4] = derived.fallback();
    results[5] = b::nearest();
    results[6] = merged(1);
    results[7] = merged(1.0f);
    results[8] = hider.by_method();
    results[9] = hider.by_intrinsic();
    results[10] = hider.by_member();
    results[11] = nested.later();
    results[12] = own_size;
    results[13] = min(3u, 4u);
    results[14] = sizeof(density);
    results[15] = c::before_using<int>();
    results[16] = qualified<Word>();
}
