#include "codegen/ir/build.h"

enum { FEWEST_FIRST_SLOTS = 64, MOST_FIRST_SLOTS = 16384 };

/* Clears only as much of the last function's table as this one is likely to need. */
static void start_table(IrBuilder *builder, uint32_t expected_size)
{
    IrTable *known = &builder->known;
    uint32_t capacity = FEWEST_FIRST_SLOTS;
    while (capacity < MOST_FIRST_SLOTS && capacity / 2 < expected_size)
        capacity *= 2;
    builder->table_room = MAX(builder->table_room, known->capacity);
    IrSlot *slots = capacity > builder->table_room ? arena_array(builder->ir->scratch, IrSlot, capacity)
                                                   : memset(known->slots, 0, capacity * sizeof *known->slots);
    *known = (IrTable){slots, .capacity = capacity};
}

void ir_start_function(IrBuilder *builder, IrFunction *function, uint32_t expected_size)
{
    start_table(builder, expected_size);
    function->first_id = builder->ir->values.count;
    builder->function = function;
    builder->block = ir_add_block(builder->ir, function);
    builder->block->is_reachable = true;
    builder->position = builder->origin = builder->marks = 0;
}

IrValue *ir_append(IrBuilder *builder, const IrDraft *draft)
{
    assert(builder->block);
    IrValue *value = ir_new_value(builder->ir, draft);
    value->block = builder->block;
    value->position = builder->position;
    value->origin = builder->origin;
    builder->block->has_effects |= draft->effect == IR_EFFECT;
    return value;
}

Id ir_share(IrBuilder *builder, const IrDraft *draft)
{
    if (draft->effect < IR_PINNED)
        return ir_append(builder, draft)->id;
    IrSlot *slot = ir_table_slot(builder->ir, &builder->known, draft);
    const IrValue *known = ir_value(builder->ir, slot->id);
    if (!slot->id || (known->effect != IR_PURE && !ir_dominates(known->block, builder->block)))
        slot->id = ir_append(builder, draft)->id;
    return slot->id;
}

static bool is_division(uint32_t opcode)
{
    return opcode >= SpvOpUDiv && opcode <= SpvOpSMod && opcode != SpvOpFDiv;
}

/* Dividing by 0 is undefined behavior, and so is dividing the least integer by -1. */
static bool is_safe_divisor(const Ir *ir, Id divisor)
{
    uint64_t bits;
    return ir_splat_of(ir, divisor, &bits) && ir_signed(bits, ir_width(ir, ir_type_of(ir, divisor))) > 0;
}

static bool moves_parts(uint32_t opcode)
{
    return (opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpCopyObject) || opcode == SpvOpCopyLogical;
}

/* All the invocations that share a cooperative matrix must compute with it together. */
static bool is_cooperative(const Ir *ir, const IrDraft *draft)
{
    if (!ir_type_is(ir, draft->type, IR_COOPERATIVE) || ir_is_aggregate(ir, draft->type))
        return false;
    return draft->opcode != SpvOpCompositeExtract;
}

Id ir_make(IrBuilder *builder, IrDraft *draft)
{
    Ir *ir = builder->ir;
    if (draft->effect < IR_GUARDED)
        return ir_share(builder, draft);
    Id room[2];
    Id simpler = 0;
    IrList operands = draft->operands;
    if (UNLIKELY(is_cooperative(ir, draft))) {
        draft->effect = IR_PINNED;
    } else if (moves_parts(draft->opcode)) {
        simpler = ir_simplify_composite(builder, draft);
    } else {
        simpler = ir_fold_constants(ir, draft);
        simpler = simpler ? simpler : ir_simplify(builder, draft, room);
        if (is_division(draft->opcode) && is_safe_divisor(ir, draft->operands.items[1]))
            draft->effect = IR_PURE;
    }
    Id made = simpler ? simpler : ir_share(builder, draft);
    draft->operands = operands;
    return made;
}

Id ir_op(IrBuilder *builder, uint32_t opcode, Id type, IrList operands)
{
    return ir_make(builder,
                   &(IrDraft){opcode, type, operands, .effect = ir_effect_of(opcode), .marks = builder->marks});
}
