/* Lowers the built-ins that work across the invocations of a subgroup. */
#include "codegen/lower/builtins/row.h"

Id lower_subgroup_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    const FunctionRow *row = call->row;
    Operands operands = {0};
    Id scope = uint_constant(builder, SpvScopeSubgroup);
    if (row->feature == FEATURE_QUAD_CONTROL)
        require_row_feature(builder, FEATURE_VOTE);
    else
        add_operand(&operands, scope);
    if (row->has_group)
        add_operand(&operands, row->detail);
    for (uint32_t i = 0; i < call->count; i++)
        add_operand(&operands, call->operands[i]);
    if (row->has_direction)
        add_operand(&operands, uint_constant(builder, row->detail));
    return emit(builder, opcode_for(row, call->node->type->scalar), call->type, operands.words, operands.count);
}

/* ballotARB gives the low half of the instruction's mask. */
Id lower_ballot_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Id word = uint_type(builder, 32);
    Id mask = emit(builder, SpvOpSubgroupBallotKHR, vector_type(builder, word, 4), call->operands, 1);
    Id halves[2];
    for (uint32_t i = 0; i < 2; i++)
        halves[i] = emit_extract(builder, word, mask, i);
    Id pair = emit_composite(builder, vector_type(builder, word, 2), halves, 2);
    return emit(builder, SpvOpBitcast, call->type, WORDS(pair));
}

static Id emit_on_scalar(BuiltinCall *call, Id scalar)
{
    Builder *builder = call->builder;
    Operands operands = {0};
    if (call->row->has_group) {
        add_operand(&operands, uint_constant(builder, SpvScopeSubgroup));
        add_operand(&operands, call->row->detail);
    }
    add_operand(&operands, scalar);
    if (call->count > 1)
        add_operand(&operands, call->operands[1]);
    return emit(builder, opcode_for(call->row, call->node->type->scalar), type_of(builder, scalar), operands.words,
                operands.count);
}

/* The older instructions take only scalars. */
Id lower_invocations_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    if (is_scalar_type(builder, call->type))
        return emit_on_scalar(call, call->operands[0]);
    if (call->row->has_group)
        uint_constant(builder, SpvScopeSubgroup);
    Id components[MAX_COMPONENTS];
    uint32_t count = part_count(builder, call->type);
    for (uint32_t i = 0; i < count; i++)
        components[i] =
            emit_on_scalar(call, emit_extract(builder, part_type(builder, call->type, 0), call->operands[0], i));
    return emit_composite(builder, call->type, components, count);
}
