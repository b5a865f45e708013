// args: --dxc -spirv -T ps_6_8 -E main
// has: OpImageSparseSampleImplicitLod .* ConstOffset\|MinLod
// has: OpImageSparseSampleDrefExplicitLod .* Grad
// has: OpImageSparseFetch
// has: OpImageSparseRead
// has: OpImageSparseGather
// has: OpImageSparseTexelsResident
// has: OpImageGather .* Offset
// has: OpImageSampleDrefExplicitLod .* Lod
// has: OpDecorate .* NonUniform
Texture2D<float3> colors[];
TextureCubeArray<float> shadows : register(t0, space1);
RWBuffer<float> values : register(u1, space1);
SamplerState smooth : register(s2, space1);
SamplerComparisonState nearer : register(s3, space1);

float4 main(float4 p : P, nointerpolation int3 i : I) : SV_Target
{
    uint status;
    float4 sum = colors[NonUniformResourceIndex(i.x)].Sample(smooth, p.xy, int2(1, 1), 2, status).xyzz;
    sum += shadows.SampleCmpGrad(nearer, p, 0.5, p.xyz, p.yzw, 1, status) + shadows.SampleCmpLevel(nearer, p, 0.5, 2);
    sum += colors[0].Load(i, 0, status).x + values.Load(i.x, status) + shadows.GatherRed(smooth, p, status);
    sum += colors[1].GatherGreen(smooth, p.xy, i.xy, i.yx, i.xz, i.zx);
    return CheckAccessFullyMapped(status) ? sum : 0;
}
