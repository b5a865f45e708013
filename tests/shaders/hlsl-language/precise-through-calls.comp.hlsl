// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1 -O0
// has: OpDecorate (%\w+) NoContraction[\s\S]*\1 = OpFMul
RWStructuredBuffer<float> io;
float2 product(float2 a, float2 b) { return (a * b).yx; }
[numthreads(1, 1, 1)]
void main()
{
    precise float2 result = product(io[1], io[2]);
    io[0] = result.x;
}
