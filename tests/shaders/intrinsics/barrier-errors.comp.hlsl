// args: --dxc -spirv -T cs_6_8 -E main
Texture2D picture;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    Barrier(i, GROUP_SYNC); // error: must be constants
    Barrier(ALL_MEMORY, 64); // error: GROUP_SYNC, GROUP_SCOPE and DEVICE_SCOPE
    Barrier(picture, DEVICE_SCOPE); // error: a writable resource
}
