/* Lowers the arithmetic built-ins that are not one instruction on their arguments. */
#include "codegen/lower/builtins/row.h"

Id lower_mix_call(BuiltinCall *call)
{
    if (call->arguments[2]->type->scalar != SCALAR_BOOL)
        return lower_plain_call(call);
    Id *operands = call->operands;
    Marks marks = operation_precision(call->node);
    emit_matching_sizes(call->builder, marks, &operands[2], &operands[0]);
    Id result = emit(call->builder, SpvOpSelect, call->type, WORDS(operands[2], operands[1], operands[0]));
    return mark(call->builder, result, marks);
}

Id lower_any_or_all_call(BuiltinCall *call)
{
    return is_scalar_value(call->builder, call->operands[0]) ? call->operands[0] : lower_plain_call(call);
}

/* SPIR-V finds the most significant bit only of a 32-bit word. */

static Id each_component(BuiltinCall *call, Scalar scalar, uint64_t bits)
{
    Id constant = scalar_constant(call->builder, lower_scalar_type(call->lowering, scalar), bits);
    return emit_smear(call->builder, 0, constant, result_shape(call, scalar));
}

static Id most_significant_bit(BuiltinCall *call, Id value, bool is_signed)
{
    Id word_type = result_shape(call, is_signed ? SCALAR_INT : SCALAR_UINT);
    Id word = emit(call->builder, is_signed ? SpvOpSConvert : SpvOpUConvert, word_type, &value, 1);
    return emit_extended(call->builder, result_shape(call, SCALAR_INT), call->lowering->glsl_std,
                         is_signed ? GLSLstd450FindSMsb : GLSLstd450FindUMsb, &word, 1);
}

/* The high word's answer is -1 where it has no bit, and stays so when 32 is or-ed in. */
static Id most_significant_bit_of_two_words(BuiltinCall *call, Id value, bool is_signed)
{
    enum { WORD_BITS = 32, SIGN_BIT = 63 };
    Builder *builder = call->builder;
    Id type = type_of(builder, value);
    if (is_signed) {
        Id distance = each_component(call, SCALAR_INT, SIGN_BIT);
        Id sign = emit(builder, SpvOpShiftRightArithmetic, type, WORDS(value, distance));
        value = emit(builder, SpvOpBitwiseXor, type, WORDS(value, sign));
    }
    Id width = each_component(call, SCALAR_INT, WORD_BITS);
    Id high = most_significant_bit(call, emit(builder, SpvOpShiftRightLogical, type, WORDS(value, width)), false);
    high = emit(builder, SpvOpBitwiseOr, type_of(builder, high), WORDS(high, width));
    Id low = most_significant_bit(call, value, false);
    return emit_extended(builder, type_of(builder, low), call->lowering->glsl_std, GLSLstd450SMax, WORDS(high, low));
}

Id lower_find_msb_call(BuiltinCall *call)
{
    Scalar scalar = call->arguments[0]->type->scalar;
    if (scalar_bits(scalar) == 32)
        return lower_plain_call(call);
    bool is_signed = scalar_is_signed(scalar);
    Id index = scalar_bits(scalar) == 64 ? most_significant_bit_of_two_words(call, call->operands[0], is_signed)
                                         : most_significant_bit(call, call->operands[0], is_signed);
    if (scalar_bits(call->node->type->scalar) != 32)
        return emit(call->builder, SpvOpSConvert, call->type, &index, 1);
    return type_of(call->builder, index) == call->type ? index
                                                       : emit(call->builder, SpvOpBitcast, call->type, &index, 1);
}

/* Products. */

/* There is no arithmetic on bfloat16 but the dot product of vectors. */
static Id product_in_float(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Id type = float_type(builder, 32);
    for (uint32_t i = 0; i < 2; i++)
        call->operands[i] = emit(builder, SpvOpFConvert, type, &call->operands[i], 1);
    Id product = emit(builder, SpvOpFMul, type, call->operands, 2);
    return emit(builder, SpvOpFConvert, call->type, &product, 1);
}

static Id sum_of_products(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Marks marks = operation_precision(call->node);
    Id products = emit(builder, SpvOpIMul, type_of(builder, call->operands[0]), call->operands, 2);
    mark(builder, products, marks);
    Id sum = emit_extract(builder, call->type, products, 0);
    for (uint32_t i = 1; i < component_count(builder, products); i++) {
        Id product = emit_extract(builder, call->type, products, i);
        sum = emit(builder, SpvOpIAdd, call->type, WORDS(mark(builder, sum, marks), product));
    }
    return mark(builder, sum, marks);
}

Id lower_dot_call(BuiltinCall *call)
{
    Lowering *lowering = call->lowering;
    const Node *node = call->node;
    Scalar scalar = call->arguments[0]->type->scalar;
    if (scalar == SCALAR_BFLOAT16 && is_scalar_value(call->builder, call->operands[0]))
        return product_in_float(call);
    if (scalar == SCALAR_BFLOAT16)
        require_capability(call->builder, SpvCapabilityBFloat16DotProductKHR);
    if (is_scalar_value(call->builder, call->operands[0])) {
        Marks marks = operation_precision(node) | contraction_marks(lowering, node);
        return lower_binary_operator(lowering, OP_MULTIPLY, marks, call->type, scalar, call->operands[0],
                                     call->operands[1]);
    }
    if (scalar_is_float(scalar))
        return lower_plain_call(call);
    return lowering->unit->language == LANGUAGE_HLSL ? sum_of_products(call) : lower_integer_dot_call(call);
}

static SpvCapability dot_input_capability(const Type *type)
{
    if (type->kind == TYPE_SCALAR)
        return SpvCapabilityDotProductInput4x8BitPacked;
    return scalar_bits(type->scalar) == 8 && type->rows == 4 ? SpvCapabilityDotProductInput4x8Bit
                                                             : SpvCapabilityDotProductInputAll;
}

Id lower_integer_dot_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    const Type *left = call->arguments[0]->type;
    const Type *right = call->arguments[1]->type;
    require_extension(builder, "SPV_KHR_integer_dot_product");
    require_capability(builder, SpvCapabilityDotProduct);
    require_capability(builder, dot_input_capability(left));
    SpvOp opcode = opcode_for(call->row, left->scalar);
    Id *operands = call->operands;
    if (scalar_is_signed(left->scalar) != scalar_is_signed(right->scalar)) {
        opcode = call->count == 2 ? SpvOpSUDot : SpvOpSUDotAccSat;
        uint32_t signed_index = scalar_is_signed(right->scalar);
        Id unsigned_operand = operands[!signed_index];
        operands[0] = operands[signed_index];
        operands[1] = unsigned_operand;
    }
    if (left->kind == TYPE_SCALAR)
        operands[call->count++] = SpvPackedVectorFormatPackedVectorFormat4x8Bit;
    return mark(builder, emit(builder, opcode, call->type, operands, call->count), operation_precision(call->node));
}

static Id matrix_component(Builder *builder, Id matrix, uint32_t column, uint32_t row)
{
    Id column_type = part_type(builder, type_of(builder, matrix), 0);
    if (is_scalar_type(builder, column_type))
        return emit_extract(builder, column_type, matrix, column);
    return emit(builder, SpvOpCompositeExtract, part_type(builder, column_type, 0), WORDS(matrix, column, row));
}

/* A matrix that SPIR-V cannot express is an array of its columns. */
Id lower_transpose_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    if (opcode_of(builder, call->type) == SpvOpTypeMatrix)
        return lower_plain_call(call);
    const Type *type = call->node->type;
    Id columns[MAX_COMPONENTS];
    for (uint32_t i = 0; i < type->columns; i++) {
        Id components[MAX_COMPONENTS] = {0};
        for (uint32_t j = 0; j < type->rows; j++)
            components[j] = matrix_component(builder, call->operands[0], j, i);
        columns[i] = type->rows == 1
                         ? components[0]
                         : emit_composite(builder, part_type(builder, call->type, 0), components, type->rows);
    }
    return emit_composite(builder, call->type, columns, type->columns);
}

/* Functions whose instruction gives two results in a struct. */

/* HLSL's frexp gives its exponent as a float. */
static Id exponent_type(BuiltinCall *call)
{
    const Type *given = call->arguments[1]->type;
    if (scalar_bits(given->scalar) == 16 && !scalar_is_float(given->scalar))
        require_extension(call->builder, "SPV_AMD_gpu_shader_int16");
    Scalar scalar = scalar_is_float(given->scalar) ? SCALAR_INT : scalar_integer(scalar_bits(given->scalar), true);
    return result_shape(call, scalar);
}

Id lower_split_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    uint32_t output_count = call->node->type->kind == TYPE_VOID ? 2 : 1;
    Id first_type = type_of(builder, call->operands[0]);
    Id second_type = call->node->operation == OP_FREXP ? exponent_type(call) : first_type;
    call->type = result_struct_type(builder, first_type, second_type);
    call->count -= output_count;
    const Id *outputs = call->operands + call->count;
    Id pair = emit_row(call, SCALAR_NONE);
    if (output_count == 2)
        emit_store(builder, outputs[1], emit_extract(builder, first_type, pair, 0));
    Id second = emit_extract(builder, second_type, pair, 1);
    if (call->node->operation == OP_FREXP && scalar_is_float(call->arguments[1]->type->scalar))
        second = emit(builder, SpvOpConvertSToF, pointee_type(builder, outputs[0]), WORDS(second));
    emit_store(builder, outputs[0], second);
    Marks marks = operation_precision(call->node);
    if (output_count == 1)
        return mark(builder, emit_extract(builder, first_type, pair, 0), marks);
    mark(builder, pair, marks);
    return 0;
}

Id lower_saturated_convert_call(BuiltinCall *call)
{
    Id value = lower_conversion(call->lowering, 0, call->type, call->node->type->scalar,
                                call->arguments[1]->type->scalar, call->operands[1]);
    decorate(call->builder, value, SpvDecorationSaturatedToLargestFloat8NormalConversionEXT);
    emit_store(call->builder, call->operands[0], value);
    return value;
}
