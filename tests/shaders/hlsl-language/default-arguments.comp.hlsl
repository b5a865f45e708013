// args: --dxc -spirv -T cs_6_6
// expect: 6 8 9 12 3
#include "traits.hlsli"

static uint count = 2;
uint next() { return ++count; }
uint doubled(uint x = next()) { return x * 2; }
template<typename T> uint unchecked(T x = T::make()) { return 9; }
struct Early {
    uint get(uint x = later()) { return x; }
    static uint later() { return 12; }
};
uint sum(uint a, uint b = 2);
uint sum(uint a = 1, uint b) { return a + b; }

[numthreads(1, 1, 1)]
void main()
{
    Early early;
    results[0] = doubled();
    results[1] = doubled();
    results[2] = unchecked(1);
    results[3] = early.get();
    results[4] = sum();
}
