#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_EXT_float_e4m3 : require
// args: -V --target-env vulkan1.3 -C
#define Tile(type, size, use) coopmat<type, gl_ScopeSubgroup, size, size, gl_MatrixUse##use>
shared bool flags[256];
float larger(const float a, const float b) { return max(a, b); }
void main()
{
    coopmat<float, gl_ScopeDevice, 16, 16, gl_MatrixUseA> wide; // error: its scope must be
    coopmat<float, gl_ScopeWorkgroup, 16, 16, gl_MatrixUseB> grouped;
    Tile(float, 16, A) left;
    Tile(float, 16, Accumulator) sum;
    Tile(float, 8, Accumulator) small;
    Tile(int, 16, Accumulator) counts;
    Tile(floate4m3_t, 8, Accumulator) narrow;
    ~counts; // error: '~'
    coopMatMulAdd(left, grouped, sum); // error: must have one scope
    coopMatTransposeNV(sum, sum); // error: the uses B and Accumulator
    coopMatReduceNV(left, left, gl_CooperativeMatrixReduceRowNV, larger); // error: the use Accumulator
    coopMatReduceNV(counts, sum, gl_CooperativeMatrixReduceRowNV, larger); // error: the same component type
    coopMatReduceNV(small, sum, gl_CooperativeMatrixReduceRowNV, larger); // error: does not fit this reduction
    coopMatReduceNV(sum, sum, gl_CooperativeMatrixReduce2x2NV, larger); // error: does not fit this reduction
    coopMatReduceNV(small, sum, gl_CooperativeMatrixReduce2x2NV, larger);
    coopMatLoad(sum, flags, 0, 16, 0); // error: the array must hold numbers
    saturatedConvertEXT(narrow, sum); // error: of the same shape
    saturatedConvertEXT(narrow, small);
}
