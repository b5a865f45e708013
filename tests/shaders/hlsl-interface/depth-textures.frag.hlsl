// args: -V -e main --amb -Od -i -H
// golden
Texture2D<float> measured, both : register(t4);
SamplerComparisonState nearer;
SamplerState plain;

float main(float2 uv : TEXCOORD) : SV_Target
{
    uint width, height;
    measured.GetDimensions(width, height);
    return measured.SampleCmp(nearer, uv, 0) + both.SampleCmp(nearer, uv, 0) + both.Sample(plain, uv);
}
