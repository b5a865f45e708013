// args: --dxc -spirv -T cs_6_6 -E main -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model
// has: OpMemoryModel Logical Vulkan
// has: OpStore .* MakePointerAvailable\|NonPrivatePointer
// lacks: Coherent
globallycoherent RWStructuredBuffer<uint> io;
[numthreads(1, 1, 1)]
void main() { InterlockedAdd(io[1], 1); DeviceMemoryBarrier(); io[0] = io[2]; }
