// args: -V -e main --amb
Texture2D albedo, normals;
SamplerState smooth;
// has: InterpolateAtCentroid %input_uv$
// has: InterpolateAtSample %input_tint %

struct Input
{
    float2 uv : UV;
    float4 tint : TINT;
};

float2 centred(float2 value) { return EvaluateAttributeCentroid(value); }

float4 main(Input input) : SV_Target
{
    return float4(centred(input.uv), EvaluateAttributeAtSample(input.tint.wy, 1));
}
