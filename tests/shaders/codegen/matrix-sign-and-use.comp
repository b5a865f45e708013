#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
// args: -V --target-env vulkan1.3
// has: OpCooperativeMatrixConvert
// lacks: OpBitcast
void main()
{
    coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> sum;
    coopmat<uint, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>(sum);
}
