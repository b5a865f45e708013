// args: -V -e main -Od -i -H --amb
// golden
Texture2D color;
Texture2DArray<float> depths;
Texture2DMS<float2> samples;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float3 p : P, nointerpolation int3 i : I) : SV_Target
{
    float width, height, levels;
    color.GetDimensions(1, width, height, levels);
    float4 sum = color.SampleBias(smooth, p.xy, 1, int2(1, 0)) + color.SampleGrad(smooth, p.xy, 0, 1);
    sum += color.GatherBlue(smooth, p.xy) + color.Load(i) + color.mips[2][i.xy];
    sum += depths.SampleCmpLevelZero(nearer, p, 0.5) + depths.GatherCmp(nearer, p, width, 1);
    return sum + samples.Load(i.xy, 1).xyxy + color.CalculateLevelOfDetail(smooth, p.xy);
}
