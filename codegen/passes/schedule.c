/* Global code motion (Click, 1995). An instruction that may move goes as late as its uses allow, and then out of each
   loop that would run it on every trip. Within a block, instructions stand in the order of their ids, which is the
   order in which they were made, and so after their operands. */
#include "codegen/ir/flow.h"
#include "codegen/passes/passes.h"

typedef struct IrBounds {
    IrValue *value;
    IrBlock *early; /* the first block in which its operands are available */
    IrBlock *late;  /* the last that dominates its uses */
} IrBounds;

typedef struct IrSchedule {
    Ir *ir;
    IrFunction *function;
    IrBounds *bounds; /* of the live values and the debug instructions, in order; each has its place here in `uses` */
    uint32_t count;
    IrValues phis;
} IrSchedule;

static void note_use(IrSchedule *schedule, const IrValue *operand, IrBlock *block)
{
    if (operand->effect < IR_GUARDED)
        return;
    IrBlock **late = &schedule->bounds[operand->uses].late;
    if (*late != block)
        *late = ir_common_dominator(*late, block);
}

static void note_uses(IrSchedule *schedule, const IrValue *user, IrBlock *block, uint32_t flags)
{
    for (uint32_t index = 0; index < user->count; index++) {
        if (!ir_is_id(user->literals, index))
            continue;
        IrValue *operand = ir_operand(schedule->ir, user, index);
        if (!operand->block)
            continue;
        note_use(schedule, operand, user->opcode == SpvOpPhi ? block->sources.items[index] : block);
        operand->flags |= flags;
    }
}

static IrBlock *earliest_block(const IrSchedule *schedule, const IrValue *value)
{
    if (value->effect != IR_PURE)
        return value->block;
    IrBlock *early = schedule->function->blocks.items[0];
    for (uint32_t index = 0; index < value->count; index++) {
        const IrValue *operand = ir_is_id(value->literals, index) ? ir_operand(schedule->ir, value, index) : NULL;
        if (operand && operand->block && schedule->bounds[operand->uses].early->depth > early->depth)
            early = schedule->bounds[operand->uses].early;
    }
    return early;
}

/* What the source computes in a loop, on some trips only, may cost less there. `home` is where it was made. */
static bool gains_outside_loop(const IrBlock *block, const IrBlock *home)
{
    return !ir_holds_block(block->loop, home) || ir_dominates(block, block->loop->continue_target);
}

static IrBlock *best_block(const IrValue *value, IrBounds bounds)
{
    IrBlock *block = bounds.late;
    IrBlock *home = value->block;
    while (home->is_removed)
        home = home->dominator;
    if (value->flags & IR_STAYS_HOME) {
        block = ir_common_dominator(block, home);
        if (block->depth <= bounds.early->depth)
            return bounds.early;
    }
    while (block->loop && block->loop->depth > bounds.early->depth && gains_outside_loop(block, home))
        block = block->loop->dominator;
    /* What is uniform within a trip of a loop need not be so after it. */
    return value->effect == IR_GUARDED && block->loop != value->block->loop ? value->block : block;
}

/* Returns whether all that it describes is left. It moves to where that is available. */
static bool place_debug(const Ir *ir, IrValue *debug)
{
    if (debug->block->is_removed)
        return false;
    for (uint32_t index = 0; index < debug->count; index++) {
        const IrValue *operand = ir_is_id(debug->literals, index) ? ir_resolve(ir, debug->operands[index]) : NULL;
        if (!operand || !operand->block)
            continue;
        if (!(operand->flags & IR_LIVE) && operand->opcode != SpvOpFunctionParameter)
            return false;
        if (!ir_dominates(operand->block, debug->block))
            debug->block = operand->block;
    }
    for (uint32_t index = 0; index < debug->count; index++)
        if (ir_is_id(debug->literals, index))
            debug->operands[index] = ir_resolve(ir, debug->operands[index])->id;
    return true;
}

static void list_value(IrSchedule *schedule, IrValue *value)
{
    value->uses = 0;
    value->flags &= ~IR_STAYS_HOME;
    if (value->opcode == SpvOpVariable || value->opcode == IR_OP_SPILL)
        vector_push(schedule->ir->arena, &schedule->function->variables, value);
    if (value->opcode == SpvOpVariable || value->opcode == SpvOpFunctionParameter)
        return;
    IrValue **list = value->opcode == SpvOpPhi ? &value->block->phis : &value->block->first;
    value->next = *list;
    *list = value;
    value->block->size += !(value->flags & IR_IS_DEBUG);
}

static void gather_values(IrSchedule *schedule)
{
    Ir *ir = schedule->ir;
    schedule->bounds = arena_array(ir->scratch, IrBounds, ir->values.count - schedule->function->first_id);
    for (Id id = schedule->function->first_id; id < ir->values.count; id++) {
        IrValue *value = ir_value(ir, id);
        if (!value->block || !(value->flags & (IR_LIVE | IR_IS_DEBUG)))
            continue;
        value->uses = schedule->count++;
        schedule->bounds[value->uses] = (IrBounds){value, earliest_block(schedule, value)};
        if (value->opcode == SpvOpPhi)
            vector_push(ir->scratch, &schedule->phis, value);
    }
}

static void place_value(IrSchedule *schedule, IrBounds bounds)
{
    IrValue *value = bounds.value;
    if (value->opcode == SpvOpPhi || (value->flags & IR_IS_DEBUG))
        return;
    bool feeds_derivative = (value->flags & IR_STAYS_HOME) || ir_takes_derivatives(schedule->ir, value);
    if (value->effect >= IR_GUARDED)
        value->block = best_block(value, bounds);
    note_uses(schedule, value, value->block, feeds_derivative ? IR_STAYS_HOME : 0);
}

void pass_schedule(Ir *ir, IrFunction *function)
{
    IrSchedule schedule = {ir, function};
    gather_values(&schedule);
    vector_each (index, &schedule.phis)
        note_uses(&schedule, schedule.phis.items[index], schedule.phis.items[index]->block, 0);
    vector_each (index, &function->blocks)
        note_uses(&schedule, function->blocks.items[index]->exit, function->blocks.items[index], 0);
    /* A debug instruction moves to where its operands are, so with debug information every value is placed before any
       is listed. Without it, one pass does both. */
    for (uint32_t index = ir->debug_set ? schedule.count : 0; index--;)
        place_value(&schedule, schedule.bounds[index]);
    for (uint32_t index = schedule.count; index--;) {
        IrValue *value = schedule.bounds[index].value;
        if (!ir->debug_set)
            place_value(&schedule, schedule.bounds[index]);
        if (!(value->flags & IR_IS_DEBUG) || place_debug(ir, value))
            list_value(&schedule, value);
    }
}
