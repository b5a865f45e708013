// args: --dxc -spirv -T cs_6_6 -E main
// has: DerivativeGroupQuads
// has: OpImageSampleImplicitLod
Texture2D source;
SamplerState smooth;
RWTexture2D<float4> result;

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    result[at] = source.Sample(smooth, at / 64.0) + ddx((float)at.x);
}
