// args: --dxc -spirv -T ps_6_7 -E main
// One combined descriptor, whose methods take no sampler.
// lacks: OpTypeSampler$
// lacks: OpSampledImage
// has: OpImageSampleImplicitLod
// has: OpImageSampleExplicitLod
// has: OpImageGather
// has: OpImageFetch
// has: OpImageQuerySizeLod
vk::SampledTexture2D<float4> picture;
vk::SampledTextureCUBE<float> sky;
float4 level(vk::SampledTexture2D<float4> given, float2 uv) { return given.SampleLevel(uv, 1, int2(1, 0)); }
float4 main(float3 at : AT) : SV_Target
{
    uint width, height;
    picture.GetDimensions(width, height);
    return picture.Sample(at.xy) + level(picture, at.xy) + picture.GatherGreen(at.xy) + picture[uint2(width, 0)] +
           sky.Sample(at);
}
