/* How precision, specialization-constantness and nonuniformity flow through expressions. */
#include "sema/qualify.h"

const Qualifiers *qualify_like(Sema *sema, const Qualifiers *source)
{
    uint64_t kept = source->flags & (QUAL_INVARIANT | QUAL_PRECISE);
    return kept ? qualifiers_with_flags(sema->arena, qualifiers_temporary(source), kept) : qualifiers_temporary(source);
}

void qualify_specialized(Sema *sema, Node *node)
{
    Qualifiers draft = *node->qualifiers;
    draft.storage = STORAGE_CONST;
    draft.flags |= QUAL_SPEC_CONSTANT;
    node->qualifiers = qualifiers_keep(sema->arena, &draft);
}

bool nodes_are_specialized(Node *const *nodes, uint32_t count)
{
    bool any = false;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i]->kind != NODE_CONSTANT && !node_is_specialized(nodes[i]))
            return false;
        any |= node_is_specialized(nodes[i]);
    }
    return any;
}

/* Whether OpSpecConstantOp can do the operation in a shader, which has no floating-point arithmetic. */
static bool can_specialize(const Node *node)
{
    if (node_is_access(node))
        return true;
    if (operation_assigns(node->operation))
        return false;
    const Node *first = node->kind == NODE_BINARY ? node->left : node->operand;
    bool from_float = scalar_is_float(type_innermost(first->type)->scalar);
    if (node->operation == OP_CONVERT)
        return from_float == scalar_is_float(node->type->scalar);
    /* Nor has it the OpAll and OpAny that compare whole values. */
    if ((node->operation == OP_EQUAL || node->operation == OP_NOT_EQUAL) && first->type->kind != TYPE_SCALAR)
        return false;
    if (node->kind == NODE_UNARY)
        return !from_float && node->operation >= OP_NEGATE && node->operation <= OP_BITWISE_NOT;
    return !from_float;
}

void qualify_from_operands(Sema *sema, Node *node)
{
    Node *operands[2];
    operands[0] = node->kind == NODE_UNARY ? node->operand : node->left;
    operands[1] = node->kind == NODE_UNARY ? node->operand : node->right;
    uint64_t flags = operands[0]->qualifiers->flags | operands[1]->qualifiers->flags;
    if ((flags & QUAL_SPEC_CONSTANT) && nodes_are_specialized(operands, 2) && can_specialize(node))
        qualify_specialized(sema, node);
    if ((flags & QUAL_NONUNIFORM) && node->operation != OP_CONVERT)
        node->qualifiers = qualifiers_with_flags(sema->arena, node->qualifiers, QUAL_NONUNIFORM);
}

void qualify_binary_precision(Sema *sema, Node *node)
{
    Precision left = node->left->qualifiers->precision;
    Precision right = node->right->qualifiers->precision;
    if ((!left && !right) || !type_takes_precision(node->type))
        return;
    bool shifts = node->operation == OP_SHIFT_LEFT || node->operation == OP_SHIFT_RIGHT;
    Precision precision = shifts ? left : MAX(left, right);
    node->qualifiers = qualifiers_with_precision(sema->arena, node->qualifiers, precision);
    if (shifts)
        return;
    propagate_precision(sema, node->left, precision);
    propagate_precision(sema, node->right, precision);
}

/* glslang hands a precision down to float16_t operands too, though none comes up from them. */
static bool inherits_precision(const Type *type)
{
    const Type *inner = type_innermost(type);
    return type_takes_precision(inner) || (inner->scalar == SCALAR_FLOAT16 && inner->kind != TYPE_IMAGE);
}

void propagate_precision(Sema *sema, Node *node, Precision precision)
{
    while (precision && node && !node->qualifiers->precision && inherits_precision(node->type)) {
        node->qualifiers = qualifiers_with_precision(sema->arena, node->qualifiers, precision);
        switch (node->kind) {
        case NODE_UNARY:
            node = node->operand;
            break;
        case NODE_BINARY:
            if (node_is_access(node) && node->right->kind == NODE_CONSTANT && !node->right->at)
                node->right = node_copy(sema->arena, node->right);
            propagate_precision(sema, node->right, precision);
            node = node->left;
            break;
        case NODE_LIST:
            for (uint32_t i = 1; i < node->list.count; i++)
                propagate_precision(sema, node->list.items[i], precision);
            node = node->list.count ? node->list.items[0] : NULL;
            break;
        case NODE_SELECTION:
            propagate_precision(sema, node->then, precision);
            node = node->otherwise;
            break;
        default:
            return;
        }
    }
}

void merge_list_precision(Sema *sema, Node *list)
{
    if (list->kind != NODE_LIST || !type_takes_precision(list->type))
        return;
    Precision precision = PRECISION_NONE;
    vector_each (i, &list->list)
        precision = MAX(precision, list->list.items[i]->qualifiers->precision);
    list->qualifiers = qualifiers_with_precision(sema->arena, list->qualifiers, precision);
    vector_each (i, &list->list)
        propagate_precision(sema, list->list.items[i], precision);
}
