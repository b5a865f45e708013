// args: --dxc -spirv -T ps_6_6 -Od -fspv-target-env=vulkan1.3
// has: BuiltIn HelperInvocation
// lacks: BuiltIn HelperInvocation[\s\S]*BuiltIn HelperInvocation
float4 main([[vk::builtin("HelperInvocation")]] bool helper : HELPER) : SV_Target { return helper + IsHelperLane(); }
