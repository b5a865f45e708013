// args: -V --target-env vulkan1.3 -i -H
// golden
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) coherent buffer Data { int words[]; };
void main()
{
    coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> a;
    coopmat<uint, gl_ScopeSubgroup, 8, 8, gl_MatrixUseB> b;
    coopmat<int, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> sum;
    coopMatLoad(a, words, 64, 8, gl_CooperativeMatrixLayoutColumnMajor);
    coopMatStore(coopMatMulAdd(a, b, sum), words, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
