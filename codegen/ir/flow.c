/* In structured order a block follows all its predecessors but a loop's back edge, so one pass finds the dominators.
   Each block also points to an ancestor at a skew-binary distance (Myers, "An applicative random-access stack"). */
#include "codegen/ir/flow.h"

IrBlock *ir_add_block(Ir *ir, IrFunction *function)
{
    IrBlock *block = arena_new(ir->arena, IrBlock);
    block->function = function;
    block->index = function->blocks.count;
    block->ancestor = block;
    vector_push(ir->arena, &function->blocks, block);
    return block;
}

void ir_set_dominator(IrBlock *block, IrBlock *dominator)
{
    IrBlock *far = dominator->ancestor;
    bool doubles = dominator->depth - far->depth == far->depth - far->ancestor->depth;
    block->dominator = dominator;
    block->ancestor = doubles ? far->ancestor : dominator;
    block->depth = dominator->depth + 1;
}

static IrBlock *step_up(const IrBlock *block, uint32_t depth)
{
    return block->ancestor->depth >= depth ? block->ancestor : block->dominator;
}

IrBlock *ir_common_dominator(IrBlock *left, IrBlock *right)
{
    if (!left || !right)
        return left ? left : right;
    while (left->depth > right->depth)
        left = step_up(left, right->depth);
    while (right->depth > left->depth)
        right = step_up(right, left->depth);
    while (left != right) {
        bool are_apart = left->ancestor != right->ancestor;
        left = are_apart ? left->ancestor : left->dominator;
        right = are_apart ? right->ancestor : right->dominator;
    }
    return left;
}

bool ir_dominates(const IrBlock *above, const IrBlock *below)
{
    while (below->depth > above->depth)
        below = step_up(below, above->depth);
    return above == below;
}

static void number_blocks(IrBlocks *blocks)
{
    uint32_t count = 0;
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        if (block->is_removed)
            continue;
        block->index = count;
        blocks->items[count++] = block;
    }
    blocks->count = count;
}

void ir_analyse_flow(IrFunction *function)
{
    number_blocks(&function->blocks);
    IrBlock *open = NULL;
    vector_each (index, &function->blocks) {
        IrBlock *block = function->blocks.items[index];
        IrBlock *dominator = block->is_reachable ? NULL : open;
        if (open && open->merge == block)
            open = open->construct;
        vector_each (source, &block->sources)
            if (block->sources.items[source]->index < index)
                dominator = ir_common_dominator(dominator, block->sources.items[source]);
        if (dominator)
            ir_set_dominator(block, dominator);
        block->construct = open;
        block->loop = open ? open->loop : NULL;
        if (ir_is_loop(block))
            block->loop = block;
        if (block->merge)
            open = block;
    }
}
