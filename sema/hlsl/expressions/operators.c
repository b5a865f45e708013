/* The unary, binary and conditional operators, with the usual arithmetic conversions. What SPIR-V cannot do on a whole
   matrix is done row by row. */
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/order.h"

typedef enum OperatorClass {
    OPERATOR_OTHER,
    OPERATOR_ARITHMETIC,
    OPERATOR_BITWISE,
    OPERATOR_SHIFT,
    OPERATOR_EQUALITY,
    OPERATOR_ORDER,
    OPERATOR_LOGICAL,
} OperatorClass;

static const struct {
    char token[4];
    uint8_t class_;
} operators[OP_SHIFT_RIGHT_ASSIGN + 1] = {
    [OP_COMMA] = {",", OPERATOR_OTHER},
    [OP_NEGATE] = {"-", OPERATOR_ARITHMETIC},
    [OP_LOGICAL_NOT] = {"!", OPERATOR_LOGICAL},
    [OP_BITWISE_NOT] = {"~", OPERATOR_BITWISE},
    [OP_POST_INCREMENT] = {"++", OPERATOR_OTHER},
    [OP_POST_DECREMENT] = {"--", OPERATOR_OTHER},
    [OP_PRE_INCREMENT] = {"++", OPERATOR_OTHER},
    [OP_PRE_DECREMENT] = {"--", OPERATOR_OTHER},
    [OP_ADD] = {"+", OPERATOR_ARITHMETIC},
    [OP_SUBTRACT] = {"-", OPERATOR_ARITHMETIC},
    [OP_MULTIPLY] = {"*", OPERATOR_ARITHMETIC},
    [OP_DIVIDE] = {"/", OPERATOR_ARITHMETIC},
    [OP_MOD] = {"%", OPERATOR_ARITHMETIC},
    [OP_REMAINDER] = {"%", OPERATOR_ARITHMETIC},
    [OP_SHIFT_LEFT] = {"<<", OPERATOR_SHIFT},
    [OP_SHIFT_RIGHT] = {">>", OPERATOR_SHIFT},
    [OP_AND] = {"&", OPERATOR_BITWISE},
    [OP_OR] = {"|", OPERATOR_BITWISE},
    [OP_XOR] = {"^", OPERATOR_BITWISE},
    [OP_EQUAL] = {"==", OPERATOR_EQUALITY},
    [OP_NOT_EQUAL] = {"!=", OPERATOR_EQUALITY},
    [OP_VECTOR_EQUAL] = {"==", OPERATOR_EQUALITY},
    [OP_VECTOR_NOT_EQUAL] = {"!=", OPERATOR_EQUALITY},
    [OP_LESS] = {"<", OPERATOR_ORDER},
    [OP_GREATER] = {">", OPERATOR_ORDER},
    [OP_LESS_EQUAL] = {"<=", OPERATOR_ORDER},
    [OP_GREATER_EQUAL] = {">=", OPERATOR_ORDER},
    [OP_LOGICAL_AND] = {"&&", OPERATOR_LOGICAL},
    [OP_LOGICAL_OR] = {"||", OPERATOR_LOGICAL},
    [OP_LOGICAL_XOR] = {"^^", OPERATOR_LOGICAL},
    [OP_ASSIGN] = {"=", OPERATOR_OTHER},
    [OP_ADD_ASSIGN] = {"+=", OPERATOR_OTHER},
    [OP_SUBTRACT_ASSIGN] = {"-=", OPERATOR_OTHER},
    [OP_MULTIPLY_ASSIGN] = {"*=", OPERATOR_OTHER},
    [OP_DIVIDE_ASSIGN] = {"/=", OPERATOR_OTHER},
    [OP_MOD_ASSIGN] = {"%=", OPERATOR_OTHER},
    [OP_REMAINDER_ASSIGN] = {"%=", OPERATOR_OTHER},
    [OP_AND_ASSIGN] = {"&=", OPERATOR_OTHER},
    [OP_OR_ASSIGN] = {"|=", OPERATOR_OTHER},
    [OP_XOR_ASSIGN] = {"^=", OPERATOR_OTHER},
    [OP_SHIFT_LEFT_ASSIGN] = {"<<=", OPERATOR_OTHER},
    [OP_SHIFT_RIGHT_ASSIGN] = {">>=", OPERATOR_OTHER},
};

const char *hlsl_operator_token(Operation operation)
{
    assert(operation < COUNT_OF(operators));
    return operators[operation].token;
}

_Static_assert(SCALAR_BOOL < SCALAR_INT16 && SCALAR_INT16 < SCALAR_UINT16 && SCALAR_UINT16 < SCALAR_INT &&
                   SCALAR_INT < SCALAR_UINT && SCALAR_UINT < SCALAR_INT64 && SCALAR_INT64 < SCALAR_UINT64 &&
                   SCALAR_UINT64 < SCALAR_FLOAT16 && SCALAR_FLOAT16 < SCALAR_FLOAT && SCALAR_FLOAT < SCALAR_DOUBLE,
               "the scalars are in order of conversion rank");

/* An untyped literal decides only between integer and float: `h * 2.0` is a half, and `i * 2.0` a float. */
Scalar hlsl_common_scalar(Hlsl *hlsl, Node *const *operands, uint32_t count)
{
    Scalar typed = SCALAR_NONE;
    Scalar literal = SCALAR_NONE;
    bool has_unsigned = false;
    for (uint32_t index = 0; index < count; index++) {
        Scalar scalar = operands[index]->type->scalar;
        Scalar *rank = hlsl_is_literal(hlsl, operands[index]) ? &literal : &typed;
        *rank = MAX(*rank, scalar);
        has_unsigned |= rank == &typed && scalar_is_unsigned(scalar);
    }
    if (has_unsigned && scalar_is_signed(typed) && hlsl->conventions.unsigned_wins)
        typed = scalar_integer(scalar_bits(typed), false);
    bool literal_yields = scalar_is_float(typed) || (scalar_is_integer(typed) && !scalar_is_float(literal));
    return literal_yields ? typed : MAX(typed, literal);
}

/* The common shape of two numeric operands: a single component is splatted, and else the larger is truncated. */
static const Type *common_shape(const Type *left, const Type *right)
{
    if (component_count(left) == 1)
        return right;
    if (component_count(right) == 1)
        return left;
    if (left->kind == TYPE_MATRIX && right->kind == TYPE_MATRIX)
        return type_matrix(left->scalar, MIN(left->columns, right->columns), MIN(left->rows, right->rows));
    return component_count(right) < component_count(left) ? right : left;
}

static Node *misfit(Hlsl *hlsl, Location at, const char *token, const Node *left, const Node *right)
{
    Sema *sema = &hlsl->sema;
    if (!right)
        return sema_error(sema, at, token, "the operator does not apply to '%s'", sema_spell(sema, left->type));
    return sema_error(sema, at, token, "the operator does not apply to '%s' and '%s'", sema_spell(sema, left->type),
                      sema_spell(sema, right->type));
}

typedef Node *RowOperator(Hlsl *hlsl, Location at, Operation operation, Node **operands);

/* Applies an operator to each row of the operands, which are matrices of one shape or single components. */
static Node *by_rows(Hlsl *hlsl, Location at, const Type *shape, RowOperator *apply, Operation operation,
                     Node **operands, uint32_t count)
{
    Node *prelude = NULL;
    bool has_effects = false;
    for (uint32_t index = 1; index < count; index++)
        has_effects |= node_has_side_effects(&hlsl->sema, operands[index]);
    for (uint32_t index = 0; index < count; index++)
        operands[index] = has_effects ? hlsl_hold(hlsl, at, "@once", operands[index], &prelude)
                                      : hlsl_evaluate_once(hlsl, operands[index], &prelude);
    Node *rows[MAX_COMPONENTS] = {0};
    Scalar scalar = SCALAR_NONE;
    for (uint32_t row = 0; row < shape->columns; row++) {
        Node *parts[3];
        for (uint32_t index = 0; index < count; index++) {
            parts[index] = node_copy(hlsl->arena, operands[index]);
            if (parts[index]->type->kind == TYPE_MATRIX)
                parts[index] = hlsl_part(hlsl, at, parts[index], row);
        }
        rows[row] = apply(hlsl, at, operation, parts);
        if (node_is_error(rows[row]))
            return rows[row];
        scalar = rows[row]->type->scalar;
    }
    const Type *type = type_with_scalar(hlsl->arena, shape, scalar);
    return hlsl_after(hlsl, prelude, build_constructor(&hlsl->sema, at, type, rows, shape->columns));
}

static Node *unary_row(Hlsl *hlsl, Location at, Operation operation, Node **operands)
{
    return hlsl_unary(hlsl, at, operation, operands[0]);
}

static Node *binary_row(Hlsl *hlsl, Location at, Operation operation, Node **operands)
{
    return hlsl_binary(hlsl, at, operation, operands[0], operands[1]);
}

static Node *select_row(Hlsl *hlsl, Location at, Operation operation, Node **operands)
{
    (void)operation;
    return hlsl_select(hlsl, at, operands[0], operands[1], operands[2]);
}

static Scalar promoted(Scalar scalar)
{
    return scalar == SCALAR_BOOL ? SCALAR_INT : scalar;
}

Node *hlsl_unary(Hlsl *hlsl, Location at, Operation operation, Node *operand)
{
    const char *token = hlsl_operator_token(operation);
    if (node_is_error(operand))
        return operand;
    if (!type_is_numeric(operand->type)) {
        Node *overloaded = hlsl_call_operator(hlsl, at, token, &operand, 1);
        return overloaded ? overloaded : misfit(hlsl, at, token, operand, NULL);
    }
    if (operators[operation].class_ == OPERATOR_OTHER)
        return hlsl_increment(hlsl, at, operation, operand);
    if (operation == OP_BITWISE_NOT && scalar_is_float(operand->type->scalar))
        return misfit(hlsl, at, token, operand, NULL);
    Scalar scalar = operation == OP_LOGICAL_NOT ? SCALAR_BOOL : promoted(operand->type->scalar);
    if (operand->type->scalar != scalar)
        operand = hlsl_convert_scalar(hlsl, operand, scalar);
    if (operation == OP_ADD)
        return operand;
    if (operand->type->kind == TYPE_MATRIX && !hlsl_is_native_matrix(operand->type))
        return by_rows(hlsl, at, operand->type, unary_row, operation, &operand, 1);
    Node *result = hlsl_fold_literals(hlsl, at, operation, operand, NULL);
    if (!result)
        result = build_unary(&hlsl->sema, at, operation, operand);
    return result ? hlsl_keep_untyped(hlsl, result, operand, NULL) : misfit(hlsl, at, token, operand, NULL);
}

/* glslang wraps a literal above INT_MAX to an int. Beside an int that gives the right bits, unless the sign counts. */
static bool wraps_harmlessly(Hlsl *hlsl, Operation operation, const Node *literal, const Node *other)
{
    return hlsl_is_unsuffixed(hlsl, literal) && literal->type->scalar == SCALAR_UINT &&
           other->type->scalar == SCALAR_INT && other->kind != NODE_CONSTANT &&
           operators[operation].class_ != OPERATOR_ORDER && operation != OP_DIVIDE && operation != OP_MOD;
}

static Scalar operand_scalar(Hlsl *hlsl, Operation operation, Node **operands)
{
    OperatorClass class_ = operators[operation].class_;
    if (class_ == OPERATOR_LOGICAL)
        return SCALAR_BOOL;
    if (wraps_harmlessly(hlsl, operation, operands[0], operands[1]) ||
        wraps_harmlessly(hlsl, operation, operands[1], operands[0]))
        return SCALAR_INT;
    Scalar scalar = hlsl_common_scalar(hlsl, operands, 2);
    return class_ == OPERATOR_EQUALITY ? scalar : promoted(scalar);
}

Node *hlsl_shift_count(Hlsl *hlsl, Location at, Node *count, Scalar shifted)
{
    uint32_t mask = scalar_bits(shifted) - 1;
    count = hlsl_convert_scalar(hlsl, count, promoted(count->type->scalar));
    bool needs_mask = hlsl->conventions.masks_shift_counts;
    if (count->kind == NODE_CONSTANT) {
        needs_mask = false;
        for (uint32_t index = 0; index < component_count(count->type); index++)
            needs_mask |= count->values[index].natural > mask;
    }
    if (!needs_mask)
        return count;
    return hlsl_binary(hlsl, at, OP_AND, count,
                       node_scalar(hlsl->arena, at, constant_integer(count->type->scalar, mask)));
}

/* Two untyped literals keep all their digits. Beside anything else one is rounded first, so that `0.1f == 0.1`. */
static void convert_pair(Hlsl *hlsl, Node **pair, Scalar scalar)
{
    bool stay_untyped = hlsl_is_literal(hlsl, pair[0]) && hlsl_is_literal(hlsl, pair[1]);
    for (uint32_t side = 0; side < 2; side++)
        if (!stay_untyped || pair[side]->type->scalar != scalar)
            pair[side] = hlsl_convert_scalar(hlsl, pair[side], scalar);
}

static void convert_scalars(Hlsl *hlsl, Location at, Operation operation, Node **operands)
{
    if (operators[operation].class_ != OPERATOR_SHIFT) {
        convert_pair(hlsl, operands, operand_scalar(hlsl, operation, operands));
        return;
    }
    Scalar shifted = promoted(operands[0]->type->scalar);
    if (hlsl_is_literal(hlsl, operands[0]))
        shifted = MAX(shifted, operands[1]->type->scalar);
    operands[0] = hlsl_convert_scalar(hlsl, operands[0], shifted);
    operands[1] = hlsl_shift_count(hlsl, at, operands[1], shifted);
}

/* Where glslang leaves a scalar beside a vector or matrix, for the operation itself to spread. */
static bool keeps_scalar(Operation operation, uint32_t side, const Type *shape)
{
    OperatorClass class_ = operators[operation].class_;
    return shape->kind == TYPE_MATRIX || class_ == OPERATOR_ARITHMETIC || (class_ == OPERATOR_SHIFT && side == 1);
}

static bool convert_shapes(Hlsl *hlsl, Operation operation, Node **operands, const Type *shape)
{
    if (component_count(shape) == 1 && operands[0]->type->kind != TYPE_MATRIX && shape->kind != TYPE_MATRIX &&
        keeps_scalar(operation, 1, shape))
        return true;
    for (uint32_t side = 0; side < 2; side++) {
        const Type *type = operands[side]->type;
        const Type *wanted = shape;
        if (component_count(type) == 1 && type != shape && keeps_scalar(operation, side, shape))
            wanted = type_scalar(type->scalar);
        operands[side] = hlsl_reshape(hlsl, operands[side], wanted, operands[1 - side]->qualifiers);
        if (!operands[side])
            return false;
    }
    return true;
}

static bool is_native_on_matrices(Operation operation, Node *const *operands, const Type *shape)
{
    if (!hlsl_is_native_matrix(shape) || !scalar_is_float(operands[0]->type->scalar))
        return false;
    if (operation == OP_MULTIPLY)
        return operands[0]->type != operands[1]->type;
    return operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_DIVIDE;
}

static Node *compare_aggregates(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right)
{
    const Type *type = left->type;
    bool is_comparable = (type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY) && !type_is_unsized(type) &&
                         type_equal(type, right->type) && !type_contains_opaque(type);
    if (operators[operation].class_ != OPERATOR_EQUALITY || !is_comparable || hlsl->conventions.strict)
        return NULL;
    if (!sema_check_object_size(&hlsl->sema, at, type))
        return node_error(hlsl->arena, at);
    return build_binary(&hlsl->sema, at, operation, left, right);
}

/* In Direct3D the result of % has the sign of the dividend. HLSL's reference leaves operands of unlike signs undefined,
   so integers keep glslang's operation, which has the divisor's. */
bool hlsl_takes_remainder(const Hlsl *hlsl, Scalar scalar)
{
    return scalar_is_float(scalar) || (scalar_is_signed(scalar) && hlsl->conventions.truncating_remainder);
}

static Operation exact_operation(const Hlsl *hlsl, Operation operation, Scalar scalar)
{
    return operation == OP_MOD && hlsl_takes_remainder(hlsl, scalar) ? OP_REMAINDER : operation;
}

Node *hlsl_at_full_precision(Hlsl *hlsl, const Node *node)
{
    Node *copy = node_copy(hlsl->arena, node);
    copy->qualifiers = qualifiers_with_precision(hlsl->arena, node->qualifiers, PRECISION_NONE);
    return copy;
}

/* A min16float beside a float is promoted to float. glslang demotes the float. */
static void promote_precision(Hlsl *hlsl, Node **operands)
{
    for (uint32_t side = 0; side < 2; side++) {
        const Node *other = operands[1 - side];
        if (operands[side]->qualifiers->precision && !other->qualifiers->precision && other->kind != NODE_CONSTANT &&
            other->type->scalar >= operands[side]->type->scalar)
            operands[side] = hlsl_at_full_precision(hlsl, operands[side]);
    }
}

static Node *numeric_binary(Hlsl *hlsl, Location at, Operation operation, Node **operands)
{
    OperatorClass class_ = operators[operation].class_;
    if ((class_ == OPERATOR_BITWISE || class_ == OPERATOR_SHIFT) &&
        (scalar_is_float(operands[0]->type->scalar) || scalar_is_float(operands[1]->type->scalar)))
        return NULL;
    Node *result = hlsl_fold_literals(hlsl, at, exact_operation(hlsl, operation, SCALAR_INT), operands[0], operands[1]);
    if (result)
        return result;
    promote_precision(hlsl, operands);
    convert_scalars(hlsl, at, operation, operands);
    const Type *shape = common_shape(operands[0]->type, operands[1]->type);
    if (!convert_shapes(hlsl, operation, operands, shape))
        return NULL;
    if (shape->kind == TYPE_MATRIX && !is_native_on_matrices(operation, operands, shape))
        return by_rows(hlsl, at, shape, binary_row, operation, operands, 2);
    operation = exact_operation(hlsl, operation, operands[0]->type->scalar);
    result = build_binary(&hlsl->sema, at, operation, operands[0], operands[1]);
    bool is_eager = !hlsl->conventions.short_circuits || shape->kind != TYPE_SCALAR;
    if (result && result->kind == NODE_BINARY && class_ == OPERATOR_LOGICAL && is_eager)
        result->flags |= NODE_EAGER;
    return result;
}

Node *hlsl_binary(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right)
{
    if (node_is_error(left) || node_is_error(right))
        return node_error(hlsl->arena, at);
    if (operation == OP_COMMA)
        return build_comma(&hlsl->sema, at, left, right);
    const char *token = hlsl_operator_token(operation);
    Node *operands[2] = {left, right};
    Node *result = NULL;
    if (type_is_numeric(left->type) && type_is_numeric(right->type)) {
        result = numeric_binary(hlsl, at, operation, operands);
        if (result)
            result = hlsl_keep_untyped(hlsl, result, left, right);
    } else {
        result = hlsl_call_operator(hlsl, at, token, operands, 2);
        if (!result)
            result = compare_aggregates(hlsl, at, operation, left, right);
    }
    return result ? result : misfit(hlsl, at, token, left, right);
}

/* Brings the two values to one type and, unless the condition is a single one, all three to one shape. */
static bool convert_choices(Hlsl *hlsl, Node **operands)
{
    convert_pair(hlsl, operands + 1, hlsl_common_scalar(hlsl, operands + 1, 2));
    const Type *shape = common_shape(operands[1]->type, operands[2]->type);
    bool by_component = component_count(operands[0]->type) > 1;
    if (by_component) {
        shape = common_shape(shape, operands[0]->type);
        operands[0] = hlsl_reshape(hlsl, operands[0], shape, TEMPORARY);
    }
    for (uint32_t side = 1; side < 3; side++) {
        operands[side] =
            hlsl_reshape(hlsl, operands[side], shape, by_component ? TEMPORARY : operands[3 - side]->qualifiers);
        if (!operands[side])
            return false;
    }
    return operands[0];
}

static Node *choose(Hlsl *hlsl, Location at, Node **operands, bool is_eager)
{
    Sema *sema = &hlsl->sema;
    const Type *types[3] = {operands[0]->type, operands[1]->type, operands[2]->type};
    if (type_is_error(types[0]) || type_is_error(types[1]) || type_is_error(types[2]))
        return node_error(hlsl->arena, at);
    bool is_numeric = type_is_numeric(types[1]) && type_is_numeric(types[2]);
    if (is_numeric && type_is_numeric(types[0]) && component_count(types[0]) > 1)
        operands[0] = hlsl_convert_scalar(hlsl, operands[0], SCALAR_BOOL);
    else
        operands[0] = hlsl_condition(hlsl, at, "?", operands[0]);
    if (node_is_error(operands[0]))
        return operands[0];
    if (is_numeric ? !convert_choices(hlsl, operands) : !type_equal(types[1], types[2]))
        return sema_error(sema, at, "?", "no common type for '%s' and '%s' under a '%s' condition",
                          sema_spell(sema, types[1]), sema_spell(sema, types[2]), sema_spell(sema, types[0]));
    if (operands[0]->type->kind == TYPE_MATRIX)
        return by_rows(hlsl, at, operands[0]->type, select_row, OP_NONE, operands, 3);
    if (operands[0]->type->rows == 1)
        operands[0] = hlsl_reshape(hlsl, operands[0], type_scalar(SCALAR_BOOL), TEMPORARY);
    Node *result = build_ternary(sema, at, operands[0], operands[1], operands[2]);
    if (!result)
        return misfit(hlsl, at, "?", operands[1], operands[2]);
    if (result->kind == NODE_SELECTION && is_eager && result->type->kind != TYPE_VOID)
        result->flags |= NODE_EAGER;
    return result;
}

Node *hlsl_select(Hlsl *hlsl, Location at, Node *condition, Node *then, Node *otherwise)
{
    return choose(hlsl, at, (Node *[]){condition, then, otherwise}, true);
}

Node *hlsl_ternary(Hlsl *hlsl, Location at, Node *condition, Node *then, Node *otherwise)
{
    bool short_circuits = hlsl->conventions.short_circuits;
    if (short_circuits && then->type->kind == TYPE_IMAGE && then->type->image.kind == IMAGE_SAMPLER)
        return sema_error(&hlsl->sema, at, "?", "the operator cannot choose between samplers");
    Node *operands[] = {condition, then, otherwise};
    Node *prelude = NULL;
    if (type_is_numeric(condition->type) && component_count(condition->type) > 1) /* whose tree has another order */
        hlsl_order_operands(hlsl, (OrderedOperands){.items = operands, .count = COUNT_OF(operands)}, &prelude);
    Node *result = choose(hlsl, at, operands, !short_circuits);
    return prelude ? hlsl_after(hlsl, prelude, result) : hlsl_keep_untyped(hlsl, result, then, otherwise);
}
