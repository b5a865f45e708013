/* OpenGL's enumerators for types, as its registry numbers them. */
#include "sema/link/query.h"

enum { GL_UNSIGNED_INT_ATOMIC_COUNTER = 0x92db };

/* The scalar, and the first of three vectors in a row. */
static const uint16_t vector_types_by_scalar[SCALAR_COUNT][2] = {
    [SCALAR_BOOL] = {0x8b56, 0x8b57},   [SCALAR_INT] = {0x1404, 0x8b53},     [SCALAR_UINT] = {0x1405, 0x8dc6},
    [SCALAR_INT64] = {0x140e, 0x8fe9},  [SCALAR_UINT64] = {0x140f, 0x8ff5},  [SCALAR_FLOAT] = {0x1406, 0x8b50},
    [SCALAR_DOUBLE] = {0x140a, 0x8ffc}, [SCALAR_FLOAT16] = {0x8ff8, 0x8ff9},
};

/* The first of the three square matrices, and of the six others. */
static const uint16_t matrix_types_by_scalar[SCALAR_COUNT][2] = {
    [SCALAR_FLOAT] = {0x8b5a, 0x8b65},
    [SCALAR_DOUBLE] = {0x8f46, 0x8f49},
    [SCALAR_FLOAT16] = {0x91c5, 0x91c8},
};

/* For a sampler of float, int and uint, a shadow sampler, and an image of float. */
static const struct {
    uint8_t dimension;
    bool arrayed;
    bool multisampled;
    uint16_t samplers[3];
    uint16_t shadow;
    uint16_t image;
} image_types[] = {
    {DIM_1D, false, false, {0x8b5d, 0x8dc9, 0x8dd1}, 0x8b61, 0x904c},
    {DIM_2D, false, false, {0x8b5e, 0x8dca, 0x8dd2}, 0x8b62, 0x904d},
    {DIM_3D, false, false, {0x8b5f, 0x8dcb, 0x8dd3}, 0, 0x904e},
    {DIM_RECT, false, false, {0x8b63, 0x8dcd, 0x8dd5}, 0x8b64, 0x904f},
    {DIM_CUBE, false, false, {0x8b60, 0x8dcc, 0x8dd4}, 0x8dc5, 0x9050},
    {DIM_BUFFER, false, false, {0x8dc2, 0x8dd0, 0x8dd8}, 0, 0x9051},
    {DIM_1D, true, false, {0x8dc0, 0x8dce, 0x8dd6}, 0x8dc3, 0x9052},
    {DIM_2D, true, false, {0x8dc1, 0x8dcf, 0x8dd7}, 0x8dc4, 0x9053},
    {DIM_CUBE, true, false, {0x900c, 0x900e, 0x900f}, 0x900d, 0x9054},
    {DIM_2D, false, true, {0x9108, 0x9109, 0x910a}, 0, 0x9055},
    {DIM_2D, true, true, {0x910b, 0x910c, 0x910d}, 0, 0x9056},
};

static uint32_t image_type(const Type *type)
{
    Image image = type->image;
    uint32_t column = scalar_is_signed(type->scalar) ? 1 : scalar_is_unsigned(type->scalar) ? 2 : 0;
    for (size_t i = 0; image.kind != IMAGE_SAMPLER && i < COUNT_OF(image_types); i++) {
        if (image_types[i].dimension != image.dimension || image_types[i].arrayed != image.arrayed ||
            image_types[i].multisampled != image.multisampled)
            continue;
        if (image.kind == IMAGE_STORAGE) /* those of int and of uint follow all those of float */
            return image_types[i].image + column * (uint32_t)COUNT_OF(image_types);
        return image.shadow ? image_types[i].shadow : image_types[i].samplers[column];
    }
    return 0;
}

static uint32_t matrix_type(const Type *type)
{
    const uint16_t *first = matrix_types_by_scalar[type->scalar];
    if (!first[0] || type->columns < 2 || type->rows < 2)
        return 0;
    if (type->columns == type->rows)
        return first[0] + type->columns - 2U;
    return first[1] + 2U * (type->columns - 2U) + type->rows - 2U - (type->rows > type->columns);
}

uint32_t gl_type_of(const Type *type)
{
    type = type_innermost(type);
    const uint16_t *first = vector_types_by_scalar[type->scalar];
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
        return type->rows == 1 || !first[0] ? first[0] : first[1] + type->rows - 2U;
    case TYPE_MATRIX:
        return matrix_type(type);
    case TYPE_IMAGE:
        return image_type(type);
    default:
        return type->kind == TYPE_ATOMIC_COUNTER ? GL_UNSIGNED_INT_ATOMIC_COUNTER : 0;
    }
}
