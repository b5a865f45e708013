#version 450
// args: -V -C
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
void main()
{
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 8> left;
    fcoopmatNV<32, gl_ScopeSubgroup, 8, 4> right;
    fcoopmatNV<32, gl_ScopeSubgroup, 16, 4> sum;
    sum = coopMatMulAddNV(left, right, sum);
    left = coopMatMulAddNV(left, left, left); // error: MxK, KxN and MxN
}
