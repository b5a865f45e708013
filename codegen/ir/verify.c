/* Checks what the passes take for granted of control flow: that constructs nest, that branches keep to them, and that a
   definition dominates its uses. It guards against modules from elsewhere, and in test builds against the passes. */
#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/ir/words.h"

static bool is_listed(const IrFunction *function, const IrBlock *block)
{
    return !block->is_removed && block->index < function->blocks.count && function->blocks.items[block->index] == block;
}

static bool is_switch(const IrBlock *block)
{
    return block->exit->opcode == SpvOpSwitch;
}

static const char *header_fault(const IrBlock *header)
{
    const IrBlock *merge = header->merge, *outer = header->construct;
    if (!is_listed(header->function, merge) || merge->index <= header->index || merge->construct != outer ||
        (outer && merge->index >= outer->merge->index) || (merge->is_reachable && !ir_dominates(header, merge)))
        return "constructs do not nest";
    if (outer && ir_is_loop(outer) && header->index < outer->continue_target->index &&
        merge->index >= outer->continue_target->index)
        return "a construct runs into a continue target";
    if (!ir_is_loop(header))
        return header->exit->opcode == SpvOpBranch ? "a selection has one way to go" : NULL;
    const IrBlock *target = header->continue_target;
    if (!is_listed(header->function, target) || target == header || target->construct != header)
        return "a continue target is outside its loop";
    if (header->sources.count != 1U + target->is_reachable || !header->target_count || is_switch(header))
        return "a loop has more than one entry or back edge, or lacks one";
    return NULL;
}

/* Whether the branch leaves for the end of a construct that it may leave. */
static bool is_exit(const IrBlock *from, const IrBlock *to)
{
    const IrBlock *inner = from->merge ? from : from->construct;
    if (inner && to == inner->merge && (!from->loop || from->loop != inner))
        return true;
    const IrBlock *loop = from->loop;
    if (loop && (to == loop->merge || to == loop->continue_target)) {
        bool is_in_continue = from->index >= loop->continue_target->index;
        return !is_in_continue || (to == loop->merge && from == vector_last(&loop->sources));
    }
    while (inner && !ir_is_loop(inner) && !is_switch(inner))
        inner = inner->construct;
    return inner && to == inner->merge;
}

static const char *edge_fault(const IrBlock *from, const IrBlock *to)
{
    if (!is_listed(from->function, to) || !to->is_reachable)
        return "a branch leads out of order";
    if (to->index <= from->index) {
        bool is_back_edge = ir_is_loop(to) && from->construct == to && !from->merge &&
                            from->index + 1 == to->merge->index && from->index >= to->continue_target->index;
        return is_back_edge ? NULL : "a branch leads backward, but not from the end of a loop";
    }
    if (is_exit(from, to))
        return NULL;
    const IrBlock *inner = from->merge ? from : from->construct;
    bool falls_through = inner && is_switch(inner) && to->dominator == inner;
    if (to->construct != inner || (to->dominator != from && !falls_through) ||
        (inner && ir_is_loop(inner) && from->index < inner->continue_target->index &&
         to->index >= inner->continue_target->index))
        return "a branch does not keep to its construct";
    return NULL;
}

static const char *exit_fault(const Ir *ir, const IrBlock *block)
{
    const IrValue *exit = block->exit;
    uint32_t exits = 0;
    for (uint32_t index = 0; index < block->target_count; index++) {
        const char *fault = edge_fault(block, block->targets[index]);
        if (fault)
            return fault;
        exits += is_exit(block, block->targets[index]);
    }
    bool selects = block->merge && !ir_is_loop(block);
    if (!selects && (is_switch(block) || (block->target_count > 1 && !exits)))
        return "a selection has no merge block";
    uint32_t type = exit->count ? ir_operand(ir, exit, 0)->type : 0;
    if (exit->opcode == SpvOpBranchConditional && ir_opcode(ir, type) != SpvOpTypeBool)
        return "a condition is not a bool";
    if (is_switch(block) && (ir_opcode(ir, type) != SpvOpTypeInt || !ir_type_is(ir, type, IR_NUMERIC)))
        return "a selector is not an integer";
    Id result = block->function->head->type;
    if ((exit->opcode == SpvOpReturnValue && (type != result || exit->count != 1)) ||
        (exit->opcode == SpvOpReturn && (exit->count || ir_opcode(ir, result) != SpvOpTypeVoid)))
        return "a function returns another type than it says";
    return NULL;
}

/* An instruction that has been passed in its block is marked as visited. */
static const char *use_fault(const IrValue *operand, const IrBlock *block)
{
    if (operand->opcode == SpvOpNop || operand->opcode == SpvOpLabel || operand->opcode == IR_OP_FORWARD)
        return "an operand is not defined";
    const IrBlock *home = operand->block;
    if (!home)
        return NULL;
    if (!is_listed(block->function, home))
        return "an operand is not from its function";
    bool is_at_entry = operand->opcode == SpvOpVariable || operand->opcode == SpvOpFunctionParameter;
    if (is_at_entry || ((operand->flags & IR_VISITED) && home->is_reachable && ir_dominates(home, block)))
        return NULL;
    return "a definition does not dominate its use";
}

static const char *operands_fault(const Ir *ir, const IrValue *value, const IrBlock *block)
{
    for (uint32_t index = 0; index < value->count; index++) {
        const IrBlock *user = value->opcode == SpvOpPhi ? block->sources.items[index] : block;
        const char *fault = ir_is_id(value->literals, index) ? use_fault(ir_operand(ir, value, index), user) : NULL;
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *block_fault(const Ir *ir, const IrBlock *block)
{
    list_each (IrValue, phi, block->phis)
        phi->flags |= IR_VISITED;
    list_each (IrValue, value, block->first) {
        const char *fault = operands_fault(ir, value, block);
        fault = fault ? fault : ir_type_fault(ir, value);
        if (fault)
            return fault;
        value->flags |= IR_VISITED;
    }
    for (uint32_t index = 0; !is_switch(block) && index < block->exit->count; index++) {
        if (!ir_is_id(block->exit->literals, index))
            return "a terminator has too many operands";
        const IrValue *operand = ir_operand(ir, block->exit, index);
        bool names_type = block->exit->opcode == SpvOpAbortKHR && !index;
        if ((!operand->type && !names_type) || operand->opcode == SpvOpFunction)
            return "an operand is not a value";
    }
    const char *fault = operands_fault(ir, block->exit, block);
    return fault || !block->is_reachable ? fault : exit_fault(ir, block);
}

static const char *phis_fault(const Ir *ir, const IrBlock *block)
{
    list_each (const IrValue, phi, block->phis) {
        if (phi->count != block->sources.count || !phi->count)
            return "a phi lacks a value for a predecessor";
        const char *fault = operands_fault(ir, phi, block);
        fault = fault ? fault : ir_type_fault(ir, phi);
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *function_fault(const Ir *ir, const IrFunction *function)
{
    const IrBlocks *blocks = &function->blocks;
    const char *fault = ir_signature_fault(ir, function);
    for (uint32_t index = 0; !fault && index < blocks->count; index++)
        fault = blocks->items[index]->merge ? header_fault(blocks->items[index]) : NULL;
    for (uint32_t index = 0; !fault && index < blocks->count; index++)
        fault = block_fault(ir, blocks->items[index]);
    for (uint32_t index = 0; !fault && index < blocks->count; index++)
        fault = phis_fault(ir, blocks->items[index]);
    vector_each (index, blocks) {
        list_each (IrValue, phi, blocks->items[index]->phis)
            phi->flags &= ~IR_VISITED;
        list_each (IrValue, value, blocks->items[index]->first)
            value->flags &= ~IR_VISITED;
    }
    return fault;
}

const char *ir_verify(const Ir *ir)
{
    const char *fault = NULL;
    for (uint32_t index = 0; !fault && index < ir->functions.count; index++)
        fault = function_fault(ir, ir->functions.items[index]);
    return fault;
}
