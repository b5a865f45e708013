/* The intrinsics that take a matrix whole. SPIR-V's matrices are of floats and at least 2x2; the others are handled by
   their rows. HLSL's rows are the tree's columns. */
#include "sema/hlsl/intrinsics/call.h"

static bool is_native(const Type *type)
{
    return type->kind == TYPE_MATRIX ? hlsl_is_native_matrix(type) : scalar_is_float(type->scalar) && type->rows > 1;
}

static Node *element(IntrinsicCall *call, Node *matrix, uint32_t row, uint32_t column)
{
    return call_part(call, call_part(call, matrix, row), column);
}

static Node *dot(IntrinsicCall *call, Node *left, Node *right)
{
    return call_builtin(call, OP_DOT, type_scalar(left->type->scalar), NODES(left, right));
}

/* The sum of the matrix's rows, each scaled by its component of the vector. */
static Node *combine_rows(IntrinsicCall *call, Node *vector, Node *matrix)
{
    Node *sum = NULL;
    for (uint32_t row = 0; row < matrix->type->columns; row++) {
        Node *term = call_binary(call, OP_MULTIPLY, call_part(call, matrix, row), call_part(call, vector, row));
        sum = sum ? call_binary(call, OP_ADD, sum, term) : term;
    }
    return sum;
}

static Node *multiply_by_rows(IntrinsicCall *call, Node *left, Node *right)
{
    left = call_hold(call, left);
    right = call_hold(call, right);
    if (left->type->kind != TYPE_MATRIX)
        return combine_rows(call, left, right);
    bool is_matrix = right->type->kind == TYPE_MATRIX;
    uint32_t row_count = left->type->columns;
    Node *rows[MAX_COMPONENTS];
    for (uint32_t index = 0; index < row_count; index++) {
        Node *row = call_part(call, left, index);
        rows[index] = is_matrix ? combine_rows(call, row, right) : dot(call, row, right);
    }
    Scalar scalar = left->type->scalar;
    const Type *type =
        is_matrix ? type_matrix(scalar, row_count, right->type->rows) : type_scalar_or_vector(scalar, row_count);
    return call_assemble(call, type, rows, row_count);
}

/* glslang cuts a factor down with a constructor that has the factor's storage, and then converts it. */
static Node *fit_factor(IntrinsicCall *call, Node *factor, const Type *type)
{
    const Type *shape = type_with_scalar(call->arena, type, factor->type->scalar);
    if (shape == factor->type || factor->type->rows * factor->type->columns == 1)
        return call_convert(call, factor, type);
    Node *cut = call_convert(call, factor, shape);
    if (cut->operation == OP_CONSTRUCT && !qualifiers_constant(factor->qualifiers))
        cut->qualifiers = qualifiers_plain(factor->qualifiers->storage, factor->qualifiers->precision);
    return call_convert(call, cut, type);
}

static bool is_one_number(const Type *type)
{
    return type->kind != TYPE_MATRIX && type->rows == 1;
}

static Node *scale(IntrinsicCall *call, Node *left, Node *right, Scalar scalar)
{
    Node *factors[] = {right, left};
    for (uint32_t index = 0; index < COUNT_OF(factors); index++) {
        const Type *shape = is_one_number(factors[index]->type) ? type_scalar(scalar) : factors[index]->type;
        factors[index] = call_convert(call, factors[index], type_with_scalar(call->arena, shape, scalar));
    }
    return hlsl_binary(call->hlsl, call->at, OP_MULTIPLY, factors[0], factors[1]);
}

static Node *expand_mul(IntrinsicCall *call)
{
    Node *left = call->arguments[0];
    Node *right = call->arguments[1];
    const Type *first = left->type;
    const Type *second = right->type;
    if (!type_is_numeric(first) || !type_is_numeric(second))
        return call_error(call, "cannot multiply '%s' by '%s'", sema_spell(call->sema, first),
                          sema_spell(call->sema, second));
    /* The factors change places in the tree. */
    if (right->kind != NODE_SYMBOL && node_has_side_effects(call->sema, right))
        left = call_share(call, left);
    Scalar scalar = signature_scalar(call->hlsl, call->arguments, 2, NUMBERS);
    if (is_one_number(first) || is_one_number(second))
        return scale(call, left, right, scalar);
    uint32_t inner = MIN(first->rows, second->kind == TYPE_MATRIX ? second->columns : second->rows);
    const Type *vector = type_scalar_or_vector(scalar, inner);
    if (first->kind != TYPE_MATRIX && second->kind != TYPE_MATRIX)
        return dot(call, call_convert(call, left, vector), call_convert(call, right, vector));
    left = fit_factor(call, left, first->kind == TYPE_MATRIX ? type_matrix(scalar, first->columns, inner) : vector);
    right = fit_factor(call, right, second->kind == TYPE_MATRIX ? type_matrix(scalar, inner, second->rows) : vector);
    if (!is_native(left->type) || !is_native(right->type))
        return multiply_by_rows(call, left, right);
    return call_binary(call, OP_MULTIPLY, right, left);
}

static Node *expand_transpose(IntrinsicCall *call)
{
    const Type *type = call->arguments[0]->type;
    if (type->kind != TYPE_MATRIX)
        return call_error(call, "takes a matrix, not '%s'", sema_spell(call->sema, type));
    const Type *transposed = type_matrix(type->scalar, type->rows, type->columns);
    if (is_native(type))
        return call_builtin(call, OP_TRANSPOSE, transposed, call->arguments, 1);
    Node *matrix = call_hold(call, call->arguments[0]);
    Node *elements[MAX_COMPONENTS * MAX_COMPONENTS];
    uint32_t count = 0;
    for (uint32_t column = 0; column < type->rows; column++)
        for (uint32_t row = 0; row < type->columns; row++)
            elements[count++] = element(call, matrix, row, column);
    return call_assemble(call, transposed, elements, count);
}

static Node *expand_determinant(IntrinsicCall *call)
{
    const Type *type = call->arguments[0]->type;
    if (type->kind != TYPE_MATRIX || type->rows != type->columns)
        return call_error(call, "takes a square matrix, not '%s'", sema_spell(call->sema, type));
    return type->rows == 1 ? element(call, call->arguments[0], 0, 0) : expand_operation(call);
}

Node *call_reduce(IntrinsicCall *call, Operation operation, Node *truths)
{
    const Type *type = truths->type;
    if (type->kind == TYPE_SCALAR)
        return truths;
    if (type->kind == TYPE_VECTOR)
        return call_builtin(call, operation, type_scalar(SCALAR_BOOL), &truths, 1);
    truths = call_hold(call, truths);
    Node *rows[MAX_COMPONENTS];
    for (uint32_t row = 0; row < type->columns; row++)
        rows[row] = call_reduce(call, operation, call_part(call, truths, row));
    const Type *column = type_scalar_or_vector(SCALAR_BOOL, type->columns);
    return call_reduce(call, operation, call_assemble(call, column, rows, type->columns));
}

static Node *expand_any_or_all(IntrinsicCall *call)
{
    return call_reduce(call, call->row->operation, call->arguments[0]);
}

/* clang-format off */
const Intrinsic matrix_intrinsics[] = {
    INTRINSIC("mul",         "any(any, any)", .expand = expand_mul),
    INTRINSIC("transpose",   "any(T)",        ANY_SCALAR | WHOLE_MATRIX, .expand = expand_transpose),
    INTRINSIC("determinant", "S(T)",          FLOATS | WHOLE_MATRIX, OP_DETERMINANT, expand_determinant),
    INTRINSIC("any",         "bool(T)",       BOOLS | WHOLE_MATRIX, OP_ANY, expand_any_or_all),
    INTRINSIC("all",         "bool(T)",       BOOLS | WHOLE_MATRIX, OP_ALL, expand_any_or_all),
    {0},
};
/* clang-format on */
