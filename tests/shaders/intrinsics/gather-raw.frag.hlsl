// args: --dxc -spirv -T ps_6_9 -E main
// What Vulkan lacks is no error where the entry point does not reach it.
// has: OpImageGather %v4uint .* ConstOffset
// has: OpDecorate %marks Coherent
Texture2D<uint> bits;
Texture2D depths;
SamplerState nearest;
SamplerComparisonState comparer;
reordercoherent RWTexture2D<uint> marks;
float4 unreached(float2 at) { return depths.GatherCmpGreen(comparer, at, 0.5); }
uint4 main(float2 at : AT) : SV_Target { return bits.GatherRaw(nearest, at, int2(1, 0)) + marks[at]; }
