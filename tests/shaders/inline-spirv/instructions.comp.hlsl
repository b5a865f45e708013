// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// Core and extended instructions, literal and pointer operands, and templates.
// has: OpCapability GroupNonUniformArithmetic
// expect: 2 4 13 3 0.5 2.0 6
RWStructuredBuffer<uint> io : register(u0);
template <typename T> [[vk::ext_instruction(205)]] T bitCount(T value);
[[vk::ext_instruction(41, "GLSL.std.450")]] uint greater(uint a, uint b);
[[vk::ext_instruction(35, "GLSL.std.450")]] float split(float value, [[vk::ext_reference]] float whole);
[[vk::ext_instruction(234)]] uint atomicAdd([[vk::ext_reference]] uint target, uint scope, uint semantics, uint value);
[[vk::ext_capability(63), vk::ext_instruction(349)]] uint waveSum(uint scope, [[vk::ext_literal]] uint operation, uint value);
uint add(inout uint target) { return atomicAdd(target, 1, 0, 10); }
[numthreads(1, 1, 1)]
void main()
{
    float whole, part = split(io[5] / 2.0, whole);
    uint bits = bitCount(io[5]), most = greater(io[4], io[1]);
    io[2] = io[3];
    io[3] = add(io[2]);
    io[0] = bits; io[1] = most; io[4] = asuint(part); io[5] = asuint(whole); io[6] = waveSum(3, 0, io[6]);
}
