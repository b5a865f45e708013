// args: -V -e main -Od -i -H
// golden
float4 main(float3 v : V, float s : S, nointerpolation int2 i : I) : SV_Target
{
    float3x3 m = float3x3(v, v, v);
    float3 c = lerp(saturate(v), pow(v, 2), s) * sign(s) + rcp(v) + log10(v);
    c += mul(v, m) + mul(m, i.xyx) + clamp(s, v, 1) + mad(v, s, v);
    sincos(s, c.x, c.y);
    clip(v);
    int bits = countbits(i.x);
    return float4(c, dot(i, i) + bits + f16tof32(f32tof16(s)) + isfinite(s) + ddx(s));
}
