// With no #version line, a request for SPIR-V means that this is HLSL.
Texture2D albedo : register(t0);
SamplerState bilinear : register(s1);

cbuffer Light : register(b2)
{
    float3 direction;
    float ambient;
};

float4 main(float2 uv : TEXCOORD0, float3 normal : NORMAL) : SV_Target
{
    float lit = saturate(dot(normalize(normal), -direction)) + ambient;
    return albedo.Sample(bilinear, uv) * lit;
}
