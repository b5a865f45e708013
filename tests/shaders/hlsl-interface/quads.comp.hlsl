// args: --dxc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1
// has: DerivativeGroupQuads
// has: SPV_KHR_compute_shader_derivatives
RWStructuredBuffer<float> sums;
[numthreads(8, 8, 1)] void main(uint i : SV_GroupIndex) { sums[i] += QuadReadAcrossY(sums[i]); }
