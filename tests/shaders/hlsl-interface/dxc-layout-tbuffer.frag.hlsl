// args: --dxc -spirv -T ps_6_0 -fvk-use-dx-layout
// Direct3D packs a tbuffer as it does a cbuffer, and not as a structured buffer.
// has: OpDecorate %type_Bones BufferBlock
// has: OpMemberDecorate %type_Bones 1 Offset 16
// has: OpDecorate %type_TextureBuffer_Weights BufferBlock
// has: OpMemberDecorate %type_TextureBuffer_Weights 1 Offset 16
struct Weights { float first; float rest[2]; };
tbuffer Bones { float count; float lengths[2]; };
TextureBuffer<Weights> weights;

float last(TextureBuffer<Weights> of) { return of.rest[1]; }
float4 main() : SV_Target { return count * lengths[1] * last(weights); }
