// args: -V
// expect: 0xfffffffe 1 1 0xfffffffe 0.25 3.0 0.75 2 -1 5 12 9
#version 450
layout(binding = 0) buffer Data { uint io[]; };
void main()
{
    uint largest = ~io[20] | 20u;
    io[0] = uaddCarry(largest, largest, io[1]);
    umulExtended(largest, largest, io[3], io[2]);
    vec2 parts;
    parts.x = modf(float(io[13]) / 4.0, parts.y);
    io[4] = floatBitsToUint(parts.x);
    io[5] = floatBitsToUint(parts.y);
    float exponent;
    io[6] = floatBitsToUint(frexp(parts.y, exponent));
    io[7] = uint(exponent);
    io[8] = bitfieldExtract(int(io[14]), 1, 3);
    io[9] = mix(uvec2(4, 5), uvec2(6, 7), bvec2(true, io[9] == 0)).y;
    io[11] = atomicCompSwap(io[10], 10, 12) - 1;
}
