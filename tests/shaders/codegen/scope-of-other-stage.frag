// args: -V
// invalid: the warnings say why
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Counts { uint count; };
void main()
{
    atomicAdd(count, 1, gl_ScopeWorkgroup, 0, 0); // warning: no workgroup scope
    atomicAdd(count, 1, gl_ScopeShaderCallEXT, 0, 0); // warning: only ray tracing stages
    atomicAdd(count, 1, gl_ScopeSubgroup, 0, 0); // warning: Vulkan 1.0 has no subgroup scope
}
