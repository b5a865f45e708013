#ifndef ENGINE_HLSLI
#define ENGINE_HLSLI

#ifdef __cplusplus
#include <cstdint>
#define CONSTANTS(type, name, slot)
#else
#define PASTE(a, b) a##b
#define CONSTANTS(type, name, slot) ConstantBuffer<type> name : register(PASTE(b, slot))
#endif
#define SQUARED(x) ((x) * (x))

static const uint TILE_SIZE = 8;
static const uint MATERIAL_FLAG_UNLIT = 1u << 0;
static const uint MATERIAL_FLAG_WET = 1u << 1;
static const float2 taps[] = { float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1) };
enum LIGHT_KIND { LIGHT_KIND_SUN, LIGHT_KIND_POINT, LIGHT_KIND_SPOT };

[[vk::binding(0, 1)]] Texture2D<float4> all_textures[];
[[vk::binding(0, 2)]] ByteAddressBuffer all_buffers[];
SamplerState linear_clamp : register(s8);

template<typename T> T remap(T value, T low, T high) { return (value - low) / (high - low); }

inline half2 unpack_pair(in uint bits) { return half2(f16tof32(bits.x), f16tof32(bits.x >> 16u)); }

inline uint pack_color(in float4 color)
{
	uint4 bytes = (uint4)(saturate(color) * 255.0);
	return bytes.x | (bytes.y << 8u) | (bytes.z << 16u) | (bytes.w << 24u);
}

inline float3 decode_direction(float2 folded)
{
	float3 direction = float3(folded.xy, 1 - abs(folded.x) - abs(folded.y));
	float fold = max(-direction.z, 0);
	direction.xy += select(direction.xy >= 0, -fold, fold);
	return normalize(direction);
}

struct Light
{
	float3 position;
	uint kind_and_flags;
	uint2 color;
	float range;
	int shadow_map;

	inline uint GetKind() { return kind_and_flags & 0xFF; }
	inline half3 GetColor() { return half3(unpack_pair(color.x), unpack_pair(color.y).x); }
	inline bool CastsShadow() { return shadow_map >= 0; }
};

struct Surface
{
	float3 P;
	float3 N;
	half3 albedo;
	half roughness;
	uint flags;

	void init()
	{
		P = 0;
		N = float3(0, 1, 0);
		albedo = 1;
		roughness = 0.5;
		flags = 0;
	}
	bool IsWet() { return (flags & MATERIAL_FLAG_WET) != 0; }
};

struct FrameConstants
{
	float4x4 from_clip;
	uint2 resolution;
	float2 texel;
	int depth_texture;
	int normal_texture;
	int light_buffer;
	uint light_count;
};
CONSTANTS(FrameConstants, frame, 0);

inline Light load_light(uint index) { return all_buffers[frame.light_buffer].Load<Light>(index * sizeof(Light)); }

inline float3 unproject(in float2 uv, in float depth)
{
	const float4 position = mul(frame.from_clip, float4(uv.x * 2 - 1, 1 - uv.y * 2, depth, 1));
	return position.xyz / position.w;
}

inline half shadow_of(in Light light, in float2 uv, float reference)
{
	half sum = 0;
	[unroll] for (uint i = 0; i < 4; ++i)
		sum += all_textures[NonUniformResourceIndex(light.shadow_map)].SampleLevel(linear_clamp, uv + taps[i] * frame.texel, 0).r > reference;
	return sum * 0.25;
}

inline void add_light(in Light light, in Surface surface, inout half3 total)
{
	float3 L = light.position - surface.P;
	const float distance_squared = dot(L, L);
	[branch] if (light.GetKind() != LIGHT_KIND_SUN && distance_squared > SQUARED(light.range))
		return;
	half strength = saturate(dot(surface.N, L * rsqrt(distance_squared)));
	switch (light.GetKind())
	{
	case LIGHT_KIND_SPOT:
		strength *= smoothstep(0.0, 1.0, remap<float>(L.y, 0.0, light.range));
		break;
	case LIGHT_KIND_POINT:
		strength /= max(distance_squared, 0.0001);
		break;
	default:
		break;
	}
	if (light.CastsShadow())
		strength *= shadow_of(light, frac(surface.P.xz), surface.P.y);
	total += surface.albedo * light.GetColor() * (surface.IsWet() ? strength * 0.5 : strength);
}
#endif // ENGINE_HLSLI
