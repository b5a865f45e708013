/* Pointers, loads and stores. A pointer has the type that follows from the variable which it really leads into, which
   after inlining need not be the one that the source declared. A load is numbered together with the version of its
   memory, so that it is shared, or takes what was stored, only until something may have written there. */
#include "codegen/passes/rebuild/rebuild.h"

enum { FEW_INDICES = 16 };

void memory_change(Rebuild *rebuild, IrCell *version)
{
    cell_set(rebuild, version, ++rebuild->versions);
}

void memory_change_all(Rebuild *rebuild)
{
    for (IrMemory memory = 0; memory < MEMORY_COUNT; memory++)
        memory_change(rebuild, &rebuild->memory[memory]);
}

static bool is_promoted(const IrValue *root)
{
    return root->opcode == SpvOpVariable && root->cell && root->cell->kind == CELL_VALUE;
}

static Id chain_type(Rebuild *rebuild, const IrValue *root, IrList indices)
{
    Ir *ir = rebuild->ir;
    Id type = is_promoted(root) ? root->cell->type : ir_pointee(ir, root);
    for (uint32_t at = 0; at < indices.count; at++)
        type = ir_part_type(ir, type, ir_index(ir, indices.items[at]));
    if (!type)
        rebuild_fail(rebuild, "a resource is used here with another type than it is declared with");
    return ir_pointer_type(ir, ir_storage(ir, root), type);
}

/* An index may be signed or not. It may not be a negative constant, so such a one loses its sign bit, and is still out
   of bounds. */
static Id plain_index(Ir *ir, Id index)
{
    const IrValue *value = ir_value(ir, index);
    if (value->opcode == SpvOpConstant && value->operands[value->count - 1] > INT32_MAX)
        return ir_uint(ir, value->operands[0] & INT32_MAX);
    bool changes_sign = value->opcode == SpvOpBitcast && !(value->marks & IR_NON_UNIFORM) &&
                        ir_opcode(ir, ir_operand(ir, value, 0)->type) == SpvOpTypeInt;
    return changes_sign ? value->operands[0] : index;
}

Id memory_chain(Rebuild *rebuild, Id base, IrList indices, Id type)
{
    Ir *ir = rebuild->ir;
    if (!indices.count)
        return base;
    const IrValue *inner = ir_value(ir, base);
    IrList head = ir_is_chain(inner) ? ir_operands(inner, 0) : (IrList){&base, 1};
    uint32_t count = head.count + indices.count;
    Id room[FEW_INDICES];
    Id *operands = count > FEW_INDICES ? arena_array(ir->scratch, Id, count) : room;
    uint8_t effect = IR_PURE;
    for (uint32_t at = 0; at < count; at++) {
        operands[at] = at < head.count ? head.items[at] : plain_index(ir, indices.items[at - head.count]);
        if (at && !ir_is_constant(ir_value(ir, operands[at])))
            effect = IR_GUARDED;
    }
    const IrValue *root = ir_value(ir, operands[0]);
    IrList path = {operands + 1, count - 1};
    Id flat = root->opcode == SpvOpVariable && root->number ? resources_flatten(rebuild, root, path) : 0;
    if (flat)
        return flat;
    type = type ? type : chain_type(rebuild, root, path);
    Id chain = ir_share(&rebuild->builder, &(IrDraft){SpvOpAccessChain, type, {operands, count}, .effect = effect});
    if (ir_is_chain(inner))
        ir_value(ir, chain)->marks |= inner->marks & IR_NON_UNIFORM;
    return chain;
}

enum { MOST_ACCESS_OPERANDS = 4 }; /* a pointer, a value, a mask and a scope */

/* How a load from some memory may be treated. */
typedef struct IrLoadClass {
    IrEffect effect;
    IrCell *version; /* NULL if nothing writes there */
} IrLoadClass;

static IrCell *version_of(Rebuild *rebuild, const IrValue *root)
{
    if (root->opcode == SpvOpVariable && root->cell && root->cell->kind == CELL_VERSION)
        return root->cell;
    switch (ir_storage(rebuild->ir, root)) {
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
    case SpvStorageClassPhysicalStorageBuffer:
    case SpvStorageClassShaderRecordBufferKHR:
        return &rebuild->memory[MEMORY_BUFFERS];
    case SpvStorageClassWorkgroup:
        return &rebuild->memory[MEMORY_WORKGROUP];
    case SpvStorageClassMax: /* an untyped pointer */
        return NULL;
    default:
        return &rebuild->memory[MEMORY_OTHER];
    }
}

static IrLoadClass load_class(Rebuild *rebuild, const IrValue *root, Id type)
{
    Ir *ir = rebuild->ir;
    SpvStorageClass storage = ir_storage(ir, root);
    const IrValue *pointee = ir_value(ir, ir_pointee(ir, root));
    if (storage == SpvStorageClassUniformConstant ||
        (storage == SpvStorageClassMax && ir_type_is(ir, type, IR_IS_RESOURCE)))
        return (IrLoadClass){IR_GUARDED};
    bool is_address = storage == SpvStorageClassPhysicalStorageBuffer;
    if ((root->marks | pointee->marks) & IR_VOLATILE)
        return (IrLoadClass){IR_EFFECT};
    if (root->opcode != SpvOpVariable && !is_address && storage != SpvStorageClassFunction)
        return (IrLoadClass){root->opcode == IR_OP_RESOURCE ? IR_ORDERED : IR_EFFECT};
    if ((storage == SpvStorageClassInput && !(root->marks & IR_CHANGING)) || storage == SpvStorageClassPushConstant)
        return (IrLoadClass){IR_PURE};
    if (storage == SpvStorageClassUniform && !(pointee->marks & IR_BUFFER_BLOCK))
        return (IrLoadClass){IR_GUARDED};
    return (IrLoadClass){IR_PINNED, version_of(rebuild, root)};
}

/* Whether the memory operands, which begin at `first`, say more than how the pointer is aligned. */
static bool is_ordered_access(const IrDraft *access, uint32_t first)
{
    uint32_t mask = access->operands.count > first ? access->operands.items[first] : 0;
    return (mask & ~(SpvMemoryAccessAlignedMask | SpvMemoryAccessNontemporalMask)) || (access->marks & IR_DECORATED);
}

static IrList indices_of(const IrValue *pointer)
{
    return ir_is_chain(pointer) ? ir_operands(pointer, 1) : IR_NONE;
}

/* The Vulkan memory model states coherence on each access, and one through a parameter could not know its variable's.
   Gives a plain load or store the operands, in `room`, that the variable asks for. */
static void add_coherence(Ir *ir, IrDraft *access, const IrValue *root, uint32_t room[MOST_ACCESS_OPERANDS])
{
    const Words *scopes = &ir->source->coherent_scopes;
    bool stores = access->opcode == SpvOpStore;
    uint32_t count = stores ? 2 : 1;
    for (uint32_t at = 0; at < scopes->count && access->operands.count == count; at += 2) {
        if (scopes->items[at] != root->id)
            continue;
        memcpy(room, access->operands.items, count * sizeof *room);
        room[count] = SpvMemoryAccessNonPrivatePointerMask |
                      (stores ? SpvMemoryAccessMakePointerAvailableMask : SpvMemoryAccessMakePointerVisibleMask);
        room[count + 1] = ir_uint(ir, scopes->items[at + 1]);
        access->operands = (IrList){room, count + 2};
        access->literals = BIT(count);
    }
}

/* A load that has an image stands for what was stored. */
static Id load_from_memory(Rebuild *rebuild, IrValue *pointer, const IrDraft *access)
{
    Ir *ir = rebuild->ir;
    IrDraft draft = access ? *access : (IrDraft){SpvOpLoad, 0, {&pointer->id, 1}};
    draft.type = ir_pointee(ir, pointer) ? ir_pointee(ir, pointer) : draft.type;
    IrLoadClass class_ = load_class(rebuild, ir_root(ir, pointer), draft.type);
    uint32_t room[MOST_ACCESS_OPERANDS];
    add_coherence(ir, &draft, ir_root(ir, pointer), room);
    draft.effect = is_ordered_access(&draft, 1) ? IR_EFFECT : class_.effect;
    if (ir_is_chain(pointer))
        draft.effect = MIN(draft.effect, pointer->effect);
    draft.version = class_.version ? class_.version->held : 0;
    if (draft.effect == IR_EFFECT)
        memory_change_all(rebuild);
    const IrValue *load = ir_value(ir, ir_share(&rebuild->builder, &draft));
    return load->image ? load->image : load->id;
}

Id memory_load(Rebuild *rebuild, Id id, const IrDraft *access)
{
    Ir *ir = rebuild->ir;
    IrValue *pointer = ir_value(ir, id);
    const IrValue *root = ir_is_chain(pointer) ? ir_operand(ir, pointer, 0) : pointer;
    if (is_promoted(root))
        return variable_read(rebuild, cell_value(rebuild, root->cell), indices_of(pointer));
    if (root->opcode == IR_OP_SPILL)
        return variable_read(rebuild, root->operands[0], indices_of(pointer));
    const IrValue *pointee = ir_value(ir, ir_pointee(ir, pointer));
    if (rebuild->optimizer->settings->legalizes && (pointee->flags & IR_HOLDS_RESOURCE)) {
        if (pointee->flags & (IR_IS_BUFFER | IR_IS_BUFFER_ARRAY))
            return resources_handles_at(rebuild, id);
        if (ir_is_array(ir, pointee->id)) /* it is only ever taken apart or turned into handles */
            return ir_share(&rebuild->builder, &(IrDraft){SpvOpLoad, pointee->id, {&id, 1}, .effect = IR_GUARDED});
    }
    return load_from_memory(rebuild, pointer, access);
}

/* A global that is passed as `inout` is copied back to itself. */
static void store_resource(Rebuild *rebuild, Id pointer, Id value)
{
    Ir *ir = rebuild->ir;
    Id held = resources_handles_at(rebuild, pointer);
    if (rebuild_fit(rebuild, value, ir_type_of(ir, held)) != held)
        report_error(ir->context, ir_location(ir, rebuild->builder.origin), "",
                     "a global resource cannot be assigned to; make it static");
}

static void remember_store(Rebuild *rebuild, const IrValue *pointer, Id value)
{
    Ir *ir = rebuild->ir;
    IrLoadClass class_ = load_class(rebuild, ir_root(ir, (IrValue *)pointer), ir_type_of(ir, value));
    if (class_.effect != IR_PINNED)
        return;
    IrDraft load = {
        SpvOpLoad, ir_type_of(ir, value), {&pointer->id, 1}, .version = class_.version->held, .effect = IR_PINNED};
    ir_value(ir, ir_share(&rebuild->builder, &load))->image = value;
}

void memory_store(Rebuild *rebuild, Id id, Id value, IrDraft *access)
{
    Ir *ir = rebuild->ir;
    const IrValue *pointer = ir_value(ir, id);
    const IrValue *root = ir_is_chain(pointer) ? ir_operand(ir, pointer, 0) : pointer;
    if (is_promoted(root)) {
        variable_write(rebuild, root->cell, indices_of(pointer), value);
        return;
    }
    Id pointee = ir_pointee(ir, pointer);
    if (rebuild->optimizer->settings->legalizes && ir_type_is(ir, pointee, IR_HOLDS_RESOURCE)) {
        store_resource(rebuild, id, value);
        return;
    }
    value = pointee ? rebuild_fit(rebuild, value, pointee) : value;
    const Id plain[] = {id, value};
    IrDraft draft = access ? *access : (IrDraft){SpvOpStore, 0, {plain, COUNT_OF(plain)}};
    uint32_t room[MOST_ACCESS_OPERANDS];
    add_coherence(ir, &draft, root, room);
    bool is_ordered = is_ordered_access(&draft, 2);
    if (ir_opcode(ir, value) == SpvOpUndef && !is_ordered && ir_storage(ir, root) == SpvStorageClassFunction)
        return;
    IrValue *store = ir_append(&rebuild->builder, &draft);
    store->operands[1] = value;
    IrCell *version = version_of(rebuild, root);
    if (version)
        memory_change(rebuild, version);
    if (!version || is_ordered)
        memory_change_all(rebuild);
    else
        remember_store(rebuild, pointer, value);
}

Id memory_address_of(Rebuild *rebuild, Id id)
{
    Ir *ir = rebuild->ir;
    const IrValue *value = ir_value(ir, id);
    if (value->opcode == SpvOpCopyLogical)
        value = ir_operand(ir, value, 0);
    const IrValue *load = value->opcode == SpvOpCompositeExtract ? ir_operand(ir, value, 0) : value;
    if (load->opcode != SpvOpLoad || load->count > 1 || load->effect < IR_PINNED || value->count > FEW_INDICES)
        return 0;
    IrValue *pointer = ir_operand(ir, load, 0);
    const IrCell *version = load_class(rebuild, ir_root(ir, pointer), load->type).version;
    if (!ir_pointee(ir, pointer) || (version && version->held != load->number))
        return 0;
    Id indices[FEW_INDICES];
    uint32_t count = value == load ? 0 : value->count - 1U;
    for (uint32_t at = 0; at < count; at++)
        indices[at] = ir_uint(ir, value->operands[1 + at]);
    return memory_chain(rebuild, pointer->id, (IrList){indices, count}, 0);
}
