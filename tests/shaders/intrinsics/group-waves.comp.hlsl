// args: --dxc -spirv -T cs_6_10 -E main -fspv-target-env=vulkan1.1
// has: BuiltIn SubgroupId
// has: BuiltIn NumSubgroups
// expect: 1 0
RWStructuredBuffer<uint> io : register(u0);
[numthreads(1, 1, 1)]
void main() { io[0] = GetGroupWaveCount(); io[1] = GetGroupWaveIndex(); }
