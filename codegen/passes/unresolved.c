/* Finds what Vulkan still forbids after a round: asks for the unrolling that may mend it, or in the end reports it. */
#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/passes/passes.h"

static bool is_atomic_on_copy(const Ir *ir, const IrValue *value)
{
    if (value->opcode < SpvOpAtomicExchange || value->opcode > SpvOpAtomicXor)
        return false;
    SpvStorageClass storage = ir_storage(ir, ir_operand(ir, value, 0));
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate;
}

static const char *fault_of(const Ir *ir, const IrValue *value)
{
    if (value->opcode == IR_OP_HANDLE)
        return "the resource that is used here does not come from a global one, as Vulkan requires";
    if (value->opcode == IR_OP_RESOURCE)
        return "the resource that is used here is never given a value";
    if (variable_offset_position(value->opcode, ir_operands(value, 0)))
        return "a texel offset must be made of constants and the counters of loops with constant bounds";
    if (interpolates_value(ir, value->opcode, ir_operands(value, 0)))
        return "only an input of the shader, unchanged, can be evaluated at another position";
    if (is_atomic_on_copy(ir, value))
        return "an atomic operation needs groupshared memory, a buffer or a texture, not a copy";
    return NULL;
}

bool pass_has_unresolved(const Ir *ir)
{
    vector_each (index, &ir->functions)
        ir_each_value(value, ir->functions.items[index]) if (fault_of(ir, value)) return true;
    return false;
}

void pass_report_unresolved(const Ir *ir)
{
    Map reported = {0};
    vector_each (index, &ir->functions) {
        ir_each_value(value, ir->functions.items[index])
        {
            const char *fault = fault_of(ir, value);
            if (fault && !map_slot(ir->arena, &reported, value->origin)->number++)
                report_error(ir->context, ir_location(ir, value->origin), "", "%s", fault);
        }
    }
}

static void push_unseen(Ir *ir, IrValues *seen, Id id)
{
    IrValue *value = ir_value(ir, id);
    if (!value->block || (value->flags & IR_VISITED))
        return;
    value->flags |= IR_VISITED;
    vector_push(ir->arena, seen, value);
}

/* Its trips depend on its tests, and those may on the counters of outer loops. */
static void request_loop(Ir *ir, IrValues *seen, IrBlock *header)
{
    header->must_unroll = true;
    vector_each (index, &header->merge->sources) {
        const IrBlock *leaving = header->merge->sources.items[index];
        const IrValue *exit = leaving->target_count > 1 ? leaving->exit : leaving->dominator->exit;
        if (exit->opcode == SpvOpBranchConditional)
            push_unseen(ir, seen, exit->operands[0]);
    }
}

/* An array that a loop fills is promoted once that is unrolled. */
static void push_stores(Ir *ir, IrValues *seen, const IrValue *variable)
{
    ir_each_value(value, variable->block->function) if (value->opcode == SpvOpStore &&
                                                        ir_root(ir, ir_operand(ir, value, 0)) == variable)
        push_unseen(ir, seen, value->id);
}

bool pass_request_unrolling(Ir *ir)
{
    IrValues seen = {0};
    vector_each (index, &ir->functions) {
        ir_each_value(value, ir->functions.items[index])
        {
            uint32_t position = variable_offset_position(value->opcode, ir_operands(value, 0));
            if (position && value->opcode != SpvOpImageFetch && value->opcode != SpvOpImageSparseFetch)
                push_unseen(ir, &seen, value->operands[position]);
        }
    }
    bool has_requested = false;
    vector_each (index, &seen) {
        const IrValue *value = seen.items[index];
        if (value->opcode == SpvOpPhi && ir_is_loop(value->block) && !value->block->must_unroll) {
            request_loop(ir, &seen, value->block);
            has_requested = true;
        }
        for (uint32_t operand = 0; operand < value->count; operand++)
            if (ir_is_id(value->literals, operand))
                push_unseen(ir, &seen, value->operands[operand]);
        if (value->opcode == SpvOpVariable)
            push_stores(ir, &seen, value);
    }
    vector_each (index, &seen)
        seen.items[index]->flags &= ~IR_VISITED;
    return has_requested;
}
