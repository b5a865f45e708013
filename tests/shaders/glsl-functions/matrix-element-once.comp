// args: -V --target-env vulkan1.3
// has: OpAtomicIAdd
// lacks: (?s)OpAtomicIAdd.*OpAtomicIAdd
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint next; float values[]; };
void main()
{
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> tile;
    coopMatLoad(tile, values, atomicAdd(next, 64) + 64, 8, gl_CooperativeMatrixLayoutRowMajor);
}
