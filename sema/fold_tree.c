/* Folds a whole tree, where the language requires a constant and the builders have left it unfolded. */
#include "sema/build.h"
#include "sema/fold.h"

typedef struct TreeFolding {
    Arena *scratch;
    Nodes order; /* parents before their children */
    Map folded;  /* the constant node for each */
    bool failed;
} TreeFolding;

static bool gather(void *state, Node *node)
{
    TreeFolding *tree = state;
    if (node->kind == NODE_SYMBOL)
        tree->failed |= node->qualifiers->storage != STORAGE_READ_ONLY || !node->symbol->value;
    if (tree->failed || node->operation == OP_SEQUENCE || node->kind == NODE_CONSTANT)
        return false;
    vector_push(tree->scratch, &tree->order, node);
    return true;
}

static Node *folded_child(const TreeFolding *tree, Node *child)
{
    if (!child || child->kind == NODE_CONSTANT)
        return child;
    return map_get(&tree->folded, map_key(child)).pointer;
}

static const Constant *fold_swizzle(Arena *arena, const Node *base, const Nodes *selectors)
{
    Constant *values = arena_array(arena, Constant, selectors->count);
    vector_each (i, selectors)
        values[i] = base->values[selectors->items[i]->values[0].natural];
    return values;
}

static const Constant *fold_operation(Arena *arena, const Node *node, Node *const *operands, uint32_t count)
{
    if (node->kind == NODE_SELECTION)
        return operands[0]->type->kind == TYPE_SCALAR ? operands[operands[0]->values[0].natural ? 1 : 2]->values : NULL;
    switch (node->operation) {
    case OP_CONVERT:
        return fold_conversion(arena, node->type, operands[0]);
    case OP_CONSTRUCT:
        return fold_constructor(arena, node->type, operands, count);
    case OP_VECTOR_SWIZZLE:
        return fold_swizzle(arena, operands[0], &node->right->list);
    case OP_INDEX_DIRECT:
    case OP_INDEX_INDIRECT:
    case OP_INDEX_MEMBER: {
        uint64_t index = operands[1]->values[0].natural;
        return index < type_part_count(operands[0]->type) ? fold_part(operands[0], (uint32_t)index) : NULL;
    }
    default:
        return fold_function(arena, node->operation, node->type, operands, count);
    }
}

static const Constant *fold_node(Sema *sema, const TreeFolding *tree, Node *node)
{
    if (node->kind == NODE_SYMBOL)
        return node->symbol->value;
    uint32_t count = node->operation == OP_VECTOR_SWIZZLE ? 1 : node_child_count(node);
    uint32_t size = type_scalar_count(node->type);
    if (!count || !size || size > LIMIT_OBJECT_SCALARS || type_is_cooperative(node->type))
        return NULL;
    Node **operands = arena_array(tree->scratch, Node *, count);
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = folded_child(tree, *node_child(node, i));
        if (!operands[i])
            return NULL;
    }
    return fold_operation(sema->arena, node, operands, count);
}

Node *build_folded(Sema *sema, Node *node)
{
    if (node->kind == NODE_CONSTANT || node_is_error(node) || (node->qualifiers->flags & QUAL_SPEC_CONSTANT))
        return node;
    TreeFolding tree = {.scratch = &sema->context->scratch};
    node_walk(sema->context, node, gather, &tree);
    Node *constant = node;
    while (!tree.failed && tree.order.count) {
        Node *next = vector_pop(&tree.order);
        const Constant *values = fold_node(sema, &tree, next);
        if (!values)
            return node;
        constant = node_constant(sema->arena, next->at, next->type, values);
        map_slot(tree.scratch, &tree.folded, map_key(next))->pointer = constant;
    }
    return constant;
}
