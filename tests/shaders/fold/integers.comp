// args: -V
// Each pair is an expression folded, and the same expression computed on the device.
// expect: -2147483648 -2147483648  -3 -3  1 1  4294967295 4294967295  -2 -2  1073741822 1073741822  -8 -8
// expect: 6 6  -1 -1  2 2  9 9  1 1
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
int count = 0;
void put(uint value) { words[count++] = value; }
#define BOTH(e) { const int z = 0; const uint folded = uint(e); put(folded); } { int z = zero; put(uint(e)); }
void main()
{
    int zero = int(words[0]);
    BOTH(2147483647 + (z + 1))
    BOTH((z - 7) / 2)
    BOTH((z + 7) % 3)
    BOTH(uint(z) - 1u)
    BOTH((z - 8) >> 2)
    BOTH(uint(z - 8) >> 2)
    BOTH(~(z + 7))
    BOTH((z + 12 & 6) | (z + 3 ^ 1))
    BOTH(sign(z - 5))
    BOTH(clamp(z + 9, -2, 2))
    BOTH(abs(z - 9))
    BOTH(ivec2(z, 1) != ivec2(0, 2) ^^ uint(z - 1) < 1u)
}
