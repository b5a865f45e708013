// args: --dxc -spirv -T cs_6_6
[numthreads(1, 1, 1)]
void main()
{
    SamplerState s = ResourceDescriptorHeap[0]; // error: cannot convert
    Texture2D t = SamplerDescriptorHeap[0]; // error: cannot convert
    uint n = ResourceDescriptorHeap[0]; // error: cannot convert
    Texture2D u = ResourceDescriptorHeap[t]; // error: an index must be a scalar
}
