// SPIR-V finds the most significant bit only of 32-bit words.
// args: -V
// expect: 40 3 -1 32 2 -1 15 4
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { int io[]; };
void main()
{
    int one = io[1], nine = io[9];
    ivec3 wide = ivec3(findMSB(u64vec3(uint64_t(one) << 40 | 7, nine, one - 1)));
    ivec3 negative = ivec3(findMSB(i64vec3(int64_t(-one) << 33, -5 * one, -one)));
    for (int i = 0; i < 3; i++) {
        io[i] = wide[i];
        io[i + 3] = negative[i];
    }
    io[6] = findMSB(uint16_t(-one));
    io[7] = findMSB(int16_t(-2 * nine));
}
