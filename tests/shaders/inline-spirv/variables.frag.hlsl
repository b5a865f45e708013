// args: --dxc -spirv -T ps_6_0 -E main -O0
// has: OpDecorate %helper BuiltIn HelperInvocation
// has: OpDecorate %stencil BuiltIn FragStencilRefEXT
// has: %stencil = OpVariable \S+ Output
// has: %own = OpVariable \S+ Private
// has: OpDecorate %in_var_COLOR Location 5
// has: OpDecorateString %in_var_COLOR UserSemantic "tint"
// has: OpDecorate %scale RelaxedPrecision
// has: OpExecutionMode %main StencilRefReplacingEXT
// has: OpExecutionMode %main EarlyFragmentTests
// lacks: DepthReplacing
[[vk::ext_builtin_input(23)]] static const bool helper;
[[vk::ext_capability(5013), vk::ext_extension("SPV_EXT_shader_stencil_export"), vk::ext_builtin_output(5014)]]
static int stencil;
[[vk::ext_storage_class(6)]] static float own;
void unreached() { vk::ext_execution_mode(12); }
void write_stencil() { vk::ext_execution_mode(5027); stencil = 3; }
[[vk::spvexecutionmode(9), vk::ext_extension("SPV_GOOGLE_hlsl_functionality1")]]
float4 main([[vk::ext_decorate(30, 5), vk::ext_decorate_string(5635, "tint")]] float4 color : COLOR) : SV_Target
{
    [[vk::ext_decorate(0)]] float scale = helper ? 0 : 1;
    write_stencil();
    own = scale;
    return color * own;
}
