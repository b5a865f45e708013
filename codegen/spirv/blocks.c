/* Functions, blocks and structured branches. */
#include "codegen/spirv/blocks.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

enum { MAX_SWITCH_CASES = 16383 };

static void append_head(Builder *builder, Routine *routine, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    vector_push(builder->arena, &routine->head, (count + 1) << SpvWordCountShift | opcode);
    for (uint32_t at = 0; at < count; at++)
        vector_push(builder->arena, &routine->head, operands[at]);
}

Routine *routine_new(Builder *builder, Id result_type, const Id *parameter_types, uint32_t count)
{
    if (count > MAX_PARAMETERS)
        builder_refuse(builder, "parameters of a function", MAX_PARAMETERS);
    Id signature[1 + MAX_PARAMETERS];
    signature[0] = result_type;
    for (uint32_t at = 0; at < count; at++)
        signature[1 + at] = parameter_types[at];
    Id type = intern_type(builder, SpvOpTypeFunction, signature, 1 + count);

    Routine *routine = arena_new(builder->arena, Routine);
    routine->result_type = result_type;
    routine->first_parameter = builder->ids.count;
    for (uint32_t at = 0; at < count; at++) {
        Id parameter = new_id(builder);
        builder->ids.items[parameter].type = parameter_types[at];
    }
    routine->id = new_id(builder);
    builder->ids.items[routine->id].type = result_type;
    vector_reserve(builder->arena, &routine->head, 5 + 3 * count);
    append_head(builder, routine, SpvOpFunction, WORDS(result_type, routine->id, SpvFunctionControlMaskNone, type));
    for (uint32_t at = 0; at < count; at++)
        append_head(builder, routine, SpvOpFunctionParameter,
                    WORDS(parameter_types[at], routine->first_parameter + at));
    routine->entry = routine->current = block_new(builder);
    vector_push(builder->arena, &builder->routines, routine);
    return routine;
}

void routine_set_control(Routine *routine, uint32_t control)
{
    routine->head.items[3] = control;
}

void routine_enter(Builder *builder, Routine *routine)
{
    builder->routine = routine;
    block_enter(builder, routine->current);
}

void routine_finish(Builder *builder)
{
    Id type = builder->routine->result_type;
    if (type == void_type(builder)) {
        emit_effect(builder, SpvOpReturn, NULL, 0);
        return;
    }
    Id undefined = emit(builder, SpvOpUndef, type, NULL, 0);
    emit_effect(builder, SpvOpReturnValue, &undefined, 1);
}

BlockIndex block_new(Builder *builder)
{
    Id label = new_id(builder);
    vector_push(builder->arena, &builder->blocks, (Block){.label = label});
    return builder->blocks.count - 1;
}

void block_enter(Builder *builder, BlockIndex index)
{
    assert(index && index < builder->blocks.count);
    vector_last(&builder->spans).end = builder->code.count;
    uint32_t span = builder->spans.count;
    vector_push(builder->arena, &builder->spans, (WordRange){.start = builder->code.count});
    Block *block = &builder->blocks.items[index];
    if (block->last_span)
        builder->spans.items[block->last_span].next = span;
    else
        block->first_span = span;
    block->last_span = span;
    builder->block = builder->routine->current = index;
    builder->stated = (Position){0};
    builder->position.pending = builder->position.line != 0;
}

static void emit_debug_position(Builder *builder)
{
    const Position *position = &builder->position;
    Id nothing = void_type(builder);
    if (position->scope != builder->stated.scope)
        emit_unplaced(builder, SpvOpExtInst, nothing,
                      WORDS(position->set, NonSemanticShaderDebugInfo100DebugScope, position->scope));
    if (position->line == builder->stated.line && position->file == builder->stated.file)
        return;
    Id line = uint_constant(builder, position->line);
    Id column = uint_constant(builder, 0);
    emit_unplaced(
        builder, SpvOpExtInst, nothing,
        WORDS(position->set, NonSemanticShaderDebugInfo100DebugLine, position->file, line, line, column, column));
}

void emit_position(Builder *builder)
{
    Position *position = &builder->position;
    position->pending = false;
    if (position->set)
        emit_debug_position(builder);
    else if (position->line != builder->stated.line || position->file != builder->stated.file)
        emit_unplaced(builder, SpvOpLine, 0, WORDS(position->file, position->line, 0));
    builder->stated = *position;
}

static void add_edge(Builder *builder, BlockIndex target)
{
    Block *block = &builder->blocks.items[builder->block];
    if (!block->edge_count++)
        block->first_edge = builder->edges.count;
    vector_push(builder->arena, &builder->edges, target);
}

void emit_branch(Builder *builder, BlockIndex target)
{
    emit_unplaced(builder, SpvOpBranch, 0, WORDS(block_label(builder, target)));
    add_edge(builder, target);
}

void emit_conditional_branch(Builder *builder, Id condition, BlockIndex if_true, BlockIndex if_false)
{
    emit_unplaced(builder, SpvOpBranchConditional, 0,
                  WORDS(condition, block_label(builder, if_true), block_label(builder, if_false)));
    add_edge(builder, if_true);
    add_edge(builder, if_false);
}

void emit_jump(Builder *builder, BlockIndex target)
{
    if (builder->position.pending)
        emit_position(builder);
    emit_branch(builder, target);
    block_enter(builder, block_new(builder));
}

void emit_terminator(Builder *builder, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    emit_effect(builder, opcode, operands, count);
    block_enter(builder, block_new(builder));
}

static void emit_selection_merge(Builder *builder, BlockIndex merge, uint32_t control)
{
    emit_effect(builder, SpvOpSelectionMerge, WORDS(block_label(builder, merge), control));
    builder->blocks.items[builder->block].merge = merge;
}

void emit_switch(Builder *builder, Id selector, uint32_t control, BlockIndex merge, BlockIndex fallback, Words *cases)
{
    uint32_t stride = scalar_width(builder, type_of(builder, selector)) > 32 ? 3 : 2;
    assert(cases->count % stride == 0);
    if (cases->count / stride > MAX_SWITCH_CASES)
        builder_refuse(builder, "cases in a switch", MAX_SWITCH_CASES);
    emit_selection_merge(builder, merge, control);
    add_edge(builder, fallback);
    for (uint32_t at = stride - 1; at < cases->count; at += stride) {
        add_edge(builder, cases->items[at]);
        cases->items[at] = block_label(builder, cases->items[at]);
    }
    vector_insert(builder->arena, cases, 0, block_label(builder, fallback));
    vector_insert(builder->arena, cases, 0, selector);
    emit_unplaced(builder, SpvOpSwitch, 0, cases->items, cases->count);
}

void emit_loop_merge(Builder *builder, BlockIndex merge, BlockIndex continue_target, const uint32_t *control,
                     uint32_t count)
{
    uint32_t operands[16] = {block_label(builder, merge), block_label(builder, continue_target)};
    assert(2 + count <= COUNT_OF(operands));
    memcpy(operands + 2, control, count * sizeof *control);
    emit_effect(builder, SpvOpLoopMerge, operands, 2 + count);
    builder->blocks.items[builder->block].merge = merge;
    builder->blocks.items[builder->block].continue_target = continue_target;
}

Selection selection_begin(Builder *builder, Id condition, uint32_t control)
{
    BlockIndex then = block_new(builder);
    Selection selection = {.header = builder->block, .merge = block_new(builder)};
    emit_selection_merge(builder, selection.merge, control);
    emit_conditional_branch(builder, condition, then, selection.merge);
    selection.false_label_at = builder->code.count - 1;
    block_enter(builder, then);
    return selection;
}

void selection_else(Builder *builder, const Selection *selection)
{
    emit_branch(builder, selection->merge);
    BlockIndex otherwise = block_new(builder);
    builder->code.items[selection->false_label_at] = block_label(builder, otherwise);
    builder->edges.items[builder->blocks.items[selection->header].first_edge + 1] = otherwise;
    block_enter(builder, otherwise);
}

void selection_end(Builder *builder, const Selection *selection)
{
    emit_branch(builder, selection->merge);
    block_enter(builder, selection->merge);
}
