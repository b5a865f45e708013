/* Vulkan binds each resource by itself, so a uniform struct that holds resources becomes one variable for each, as an
   array of them does on request. The whole exists only in sema, and is assigned piece by piece. */
#include "sema/hlsl/resources/state.h"

enum { MAX_FLATTENED_PARTS = 1 << 16 };

static bool flattens_array(const Hlsl *hlsl, const Type *type)
{
    if (!hlsl->settings->flatten_uniform_arrays || type->kind != TYPE_ARRAY || type_is_unsized(type))
        return false;
    return hlsl->conventions.flattens_every_array || type_innermost(type)->kind != TYPE_BLOCK;
}

bool must_flatten(Hlsl *hlsl, const Type *type)
{
    return is_resource(type) ? flattens_array(hlsl, type) : holds_resource(type);
}

typedef struct Flattening {
    Location at;
    const Qualifiers *whole;
    Symbol *first;          /* of its resources */
    uint32_t binding_count; /* that they take so far */
    uint32_t part_count;
} Flattening;

/* glslang gives a member that is an array one binding, and DXC one for each element. */
static uint32_t bindings_taken(Hlsl *hlsl, const Type *type)
{
    uint64_t count = 1;
    for (; hlsl->conventions.binding_per_element && type->kind == TYPE_ARRAY; type = type->element)
        count = MIN(count * MAX(type->extent->size, 1), MAX_FLATTENED_PARTS);
    return (uint32_t)count;
}

static void join_run(Hlsl *hlsl, Flattening *state, Symbol *resource)
{
    if (!state->first)
        state->first = resource;
    variable_of(hlsl, resource)->run = (BindingRun){state->first, state->binding_count};
    state->binding_count += bindings_taken(hlsl, resource->type);
    variable_of(hlsl, state->first)->run.count = state->binding_count;
}

static Symbol *declare_piece(Hlsl *hlsl, Flattening *state, Name *name, const Type *type, const Qualifiers *own)
{
    HlslDeclared piece = {.type = type, .qualifiers = *own};
    if (!is_resource(type)) {
        if (hlsl->conventions.strict)
            report_error(hlsl->context, state->at, name->text, "a global struct cannot hold both resources and data");
        return declare_supplied(hlsl, state->at, name, &piece);
    }
    /* A member's own register counts only where the variable has none. */
    bool is_bound_alone = layout_has(own, LAYOUT_BINDING) && !layout_has(state->whole, LAYOUT_BINDING);
    if (is_bound_alone && layout_has(state->whole, LAYOUT_SET))
        layout_set(&piece.qualifiers, LAYOUT_SET, state->whole->layout[LAYOUT_SET]);
    if (is_bound_alone)
        return declare_supplied(hlsl, state->at, name, &piece);
    inherit_binding(hlsl, &piece.qualifiers, state->whole);
    if (layout_has(state->whole, LAYOUT_BINDING))
        piece.qualifiers.layout[LAYOUT_BINDING] += state->binding_count;
    Symbol *resource = declare_supplied(hlsl, state->at, name, &piece);
    join_run(hlsl, state, resource);
    return resource;
}

static bool has_pieces(const Hlsl *hlsl, const Type *part)
{
    if (is_resource(part))
        return hlsl->conventions.flattens_every_array && flattens_array(hlsl, part);
    return holds_resource(part);
}

static Symbol *flatten(Hlsl *hlsl, Flattening *state, Name *name, const Type *type, const Qualifiers *own)
{
    uint32_t count = type_part_count(type);
    state->part_count += MIN(count, MAX_FLATTENED_PARTS + 1);
    if (state->part_count > MAX_FLATTENED_PARTS)
        report_fatal(hlsl->context, state->at, name->text, "a variable may be flattened into at most %d parts",
                     MAX_FLATTENED_PARTS);
    if (type_is_unsized(type))
        report_error(hlsl->context, state->at, name->text, "an array of structs that hold resources needs a size");
    Symbol *whole = symbol_new(hlsl->context, SYMBOL_VARIABLE, state->at, name, type,
                               qualifiers_plain(STORAGE_UNIFORM, PRECISION_NONE));
    Symbol **parts = arena_array(hlsl->arena, Symbol *, count + 1);
    variable_of(hlsl, whole)->parts = parts;
    for (uint32_t index = 0; index < count; index++) {
        const Member *member = type->kind == TYPE_ARRAY ? NULL : annotated_member(type->record, index);
        Name *part_name = member ? name_join(hlsl->context, name, ".", member->name)
                                 : name_format(hlsl->context, "%s[%u]", name->text, index);
        const Type *part = type_part(type, index);
        const Qualifiers *qualifiers = member ? member->qualifiers : own;
        if (has_pieces(hlsl, part))
            parts[index] = flatten(hlsl, state, part_name, part, qualifiers);
        else
            parts[index] = declare_piece(hlsl, state, part_name, part, qualifiers);
    }
    return whole;
}

Symbol *declare_flattened(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared)
{
    Flattening state = {at, &declared->qualifiers};
    return flatten(hlsl, &state, name, declared->type, &declared->qualifiers);
}

bool hlsl_is_flattened(Hlsl *hlsl, const Node *node)
{
    (void)hlsl;
    const Variable *variable = node->kind == NODE_SYMBOL ? node->symbol->extra : NULL;
    return variable && variable->parts;
}

Node *hlsl_flattened_part(Hlsl *hlsl, Location at, Node *node, uint32_t index)
{
    assert(hlsl_is_flattened(hlsl, node));
    if (index >= type_part_count(node->type))
        return node_error(hlsl->arena, at);
    Symbol *part = ((const Variable *)node->symbol->extra)->parts[index];
    /* glslang's tree gives a piece no line. */
    return build_reference(&hlsl->sema, part->kind == SYMBOL_MEMBER ? at : NO_LOCATION, part);
}

Node *part_of(Hlsl *hlsl, Location at, Node *node, uint32_t index)
{
    if (hlsl_is_flattened(hlsl, node))
        return hlsl_flattened_part(hlsl, at, node, index);
    if (type_is_record(node->type))
        return build_member(&hlsl->sema, at, node, index);
    return build_index(&hlsl->sema, at, node, node_int(hlsl->arena, at, (int32_t)index));
}

Node *plain_store(Hlsl *hlsl, Location at, Node *target, Node *value)
{
    Node *store = build_assignment(&hlsl->sema, at, OP_ASSIGN, target, value);
    return store ? store : node_binary(hlsl->arena, at, OP_ASSIGN, target->type, target, value);
}

Node *held_value(Hlsl *hlsl, Location at, Node *sequence, Node *value)
{
    if (value->kind == NODE_SYMBOL)
        return value;
    Symbol *held = sema_temporary(&hlsl->sema, at, "flattenTemp", value->type, TEMPORARY);
    node_append(hlsl->arena, sequence, plain_store(hlsl, at, node_symbol(hlsl->arena, at, held), value));
    return node_symbol(hlsl->arena, at, held);
}

static void store_pieces(Hlsl *hlsl, Location at, Node *sequence, Node *target, Node *value)
{
    if (!hlsl_is_flattened(hlsl, value)) {
        node_append(hlsl->arena, sequence, plain_store(hlsl, at, target, value));
        return;
    }
    for (uint32_t index = 0; index < type_part_count(value->type); index++) {
        Node *target_part = part_of(hlsl, at, target, index);
        store_pieces(hlsl, at, sequence, target_part, part_of(hlsl, at, value, index));
    }
}

Node *hlsl_store(Hlsl *hlsl, Location at, Node *target, Node *value)
{
    if (hlsl_is_flattened(hlsl, target))
        return sema_error(&hlsl->sema, at, "=", "a uniform cannot be assigned");
    if (!hlsl_is_flattened(hlsl, value))
        return plain_store(hlsl, at, target, value);
    Node *prelude = NULL;
    target = hlsl_evaluate_once(hlsl, target, &prelude);
    Node *sequence = prelude ? prelude : node_sequence(hlsl->arena, at);
    store_pieces(hlsl, at, sequence, target, value);
    return sequence;
}
