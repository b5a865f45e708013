/* Follows calls and global initializers from the entry points. */
#include "sema/link/liveness.h"

typedef struct Liveness {
    Context *context;
    bool *live; /* functions too, whose ids are of the same series */
    Map initializers;
    Nodes pending;
    bool skips_dead_branches;
    bool counts_on_copy; /* it has met the counter of a copy of an HLSL buffer, which may be any live buffer's */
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
    state->counts_on_copy |= node->kind == NODE_UNARY && node->operation == OP_COUNTER;
    if (node->kind == NODE_SYMBOL) {
        if (first_visit(state, node->symbol->id) && node->symbol->qualifiers->storage == STORAGE_GLOBAL)
            reach(state, map_get(&state->initializers, map_key(node->symbol)).pointer);
    } else if (node->kind == NODE_LIST && node->operation == OP_CALL) {
        if (first_visit(state, node->function->id))
            reach(state, node->function->definition);
    } else if (state->skips_dead_branches && node->kind == NODE_SELECTION && node->condition->kind == NODE_CONSTANT &&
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

static bool is_initializers(const Node *item)
{
    return item->kind == NODE_LIST && item->operation == OP_SEQUENCE;
}

static void reach_function(Liveness *state, const Function *function)
{
    if (function && first_visit(state, function->id))
        reach(state, function->definition);
}

/* From one entry point, or from all of them if `only` is NULL. */
static const bool *follow(Liveness *state, const Unit *unit, const EntryPoint *only)
{
    Context *context = state->context;
    state->live = arena_array(&context->arena, bool, context->symbol_count + 1);
    vector_each (index, &unit->entries) {
        if (!only || unit->entries.items[index] == only)
            reach_function(state, unit->entries.items[index]->function);
    }
    for (uint32_t index = 0; !only && index < unit->functions.count; index++) {
        if (unit->functions.items[index]->is_exported && !state->skips_dead_branches)
            reach_function(state, unit->functions.items[index]);
    }
    while (state->pending.count)
        node_walk(context, vector_pop(&state->pending), visit, state);
    for (uint32_t index = 0; state->counts_on_copy && index < unit->counters.count; index++)
        state->live[unit->counters.items[index].counter->id] |= state->live[unit->counters.items[index].buffer->id];
    return state->live;
}

const bool *live_symbols(Context *context, const Unit *unit)
{
    Liveness state = {context, .skips_dead_branches = true};
    vector_each (index, &unit->root->list) {
        if (is_initializers(unit->root->list.items[index]))
            note_initializers(&state, unit->root->list.items[index]);
    }
    return follow(&state, unit, NULL);
}

const bool *reached_symbols(Context *context, const Unit *unit, const EntryPoint *entry)
{
    Liveness state = {context};
    vector_each (index, &unit->root->list) {
        if (is_initializers(unit->root->list.items[index]))
            reach(&state, unit->root->list.items[index]);
    }
    return follow(&state, unit, entry);
}

const bool *called_functions(Context *context, const Unit *unit, const EntryPoint *entry)
{
    bool *is_called = arena_array(&context->arena, bool, context->symbol_count + 1);
    VECTOR(const Function *) pending = {0};
    vector_push(&context->scratch, &pending, entry->function);
    vector_each (index, &unit->initializer_calls)
        vector_push(&context->scratch, &pending, unit->initializer_calls.items[index].callee);
    while (pending.count) {
        const Function *function = vector_pop(&pending);
        if (!function || is_called[function->id])
            continue;
        is_called[function->id] = true;
        vector_each (index, &function->calls)
            vector_push(&context->scratch, &pending, function->calls.items[index].callee);
    }
    return is_called;
}

void drop_objects(Unit *unit, const bool *is_dropped)
{
    Nodes *objects = &unit->objects->list;
    uint32_t kept = 0;
    vector_each (index, objects) {
        Node *object = objects->items[index];
        if (object->kind != NODE_SYMBOL || !is_dropped[object->symbol->id])
            objects->items[kept++] = object;
    }
    objects->count = kept;
    kept = 0;
    vector_each (index, &unit->counters) {
        if (!is_dropped[unit->counters.items[index].buffer->id])
            unit->counters.items[kept++] = unit->counters.items[index];
    }
    unit->counters.count = kept;
}
