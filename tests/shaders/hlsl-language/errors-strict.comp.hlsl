// args: --dxc -spirv -T cs_6_0 -E main
[numthreads(1, 1, 1)]
void main()
{
    float3 v = { 1, 2 }; // error: needs 3 components
}
