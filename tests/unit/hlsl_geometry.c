/* Runs HLSL's products and geometric intrinsics on lavapipe, and compares each result with what C computes. */
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/unit/compile.h"

enum { SIDE = 4, WORDS = 2048, SOURCE_SIZE = 1 << 16 };

/* Element `index` of either factor, small and of both signs. The shader computes it from a word that is zero. */
static int element(int index, int factor)
{
    return (index * (3 + 2 * factor)) % 7 - 2;
}

static size_t write_factor(char *text, const char *type, int rows, int columns, int factor)
{
    size_t length = sprintf(text, "%s%dx%d(", type, rows, columns);
    for (int index = 0; index < rows * columns; index++)
        length += sprintf(text + length, "%szero + %d", index ? ", " : "", element(index, factor));
    return length + sprintf(text + length, ")");
}

/* Every product of a matrix with `inner` columns and one with as many rows, and its transpose. */
static void check_products(const char *type, int inner)
{
    static char text[SOURCE_SIZE];
    int expected[WORDS];
    int count = 1;
    size_t length = sprintf(text, "RWStructuredBuffer<int> io : register(u0);\n"
                                  "[numthreads(1, 1, 1)] void main() { int zero = io[0];\n");
    for (int shape = 0; shape < SIDE * SIDE; shape++) {
        int rows = shape / SIDE + 1;
        int columns = shape % SIDE + 1;
        length += sprintf(text + length, "{ %s%dx%d m = transpose(mul(", type, columns, rows);
        length += write_factor(text + length, type, rows, inner, 0);
        length += sprintf(text + length, ", ");
        length += write_factor(text + length, type, inner, columns, 1);
        length += sprintf(text + length, "));\n");
        for (int index = 0; index < rows * columns; index++) {
            int row = index / columns;
            int column = index % columns;
            length += sprintf(text + length, "io[%d] = m[%d][%d];", count, column, row);
            expected[count] = 0;
            for (int step = 0; step < inner; step++)
                expected[count] += element(row * inner + step, 0) * element(step * columns + column, 1);
            count++;
        }
        length += sprintf(text + length, "}\n");
    }
    sprintf(text + length, "}\n");
    uint32_t words[WORDS] = {0};
    compile_and_run("-V -e main", "products.comp.hlsl", text, words, WORDS);
    for (int index = 1; index < count; index++)
        cr_expect_eq((int32_t)words[index], expected[index], "%s, inner size %d: word %d", type, inner, index);
}

Test(hlsl_geometry, products_of_every_shape)
{
    for (int inner = 1; inner <= SIDE; inner++) {
        check_products("float", inner);
        check_products("int", inner);
    }
}

static double dot(const double *left, const double *right)
{
    return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

Test(hlsl_geometry, vectors)
{
    const char *text = "RWStructuredBuffer<float4> io : register(u0);\n"
                       "[numthreads(1, 1, 1)] void main() {\n"
                       "    float3 u = io[0].xyz, n = io[1].xyz;\n"
                       "    float3x3 m = {u, n, 1, 0, 0};\n"
                       "    io[2] = float4(normalize(u), length(u));\n"
                       "    io[3] = float4(cross(u, n), dot(u, n));\n"
                       "    io[4] = float4(reflect(u, n), distance(u, n));\n"
                       "    io[5] = float4(refract(normalize(u), n, 0.5), determinant(m));\n"
                       "    io[6] = float4(faceforward(n, u, -n), mul(u, n));\n"
                       "    io[7] = float4(mul(m, u), 0);\n"
                       "    io[8] = float4(mul(u, m), 0);\n"
                       "}\n";
    const double u[] = {1, -2, -2};
    const double n[] = {0, 0.6, 0.8};
    const double x[] = {1, 0, 0};
    const double *rows[] = {u, n, x};
    double size = sqrt(dot(u, u));
    double cosine = dot(u, n) / size;
    double bend = 0.5 * cosine + sqrt(1 - 0.25 * (1 - cosine * cosine));
    double expected[9][SIDE] = {{0}};
    float values[9][SIDE] = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        expected[0][axis] = values[0][axis] = (float)u[axis];
        expected[1][axis] = values[1][axis] = (float)n[axis];
        expected[2][axis] = u[axis] / size;
        expected[3][axis] = u[(axis + 1) % 3] * n[(axis + 2) % 3] - u[(axis + 2) % 3] * n[(axis + 1) % 3];
        expected[4][axis] = u[axis] - 2 * dot(u, n) * n[axis];
        expected[5][axis] = 0.5 * u[axis] / size - bend * n[axis];
        expected[6][axis] = dot(u, n) > 0 ? n[axis] : -n[axis];
        expected[7][axis] = dot(rows[axis], u);
        expected[8][axis] = u[0] * u[axis] + u[1] * n[axis] + u[2] * x[axis];
    }
    expected[2][3] = size;
    expected[3][3] = expected[6][3] = dot(u, n);
    expected[4][3] = sqrt(dot(u, u) - 2 * dot(u, n) + dot(n, n));
    expected[5][3] = expected[3][0];
    uint32_t words[9 * SIDE];
    memcpy(words, values, sizeof words);
    compile_and_run("-V -e main", "vectors.comp.hlsl", text, words, sizeof words / sizeof *words);
    memcpy(values, words, sizeof words);
    for (int index = 0; index < 9 * SIDE; index++)
        cr_expect_float_eq(values[index / SIDE][index % SIDE], expected[index / SIDE][index % SIDE], 1e-4, "word %d",
                           index);
}
