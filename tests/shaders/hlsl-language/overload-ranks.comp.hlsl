// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.1
// Promotion is better than a change of sign, that than a change of family, and anything than a truncation.
// expect: 2 1 2 1 2 1 2
RWStructuredBuffer<int> io : register(u0);
int wider(uint x) { return 1; }
int wider(int64_t x) { return 2; }
int signs(uint x) { return 1; }
int signs(float x) { return 2; }
int cut(float2 x) { return 1; }
int cut(int3 x) { return 2; }
int spread(float3 x) { return 1; }
int spread(int x) { return 2; }
int halves(half3 a, half4 b) { return 1; }
int halves(float3 a, float4 b) { return 2; }
int sum(int a, int b, float c) { return 1; }
int sum(float a, float b, int c) { return 2; }
[numthreads(1, 1, 1)]
void main()
{
    int i = io[1];
    float f = i;
    io[0] = wider(i); io[1] = signs(i); io[2] = cut(f.xxx); io[3] = spread(f);
    io[4] = halves(f.xxx, (half4)f); io[5] = sum(i, i, i); io[6] = sum(f, f, f);
}
