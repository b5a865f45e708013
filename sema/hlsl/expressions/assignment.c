/* Assignments and increments, and the check that their operand is a modifiable lvalue. */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/order.h"
#include "sema/hlsl/resources/resources.h"

static bool repeats_component(const Node *swizzle)
{
    uint64_t seen = 0;
    vector_each (index, &swizzle->right->list) {
        uint64_t bit = BIT(swizzle->right->list.items[index]->values->natural);
        if (seen & bit)
            return true;
        seen |= bit;
    }
    return false;
}

static bool repeats_element(const HlslPlace *place)
{
    uint64_t seen = 0;
    for (uint32_t index = 0; index < place->count; index++) {
        uint64_t bit = BIT(place->rows[index] * MAX_COMPONENTS + place->columns[index]);
        if (seen & bit)
            return true;
        seen |= bit;
    }
    return false;
}

static const char *variable_problem(Hlsl *hlsl, const Node *node)
{
    Storage storage = node->qualifiers->storage;
    if (storage == STORAGE_UNIFORM)
        return "a uniform";
    if (storage == STORAGE_INPUT)
        return "a shader input";
    if (storage == STORAGE_CONST || storage == STORAGE_READ_ONLY ||
        map_get(&hlsl->language->read_only, map_key(node->symbol)).number)
        return "a constant";
    return NULL;
}

/* NULL for a modifiable lvalue; else what it is, to follow "cannot write to". `*base` is the value that holds it. */
static const char *write_problem(Hlsl *hlsl, Node *node, Node **base)
{
    for (const HlslPlace *place = hlsl_place_of(hlsl, node);; place = NULL) {
        *base = node;
        bool is_swizzle = !place && node->operation == OP_VECTOR_SWIZZLE;
        if ((place && repeats_element(place)) || (is_swizzle && repeats_component(node)))
            return "a swizzle that repeats a component";
        if (!place && !node_is_access(node))
            break;
        node = place ? place->base : node->left;
        if (node->type->kind == TYPE_REFERENCE)
            return NULL;
        const HlslWord *buffer = hlsl_buffer_word(node->type);
        if (buffer)
            return buffer->writable || buffer->class_ == HLSL_APPEND_BUFFER ? NULL : "a read-only buffer";
        if (node->type->kind == TYPE_BLOCK && (node->qualifiers->flags & QUAL_READONLY))
            return "a read-only buffer";
    }
    if (node->kind == NODE_SYMBOL)
        return variable_problem(hlsl, node);
    if (hlsl_is_texel(node))
        return NULL;
    return node->kind == NODE_CONSTANT ? "a constant" : "a computed value";
}

bool hlsl_is_writable(Hlsl *hlsl, Node *node)
{
    Node *base = NULL;
    return !write_problem(hlsl, node, &base);
}

static bool is_parameter_of(const Function *function, const Symbol *symbol)
{
    vector_each (index, &function->parameters)
        if (function->parameters.items[index].name == symbol->name)
            return true;
    return false;
}

bool hlsl_check_writable(Hlsl *hlsl, Location at, const char *token, Node *node)
{
    if (node_is_error(node))
        return false;
    Node *base = NULL;
    const char *problem = write_problem(hlsl, node, &base);
    if (problem)
        report_error(hlsl->context, at, token, "cannot write to %s", problem);
    const HlslFrame *frame = hlsl_frame(hlsl);
    if (base->kind == NODE_SYMBOL && base->symbol == frame->this_)
        ((HlslFunction *)frame->function->extra)->writes_this = true;
    bool assigns_buffer = type_innermost(node->type)->kind == TYPE_BLOCK && base->kind == NODE_SYMBOL;
    if (assigns_buffer && frame->function && is_parameter_of(frame->function, base->symbol))
        map_slot(hlsl->arena, &hlsl->expressions->buffer_assigners, map_key(frame->function))->number = true;
    return !problem;
}

static bool yields_its_target(const Node *node)
{
    return (node->kind == NODE_BINARY && operation_assigns(node->operation)) || node->operation == OP_PRE_INCREMENT ||
           node->operation == OP_PRE_DECREMENT;
}

static bool shortens_vector(const Node *node)
{
    if (node->operation != OP_CONSTRUCT || node->kind != NODE_LIST || node->list.count != 1)
        return false;
    const Type *whole = node->list.items[0]->type;
    return whole->kind == TYPE_VECTOR && node->type->kind != TYPE_MATRIX && whole->scalar == node->type->scalar &&
           whole->rows > node->type->rows;
}

Node *hlsl_target(Hlsl *hlsl, Node *node, Node **prelude)
{
    if (shortens_vector(node)) {
        Path swizzle = {.name = name_intern(hlsl->context, "xyz", node->type->rows), .at = node->at};
        return hlsl_member(hlsl, node->list.items[0], &swizzle);
    }
    if (node->operation == OP_COMMA && node->kind == NODE_LIST && yields_its_target(vector_last(&node->list))) {
        for (uint32_t index = 0; index + 1 < node->list.count; index++)
            hlsl_run_first(hlsl, prelude, node->list.items[index]);
        node = vector_last(&node->list);
    }
    if (!yields_its_target(node))
        return node;
    Node **written = node->kind == NODE_UNARY ? &node->operand : &node->left;
    *written = hlsl_stable_target(hlsl, *written, prelude);
    hlsl_run_first(hlsl, prelude, node);
    return node_copy(hlsl->arena, *written);
}

/* Shared sema spreads a target's precision over the arithmetic that computes its value, which HLSL does not. */
static Node *store_value(Hlsl *hlsl, Location at, Node *target, Node *value)
{
    if (!type_is_numeric(target->type) && !sema_check_object_size(&hlsl->sema, at, target->type))
        return node_error(hlsl->arena, at);
    bool is_arithmetic = value->kind == NODE_BINARY && !node_is_access(value);
    if (is_arithmetic && target->qualifiers->precision && !value->qualifiers->precision)
        target = hlsl_at_full_precision(hlsl, target);
    return hlsl_store(hlsl, at, target, value);
}

Node *hlsl_initialize(Hlsl *hlsl, Location at, Symbol *variable, Node *value)
{
    return store_value(hlsl, at, node_symbol(hlsl->arena, at, variable), value);
}

Node *hlsl_insert_bits(Hlsl *hlsl, Location at, Node *word, Node *value, const HlslField *field)
{
    Sema *sema = &hlsl->sema;
    Scalar scalar = field->type->scalar == SCALAR_BOOL ? SCALAR_UINT : field->type->scalar;
    value = build_conversion(sema, value, scalar);
    assert(field->width > 0);
    uint64_t mask = (UINT64_MAX >> (64 - field->width)) << field->offset;
    Node *bits = build_binary(sema, at, OP_SHIFT_LEFT, value, node_uint(hlsl->arena, at, field->offset));
    bits = build_binary(sema, at, OP_AND, bits, node_scalar(hlsl->arena, at, constant_integer(scalar, mask)));
    if (!word)
        return bits;
    Node *others = build_binary(sema, at, OP_AND, word, node_scalar(hlsl->arena, at, constant_integer(scalar, ~mask)));
    return build_binary(sema, at, OP_OR, others, bits);
}

static Node *store_place(Hlsl *hlsl, Location at, Node *target, Node *value)
{
    Node *prelude = NULL;
    if (value->kind != NODE_SYMBOL)
        value = hlsl_hold(hlsl, at, "intermVec", value, &prelude);
    target = hlsl_stable_target(hlsl, target, &prelude);
    const HlslPlace *place = hlsl_place_of(hlsl, target);
    if (place->bitfield) {
        Node *word = hlsl_insert_bits(hlsl, at, node_copy(hlsl->arena, place->base), value, place->bitfield);
        hlsl_run_first(hlsl, &prelude, hlsl_assign(hlsl, at, OP_ASSIGN, node_copy(hlsl->arena, place->base), word));
        return hlsl_after(hlsl, prelude, target);
    }
    for (uint32_t index = 0; index < place->count; index++) {
        Node *element = hlsl_matrix_component(hlsl, at, place->base, place->rows[index], place->columns[index]);
        Node *component = hlsl_part(hlsl, at, node_copy(hlsl->arena, value), index);
        hlsl_run_first(hlsl, &prelude, build_assignment(&hlsl->sema, at, OP_ASSIGN, element, component));
    }
    return hlsl_after(hlsl, prelude, value);
}

static Node *store(Hlsl *hlsl, Location at, Node *target, Node *value)
{
    value = hlsl_convert_to(hlsl, at, "=", value, target->type, target->qualifiers);
    if (node_is_error(value))
        return value;
    if (hlsl_place_of(hlsl, target))
        return store_place(hlsl, at, target, value);
    if (hlsl_is_texel(target))
        return hlsl_store_texel(hlsl, at, OP_ASSIGN, target, value);
    return store_value(hlsl, at, target, value);
}

/* target = target op value, with the target's indices evaluated once. */
static Node *expand_compound(Hlsl *hlsl, Location at, Operation operation, Node *target, Node *value)
{
    Node *prelude = NULL;
    if (node_has_side_effects(&hlsl->sema, value))
        value = hlsl_hold(hlsl, at, "@once", value, &prelude);
    target = hlsl_stable_target(hlsl, target, &prelude);
    Node *result = hlsl_binary(hlsl, at, operation, node_copy(hlsl->arena, target), value);
    return hlsl_after(hlsl, prelude, store(hlsl, at, target, result));
}

static bool converts_exactly(const Node *value, Scalar to)
{
    if (value->kind != NODE_CONSTANT)
        return false;
    for (uint32_t index = 0; index < component_count(value->type); index++) {
        Constant given = value->values[index];
        if (!constant_equal(given, constant_convert(constant_convert(given, to), given.scalar)))
            return false;
    }
    return true;
}

/* Whether converting the value to the target's scalar first, as glslang does, gives what HLSL's rule gives: to compute
   in the common type and convert the result. */
static bool can_convert_first(Hlsl *hlsl, Operation operation, Node *target, Node *value)
{
    Scalar own = target->type->scalar;
    Scalar common = hlsl_common_scalar(hlsl, (Node *[]){target, value}, 2);
    if (own == SCALAR_BOOL)
        return false;
    if (common == own || operation == OP_SHIFT_LEFT || operation == OP_SHIFT_RIGHT)
        return true;
    if (scalar_is_integer(common) && scalar_is_integer(own))
        return operation != OP_DIVIDE && operation != OP_MOD;
    return operation != OP_MOD && converts_exactly(value, own);
}

_Static_assert(OP_REMAINDER + 1 == OP_SHIFT_LEFT && OP_SHIFT_LEFT < OP_SHIFT_RIGHT && OP_SHIFT_RIGHT < OP_AND &&
                   OP_AND < OP_OR && OP_OR < OP_XOR,
               "the operators on integers follow the arithmetic ones");

/* Whether one node of the tree, such as OP_ADD_ASSIGN, computes what HLSL's compound assignment does. */
static bool has_compound_form(Hlsl *hlsl, Operation operation, Node *target, Node *value)
{
    const Type *type = target->type;
    bool needs_integers = operation >= OP_SHIFT_LEFT;
    if (needs_integers && (scalar_is_float(type->scalar) || scalar_is_float(value->type->scalar)))
        return false;
    if (type->kind == TYPE_MATRIX) {
        bool is_native = hlsl_is_native_matrix(type) && operation != OP_MOD;
        if (!is_native || (operation == OP_MULTIPLY && component_count(value->type) > 1))
            return false;
    }
    return !hlsl_place_of(hlsl, target) && hlsl_converts(value->type, type) &&
           can_convert_first(hlsl, operation, target, value);
}

static Node *compound(Hlsl *hlsl, Location at, Operation operation, Node *target, Node *value)
{
    Operation within = operation_of_assignment(operation);
    const Type *type = target->type;
    if (!type_is_numeric(type) || !type_is_numeric(value->type) || !has_compound_form(hlsl, within, target, value))
        return expand_compound(hlsl, at, within, target, value);
    if (within == OP_SHIFT_LEFT || within == OP_SHIFT_RIGHT)
        value = hlsl_shift_count(hlsl, at, value, type->scalar);
    else
        value = hlsl_convert_scalar(hlsl, value, type->scalar);
    bool spreads = component_count(value->type) == 1 && value->type != type;
    value = hlsl_reshape(hlsl, value, spreads ? type_scalar(type->scalar) : type, target->qualifiers);
    if (hlsl_is_texel(target))
        return hlsl_store_texel(hlsl, at, operation, target, value);
    if (operation == OP_MOD_ASSIGN && hlsl_takes_remainder(hlsl, type->scalar))
        operation = OP_REMAINDER_ASSIGN;
    Node *result = build_assignment(&hlsl->sema, at, operation, target, value);
    return result ? result : expand_compound(hlsl, at, within, target, value);
}

/* Casts that can be written through. */

static bool is_matrix_corner(const Type *corner, const Type *whole)
{
    return corner->kind == TYPE_MATRIX && whole->kind == TYPE_MATRIX && corner->scalar == whole->scalar &&
           corner->rows <= whole->rows && corner->columns <= whole->columns;
}

void hlsl_note_cast(Hlsl *hlsl, Node *cast, Node *operand)
{
    const Type *to = cast->type;
    const Type *from = operand->type;
    if (node_is_error(cast) || node_base(cast)->kind == NODE_SYMBOL || node_base(operand)->kind != NODE_SYMBOL)
        return;
    bool regroups = !(type_is_numeric(to) && type_is_numeric(from)) && to->kind != TYPE_VOID && !type_is_opaque(to) &&
                    hlsl_flat_count(to) == hlsl_flat_count(from);
    if (regroups || is_matrix_corner(to, from))
        map_slot(hlsl->arena, &hlsl->expressions->cast_operands, map_key(cast))->pointer = operand;
}

Node *hlsl_cast_operand(Hlsl *hlsl, const Node *node)
{
    return map_get(&hlsl->expressions->cast_operands, map_key(node)).pointer;
}

Node *hlsl_store_through_cast(Hlsl *hlsl, Location at, Node *operand, Node *value)
{
    const Type *type = value->type;
    if (!is_matrix_corner(type, operand->type))
        return hlsl_assign(hlsl, at, OP_ASSIGN, operand, hlsl_cast(hlsl, at, value, operand->type));
    Node *stores = NULL;
    for (uint32_t row = 0; row < type->columns; row++) {
        for (uint32_t column = 0; column < type->rows; column++) {
            Node *element = hlsl_matrix_component(hlsl, at, operand, row, column);
            Node *component = hlsl_matrix_component(hlsl, at, value, row, column);
            hlsl_run_first(hlsl, &stores, hlsl_assign(hlsl, at, OP_ASSIGN, element, component));
        }
    }
    return stores;
}

/* (copy = (T)operand, copy op= value, operand = copy, copy) */
static Node *assign_cast(Hlsl *hlsl, Location at, Operation operation, Node *cast, Node *value)
{
    Node *steps = NULL;
    Node *operand = hlsl_cast_operand(hlsl, cast);
    if (!hlsl_check_writable(hlsl, at, hlsl_operator_token(operation), operand))
        return node_error(hlsl->arena, at);
    value = hlsl_value_before_target(hlsl, operand, value, &steps);
    operand = hlsl_stable_target(hlsl, operand, &steps);
    Symbol *copy = sema_temporary(&hlsl->sema, at, "@cast", cast->type, TEMPORARY);
    if (operation != OP_ASSIGN) {
        Node *before = hlsl_cast(hlsl, at, node_copy(hlsl->arena, operand), cast->type);
        hlsl_run_first(hlsl, &steps, hlsl_initialize(hlsl, at, copy, before));
    }
    Node *assignment = hlsl_assign(hlsl, at, operation, node_symbol(hlsl->arena, at, copy), value);
    if (node_is_error(assignment))
        return assignment;
    hlsl_run_first(hlsl, &steps, assignment);
    hlsl_run_first(hlsl, &steps, hlsl_store_through_cast(hlsl, at, operand, node_symbol(hlsl->arena, at, copy)));
    return hlsl_after(hlsl, steps, node_symbol(hlsl->arena, at, copy));
}

Node *hlsl_assign(Hlsl *hlsl, Location at, Operation operation, Node *target, Node *value)
{
    const char *token = hlsl_operator_token(operation);
    if (node_is_error(target) || node_is_error(value))
        return node_error(hlsl->arena, at);
    if (type_is_record(target->type) && operation != OP_ASSIGN) {
        Node *overloaded = hlsl_call_operator(hlsl, at, token, (Node *[]){target, value}, 2);
        if (overloaded)
            return overloaded;
    }
    if (hlsl_cast_operand(hlsl, target))
        return assign_cast(hlsl, at, operation, target, value);
    Node *prelude = NULL;
    value = hlsl_value_before_target(hlsl, target, value, &prelude);
    hlsl_note_write(hlsl);
    target = hlsl_target(hlsl, target, &prelude);
    if (!hlsl_check_writable(hlsl, at, token, target))
        return node_error(hlsl->arena, at);
    Node *result =
        operation == OP_ASSIGN ? store(hlsl, at, target, value) : compound(hlsl, at, operation, target, value);
    return hlsl_after(hlsl, prelude, result);
}

static Node *increment(Hlsl *hlsl, Location at, Operation operation, Node *target)
{
    const char *token = hlsl_operator_token(operation);
    const Type *type = target->type;
    if (type->scalar == SCALAR_BOOL)
        return sema_error(&hlsl->sema, at, token, "the operator does not apply to '%s'", sema_spell(&hlsl->sema, type));
    if (!hlsl_check_writable(hlsl, at, token, target))
        return node_error(hlsl->arena, at);
    if (!hlsl_place_of(hlsl, target) && hlsl_is_texel(target))
        return hlsl_store_texel(hlsl, at, operation, target, NULL);
    if (!hlsl_place_of(hlsl, target) && (type->kind != TYPE_MATRIX || hlsl_is_native_matrix(type)))
        return build_unary(&hlsl->sema, at, operation, target);

    Operation step = operation == OP_PRE_INCREMENT || operation == OP_POST_INCREMENT ? OP_ADD : OP_SUBTRACT;
    Node *one = build_filled(&hlsl->sema, at, type_scalar(type->scalar), constant_bool(true));
    if (operation == OP_PRE_INCREMENT || operation == OP_PRE_DECREMENT)
        return expand_compound(hlsl, at, step, target, one);
    Node *prelude = NULL;
    target = hlsl_stable_target(hlsl, target, &prelude);
    Node *before = hlsl_hold(hlsl, at, "@before", node_copy(hlsl->arena, target), &prelude);
    hlsl_run_first(hlsl, &prelude, expand_compound(hlsl, at, step, target, one));
    return hlsl_after(hlsl, prelude, before);
}

Node *hlsl_increment(Hlsl *hlsl, Location at, Operation operation, Node *target)
{
    Node *prelude = NULL;
    target = hlsl_target(hlsl, target, &prelude);
    hlsl_note_write(hlsl);
    Node *result = increment(hlsl, at, operation, target);
    return hlsl_after(hlsl, prelude, result);
}
