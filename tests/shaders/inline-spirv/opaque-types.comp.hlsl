// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.2
// has: OpCapability RayQueryKHR
// has: OpExtension "SPV_KHR_ray_query"
// has: OpRayQueryTerminateKHR
// has: OpTypeArray %float %uint_5
// has: OpTypeInt 16 0
using Query [[vk::ext_capability(4472), vk::ext_extension("SPV_KHR_ray_query")]] = vk::SpirvOpaqueType<4472>;
typedef vk::SpirvOpaqueType<28, float, vk::integral_constant<uint, 5> > Five;
[[vk::ext_instruction(4474)]] void terminate([[vk::ext_reference]] Query query);
[[vk::ext_capability(22), vk::ext_type_def(1, 21)]] void defineShort([[vk::ext_literal]] uint width, [[vk::ext_literal]] uint sign);
[[vk::ext_instruction(113)]] vk::ext_type<1> narrow(uint value);
[[vk::ext_instruction(113)]] uint widen(vk::ext_type<1> value);
[[vk::ext_instruction(81)]] float third(Five five, [[vk::ext_literal]] uint index = 2);
groupshared Five five;
RWStructuredBuffer<uint> io;
[numthreads(1, 1, 1)]
void main()
{
    defineShort(16, 0);
    Query query;
    terminate(query);
    io[0] = widen(narrow(io[1])) + third(five);
}
