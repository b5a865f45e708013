// args: --dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.3
// has: LocalSize 4 2 1
// has: BuiltIn WorkgroupSize
// lacks: LocalSizeId
// expect: 2 2 2 2 2 2 2 2 8
[[vk::constant_id(0)]] const uint rows = 2;
RWStructuredBuffer<uint> words;
[numthreads(rows * 2, rows, 1)] void main(uint i : SV_GroupIndex) { words[i] = rows; }
