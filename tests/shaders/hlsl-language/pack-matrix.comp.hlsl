// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// The pragma takes a macro, stays with a typedef, and does not reach back to a struct that is already defined.
// expect: 2 5 9 14
struct Before { float2x2 m; };
#define ORDER row_major
#pragma pack_matrix(ORDER)
typedef float2x2 Rows;
struct During { float2x2 m; };
#pragma pack_matrix(column_major)
struct All { Before before; During during; Rows rows; float2x2 after; };
RWStructuredBuffer<All> io : register(u0);
[numthreads(1, 1, 1)]
void main()
{
    All all = io[0];
    io[0].before.m = float2x2(all.before.m._12, all.rows._12, all.during.m._12, all.after._12);
}
