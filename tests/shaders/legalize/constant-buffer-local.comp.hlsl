// args: --dxc -spirv -T cs_6_0
// Only the buffer itself is a Block, although nothing here needs a repair.
// lacks: (?s)OpDecorate %\w+ Block.*OpDecorate %\w+ Block
struct Light { float4 color; };
ConstantBuffer<Light> lights[4];
RWStructuredBuffer<float4> result;
[numthreads(4, 1, 1)] void main(uint index : SV_GroupIndex)
{
    ConstantBuffer<Light> light = lights[index];
    result[index] = light.color;
}
