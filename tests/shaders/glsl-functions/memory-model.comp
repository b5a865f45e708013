// args: -V --target-env vulkan1.2 -i -H
// golden
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
layout(binding = 0) buffer Totals { volatile uint count; float sum; };
layout(binding = 1, r32i) workgroupcoherent uniform iimage2D grid;
shared int turn;
void main()
{
    atomicAdd(sum, float(atomicMax(count, 3)));
    atomicCompSwap(turn, 0, 1, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire, 0, 0);
    imageStore(grid, ivec2(0), imageLoad(grid, ivec2(imageAtomicMin(grid, ivec2(1), -4))));
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
    memoryBarrierImage();
    barrier();
}
