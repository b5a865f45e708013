/* What NV_mesh_shader does otherwise than EXT_mesh_shader: counts are built-in outputs, the indices are one flat array,
   and the payload is a block that the task shader outputs and the mesh shader inputs. */
#include "sema/hlsl/stages/state.h"

static Node *store_count(Hlsl *hlsl, Location at, BuiltIn builtin, Node *count)
{
    Symbol *variable = map_get(&hlsl->stages->builtin_inputs, builtin).pointer;
    if (!variable) {
        Qualifiers qualifiers = {.storage = STORAGE_OUTPUT, .builtin = builtin};
        variable = sema_temporary(&hlsl->sema, at, "@count", count->type, qualifiers_keep(hlsl->arena, &qualifiers));
        map_slot(hlsl->arena, &hlsl->stages->builtin_inputs, builtin)->pointer = variable;
    }
    return plain_store(hlsl, at, node_symbol(hlsl->arena, at, variable), count);
}

Node *hlsl_set_mesh_counts(Hlsl *hlsl, Node *call)
{
    if (node_is_error(call) || !settings_use_nv_meshes(hlsl->settings))
        return call;
    Node *sequence = node_sequence(hlsl->arena, call->at);
    if (node_has_side_effects(&hlsl->sema, call->list.items[0]))
        node_append(hlsl->arena, sequence, call->list.items[0]);
    node_append(hlsl->arena, sequence, store_count(hlsl, call->at, BUILTIN_PRIMITIVE_COUNT_NV, call->list.items[1]));
    return sequence;
}

void make_task_block(Hlsl *hlsl, Symbol *payload, Storage storage)
{
    Qualifiers block = block_qualifiers(hlsl, payload->at, STORAGE_BUFFER);
    if (payload->type->kind == TYPE_STRUCT)
        payload->type = block_of_struct(hlsl, payload->type, &block);
    if (payload->type->kind == TYPE_BLOCK) {
        /* Its members are decorated, so it must not share them with a buffer. */
        payload->type = block_named(hlsl, payload->type, payload->type->record->name);
        Record *record = payload->type->record;
        record->members.items =
            arena_duplicate(hlsl->arena, record->members.items, record->members.count * sizeof(Member));
    }
    block.storage = storage;
    block.flags = QUAL_PER_TASK;
    payload->qualifiers = qualifiers_keep(hlsl->arena, &block);
}

Node *launch_nv_meshes(Hlsl *hlsl, Entry *entry, const Node *launch)
{
    Location at = launch->at;
    Node *const *operands = launch->list.items;
    Node *sequence = node_sequence(hlsl->arena, at);
    Node *payload = held_value(hlsl, at, sequence, operands[3]);
    if (!entry->task_payload) {
        entry->task_payload = sema_temporary(&hlsl->sema, at, "@payload", payload->type, TEMPORARY);
        make_task_block(hlsl, entry->task_payload, STORAGE_OUTPUT);
    }
    if (!hlsl_derives_from(entry->task_payload->type, payload->type))
        return NULL;
    for (uint32_t index = 0; index < type_part_count(payload->type); index++) {
        Node *target = part_of(hlsl, at, node_symbol(hlsl->arena, at, entry->task_payload), index);
        node_append(hlsl->arena, sequence, plain_store(hlsl, at, target, part_of(hlsl, at, payload, index)));
    }
    Node *area = build_binary(&hlsl->sema, at, OP_MULTIPLY, operands[0], operands[1]);
    Node *count = build_binary(&hlsl->sema, at, OP_MULTIPLY, area, operands[2]);
    node_append(hlsl->arena, sequence, store_count(hlsl, at, BUILTIN_TASK_COUNT_NV, count));
    return sequence;
}

bool is_flat_indices(const Hlsl *hlsl, const Port *port)
{
    BuiltIn builtin = port->system ? port->system->builtin : BUILTIN_NONE;
    bool is_indices = builtin == BUILTIN_PRIMITIVE_POINT_INDICES_EXT || builtin == BUILTIN_PRIMITIVE_LINE_INDICES_EXT ||
                      builtin == BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT;
    return is_indices && settings_use_nv_meshes(hlsl->settings);
}

Node *flat_index(const Transfer *how, const Port *port, uint32_t corner)
{
    Sema *sema = &how->hlsl->sema;
    Arena *arena = how->hlsl->arena;
    Node *primitive = build_conversion(sema, how->vertex, SCALAR_UINT);
    Node *first =
        build_binary(sema, how->at, OP_MULTIPLY, primitive, node_uint(arena, how->at, port->system->components));
    Node *index = build_binary(sema, how->at, OP_ADD, first, node_uint(arena, how->at, corner));
    return build_index(sema, how->at, node_symbol(arena, how->at, port->variable), index);
}
