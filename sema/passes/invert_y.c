/* glslang negates y in each statement `gl_Position = ...;` and nowhere else. That is kept for a shader that names the
   position only in such statements. Any other shader works on the true position, which is negated as it leaves. */
#include "sema/passes/invert_y.h"

typedef struct Inversion {
    Context *context;
    Arena *arena;
    Node *position; /* the first expression that names it */
    uint32_t use_count;
    VECTOR(Node **) places; /* of the assignments or the exits that have been found */
    Symbol *copy;
    Operation exit; /* what hands the position on */
} Inversion;

static bool is_position(Node *node)
{
    return node->qualifiers->builtin == BUILTIN_POSITION && node->type->kind == TYPE_VECTOR &&
           (node->kind == NODE_SYMBOL || node->operation == OP_INDEX_MEMBER) &&
           node_base(node)->qualifiers->storage == STORAGE_OUTPUT;
}

static bool is_statement(const Node *parent, Node *const *child)
{
    if (parent->kind == NODE_LOOP)
        return child == &parent->loop->body;
    if (parent->kind == NODE_SELECTION)
        return parent->type->kind == TYPE_VOID && child != &parent->condition;
    return parent->kind == NODE_LIST && (parent->operation == OP_SEQUENCE || parent->operation == OP_SCOPE);
}

static bool find_uses(void *state, Node *node)
{
    Inversion *inversion = state;
    if (is_position(node) && !inversion->use_count++)
        inversion->position = node;
    for (uint32_t at = 0; at < node_child_count(node); at++) {
        Node **child = node_child(node, at);
        if (*child && (*child)->kind == NODE_BINARY && (*child)->operation == OP_ASSIGN &&
            is_position((*child)->left) && is_statement(node, child))
            vector_push(inversion->arena, &inversion->places, child);
    }
    return true;
}

static Node *assign(Arena *arena, Location at, Node *target, Node *value)
{
    Node *node = node_binary(arena, at, OP_ASSIGN, target->type, target, value);
    node->qualifiers = qualifiers_temporary(target->qualifiers);
    return node;
}

static Node *negate_y(Arena *arena, Location at, Node *vector, const Qualifiers *qualifiers)
{
    const Type *scalar = type_scalar(vector->type->scalar);
    Node *y = node_binary(arena, at, OP_INDEX_DIRECT, scalar, vector, node_int(arena, at, 1));
    y->qualifiers = qualifiers;
    Node *negated = node_unary(arena, at, OP_NEGATE, scalar, y);
    negated->qualifiers = qualifiers_temporary(qualifiers);
    return assign(arena, at, y, negated);
}

static Node *sequence_of(Arena *arena, Location at, Node *const *items, uint32_t count)
{
    return node_list(arena, at, OP_SEQUENCE, type_void(), items, count);
}

/* One variable serves all the assignments of a function, as far as their precision is the same. */
static Symbol *copy_for(Inversion *inversion, const Node *value, Location at)
{
    const Qualifiers *qualifiers =
        value->qualifiers->precision == PRECISION_HIGH ? TEMPORARY : qualifiers_temporary(value->qualifiers);
    if (!inversion->copy || inversion->copy->qualifiers != qualifiers)
        inversion->copy = symbol_new(inversion->context, SYMBOL_VARIABLE, at, name_of(inversion->context, ""),
                                     value->type, qualifiers);
    return inversion->copy;
}

static Node *invert_assignment(Inversion *inversion, Node *assignment)
{
    Arena *arena = inversion->arena;
    Location at = assignment->at;
    Node *value = assignment->right;

    Symbol *symbol = copy_for(inversion, value, at);
    Node *copy = assignment->right = node_symbol(arena, at, symbol);
    /* glslang's dump shows the value's own qualifiers on the copy. */
    const Qualifiers *shown = value->qualifiers->flags & QUAL_SPEC_CONSTANT ? symbol->qualifiers : value->qualifiers;
    copy->qualifiers = qualifiers_with_storage(arena, shown, STORAGE_TEMPORARY);
    Node *steps[] = {assign(arena, at, copy, value), negate_y(arena, at, copy, shown), assignment};
    return sequence_of(arena, at, steps, COUNT_OF(steps));
}

static Node *negate_in_place(const Inversion *inversion, Location at)
{
    return negate_y(inversion->arena, at, inversion->position, qualifiers_temporary(inversion->position->qualifiers));
}

static bool is_exit(const Inversion *inversion, const Node *node)
{
    if (!node || node->kind == NODE_SYMBOL || node->kind == NODE_CONSTANT)
        return false;
    return node->operation == inversion->exit ||
           (inversion->exit == OP_EMIT_VERTEX && node->operation == OP_EMIT_STREAM_VERTEX);
}

static bool find_exits(void *state, Node *node)
{
    Inversion *inversion = state;
    for (uint32_t at = 0; at < node_child_count(node); at++)
        if (is_exit(inversion, *node_child(node, at)))
            vector_push(inversion->arena, &inversion->places, node_child(node, at));
    return true;
}

static void invert_at_exits(Inversion *inversion, Unit *unit)
{
    const EntryPoint *entry = unit->entries.items[0];
    Node *scope = entry->stage == STAGE_GEOMETRY ? unit->root : entry->function ? entry->function->definition : NULL;
    if (!scope || entry->stage == STAGE_MESH) {
        report_error(inversion->context, inversion->position->at, "gl_Position",
                     "with --invert-y, it can only be assigned whole here");
        return;
    }
    inversion->exit = entry->stage == STAGE_GEOMETRY ? OP_EMIT_VERTEX : OP_RETURN;
    inversion->places.count = 0;
    node_walk(inversion->context, scope, find_exits, inversion);
    vector_each (at, &inversion->places) {
        Node **place = inversion->places.items[at];
        Node *steps[] = {negate_in_place(inversion, (*place)->at), *place};
        *place = sequence_of(inversion->arena, (*place)->at, steps, COUNT_OF(steps));
    }
    if (inversion->exit == OP_RETURN)
        node_append(inversion->arena, scope, negate_in_place(inversion, entry->function->end));
}

void invert_position_y(Context *context, Unit *unit)
{
    Inversion inversion = {.context = context, .arena = &context->tree};
    if (!stage_is(unit->entries.items[0]->stage, IN_VERT | IN_TESE | IN_GEOM | IN_MESH))
        return;
    node_walk(context, unit->root, find_uses, &inversion);
    if (inversion.use_count > inversion.places.count) {
        invert_at_exits(&inversion, unit);
        return;
    }
    vector_each (index, &unit->root->list) {
        inversion.copy = NULL;
        inversion.places.count = 0;
        node_walk(context, unit->root->list.items[index], find_uses, &inversion);
        vector_each (at, &inversion.places)
            *inversion.places.items[at] = invert_assignment(&inversion, *inversion.places.items[at]);
    }
}
