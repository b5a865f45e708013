/* Checks the types of the declarations and instructions that the passes interpret. Others are only ever copied. */
#include "codegen/ir/types.h"
#include "codegen/ir/words.h"

enum { MOST_CHAINED = 32, MOST_INDICES = 256 };

static const char wrong_type[] = "an instruction has operands of the wrong number or type";

static bool is_type(const Ir *ir, Id id)
{
    const IrValue *value = ir_value(ir, id);
    return !value->type && !value->block && value->opcode >= SpvOpTypeVoid;
}

static Id operand_type(const Ir *ir, const IrValue *value, uint32_t index)
{
    return index < value->count ? ir_operand(ir, value, index)->type : 0;
}

static bool is_scalar(const Ir *ir, Id type)
{
    return ir_opcode(ir, type) >= SpvOpTypeBool && ir_opcode(ir, type) <= SpvOpTypeFloat;
}

/* Only the types that the passes take apart have bounds. */
static Id type_at(const Ir *ir, Id type, IrList indices)
{
    for (uint32_t at = 0; at < indices.count && type; at++) {
        uint32_t count = ir_part_count(ir, type);
        type = count && indices.items[at] >= count ? 0 : ir_part_type(ir, type, indices.items[at]);
    }
    return indices.count < MOST_INDICES ? type : 0;
}

static bool is_sound_construction(const Ir *ir, const IrValue *value)
{
    uint32_t opcode = ir_opcode(ir, value->type), count = 0;
    if (opcode != SpvOpTypeVector && opcode != SpvOpTypeMatrix && !ir_is_aggregate(ir, value->type))
        return !is_scalar(ir, value->type);
    for (uint32_t index = 0; index < value->count; index++) {
        Id type = operand_type(ir, value, index);
        bool may_be_vector = opcode == SpvOpTypeVector && value->block;
        if ((may_be_vector ? ir_scalar_type(ir, type)->id : type) != ir_part_type(ir, value->type, index))
            return false;
        count += may_be_vector ? ir_lane_count(ir, type) : 1;
    }
    return count == ir_part_count(ir, value->type) || (opcode == SpvOpTypeArray && !ir_part_count(ir, value->type));
}

static bool is_sound_shuffle(const Ir *ir, const IrValue *value)
{
    Id left = operand_type(ir, value, 0), right = operand_type(ir, value, 1);
    if (!ir_type_is(ir, value->type, IR_NUMERIC))
        return value->count > 2;
    for (uint32_t index = 2; index < value->count; index++)
        if (value->operands[index] != UINT32_MAX && ir_part_count(ir, left) && ir_part_count(ir, right) &&
            value->operands[index] >= ir_part_count(ir, left) + ir_part_count(ir, right))
            return false;
    Id scalar = ir_part_type(ir, value->type, 0);
    return scalar && value->count == 2 + ir_lane_count(ir, value->type) && ir_part_type(ir, left, 0) == scalar &&
           ir_part_type(ir, right, 0) == scalar && !ir_is_aggregate(ir, left) && !ir_is_aggregate(ir, right);
}

static bool is_sound_chain(const Ir *ir, const IrValue *chain)
{
    const IrValue *base = ir_operand(ir, chain, 0), *root = base;
    for (uint32_t depth = 0; ir_is_chain(root) || root->opcode == SpvOpCopyObject; root = ir_operand(ir, root, 0))
        if (++depth > MOST_CHAINED)
            return false;
    Id type = chain->count && chain->count < MOST_INDICES ? ir_pointee(ir, base) : 0;
    for (uint32_t index = 1; index < chain->count; index++) {
        if (ir_opcode(ir, operand_type(ir, chain, index)) != SpvOpTypeInt)
            return false;
        type = ir_part_type(ir, type, ir_index(ir, chain->operands[index]));
    }
    return type && type == ir_pointee(ir, chain) && ir_storage(ir, chain) == ir_storage(ir, base);
}

static bool is_sound_transfer(const Ir *ir, const IrValue *value, Id type)
{
    const IrValue *pointer = ir_operand(ir, value, 0);
    return type && value->count &&
           (ir_pointee(ir, pointer) == type || ir_opcode(ir, pointer->type) == SpvOpTypeUntypedPointerKHR);
}

/* HLSL passes a pointer into any memory for a parameter, until it is made legal. */
static bool is_sound_call(const Ir *ir, const IrValue *call)
{
    if (!call->count || ir_operand(ir, call, 0)->opcode != SpvOpFunction)
        return false;
    const IrFunction *callee = ir_callee(ir, call->operands[0]);
    if (call->count != callee->parameters.count + 1 || call->type != callee->head->type)
        return false;
    vector_each (index, &callee->parameters) {
        const IrValue *parameter = callee->parameters.items[index], *argument = ir_operand(ir, call, 1 + index);
        bool may_differ = ir->source->origins.count && ir_pointee(ir, parameter) && ir_pointee(ir, argument);
        if (argument->type != parameter->type && !may_differ)
            return false;
    }
    return true;
}

static bool are_logically_equal(const Ir *ir, Id left, Id right, uint32_t *steps_left)
{
    if (left == right)
        return true;
    uint32_t count = ir_part_count(ir, left);
    bool has_parts = ir_is_aggregate(ir, left) || ir_is_array(ir, left); /* HLSL copies buffers, until it is legal */
    if (!has_parts || ir_opcode(ir, left) != ir_opcode(ir, right) || count != ir_part_count(ir, right))
        return false;
    for (uint32_t index = 0; index < (ir_is_array(ir, left) ? 1 : count); index++)
        if (!*steps_left || (--*steps_left, !are_logically_equal(ir, ir_part_type(ir, left, index),
                                                                 ir_part_type(ir, right, index), steps_left)))
            return false;
    return true;
}

/* The operands and the result of a range of opcodes, as b, i or f for bool, integer or float. In upper
   case it may have another number of components than the result. */
typedef struct IrShapeRow {
    uint16_t first;
    uint16_t last;
    char result;
    char operands[5];
    bool has_one_width;
} IrShapeRow;

static const IrShapeRow shape_rows[] = {
    {SpvOpConvertFToU, SpvOpConvertFToS, 'i', "f"},
    {SpvOpConvertSToF, SpvOpConvertUToF, 'f', "i"},
    {SpvOpUConvert, SpvOpSConvert, 'i', "i"},
    {SpvOpFConvert, SpvOpQuantizeToF16, 'f', "f"},
    {SpvOpSNegate, SpvOpSNegate, 'i', "i", true},
    {SpvOpFNegate, SpvOpFNegate, 'f', "f", true},
    {SpvOpFAdd, SpvOpFAdd, 'f', "ff", true},
    {SpvOpFSub, SpvOpFSub, 'f', "ff", true},
    {SpvOpFMul, SpvOpFMul, 'f', "ff", true},
    {SpvOpFDiv, SpvOpFDiv, 'f', "ff", true},
    {SpvOpIAdd, SpvOpSMod, 'i', "ii", true},
    {SpvOpFRem, SpvOpFMod, 'f', "ff", true},
    {SpvOpVectorTimesScalar, SpvOpVectorTimesScalar, 'f', "fF", true},
    {SpvOpMatrixTimesScalar, SpvOpSMulExtended, 'f', "FF"},
    {SpvOpAny, SpvOpAll, 'b', "B"},
    {SpvOpIsNan, SpvOpSignBitSet, 'b', "f"},
    {SpvOpLessOrGreater, SpvOpUnordered, 'b', "ff"},
    {SpvOpLogicalEqual, SpvOpLogicalAnd, 'b', "bb"},
    {SpvOpLogicalNot, SpvOpLogicalNot, 'b', "b"},
    {SpvOpIEqual, SpvOpSLessThanEqual, 'b', "ii"},
    {SpvOpFOrdEqual, SpvOpFUnordGreaterThanEqual, 'b', "ff"},
    {SpvOpShiftRightLogical, SpvOpShiftLeftLogical, 'i', "ii"},
    {SpvOpBitwiseOr, SpvOpBitwiseAnd, 'i', "ii", true},
    {SpvOpNot, SpvOpNot, 'i', "i", true},
    {SpvOpBitFieldInsert, SpvOpBitFieldInsert, 'i', "iiII"},
    {SpvOpBitFieldSExtract, SpvOpBitFieldUExtract, 'i', "iII"},
    {SpvOpBitReverse, SpvOpBitCount, 'i', "i"},
};

static char kind_of(const Ir *ir, Id type)
{
    return "bif"[ir_scalar_type(ir, type)->opcode - SpvOpTypeBool];
}

static bool fits_shape(const Ir *ir, const IrValue *value, const IrShapeRow *row)
{
    if (value->count != strlen(row->operands))
        return false;
    bool is_numeric = ir_type_is(ir, value->type, IR_NUMERIC);
    for (uint32_t index = 0; is_numeric && index < value->count; index++) {
        Id type = operand_type(ir, value, index);
        char wanted = row->operands[index];
        if (!ir_type_is(ir, type, IR_NUMERIC))
            continue;
        if (kind_of(ir, type) != (wanted | ' ') ||
            (row->has_one_width && ir_width(ir, type) != ir_width(ir, value->type)))
            return false;
        if (wanted >= 'a' && ir_lane_count(ir, type) != ir_lane_count(ir, value->type))
            return false;
    }
    return !is_numeric || kind_of(ir, value->type) == row->result;
}

static bool is_sound_bitcast(const Ir *ir, Id to, Id from)
{
    if (!ir_type_is(ir, to, IR_NUMERIC) || !ir_type_is(ir, from, IR_NUMERIC))
        return true;
    return ir_width(ir, to) > 1 && ir_width(ir, from) > 1 &&
           ir_width(ir, to) * ir_lane_count(ir, to) == ir_width(ir, from) * ir_lane_count(ir, from);
}

static bool is_sound_select(const Ir *ir, const IrValue *value)
{
    Id condition = operand_type(ir, value, 0);
    return value->count == 3 && operand_type(ir, value, 1) == value->type &&
           operand_type(ir, value, 2) == value->type &&
           (!ir_type_is(ir, condition, IR_NUMERIC) ||
            (kind_of(ir, condition) == 'b' &&
             (ir_lane_count(ir, condition) == 1 || ir_lane_count(ir, condition) == ir_lane_count(ir, value->type))));
}

static bool is_sound_arithmetic(const Ir *ir, const IrValue *value)
{
    if (value->opcode == SpvOpSelect)
        return is_sound_select(ir, value);
    for (uint32_t index = 0; index < COUNT_OF(shape_rows); index++)
        if (value->opcode >= shape_rows[index].first && value->opcode <= shape_rows[index].last)
            return fits_shape(ir, value, &shape_rows[index]);
    return value->count == 1 &&
           (value->opcode != SpvOpBitcast || is_sound_bitcast(ir, value->type, operand_type(ir, value, 0)));
}

static bool is_sound_extended(const Ir *ir, const IrValue *value)
{
    uint32_t number = value->operands[1];
    if (value->count < 2 || ir_operand(ir, value, 0)->opcode != SpvOpExtInstImport)
        return false;
    if (value->operands[0] != ir->glsl_set)
        return true;
    bool has_three = (number >= GLSLstd450FClamp && number <= GLSLstd450IMix) || number == GLSLstd450NClamp;
    if (number == GLSLstd450Pow)
        return value->count == 4 && operand_type(ir, value, 2) == value->type;
    return has_three ? value->count == 5 : value->count > 2;
}

static bool is_sound_phi(const Ir *ir, const IrValue *phi)
{
    for (uint32_t index = 0; index < phi->count; index++)
        if (operand_type(ir, phi, index) != phi->type)
            return false;
    return true;
}

static bool is_sound_dynamic_access(const Ir *ir, const IrValue *value)
{
    bool inserts = value->opcode == SpvOpVectorInsertDynamic;
    Id vector = operand_type(ir, value, 0), scalar = inserts ? operand_type(ir, value, 1) : value->type;
    return value->count == 2U + inserts && ir_part_type(ir, vector, 0) == scalar &&
           (!inserts || vector == value->type) && ir_opcode(ir, operand_type(ir, value, 1 + inserts)) == SpvOpTypeInt;
}

static bool is_sound_variable(const Ir *ir, const IrValue *variable)
{
    const IrValue *initializer = ir_value(ir, variable->count > 1 ? variable->operands[1] : 0);
    bool is_local = variable->operands[0] == SpvStorageClassFunction;
    return variable->count && variable->count <= 2 && ir_storage(ir, variable) == variable->operands[0] &&
           is_local == (variable->block != NULL) &&
           (variable->count == 1 || (initializer->type == ir_pointee(ir, variable) && !initializer->block &&
                                     initializer->opcode != SpvOpVariable && initializer->opcode != SpvOpFunction));
}

static bool is_sound(const Ir *ir, const IrValue *value)
{
    Id first = value->count && ir_is_id(value->literals, 0) ? operand_type(ir, value, 0) : 0;
    uint32_t steps_left = UINT16_MAX;
    switch (value->opcode) {
    case SpvOpVariable:
        return is_sound_variable(ir, value);
    case SpvOpLoad:
        return is_sound_transfer(ir, value, value->type);
    case SpvOpStore:
        return is_sound_transfer(ir, value, operand_type(ir, value, 1));
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
        return is_sound_chain(ir, value);
    case SpvOpFunctionCall:
        return is_sound_call(ir, value);
    case SpvOpExtInst:
        return is_sound_extended(ir, value);
    case SpvOpPhi:
        return is_sound_phi(ir, value);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return is_sound_dynamic_access(ir, value);
    case SpvOpVectorShuffle:
        return is_sound_shuffle(ir, value);
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return is_sound_construction(ir, value);
    case SpvOpCompositeExtract:
        return value->count > 1 && type_at(ir, first, ir_operands(value, 1)) == value->type;
    case SpvOpCompositeInsert:
        return value->count > 2 && operand_type(ir, value, 1) == value->type && first &&
               type_at(ir, value->type, ir_operands(value, 2)) == first;
    case SpvOpCopyObject:
        return value->count == 1 && first == value->type;
    case SpvOpCopyLogical:
        return value->count == 1 && are_logically_equal(ir, first, value->type, &steps_left);
    case SpvOpSampledImage:
        return value->count == 2 && ir_opcode(ir, first) == SpvOpTypeImage &&
               ir_opcode(ir, value->type) == SpvOpTypeSampledImage &&
               ir_opcode(ir, operand_type(ir, value, 1)) == SpvOpTypeSampler;
    default:
        if (value->opcode >= SpvOpConvertFToU && value->opcode <= SpvOpBitCount)
            return is_sound_arithmetic(ir, value);
        return value->count >= ir_image_mask_position(value->opcode);
    }
}

static bool is_declaration(uint32_t opcode)
{
    return opcode < SpvOpFunctionCall && opcode != SpvOpUndef && opcode != SpvOpExtInst;
}

static bool may_be_operand(const IrValue *user, uint32_t index, const IrValue *operand)
{
    bool is_unknown = user->effect == IR_EFFECT && user->opcode > SpvOpCopyLogical;
    if (operand->opcode == SpvOpFunction)
        return is_unknown || (user->flags & IR_IS_DEBUG) || (user->opcode == SpvOpFunctionCall && !index);
    return operand->type || is_unknown || (user->opcode == SpvOpExtInst && (!index || user->effect < IR_PINNED));
}

const char *ir_type_fault(const Ir *ir, const IrValue *value)
{
    if (value->type && !is_type(ir, value->type))
        return "a result's type is not a type";
    bool has_result = value->origin == value->id;
    if (is_declaration(value->opcode) || (has_result && !value->type))
        return "a declaration is inside a function";
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index) && !may_be_operand(value, index, ir_operand(ir, value, index)))
            return "an operand is not a value";
    return is_sound(ir, value) ? NULL : wrong_type;
}

const char *ir_signature_fault(const Ir *ir, const IrFunction *function)
{
    const IrValue *head = function->head;
    const IrValue *signature = head->count == 2 ? ir_operand(ir, head, 1) : head;
    if (signature->opcode != SpvOpTypeFunction || signature->count != function->parameters.count + 1 ||
        signature->operands[0] != head->type)
        return "a function does not have its type";
    vector_each (index, &function->parameters)
        if (function->parameters.items[index]->type != signature->operands[1 + index])
            return "a function does not have its type";
    vector_each (index, &function->variables) {
        const IrValue *variable = function->variables.items[index];
        if (variable->opcode == SpvOpVariable && (!is_sound_variable(ir, variable) || variable->block->index))
            return "a variable is malformed";
    }
    return NULL;
}

static bool is_sound_type(const Ir *ir, const IrValue *type)
{
    const IrValue *part = ir_value(ir, type->count && ir_is_id(type->literals, 0) ? type->operands[0] : 0);
    switch (type->opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return type->count >= (type->opcode == SpvOpTypeInt ? 2 : 1) && type->operands[0] && type->operands[0] <= 64;
    case SpvOpTypeVector:
        return type->count == 2 && is_scalar(ir, part->id) && type->operands[1] > 1;
    case SpvOpTypeMatrix:
        return type->count == 2 && part->opcode == SpvOpTypeVector && type->operands[1] - 2 <= 2;
    case SpvOpTypeImage:
        return type->count >= 7;
    case SpvOpTypeSampledImage:
        return type->count == 1 && part->opcode == SpvOpTypeImage;
    case SpvOpTypeArray:
        return type->count == 2 && is_type(ir, part->id) && ir_opcode(ir, operand_type(ir, type, 1)) == SpvOpTypeInt;
    case SpvOpTypePointer:
        return type->count == 2 && is_type(ir, type->operands[1]);
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeStruct:
    case SpvOpTypeFunction:
        for (uint32_t index = 0; index < type->count; index++)
            if (!is_type(ir, type->operands[index]))
                return false;
        return type->count || type->opcode == SpvOpTypeStruct;
    default:
        return type->count || !ir_part_type(ir, type->id, 0);
    }
}

static bool is_sound_constant(const Ir *ir, const IrValue *value)
{
    uint32_t opcode = value->opcode, kind = ir_opcode(ir, value->type);
    if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant)
        return (kind == SpvOpTypeInt || kind == SpvOpTypeFloat) &&
               value->count == (ir_width(ir, value->type) + 31) / 32;
    if (opcode == SpvOpConstantTrue || opcode == SpvOpConstantFalse || opcode == SpvOpSpecConstantTrue ||
        opcode == SpvOpSpecConstantFalse)
        return kind == SpvOpTypeBool && !value->count;
    if (opcode == SpvOpUndef || opcode == SpvOpConstantNull)
        return !value->count;
    bool is_global =
        (opcode >= SpvOpConstantComposite && opcode <= SpvOpSpecConstantOp && opcode != SpvOpConstantSampler) ||
        opcode == SpvOpVariable || opcode == SpvOpExtInst || opcode > SpvOpCopyLogical;
    return is_global && is_sound(ir, value);
}

/* `depths` has how deep each global that is declared so far is nested. */
static const char *global_fault(const Ir *ir, const IrValue *global, uint16_t *depths)
{
    bool looks_ahead = global->opcode == SpvOpTypeForwardPointer || global->opcode == SpvOpExtInstWithForwardRefsKHR;
    uint32_t depth = 0;
    for (uint32_t index = 0; index < global->count; index++) {
        const IrValue *operand = ir_is_id(global->literals, index) ? ir_operand(ir, global, index) : NULL;
        if (!operand)
            continue;
        bool is_address = operand->opcode == SpvOpTypePointer && (operand->flags & IR_HOLDS_ADDRESS);
        if (operand->block || operand->opcode == SpvOpNop || operand->opcode == SpvOpFunction ||
            (!depths[operand->id] && !looks_ahead && !is_address))
            return "a declaration names what is not declared before it";
        depth = MAX(depth, is_address ? 0 : depths[operand->id]);
    }
    if (global->type && (!depths[global->type] || !is_type(ir, global->type)))
        return "a result's type is not a type";
    depths[global->id] = global->type ? 1 : depth + 1;
    if (depth > MOST_TYPE_DEPTH && !global->type)
        return "types are nested too deeply";
    return (global->type ? is_sound_constant(ir, global) : is_sound_type(ir, global)) ? NULL
                                                                                      : "a declaration is malformed";
}

/* Whether the ids of an instruction, from the word `first` on, are all declarations. */
static bool names_declarations(const Ir *ir, const uint32_t *words, uint32_t first, const uint16_t *depths)
{
    OperandWalk walk;
    grammar_walk(&walk, words, 1);
    for (Operand operand; grammar_next_operand(&walk, &operand);)
        if ((operand.class_ == OPERAND_ID || operand.class_ == OPERAND_RESULT_TYPE) && operand.offset >= first &&
            (words[operand.offset] >= ir->source_bound || !depths[words[operand.offset]]))
            return false;
    return true;
}

/* Of the instructions that stay words. */
static bool are_references_sound(const Ir *ir, const uint16_t *depths)
{
    bool is_sound = true;
    for (Id id = 0; id < ir->source_bound; id++)
        list_each (const IrNote, note, ir->notes[id])
            is_sound &= ir_is_literal_note(note->words) || names_declarations(ir, note->words, 2, depths);
    vector_each (index, &ir->preamble)
        is_sound &= names_declarations(ir, ir->preamble.items[index], 2, depths);
    vector_each (index, &ir->entries)
        is_sound &= names_declarations(ir, ir->entries.items[index].words, 3, depths);
    vector_each (index, &ir->positions) {
        IrPosition position = ir->positions.items[index];
        is_sound &= !position.line || names_declarations(ir, position.line, 1, depths);
        is_sound &= !position.scope || (depths[position.scope] && ir_type_of(ir, position.scope));
        is_sound &= !position.inlined_at || depths[position.inlined_at];
    }
    return is_sound;
}

const char *ir_verify_globals(const Ir *ir)
{
    uint16_t *depths = arena_array(ir->arena, uint16_t, ir->values.count);
    const char *fault = NULL;
    for (uint32_t index = 0; !fault && index < ir->globals.count; index++)
        fault = global_fault(ir, ir->globals.items[index], depths);
    if (!fault && !ir->entries.count && !ir->functions.count)
        return "it has no function";
    return fault || are_references_sound(ir, depths) ? fault : "an id is not declared";
}
