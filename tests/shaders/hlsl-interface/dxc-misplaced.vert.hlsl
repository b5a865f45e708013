// args: --dxc -spirv -T vs_6_0
struct Record { float4 color; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record; // error: only a ray tracing stage

float4 main(uint thread : SV_GroupIndex) : SV_Position // error: not valid here
{
    discard; // error: not available in a vertex shader
    return record.color;
}
