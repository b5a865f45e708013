// args: --dxc -spirv -T cs_6_6
// has: 2 Rgba16f
// has: 2 R16ui
// has: 2 Rg16f
// has: OpTypeRuntimeArray
// lacks: OpTypeArray
RWTexture2D<half4> colors;
RWTexture2D<min16uint> counts[] : register(u0, space1);

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID)
{
    colors[at] = 1;
    counts[3][at] = 1;
    ((RWTexture2D<min16float2>)ResourceDescriptorHeap[0])[at] = 1;
}
