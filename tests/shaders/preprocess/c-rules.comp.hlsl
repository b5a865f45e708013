// args: --dxc -spirv -T cs_6_2 -E main
// expect: 6 1 8 9 3 4 1 62
RWStructuredBuffer<uint> io;

#include "once.hlsli"
#include "once.hlsli"
#define HEADER "guarded.hlsli"
#include HEADER
#include "guarded.hlsli"

#define CALL(f, ...) f(__VA_ARGS__)
#define FIRST(f, x, ...) f(x, ##__VA_ARGS__)
#define JOIN(a, b) a##b
#define LATE(a, b) JOIN(a, b)
#define N 9
uint sum(uint a, uint b = 0, uint c = 0) { return a + b + c; }

[numthreads(1, 1, 1)]
void main()
{
    uint xN = 8, x9 = 9;
    io[0] = CALL(sum, 1, 2, 3);
    io[1] = FIRST(sum, JOIN(, 1));
    io[2] = JOIN(x, N);
    io[3] = LATE(x, N);
    io[4] = from_once;
    io[5] = from_guarded();
#if (1 << 40) > 0 && -1 > 0u && (true ? 1 : 1 / 0) && 'a' == 97 && __HLSL_VERSION == 2021 && !defined(VULKAN)
    io[6] = __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE;
#endif
    io[7] = __SHADER_TARGET_MAJOR * 10 + __SHADER_TARGET_MINOR;
}
