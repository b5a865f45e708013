/* In HLSL, NonUniformResourceIndex marks a value, wherever that then goes. Vulkan wants the decoration on the pointer
   or the image that is finally used. So the mark is spread forward, and left only where it is wanted. */
#include "codegen/ir/types.h"
#include "codegen/passes/passes.h"

enum { MOST_DEPTH = 8 };

static bool is_marked(const IrValue *value)
{
    return value->marks & IR_NON_UNIFORM;
}

/* A part that is taken from a composite again must still have the mark. */
static void mark_parts(Ir *ir, IrValue *value, uint32_t depth)
{
    if (!value->block || is_marked(value))
        return;
    value->marks |= IR_NON_UNIFORM;
    bool has_parts = value->opcode == SpvOpCompositeConstruct || value->opcode == SpvOpVectorShuffle ||
                     value->opcode == SpvOpCompositeInsert || value->opcode == SpvOpBitcast;
    for (uint32_t index = 0; has_parts && depth < MOST_DEPTH && index < value->count; index++)
        if (ir_is_id(value->literals, index))
            mark_parts(ir, ir_operand(ir, value, index), depth + 1);
}

void mark_non_uniform(Ir *ir, Id value)
{
    mark_parts(ir, ir_resolve(ir, value), 0);
}

bool passes_on_non_uniform(const Ir *ir, const IrValue *value)
{
    bool is_resource = ir_type_is(ir, value->type, IR_IS_RESOURCE) || value->opcode == SpvOpImageTexelPointer;
    bool reads_image = value->opcode >= SpvOpImageSampleImplicitLod && value->opcode <= SpvOpImageQuerySamples;
    bool reads_memory = value->opcode == SpvOpLoad || value->opcode == SpvOpArrayLength;
    return is_resource || value->opcode == SpvOpPhi || (value->effect >= IR_GUARDED && !reads_image && !reads_memory);
}

static bool is_own_memory(const Ir *ir, const IrValue *pointer)
{
    return ir_storage(ir, pointer) == SpvStorageClassFunction || ir_storage(ir, pointer) == SpvStorageClassPrivate;
}

static bool indexes_descriptors(const Ir *ir, const IrValue *chain)
{
    const IrValue *base = ir_operand(ir, chain, 0);
    return base->opcode == SpvOpVariable && ir_holds_descriptors(base->operands[0]) &&
           ir_is_array(ir, ir_pointee(ir, base)) && !ir_is_constant(ir_operand(ir, chain, 1));
}

static bool mark(IrValue *value, bool varies)
{
    bool is_new = varies && !is_marked(value);
    if (is_new)
        value->marks |= IR_NON_UNIFORM;
    return is_new;
}

static bool spread_through_call(Ir *ir, IrValue *call)
{
    IrFunction *callee = ir_callee(ir, call->operands[0]);
    bool has_spread = mark(call, is_marked(callee->head));
    vector_each (index, &callee->parameters) {
        IrValue *parameter = callee->parameters.items[index], *argument = ir_operand(ir, call, 1 + index);
        has_spread |= mark(parameter, is_marked(argument));
        has_spread |= mark(argument, is_marked(parameter) && is_own_memory(ir, argument));
    }
    return has_spread;
}

/* A variable has the mark if anything that it is given has. Returns whether anything is newly marked. */
static bool spread_through(Ir *ir, IrValue *value)
{
    IrValue *first = value->count && ir_is_id(value->literals, 0) ? ir_operand(ir, value, 0) : NULL;
    if (value->opcode == SpvOpFunctionCall)
        return spread_through_call(ir, value);
    if (!first)
        return false;
    if (value->opcode == SpvOpStore)
        return is_own_memory(ir, first) && mark(ir_root(ir, first), is_marked(ir_operand(ir, value, 1)));
    if (ir_is_chain(value) && !is_own_memory(ir, first))
        return mark(value, indexes_descriptors(ir, value) ? is_marked(ir_operand(ir, value, 1)) : is_marked(first));
    bool reads_own = value->opcode == SpvOpLoad && is_own_memory(ir, first);
    if (is_marked(value) || !(reads_own || passes_on_non_uniform(ir, value)))
        return false;
    for (uint32_t index = 0; index < (value->opcode == SpvOpImageTexelPointer ? 1U : value->count); index++)
        if (ir_is_id(value->literals, index) && is_marked(ir_operand(ir, value, index)))
            return mark(value, true);
    return false;
}

static bool spread_in(Ir *ir, IrFunction *function)
{
    bool has_spread = false;
    ir_each_value(value, function) has_spread |= spread_through(ir, value);
    vector_each (index, &function->blocks) {
        const IrValue *exit = function->blocks.items[index]->exit;
        if (exit->opcode == SpvOpReturnValue)
            has_spread |= mark(function->head, is_marked(ir_operand(ir, exit, 0)));
    }
    return has_spread;
}

static bool wants_mark(const Ir *ir, const IrValue *value)
{
    if (ir_is_chain(value) && ir_operand(ir, value, 0)->opcode == SpvOpVariable)
        return indexes_descriptors(ir, value);
    bool is_pointer = ir_pointee(ir, value) || ir_opcode(ir, value->type) == SpvOpTypeUntypedPointerKHR;
    return ir_type_is(ir, value->type, IR_IS_RESOURCE) || (is_pointer && !is_own_memory(ir, value));
}

static void clear_marks(const IrValues *values)
{
    vector_each (index, values)
        values->items[index]->marks &= ~IR_NON_UNIFORM;
}

/* Some drivers look for it on the index too. */
static void leave_wanted_marks(Ir *ir, IrFunction *function)
{
    function->head->marks &= ~IR_NON_UNIFORM;
    clear_marks(&function->parameters);
    clear_marks(&function->variables);
    ir_each_value(value, function)
    {
        if (!is_marked(value))
            continue;
        if (!wants_mark(ir, value))
            value->marks &= ~IR_NON_UNIFORM;
        else if (ir_is_chain(value) && ir_operand(ir, value, 1)->block)
            ir_operand(ir, value, 1)->marks |= IR_NON_UNIFORM;
    }
}

void pass_spread_non_uniform(Ir *ir)
{
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        vector_each (index, &ir->functions)
            has_spread |= spread_in(ir, ir->functions.items[index]);
    }
    clear_marks(&ir->globals);
    vector_each (index, &ir->functions)
        leave_wanted_marks(ir, ir->functions.items[index]);
}
