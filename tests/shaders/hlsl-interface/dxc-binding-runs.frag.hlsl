// args: --dxc -spirv -T ps_6_0 -Od -auto-binding-space 2 -fspv-flatten-resource-arrays
// What one declaration is flattened into takes consecutive bindings, past any gap that is too small.
// has: OpDecorate %fixed DescriptorSet 2
// has: OpDecorate %material_albedo Binding 2
// has: OpDecorate %material_layers_1_ Binding 4
// has: OpDecorate %lists_1_\w* Binding 6
// has: OpDecorate %filters_1__0_ Binding 9
// has: OpDecorate %last Binding 0
struct Material { Texture2D albedo; Texture2D layers[2]; };
[[vk::binding(1)]] Texture2D fixed;
Material material;
StructuredBuffer<float4> lists[2];
SamplerState filters[2][2];
Texture2D last;

float4 main() : SV_Target
{
    return fixed[uint2(0, 0)] + material.albedo[uint2(0, 0)] + material.layers[1].Sample(filters[1][0], 0) +
           lists[1][0] + last[uint2(0, 0)];
}
