// args: --dxc -spirv -T cs_6_10 -E main -fspv-target-env=vulkan1.1
// has: OpExtInstImport "NonSemantic.DebugBreak"
// has: OpExtInst %void
[numthreads(1, 1, 1)]
void main() { DebugBreak(); }
