// args: -V --target-env vulkan1.1
// has: OpControlBarrierArrive\w+ %uint_2 %uint_2 %uint_260
// has: OpControlBarrierWait\w+ %uint_2 %uint_2 %uint_66
#version 450
#extension GL_EXT_split_barrier : require
#extension GL_KHR_memory_scope_semantics : require
void main()
{
    controlBarrierArrive();
    controlBarrierWait(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquire);
}
