/* 64-bit atomics on byte address buffers. Such a buffer is an array of 32-bit words, and a pointer cannot be cast, so
   the buffer gets a second variable on the same binding, which is an array of 64-bit words. */
#include "codegen/passes/rebuild/rebuild.h"

/* The buffer and its view share their origin, and so their name and decorations. */
static void note_aliasing(Ir *ir, Id origin)
{
    if (ir_decoration(ir, origin, SpvDecorationAliased))
        return;
    const uint32_t words[] = {3U << SpvWordCountShift | SpvOpDecorate, origin, SpvDecorationAliased};
    IrNote note = {arena_duplicate(ir->arena, words, sizeof words), ir->notes[origin]};
    ir->notes[origin] = arena_clone(ir->arena, &note);
}

static Id view_type(Ir *ir, const IrValue *buffer)
{
    const IrValue *held = ir_value(ir, ir_pointee(ir, buffer));
    Id type = ir->source->wide_block;
    if (ir_is_array(ir, held->id)) {
        IrDraft draft = ir_draft_of(held);
        IrValue *array = ir_new_value(ir, &draft);
        array->operands[0] = type;
        array->origin = 0;
        ir_add_global(ir, array);
        type = array->id;
    }
    return ir_pointer_type(ir, buffer->operands[0], type);
}

static Id view_of(Rebuild *rebuild, const IrValue *buffer)
{
    Ir *ir = rebuild->ir;
    MapValue *known = map_slot(ir->arena, &rebuild->optimizer->wide_views, buffer->id);
    if (known->number)
        return known->number;
    IrDraft draft = ir_draft_of(buffer);
    draft.type = view_type(ir, buffer);
    IrValue *view = ir_new_value(ir, &draft);
    view->marks = buffer->marks & ~IR_KEPT;
    view->origin = buffer->origin;
    ir_add_global(ir, view);
    view->image = view->id;
    note_aliasing(ir, buffer->origin);
    return known->number = view->id;
}

Id resources_widen(Rebuild *rebuild, const IrDraft *cast)
{
    enum { MOST_INDICES = 3 }; /* the buffer in its array, the member, and the word */
    Ir *ir = rebuild->ir;
    const IrValue *word = ir_value(ir, cast->operands.items[0]);
    if (!ir->source->wide_block || !ir_is_chain(word) || word->count > 1 + MOST_INDICES)
        return 0;
    const IrValue *buffer = ir_operand(ir, word, 0);
    if (buffer->opcode != SpvOpVariable || !ir_holds_descriptors(buffer->operands[0]))
        return 0;
    Id indices[MOST_INDICES];
    uint32_t count = word->count - 1;
    memcpy(indices, word->operands + 1, count * sizeof *indices);
    Id *last = &indices[count - 1];
    *last = ir_op(&rebuild->builder, SpvOpShiftRightLogical, ir_type_of(ir, *last), IR_LIST(*last, ir_uint(ir, 1)));
    Id pointer = memory_chain(rebuild, view_of(rebuild, buffer), (IrList){indices, count}, 0);
    if (word->marks & IR_NON_UNIFORM)
        mark_non_uniform(ir, pointer);
    return pointer;
}
