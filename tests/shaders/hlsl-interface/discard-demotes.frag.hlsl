// args: --dxc -spirv -T ps_6_0 -fspv-extension=SPV_EXT_demote_to_helper_invocation
// has: OpDemoteToHelperInvocation
// lacks: OpKill
float4 main(float4 c : COLOR) : SV_Target { clip(c.a - 0.5); return ddx(c); }
