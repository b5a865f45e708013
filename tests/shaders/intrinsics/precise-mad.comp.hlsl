// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// has: OpDecorate %\w+ NoContraction
RWStructuredBuffer<float> io;
[numthreads(1, 1, 1)]
void main() { io[0] = mad(io[1], io[2], io[3]); }
