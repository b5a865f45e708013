// args: --dxc -spirv -T cs_6_6 -fspv-target-env=vulkan1.2
// A heap that only an uncalled function uses takes no binding.
// expect: 9 1 2
// lacks: SamplerDescriptorHeap
float4 uncalled(Texture2D t) { return t.SampleLevel(SamplerDescriptorHeap[0], 0, 0); }
static RWStructuredBuffer<uint> words = ResourceDescriptorHeap[0];

[numthreads(1, 1, 1)]
void main()
{
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
    words[0] = bytes.Load(16) + words[5];
}
