// args: --dxc -spirv -T ps_6_0 -Od -fspv-reflect
// has: OpName \S+ "in.var.TexCoord1"
// has: OpName \S+ "in.var.TexCoord2"
// has: OpName \S+ "out.var.SV_Target0"
// has: OpName \S+ "type.Frame"
// has: OpName %Frame "Frame"
// has: OpName \S+ "\$Globals"
// has: OpName \S+ "type.ConstantBuffer.Light"
// has: OpName \S+ "type.PushConstant.Light"
// has: OpName \S+ "type.StructuredBuffer.mat4v3float"
// has: OpName \S+ "type.AppendStructuredBuffer.v2uint"
// has: OpName \S+ "type.ByteAddressBuffer"
// has: OpName \S+ "counter.var.log"
// has: OpMemberName %type_ACSBuffer_counter 0 "counter"
// has: Semantic\w* "TexCoord2"
// has: UserTypeGOOGLE "cbuffer"
// has: UserTypeGOOGLE "constantbuffer:<Light>"
// has: UserTypeGOOGLE "texture2d"
// has: UserTypeGOOGLE "texture2dms:<float2,4>"
// has: OpSource HLSL 600
// lacks: @data
struct Light { float4 color; };
struct Pair { float2 a; float2 b; };
cbuffer Frame { float time; };
float exposure;
ConstantBuffer<Light> sun;
[[vk::push_constant]] Light lamp;
StructuredBuffer<float4x3> bones;
AppendStructuredBuffer<uint2> log;
ByteAddressBuffer bytes;
Texture2D image;
Texture2DMS<float2, 4> samples;

float4 main(Pair uv : TexCoord1) : SV_Target0
{
    log.Append(bytes.Load2(0));
    return time * exposure * sun.color * lamp.color * bones[0][0].x * image[uv.a] * samples.Load(uv.b, 0).x;
}
