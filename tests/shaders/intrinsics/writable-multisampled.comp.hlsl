// args: --dxc -spirv -T cs_6_7 -E main
// has: OpCapability StorageImageMultisample
// has: OpCapability ImageMSArray
// has: OpImageWrite .* Sample %u?int_2
// has: OpImageWrite .* Sample %u?int_0
// has: OpImageRead .* Sample %u?int_3
// has: OpImageRead .* Sample %u?int_1
// has: OpImageQuerySamples
RWTexture2DMS<float4> flat;
RWTexture2DMSArray<float4, 4> layers;
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    uint width, height, samples;
    flat.GetDimensions(width, height, samples);
    flat.sample[2][id.xy] = layers.Load(id, 3) * samples;
    layers[id] = flat.sample[1][id.xy];
}
