// args: -V -e main --amb
// has: OpMemberDecorate %Scene 1 Offset 4
// has: OpMemberDecorate %Scene 2 Offset 16
// has: OpMemberDecorate %Scene 3 Offset 48
// has: OpVariable %\S+ UniformConstant
cbuffer Scene
{
    float exposure;
    static float fixed_gain = 2;
    Texture2D sky;
    float3 sun;
    double spans[2];
    double2 last;
};

float4 main() : SV_Target
{
    return sky.Load(0) * exposure * fixed_gain;
}
