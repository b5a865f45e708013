// args: -V -e main --amb --auto-sampled-textures
// has: OpImageSampleImplicitLod
Texture2D albedo;
SamplerState smooth;
struct Layer { Texture2D image; SamplerState filter; float2 scale; };
float4 main(float2 at : AT) : SV_Target
{
    Layer layer = { albedo, smooth, 2, 2 };
    return layer.image.Sample(layer.filter, at * layer.scale);
}
