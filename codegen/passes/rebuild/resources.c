/* HLSL lets textures, samplers and buffers live in locals, structs and parameters; Vulkan lets them live only in their
   own variables. So a resource that is copied becomes a handle: the id of its variable and the index of its element.
   That is plain data, which folds like any other, and mostly the id is a constant by the time that it is used. */
#include "codegen/passes/rebuild/rebuild.h"

enum { HANDLE_VARIABLE, HANDLE_ELEMENT, LIMIT_COPIED_RESOURCES = 4096 };

static Id new_type(Ir *ir, uint32_t opcode, IrList operands, Id origin)
{
    IrValue *type = ir_new_value(ir, &(IrDraft){opcode, 0, operands});
    type->origin = origin;
    ir_add_global(ir, type);
    return type->id;
}

/* A buffer's array has the handle of the buffer. */
static Id buffer_around(const Ir *ir, Id array)
{
    vector_each (index, &ir->globals) {
        const IrValue *type = ir->globals.items[index];
        if (type->opcode == SpvOpTypeStruct && (type->flags & IR_IS_BUFFER) && type->operands[0] == array)
            return type->id;
    }
    return 0;
}

static Id make_plain_type(Rebuild *rebuild, const IrValue *type)
{
    Ir *ir = rebuild->ir;
    Id buffer = type->flags & IR_IS_BUFFER_ARRAY ? buffer_around(ir, type->id) : 0;
    if (buffer)
        return rebuild_plain_type(rebuild, buffer);
    if (type->flags & IR_IS_UNSIZED) /* it has the handle of its first element */
        return rebuild_plain_type(rebuild, type->operands[0]);
    if (type->flags & IR_IS_RESOURCE) {
        Id number = ir_uint_type(ir);
        Id handle = new_type(ir, SpvOpTypeStruct, IR_LIST(number, number), 0);
        ir_value(ir, handle)->flags |= IR_IS_HANDLE;
        map_slot(ir->arena, &rebuild->optimizer->resource_types, handle)->number = type->id;
        return handle;
    }
    Id *operands = arena_duplicate(ir->scratch, type->operands, type->count * sizeof(Id));
    for (uint32_t index = 0; index < (type->opcode == SpvOpTypeStruct ? type->count : 1); index++)
        operands[index] = rebuild_plain_type(rebuild, operands[index]);
    return new_type(ir, type->opcode, (IrList){operands, type->count}, type->marks & IR_DECORATED ? 0 : type->origin);
}

Id resources_plain_type_slowly(Rebuild *rebuild, Id type)
{
    Map *plain_types = &rebuild->optimizer->plain_types;
    Id plain = map_get(plain_types, type).number;
    if (!plain) {
        plain = make_plain_type(rebuild, ir_value(rebuild->ir, type));
        map_slot(rebuild->ir->arena, plain_types, type)->number = plain;
    }
    return plain;
}

/* Vulkan's arrays of descriptors have one dimension. The variable gets that, and moves to after its new type. A
   stand-in of the old type takes its place in the source's access chains. */
static void flatten_variable(Ir *ir, uint32_t index)
{
    IrValue *variable = ir->globals.items[index];
    Id element = ir_pointee(ir, variable);
    if (!ir_is_array(ir, element) || !ir_is_array(ir, ir_part_type(ir, element, 0)))
        return;
    IrDraft draft = ir_draft_of(variable);
    IrValue *nested = ir_new_value(ir, &draft);
    nested->number = variable->id;
    nested->marks = 0;
    ir->globals.items[index] = nested;
    uint64_t count = 1;
    for (; ir_is_array(ir, element); element = ir_part_type(ir, element, 0))
        count = MIN(count * ir_part_count(ir, element), INT32_MAX);
    Id length = ir_uint(ir, count);
    Id flat = count ? new_type(ir, SpvOpTypeArray, IR_LIST(element, length), 0)
                    : new_type(ir, SpvOpTypeRuntimeArray, IR_LIST(element), 0);
    Id type = ir_pointer_type(ir, variable->operands[0], flat);
    ir_add_global(ir, variable);
    variable->type = type;
    variable->image = nested->id;
}

static void prepare_source_globals(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    for (uint32_t index = 0, count = ir->globals.count; index < count; index++) {
        IrValue *global = ir->globals.items[index];
        if (global->opcode == SpvOpVariable && ir_holds_descriptors(global->operands[0]))
            flatten_variable(ir, index);
        else if (global->opcode == SpvOpConstantNull && ir_type_is(ir, global->type, IR_HOLDS_RESOURCE))
            global->image = ir_zero(ir, rebuild_plain_type(rebuild, global->type));
    }
}

void resources_prepare(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    if (!rebuild->optimizer->round) {
        prepare_source_globals(rebuild);
        return;
    }
    vector_each (index, &ir->globals)
        if (ir->globals.items[index]->opcode == SpvOpVariable)
            ir->globals.items[index]->image = ir->globals.items[index]->id;
}

static Id as_uint(Rebuild *rebuild, Id index)
{
    Ir *ir = rebuild->ir;
    uint32_t opcode = ir_width(ir, ir_type_of(ir, index)) == 32 ? SpvOpBitcast : SpvOpUConvert;
    Id converted = ir_op(&rebuild->builder, opcode, ir_uint_type(ir), IR_LIST(index));
    if (ir_value(ir, index)->marks & IR_NON_UNIFORM)
        mark_non_uniform(ir, converted);
    return converted;
}

/* 0 until the indices reach an element. */
Id resources_flatten(Rebuild *rebuild, const IrValue *nested, IrList indices)
{
    Ir *ir = rebuild->ir;
    IrBuilder *builder = &rebuild->builder;
    Id number = ir_uint_type(ir), element = ir_uint(ir, 0);
    uint32_t used = 0;
    bool is_non_uniform = false;
    for (Id type = ir_pointee(ir, nested); ir_is_array(ir, type); type = ir_part_type(ir, type, 0)) {
        if (used == indices.count)
            return 0;
        Id length = ir_uint(ir, ir_part_count(ir, type));
        Id index = as_uint(rebuild, indices.items[used++]);
        is_non_uniform |= ir_value(ir, index)->marks & IR_NON_UNIFORM;
        element = ir_op(builder, SpvOpIAdd, number,
                        IR_LIST(ir_op(builder, SpvOpIMul, number, IR_LIST(element, length)), index));
    }
    if (is_non_uniform)
        mark_non_uniform(ir, element);
    Id pointer = memory_chain(rebuild, nested->number, IR_LIST(element), 0);
    return memory_chain(rebuild, pointer, (IrList){indices.items + used, indices.count - used}, 0);
}

static Id opaque_handle(Rebuild *rebuild, Id resource, Id handle_type)
{
    rebuild->optimizer->has_unresolved = true;
    return ir_share(&rebuild->builder, &(IrDraft){IR_OP_HANDLE, handle_type, IR_LIST(resource), .effect = IR_PURE});
}

static Id handle_at(Rebuild *rebuild, IrValue *pointer, Id handle_type)
{
    Ir *ir = rebuild->ir;
    const IrValue *root = ir_root(ir, pointer);
    if (root->opcode == IR_OP_RESOURCE)
        return ir_construct(&rebuild->builder, handle_type, ir_operands(root, 0));
    if (root->opcode != SpvOpVariable || !ir_holds_descriptors(root->operands[0]))
        return opaque_handle(rebuild, pointer->id, handle_type);
    map_slot(ir->arena, &rebuild->optimizer->copied, root->id)->number = true;
    bool is_element = pointer != root && ir_is_array(ir, ir_pointee(ir, root));
    Id element = is_element ? as_uint(rebuild, pointer->operands[1]) : ir_uint(ir, 0);
    if (is_element && (pointer->marks & IR_NON_UNIFORM))
        mark_non_uniform(ir, element);
    Id variable = ir_uint(ir, root->id);
    return ir_construct(&rebuild->builder, handle_type, IR_LIST(variable, element));
}

Id resources_handle_of(Rebuild *rebuild, Id resource, Id handle_type)
{
    Ir *ir = rebuild->ir;
    const IrValue *value = ir_value(ir, resource);
    if (value->opcode == IR_OP_HANDLE)
        return opaque_handle(rebuild, value->operands[0], handle_type);
    if (ir_type_is(ir, value->type, IR_IS_HANDLE))
        return ir_convert(&rebuild->builder, resource, handle_type);
    if (value->opcode == SpvOpLoad && ir_pointee(ir, ir_operand(ir, value, 0)))
        return handle_at(rebuild, ir_operand(ir, value, 0), handle_type);
    return opaque_handle(rebuild, resource, handle_type);
}

Id resources_handles_at(Rebuild *rebuild, Id pointer)
{
    Ir *ir = rebuild->ir;
    Id type = ir_pointee(ir, ir_value(ir, pointer));
    Id plain = rebuild_plain_type(rebuild, type);
    if (ir_type_is(ir, type, IR_IS_RESOURCE))
        return handle_at(rebuild, ir_value(ir, pointer), plain);
    uint32_t count = ir_part_count(ir, type);
    if (!count || ir_value(ir, type)->number > LIMIT_COPIED_RESOURCES)
        report_fatal(ir->context, ir_location(ir, rebuild->builder.origin), "",
                     "an array of resources that is copied needs a fixed size, within the limit of %d",
                     LIMIT_COPIED_RESOURCES);
    Id *parts = arena_array(ir->scratch, Id, count);
    for (uint32_t index = 0; index < count; index++) {
        Id part = memory_load(rebuild, memory_chain(rebuild, pointer, IR_LIST(ir_uint(ir, index)), 0), NULL);
        parts[index] = rebuild_fit(rebuild, part, ir_part_type(ir, plain, index));
    }
    return ir_construct(&rebuild->builder, plain, (IrList){parts, count});
}

Id resources_locate(Rebuild *rebuild, Id variable, Id element, Id pointer_type)
{
    Ir *ir = rebuild->ir;
    uint32_t id = ir_index(ir, variable);
    if (!map_get(&rebuild->optimizer->copied, id).number) {
        rebuild->optimizer->has_unresolved = true;
        return ir_share(&rebuild->builder,
                        &(IrDraft){IR_OP_RESOURCE, pointer_type, IR_LIST(variable, element), .effect = IR_GUARDED});
    }
    bool is_array = ir_is_array(ir, ir_pointee(ir, ir_value(ir, id)));
    return is_array ? memory_chain(rebuild, id, IR_LIST(element), 0) : id;
}

/* The resource itself, if the handle is of one that is not in memory. */
static Id locate_handle(Rebuild *rebuild, Id id)
{
    Ir *ir = rebuild->ir;
    const IrValue *handle = ir_value(ir, id);
    if (handle->opcode == IR_OP_HANDLE)
        return handle->operands[0];
    const IrValue *type = ir_value(ir, map_get(&rebuild->optimizer->resource_types, handle->type).number);
    SpvStorageClass storage = SpvStorageClassUniformConstant;
    if (type->flags & (IR_IS_BUFFER | IR_IS_BUFFER_ARRAY))
        storage = type->marks & IR_BUFFER_BLOCK ? SpvStorageClassUniform : SpvStorageClassStorageBuffer;
    Id variable = ir_extract(&rebuild->builder, id, HANDLE_VARIABLE);
    Id element = ir_extract(&rebuild->builder, id, HANDLE_ELEMENT);
    return resources_locate(rebuild, variable, element, ir_pointer_type(ir, storage, type->id));
}

static Id handle_of_element(Rebuild *rebuild, Id first, Id index)
{
    Ir *ir = rebuild->ir;
    Id offset = as_uint(rebuild, index);
    Id start = ir_extract(&rebuild->builder, first, HANDLE_ELEMENT);
    Id element = ir_op(&rebuild->builder, SpvOpIAdd, ir_uint_type(ir), IR_LIST(start, offset));
    return ir_insert(&rebuild->builder, first, HANDLE_ELEMENT, element);
}

Id resources_enter(Rebuild *rebuild, Id handle, Id stood_for, IrList indices)
{
    Ir *ir = rebuild->ir;
    if (ir_type_is(ir, stood_for, IR_IS_UNSIZED)) {
        handle = handle_of_element(rebuild, handle, indices.items[0]);
        indices = (IrList){indices.items + 1, indices.count - 1};
    }
    Id pointer = locate_handle(rebuild, handle);
    if (ir_type_is(ir, stood_for, IR_IS_BUFFER_ARRAY) &&
        ir_type_is(ir, ir_pointee(ir, ir_value(ir, pointer)), IR_IS_BUFFER))
        pointer = memory_chain(rebuild, pointer, IR_LIST(ir_uint(ir, 0)), 0);
    return memory_chain(rebuild, pointer, indices, 0);
}

Id resources_bind(Rebuild *rebuild, Id id)
{
    Ir *ir = rebuild->ir;
    const IrValue *value = ir_value(ir, id);
    if (ir_type_is(ir, value->type, IR_IS_HANDLE)) {
        Id located = locate_handle(rebuild, id);
        return ir_pointee(ir, ir_value(ir, located)) ? memory_load(rebuild, located, NULL) : located;
    }
    SpvStorageClass storage = ir_storage(ir, value);
    bool is_own = storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
    if (is_own && ir_type_is(ir, ir_pointee(ir, value), IR_IS_HANDLE | IR_IS_RESOURCE))
        return locate_handle(rebuild, memory_load(rebuild, id, NULL));
    return id;
}

static Id counter_variable(const Rebuild *rebuild, Id buffer)
{
    const Words *pairs = &rebuild->ir->source->counters;
    for (uint32_t at = 0; at < pairs->count; at += 2)
        if (pairs->items[at] == buffer)
            return pairs->items[at + 1];
    /* A switch may have a case, never taken, for a buffer that has none. */
    return rebuild->optimizer->dispatches && pairs->count ? pairs->items[1] : 0;
}

/* The descriptor is an OpUntypedAccessChainKHR into a heap. */
static Id heap_counter(Rebuild *rebuild, const IrValue *descriptor)
{
    enum { HEAP = 1, INDEX };
    Id counters = descriptor->count > INDEX ? counter_variable(rebuild, descriptor->operands[HEAP]) : 0;
    if (!counters)
        rebuild_fail(rebuild, "the buffer that is used here has no counter");
    return memory_chain(rebuild, counters, IR_LIST(descriptor->operands[INDEX], ir_uint(rebuild->ir, 0)), 0);
}

Id resources_counter(Rebuild *rebuild, Id buffer, Id pointer_type)
{
    Ir *ir = rebuild->ir;
    IrValue *pointer = ir_value(ir, ir_pointee(ir, ir_value(ir, buffer)) ? buffer : locate_handle(rebuild, buffer));
    const IrValue *root = ir_root(ir, pointer);
    if (root->opcode == IR_OP_RESOURCE)
        return ir_share(&rebuild->builder,
                        &(IrDraft){SpvOpBitcast, pointer_type, {&root->id, 1}, .effect = IR_GUARDED});
    if (root->opcode == SpvOpBufferPointerEXT)
        return heap_counter(rebuild, ir_operand(ir, root, 0));
    Id counter = counter_variable(rebuild, root->id);
    if (!counter)
        rebuild_fail(rebuild, "the buffer that is used here has no counter");
    Id zero = ir_uint(ir, 0);
    if (ir_is_array(ir, ir_pointee(ir, ir_value(ir, counter))))
        return memory_chain(rebuild, counter, IR_LIST(pointer == root ? zero : pointer->operands[1], zero), 0);
    return memory_chain(rebuild, counter, IR_LIST(zero), 0);
}

/* An extraction that goes on into a buffer's data reads that. */
static Id translate_extract(Rebuild *rebuild, const IrValue *source, Id value)
{
    Ir *ir = rebuild->ir;
    Id type = ir_operand(ir, source, 0)->type;
    IrList path = ir_operands(source, 1);
    bool is_loaded = is_loaded_array_of_resources(ir, ir_value(ir, value));
    uint32_t outside = is_loaded ? 0 : indices_outside_buffer(ir, type, path, true);
    for (uint32_t at = 0; at < outside; at++) {
        value = ir_extract(&rebuild->builder, value, path.items[at]);
        type = ir_part_type(ir, type, path.items[at]);
    }
    if (outside == path.count || (ir_type_is(ir, type, IR_IS_BUFFER) && outside + 1 == path.count))
        return value;
    Id *indices = arena_array(ir->scratch, Id, path.count);
    for (uint32_t at = outside; at < path.count; at++)
        indices[at] = ir_uint(ir, path.items[at]);
    IrList inside = {indices + outside, path.count - outside};
    Id pointer = is_loaded ? memory_chain(rebuild, ir_value(ir, value)->operands[0], inside, 0)
                           : resources_enter(rebuild, value, type, inside);
    Id part = memory_load(rebuild, pointer, NULL);
    return ir_type_is(ir, source->type, IR_HOLDS_RESOURCE) ? part : rebuild_fit(rebuild, part, source->type);
}

/* An array is given to one with no size as a construction from its first element. The others must follow that. */
static void check_consecutive(Rebuild *rebuild, const IrValue *first)
{
    Ir *ir = rebuild->ir;
    if (first->opcode != SpvOpCompositeExtract || first->count != 2)
        return;
    const IrValue *array = ir_value(ir, rebuild_lookup(rebuild, first->operands[0]));
    if (is_loaded_array_of_resources(ir, array) || ir_type_is(ir, array->type, IR_IS_HANDLE))
        return;
    Id start = ir_extract(&rebuild->builder, array->id, 0);
    for (uint32_t index = 1; index < ir_part_count(ir, array->type); index++)
        if (ir_extract(&rebuild->builder, array->id, index) != handle_of_element(rebuild, start, ir_uint(ir, index)))
            rebuild_fail(rebuild, "an array of resources with no size can be given only a global array");
}

static Id insert_part(Rebuild *rebuild, Id whole, IrList path, Id part)
{
    Id type = ir_type_of(rebuild->ir, whole);
    if (!path.count || ir_type_is(rebuild->ir, type, IR_IS_HANDLE))
        return rebuild_fit(rebuild, part, type);
    Id old = ir_extract(&rebuild->builder, whole, path.items[0]);
    part = insert_part(rebuild, old, (IrList){path.items + 1, path.count - 1}, part);
    return ir_insert(&rebuild->builder, whole, path.items[0], part);
}

Id resources_translate_copy(Rebuild *rebuild, const IrValue *source, IrDraft *draft)
{
    Ir *ir = rebuild->ir;
    const Id *operands = draft->operands.items;
    if (source->opcode == SpvOpCompositeExtract)
        return translate_extract(rebuild, source, operands[0]);
    if (source->opcode == SpvOpCopyObject)
        return operands[0];
    Id type = rebuild_plain_type(rebuild, source->type);
    if (source->opcode == SpvOpCompositeInsert)
        return insert_part(rebuild, rebuild_fit(rebuild, operands[1], type), ir_operands(source, 2), operands[0]);
    if (source->opcode == SpvOpSelect) {
        Id pair[2];
        for (uint32_t side = 0; side < 2; side++)
            pair[side] = rebuild_fit(rebuild, operands[1 + side], type);
        return cells_merge(rebuild, type, pair, 2, operands[0]);
    }
    if (ir_type_is(ir, source->type, IR_IS_UNSIZED))
        check_consecutive(rebuild, ir_operand(ir, source, 0));
    if (source->opcode == SpvOpCopyLogical || ir_type_is(ir, type, IR_IS_HANDLE))
        return rebuild_fit(rebuild, operands[0], type);
    Id *parts = arena_array(ir->scratch, Id, source->count);
    for (uint32_t index = 0; index < source->count; index++)
        parts[index] = rebuild_fit(rebuild, operands[index], ir_part_type(ir, type, index));
    return ir_construct(&rebuild->builder, type, (IrList){parts, source->count});
}
