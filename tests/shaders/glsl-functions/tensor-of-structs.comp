// args: -V -i -H --target-env vulkan1.3
// golden
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_float_e4m3 : require
#pragma shader_64bit_indexing
layout(constant_id = 0) const uint clamping = 1;
struct Quantized { float scale; uint bits; };
layout(binding = 0) buffer Blocks { Quantized blocks[]; };
void main()
{
    tensorLayoutNV<2, clamping> shape = createTensorLayoutNV(2, clamping);
    coopmat<floate4m3_t, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseA> tile;
    coopMatLoadTensorNV(tile, blocks, 0, shape);
    coopMatStoreTensorNV(tile, blocks, 64, shape);
}
