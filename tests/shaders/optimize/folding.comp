// args: -V -O
// expect: 42 7 4294967288 3.5 1 5 16 255
// lacks: OpFunctionCall|OpLoad|OpPhi|Op[IF](Add|Mul)|OpExtInst |OpBranch
#version 450
layout(binding = 0) buffer Io { uint io[]; };

uint twice(uint x) { return x + x; }
struct Pair { uvec2 low; float high[2]; };

void main()
{
    uint six = 6u;
    int minus = -16;
    Pair pair;
    pair.low = uvec2(twice(six), 7u);
    pair.high[1] = 7.0;
    io[0] = (pair.low.x + 9u) * 2u;
    io[1] = pair.low.yx.x;
    io[2] = uint(minus >> 1);
    io[3] = floatBitsToUint(pair.high[1] / 2.0);
    io[4] = six > 5u && minus < 0 ? 1u : 0u;
    io[5] = uint(findMSB(six * six));
    switch (six) {
    case 5u: io[6] = 1u; break;
    case 6u: six += 2u;
    default: io[6] = twice(six);
    }
    io[7] = bitfieldExtract(~(six - six), 4, int(six));
}
