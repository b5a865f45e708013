/* Makes a function's flow graph. Its blocks are put in reverse postorder, with a header's merge block and continue
   target taken as its first successors, so that they come after all else in the construct. */
#include "codegen/ir/flow.h"
#include "codegen/ir/reading.h"
#include "codegen/ir/types.h"

typedef struct IrVisit {
    IrBlock *block;
    uint32_t done; /* of its successors */
} IrVisit;

/* The function's first block stands in for one that is missing. */
static IrBlock *block_at(IrReading *reading, const uint32_t *words, uint32_t offset)
{
    const Ir *ir = reading->ir;
    IrBlock *entry = reading->function->blocks.items[0];
    const IrValue *label =
        ir_value(ir, offset < reader_length(words) && words[offset] < ir->source_bound ? words[offset] : 0);
    if (label->opcode == SpvOpLabel && label->block->function == reading->function && label->block != entry)
        return label->block;
    reading_fail(reading, "a branch does not lead to a block of its function");
    return entry;
}

static Id selector_of(IrReading *reading, const uint32_t *words)
{
    if (reader_length(words) > 1 && words[1] < reading->ir->source_bound)
        return words[1];
    reading_fail(reading, "a branch has no condition");
    return 0;
}

/* A target's depth, which is not in use yet, remembers its place among the targets. */
static uint32_t add_case_target(IrBlock *block, IrBlock *target)
{
    if (target->depth >= block->target_count || block->targets[target->depth] != target) {
        target->depth = block->target_count;
        block->targets[block->target_count++] = target;
    }
    return target->depth;
}

static void link_switch(IrReading *reading, IrBlock *block, const uint32_t *words)
{
    Ir *ir = reading->ir;
    Id selector = selector_of(reading, words);
    uint32_t stride = ir_value(ir, ir_type_of(ir, selector))->operands[0] > 32 ? 3 : 2;
    uint32_t length = reader_length(words);
    if (length < 3 || (length - 3) % stride) {
        reading_fail(reading, "a switch is cut short");
        return;
    }
    block->targets = arena_array(ir->arena, IrBlock *, length / stride + 1);
    add_case_target(block, block_at(reading, words, 2));
    block->exit = ir_new_value(ir, &(IrDraft){SpvOpSwitch, 0, {words + 2, length - 2}, IR_IDS(1)});
    block->exit->operands[0] = selector;
    for (uint32_t offset = 2 + stride; offset < length; offset += stride)
        block->exit->operands[offset - 2] = add_case_target(block, block_at(reading, words, offset));
}

static void link_branch(IrReading *reading, IrBlock *block, const uint32_t *words)
{
    Ir *ir = reading->ir;
    bool is_conditional = reader_opcode(words) == SpvOpBranchConditional;
    block->targets = arena_array(ir->arena, IrBlock *, 1 + is_conditional);
    block->targets[block->target_count++] = block_at(reading, words, 1 + is_conditional);
    block->exit = ir->branch;
    IrBlock *otherwise = is_conditional ? block_at(reading, words, 3) : block->targets[0];
    if (otherwise != block->targets[0]) {
        block->targets[block->target_count++] = otherwise;
        block->exit = ir_new_value(ir, &(IrDraft){SpvOpBranchConditional, 0, IR_LIST(selector_of(reading, words))});
    }
}

static void link_merge(IrReading *reading, IrBlock *block, const uint32_t *words)
{
    uint32_t control_at = reader_opcode(words) == SpvOpLoopMerge ? 3 : 2;
    if (reader_length(words) <= control_at || reader_length(words) > UINT8_MAX) {
        reading_fail(reading, "a merge instruction has a wrong length");
        return;
    }
    block->merge = block_at(reading, words, 1);
    block->control = words + control_at;
    block->control_count = reader_length(words) - control_at;
    if (reader_opcode(words) == SpvOpLoopMerge)
        block->continue_target = block_at(reading, words, 2);
    else if (block->exit == reading->ir->branch || !block->target_count)
        reading_give_up(reading, "a selection has one way to go");
}

static void link_block(IrReading *reading, IrBlock *block, IrBranches branches)
{
    if (branches.exit && reader_opcode(branches.exit) == SpvOpSwitch)
        link_switch(reading, block, branches.exit);
    else if (branches.exit)
        link_branch(reading, block, branches.exit);
    if (branches.merge && !reading->fault.why)
        link_merge(reading, block, branches.merge);
    const IrValue *condition =
        branches.exit && block->target_count > 1 ? ir_operand(reading->ir, block->exit, 0) : NULL;
    if (condition)
        block->exit->position = condition->position;
}

static IrBlock *successor(const IrBlock *block, uint32_t index)
{
    if (index < 2)
        return index ? block->continue_target : block->merge;
    return block->targets[block->target_count + 1 - index];
}

/* A block is marked as removed until it is visited. */
static void order_blocks(Arena *arena, IrBlocks *blocks)
{
    IrVisit *stack = arena_array(arena, IrVisit, blocks->count);
    uint32_t depth = 0;
    uint32_t first = blocks->count;
    vector_each (index, blocks) {
        blocks->items[index]->is_removed = index > 0;
        blocks->items[index]->depth = 0;
    }
    stack[depth++].block = blocks->items[0];
    while (depth) {
        IrVisit *visit = &stack[depth - 1];
        if (visit->done == 2U + visit->block->target_count) {
            blocks->items[--first] = visit->block;
            depth--;
            continue;
        }
        IrBlock *next = successor(visit->block, visit->done++);
        if (next && next->is_removed) {
            next->is_removed = false;
            stack[depth++] = (IrVisit){next};
        }
    }
    blocks->items += first;
    blocks->capacity = blocks->count -= first;
}

/* Leaves a block that only its header names as small as SPIR-V allows. */
static void empty_block(Ir *ir, IrBlock *block, IrBlock *loop)
{
    block->phis = block->first = NULL;
    block->merge = block->continue_target = NULL;
    block->is_removed = false;
    block->size = 0;
    block->target_count = loop != NULL;
    block->targets = arena_new(ir->arena, IrBlock *);
    block->targets[0] = loop;
    block->exit = loop ? ir->branch : ir_new_value(ir, &(IrDraft){SpvOpUnreachable});
}

static void find_sources(Ir *ir, IrBlocks *blocks)
{
    blocks->items[0]->is_reachable = true;
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        block->is_removed = !block->is_reachable;
        for (uint32_t target = 0; block->is_reachable && target < block->target_count; target++) {
            block->targets[target]->is_reachable |= !block->targets[target]->is_removed;
            vector_push(ir->arena, &block->targets[target]->sources, block);
        }
    }
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        if (block->is_reachable && block->merge && !block->merge->is_reachable)
            empty_block(ir, block->merge, NULL);
        if (block->is_reachable && block->continue_target && !block->continue_target->is_reachable)
            empty_block(ir, block->continue_target, block);
    }
}

/* From pairs of a value and a label, to a value for each source. A source's depth is borrowed to hold its place. */
static void order_phi_operands(IrReading *reading, IrBlock *block)
{
    Ir *ir = reading->ir;
    Id *ordered = arena_array(ir->arena, Id, block->sources.count);
    vector_each (index, &block->sources)
        block->sources.items[index]->depth = index;
    list_each (IrValue, phi, block->phis) {
        if (phi->count < 2 * block->sources.count) {
            reading_fail(reading, "a phi lacks a value for a predecessor");
            return;
        }
        memset(ordered, 0, block->sources.count * sizeof *ordered);
        for (uint32_t at = 0; at + 1 < phi->count; at += 2) {
            const IrBlock *source = ir_operand(ir, phi, at + 1)->block;
            if (source && source->depth < block->sources.count && block->sources.items[source->depth] == source)
                ordered[source->depth] = phi->operands[at];
        }
        phi->count = block->sources.count;
        memcpy(phi->operands, ordered, phi->count * sizeof *ordered);
    }
    vector_each (index, &block->sources)
        block->sources.items[index]->depth = 0;
}

/* A loop whose header is its own continue target gets an empty one on its back edge. */
static void separate_continue_target(IrReading *reading, IrBlock *header, IrBlocks *ordered)
{
    Ir *ir = reading->ir;
    IrBlock *latch = vector_last(&header->sources);
    IrBlock *target = header->continue_target = arena_new(ir->arena, IrBlock);
    *target = (IrBlock){.function = header->function, .is_reachable = true};
    empty_block(ir, target, header);
    vector_push(ir->arena, &target->sources, latch);
    vector_last(&header->sources) = target;
    for (uint32_t index = 0; index < latch->target_count; index++)
        if (latch->targets[index] == header)
            latch->targets[index] = target;
    vector_push(ir->arena, ordered, target);
}

static void separate_continue_targets(IrReading *reading, IrBlocks *blocks)
{
    IrBlocks ordered = {0};
    vector_each (index, blocks) {
        IrBlock *block = blocks->items[index];
        vector_push(reading->ir->arena, &ordered, block);
        for (uint32_t target = 0; block->is_reachable && target < block->target_count; target++) {
            IrBlock *header = block->targets[target];
            if (header->continue_target == header && header->sources.count == 2 && header->sources.items[1] == block)
                separate_continue_target(reading, header, &ordered);
        }
    }
    *blocks = ordered;
}

void reading_link_blocks(IrReading *reading)
{
    IrBlocks *blocks = &reading->function->blocks;
    bool has_own_continue_target = false;
    vector_each (index, blocks) {
        link_block(reading, blocks->items[index], reading->branches.items[index]);
        has_own_continue_target |= blocks->items[index]->continue_target == blocks->items[index];
    }
    if (reading->fault.why)
        return;
    order_blocks(reading->ir->arena, blocks);
    find_sources(reading->ir, blocks);
    vector_each (index, blocks)
        if (blocks->items[index]->phis && blocks->items[index]->is_reachable)
            order_phi_operands(reading, blocks->items[index]);
    if (has_own_continue_target)
        separate_continue_targets(reading, blocks);
    ir_analyse_flow(reading->function);
}
