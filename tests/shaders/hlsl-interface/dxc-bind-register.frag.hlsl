// args: --dxc -spirv -T ps_6_0 -fvk-bind-register t2 1 7 3 -vkbr s0 0 8 4 -fvk-bind-globals 9 5
// has: %colors DescriptorSet 3
// has: %colors Binding 7
// has: %nearest DescriptorSet 4
// has: %nearest Binding 8
// has: DescriptorSet 5
// has: Binding 9
Texture2D colors : register(t2, space1);
SamplerState nearest : register(s0);
float2 place;

float4 main() : SV_Target { return colors.Sample(nearest, place); }
