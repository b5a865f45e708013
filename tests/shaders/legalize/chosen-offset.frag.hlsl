// args: -V -e main --amb
// has: (?s)OpSwitch.*OpSwitch
// lacks: [ |]Offset|OpLoopMerge
Texture2D albedo;
SamplerState smooth;
static const int2 corners[3] = { int2(1, 1), int2(-1, 1), int2(0, -2) };

float4 main(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target
{
    float4 total = albedo.Sample(smooth, uv, corners[which] * 2);
    total += albedo.Sample(smooth, uv, which > 1 ? int2(1, 2) : int2(2, 1));
    for (int step = 1; step < 8; step *= 2) {
        if (total.x > 9)
            break;
        if (total.y > 9)
            continue;
        total += albedo.SampleLevel(smooth, uv, 0, int2(step, -step));
    }
    return total;
}
