/* The last pass over a function's blocks, once it is known which have stayed empty. */
#include "codegen/ir/flow.h"
#include "codegen/passes/passes.h"

static bool has_source(const IrBlock *block, const IrBlock *source)
{
    vector_each (index, &block->sources)
        if (block->sources.items[index] == source)
            return true;
    return false;
}

static void replace_source(IrBlock *block, const IrBlock *old, IrBlock *source)
{
    if (has_source(block, old))
        block->sources.items[ir_source_index(block, old)] = source;
}

/* `if (done) break;` needs no block for its arm, and then no selection. */
static void bypass_arm(IrBlock *header, uint32_t side)
{
    IrBlock *arm = header->targets[side];
    if (arm->first || arm->phis || arm->exit->opcode != SpvOpBranch || arm->merge || arm->is_structural ||
        arm->sources.count != 1)
        return;
    IrBlock *target = arm->targets[0];
    bool breaks = header->loop && target == header->loop->merge && header->targets[!side] == header->merge &&
                  header->merge->sources.count == 1 && !header->merge->phis;
    if ((target != header->merge && !breaks) || has_source(target, header))
        return;
    arm->is_removed = true;
    header->targets[side] = target;
    replace_source(target, arm, header);
    if (breaks) {
        header->merge->is_structural = false;
        header->merge = NULL;
    }
}

static bool can_absorb(const IrBlock *block, const IrBlock *next)
{
    if (next->sources.count != 1 || next->phis || ir_is_loop(next))
        return false;
    if (ir_is_loop(block))
        return !next->is_structural && !next->merge && next->target_count;
    if (!next->is_structural)
        return true;
    return next->loop && next == next->loop->continue_target && block->construct == next->loop && !block->is_structural;
}

static void absorb(IrBlock *block, IrBlock *next, IrValue ***tail)
{
    while (**tail)
        *tail = &(**tail)->next;
    **tail = next->first;
    block->exit = next->exit;
    block->targets = next->targets;
    block->target_count = next->target_count;
    for (uint32_t index = 0; index < block->target_count; index++)
        replace_source(block->targets[index], next, block);
    if (next->merge) {
        block->merge = next->merge;
        block->control = next->control;
        block->control_count = next->control_count;
    }
    if (next->is_structural) {
        next->loop->continue_target = block;
        block->is_structural = true;
    }
    next->is_removed = true;
}

static void mark_structural(const IrBlocks *blocks)
{
    vector_each (index, blocks)
        blocks->items[index]->is_structural = false;
    vector_each (index, blocks) {
        const IrBlock *block = blocks->items[index];
        if (block->merge)
            block->merge->is_structural = true;
        if (block->continue_target)
            block->continue_target->is_structural = true;
    }
}

static void absorb_chains(const IrBlocks *blocks)
{
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        IrValue **tail = &block->first;
        while (!block->is_removed && block->is_reachable && block->exit->opcode == SpvOpBranch &&
               can_absorb(block, block->targets[0]))
            absorb(block, block->targets[0], &tail);
    }
}

/* An inlined function that ends its caller can return itself, and needs no switch to break out of. */
static void return_early(const Ir *ir, const IrBlocks *blocks)
{
    IrBlock *last = vector_last(blocks);
    if (last->exit->opcode != SpvOpReturn || last->first || last->phis || last->sources.count < 2)
        return;
    IrBlock *header = last->dominator;
    while (header->construct)
        header = header->construct;
    if (header->merge != last || header->exit->opcode != SpvOpSwitch || header->exit->count > 1 ||
        header->targets[0] == last)
        return;
    vector_each (index, &last->sources)
        if (last->sources.items[index]->target_count > 1)
            return;
    vector_each (index, &last->sources) {
        last->sources.items[index]->exit = last->exit;
        last->sources.items[index]->target_count = 0;
    }
    last->is_removed = true;
    header->merge = NULL;
    header->exit = ir->branch;
}

void pass_tidy(const Ir *ir, IrFunction *function)
{
    const IrBlocks *blocks = &function->blocks;
    return_early(ir, blocks);
    ir_analyse_flow(function);
    mark_structural(blocks);
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        for (uint32_t side = 0; side < 2; side++)
            if (block->merge && !ir_is_loop(block) && block->exit->opcode == SpvOpBranchConditional)
                bypass_arm(block, side);
    }
    absorb_chains(blocks);
    ir_analyse_flow(function);
    vector_each (index, blocks)
        list_each (IrValue, value, blocks->items[index]->first)
            value->block = blocks->items[index];
}
