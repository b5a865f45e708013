// args: --dxc -spirv -T cs_6_0
// expect: 13 3 5 42 13 1
RWStructuredBuffer<uint> results;

namespace mask {
enum Bits { A = 1, B = 2 };
Bits operator|(Bits a, Bits b) { return Bits(uint(a) | uint(b) | 8 | 4) & ~2; }
uint operator~(Bits a) { return 42; }
void operator|=(inout Bits a, Bits b) { a = a | b; }
}
enum class Later : uint;
uint is_second(Later later);
enum class Later : uint { First, Second };
uint is_second(Later later) { return later == Later::Second; }

[numthreads(1, 1, 1)]
void main()
{
    mask::Bits bits = mask::A;
    results[0] = mask::A | mask::B;
    results[1] = mask::A + mask::B;
    results[2] = mask::A | 4;
    results[3] = ~bits;
    bits |= mask::B;
    results[4] = bits;
    results[5] = is_second(Later::Second);
}
