// args: --dxc -spirv -T cs_6_5 -fspv-target-env=vulkan1.3 -fvk-u-shift 16 0 -Wno-conversion
// has: OpImageWrite
#include "engine.hlsli"

RWTexture2D<float4> output : register(u0);
groupshared uint brightest;

[[vk::ext_instruction(/* OpBitCount */ 205)]] uint count_bits(uint bits);

[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void main(uint3 thread : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
	if (lane == 0)
		brightest = 0;
	GroupMemoryBarrierWithGroupSync();

	const float2 uv = (thread.xy + 0.5) * frame.texel;
	Surface surface;
	surface.init();
	surface.P = unproject(uv, all_textures[frame.depth_texture][thread.xy].r);
	surface.N = decode_direction(all_textures[frame.normal_texture][thread.xy].rg);

	half3 total = 0;
	[loop] for (uint index = 0; index < count_bits(frame.light_count); ++index)
		add_light(load_light(index), surface, total);
	InterlockedMax(brightest, asuint(max(total.r, max(total.g, total.b))));
	GroupMemoryBarrierWithGroupSync();

	if (all(thread.xy < frame.resolution))
		output[thread.xy] = float4(total / (1 + asfloat(brightest)), 1);
}
