/* Literals. One with no suffix has the narrowest of int, uint and the 64-bit types that holds it, and is marked, so
   that under DXC's conventions it can take the type of the operand beside it. */
#include <math.h>

#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/language/types.h"

/* An expression of literals that is nested deeper has its default type. */
enum { DEEPEST_UNTYPED = 32 };

bool hlsl_is_unsuffixed(Hlsl *hlsl, const Node *node)
{
    return node->kind == NODE_CONSTANT && node->qualifiers == &hlsl->language->literal;
}

/* 0 unless it is an untyped literal that is no constant. */
static uint32_t untyped_depth(const Hlsl *hlsl, const Node *node)
{
    const Map *results = &hlsl->expressions->literal_results;
    return node && results->count ? (uint32_t)map_get(results, map_key(node)).number : 0;
}

bool hlsl_is_literal(Hlsl *hlsl, const Node *node)
{
    return hlsl->conventions.untyped_literals && (hlsl_is_unsuffixed(hlsl, node) || untyped_depth(hlsl, node));
}

Node *hlsl_settled(Hlsl *hlsl, Node *node)
{
    if (!hlsl_is_literal(hlsl, node))
        return node;
    if (node->kind != NODE_CONSTANT)
        return node_copy(hlsl->arena, node);
    Node *typed = node_copy(hlsl->arena, node);
    typed->qualifiers = CONSTANT;
    return hlsl_rounded(hlsl, typed);
}

static Node *marked(Hlsl *hlsl, Node *node)
{
    if (node->kind == NODE_CONSTANT && node->type->scalar != SCALAR_BOOL)
        node->qualifiers = &hlsl->language->literal;
    return node;
}

static Constant narrowest(int64_t value)
{
    Scalar scalar = SCALAR_INT64;
    if (value >= INT32_MIN && value <= INT32_MAX)
        scalar = SCALAR_INT;
    else if (value >= 0 && value <= UINT32_MAX)
        scalar = SCALAR_UINT;
    return constant_integer(scalar, (uint64_t)value);
}

static Constant integer_literal(Hlsl *hlsl, Constant written, Suffix suffix)
{
    uint64_t value = written.natural;
    bool is_unsigned = suffix == SUFFIX_UNSIGNED || (suffix != SUFFIX_NONE && scalar_is_unsigned(written.scalar));
    if (suffix == SUFFIX_SHORT)
        return written;
    /* glslang takes a single L for a 32-bit suffix, and DXC for a 64-bit one. */
    bool is_long = suffix == SUFFIX_LONG && (hlsl->conventions.long_is_64_bits || scalar_bits(written.scalar) == 64);
    if (is_long || value > UINT32_MAX)
        return constant_integer(is_unsigned || value > INT64_MAX ? SCALAR_UINT64 : SCALAR_INT64, value);
    return is_unsigned ? constant_integer(SCALAR_UINT, value) : narrowest((int64_t)value);
}

static Constant real_literal(const Hlsl *hlsl, Constant written, Suffix suffix)
{
    if (suffix == SUFFIX_HALF)
        written.scalar = hlsl_half_scalar(hlsl);
    else
        written.scalar = suffix == SUFFIX_LONG ? SCALAR_DOUBLE : SCALAR_FLOAT;
    return written;
}

Node *hlsl_literal(Hlsl *hlsl, const Expr *expression)
{
    Constant value = expression->literal;
    if (value.scalar == SCALAR_NONE) {
        value.string = arena_string(hlsl->arena, value.string, strlen(value.string));
        return node_constant(hlsl->arena, expression->at, type_bare(TYPE_STRING), arena_clone(hlsl->arena, &value));
    }
    if (scalar_is_integer(value.scalar))
        value = integer_literal(hlsl, value, expression->suffix);
    else if (scalar_is_float(value.scalar))
        value = real_literal(hlsl, value, expression->suffix);
    Node *node = build_literal(&hlsl->sema, expression->at, value);
    return expression->suffix == SUFFIX_NONE ? marked(hlsl, node) : node;
}

static double nearest_half(double value)
{
    enum { FRACTION_BITS = 10, LEAST_EXPONENT = -14 };
    if (value == 0 || !isfinite(value))
        return value;
    int exponent = MAX(ilogb(value), LEAST_EXPONENT);
    return ldexp(nearbyint(ldexp(value, FRACTION_BITS - exponent)), exponent - FRACTION_BITS);
}

/* Constants are folded in double, as glslang folds them. DXC rounds each result to its type. */
Node *hlsl_rounded(Hlsl *hlsl, Node *node)
{
    const Type *type = node->type;
    if (node->kind != NODE_CONSTANT || !hlsl->conventions.rounds_constants || !type_is_numeric(type) ||
        (type->scalar != SCALAR_FLOAT16 && type->scalar != SCALAR_FLOAT) || hlsl_is_literal(hlsl, node))
        return node;
    Constant *values = arena_duplicate(hlsl->arena, node->values, component_count(type) * sizeof *values);
    for (uint32_t index = 0; index < component_count(type); index++) {
        if (type->scalar == SCALAR_FLOAT16)
            values[index].real = nearest_half(values[index].real);
        values[index] = constant_from_bits(type->scalar, constant_bits(values[index]));
    }
    node->values = values;
    return node;
}

Node *hlsl_keep_untyped(Hlsl *hlsl, Node *result, const Node *left, const Node *right)
{
    if (!hlsl_is_literal(hlsl, left) || (right && !hlsl_is_literal(hlsl, right)))
        return result;
    if (result->kind == NODE_CONSTANT)
        return marked(hlsl, result);
    uint32_t depth = MAX(untyped_depth(hlsl, left), untyped_depth(hlsl, right)) + 1;
    bool is_number = result->type->kind == TYPE_SCALAR && result->type->scalar != SCALAR_BOOL;
    if (is_number && depth <= DEEPEST_UNTYPED)
        map_slot(hlsl->arena, &hlsl->expressions->literal_results, map_key(result))->number = depth;
    return result;
}

static Node *operand_as(Hlsl *hlsl, Node *operand, Scalar to)
{
    Node *anew = hlsl_literal_as(hlsl, operand, to);
    return anew ? anew : hlsl_rounded(hlsl, build_conversion(&hlsl->sema, operand, to));
}

Node *hlsl_literal_as(Hlsl *hlsl, Node *node, Scalar to)
{
    bool is_choice = node->kind == NODE_SELECTION;
    if (!untyped_depth(hlsl, node) || (!is_choice && !(scalar_is_float(node->type->scalar) && scalar_is_float(to))))
        return NULL;
    Node *copy = node_copy(hlsl->arena, node);
    copy->type = type_scalar(to);
    for (uint32_t index = is_choice ? 1 : 0; index < node_child_count(copy); index++)
        *node_child(copy, index) = operand_as(hlsl, *node_child(copy, index), to);
    return copy;
}

static Node *widened(Hlsl *hlsl, const Node *literal, Scalar scalar)
{
    return node_scalar(hlsl->arena, literal->at, constant_convert(*literal->values, scalar));
}

/* Integers are computed in 64 bits, as DXC does. With glslang's conventions only a minus sign is, so that -2147483648
   is an int. */
Node *hlsl_fold_literals(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right)
{
    if (!hlsl_is_unsuffixed(hlsl, left) || (right && !hlsl_is_unsuffixed(hlsl, right)))
        return NULL;
    if (!hlsl->conventions.folds_literals_in_64_bits && operation != OP_NEGATE)
        return NULL;
    Scalar scalar = MAX(SCALAR_INT64, MAX(left->type->scalar, right ? right->type->scalar : SCALAR_NONE));
    Node *wide = widened(hlsl, left, scalar);
    Node *folded = right ? build_binary(&hlsl->sema, at, operation, wide, widened(hlsl, right, scalar))
                         : build_unary(&hlsl->sema, at, operation, wide);
    if (!folded || folded->kind != NODE_CONSTANT)
        return NULL;
    if (folded->type->scalar == SCALAR_INT64)
        folded = node_scalar(hlsl->arena, folded->at, narrowest(folded->values->integer));
    return marked(hlsl, folded);
}
