/* Rasterizer-ordered views need their accesses in a critical section, which here is the whole pixel shader. Lowering
   ends it before a `discard` that does not return. */
#include "sema/hlsl/stages/state.h"

static bool uses_ordered_view(Hlsl *hlsl, Entry *entry)
{
    const Nodes *objects = &hlsl->sema.unit->objects->list;
    vector_each (index, objects) {
        const Symbol *object = objects->items[index]->symbol;
        if (notes_of(object->qualifiers)->is_ordered && entry_names(hlsl, entry, object))
            return true;
    }
    return false;
}

static bool find_discard(void *state, Node *node)
{
    bool *is_found = state;
    *is_found |= node->kind == NODE_BRANCH && node->operation == OP_KILL;
    return !*is_found;
}

/* A function that both call, and that discards, ends the critical section for both. */
static bool share_discard(Hlsl *hlsl, Entry *one, Entry *other)
{
    bool is_found = false;
    vector_each (index, &hlsl->sema.unit->functions) {
        const Function *function = hlsl->sema.unit->functions.items[index];
        if (function->definition && entry_calls(hlsl, one, function) && entry_calls(hlsl, other, function))
            node_walk(hlsl->context, function->definition, find_discard, &is_found);
    }
    return is_found;
}

static Interlock interlock_of(const Entry *entry)
{
    if (has_builtin_input(entry, BUILTIN_SAMPLE_ID))
        return INTERLOCK_SAMPLE_ORDERED;
    if (has_builtin_input(entry, BUILTIN_SHADING_RATE_KHR))
        return INTERLOCK_SHADING_RATE_ORDERED;
    return INTERLOCK_PIXEL_ORDERED;
}

static bool is_unlocked_pixel_shader(const Entry *entry)
{
    return entry->source && entry->stage == STAGE_FRAGMENT && !mode_has(&entry->point->modes, MODE_INTERLOCK);
}

static void add_interlock(Hlsl *hlsl, Entry *entry)
{
    mode_set(&entry->point->modes, MODE_INTERLOCK, interlock_of(entry));
    Node *begin = node_list(hlsl->arena, entry->at, OP_BEGIN_INVOCATION_INTERLOCK, type_void(), NULL, 0);
    vector_insert(hlsl->arena, &entry->body->list, 0, begin);
    node_append(hlsl->arena, entry->body,
                node_list(hlsl->arena, entry->at, OP_END_INVOCATION_INTERLOCK, type_void(), NULL, 0));
    vector_each (index, &hlsl->stages->entries) {
        Entry *other = hlsl->stages->entries.items[index];
        if (is_unlocked_pixel_shader(other) && share_discard(hlsl, entry, other))
            add_interlock(hlsl, other);
    }
}

void lock_ordered_views(Hlsl *hlsl, Entry *entry)
{
    if (has_ordered_resource(hlsl) && is_unlocked_pixel_shader(entry) && uses_ordered_view(hlsl, entry))
        add_interlock(hlsl, entry);
}
