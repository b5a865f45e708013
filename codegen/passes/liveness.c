/* Aggressive dead code elimination: nothing is live until a side effect needs it. That goes for control flow too, so a
   loop that only computes what nothing uses is removed whole, and for stores to a local that nothing reads. */
#include "codegen/ir/flow.h"
#include "codegen/passes/passes.h"

typedef struct IrLiveness {
    Ir *ir;
    IrFunction *function;
    IrValues values; /* live, and not yet followed */
    IrBlocks headers;
} IrLiveness;

static void keep_construct(IrLiveness *liveness, IrBlock *header)
{
    if (!header || header->is_kept)
        return;
    header->is_kept = true;
    vector_push(liveness->ir->scratch, &liveness->headers, header);
}

/* The block's branch must still be made. */
static void keep_exit(IrLiveness *liveness, IrBlock *block)
{
    keep_construct(liveness, block->merge ? block : block->construct);
}

static void keep_value(IrLiveness *liveness, IrValue *value)
{
    if (!value->block || (value->flags & IR_LIVE))
        return;
    value->flags |= IR_LIVE;
    vector_push(liveness->ir->scratch, &liveness->values, value);
}

static void keep_operands(IrLiveness *liveness, IrValue *user)
{
    for (uint32_t index = 0; index < user->count; index++) {
        if (!ir_is_id(user->literals, index))
            continue;
        IrValue *operand = ir_resolve(liveness->ir, user->operands[index]);
        user->operands[index] = operand->id;
        keep_value(liveness, operand);
    }
}

static void keep_sources(IrLiveness *liveness, const IrBlock *block)
{
    vector_each (index, &block->sources)
        keep_exit(liveness, block->sources.items[index]);
}

static void follow_value(IrLiveness *liveness, IrValue *value)
{
    keep_operands(liveness, value);
    if (value->effect != IR_PURE)
        keep_construct(liveness, ir_owner(value->block));
    if (value->opcode == SpvOpPhi)
        keep_sources(liveness, value->block);
    if (value->opcode == SpvOpVariable) {
        list_each (IrValue, store, value->next)
            keep_value(liveness, store);
    }
}

/* A construct needs the conditions of the branches directly in it, and whatever breaks out of it. */
static void follow_construct(IrLiveness *liveness, IrBlock *header)
{
    IrBlock *const *blocks = liveness->function->blocks.items;
    keep_construct(liveness, header->construct);
    keep_operands(liveness, header->exit);
    for (IrBlock *block = blocks[header->index + 1]; block != header->merge;) {
        if (!block->merge)
            keep_operands(liveness, block->exit);
        block = block->merge ? block->merge : blocks[block->index + 1];
    }
    keep_sources(liveness, header->merge);
    if (ir_is_loop(header))
        keep_sources(liveness, header->continue_target);
}

/* A store to a local waits in the variable's list until that is live. */
static void keep_effect(IrLiveness *liveness, IrValue *value)
{
    IrValue *root = value->opcode == SpvOpStore ? ir_root(liveness->ir, ir_operand(liveness->ir, value, 0)) : NULL;
    if (root && root->opcode == SpvOpVariable && root->block && !(root->flags & IR_LIVE)) {
        value->next = root->next;
        root->next = value;
    } else {
        keep_value(liveness, value);
    }
}

static void keep_roots(IrLiveness *liveness)
{
    Ir *ir = liveness->ir;
    for (Id id = liveness->function->first_id; id < ir->values.count; id++) {
        IrValue *value = ir_value(ir, id);
        if (value->effect == IR_EFFECT && value->block)
            keep_effect(liveness, value);
    }
    vector_each (index, &liveness->function->blocks) {
        IrBlock *block = liveness->function->blocks.items[index];
        if (block->is_reachable && !block->target_count) {
            keep_operands(liveness, block->exit);
            keep_exit(liveness, block);
        } else if (ir_is_loop(block) && !block->merge->is_reachable) {
            keep_exit(liveness, block);
        }
    }
}

static void remove_construct(Ir *ir, IrBlock *header)
{
    IrBlock *merge = header->merge;
    for (uint32_t index = header->index + 1; index < merge->index; index++)
        header->function->blocks.items[index]->is_removed = true;
    if (ir_is_loop(header))
        header->sources.count = 1;
    header->merge = header->continue_target = NULL;
    header->exit = ir->branch;
    header->target_count = 1;
    header->targets[0] = merge;
    merge->sources.count = 0;
    vector_push(ir->arena, &merge->sources, header);
    assert(merge->is_reachable);
}

uint32_t pass_find_live(Ir *ir, IrFunction *function)
{
    IrLiveness liveness = {ir, function};
    ir_analyse_flow(function);
    keep_roots(&liveness);
    while (liveness.values.count || liveness.headers.count) {
        if (liveness.values.count)
            follow_value(&liveness, vector_pop(&liveness.values));
        else
            follow_construct(&liveness, vector_pop(&liveness.headers));
    }
    uint32_t removed = 0;
    vector_each (index, &function->blocks) {
        IrBlock *block = function->blocks.items[index];
        if (block->merge && !block->is_kept && !block->is_removed) {
            remove_construct(ir, block);
            removed++;
        }
    }
    if (removed)
        ir_analyse_flow(function);
    return removed;
}
