// args: --dxc -spirv -T ps_6_0 -Od
// has: SampleInterlockOrderedEXT
// has: OpEndInvocationInterlockEXT\s+OpKill
RasterizerOrderedTexture2D<float4> blended;

void main(float4 at : SV_Position, uint index : SV_SampleIndex)
{
    blended[at.xy] += index;
    if (at.z > 0.5)
        discard;
}
