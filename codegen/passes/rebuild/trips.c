/* Counts a loop's trips by running its test on constants: the header's phis start from their values on entry, and are
   stepped until the test leaves the loop. So any counter works that folding can compute. */
#include "codegen/passes/rebuild/rebuild.h"

enum {
    MOST_TRIPS = 1024,
    MOST_OUTER_TRIPS = 64,
    MOST_COUNTERS = 16,
    MOST_OPERANDS = 6,
    MOST_STEPS = 64,
    SIZE_OF_LOOP = 10
};

typedef struct IrSimulation {
    Rebuild *rebuild;
    const IrBlock *header;
    uint32_t count;
    const IrValue *counters[MOST_COUNTERS];
    Id values[MOST_COUNTERS]; /* constants, or 0 */
    uint32_t steps_left;
} IrSimulation;

static Id constant_or_none(const Ir *ir, Id id)
{
    return ir_is_constant(ir_value(ir, id)) ? id : 0;
}

static Id evaluate(IrSimulation *simulation, const IrValue *value);

static Id evaluate_operation(IrSimulation *simulation, const IrValue *value)
{
    Ir *ir = simulation->rebuild->ir;
    Id operands[MOST_OPERANDS];
    bool is_known = true;
    for (uint32_t index = 0; index < value->count; index++) {
        bool is_value = ir_is_id(value->literals, index) && ir_operand(ir, value, index)->type;
        operands[index] = is_value ? evaluate(simulation, ir_operand(ir, value, index)) : value->operands[index];
        is_known &= !is_value || operands[index];
        uint32_t opcode = ir_opcode(ir, is_value ? operands[index] : 0);
        if ((value->opcode == SpvOpLogicalAnd && opcode == SpvOpConstantFalse) ||
            (value->opcode == SpvOpLogicalOr && opcode == SpvOpConstantTrue))
            return operands[index];
    }
    IrDraft draft = ir_draft_of(value);
    draft.operands.items = operands;
    return is_known ? constant_or_none(ir, ir_make(&simulation->rebuild->builder, &draft)) : 0;
}

/* The constant that a source value is on this trip, or 0. */
static Id evaluate(IrSimulation *simulation, const IrValue *value)
{
    Ir *ir = simulation->rebuild->ir;
    if (!ir_type_is(ir, value->type, IR_DATA))
        return 0;
    if (!value->block || value->block->index < simulation->header->index)
        return constant_or_none(ir, rebuild_lookup(simulation->rebuild, value->id));
    for (uint32_t index = 0; value->opcode == SpvOpPhi && index < simulation->count; index++)
        if (simulation->counters[index] == value)
            return simulation->values[index];
    if (value->effect < IR_GUARDED || value->count > MOST_OPERANDS || !simulation->steps_left)
        return 0;
    simulation->steps_left--;
    return evaluate_operation(simulation, value);
}

static Id evaluate_operand(IrSimulation *simulation, const IrValue *user, uint32_t index)
{
    simulation->steps_left = MOST_STEPS;
    return evaluate(simulation, ir_operand(simulation->rebuild->ir, user, index));
}

static void start_counters(IrSimulation *simulation)
{
    simulation->count = 0;
    for (const IrValue *phi = simulation->header->phis; phi && simulation->count < MOST_COUNTERS; phi = phi->next) {
        simulation->counters[simulation->count] = phi;
        simulation->values[simulation->count] = constant_or_none(simulation->rebuild->ir, phi->cell->held);
        simulation->count += simulation->values[simulation->count] != 0;
    }
}

/* Returns whether any has changed. */
static bool step_counters(IrSimulation *simulation)
{
    Id next[MOST_COUNTERS] = {0};
    for (uint32_t index = 0; index < simulation->count; index++)
        if (simulation->values[index])
            next[index] = evaluate_operand(simulation, simulation->counters[index], 1);
    bool has_changed = memcmp(simulation->values, next, simulation->count * sizeof(Id)) != 0;
    memcpy(simulation->values, next, sizeof next);
    return has_changed;
}

static bool count_by_test(Rebuild *rebuild, IrLoop *loop, uint32_t most_repeats)
{
    IrSimulation simulation = {rebuild, loop->source};
    start_counters(&simulation);
    loop->is_exact = true;
    for (loop->repeats = 0;; loop->repeats++) {
        Id condition = evaluate_operand(&simulation, loop->test->exit, 0);
        if (condition && (ir_opcode(rebuild->ir, condition) != SpvOpConstantTrue) == loop->leaving_side)
            return true;
        loop->is_exact &= condition != 0;
        if (loop->repeats == most_repeats || !step_counters(&simulation))
            return false;
    }
}

/* Takes as the test the branch that decides on an edge to the merge block, if every trip runs that. */
static bool choose_test(IrLoop *loop, IrBlock *leaving)
{
    const IrBlock *header = loop->source, *target = header->merge;
    if (leaving->target_count == 1 && leaving->sources.count == 1 && leaving != header) {
        target = leaving;
        leaving = leaving->sources.items[0];
    }
    if (leaving->exit->opcode != SpvOpBranchConditional || ir_owner(leaving) != header ||
        !ir_dominates(leaving, header->sources.items[1]))
        return false;
    if (leaving->merge && !ir_is_loop(leaving) && block_plan(leaving->merge)->is_left_early)
        return false;
    loop->test = leaving;
    loop->leaving_side = leaving->targets[1] == target;
    return true;
}

static uint32_t loop_size(const IrBlock *header)
{
    uint32_t size = 0;
    for (uint32_t index = header->index; index < header->merge->index; index++)
        size += header->function->blocks.items[index]->size + 1;
    return size;
}

static bool holds_loop(const IrBlock *header)
{
    for (uint32_t index = header->index + 1; index < header->merge->index; index++)
        if (ir_is_loop(header->function->blocks.items[index]))
            return true;
    return false;
}

/* Whether a value in the loop is made of constants and of integer counters that step by adding. */
static bool counts_plainly(IrSimulation *simulation, const IrValue *value)
{
    const Ir *ir = simulation->rebuild->ir;
    if (!value->block || value->block->index < simulation->header->index)
        return !value->type || evaluate(simulation, value);
    if (value->opcode == SpvOpPhi) {
        if (!ir_is_loop(value->block) || value->count != 2 || !counts_plainly(simulation, ir_operand(ir, value, 0)))
            return false;
        const IrValue *step = ir_operand(ir, value, 1);
        return (step->opcode == SpvOpIAdd || step->opcode == SpvOpISub) && step->operands[0] == value->id &&
               ir_is_constant(ir_operand(ir, step, 1));
    }
    if (value->effect < IR_GUARDED || !simulation->steps_left)
        return false;
    simulation->steps_left--;
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index) && !counts_plainly(simulation, ir_operand(ir, value, index)))
            return false;
    return true;
}

static bool is_plain_loop(IrSimulation *simulation, IrBlock *header)
{
    IrLoop loop = {header};
    simulation->steps_left = MOST_STEPS;
    return (header->control[0] & SpvLoopControlUnrollMask) && header->sources.count == 2 &&
           header->merge->sources.count == 1 && header->continue_target->sources.count == 1 &&
           choose_test(&loop, header->merge->sources.items[0]) &&
           counts_plainly(simulation, ir_operand(simulation->rebuild->ir, loop.test->exit, 0));
}

/* Unrolling pays where it makes indices constant. A loop with other ways out, with another kind of counter, or with a
   loop inside that would stay one, grows much and gains little: it keeps its hint, for the driver. */
static bool is_asked_to_unroll(Rebuild *rebuild, IrBlock *header)
{
    IrSimulation simulation = {rebuild, header};
    if (rebuild->optimizer->settings->prefers_size || rebuild->optimizer->is_cautious)
        return false;
    for (uint32_t index = header->index; index < header->merge->index; index++) {
        IrBlock *block = header->function->blocks.items[index];
        bool leaves = block->is_reachable && !block->target_count;
        if (leaves || (ir_is_loop(block) && !is_plain_loop(&simulation, block)))
            return false;
    }
    return true;
}

bool loop_count_trips(Rebuild *rebuild, IrLoop *loop)
{
    IrBlock *header = loop->source;
    Optimizer *optimizer = rebuild->optimizer;
    if (header->sources.count < 2)
        return true;
    /* In the first round the counters are still variables, and calls hide their cost. */
    bool may_grow = optimizer->round > 0 && (header->must_unroll || is_asked_to_unroll(rebuild, header));
    uint32_t size = may_grow ? loop_size(header) : 0;
    uint32_t most_repeats = may_grow ? MIN(optimizer->unrolling_budget / size, MOST_TRIPS) : 0;
    if (may_grow && !header->must_unroll && holds_loop(header))
        most_repeats = MIN(most_repeats, MOST_OUTER_TRIPS);
    vector_each (index, &header->merge->sources) {
        if (!choose_test(loop, header->merge->sources.items[index]))
            continue;
        /* A test at the top that ends the second trip at once repeats only itself. */
        uint32_t free_repeats = loop->test == header && header->size < SIZE_OF_LOOP;
        if (!count_by_test(rebuild, loop, MAX(most_repeats, free_repeats)))
            continue;
        if (!loop->is_exact && !header->must_unroll)
            continue;
        optimizer->unrolling_budget -= MIN(loop->repeats * size, optimizer->unrolling_budget);
        return true;
    }
    return false;
}
