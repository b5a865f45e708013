// args: -V --target-env vulkan1.3 -i
// golden
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#define Tile(use) coopmat<float, gl_ScopeWorkgroup, 32, 32, use>
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float values[]; };
float larger(const in float a, const in float b) { return max(a, b); }
float scaled(const in uint row, const in uint column, const in float value, const in float factor) { return value * factor; }
void main()
{
    tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV> shape = createTensorLayoutNV(2, gl_CooperativeMatrixClampModeConstantNV);
    shape = setTensorLayoutStrideNV(setTensorLayoutDimensionNV(shape, 64, 64), 64, 1);
    shape = setTensorLayoutClampValueNV(sliceTensorLayoutNV(setTensorLayoutBlockSizeNV(shape, 1, 1), 0, 32, 8, 32), 0);
    tensorViewNV<2, true, 1, 0> view = createTensorViewNV(2, true, 1, 0);
    view = setTensorViewClipNV(setTensorViewStrideNV(setTensorViewDimensionsNV(view, 32, 32), 32, 1), 0, 16, 0, 16);
    Tile(gl_MatrixUseAccumulator) tile;
    Tile(gl_MatrixUseB) turned;
    coopMatLoadTensorNV(tile, values, 0, shape, view);
    coopMatReduceNV(tile, tile, gl_CooperativeMatrixReduceRowNV, larger);
    coopMatPerElementNV(tile, tile, scaled, 2.0);
    coopMatTransposeNV(turned, tile);
    coopMatStoreTensorNV(turned, values, 64, shape);
}
