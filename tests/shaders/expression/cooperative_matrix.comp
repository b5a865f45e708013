// args: -V -C --target-env vulkan1.3
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#define MATRIX(type, rows) coopmat<type, gl_ScopeSubgroup, rows, 8, gl_MatrixUseA>
void main()
{
    MATRIX(float, 8) square = MATRIX(float, 8)(1);
    MATRIX(float, 16) tall;
    square = -square * 2.0 + square / MATRIX(float, 8)(MATRIX(int, 8)(square));
    square[square.length() - 1] = 0;
    square + tall;              // error: wrong operand types
    square + 1.0;               // error: wrong operand types
    square == square;           // error: wrong operand types
    MATRIX(float, 16)(square);  // error: same scope, size and use
    MATRIX(float, 8)(1, 2);     // error: one argument
}
