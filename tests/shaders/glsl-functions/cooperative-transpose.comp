#version 450
// args: -V --target-env vulkan1.3 -C
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
void main()
{
    coopmat<float, gl_ScopeWorkgroup, 16, 32, gl_MatrixUseAccumulator> wide;
    coopmat<float, gl_ScopeWorkgroup, 32, 16, gl_MatrixUseB> tall;
    coopmat<float, gl_ScopeWorkgroup, 16, 32, gl_MatrixUseB> unturned;
    coopMatTransposeNV(tall, wide);
    coopMatTransposeNV(unturned, wide); // error: NxM and MxN
}
