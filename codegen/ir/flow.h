/* Blocks, the constructs that hold them, and their dominator tree. */
#ifndef SHC_CODEGEN_IR_FLOW_H
#define SHC_CODEGEN_IR_FLOW_H

#include "codegen/ir/ir.h"

/* Appends an empty block. */
IrBlock *ir_add_block(Ir *ir, IrFunction *function);
void ir_set_dominator(IrBlock *block, IrBlock *dominator);
/* The nearest block that dominates both. Either may be NULL, which stands for no block yet. */
IrBlock *ir_common_dominator(IrBlock *left, IrBlock *right);
bool ir_dominates(const IrBlock *above, const IrBlock *below);
/* Drops the removed blocks, numbers the others, and finds the dominator, the construct and the loop of each. */
void ir_analyse_flow(IrFunction *function);

static inline bool ir_is_loop(const IrBlock *block)
{
    return block->continue_target;
}

/* Whether the construct of a header holds a block, or is its own. */
static inline bool ir_holds_block(const IrBlock *header, const IrBlock *block)
{
    return block->index >= header->index && block->index < header->merge->index;
}

/* The construct whose repetition or choice decides whether the block's instructions run. */
static inline IrBlock *ir_owner(IrBlock *block)
{
    return ir_is_loop(block) ? block : block->construct;
}

/* The position of a predecessor, and so of its operand in each phi. */
static inline uint32_t ir_source_index(const IrBlock *block, const IrBlock *source)
{
    uint32_t index = 0;
    while (block->sources.items[index] != source)
        index++;
    return index;
}

#endif
