/* Follows calls and global initializers from the entry points. */
#include "sema/link/liveness.h"

typedef struct Liveness {
    Context *context;
    bool *live; /* functions too, whose ids are of the same series */
    Map initializers;
    Nodes pending;
} Liveness;

static void reach(Liveness *state, Node *node)
{
    if (node)
        vector_push(&state->context->arena, &state->pending, node);
}

static bool first_visit(Liveness *state, uint32_t id)
{
    bool was_live = state->live[id];
    state->live[id] = true;
    return !was_live;
}

static bool visit(void *opaque, Node *node)
{
    Liveness *state = opaque;
    if (node->kind == NODE_SYMBOL) {
        if (first_visit(state, node->symbol->id) && node->symbol->qualifiers->storage == STORAGE_GLOBAL)
            reach(state, map_get(&state->initializers, map_key(node->symbol)).pointer);
    } else if (node->kind == NODE_LIST && node->operation == OP_CALL) {
        if (first_visit(state, node->function->id))
            reach(state, node->function->definition);
    } else if (node->kind == NODE_SELECTION && node->condition->kind == NODE_CONSTANT &&
               node->condition->type->kind == TYPE_SCALAR) {
        reach(state, node->condition->values[0].natural ? node->then : node->otherwise);
        return false;
    }
    return true;
}

/* An initializer of any other form than `global = value` is always live. */
static void note_initializers(Liveness *state, Node *sequence)
{
    vector_each (index, &sequence->list) {
        Node *item = sequence->list.items[index];
        if (item->kind == NODE_BINARY && item->operation == OP_ASSIGN && item->left->kind == NODE_SYMBOL)
            map_slot(&state->context->arena, &state->initializers, map_key(item->left->symbol))->pointer = item;
        else
            reach(state, item);
    }
}

const bool *live_symbols(Context *context, const Unit *unit)
{
    Liveness state = {context, arena_array(&context->arena, bool, context->symbol_count + 1)};
    vector_each (index, &unit->root->list) {
        Node *item = unit->root->list.items[index];
        if (item->kind == NODE_LIST && item->operation == OP_SEQUENCE)
            note_initializers(&state, item);
    }
    vector_each (index, &unit->entries) {
        const Function *function = unit->entries.items[index]->function;
        if (function && first_visit(&state, function->id))
            reach(&state, function->definition);
    }
    while (state.pending.count)
        node_walk(context, vector_pop(&state.pending), visit, &state);
    return state.live;
}
