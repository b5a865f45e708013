// args: -V -e main --amb
// has: OpDecorate %both Binding 0
// has: OpDecorate %both_0 Binding 0
// has: OpDecorate %nearer Binding 1
// lacks: OpDecorate %draw\S* Binding
struct Draw { float depth; };
[[vk::push_constant]] ConstantBuffer<Draw> draw : register(b5);
Texture2D<float> both;
SamplerComparisonState nearer;
SamplerState plain;

float main(float2 uv : TEXCOORD) : SV_Target
{
    Draw copy = {draw.depth};
    return both.SampleCmp(nearer, uv, copy.depth) + both.Sample(plain, uv);
}
