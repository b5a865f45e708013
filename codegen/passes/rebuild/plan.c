/* Decides which functions are inlined. All are, but for those that say otherwise or cannot be, until the module would
   pass its budget; then the large ones with several callers stay functions. */
#include "codegen/passes/rebuild/rebuild.h"

/* SPIR-V allows 1023 nested constructs. Unrolling and early returns add some. */
enum { MOST_NESTING = 1000, MOST_TAILS = 16, LARGEST_SIZE = 1 << 30, SIZE_OF_CALL = 12 };

typedef struct IrCallVisit {
    IrFunction *function;
    uint32_t done; /* of its calls */
} IrCallVisit;

static bool is_in_continue(const IrBlock *block)
{
    for (const IrBlock *loop = block->loop; loop; loop = loop->construct ? loop->construct->loop : NULL)
        if (block->index >= loop->continue_target->index)
            return true;
    return false;
}

static bool is_return(const IrBlock *block)
{
    return block->exit->opcode == SpvOpReturn || block->exit->opcode == SpvOpReturnValue;
}

/* Whether the selection's returns can be branches to the merge block of an `if` that has the rest of the function in
   one arm. In `if (a) return x; if (b) return y; return z;` they can. */
static bool is_tail(const IrBlock *header)
{
    const IrBlock *merge = header->merge, *outer = header->construct;
    if (ir_is_loop(header) || header->exit->opcode != SpvOpBranchConditional || merge->sources.count > 1 ||
        block_plan(merge)->is_left_early)
        return false;
    if (!merge->is_reachable || !outer)
        return true;
    const IrBlock *last = header->function->blocks.items[outer->merge->index - 1];
    return ir_dominates(header, last) && (!outer->merge->is_reachable || ir_dominates(header, outer->merge));
}

static void plan_returns(IrFunction *function)
{
    IrPlan *plan = function->plan;
    uint32_t tails = 0;
    vector_each (index, &function->blocks) {
        const IrBlock *block = function->blocks.items[index];
        if (!is_return(block)) {
            plan->is_irregular |= !block->target_count;
            continue;
        }
        for (IrBlock *header = block->construct; header && !block_plan(header)->holds_return;
             header = header->construct) {
            block_plan(header)->holds_return = true;
            IrReturns needed = is_tail(header) && ++tails <= MOST_TAILS ? RETURNS_IN_TAILS : RETURNS_ANYWHERE;
            plan->returns = MAX(plan->returns, needed);
        }
    }
    plan->is_irregular |= plan->returns != RETURNS_AT_END;
}

static uint32_t reach_of(const IrBlock *block)
{
    const IrBlock *owner = ir_is_loop(block) ? block : block->construct;
    if (!owner)
        return UINT32_MAX;
    if (ir_is_loop(owner))
        return block->index < owner->continue_target->index ? owner->continue_target->index : owner->merge->index;
    return owner->exit->opcode == SpvOpSwitch ? owner->merge->index : block_plan(owner)->reach;
}

static void note_instruction(Rebuild *rebuild, IrPlan *plan, IrValue *value)
{
    Ir *ir = rebuild->ir;
    bool may_call =
        value->opcode == SpvOpFunctionCall || (value->effect == IR_EFFECT && value->opcode > SpvOpCopyLogical);
    for (uint32_t index = 0; may_call && index < value->count; index++)
        if (ir_is_id(value->literals, index) && ir_operand(ir, value, index)->opcode == SpvOpFunction)
            vector_push(ir->scratch, &plan->calls, (IrCall){value, ir_callee(ir, value->operands[index])});
    if (rebuild->optimizer->settings->legalizes && value->effect >= IR_PINNED && value->effect <= IR_GUARDED)
        plan->needs_inlining |= variable_offset_position(value->opcode, ir_operands(value, 0)) ||
                                interpolates_value(ir, value->opcode, ir_operands(value, 0));
}

static void start_plan(Rebuild *rebuild, IrFunction *function)
{
    Ir *ir = rebuild->ir;
    IrPlan *plan = function->plan = arena_new(ir->scratch, IrPlan);
    plan->blocks = arena_array(ir->scratch, IrBlockPlan, function->blocks.count);
    plan->is_active = true;
    vector_each (index, &function->blocks) {
        const IrBlock *block = function->blocks.items[index];
        plan->size += block->size + 1;
        plan->blocks[index].reach = reach_of(block);
        for (uint32_t target = 0; !block->merge && block->target_count == 2 && target < 2; target++)
            block_plan(block->targets[target])->is_left_early = true;
        list_each (IrValue, value, block->first)
            note_instruction(rebuild, plan, value);
    }
    plan_returns(function);
}

/* Lists the functions that a root needs in postorder. Returns false if one is recursive. */
static bool order_from(Rebuild *rebuild, IrFunction *root)
{
    Ir *ir = rebuild->ir;
    VECTOR(IrCallVisit) stack = {0};
    if (!root->plan) {
        start_plan(rebuild, root);
        vector_push(ir->scratch, &stack, (IrCallVisit){root});
    }
    root->plan->is_root = true;
    while (stack.count) {
        IrCallVisit *visit = &vector_last(&stack);
        IrPlan *plan = visit->function->plan;
        if (visit->done == plan->calls.count) {
            plan->is_active = false;
            vector_push(ir->scratch, &rebuild->order, vector_pop(&stack).function);
            continue;
        }
        const IrValue *call = plan->calls.items[visit->done].value;
        IrFunction *callee = plan->calls.items[visit->done++].callee;
        if (callee->plan && callee->plan->is_active)
            return false;
        if (!callee->plan) {
            start_plan(rebuild, callee);
            vector_push(ir->scratch, &stack, (IrCallVisit){callee});
        }
        callee->plan->callers++;
        callee->plan->is_root |= call->opcode != SpvOpFunctionCall;
        callee->plan->is_in_continue |= is_in_continue(call->block);
    }
    return true;
}

static uint32_t nesting_of(const IrBlock *block)
{
    uint32_t depth = 0;
    for (const IrBlock *header = block->construct; header; header = header->construct)
        depth += ir_is_loop(header) ? 2 : 1;
    return depth;
}

/* With what is inlined into the function. */
static void measure(IrFunction *function)
{
    IrPlan *plan = function->plan;
    uint64_t size = plan->size;
    vector_each (index, &plan->calls) {
        const IrValue *call = plan->calls.items[index].value;
        IrPlan *callee = call->opcode == SpvOpFunctionCall ? plan->calls.items[index].callee->plan : NULL;
        uint32_t nesting = callee && !callee->is_outlined ? nesting_of(call->block) + callee->nesting : 0;
        if (nesting > MOST_NESTING)
            callee->is_outlined = true;
        if (!callee || callee->is_outlined)
            continue;
        size += callee->inlined_size;
        plan->nesting = MAX(plan->nesting, nesting);
        plan->is_irregular |= callee->is_irregular;
        plan->needs_inlining |= callee->needs_inlining;
    }
    plan->inlined_size = MIN(size, LARGEST_SIZE);
}

static uint32_t own_nesting(const IrFunction *function)
{
    uint32_t depth = 0, deepest = 0;
    const IrBlock *open = NULL;
    vector_each (index, &function->blocks) {
        const IrBlock *block = function->blocks.items[index];
        if (open && block->construct != open)
            depth -= ir_is_loop(open) ? 2 : 1;
        open = block->merge ? block : block->construct;
        if (block->merge)
            depth += ir_is_loop(block) ? 2 : 1;
        deepest = MAX(deepest, depth);
    }
    return deepest;
}

static bool saves_size_as_call(const IrPlan *plan)
{
    return (uint64_t)(plan->callers - 1) * plan->inlined_size > (uint64_t)plan->callers * SIZE_OF_CALL;
}

/* Returns the size of the module. */
static uint64_t outline_above(Rebuild *rebuild, uint32_t largest)
{
    uint64_t total = 0;
    vector_each (index, &rebuild->order) {
        IrFunction *function = rebuild->order.items[index];
        IrPlan *plan = function->plan;
        static const uint8_t nesting_of_returns[] = {[RETURNS_IN_TAILS] = MOST_TAILS, [RETURNS_ANYWHERE] = 1};
        plan->nesting = plan->callers ? own_nesting(function) : 0;
        measure(function);
        plan->nesting += nesting_of_returns[plan->returns];
        bool is_unwanted = (function->head->operands[0] & SpvFunctionControlDontInlineMask) ||
                           (rebuild->optimizer->keeps_shared_functions && plan->callers && saves_size_as_call(plan));
        plan->is_outlined |= (is_unwanted && !plan->needs_inlining) || (plan->is_in_continue && plan->is_irregular) ||
                             (plan->callers > 1 && plan->inlined_size > largest);
        if (plan->is_root || plan->is_outlined)
            total += plan->inlined_size;
    }
    return total;
}

static void find_shared(Rebuild *rebuild)
{
    for (uint32_t index = rebuild->order.count; index--;) {
        const IrFunction *function = rebuild->order.items[index];
        IrPlan *plan = function->plan;
        plan->is_shared |= plan->is_outlined || (plan->is_root && plan->callers) || (function->head->marks & IR_KEPT);
        for (uint32_t call = 0; plan->is_shared && call < plan->calls.count; call++)
            plan->calls.items[call].callee->plan->is_shared = true;
    }
}

bool plan_calls(Rebuild *rebuild)
{
    static const uint32_t largest_inlined[] = {LARGEST_SIZE, 4096, 256, 32, 0};
    Ir *ir = rebuild->ir;
    vector_each (index, &ir->entries)
        if (!order_from(rebuild, ir->entries.items[index].function))
            return false;
    vector_each (index, &ir->functions)
        if ((ir->functions.items[index]->head->marks & IR_KEPT) && !order_from(rebuild, ir->functions.items[index]))
            return false;
    for (uint32_t step = 0; step < COUNT_OF(largest_inlined); step++)
        if (outline_above(rebuild, largest_inlined[step]) <= rebuild->optimizer->inlining_budget)
            break;
    find_shared(rebuild);
    return true;
}
