// args: -V --target-env vulkan1.1
// has: OpImageSampleDrefImplicitLod
#version 450

#define LIGHT_COUNT 4
const float PI = 3.14159265;
layout(constant_id = 0) const bool CUTS_OUT = false;

struct Light {
	vec4 position;
	vec3 color;
	float range;
};

layout(set = 0, binding = 1) uniform Scene {
	Light lights[LIGHT_COUNT];
	mat4 toShadow;
	float exposure;
	int debugView;
} scene;
layout(set = 2, binding = 0) uniform sampler2D baseColorMap;
layout(set = 2, binding = 1) uniform sampler2DShadow shadowMap;
layout(set = 2, binding = 2) uniform samplerCube sky;

layout(location = 0) in vec3 worldNormal;
layout(location = 1) in vec2 surfaceCoord;
layout(location = 2) in vec3 toEye;
layout(location = 3) in vec3 worldPosition;
layout(location = 0) out vec4 result;

/* The share of microfacets that face the half vector. */
float distribution(float cosine, float roughness)
{
	float squared = roughness * roughness;
	float denominator = cosine * cosine * (squared - 1.0) + 1.0;
	return squared / (PI * denominator * denominator);
}

vec3 fresnel(vec3 base, float cosine)
{
	return base + (1.0 - base) * pow(1.0 - cosine, 5.0);
}

void main()
{
	vec4 base = texture(baseColorMap, surfaceCoord);
	if (CUTS_OUT && base.a < 0.5) {
		discard;
	}
	vec3 N = normalize(worldNormal);
	vec3 V = normalize(toEye);
	vec3 total = textureLod(sky, reflect(-V, N), 3.0).rgb * 0.1;
	for (int i = 0; i < LIGHT_COUNT; i++) {
		vec3 L = scene.lights[i].position.xyz - worldPosition;
		float falloff = clamp(1.0 - length(L) / scene.lights[i].range, 0.0, 1.0);
		vec3 H = normalize(V + normalize(L));
		vec3 gloss = fresnel(vec3(0.04), max(dot(H, V), 0.0)) * distribution(max(dot(N, H), 0.0), 0.4);
		total += (base.rgb / PI + gloss) * scene.lights[i].color * falloff;
	}
	vec4 shadowCoord = scene.toShadow * vec4(worldPosition, 1.0);
	total *= mix(0.3, 1.0, texture(shadowMap, shadowCoord.xyz / shadowCoord.w));
	result.rgb = scene.debugView == 1 ? N * 0.5 + 0.5 : vec3(1.0) - exp(-total * scene.exposure);
	result.a = 1.0;
}
