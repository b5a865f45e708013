/* Non-semantic debug information. An inlined instruction keeps its scope, with a DebugInlinedAt for the call, and each
   write to a promoted variable becomes a DebugValue. None of it keeps a value alive or changes the code. */
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "codegen/passes/rebuild/rebuild.h"

/* The operands of a DebugDeclare and a DebugValue, and the word of a DebugLine that has its line. */
enum { DEBUG_LOCAL = 2, DEBUG_DESCRIBED, DEBUG_EXPRESSION, DEBUG_INDICES, LINE_START_WORD = 6 };

uint32_t debug_position(Rebuild *rebuild, uint32_t source_position)
{
    Ir *ir = rebuild->ir;
    IrFrame *frame = rebuild->frame;
    IrPosition position = ir->positions.items[source_position];
    if (!frame->inlined_at || !position.scope || position.inlined_at)
        return source_position;
    if (frame->source_position != source_position) {
        position.inlined_at = frame->inlined_at;
        frame->source_position = source_position;
        frame->position = ir->positions.count;
        vector_push(ir->arena, &ir->positions, position);
    }
    return frame->position;
}

Id debug_inlined_at(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    IrPosition call = ir->positions.items[rebuild->builder.position];
    if (!call.scope)
        return 0;
    bool has_line = call.line && reader_opcode(call.line) == SpvOpExtInst;
    const uint32_t operands[] = {ir->debug_set, NonSemanticShaderDebugInfo100DebugInlinedAt,
                                 has_line ? call.line[LINE_START_WORD] : ir_uint(ir, 0), call.scope, call.inlined_at};
    return ir_intern(ir, SpvOpExtInst, ir_type_of(ir, call.scope), (IrList){operands, call.inlined_at ? 5 : 4}, 2);
}

static void append_debug(Rebuild *rebuild, const IrValue *model, IrList operands)
{
    IrDraft draft = {SpvOpExtInst, model->type, operands, model->literals, .effect = IR_ORDERED};
    ir_append(&rebuild->builder, &draft)->flags = IR_IS_DEBUG;
}

void debug_note_write(Rebuild *rebuild, const IrCell *cell, IrList indices, Id value)
{
    Ir *ir = rebuild->ir;
    const IrValue *declaration = cell->declaration;
    if (cell->type != ir_pointee(ir, cell->source) || ir_opcode(ir, value) == SpvOpUndef)
        return;
    Id *operands = arena_array(ir->scratch, Id, DEBUG_INDICES + indices.count);
    memcpy(operands, declaration->operands, DEBUG_INDICES * sizeof(Id));
    operands[1] = NonSemanticShaderDebugInfo100DebugValue;
    operands[DEBUG_DESCRIBED] = value;
    for (uint32_t at = 0; at < indices.count; at++)
        operands[DEBUG_INDICES + at] = ir_uint(ir, ir_index(ir, indices.items[at]));
    uint32_t position = rebuild->builder.position;
    IrPosition declared = ir->positions.items[cell->declared_at];
    if (ir->positions.items[position].inlined_at != declared.inlined_at)
        rebuild->builder.position = cell->declared_at;
    append_debug(rebuild, declaration, (IrList){operands, DEBUG_INDICES + indices.count});
    rebuild->builder.position = position;
}

/* A caller's variable that is passed in place keeps its own description. */
static void declare_promoted(Rebuild *rebuild, const IrValue *source, IrCell *cell)
{
    bool is_parameter = cell->function != rebuild->frame->function;
    if (is_parameter && cell->declaration && cell->declaration->block->function == cell->function)
        return;
    cell->declaration = source;
    cell->declared_at = rebuild->builder.position;
    if (cell->held)
        debug_note_write(rebuild, cell, IR_NONE, cell_value(rebuild, cell));
}

/* Whether a debug instruction can name the value in place of the source's. */
static bool can_describe(const Ir *ir, const IrValue *source, const IrValue *value)
{
    if (value->type != source->type || value->opcode == SpvOpSampledImage || value->opcode >= IR_OP_FORWARD)
        return false;
    const IrValue *root = ir_root(ir, (IrValue *)value);
    bool is_promoted = root->opcode == SpvOpVariable && root->cell && root->cell->kind == CELL_VALUE;
    return !is_promoted && (!ir_is_chain(value) || ir_is_chain(source));
}

void debug_translate(Rebuild *rebuild, const IrValue *source)
{
    Ir *ir = rebuild->ir;
    Id *operands = arena_duplicate(ir->scratch, source->operands, source->count * sizeof(Id));
    for (uint32_t index = DEBUG_LOCAL; index < source->count; index++) {
        const IrValue *described = ir_operand(ir, source, index);
        if (described->opcode == SpvOpFunction) {
            if (rebuild->frame->call)
                return;
            operands[index] = rebuild->builder.function->head->id;
            continue;
        }
        IrValue *value = ir_value(ir, operands[index] = rebuild_lookup(rebuild, described->id));
        bool declares =
            source->operands[1] == NonSemanticShaderDebugInfo100DebugDeclare && source->count == DEBUG_INDICES;
        if (declares && value->opcode == SpvOpVariable && value->cell && value->cell->kind == CELL_VALUE)
            declare_promoted(rebuild, source, value->cell);
        if (!can_describe(ir, described, value))
            return;
    }
    append_debug(rebuild, source, (IrList){operands, source->count});
}
