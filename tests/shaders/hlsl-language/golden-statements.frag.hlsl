// args: -V -e main -Od -i -H
// golden
struct Light { float3 color; int kind; float level() { return color.x * kind; } };
static float scale = 2;
void halve(float x, out float result, float by = 0.5) { result = x * by; }
float4 main(float4 v : A) : SV_Target
{
    static int seen = 1;
    Light light = (Light)v.x;
    Light other = { v.xyz, 2 };
    int whole;
    halve(scale, whole);
    [unroll] for (int i = 0; i < 2; ++i)
        if (v.y) discard; else seen += i;
    [flatten] switch (whole) {
    case 1: v.x = light.level();
    default:
    }
    do { v.y--; } while (v.y > other.kind);
    return v;
}
