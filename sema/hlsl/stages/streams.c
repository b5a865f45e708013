/* A geometry shader's Append and RestartStrip. They may stand in a function that comes before the entry point, so they
   are completed when the unit ends. */
#include "sema/hlsl/stages/state.h"

struct StreamCall {
    Node *node;   /* an Append's sequence, which holds the emit; or the OP_END_PRIMITIVE */
    Node *vertex; /* NULL for RestartStrip */
    const Symbol *stream;
    const Function *function;
};

/* A file may hold a geometry shader beside the one being compiled. glslang's tree then has a zero for each call. */
static Node *note_call(Hlsl *hlsl, Node *node, const Node *stream, Node *vertex)
{
    assert(hlsl_is_stream(stream));
    HlslStages *stages = hlsl->stages;
    if (!stages->is_library && !(stages->present & IN_GEOM))
        return node_scalar(hlsl->arena, node->at, constant_real(SCALAR_FLOAT, 0));
    StreamCall call = {node, vertex, stream->symbol, hlsl->sema.function};
    vector_push(hlsl->arena, &stages->stream_calls, arena_clone(hlsl->arena, &call));
    return node;
}

/* In every version of HLSL, Append also takes another struct of as many scalars. */
static Node *as_vertex(Hlsl *hlsl, Location at, Node *value, const Type *type)
{
    Node *converted = type_equal(value->type, type) ? value : hlsl_convert(hlsl, at, value, type);
    if (converted)
        return converted;
    if (value->type->kind == TYPE_STRUCT && type_scalar_count(value->type) == type_scalar_count(type))
        return hlsl_cast(hlsl, at, value, type);
    return sema_error(&hlsl->sema, at, "Append", "cannot append a '%s' to a stream of '%s'",
                      sema_spell(&hlsl->sema, value->type), sema_spell(&hlsl->sema, type));
}

Node *hlsl_stream_append(Hlsl *hlsl, Location at, Node *stream, Node *vertex)
{
    Node *value = as_vertex(hlsl, at, vertex, stream->type);
    if (node_is_error(value))
        return value;
    Node *sequence = node_sequence(hlsl->arena, at);
    node_append(hlsl->arena, sequence, node_list(hlsl->arena, at, OP_EMIT_VERTEX, type_void(), NULL, 0));
    return note_call(hlsl, sequence, stream, value);
}

Node *hlsl_stream_restart(Hlsl *hlsl, Location at, Node *stream)
{
    return note_call(hlsl, node_list(hlsl->arena, at, OP_END_PRIMITIVE, type_void(), NULL, 0), stream, NULL);
}

/* With several streams, a function must know which one it was given: each stream parameter gets a uint beside it. */

static Node *stream_number(Hlsl *hlsl, Location at, const Symbol *stream)
{
    const Node *number = map_get(&hlsl->stages->stream_numbers, map_key(stream)).constant;
    return number ? node_copy(hlsl->arena, number) : node_uint(hlsl->arena, at, 0);
}

static bool is_entry_source(const Hlsl *hlsl, const Function *function)
{
    vector_each (index, &hlsl->stages->entries) {
        if (hlsl->stages->entries.items[index]->source == function)
            return true;
    }
    return false;
}

static void number_parameters(Hlsl *hlsl, const Function *function)
{
    Node *parameters = function->definition->list.items[0];
    uint32_t written = parameters->list.count;
    uint32_t stream_count = 0;
    for (uint32_t index = 0; index < written; index++) {
        const Node *parameter = parameters->list.items[index];
        if (!hlsl_is_stream(parameter))
            continue;
        Node *number = node_uint(hlsl->arena, parameter->at, stream_count++);
        if (!is_entry_source(hlsl, function)) {
            Symbol *added = sema_temporary(&hlsl->sema, parameter->at, "@stream", number->type,
                                           qualifiers_plain(STORAGE_PARAMETER_IN, PRECISION_NONE));
            number = node_symbol(hlsl->arena, parameter->at, added);
            node_append(hlsl->arena, parameters, number);
        }
        map_slot(hlsl->arena, &hlsl->stages->stream_numbers, map_key(parameter->symbol))->constant = number;
    }
}

static bool pass_numbers(void *state, Node *node)
{
    Hlsl *hlsl = state;
    bool is_call = node->kind == NODE_LIST && node->operation == OP_CALL;
    if (!is_call || !node->function->definition || is_entry_source(hlsl, node->function))
        return true;
    const Nodes *parameters = &node->function->definition->list.items[0]->list;
    uint32_t written = node->list.count;
    for (uint32_t index = 0; index < written; index++) {
        const Node *argument = node->list.items[index];
        if (!hlsl_is_stream(parameters->items[index]))
            continue;
        if (hlsl_is_stream(argument))
            node_append(hlsl->arena, node, stream_number(hlsl, node->at, argument->symbol));
        else
            report_error(hlsl->context, node->at, node->function->name->text, "must be given an output stream");
    }
    return true;
}

static void number_streams(Hlsl *hlsl)
{
    const Unit *unit = hlsl->sema.unit;
    vector_each (index, &unit->functions) {
        if (unit->functions.items[index]->definition)
            number_parameters(hlsl, unit->functions.items[index]);
    }
    node_walk(hlsl->context, unit->root, pass_numbers, hlsl);
}

/* Completing the calls. */

static Node *vertex_stores(Hlsl *hlsl, Entry *entry, const Bundle *stream, Location at, Node *vertex)
{
    return transfer(&(Transfer){hlsl, entry, stream, at, NULL, false}, &stream->root, vertex);
}

/* What the call does if its stream is that one of several. */
static Node *on_stream(Hlsl *hlsl, Entry *entry, Location at, Node *vertex, uint32_t stream)
{
    Node *sequence = node_sequence(hlsl->arena, at);
    Node *number = node_uint(hlsl->arena, at, stream);
    if (vertex)
        node_append(hlsl->arena, sequence, vertex_stores(hlsl, entry, entry->streams[stream], at, vertex));
    Operation operation = vertex ? OP_EMIT_STREAM_VERTEX : OP_END_STREAM_PRIMITIVE;
    node_append(hlsl->arena, sequence, build_builtin(&hlsl->sema, at, operation, type_void(), TEMPORARY, &number, 1));
    return sequence;
}

static void switch_on_stream(Hlsl *hlsl, Entry *entry, const StreamCall *call)
{
    Node *sequence = call->node;
    Location at = sequence->at;
    sequence->operation = OP_SEQUENCE;
    sequence->list.count = 0;
    Node *vertex = call->vertex ? held_value(hlsl, at, sequence, call->vertex) : NULL;
    for (uint32_t stream = 0; stream < entry->stream_count; stream++) {
        if (!type_equal(entry->streams[stream]->root.type, call->stream->type))
            continue;
        Node *number = stream_number(hlsl, at, call->stream);
        Node *is_it = build_binary(&hlsl->sema, at, OP_EQUAL, number, node_uint(hlsl->arena, at, stream));
        if (is_it->kind == NODE_CONSTANT && !is_it->values->natural)
            continue;
        Node *action = on_stream(hlsl, entry, at, vertex, stream);
        if (is_it->kind != NODE_CONSTANT)
            action = node_selection(hlsl->arena, at, type_void(), is_it, action, NULL);
        node_append(hlsl->arena, sequence, action);
    }
}

static void complete_call(Hlsl *hlsl, const StreamCall *call)
{
    Location at = call->node->at;
    if (!call->vertex && !hlsl->stages->has_several_streams)
        return;
    Entry *entry = only_caller(hlsl, at, call->function, STAGE_GEOMETRY, "a stream");
    if (!entry)
        return;
    if (entry->stream_count > 1) {
        switch_on_stream(hlsl, entry, call);
    } else if (entry->stream_count == 0 || !type_equal(entry->streams[0]->root.type, call->stream->type)) {
        report_error(hlsl->context, at, call->stream->name->text, "this is not the entry point's stream");
    } else if (call->vertex) {
        Node *stores = vertex_stores(hlsl, entry, entry->streams[0], at, call->vertex);
        if (stores)
            vector_insert(hlsl->arena, &call->node->list, 0, stores);
    }
}

void finish_streams(Hlsl *hlsl)
{
    if (hlsl->stages->has_several_streams && !hlsl->context->diagnostics.error_count)
        number_streams(hlsl);
    vector_each (index, &hlsl->stages->stream_calls)
        complete_call(hlsl, hlsl->stages->stream_calls.items[index]);
}
