// args: --dxc -spirv -T cs_6_0 -Od -fspv-use-unknown-image-format
// has: OpTypeImage %uint 2D 0 0 0 2 R32ui
// has: OpTypeImage %uint 2D 0 0 0 2 Unknown
RWTexture2D<uint> totals[2];
RWTexture2D<uint> amounts;

[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    InterlockedAdd(totals[1][id.xy], amounts[id.xy]);
}
