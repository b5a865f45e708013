/* Initializer lists. HLSL flattens a list, so `float2 a[2] = {1, {2, 3}, 4}` is valid. Where the braces do match the
   type, the tree has a constructor for each pair. glslang also pads a short list with zeros, which DXC refuses. */
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/language/types.h"

static bool is_braced(const Node *node)
{
    return node->kind == NODE_LIST && node->operation == OP_NONE;
}

/* An OP_NONE list for each pair of braces, or an error node. Appends each value to `leaves`. */
static Node *read_list(Hlsl *hlsl, const Expr *expression, Nodes *leaves)
{
    if (expression->kind != EXPR_BRACES) {
        Node *value = hlsl_expression(hlsl, expression);
        vector_push(&hlsl->context->scratch, leaves, value);
        bool is_sound = node_is_error(value) || sema_check_object_size(&hlsl->sema, value->at, value->type);
        return is_sound ? value : node_error(hlsl->arena, value->at);
    }
    Node *list = node_list(&hlsl->context->scratch, expression->first, OP_NONE, type_void(), NULL, 0);
    list_each (const Expr, item, expression->arguments) {
        Node *value = read_list(hlsl, item, leaves);
        if (node_is_error(value))
            list->type = type_error();
        node_append(&hlsl->context->scratch, list, value);
    }
    return list;
}

/* Whether the list gives a matrix element by element, and not row by row. */
static bool is_scalars(const Node *list, const Type *type)
{
    return type->kind == TYPE_MATRIX && list->list.count > type->columns;
}

static bool has_slots(const Type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || type->kind == TYPE_MATRIX ||
           type->kind == TYPE_VECTOR;
}

static uint32_t slot_count(const Node *list, const Type *type)
{
    if (is_scalars(list, type))
        return component_count(type);
    return has_slots(type) ? type_part_count(type) : 1;
}

static const Type *slot_type(const Node *list, const Type *type, uint32_t index)
{
    if (is_scalars(list, type))
        return type_scalar(type->scalar);
    return has_slots(type) ? type_part(type, index) : type;
}

/* Whether the list is of scalars and smaller vectors that make up the vector, as a constructor's arguments would. */
static bool spells_vector(const Node *list, const Type *type)
{
    uint32_t given = 0;
    vector_each (index, &list->list) {
        const Type *part = list->list.items[index]->type;
        if (part->kind != TYPE_SCALAR && part->kind != TYPE_VECTOR)
            return false;
        given += part->rows;
    }
    return type->kind == TYPE_VECTOR && given == type->rows;
}

/* Whether each item stands for one part of the type: exactly, or else with parts left out. */
static bool lines_up(const Node *item, const Type *type, bool exactly)
{
    if (!is_braced(item)) {
        if (!hlsl_converts(item->type, type))
            return false;
        if (type_is_numeric(type))
            return component_count(item->type) == component_count(type) ||
                   (!exactly && item->type->kind == TYPE_SCALAR);
        return type_equal(item->type, type);
    }
    if (spells_vector(item, type))
        return true;
    const HlslScope *scope = hlsl_struct_scope(type);
    uint32_t slots = slot_count(item, type);
    if (item->list.count > slots || (exactly && item->list.count < slots) || (scope && scope->has_bitfields))
        return false;
    vector_each (index, &item->list)
        if (!lines_up(item->list.items[index], slot_type(item, type, index), exactly))
            return false;
    return true;
}

static Node *build_lined_up(Hlsl *hlsl, Location at, Node *item, const Type *type)
{
    if (!is_braced(item) && (!type_is_numeric(type) || component_count(item->type) == component_count(type)))
        return hlsl_convert(hlsl, at, item, type);
    if (!is_braced(item))
        item = node_list(&hlsl->context->scratch, at, OP_NONE, type_void(), &item, 1);
    uint32_t count = slot_count(item, type);
    bool is_spelled = spells_vector(item, type);
    Node **parts = arena_array(&hlsl->context->scratch, Node *, count);
    for (uint32_t index = 0; index < count; index++) {
        const Type *part = slot_type(item, type, index);
        if (index >= item->list.count) /* glslang adds these even to a vector that is already full */
            parts[index] = hlsl_zero(hlsl, at, part);
        else if (is_spelled)
            parts[index] = hlsl_convert_scalar(hlsl, item->list.items[index], type->scalar);
        else
            parts[index] = build_lined_up(hlsl, at, item->list.items[index], part);
    }
    if (count == 1 && slot_type(item, type, 0) == type)
        return parts[0];
    if (is_spelled)
        return build_constructor(&hlsl->sema, at, type, parts, count);
    return count ? hlsl_construct(hlsl, at, type, parts, count) : hlsl_zero(hlsl, at, type);
}

/* glslang sizes inner dimensions from the first item too. */
static const Type *sized_by_braces(Hlsl *hlsl, const Node *item, const Type *type)
{
    if (type->kind != TYPE_ARRAY || (is_braced(item) && !item->list.count))
        return type;
    if (!is_braced(item))
        return type_is_unsized(type) && item->type->kind == TYPE_ARRAY ? item->type : type;
    const Type *element = sized_by_braces(hlsl, item->list.items[0], type->element);
    if (!type_is_unsized(type) && element == type->element)
        return type;
    return type_array(hlsl->arena, element, type_is_unsized(type) ? item->list.count : type->extent->size);
}

static const Type *sized_by_count(Hlsl *hlsl, const Type *type, uint64_t given)
{
    uint64_t each = type_is_unsized(type) ? hlsl_flat_count(type->element) : 0;
    if (!each || !given || given > LIMIT_OBJECT_SCALARS)
        return type;
    return type_array(hlsl->arena, type->element, (uint32_t)((given + each - 1) / each));
}

static NOINLINE Node *braced_initializer(Hlsl *hlsl, Location at, const Expr *initializer, const Type *type)
{
    Nodes leaves = {0};
    Node *list = read_list(hlsl, initializer, &leaves);
    if (node_is_error(list) || type_is_error(type))
        return node_error(hlsl->arena, at);
    const Type *by_braces = sized_by_braces(hlsl, list, type);
    if (type_contains(by_braces, type_is_unsized) && by_braces->kind == TYPE_ARRAY && !hlsl_flat_count(by_braces))
        return sema_error(&hlsl->sema, at, "{", "the list does not give the array a size");
    if (!sema_check_object_size(&hlsl->sema, at, by_braces))
        return node_error(hlsl->arena, at);
    if (lines_up(list, by_braces, true))
        return build_lined_up(hlsl, at, list, by_braces);

    uint64_t given = 0;
    vector_each (index, &leaves)
        given += hlsl_flat_count(leaves.items[index]->type);
    const Type *by_count = sized_by_count(hlsl, type, given);
    uint64_t needed = hlsl_flat_count(by_count);
    if (given == needed)
        return hlsl_regroup(hlsl, at, by_count, leaves.items, leaves.count);
    if (!hlsl->conventions.strict && lines_up(list, by_braces, false))
        return build_lined_up(hlsl, at, list, by_braces);
    return sema_error(&hlsl->sema, at, "{", "'%s' needs %llu components, and the list has %llu",
                      sema_spell(&hlsl->sema, by_count), (unsigned long long)needed, (unsigned long long)given);
}

Node *hlsl_initializer_for(Hlsl *hlsl, Location at, const Expr *initializer, const Type *type,
                           const Qualifiers *qualifiers)
{
    if (initializer->kind == EXPR_BRACES && type)
        return braced_initializer(hlsl, at, initializer, type);
    Node *value = hlsl_operand(hlsl, initializer);
    return type ? hlsl_convert_to(hlsl, at, NULL, value, type, qualifiers) : value;
}

Node *hlsl_initializer(Hlsl *hlsl, const Expr *initializer, const Type *type)
{
    return hlsl_whole(hlsl, hlsl_initializer_for(hlsl, initializer->first, initializer, type, TEMPORARY));
}
