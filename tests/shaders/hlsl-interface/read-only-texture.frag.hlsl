// args: -V -e main --amb
// lacks: NonWritable|PointSize
[[spv::nonwritable]] Texture2D image;
float4 main([[vk::builtin("PointSize")]] SamplerState unused) : SV_Target { return image[uint2(0, 0)]; }
