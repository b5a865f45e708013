// args: --dxc -spirv -T cs_6_0 -fspv-flatten-resource-arrays -fspv-use-unknown-image-format
// has: OpDecorate %layers_0_ Binding 4
// has: OpDecorate %layers_1_ Binding 5
// lacks: OpTypeArray
// has: OpTypeImage %float 2D 0 0 0 2 Unknown
// has: OpCapability StorageImageWriteWithoutFormat
Texture2D layers[2] : register(t4);
RWTexture2D<float4> target : register(u0);
[numthreads(8, 8, 1)] void main(uint2 at : SV_DispatchThreadID) { target[at] = layers[0][at] + layers[1][at]; }
