// args: -V -e main --amb
// has: OpImageDrefGather \S+ \S+ \S+ \S+$
// has: OpImageGather .* Offset
// has: OpImageGather .* ConstOffsets
// lacks: AMD
// lacks: OpConvertSToF
struct Counts { int first; int2 rest; };

Texture2D<float> depths;
Texture2D picture;
Texture2D<Counts> counts;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float3 p : P, nointerpolation int4 i : I, out int2 rest : SV_Target1) : SV_Target0
{
    rest = counts.Sample(smooth, p.xy).rest;
    return depths.GatherCmp(nearer, p.xy, p.z) + picture.GatherRed(smooth, p.xy, i.xy, i.yz, i.zw, i.wx) +
           picture.GatherRed(smooth, p.xy, int2(0, 1), int2(1, 0), int2(2, 0), int2(0, 2));
}
