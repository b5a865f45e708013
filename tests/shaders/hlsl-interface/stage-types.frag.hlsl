// args: -V -e main
// has: %input_lit = OpVariable %_ptr_Input_uint Input
// has: OpDecorate %input_inner_id Flat
// lacks: OpDecorate %input_inner_uv Flat
// has: OpDecorate %input_lit Location 1
// has: BuiltIn FragStencilRefEXT
// has: OpAccessChain %_ptr_Input_uint %mask
// has: OpDecorate %second\S* Index 1
struct Inner { float2 uv : TEXCOORD; uint id : ID; };
struct Input { bool lit : LIT; Inner inner; uint front : SV_IsFrontFace; [[vk::location(0)]] float fog : FOG; };

float4 main(Input input, uint mask : SV_Coverage, out uint stencil : SV_StencilRef,
            [[vk::location(0), vk::index(1)]] out float4 second : SV_Target1) : SV_Target
{
    stencil = mask + input.front;
    second = input.fog;
    return input.lit ? input.inner.uv.x : input.inner.id;
}
