/* Makes, copies and walks the nodes of the typed tree. */
#include "ast/tree.h"

#define SIZE_THROUGH(field) (offsetof(Node, field) + sizeof(void *))

static const uint8_t node_sizes[] = {
    [NODE_SYMBOL] = SIZE_THROUGH(symbol),    [NODE_CONSTANT] = SIZE_THROUGH(values),
    [NODE_UNARY] = SIZE_THROUGH(operand),    [NODE_BINARY] = SIZE_THROUGH(right),
    [NODE_LIST] = SIZE_THROUGH(function),    [NODE_SELECTION] = SIZE_THROUGH(otherwise),
    [NODE_SWITCH] = SIZE_THROUGH(otherwise), [NODE_LOOP] = SIZE_THROUGH(loop),
    [NODE_BRANCH] = SIZE_THROUGH(operand),
};

static inline Node *node_new(Arena *arena, NodeKind kind, Location at, Operation operation, const Type *type)
{
    Node *node = arena_allocate(arena, node_sizes[kind]);
    node->kind = kind;
    node->operation = operation;
    node->at = at;
    node->type = type;
    node->qualifiers = TEMPORARY;
    return node;
}

Node *node_error(Arena *arena, Location at)
{
    return node_new(arena, NODE_LIST, at, OP_NONE, type_error());
}

Node *node_symbol(Arena *arena, Location at, Symbol *symbol)
{
    Node *node = node_new(arena, NODE_SYMBOL, at, OP_NONE, symbol->type);
    node->qualifiers = symbol->qualifiers;
    node->symbol = symbol;
    return node;
}

Node *node_constant(Arena *arena, Location at, const Type *type, const Constant *values)
{
    Node *node = node_new(arena, NODE_CONSTANT, at, OP_NONE, type);
    node->qualifiers = CONSTANT;
    node->values = values;
    return node;
}

Node *node_scalar(Arena *arena, Location at, Constant value)
{
    const Type *type = value.scalar == SCALAR_NONE ? type_bare(TYPE_STRING) : type_scalar(value.scalar);
    return node_constant(arena, at, type, arena_clone(arena, &value));
}

Node *node_int(Arena *arena, Location at, int32_t value)
{
    return node_scalar(arena, at, (Constant){.integer = value, .scalar = SCALAR_INT});
}

Node *node_uint(Arena *arena, Location at, uint32_t value)
{
    return node_scalar(arena, at, (Constant){.natural = value, .scalar = SCALAR_UINT});
}

Node *node_unary(Arena *arena, Location at, Operation operation, const Type *type, Node *operand)
{
    assert(operand);
    Node *node = node_new(arena, NODE_UNARY, at, operation, type);
    node->operand = operand;
    return node;
}

Node *node_binary(Arena *arena, Location at, Operation operation, const Type *type, Node *left, Node *right)
{
    Node *node = node_new(arena, NODE_BINARY, at, operation, type);
    node->left = left;
    node->right = right;
    return node;
}

static Nodes copy_items(Arena *arena, Node *const *items, uint32_t count)
{
    return (Nodes){count ? arena_duplicate(arena, items, count * sizeof *items) : NULL, count, count};
}

Node *node_list(Arena *arena, Location at, Operation operation, const Type *type, Node *const *items, uint32_t count)
{
    Node *node = node_new(arena, NODE_LIST, at, operation, type);
    node->list = copy_items(arena, items, count);
    return node;
}

Node *node_sequence(Arena *arena, Location at)
{
    return node_new(arena, NODE_LIST, at, OP_SEQUENCE, type_void());
}

Node *node_selection(Arena *arena, Location at, const Type *type, Node *condition, Node *then, Node *otherwise)
{
    Node *node = node_new(arena, NODE_SELECTION, at, OP_NONE, type);
    node->condition = condition;
    node->then = then;
    node->otherwise = otherwise;
    return node;
}

Node *node_switch(Arena *arena, Location at, Node *condition, Node *body)
{
    Node *node = node_new(arena, NODE_SWITCH, at, OP_NONE, type_void());
    node->condition = condition;
    node->then = body;
    return node;
}

Node *node_loop(Arena *arena, Location at, Node *test, Node *body, Node *step, bool tests_first)
{
    Node *node = node_new(arena, NODE_LOOP, at, OP_NONE, type_void());
    node->loop = arena_new(arena, Loop);
    *node->loop = (Loop){.test = test, .body = body, .step = step, .tests_first = tests_first};
    return node;
}

Node *node_branch(Arena *arena, Location at, Operation operation, Node *operand)
{
    Node *node = node_new(arena, NODE_BRANCH, at, operation, type_void());
    node->operand = operand;
    return node;
}

Node *node_copy(Arena *arena, const Node *node)
{
    Node *copy = arena_duplicate(arena, node, node_sizes[node->kind]);
    if (node->kind == NODE_LIST)
        copy->list = copy_items(arena, node->list.items, node->list.count);
    return copy;
}

void node_append(Arena *arena, Node *list, Node *item)
{
    assert(!item || list->kind == NODE_LIST);
    if (item)
        vector_push(arena, &list->list, item);
}

uint32_t node_child_count(const Node *node)
{
    static const uint8_t counts[] = {
        [NODE_UNARY] = 1,  [NODE_BINARY] = 2, [NODE_SELECTION] = 3,
        [NODE_SWITCH] = 2, [NODE_LOOP] = 3,   [NODE_BRANCH] = 1,
    };
    return node->kind == NODE_LIST ? node->list.count : counts[node->kind];
}

Node **node_child(Node *node, uint32_t index)
{
    assert(index < node_child_count(node));
    switch (node->kind) {
    case NODE_LIST:
        return &node->list.items[index];
    case NODE_BINARY:
        return index == 0 ? &node->left : &node->right;
    case NODE_SELECTION:
    case NODE_SWITCH:
        return (Node * *[]){&node->condition, &node->then, &node->otherwise}[index];
    case NODE_LOOP:
        return (Node * *[]){&node->loop->test, &node->loop->body, &node->loop->step}[index];
    default:
        return &node->operand;
    }
}

void node_walk(Context *context, Node *root, bool (*visit)(void *state, Node *node), void *state)
{
    typedef struct Frame {
        Node *node;
        uint32_t next;
    } Frame;
    Frame shallow[32];
    VECTOR(Frame) stack = {shallow, 0, COUNT_OF(shallow)};
    if (root && visit(state, root))
        stack.items[stack.count++] = (Frame){root, 0};
    while (stack.count) {
        Frame *top = &vector_last(&stack);
        if (top->next >= node_child_count(top->node)) {
            stack.count--;
            continue;
        }
        Node *child = *node_child(top->node, top->next++);
        if (child && visit(state, child) && child->kind > NODE_CONSTANT)
            vector_push(&context->scratch, &stack, (Frame){child, 0});
    }
}
