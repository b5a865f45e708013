// args: -V -e main
// has: EarlyAndLateFragmentTestsAMD
// has: DepthUnchanged
// has: StencilRefLessFrontAMD
// has: StencilRefGreaterBackAMD
[[vk::early_and_late_tests, vk::depth_unchanged]]
[[vk::stencil_ref_less_equal_front, vk::stencil_ref_greater_equal_back]]
float main(out uint stencil : SV_StencilRef) : SV_Depth
{
    stencil = 1;
    return 0;
}
