/* Tree builders for the expanders of intrinsics: temporaries, operators, bit casts, and the parts of composites. */
#include "sema/hlsl/intrinsics/call.h"

/* The most nodes of an expression that is repeated rather than saved, so that nested calls cannot multiply. */
enum { REPEATED_NODES = 400 };

Node *call_error(IntrinsicCall *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(call->hlsl->context, SEVERITY_ERROR, call->at, call->name, format, arguments);
    va_end(arguments);
    return node_error(call->arena, call->at);
}

Node *call_convert(IntrinsicCall *call, Node *argument, const Type *type)
{
    if (argument->type == type)
        return hlsl_settled(call->hlsl, argument);
    Node *converted = hlsl_convert(call->hlsl, call->at, argument, type);
    if (!converted)
        return call_error(call, "cannot convert an argument from '%s' to '%s'", sema_spell(call->sema, argument->type),
                          sema_spell(call->sema, type));
    /* glslang gives the constructor that reshapes an argument the qualifiers of the parameter. */
    bool reshaped = type_with_scalar(call->arena, argument->type, type->scalar) != type;
    if (reshaped && converted->operation == OP_CONSTRUCT && !qualifiers_constant(converted->qualifiers))
        converted->qualifiers = qualifiers_plain(STORAGE_PARAMETER_IN, PRECISION_NONE);
    return converted;
}

void call_run(IntrinsicCall *call, Node *step)
{
    if (!call->before)
        call->before = node_sequence(call->arena, call->at);
    node_append(call->arena, call->before, step);
}

Node *call_temporary(IntrinsicCall *call, const char *name, const Type *type)
{
    return node_symbol(call->arena, call->at, sema_temporary(call->sema, call->at, name, type, TEMPORARY));
}

Node *call_save(IntrinsicCall *call, const char *name, Node *value)
{
    Node *temporary = call_temporary(call, name, value->type);
    call_run(call, call_store(call, temporary, value));
    return node_copy(call->arena, temporary);
}

Node *call_hold(IntrinsicCall *call, Node *value)
{
    return value->kind == NODE_CONSTANT || value->kind == NODE_SYMBOL ? value : call_save(call, "@argument", value);
}

typedef struct Repetition {
    uint32_t node_count;
    bool is_harmless;
} Repetition;

static bool check_repetition(void *state, Node *node)
{
    Repetition *repetition = state;
    bool has_effect = operation_has_side_effects(node->operation) && !byte_buffer_sets_index(node);
    if (++repetition->node_count > REPEATED_NODES || has_effect)
        repetition->is_harmless = false;
    return repetition->is_harmless;
}

bool call_may_repeat(IntrinsicCall *call, Node *value)
{
    Repetition repetition = {.is_harmless = true};
    node_walk(call->hlsl->context, value, check_repetition, &repetition);
    return repetition.is_harmless;
}

Node *call_share(IntrinsicCall *call, Node *value)
{
    return call_may_repeat(call, value) ? value : call_hold(call, value);
}

Node *call_share_place(IntrinsicCall *call, Node *place)
{
    return call_may_repeat(call, place) ? place : hlsl_stable_target(call->hlsl, place, &call->before);
}

Node *call_builtin(IntrinsicCall *call, Operation operation, const Type *type, Node *const *arguments, uint32_t count)
{
    return build_builtin(call->sema, call->at, operation, type, TEMPORARY, arguments, count);
}

Node *call_unary(IntrinsicCall *call, Operation operation, Node *operand)
{
    return call_builtin(call, operation, operand->type, &operand, 1);
}

Node *call_binary(IntrinsicCall *call, Operation operation, Node *left, Node *right)
{
    Node *result = build_binary(call->sema, call->at, operation, left, right);
    assert(result); /* an expander passes only operands that fit */
    if (result->operation == OP_LOGICAL_AND || result->operation == OP_LOGICAL_OR)
        result->flags |= NODE_EAGER;
    return result;
}

Node *call_with_constant(IntrinsicCall *call, Operation operation, Node *left, int64_t right)
{
    Node *constant = build_filled(call->sema, call->at, left->type, constant_integer(SCALAR_INT64, (uint64_t)right));
    return call_binary(call, operation, left, constant);
}

Node *call_select(IntrinsicCall *call, Node *condition, Node *then, Node *otherwise)
{
    Node *selection = build_ternary(call->sema, call->at, condition, then, otherwise);
    if (selection != then && selection != otherwise && selection->kind == NODE_SELECTION)
        selection->flags |= NODE_EAGER;
    return selection;
}

Node *call_store(IntrinsicCall *call, Node *target, Node *value)
{
    return node_binary(call->arena, call->at, OP_ASSIGN, target->type, target, value);
}

Node *call_assign(IntrinsicCall *call, Node *target, Node *value)
{
    return hlsl_assign(call->hlsl, call->at, OP_ASSIGN, target, value);
}

Node *call_as(IntrinsicCall *call, Node *value, Scalar scalar)
{
    return build_conversion(call->sema, value, scalar);
}

static Operation bit_cast_operation(Scalar to)
{
    static const uint16_t operations[SCALAR_COUNT] = {
        [SCALAR_INT16] = OP_FLOAT16_BITS_TO_INT16,   [SCALAR_UINT16] = OP_FLOAT16_BITS_TO_UINT16,
        [SCALAR_INT] = OP_FLOAT_BITS_TO_INT,         [SCALAR_UINT] = OP_FLOAT_BITS_TO_UINT,
        [SCALAR_INT64] = OP_DOUBLE_BITS_TO_INT64,    [SCALAR_UINT64] = OP_DOUBLE_BITS_TO_UINT64,
        [SCALAR_FLOAT16] = OP_INT16_BITS_TO_FLOAT16, [SCALAR_FLOAT] = OP_INT_BITS_TO_FLOAT,
        [SCALAR_DOUBLE] = OP_INT64_BITS_TO_DOUBLE,
    };
    return operations[to];
}

/* A float constant is held as a double, which loses a signalling NaN and the payload of a half's. */
static bool survives_folding(const Node *value, Scalar scalar)
{
    for (uint32_t index = 0; index < value->type->rows; index++) {
        uint64_t bits = constant_bits(value->values[index]);
        if (constant_bits(constant_from_bits(scalar, bits)) != bits)
            return false;
    }
    return true;
}

/* glslang names the operation by its result alone, so the shared folding, which goes by the name, does not apply. */
Node *call_bit_cast(IntrinsicCall *call, Node *value, Scalar scalar)
{
    assert(scalar_bits(scalar) == scalar_bits(value->type->scalar));
    const Type *type = type_with_scalar(call->arena, value->type, scalar);
    if (value->kind != NODE_CONSTANT || !survives_folding(value, scalar))
        return node_unary(call->arena, value->at, bit_cast_operation(scalar), type, value);
    Constant *values = arena_array(call->arena, Constant, type->rows);
    for (uint32_t index = 0; index < type->rows; index++)
        values[index] = constant_from_bits(scalar, constant_bits(value->values[index]));
    return node_constant(call->arena, value->at, type, values);
}

Node *call_filled(IntrinsicCall *call, const Type *type, double value)
{
    return build_filled(call->sema, call->at, type, constant_real(SCALAR_DOUBLE, value));
}

Node *call_part(IntrinsicCall *call, Node *whole, uint32_t index)
{
    if (whole->type->kind == TYPE_SCALAR)
        return whole;
    if (type_is_record(whole->type))
        return build_member(call->sema, call->at, whole, index);
    if (whole->type->kind == TYPE_VECTOR && whole->type->rows == 1)
        return hlsl_convert(call->hlsl, call->at, whole, type_scalar(whole->type->scalar));
    Node *part = build_index(call->sema, call->at, whole, node_int(call->arena, call->at, (int32_t)index));
    return whole->type->kind == TYPE_MATRIX && whole->type->rows == 1 ? call_part(call, part, 0) : part;
}

Node *call_assemble(IntrinsicCall *call, const Type *type, Node **parts, uint32_t count)
{
    if (count == 1 && parts[0]->type == type)
        return parts[0];
    if (type->kind == TYPE_MATRIX)
        return hlsl_construct(call->hlsl, call->at, type, parts, count);
    return build_constructor(call->sema, call->at, type, parts, count);
}

Node *call_slice(IntrinsicCall *call, Node *vector, uint32_t first, uint32_t length)
{
    static const uint8_t components[MAX_COMPONENTS] = {0, 1, 2, 3};
    assert(first + length <= vector->type->rows);
    return build_swizzle(call->sema, call->at, vector, components + first, length);
}

Node *call_unfolded_swizzle(IntrinsicCall *call, Node *vector, const uint8_t *components, uint32_t count)
{
    Node *selectors = node_sequence(call->arena, call->at);
    for (uint32_t index = 0; index < count; index++)
        node_append(call->arena, selectors, node_int(call->arena, call->at, components[index]));
    const Type *type = type_scalar_or_vector(vector->type->scalar, count);
    return node_binary(call->arena, call->at, OP_VECTOR_SWIZZLE, type, vector, selectors);
}

static const Type *row_type(const Type *type)
{
    return type->kind == TYPE_MATRIX ? type_scalar_or_vector(type->scalar, type->rows) : type_scalar(type->scalar);
}

/* A row of one column is written through the one-component vector that it is. */
static Node *writable_part(IntrinsicCall *call, Node *whole, uint32_t index)
{
    Node *part = build_index(call->sema, call->at, whole, node_int(call->arena, call->at, (int32_t)index));
    return part->type->kind == TYPE_VECTOR && part->type->rows == 1 ? call_slice(call, part, 0, 1) : part;
}

Node *call_by_parts(IntrinsicCall *call, Expander *expand)
{
    enum { MAX_ARGUMENTS = 3 };
    _Static_assert(TYPE_SCALAR < TYPE_VECTOR && TYPE_VECTOR < TYPE_MATRIX, "the greatest kind is the shape");
    assert(call->count <= MAX_ARGUMENTS);
    Node **arguments = call->arguments;
    const Type *result = call->result;
    const Type *shape = type_scalar(SCALAR_FLOAT);
    for (uint32_t index = 0; index < call->count; index++)
        if (arguments[index]->type->kind > shape->kind)
            shape = arguments[index]->type;
    if (shape->kind == TYPE_SCALAR)
        return expand(call);
    Node *wholes[MAX_ARGUMENTS];
    for (uint32_t index = 0; index < call->count; index++) {
        bool in_place = shape->kind == TYPE_VECTOR || node_base(arguments[index])->kind == NODE_SYMBOL;
        wholes[index] = in_place ? call_share(call, arguments[index]) : call_hold(call, arguments[index]);
    }
    Node *results[MAX_COMPONENTS];
    Node *parts[MAX_ARGUMENTS];
    uint32_t part_count = type_part_count(shape);
    call->arguments = parts;
    call->result = result->kind == TYPE_VOID ? result : row_type(result);
    for (uint32_t part = 0; part < part_count; part++) {
        for (uint32_t index = 0; index < call->count; index++)
            parts[index] =
                wholes[index]->type->kind == shape->kind ? writable_part(call, wholes[index], part) : wholes[index];
        results[part] = expand(call);
        if (results[part] && node_is_error(results[part]))
            return results[part];
        if (result->kind == TYPE_VOID)
            call_run(call, results[part]);
    }
    call->arguments = arguments;
    call->result = result;
    if (result->kind == TYPE_VOID)
        return NULL;
    return call_assemble(call, type_with_scalar(call->arena, result, results[0]->type->scalar), results, part_count);
}
