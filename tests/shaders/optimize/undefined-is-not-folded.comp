// args: -V -O
// has: OpUDiv
// has: OpShiftLeftLogical
// has: OpConvertFToU
// lacks: OpAccessChain .*%int_n1
#version 450
layout(binding = 0) buffer Io { uint io[]; };

void main()
{
    uint zero = 0u, wide = 32u;
    float minus = -3.0;
    int before = -1;
    if (io[0] == 99u) {
        io[1] = 1u / zero;
        io[2] = 1u << wide;
        io[3] = uint(minus);
        io[4] = io[before];
    }
}
