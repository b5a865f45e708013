// args: -V --target-env vulkan1.3
// lacks: OpSelect %
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> first, second;
void main() { first = gl_WorkGroupID.x > 0u ? first : second; }
