// args: -V -e main
// has: OpImageSampleImplicitLod
Texture2D paint : register(t1);
SamplerState paintSampler : register(s2);

cbuffer Style : register(b0, space1)
{
	float4 sunDirection;
	float bands[4];
	float rim;
};

struct Varyings
{
	[[vk::location(0)]] float3 normal : NORMAL;
	[[vk::location(1)]] float2 texCoord : TEXCOORD0;
	[[vk::location(2)]] float3 toEye : TEXCOORD1;
};

#define AMBIENT 0.2

float banded(float brightness)
{
	float level = AMBIENT;
	for (int i = 0; i < 4; i++) {
		if (brightness > bands[i])
			level += 0.25;
	}
	return saturate(level);
}

float4 main(Varyings varyings) : SV_Target
{
	float4 color = paint.Sample(paintSampler, varyings.texCoord);
	float3 N = normalize(varyings.normal);
	float3 V = normalize(varyings.toEye);
	float3 R = reflect(sunDirection.xyz, N);
	// A hard highlight, and a soft edge.
	float highlight = pow(max(dot(R, V), 0.0), 24.0) > 0.5 ? 1.0 : 0.0;
	float3 lit = color.rgb * banded(dot(N, -sunDirection.xyz)) + highlight.xxx;
	return float4(lerp(lit, float3(1.0, 1.0, 1.0), rim * (1.0 - abs(dot(N, V)))), color.a);
}
