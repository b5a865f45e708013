// args: --dxc -spirv -T vs_6_0 -auto-binding-space 2 -fvk-auto-shift-bindings -fvk-t-shift 10 2 -fvk-u-shift 20 all -fvk-stage-io-order=alpha -fvk-support-nonzero-base-instance
// has: %heights DescriptorSet 2
// has: %heights Binding 10
// has: %offsets Binding 11
// has: %marks\w* Binding 20
// has: %in_var_A Location 0
// has: %in_var_B Location 1
// has: BuiltIn BaseInstance
// has: OpISub
Texture2D heights;
Buffer<float4> offsets;
RWStructuredBuffer<float> marks;

float4 main(float late : B, float early : A, uint instance : SV_InstanceID) : SV_Position
{
    return heights.Load(0) + offsets[instance] + marks[0] + late + early;
}
