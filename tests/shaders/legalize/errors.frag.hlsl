// args: -V -e main --amb -C
Texture2D albedo, normals;
SamplerState smooth;

float4 main(float2 uv : UV, nointerpolation int2 shift : SHIFT) : SV_Target
{
    Texture2D nothing;
    float4 total = nothing.Sample(smooth, uv);  // error: never given a value
    total += albedo.Sample(smooth, uv, shift);  // error: texel offset
    total.xy += EvaluateAttributeCentroid(uv * 2); // error: only an input
    return total;
}
