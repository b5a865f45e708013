/* Temporaries that keep an operand from being evaluated twice. `a[i++] *= m` becomes
   `(@index = i++, a[@index] = a[@index] * m)`; what stands before the last comma is the "prelude". */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/resources/resources.h"

enum { MOST_REPEATED_NODES = 48 };

void hlsl_run_first(Hlsl *hlsl, Node **prelude, Node *statement)
{
    if (*prelude)
        node_append(hlsl->arena, *prelude, statement);
    else
        *prelude = node_list(hlsl->arena, statement->at, OP_SEQUENCE, type_void(), &statement, 1);
}

Node *hlsl_hold(Hlsl *hlsl, Location at, const char *name, Node *value, Node **prelude)
{
    Symbol *holder = sema_temporary(&hlsl->sema, at, name, value->type, qualifiers_temporary(value->qualifiers));
    hlsl_run_first(hlsl, prelude, hlsl_initialize(hlsl, at, holder, value));
    return node_symbol(hlsl->arena, at, holder);
}

Node *hlsl_hold_operand(Hlsl *hlsl, Node *operand, Node **prelude)
{
    Node *held = hlsl_hold(hlsl, operand->at, "@once", operand, prelude);
    uint64_t nonuniform = operand->qualifiers->flags & QUAL_NONUNIFORM;
    if (nonuniform) {
        held = node_unary(hlsl->arena, held->at, OP_COPY_OBJECT, held->type, held);
        held->qualifiers = qualifiers_with_flags(hlsl->arena, TEMPORARY, nonuniform);
    }
    return hlsl_typed(hlsl, held, operand->qualifiers->source);
}

static bool is_variable_or_part(const Node *node)
{
    for (; node_is_access(node); node = node->left)
        if (node->operation == OP_INDEX_INDIRECT && node->right->kind != NODE_SYMBOL)
            return false;
    return node->kind == NODE_SYMBOL || node->kind == NODE_CONSTANT;
}

Node *hlsl_evaluate_once(Hlsl *hlsl, Node *node, Node **prelude)
{
    if (node_is_error(node) || is_variable_or_part(node))
        return node;
    if (node_is_access(node) && !type_is_numeric(node->type))
        return hlsl_stable_target(hlsl, node, prelude);
    return hlsl_hold(hlsl, node->at, "@once", node, prelude);
}

static Node *stable_index(Hlsl *hlsl, Node *index, Node **prelude)
{
    if (index->kind == NODE_CONSTANT || index->kind == NODE_SYMBOL)
        return index;
    return hlsl_hold(hlsl, index->at, "@index", index, prelude);
}

static Node *stable_texel(Hlsl *hlsl, const Node *texel, Node **prelude)
{
    Node *copy = node_copy(hlsl->arena, texel);
    copy->list = (Nodes){0};
    vector_each (index, &texel->list)
        node_append(hlsl->arena, copy, hlsl_evaluate_once(hlsl, texel->list.items[index], prelude));
    return copy;
}

Node *hlsl_stable_target(Hlsl *hlsl, Node *target, Node **prelude)
{
    const HlslPlace *place = hlsl_place_of(hlsl, target);
    if (place) {
        HlslPlace stable = *place;
        stable.base = hlsl_stable_target(hlsl, place->base, prelude);
        return hlsl_read_place(hlsl, target->at, &stable);
    }
    if (is_variable_or_part(target) || node_is_error(target))
        return target;
    if (!node_is_access(target)) {
        if (target->kind == NODE_LIST && hlsl_is_texel(target))
            return stable_texel(hlsl, target, prelude);
        return hlsl_hold(hlsl, target->at, "@once", target, prelude);
    }
    Node *copy = node_copy(hlsl->arena, target);
    copy->left = hlsl_stable_target(hlsl, target->left, prelude);
    if (target->operation == OP_INDEX_INDIRECT)
        copy->right = stable_index(hlsl, target->right, prelude);
    return copy;
}

Node *hlsl_pinned_target(Hlsl *hlsl, Node *target, Node **prelude)
{
    const HlslPlace *place = hlsl_place_of(hlsl, target);
    if (place) {
        HlslPlace pinned = *place;
        pinned.base = hlsl_pinned_target(hlsl, place->base, prelude);
        return hlsl_read_place(hlsl, target->at, &pinned);
    }
    Node *copy = node_copy(hlsl->arena, target);
    if (node_is_access(target)) {
        copy->left = hlsl_pinned_target(hlsl, target->left, prelude);
        if (target->operation == OP_INDEX_INDIRECT)
            copy->right = hlsl_hold_operand(hlsl, target->right, prelude);
        return copy;
    }
    if (target->kind != NODE_LIST || !hlsl_is_texel(target))
        return hlsl_stable_target(hlsl, target, prelude);
    copy->list = (Nodes){0};
    node_append(hlsl->arena, copy, hlsl_pinned_target(hlsl, target->list.items[0], prelude));
    for (uint32_t index = 1; index < target->list.count; index++)
        node_append(hlsl->arena, copy, hlsl_hold_operand(hlsl, target->list.items[index], prelude));
    return copy;
}

Node *hlsl_after(Hlsl *hlsl, Node *prelude, Node *value)
{
    if (!prelude || node_is_error(value))
        return value;
    Node *comma = node_list(hlsl->arena, value->at, OP_COMMA, value->type, prelude->list.items, prelude->list.count);
    node_append(hlsl->arena, comma, value);
    comma->qualifiers = qualifiers_temporary(value->qualifiers);
    return comma;
}

static bool count_node(void *state, Node *node)
{
    (void)node;
    return ++*(uint32_t *)state <= MOST_REPEATED_NODES;
}

bool hlsl_can_repeat(Hlsl *hlsl, Node *node)
{
    uint32_t count = 0;
    node_walk(hlsl->context, node, count_node, &count);
    return count <= MOST_REPEATED_NODES && !node_has_side_effects(&hlsl->sema, node);
}

Node *hlsl_whole(Hlsl *hlsl, Node *node)
{
    if (type_is_numeric(node->type) || !hlsl_is_flattened(hlsl, node))
        return node;
    Node *prelude = NULL;
    Node *shadow = hlsl_hold(hlsl, node->at, "aggShadow", node, &prelude);
    return hlsl_after(hlsl, prelude, shadow);
}
