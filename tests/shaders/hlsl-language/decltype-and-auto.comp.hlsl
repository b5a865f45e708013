// args: --dxc -spirv -T cs_6_6
// expect: 1 1 1 1 0 4 1 0 12 1 1 5 3 0
#include "traits.hlsli"

struct Sample { half weight; static const int count = 1; };
static const uint limit = 1;
static uint calls = 0;
float measure() { return ++calls; }

template<typename T, typename = void> struct has_weight { static const bool value = false; };
template<typename T> struct has_weight<T, __decltype((void)declval<T>().weight)> { static const bool value = true; };
template<typename T> auto twice(T x) { return x * 2; }
auto five() { return 5u; }
template<typename T> uint add(T a, __decltype(a) b) { return a + b; }

[numthreads(1, 1, 1)]
void main()
{
    Sample one = {1};
    float list[2] = {1, 2};
    auto buffer = results;
    const auto weight = one.weight;
    __decltype(list[0]) copy = list[1];
    results[0] = is_same<__decltype(one.weight * 2), half>::value;
    results[1] = is_same<__decltype(measure()), float>::value;
    results[2] = is_same<__decltype(limit), const uint>::value;
    results[3] = __decltype(one)::count;
    results[4] = is_same<__decltype(list[0]), float>::value; // it is a reference
    results[5] = sizeof(Sample::weight);
    results[6] = has_weight<Sample>::value;
    results[7] = has_weight<Box<int> >::value;
    results[8] = buffer[10] + copy;
    results[9] = is_same<__decltype(weight), const half>::value;
    results[10] = is_same<__decltype(twice(weight)), half>::value;
    results[11] = five();
    results[12] = add(1, 2);
    results[13] = calls;
}
