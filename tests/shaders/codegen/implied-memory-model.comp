// args: -V --target-env vulkan1.2
// has: OpCapability VulkanMemoryModelDeviceScope
// has: OpMemoryModel Logical Vulkan
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Counts { uint count; };
void main()
{
    atomicAdd(count, 1);
    memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
}
