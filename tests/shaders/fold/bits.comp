// args: -V
// The built-ins here are constant expressions by the specification, which glslang does not fold.
// expect: 3 3  4 4  6 6  -1 -1  0xA0000000 0xA0000000  -2 -2  14 14  0xF5F 0xF5F  0xC0003C00 0xC0003C00
// expect: 0xFF0040FF 0xFF0040FF  0x80017FFF 0x80017FFF  7 7  12 12  2 2  -2 -2  1 1  255 255
#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Words { uint words[]; };
const int z = 0;
#define E0 bitCount(z + 11)
#define E1 findLSB(z + 48)
#define E2 findMSB(z - 100)
#define E3 findMSB(z)
#define E4 bitfieldReverse(uint(z + 5))
#define E5 bitfieldExtract(z + 0xE0, 4, 4)
#define E6 bitfieldExtract(uint(z + 0xE0), 4, 4)
#define E7 bitfieldInsert(z + 0xFFF, 5, 4, 4)
#define E8 packHalf2x16(vec2(z + 1, -2))
#define E9 packUnorm4x8(vec4(z + 2, 0.25, -1, 1))
#define E10 packSnorm2x16(vec2(z + 1, -3))
#define E11 fma(float(z + 2), 3.0, 1.0)
#define E12 ldexp(float(z + 3), 2)
#define E13 transpose(mat2x3(z + 1, 2, 3, 4, 5, 6))[1][0]
#define E14 int(round(determinant(mat2(z + 1, 2, 3, 4))))
#define E15 round(inverse(mat3(z + 1, 0, 0, -1, 1, 0, 0, 0, 2))[1][0])
#define E16 round(unpackUnorm4x8(uint(z) + 0xFF00u).y * 255.0)
const uint folded[] = {uint(E0), uint(E1), uint(E2), uint(E3), E4, uint(E5), E6, uint(E7), E8, E9, E10, uint(E11),
                       uint(E12), uint(E13), uint(E14), uint(E15), uint(E16)};
void main()
{
    int z = int(words[0]);
    uint computed[] = {uint(E0), uint(E1), uint(E2), uint(E3), E4, uint(E5), E6, uint(E7), E8, E9, E10, uint(E11),
                       uint(E12), uint(E13), uint(E14), uint(E15), uint(E16)};
    for (int i = 0; i < folded.length(); i++) {
        words[2 * i] = folded[i];
        words[2 * i + 1] = computed[i];
    }
}
