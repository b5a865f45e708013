// args: -V -e main --amb
Texture2D albedo, normals;
SamplerState smooth;
// lacks: OpSwitch
// has: OpLoad %\w+ %albedo
// has: OpLoad %\w+ %normals

struct Layer
{
    Texture2D image;
    SamplerState filter;
    float2 scale;
    float4 at(float2 uv) { return image.Sample(filter, uv * scale); }
};

float4 main(float2 uv : UV) : SV_Target
{
    Layer layers[2] = { { albedo, smooth, 1, 1 }, { normals, smooth, 2, 2 } };
    return layers[0].at(uv) + layers[1].at(uv);
}
