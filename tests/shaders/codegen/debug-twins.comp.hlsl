// args: --dxc -spirv -T cs_6_0 -Od -fspv-debug=vulkan-with-source
// has: OpString "-spirv -T cs_6_0 -Od -fspv-debug=vulkan-with-source"
// lacks: DebugFunctionDefinition (%\d+) [\s\S]*DebugFunctionDefinition \1 %
RWStructuredBuffer<int> results;
template <int N> int scaled(int value) { return N * value; }
[numthreads(1, 1, 1)]
void main() { results[0] = scaled<2>(results[1]) + scaled<3>(results[2]); }
