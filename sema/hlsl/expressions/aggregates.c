/* Elementwise conversion: casts and initializer lists flatten their operands to scalars, and build the new type from
   those in order. So `(float4)s` and `float4 v = {s}` both work on a `struct { float2 a; int b[2]; } s`. */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/order.h"
#include "sema/hlsl/resources/resources.h"

/* The scalars, vectors and objects that a value is being built from. */
typedef struct Supply {
    Hlsl *hlsl;
    Location at;
    Nodes leaves;
    uint32_t next;
    uint32_t component; /* of the next leaf */
    Node *repeated;     /* a scalar that stands for all of them, or NULL */
    Node *prelude;
    bool by_words; /* bitfields that share a member count as that one scalar */
    bool has_failed;
} Supply;

static bool has_parts(const Type *type)
{
    if (type->kind == TYPE_STRUCT)
        return !hlsl_is_descriptor(type);
    return type->kind == TYPE_ARRAY || hlsl_struct_scope(type);
}

static const HlslScope *scope_with_bitfields(const Type *type)
{
    const HlslScope *scope = hlsl_struct_scope(type);
    return scope && scope->has_bitfields ? scope : NULL;
}

uint64_t hlsl_flat_count(const Type *type)
{
    if (type_is_numeric(type))
        return component_count(type);
    if (type->kind == TYPE_ARRAY)
        return type->extent->size * hlsl_flat_count(type->element);
    if (!has_parts(type))
        return 1;
    HlslScope *scope = hlsl_struct_scope(type);
    if (scope && scope->is_counted)
        return scope->flat_count;
    uint64_t count = 0;
    for (uint32_t index = 0; index < (scope ? scope->fields.count : type_part_count(type)); index++)
        count += hlsl_flat_count(scope ? scope->fields.items[index]->type : type_part(type, index));
    if (scope) {
        scope->flat_count = count;
        scope->is_counted = scope->is_complete;
    }
    return count;
}

static void add_leaves(Supply *supply, Node *value)
{
    Hlsl *hlsl = supply->hlsl;
    const Type *type = value->type;
    if (type->kind != TYPE_MATRIX && !has_parts(type)) {
        vector_push(&hlsl->context->scratch, &supply->leaves, value);
        return;
    }
    if (!hlsl_flat_count(type))
        return;
    const HlslScope *scope = supply->by_words ? NULL : scope_with_bitfields(type);
    uint32_t count = scope ? scope->fields.count : type_part_count(type);
    for (uint32_t index = 0; index < count; index++) {
        Node *whole = node_copy(hlsl->arena, value);
        add_leaves(supply, scope ? hlsl_field(hlsl, supply->at, whole, scope->fields.items[index])
                                 : hlsl_part(hlsl, supply->at, whole, index));
    }
}

static Node *mismatch(Supply *supply, const Type *from, const Type *to)
{
    Sema *sema = &supply->hlsl->sema;
    if (!supply->has_failed)
        report_error(sema->context, supply->at, sema_spell(sema, to), "cannot convert '%s' to '%s'",
                     sema_spell(sema, from), sema_spell(sema, to));
    supply->has_failed = true;
    return node_error(sema->arena, supply->at);
}

/* The next scalar or object, not yet converted. */
static Node *take_one(Supply *supply)
{
    Hlsl *hlsl = supply->hlsl;
    if (supply->repeated)
        return node_copy(hlsl->arena, supply->repeated);
    assert(supply->next < supply->leaves.count);
    Node *leaf = supply->leaves.items[supply->next];
    if (leaf->type->kind == TYPE_VECTOR)
        leaf = hlsl_part(hlsl, supply->at, node_copy(hlsl->arena, leaf), supply->component);
    if (++supply->component >= supply->leaves.items[supply->next]->type->rows) {
        supply->next++;
        supply->component = 0;
    }
    return leaf;
}

static Node *take_single(Supply *supply, const Type *type)
{
    /* A ConstantBuffer counts as its members, which may be none, but cannot be made of them. */
    if (type->kind == TYPE_BLOCK && has_parts(type))
        return mismatch(supply, type_of_record(supply->hlsl->arena, TYPE_STRUCT, type->record), type);
    Node *value = take_one(supply);
    Node *converted = hlsl_convert(supply->hlsl, supply->at, value, type);
    return converted ? converted : mismatch(supply, value->type, type);
}

static Node *take_vector(Supply *supply, const Type *type)
{
    const Node *leaf = supply->repeated ? NULL : supply->leaves.items[supply->next];
    if (leaf && !supply->component && leaf->type->kind == TYPE_VECTOR && leaf->type->rows == type->rows)
        return hlsl_convert(supply->hlsl, supply->at, supply->leaves.items[supply->next++], type);
    /* glslang converts a piece of a vector as a whole. */
    bool is_piece = leaf && leaf->type->kind == TYPE_VECTOR && supply->component + type->rows <= leaf->type->rows;
    Scalar scalar = is_piece ? leaf->type->scalar : type->scalar;
    Node *components[MAX_COMPONENTS];
    for (uint32_t index = 0; index < type->rows; index++)
        components[index] = take_single(supply, type_scalar(scalar));
    Node *vector =
        build_constructor(&supply->hlsl->sema, supply->at, type_vector(scalar, type->rows), components, type->rows);
    return hlsl_convert(supply->hlsl, supply->at, vector, type);
}

static Node *take(Supply *supply, const Type *type);

static Node *take_bitfields(Supply *supply, const HlslScope *scope, const Type *type, Node **members)
{
    Hlsl *hlsl = supply->hlsl;
    vector_each (index, &scope->fields) {
        const HlslField *field = scope->fields.items[index];
        Node *value = take(supply, field->type);
        if (field->width)
            value = hlsl_insert_bits(hlsl, supply->at, members[field->member], value, field);
        members[field->member] = value;
    }
    for (uint32_t index = 0; index < type_part_count(type); index++)
        if (!members[index])
            members[index] = hlsl_zero(hlsl, supply->at, type_part(type, index));
    return build_constructor(&hlsl->sema, supply->at, type, members, type_part_count(type));
}

static Node *take(Supply *supply, const Type *type)
{
    Hlsl *hlsl = supply->hlsl;
    if (type->kind == TYPE_VECTOR)
        return take_vector(supply, type);
    if (type->kind != TYPE_MATRIX && type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT)
        return take_single(supply, type);
    if (!hlsl_flat_count(type))
        return build_filled(&hlsl->sema, supply->at, type, constant_bool(false));
    uint32_t count = type_part_count(type);
    Node **parts = arena_array(&hlsl->context->scratch, Node *, count);
    const HlslScope *scope = supply->by_words ? NULL : scope_with_bitfields(type);
    if (scope)
        return take_bitfields(supply, scope, type, parts);
    for (uint32_t index = 0; index < count; index++)
        parts[index] = take(supply, type_part(type, index));
    return build_constructor(&hlsl->sema, supply->at, type, parts, count);
}

Node *hlsl_regroup(Hlsl *hlsl, Location at, const Type *type, Node *const *sources, uint32_t count)
{
    Supply supply = {.hlsl = hlsl, .at = at};
    Node **operands = arena_duplicate(&hlsl->context->scratch, (const void *)sources, count * sizeof(Node *));
    hlsl_order_operands(hlsl, (OrderedOperands){.items = operands, .count = count}, &supply.prelude);
    sources = operands;
    uint32_t ordered = 0; /* the sources up to the last one that has an effect are all evaluated first, in order */
    for (uint32_t index = 1; index < count; index++)
        if (node_has_side_effects(&hlsl->sema, sources[index]))
            ordered = index + 1;
    for (uint32_t index = 0; index < count; index++) {
        Node *source = sources[index];
        if (index < ordered && source->kind != NODE_CONSTANT && type_is_numeric(source->type))
            source = hlsl_hold(hlsl, at, "@once", source, &supply.prelude);
        else if (source->type->kind != TYPE_SCALAR)
            source = hlsl_evaluate_once(hlsl, source, &supply.prelude);
        add_leaves(&supply, source);
    }
    Node *value = take(&supply, type);
    if (value->operation == OP_CONSTRUCT && type->kind == TYPE_ARRAY)
        value->flags |= NODE_NAMED_AS_FLOAT;
    return supply.has_failed ? node_error(hlsl->arena, at) : hlsl_after(hlsl, supply.prelude, value);
}

static bool has_bitfields(const Type *type)
{
    return scope_with_bitfields(type) != NULL;
}

Node *hlsl_cast_words(Hlsl *hlsl, Location at, const Type *type, Node *source)
{
    const Type *from = source->type;
    bool packs = type_is_numeric(type) && type_contains(from, has_bitfields);
    bool unpacks =
        type_is_numeric(from) && type_contains(type, has_bitfields) && component_count(from) < hlsl_flat_count(type);
    if (!(packs || unpacks) || type_contains_opaque(packs ? from : type) ||
        type_scalar_count(from) < type_scalar_count(type))
        return NULL;
    Supply supply = {.hlsl = hlsl, .at = at, .by_words = true};
    add_leaves(&supply, hlsl_evaluate_once(hlsl, source, &supply.prelude));
    Node *value = take(&supply, type);
    return supply.has_failed ? node_error(hlsl->arena, at) : hlsl_after(hlsl, supply.prelude, value);
}

static bool is_not_data(const Type *type)
{
    return type_is_opaque(type) || type->kind == TYPE_BLOCK || type->kind == TYPE_REFERENCE || type->kind == TYPE_SPIRV;
}

/* Objects have no value to be set to, so they are left as they are in a temporary whose other parts are filled. */
static void fill_in_place(Supply *supply, Node *target)
{
    Hlsl *hlsl = supply->hlsl;
    if (!type_contains(target->type, is_not_data)) {
        hlsl_run_first(hlsl, &supply->prelude, hlsl_store(hlsl, supply->at, target, take(supply, target->type)));
        return;
    }
    if (!is_not_data(type_innermost(target->type)))
        for (uint32_t index = 0; index < type_part_count(target->type); index++)
            fill_in_place(supply, hlsl_part(hlsl, supply->at, node_copy(hlsl->arena, target), index));
}

Node *hlsl_fill(Hlsl *hlsl, Location at, const Type *type, Node *scalar)
{
    Supply supply = {.hlsl = hlsl, .at = at, .repeated = scalar, .by_words = true};
    bool has_objects = type_contains(type, is_not_data);
    if (scalar->kind == NODE_CONSTANT && !has_objects && !scalar->values->natural)
        return build_filled(&hlsl->sema, at, type, *scalar->values);
    if (scalar->kind != NODE_SYMBOL && scalar->kind != NODE_CONSTANT)
        supply.repeated = hlsl_hold(hlsl, at, "scalarCopy", scalar, &supply.prelude);
    Node *value = NULL;
    if (has_objects) {
        value = node_symbol(hlsl->arena, at, sema_temporary(&hlsl->sema, at, "@filled", type, TEMPORARY));
        fill_in_place(&supply, value);
    } else {
        value = take(&supply, type);
    }
    return hlsl_after(hlsl, supply.prelude, value);
}

Node *hlsl_zero(Hlsl *hlsl, Location at, const Type *type)
{
    if (!sema_check_object_size(&hlsl->sema, at, type))
        return node_error(hlsl->arena, at);
    return hlsl_fill(hlsl, at, type, node_int(hlsl->arena, at, 0));
}
