// args: --dxc -spirv -T cs_6_0
// expect: 0 1 2 3 5
#define ORDER row_major
_Pragma("pack_matrix(ORDER)")
struct Rows { uint2x2 m; };
RWStructuredBuffer<Rows> io : register(u0);

[numthreads(1, 1, 1)]
void main() { io[1].m[0][0] = io[1].m[0][1]; }
