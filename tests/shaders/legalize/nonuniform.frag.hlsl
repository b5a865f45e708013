// args: -V -e main --amb
Texture2D albedo, normals;
SamplerState smooth;
// has: OpDecorate %\d+ NonUniform
// has: SampledImageArrayNonUniformIndexing
Texture2D materials[16];

float4 shade(Texture2D image, float2 uv) { return image.Sample(smooth, uv); }

float4 main(float2 uv : UV, nointerpolation uint index : INDEX) : SV_Target
{
    Texture2D chosen = materials[NonUniformResourceIndex(index)];
    return shade(chosen, uv);
}
