// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1 -Gis
// has: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFMul
// has: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFAdd
// has: SignedZeroInfNanPreserve 32
RWStructuredBuffer<float> io;
[numthreads(1, 1, 1)]
void main() { io[0] = io[1] * io[2] + io[3]; }
