/* Function and Private variables. One whose every write has constant indices is promoted: it lives in a cell, and the
   source's variable stands for it in access chains that are never needed. A static that only entry points use is a
   variable of each. Indexing a promoted array at run time spills its value to memory that is only read. */
#include "codegen/passes/rebuild/rebuild.h"

/* Each write of a part makes a construction, and each read at run time may spill one. */
enum { MOST_WRITTEN_LEAVES = 256, MOST_SPILLED_LEAVES = 64 };

static bool can_promote(const Rebuild *rebuild, const IrCell *cell)
{
    const Ir *ir = rebuild->ir;
    bool holds_handles = cell->type != ir_pointee(ir, cell->source);
    if (rebuild->optimizer->is_cautious && (cell->usage & USE_LATER_STORE) && !holds_handles)
        return false;
    const IrValue *type = ir_value(ir, cell->type);
    bool is_data = (type->flags & IR_DATA) || type->opcode == SpvOpTypePointer;
    if (!is_data || (cell->usage & (USE_ESCAPE | USE_DYNAMIC_STORE)) || (cell->source->marks & IR_VOLATILE))
        return false;
    bool is_spilled = cell->usage & USE_DYNAMIC_LOAD;
    if (is_spilled && (type->flags & (IR_HOLDS_ADDRESS | IR_COOPERATIVE)))
        return false;
    return !(cell->usage & USE_PART_STORE) || type->number <= (is_spilled ? MOST_SPILLED_LEAVES : MOST_WRITTEN_LEAVES);
}

static Id initializer_of(Rebuild *rebuild, const IrValue *variable)
{
    return variable->count > 1 ? rebuild_lookup(rebuild, variable->operands[1]) : 0;
}

/* In the memory of the function that is being built. */
static Id new_local(Rebuild *rebuild, const IrValue *source, Id initializer)
{
    Ir *ir = rebuild->ir;
    const IrCell *cell = source->cell;
    const uint32_t operands[] = {SpvStorageClassFunction, initializer};
    Id type = ir_pointer_type(ir, SpvStorageClassFunction, cell->type);
    IrValue *local = ir_new_value(
        ir, &(IrDraft){
                SpvOpVariable, type, {operands, initializer ? 2 : 1}, 1, .effect = IR_ORDERED, .marks = source->marks});
    local->origin = source->origin;
    local->block = rebuild->builder.function->blocks.items[0];
    if (!(cell->usage & USE_ESCAPE)) {
        local->cell = arena_new(ir->scratch, IrCell);
        *local->cell = (IrCell){.held = ++rebuild->versions, .source = local, .kind = CELL_VERSION};
    }
    return local->id;
}

void variable_start(Rebuild *rebuild, IrValue *variable)
{
    IrCell *cell = variable->cell;
    Id initializer = initializer_of(rebuild, variable);
    cell->declaration = NULL;
    if (can_promote(rebuild, cell)) {
        cell->kind = CELL_VALUE;
        cell->held = initializer;
        variable->image = variable->id;
        return;
    }
    bool is_inlined = rebuild->frame->call; /* and so may start many times */
    variable->image = new_local(rebuild, variable, is_inlined ? 0 : initializer);
    if (is_inlined && initializer)
        memory_store(rebuild, variable->image, initializer, NULL);
}

/* It must come after its new type. */
static void retype_static(Rebuild *rebuild, IrValue *variable)
{
    Ir *ir = rebuild->ir;
    IrDraft draft = ir_draft_of(variable);
    draft.type = ir_pointer_type(ir, SpvStorageClassPrivate, variable->cell->type);
    Id initializer = initializer_of(rebuild, variable);
    IrValue *plain = ir_new_value(ir, &draft);
    plain->origin = variable->origin;
    if (initializer)
        plain->operands[1] = initializer;
    ir_add_global(ir, plain);
    variable->image = plain->id;
}

Id variable_of_static(Rebuild *rebuild, IrValue *variable)
{
    Ir *ir = rebuild->ir;
    IrCell *cell = variable->cell;
    if ((cell->usage & USE_ESCAPE) || (variable->marks & (IR_KEPT | IR_VOLATILE))) {
        variable->image = variable->id;
        if (cell->type != ir_pointee(ir, variable))
            retype_static(rebuild, variable);
        return variable->image;
    }
    vector_push(ir->scratch, &rebuild->local_statics, variable);
    if (!can_promote(rebuild, cell))
        return variable->image = new_local(rebuild, variable, initializer_of(rebuild, variable));
    cell->kind = CELL_VALUE;
    cell->held = initializer_of(rebuild, variable);
    return variable->image = variable->id;
}

static Id part_type_at(const Ir *ir, Id type, IrList indices)
{
    for (uint32_t at = 0; at < indices.count; at++)
        type = ir_part_type(ir, type, ir_index(ir, indices.items[at]));
    return type;
}

static Id read_at_run_time(Rebuild *rebuild, Id whole, IrList indices)
{
    Ir *ir = rebuild->ir;
    IrBuilder *builder = &rebuild->builder;
    Id whole_type = ir_type_of(ir, whole);
    Id type = part_type_at(ir, whole_type, indices);
    if (ir_opcode(ir, whole) == SpvOpUndef || ir_opcode(ir, whole) == SpvOpConstantNull)
        return ir_opcode(ir, whole) == SpvOpUndef ? ir_undefined(ir, type) : ir_zero(ir, type);
    if (ir_opcode(ir, whole_type) == SpvOpTypeVector)
        return ir_op(builder, SpvOpVectorExtractDynamic, type, IR_LIST(whole, indices.items[0]));
    Id address = memory_address_of(rebuild, whole);
    if (address)
        return rebuild_fit(rebuild, memory_load(rebuild, memory_chain(rebuild, address, indices, 0), NULL), type);
    Id pointer_type = ir_pointer_type(ir, SpvStorageClassFunction, whole_type);
    Id spill = ir_share(builder, &(IrDraft){IR_OP_SPILL, pointer_type, IR_LIST(whole), .effect = IR_PURE});
    Id pointer = memory_chain(rebuild, spill, indices, 0);
    return ir_share(builder, &(IrDraft){SpvOpLoad, type, IR_LIST(pointer), .effect = IR_GUARDED});
}

Id variable_read(Rebuild *rebuild, Id whole, IrList indices)
{
    Ir *ir = rebuild->ir;
    for (; indices.count; indices.items++, indices.count--) {
        uint32_t index = ir_index(ir, indices.items[0]);
        if (index == IR_ANY_INDEX)
            return read_at_run_time(rebuild, whole, indices);
        if (index >= ir_part_count(ir, ir_type_of(ir, whole)))
            return ir_undefined(ir, part_type_at(ir, ir_type_of(ir, whole), indices));
        whole = ir_extract(&rebuild->builder, whole, index);
    }
    return whole;
}

/* A write out of bounds does nothing. */
static Id with_part(Rebuild *rebuild, Id whole, IrList indices, Id value)
{
    Ir *ir = rebuild->ir;
    uint32_t index = ir_index(ir, indices.items[0]);
    assert(index != IR_ANY_INDEX);
    if (index >= ir_part_count(ir, ir_type_of(ir, whole)))
        return whole;
    if (indices.count > 1) {
        Id part = ir_extract(&rebuild->builder, whole, index);
        value = with_part(rebuild, part, (IrList){indices.items + 1, indices.count - 1}, value);
    }
    return ir_insert(&rebuild->builder, whole, index, value);
}

void variable_write(Rebuild *rebuild, IrCell *cell, IrList indices, Id value)
{
    value = rebuild_fit(rebuild, value, part_type_at(rebuild->ir, cell->type, indices));
    cell_set(rebuild, cell, indices.count ? with_part(rebuild, cell_value(rebuild, cell), indices, value) : value);
    if (cell->declaration)
        debug_note_write(rebuild, cell, indices, value);
}
