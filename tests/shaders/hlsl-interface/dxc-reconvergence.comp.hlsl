// args: --dxc -spirv -T cs_6_0 -fspv-enable-maximal-reconvergence
// invalid: Debian 12's spirv-val predates the mode
// has: OpExtension "SPV_KHR_maximal_reconvergence"
// has: OpExecutionMode %main MaximallyReconvergesKHR
[numthreads(32, 1, 1)] void main() {}
