// args: --dxc -spirv -T cs_6_0 -HV 2021
// expect: 4 225 16 222 4 405 6 7 -1 -2 -3 -4 12 -1 414 -2 16 -3 18 -4 120 221 122 223 124 225 126 227 0 1 0 0 0.5 1.5 2.5 3.5 136 137 138 139
#include "methods-matrix-layouts.hlsli"
