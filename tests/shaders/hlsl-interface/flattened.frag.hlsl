// args: -V -e main --fua
// has: OpDecorate %skin_colour Binding 4
// has: OpDecorate %skin_filter Binding 5
// has: OpDecorate %layers_1_ Binding 9
// has: OpMemberName %\S+ 0 "skin.scale"
struct Material { Texture2D colour; float scale; SamplerState filter; };
Material skin : register(t4);
Texture2D layers[2] : register(t8);

float4 shade(Material material, float2 uv)
{
    return material.colour.Sample(material.filter, uv * material.scale);
}

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    return shade(skin, uv) + layers[1].Sample(skin.filter, uv);
}
