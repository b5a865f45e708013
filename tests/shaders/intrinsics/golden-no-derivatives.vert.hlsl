// args: -V -e main -Od -H --amb
// golden
Texture2D heights;
SamplerState smooth;

float4 main(float2 p : P) : SV_Position
{
    return heights.Sample(smooth, p);
}
