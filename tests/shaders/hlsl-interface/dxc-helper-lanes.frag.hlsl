// args: --dxc -spirv -T ps_6_7 -fspv-target-env=vulkan1.3
// has: MaximallyReconvergesKHR
// has: RequireFullQuadsKHR
[WaveOpsIncludeHelperLanes]
float4 main(float4 color : COLOR) : SV_Target { return WaveActiveSum(color); }
