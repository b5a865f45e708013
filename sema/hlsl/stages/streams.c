/* A geometry shader's Append. It may stand in a function that comes before the entry point, so its stores to the
   stage's outputs are made when the unit ends. */
#include "sema/hlsl/stages/state.h"

struct Append {
    Node *sequence; /* holds the emit, before which the stores go */
    Node *vertex;
    const Function *function;
};

Node *hlsl_stream_append(Hlsl *hlsl, Location at, Node *stream, Node *vertex)
{
    HlslStages *stages = hlsl->stages;
    Node *value = type_equal(vertex->type, stream->type) ? vertex : hlsl_convert(hlsl, at, vertex, stream->type);
    if (!value)
        return sema_error(&hlsl->sema, at, "Append", "cannot append a '%s' to a stream of '%s'",
                          sema_spell(&hlsl->sema, vertex->type), sema_spell(&hlsl->sema, stream->type));
    /* A file may hold a geometry shader beside the one being compiled. glslang's tree has a zero here. */
    if (!stages->is_library && !(stages->present & IN_GEOM))
        return node_scalar(hlsl->arena, at, constant_real(SCALAR_FLOAT, 0));
    Append *append = arena_new(hlsl->arena, Append);
    *append = (Append){node_sequence(hlsl->arena, at), value, hlsl->sema.function};
    node_append(hlsl->arena, append->sequence, node_list(hlsl->arena, at, OP_EMIT_VERTEX, type_void(), NULL, 0));
    vector_push(hlsl->arena, &stages->appends, append);
    return append->sequence;
}

/* NULL if no entry point has such a stream, so that none can call the function. */
static Entry *appending_entry(Hlsl *hlsl, const Append *append)
{
    Entry *found = NULL;
    uint32_t count = 0;
    vector_each (index, &hlsl->stages->entries) {
        Entry *entry = hlsl->stages->entries.items[index];
        if (!entry->stream || !type_equal(entry->stream->root.type, append->vertex->type))
            continue;
        if (entry->source == append->function)
            return entry;
        found = entry;
        count++;
    }
    if (count > 1)
        report_error(hlsl->context, append->sequence->at, "Append",
                     "a function that several geometry entry points could share cannot append: compile them apart");
    return found;
}

void finish_appends(Hlsl *hlsl)
{
    vector_each (index, &hlsl->stages->appends) {
        const Append *append = hlsl->stages->appends.items[index];
        Entry *entry = appending_entry(hlsl, append);
        if (!entry)
            continue;
        Transfer how = {hlsl, entry, entry->stream, append->sequence->at, NULL, false};
        Node *stores = transfer(&how, &entry->stream->root, append->vertex);
        if (stores)
            vector_insert(hlsl->arena, &append->sequence->list, 0, stores);
    }
}
