// args: -V -e main --amb --stb 10 --ssb 20 --sub 30 --sbb 40 -Od -i -H
// golden
float gain;
Texture2D depths : register(t2, space1);
SamplerComparisonState nearer;
cbuffer Frame { float fade : packoffset(c1.y); row_major float2x3 turn : packoffset(c2); };
StructuredBuffer<float> weights;
[[vk::binding(7, 2)]] Buffer<float2> curve;

float main(float2 uv : TEXCOORD, out float depth : SV_DepthLessEqual) : SV_Target1
{
    depth = fade;
    return depths.SampleCmp(nearer, uv, gain) * weights[1];
}
