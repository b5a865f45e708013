/* What glslang's HLSL tree shows differently from ours, to no effect on the module. */
#include "ast/dump.h"

/* glslang makes the root when it adds the second global item or hoists an initializer, and moves it to the line of
   each static local that it meets from then on. */
static Location root_location(const Unit *unit)
{
    const Nodes *items = &unit->root->list;
    if (!unit->last_static_local || !items->count)
        return unit->root->at;
    const Node *first = items->items[0];
    bool is_in_first_item = first->operation == OP_FUNCTION && unit->last_static_local < first->function->end;
    return is_in_first_item ? unit->root->at : unit->last_static_local;
}

/* `m._11_22 = f();` is a sequence that starts by saving the value in a temporary. */
static bool assigns_matrix_swizzle(const Node *node)
{
    if (node->operation != OP_SEQUENCE || node->list.count < 2 || node->list.items[0]->operation != OP_ASSIGN)
        return false;
    const Node *target = node->list.items[0]->left;
    return target->kind == NODE_SYMBOL && name_is(target->symbol->name, "intermVec");
}

Location dump_shown_location(const Unit *unit, const Node *node)
{
    if (unit->language != LANGUAGE_HLSL)
        return node->at;
    if (node == unit->root)
        return root_location(unit);
    return assigns_matrix_swizzle(node) ? node->list.items[0]->at : node->at;
}

/* glslang calls each sequence of its own making a float, and a comma has the type of its right operand. */
const Type *dump_shown_type(const Unit *unit, const Node *node)
{
    bool is_void_comma = node->operation == OP_COMMA && node->type->kind == TYPE_VOID && node->list.count == 2;
    if (unit->language != LANGUAGE_HLSL || !is_void_comma)
        return node->type;
    bool is_written =
        node->at != node->list.items[0]->at; /* the comma around a call's copy-back has the call's place */
    return is_written && node->list.items[1]->operation == OP_SEQUENCE ? type_scalar(SCALAR_FLOAT) : node->type;
}
