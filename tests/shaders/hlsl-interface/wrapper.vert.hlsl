// args: -V -e main -Od -i -H
// golden
struct Corner { float3 place : POSITION; float2 uv[2] : TEXCOORD0; uint copy : SV_InstanceID; };
struct Shaded { float4 clip : SV_Position; nointerpolation float2 uv : TEXCOORD0; float2 planes : SV_ClipDistance0; };

Shaded main(Corner corner, inout float fog : FOG, [[vk::location(6)]] float4 tint : COLOR)
{
    Shaded shaded;
    shaded.clip = tint;
    shaded.uv = corner.uv[1];
    shaded.planes = corner.place.xy;
    return shaded;
}
