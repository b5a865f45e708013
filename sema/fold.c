/* Folds operators, conversions, accesses and constructors. */
#include "sema/fold.h"

#include <math.h>

bool fold_less(Constant left, Constant right)
{
    if (scalar_is_float(left.scalar))
        return left.real < right.real;
    return scalar_is_signed(left.scalar) ? left.integer < right.integer : left.natural < right.natural;
}

const Constant *fold_conversion(Arena *arena, const Type *type, const Node *operand)
{
    uint32_t count = type_scalar_count(type);
    Scalar scalar = type_innermost(type)->scalar;
    Constant *values = arena_array(arena, Constant, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = constant_convert(operand->values[i], scalar);
    return values;
}

static Constant unary_scalar(Operation operation, Constant value)
{
    if (operation == OP_LOGICAL_NOT)
        return constant_bool(!value.natural);
    if (scalar_is_float(value.scalar))
        return constant_real(value.scalar, -value.real);
    return constant_integer(value.scalar, operation == OP_NEGATE ? 0 - value.natural : ~value.natural);
}

const Constant *fold_unary(Arena *arena, Operation operation, const Type *type, const Node *operand)
{
    if (operation != OP_NEGATE && operation != OP_LOGICAL_NOT && operation != OP_BITWISE_NOT)
        return NULL;
    uint32_t count = type_scalar_count(type);
    Constant *values = arena_array(arena, Constant, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = unary_scalar(operation, operand->values[i]);
    return values;
}

static double real_arithmetic(Operation operation, double left, double right)
{
    switch (operation) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_DIVIDE:
        if (right != 0)
            return left / right;
        return left == 0 || isnan(left) ? NAN : copysign(INFINITY, left) * copysign(1, right);
    case OP_MOD:
        return left - right * floor(real_arithmetic(OP_DIVIDE, left, right));
    case OP_REMAINDER:
        return fmod(left, right);
    default:
        return left * right;
    }
}

/* Division by zero is undefined: glslang gives the type's greatest value, and the dividend as the remainder. */
static uint64_t integer_division(bool wants_quotient, Constant left, Constant right)
{
    bool is_signed = scalar_is_signed(left.scalar);
    if (right.natural == 0)
        return wants_quotient ? UINT64_MAX >> (64 - scalar_bits(left.scalar) + is_signed) : left.natural;
    if (!is_signed)
        return wants_quotient ? left.natural / right.natural : left.natural % right.natural;
    if (right.integer == -1)
        return wants_quotient ? 0 - left.natural : 0;
    return (uint64_t)(wants_quotient ? left.integer / right.integer : left.integer % right.integer);
}

static uint64_t integer_arithmetic(Operation operation, Constant left, Constant right)
{
    uint64_t shift = right.natural & (scalar_bits(left.scalar) > 32 ? 63 : 31);
    switch (operation) {
    case OP_ADD:
        return left.natural + right.natural;
    case OP_SUBTRACT:
        return left.natural - right.natural;
    case OP_DIVIDE:
    case OP_MOD:
    case OP_REMAINDER:
        return integer_division(operation == OP_DIVIDE, left, right);
    case OP_SHIFT_LEFT:
        return left.natural << shift;
    case OP_SHIFT_RIGHT:
        return scalar_is_signed(left.scalar) && left.integer < 0 ? ~(~left.natural >> shift) : left.natural >> shift;
    case OP_AND:
    case OP_LOGICAL_AND:
        return left.natural & right.natural;
    case OP_OR:
    case OP_LOGICAL_OR:
        return left.natural | right.natural;
    case OP_XOR:
    case OP_LOGICAL_XOR:
        return left.natural ^ right.natural;
    default:
        return left.natural * right.natural;
    }
}

static bool scalars_equal(Constant left, Constant right)
{
    return scalar_is_float(left.scalar) ? left.real == right.real : left.natural == right.natural;
}

static Constant binary_scalar(Operation operation, Constant left, Constant right)
{
    switch (operation) {
    case OP_EQUAL:
    case OP_VECTOR_EQUAL:
        return constant_bool(scalars_equal(left, right));
    case OP_NOT_EQUAL:
    case OP_VECTOR_NOT_EQUAL:
        return constant_bool(!scalars_equal(left, right));
    case OP_LESS:
        return constant_bool(fold_less(left, right));
    case OP_GREATER:
        return constant_bool(fold_less(right, left));
    case OP_LESS_EQUAL:
        return constant_bool(fold_less(left, right) || scalars_equal(left, right));
    case OP_GREATER_EQUAL:
        return constant_bool(fold_less(right, left) || scalars_equal(left, right));
    default:
        break;
    }
    if (scalar_is_float(left.scalar))
        return constant_real(left.scalar, real_arithmetic(operation, left.real, right.real));
    uint64_t bits = integer_arithmetic(operation, left, right);
    return left.scalar == SCALAR_BOOL ? constant_bool(bits != 0) : constant_integer(left.scalar, bits);
}

static bool values_equal(const Node *left, const Node *right)
{
    uint32_t count = type_scalar_count(left->type);
    for (uint32_t i = 0; i < count; i++)
        if (!scalars_equal(left->values[i], right->values[i]))
            return false;
    return true;
}

/* A vector is one row on the left, and one column on the right. */
static void multiply_matrices(Constant *product, const Node *left, const Node *right)
{
    uint32_t rows = left->type->kind == TYPE_MATRIX ? left->type->rows : 1;
    uint32_t inner = right->type->rows;
    for (uint32_t column = 0; column < right->type->columns; column++) {
        for (uint32_t row = 0; row < rows; row++) {
            Constant sum = {.scalar = left->values[0].scalar};
            for (uint32_t i = 0; i < inner; i++) {
                Constant term =
                    binary_scalar(OP_MULTIPLY, left->values[i * rows + row], right->values[column * inner + i]);
                sum = binary_scalar(OP_ADD, sum, term);
            }
            product[column * rows + row] = sum;
        }
    }
}

const Constant *fold_binary(Arena *arena, Operation operation, const Type *type, const Node *left, const Node *right)
{
    uint32_t count = type_scalar_count(type);
    Constant *values = arena_array(arena, Constant, count);
    if (operation == OP_VECTOR_TIMES_MATRIX || operation == OP_MATRIX_TIMES_VECTOR ||
        operation == OP_MATRIX_TIMES_MATRIX) {
        multiply_matrices(values, left, right);
    } else if ((operation == OP_EQUAL || operation == OP_NOT_EQUAL) && count == 1) {
        values[0] = constant_bool(values_equal(left, right) == (operation == OP_EQUAL));
    } else {
        for (uint32_t i = 0; i < count; i++)
            values[i] = binary_scalar(operation, fold_component(left, i), fold_component(right, i));
    }
    return values;
}

const Constant *fold_part(const Node *base, uint32_t index)
{
    if (!type_is_record(base->type))
        return base->values + (size_t)index * type_scalar_count(type_part(base->type, 0));
    const Constant *values = base->values;
    for (uint32_t i = 0; i < index; i++)
        values += type_scalar_count(type_part(base->type, i));
    return values;
}

/* A scalar fills the diagonal; a matrix is copied into the corner of the identity. */
static void construct_matrix(Constant *values, const Type *type, const Node *source)
{
    const Type *from = source->type;
    bool copies = from->kind == TYPE_MATRIX;
    for (uint32_t column = 0; column < type->columns; column++) {
        for (uint32_t row = 0; row < type->rows; row++) {
            Constant value = constant_bool(column == row);
            if (copies && column < from->columns && row < from->rows)
                value = source->values[column * from->rows + row];
            else if (!copies && column == row)
                value = source->values[0];
            values[column * type->rows + row] = constant_convert(value, type->scalar);
        }
    }
}

const Constant *fold_constructor(Arena *arena, const Type *type, Node *const *arguments, uint32_t count)
{
    uint32_t size = type_scalar_count(type);
    Constant *values = arena_array(arena, Constant, size);
    bool from_scalar = count == 1 && type_scalar_count(arguments[0]->type) == 1;
    if (type->kind == TYPE_MATRIX && count == 1 && (from_scalar || arguments[0]->type->kind == TYPE_MATRIX)) {
        construct_matrix(values, type, arguments[0]);
        return values;
    }
    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t taken = type_scalar_count(arguments[i]->type);
        taken = MIN(taken, size - filled);
        memcpy(values + filled, arguments[i]->values, taken * sizeof *values);
        filled += taken;
    }
    if (filled < size && !from_scalar)
        return NULL;
    while (filled < size)
        values[filled++] = values[0];
    return values;
}
