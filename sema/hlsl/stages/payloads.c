/* The globals through which Vulkan passes data to another stage: a ray's payload and hit attributes, callable data, and
   the payload of DispatchMesh. Each is valid only in some stages, so none may be in a module that does not use it. */
#include "sema/hlsl/stages/state.h"
#include "sema/link/liveness.h"

struct Dispatch {
    Node *sequence; /* the barrier, and then the launch */
    Node *launch;
    const Function *function;
};

enum { PAYLOAD_ARGUMENT = 3 };

Node *hlsl_carrier(Hlsl *hlsl, Location at, Storage storage, const Type *type)
{
    HlslStages *stages = hlsl->stages;
    Name *name = type_key(hlsl, type, storage);
    Symbol *variable = map_get(&stages->carriers, map_key(name)).pointer;
    if (!variable) {
        Qualifiers qualifiers = {.storage = storage};
        if (storage == STORAGE_PAYLOAD || storage == STORAGE_CALLABLE_DATA)
            layout_set(&qualifiers, LAYOUT_LOCATION, stages->carrier_count++);
        variable = sema_temporary(&hlsl->sema, at, "@payload", type, qualifiers_keep(hlsl->arena, &qualifiers));
        sema_add_linker_object(&hlsl->sema, variable);
        map_slot(hlsl->arena, &stages->carriers, map_key(name))->pointer = variable;
        map_slot(hlsl->arena, &stages->is_carrier, map_key(variable))->number = true;
    }
    return node_symbol(hlsl->arena, at, variable);
}

/* The barrier is HLSL's own: every thread's writes to the payload come before the launch. */
Node *hlsl_dispatch_mesh(Hlsl *hlsl, Node *barrier, Node *launch)
{
    assert(launch->list.count == PAYLOAD_ARGUMENT + 1);
    Dispatch dispatch = {node_sequence(hlsl->arena, launch->at), launch, hlsl->sema.function};
    node_append(hlsl->arena, dispatch.sequence, barrier);
    node_append(hlsl->arena, dispatch.sequence, launch);
    vector_push(hlsl->arena, &hlsl->stages->dispatches, arena_clone(hlsl->arena, &dispatch));
    return dispatch.sequence;
}

/* A groupshared payload becomes the variable that Vulkan passes, which saves each thread a copy. That is possible only
   where no other entry point could use it as groupshared memory. */
static Symbol *choose_payload(Hlsl *hlsl, const Node *argument)
{
    bool is_shared = argument->kind == NODE_SYMBOL && argument->qualifiers->storage == STORAGE_SHARED;
    if (!is_shared || hlsl->stages->entries.count > 1)
        return hlsl_carrier(hlsl, argument->at, STORAGE_TASK_PAYLOAD, argument->type)->symbol;
    Symbol *variable = argument->symbol;
    variable->qualifiers = qualifiers_with_storage(hlsl->arena, variable->qualifiers, STORAGE_TASK_PAYLOAD);
    return variable;
}

/* Returns false if the entry point has passed a payload of another type. */
static bool pass_payload(Hlsl *hlsl, Entry *entry, const Dispatch *dispatch)
{
    Location at = dispatch->launch->at;
    Node **argument = &dispatch->launch->list.items[PAYLOAD_ARGUMENT];
    if (settings_use_nv_meshes(hlsl->settings)) {
        Node *launch = launch_nv_meshes(hlsl, entry, dispatch->launch);
        vector_last(&dispatch->sequence->list) = launch ? launch : dispatch->launch;
        return launch != NULL;
    }
    if (!entry->task_payload)
        entry->task_payload = choose_payload(hlsl, *argument);
    if (!type_equal(entry->task_payload->type, (*argument)->type))
        return false;
    if ((*argument)->kind == NODE_SYMBOL && (*argument)->symbol == entry->task_payload)
        return true;
    Node *copy = hlsl_store(hlsl, at, node_symbol(hlsl->arena, at, entry->task_payload), *argument);
    vector_insert(hlsl->arena, &dispatch->sequence->list, 1, copy);
    *argument = node_symbol(hlsl->arena, at, entry->task_payload);
    return true;
}

void finish_dispatches(Hlsl *hlsl, Entry *entry)
{
    vector_each (index, &hlsl->stages->dispatches) {
        const Dispatch *dispatch = hlsl->stages->dispatches.items[index];
        bool is_reached = entry->stage == STAGE_TASK && entry_calls(hlsl, entry, dispatch->function);
        if (is_reached && !pass_payload(hlsl, entry, dispatch))
            report_error(hlsl->context, dispatch->launch->at, "DispatchMesh",
                         "an amplification shader's payloads must all have one type");
    }
}

/* Whether some stage of the unit may be unable to declare it. An entry point's own payload is always in place. */
static bool is_confined(const Hlsl *hlsl, const Symbol *object)
{
    Storage storage = object->qualifiers->storage;
    if (storage == STORAGE_SHARED)
        return hlsl->conventions.strict && !(hlsl->stages->present & IN_WORKGROUP_STAGES);
    return map_get(&hlsl->stages->is_carrier, map_key(object)).number;
}

void drop_unreached_payloads(Hlsl *hlsl)
{
    Unit *unit = hlsl->sema.unit;
    const bool *is_reached = NULL;
    bool *is_dropped = NULL;
    vector_each (index, &unit->objects->list) {
        const Symbol *object = unit->objects->list.items[index]->symbol;
        if (!is_confined(hlsl, object))
            continue;
        if (!is_reached) {
            is_reached = reached_symbols(hlsl->context, unit, NULL);
            is_dropped = arena_array(&hlsl->context->scratch, bool, hlsl->context->symbol_count + 1);
        }
        is_dropped[object->id] = !is_reached[object->id];
    }
    if (is_dropped)
        drop_objects(unit, is_dropped);
}
