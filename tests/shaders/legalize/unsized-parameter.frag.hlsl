// args: --dxc -spirv -T ps_6_0 -O0
// has: OpAccessChain \S+ %bindless
// has: OpAccessChain \S+ %many
// has: SampledImageArrayNonUniformIndexing
// has: (?s)OpDecorate (%\w+) NonUniform.*\s\1 = OpSampledImage
Texture2D bindless[] : register(t0, space1);
Texture2D many[10000] : register(t0, space2);
SamplerState smooth;

float4 tap(Texture2D all[], uint2 which) { return all[which.y].Sample(smooth, 0.5); }

float4 main(nointerpolation int index : INDEX) : SV_Target
{
    return tap(bindless, uint2(0, NonUniformResourceIndex(index) + 1)) + tap(many, 7);
}
