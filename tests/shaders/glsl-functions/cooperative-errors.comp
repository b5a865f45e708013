// args: --pedantic -V -C --target-env vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#define Tile(rows, use) coopmat<float, gl_ScopeSubgroup, rows, 8, use>
layout(binding = 0) readonly buffer Source { float values[]; };
float plain(float a, float b) { return a; }
float single(const in float a) { return a; }
void main()
{
    Tile(8, gl_MatrixUseA) a;
    Tile(4, gl_MatrixUseB) b;
    Tile(8, gl_MatrixUseAccumulator) sum;
    float local[64];
    coopMatMulAdd(a, b, sum);                                        // error: MxK, KxN and MxN
    coopMatMulAdd(a, a, sum);                                        // error: the uses
    coopMatLoad(a, local, 0, 8, gl_CooperativeMatrixLayoutRowMajor); // error: in a buffer
    coopMatStore(a, values, 0, 8, 0);                                // error: readonly
    coopMatReduceNV(sum, sum, 1, plain);                             // error: const in
    coopMatReduceNV(sum, sum, 1, single);                            // error: combine two
    coopMatPerElementNV(sum, sum, single);                           // error: a row, a column
    setTensorLayoutDimensionNV(createTensorLayoutNV(2), 1);          // error: each dimension
    createTensorLayoutNV(6);                                         // error: dimensions
}
