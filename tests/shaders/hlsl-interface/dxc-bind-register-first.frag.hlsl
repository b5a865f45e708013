// args: --dxc -spirv -T ps_6_0 -fvk-bind-register t1 4 7 2
// The command line outranks the attribute.
// has: OpDecorate %image Binding 7
// has: OpDecorate %image DescriptorSet 2
[[vk::binding(3, 1)]] Texture2D image : register(t1, space4);
float4 main() : SV_Target { return image[uint2(0, 0)]; }
