// args: -V -e main --amb
Texture2D albedo, normals;
SamplerState smooth;
// has: OpImageSampleImplicitLod .* ConstOffset
// lacks: OpSwitch
// lacks: OpLoopMerge
// has: OpImageFetch .* Lod %\w+$
// lacks: [ |]Offset
// lacks: ImageGatherExtended

float4 tap(float2 uv, int2 offset) { return albedo.Sample(smooth, uv, offset); }

float4 main(float2 uv : UV, nointerpolation int2 shift : SHIFT) : SV_Target
{
    const int2 corners[2] = { int2(3, 3), int2(4, 3) };
    float4 total = tap(uv, int2(1, -1)) + normals.Load(int3(0, 0, 0), shift);
    [unroll] for (int y = -1; y <= 1; y++)
        [unroll] for (int x = 0; x < 2; x++)
            total += tap(uv, int2(x, 2 * y)) + tap(uv, corners[x]);
    int again;
    for (again = 0; again < 4; again++)
        total += tap(uv, int2(again % 2, again / 2));
    for (again = 3; again > 0; again -= 2)
        total += tap(uv, -again);
    for (float step = -1; step <= 1; step += 0.5)
        total += tap(uv, float2(step, 1) * 2);
    return total;
}
