// args: --dxc -spirv -T ps_6_6 -fspv-target-env=vulkan1.2
// The heaps take the first free bindings of set 0, and each type is a run-time array of its own.
// has: OpDecorate %ResourceDescriptorHeap Binding 1
// has: OpDecorate %ResourceDescriptorHeap_2 Binding 1
// has: OpDecorate %SamplerDescriptorHeap Binding 3
// has: OpDecorate %ResourceDescriptorHeap\w* Coherent
// has: OpTypeImage %float 2D \d 0 0 2 Rg32f
// has: OpCapability SampledImageArrayNonUniformIndexing
// lacks: OpTypeImage %float Cube
cbuffer Slots : register(b0) { uint first; };
Texture2D fixed : register(t2);

struct Tint { float4 color; };
struct Material { Texture2D albedo; SamplerState filter; };

template <typename T> T fetch(uint slot) { return (T)ResourceDescriptorHeap[slot]; }
float4 read(ByteAddressBuffer bytes) { return bytes.Load<float4>(0); }
float4 uncalled() { TextureCube sky = ResourceDescriptorHeap[9]; return sky.Sample(SamplerDescriptorHeap[0], 1); }

float4 main(float2 uv : UV, nointerpolation uint slot : SLOT) : SV_Target
{
    Material material = { ResourceDescriptorHeap[slot], SamplerDescriptorHeap[1] };
    ConstantBuffer<Tint> tint = ResourceDescriptorHeap[first];
    globallycoherent RWTexture2D<float2> motion = (RWTexture2D<float2>)ResourceDescriptorHeap[first + 1];
    StructuredBuffer<float4> either = uv.x > 0 ? ResourceDescriptorHeap[4] : ResourceDescriptorHeap[5];
    Texture2D detail = ResourceDescriptorHeap[NonUniformResourceIndex(slot)];
    motion[uint2(uv)] = detail[uint2(uv)].xy;
    return material.albedo.Sample(material.filter, uv) * tint.color + read(ResourceDescriptorHeap[2]) + either[0] +
           fetch<Buffer<float4> >(3)[0] + fixed.Sample(SamplerDescriptorHeap[2], uv);
}
