#version 450
#extension GL_KHR_memory_scope_semantics : require
// args: -V --target-env vulkan1.1 -C
shared int turn;
void main()
{
    controlBarrier(gl_ScopeDevice, gl_ScopeDevice, 0, 0); // error: the execution scope must be
    controlBarrier(gl_ScopeWorkgroup, 64, 0, 0); // error: must be one of the gl_Scope constants
    atomicCompSwap(turn, 0, 1, 0, 0, 0, 0, 0); // error: must be one of the gl_Scope constants
    atomicLoad(turn, gl_ScopeInvocation, gl_StorageSemanticsShared, gl_SemanticsAcquire); // error: only relaxed
    atomicLoad(turn, gl_ScopeInvocation, 0, 0);
}
