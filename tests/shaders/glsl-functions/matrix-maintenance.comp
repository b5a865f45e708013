// args: -V -i -H --target-env vulkan1.3
// golden
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_cooperative_matrix_maintenance1 : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#define MATRIX(type, use) coopmat<type, gl_ScopeSubgroup, 16, 16, gl_MatrixUse##use>
float larger(const in float a, const in float b) { return max(a, b); }
float diagonal(const in uint row, const in uint column, const in float value) { return row == column ? value : 0.0; }
void main()
{
    MATRIX(float, Accumulator) sum, peak;
    MATRIX(float, A) left;
    MATRIX(float16_t, B) right;
    uvec2 place = coopMatGetCoordinateEXT(sum, 1);
    coopMatReduceEXT(peak, sum, gl_CooperativeMatrixReduceRowEXT, larger);
    coopMatPerElementEXT(peak, sum, diagonal);
    coopMatTransposeEXT(left, sum);
    coopMatTransposeEXT(right, sum);
    sum = MATRIX(float, Accumulator)(left);
}
