// args: -V --target-env vulkan1.1 --entry place:vert --entry paint:frag --entry count:comp
// has: BuiltIn SubgroupLocalInvocationId[\s\S]*BuiltIn SubgroupLocalInvocationId
uint lane() { return WaveGetLaneIndex(); }

float4 place() : SV_Position { return lane(); }
float4 paint() : SV_Target { return lane(); }

[WaveSize(32)] // warning: no effect
[numthreads(1, 1, 1)]
void count() { lane(); }
