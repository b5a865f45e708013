// args: -V -e main --target-env vulkan1.2 --amb --aml
// has: BuiltIn Position
struct Vertex
{
	[[vk::location(0)]] float3 position : POSITION;
	[[vk::location(1)]] float3 normal : NORMAL;
	[[vk::location(2)]] float2 texCoord : TEXCOORD0;
	[[vk::location(3)]] float4 tint : COLOR0;
};

struct Varyings
{
	float4 clip : SV_Position;
	[[vk::location(0)]] float3 normal : NORMAL;
	[[vk::location(1)]] float2 texCoord : TEXCOORD0;
	[[vk::location(2)]] float3 toEye : TEXCOORD1;
	[[vk::location(3)]] float4 tint : COLOR0;
};

struct Camera
{
	float4x4 projection;
	float4x4 view;
	float4 eye;
};

cbuffer Frame : register(b0) { Camera camera; }

struct Draw { float4x4 world; };
[[vk::push_constant]] Draw draw;

Varyings main(Vertex vertex, uint instance : SV_InstanceID)
{
	Varyings result = (Varyings)0;
	float4 placed = mul(draw.world, float4(vertex.position.xyz, 1.0));
	placed.x += instance * 2.0f;
	result.clip = mul(camera.projection, mul(camera.view, placed));
	result.normal = mul((float3x3)draw.world, vertex.normal);
	result.texCoord = vertex.texCoord;
	result.toEye = camera.eye.xyz - placed.xyz;
	result.tint = vertex.tint;
	return result;
}
