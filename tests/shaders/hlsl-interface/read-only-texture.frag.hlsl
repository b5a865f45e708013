// args: -V -e main --amb
// lacks: NonWritable
[[spv::nonwritable]] Texture2D image;
float4 main() : SV_Target { return image[uint2(0, 0)]; }
