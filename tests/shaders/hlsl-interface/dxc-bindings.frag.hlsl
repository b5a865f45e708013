// args: --dxc -spirv -T ps_6_0 -fvk-t-shift 10 0 -fvk-s-shift 5 1
// has: OpDecorate %albedo Binding 12
// has: OpDecorate %filter Binding 6
// has: OpDecorate %exact Binding 1
// has: OpDecorate %log(_0)? Binding 2
// has: OpDecorate %counter_var_log Binding 3
// has: OpDecorate %pool(_0)? Binding 4
// has: OpDecorate %later Binding 5
// has: OpDecorate %counter_var_pool Binding 6
// has: OpMemberDecorate %type__Globals 0 Offset 48
float unplaced;
float4 placed : register(c2);
AppendStructuredBuffer<float> log;
RWStructuredBuffer<float> pool;
Texture2D albedo : register(t2);
SamplerState filter : register(s1, space1);
[[vk::binding(1)]] Texture2D exact : register(t7);
Buffer<float> later;

float4 main() : SV_Target
{
    log.Append(pool[pool.IncrementCounter()] + later[0]);
    return albedo.Sample(filter, unplaced) + exact.Load(0) + placed;
}
