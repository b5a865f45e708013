/* Writes a function's blocks, with the lines and scopes of their instructions. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/ir/writing.h"

static uint32_t label_of(const IrWriting *writing, const IrBlock *block)
{
    return writing->first_label + block->index;
}

static void put_scope(IrWriting *writing, IrPosition position)
{
    Ir *ir = writing->ir;
    uint32_t *words = writing_start(writing, &writing->code, SpvOpExtInst, position.inlined_at ? 7 : 6);
    words[0] = writing_number(writing, ir_type_of(ir, position.scope));
    words[1] = writing->bound++;
    words[2] = writing_number(writing, ir->debug_set);
    words[3] = NonSemanticShaderDebugInfo100DebugScope;
    words[4] = writing_number(writing, position.scope);
    if (position.inlined_at)
        words[5] = writing_number(writing, position.inlined_at);
}

static void put_position(IrWriting *writing, const IrValue *value)
{
    if (!value->position)
        return;
    IrPosition position = writing->ir->positions.items[value->position];
    IrPosition *stated = &writing->stated;
    if (position.scope && (position.scope != stated->scope || position.inlined_at != stated->inlined_at))
        put_scope(writing, position);
    if (position.line && position.line != stated->line) {
        uint32_t *copy = writing_put_words(writing, &writing->code, position.line);
        if (reader_opcode(copy) == SpvOpExtInst)
            copy[2] = writing->bound++;
    }
    *stated = position;
}

static void put_defined(IrWriting *writing, const IrValue *value)
{
    writing_put_value(writing, &writing->code, value);
    if (value->type)
        writing_put_notes(writing, value);
}

/* A sampled image must be made in each block that uses it. */
static void put_sampled_image(IrWriting *writing, IrValue *image)
{
    if (image->block == writing->block && writing->numbers[image->id])
        return;
    image->block = (IrBlock *)writing->block;
    writing->numbers[image->id] = 0;
    put_defined(writing, image);
}

static bool is_initialized_spill(const Ir *ir, const IrValue *spill)
{
    return ir_is_constant(ir_operand(ir, spill, 0));
}

static void put_instruction(IrWriting *writing, const IrValue *value)
{
    const Ir *ir = writing->ir;
    if (value->opcode == SpvOpSampledImage || (value->opcode == IR_OP_SPILL && is_initialized_spill(ir, value)))
        return;
    put_position(writing, value);
    if (value->opcode == IR_OP_SPILL) {
        uint32_t *words = writing_start(writing, &writing->code, SpvOpStore, 3);
        words[0] = writing_number(writing, value->id);
        words[1] = writing_number(writing, value->operands[0]);
        return;
    }
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index) && ir_operand(ir, value, index)->opcode == SpvOpSampledImage)
            put_sampled_image(writing, ir_operand(ir, value, index));
    put_defined(writing, value);
}

static void put_variable(IrWriting *writing, const IrValue *variable)
{
    if (variable->opcode == SpvOpVariable) {
        put_defined(writing, variable);
        return;
    }
    bool is_initialized = is_initialized_spill(writing->ir, variable);
    uint32_t *words = writing_start(writing, &writing->code, SpvOpVariable, 4 + is_initialized);
    words[0] = writing_number(writing, variable->type);
    words[1] = writing_number(writing, variable->id);
    words[2] = SpvStorageClassFunction;
    if (is_initialized)
        words[3] = writing_number(writing, variable->operands[0]);
}

static void put_phi(IrWriting *writing, const IrValue *phi)
{
    const IrBlock *block = writing->block;
    assert(phi->count == block->sources.count && (!ir_is_loop(block) || block->continue_target->is_reachable));
    uint32_t *words = writing_start(writing, &writing->code, SpvOpPhi, 3 + 2 * phi->count);
    *words++ = writing_number(writing, phi->type);
    *words++ = writing_number(writing, phi->id);
    for (uint32_t index = 0; index < phi->count; index++) {
        *words++ = writing_number(writing, phi->operands[index]);
        *words++ = label_of(writing, block->sources.items[index]);
    }
    writing_put_notes(writing, phi);
}

static void put_merge(IrWriting *writing, const IrBlock *block)
{
    bool is_loop = ir_is_loop(block);
    uint32_t *words = writing_start(writing, &writing->code, is_loop ? SpvOpLoopMerge : SpvOpSelectionMerge,
                                    2U + is_loop + MAX(block->control_count, 1));
    *words++ = label_of(writing, block->merge);
    if (is_loop)
        *words++ = label_of(writing, block->continue_target);
    words[0] = 0;
    for (uint32_t index = 0; index < block->control_count; index++)
        words[index] = block->control[index];
}

static void put_switch(IrWriting *writing, const IrBlock *block)
{
    const IrValue *exit = block->exit;
    uint32_t stride = ir_width(writing->ir, ir_operand(writing->ir, exit, 0)->type) > 32 ? 3 : 2;
    uint32_t *words = writing_start(writing, &writing->code, SpvOpSwitch, 2U + exit->count);
    *words++ = writing_number(writing, exit->operands[0]);
    words[0] = label_of(writing, block->targets[0]);
    for (uint32_t at = 1; at < exit->count; at++)
        words[at] = at % stride ? exit->operands[at] : label_of(writing, block->targets[exit->operands[at]]);
}

static void put_exit(IrWriting *writing, const IrBlock *block)
{
    const IrValue *exit = block->exit;
    put_position(writing, exit);
    if (block->merge)
        put_merge(writing, block);
    if (exit->opcode == SpvOpSwitch) {
        put_switch(writing, block);
        return;
    }
    uint32_t *words = writing_start(writing, &writing->code, exit->opcode, 1U + exit->count + block->target_count);
    for (uint32_t index = 0; index < exit->count; index++)
        *words++ = writing_number(writing, exit->operands[index]);
    for (uint32_t index = 0; index < block->target_count; index++)
        *words++ = label_of(writing, block->targets[index]);
}

static void put_block(IrWriting *writing, const IrBlock *block)
{
    writing->block = block;
    writing->stated = (IrPosition){0};
    *writing_start(writing, &writing->code, SpvOpLabel, 2) = label_of(writing, block);
    for (uint32_t index = 0; !block->index && index < block->function->variables.count; index++)
        put_variable(writing, block->function->variables.items[index]);
    list_each (const IrValue, phi, block->phis)
        put_phi(writing, phi);
    list_each (const IrValue, value, block->first)
        put_instruction(writing, value);
    put_exit(writing, block);
}

void writing_put_function(IrWriting *writing, const IrFunction *function)
{
    writing->function = function;
    writing->first_label = writing->bound;
    writing->bound += function->blocks.count;
    writing_put_value(writing, &writing->code, function->head);
    vector_each (index, &function->parameters)
        put_defined(writing, function->parameters.items[index]);
    vector_each (index, &function->blocks)
        put_block(writing, function->blocks.items[index]);
    writing_start(writing, &writing->code, SpvOpFunctionEnd, 1);
}
