// args: -V -e main -Od -i -H
// golden
float4 main(float4 v : A, nointerpolation int i : B) : SV_Target
{
    float a = i;
    float3 t = v;
    float2x2 m = a + 1;
    bool2 b = t.xy == a;
    t *= a;
    t /= v;
    t = t > 0 ? t : a;
    a = b.x && i ? a : i;
    m = m + (float2x2)float3x3(t, t, t) * 2;
    return float4(t.xy, m._m01, (int)a << 1u);
}
