/* Operators and conversions on values. */
#include "codegen/lower/access.h"
#include "codegen/lower/body.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/type.h"

typedef struct Opcodes {
    uint16_t real;
    uint16_t signed_integer;
    uint16_t unsigned_integer;
    uint16_t boolean;
} Opcodes;

#define NUMERIC(real, signed_integer, unsigned_integer)                                                                \
    {                                                                                                                  \
        SpvOp##real, SpvOp##signed_integer, SpvOp##unsigned_integer, SpvOp##unsigned_integer                           \
    }
#define BITWISE(integer, boolean)                                                                                      \
    {                                                                                                                  \
        SpvOp##integer, SpvOp##integer, SpvOp##integer, SpvOp##boolean                                                 \
    }
#define ALWAYS(opcode) BITWISE(opcode, opcode)

static const Opcodes opcodes[OP_ASSIGN] = {
    [OP_NEGATE] = NUMERIC(FNegate, SNegate, SNegate),
    [OP_LOGICAL_NOT] = ALWAYS(LogicalNot),
    [OP_BITWISE_NOT] = BITWISE(Not, LogicalNot),
    [OP_COPY_OBJECT] = ALWAYS(CopyObject),
    [OP_CONSTRUCT_NONUNIFORM] = ALWAYS(CopyObject),
    [OP_UINT64_TO_POINTER] = ALWAYS(ConvertUToPtr),
    [OP_POINTER_TO_UINT64] = ALWAYS(ConvertPtrToU),
    [OP_UVEC2_TO_POINTER] = ALWAYS(Bitcast),
    [OP_POINTER_TO_UVEC2] = ALWAYS(Bitcast),
    [OP_UINT64_TO_ACCELERATION_STRUCTURE] = ALWAYS(ConvertUToAccelerationStructureKHR),
    [OP_UVEC2_TO_ACCELERATION_STRUCTURE] = ALWAYS(ConvertUToAccelerationStructureKHR),
    [OP_ADD] = NUMERIC(FAdd, IAdd, IAdd),
    [OP_SUBTRACT] = NUMERIC(FSub, ISub, ISub),
    [OP_MULTIPLY] = NUMERIC(FMul, IMul, IMul),
    [OP_DIVIDE] = NUMERIC(FDiv, SDiv, UDiv),
    [OP_MOD] = NUMERIC(FMod, SMod, UMod),
    [OP_REMAINDER] = NUMERIC(FRem, SRem, UMod),
    [OP_SHIFT_LEFT] = ALWAYS(ShiftLeftLogical),
    [OP_SHIFT_RIGHT] = NUMERIC(ShiftRightArithmetic, ShiftRightArithmetic, ShiftRightLogical),
    [OP_AND] = BITWISE(BitwiseAnd, LogicalAnd),
    [OP_OR] = BITWISE(BitwiseOr, LogicalOr),
    [OP_XOR] = BITWISE(BitwiseXor, LogicalNotEqual),
    [OP_EQUAL] = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    [OP_NOT_EQUAL] = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    [OP_VECTOR_EQUAL] = {SpvOpFOrdEqual, SpvOpIEqual, SpvOpIEqual, SpvOpLogicalEqual},
    [OP_VECTOR_NOT_EQUAL] = {SpvOpFUnordNotEqual, SpvOpINotEqual, SpvOpINotEqual, SpvOpLogicalNotEqual},
    [OP_LESS] = NUMERIC(FOrdLessThan, SLessThan, ULessThan),
    [OP_GREATER] = NUMERIC(FOrdGreaterThan, SGreaterThan, UGreaterThan),
    [OP_LESS_EQUAL] = NUMERIC(FOrdLessThanEqual, SLessThanEqual, ULessThanEqual),
    [OP_GREATER_EQUAL] = NUMERIC(FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual),
    [OP_VECTOR_TIMES_SCALAR] = NUMERIC(VectorTimesScalar, IMul, IMul),
    [OP_VECTOR_TIMES_MATRIX] = ALWAYS(VectorTimesMatrix),
    [OP_MATRIX_TIMES_VECTOR] = ALWAYS(MatrixTimesVector),
    [OP_MATRIX_TIMES_SCALAR] = ALWAYS(MatrixTimesScalar),
    [OP_MATRIX_TIMES_MATRIX] = ALWAYS(MatrixTimesMatrix),
    [OP_LOGICAL_AND] = ALWAYS(LogicalAnd),
    [OP_LOGICAL_OR] = ALWAYS(LogicalOr),
    [OP_LOGICAL_XOR] = ALWAYS(LogicalNotEqual),
};

static SpvOp opcode_for(Operation operation, Scalar scalar)
{
    const Opcodes *row = &opcodes[operation];
    if (scalar_is_float(scalar))
        return row->real;
    if (scalar == SCALAR_BOOL)
        return row->boolean;
    return scalar_is_signed(scalar) ? row->signed_integer : row->unsigned_integer;
}

static Id unary_by_column(Builder *builder, SpvOp opcode, Marks marks, Id type, Id matrix)
{
    Id columns[MAX_COMPONENTS];
    uint32_t count = part_count(builder, type);
    for (uint32_t at = 0; at < count; at++) {
        Id column = extract_part(builder, matrix, at);
        columns[at] = mark(builder, emit(builder, opcode, part_type(builder, type, 0), &column, 1), marks);
    }
    return mark(builder, emit_composite(builder, type, columns, count), marks & ~MARK_NO_CONTRACTION);
}

Id lower_unary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operand, Id value)
{
    Builder *builder = lowering->builder;
    SpvOp opcode = opcode_for(operation, operand);
    if (opcode == SpvOpCopyObject)
        value = convert_layout(lowering, value, type);
    else if (is_matrix_type(builder, type))
        return unary_by_column(builder, opcode, marks, type, value);
    return mark(builder, emit(builder, opcode, type, &value, 1), marks);
}

static Id binary_by_column(Builder *builder, SpvOp opcode, Marks marks, Id type, Id left, Id right)
{
    Id column_type = part_type(builder, type, 0);
    bool left_is_matrix = is_matrix_type(builder, type_of(builder, left));
    bool right_is_matrix = is_matrix_type(builder, type_of(builder, right));
    Id smeared = 0;
    if (!left_is_matrix || !right_is_matrix) {
        Id model = part_type(builder, type_of(builder, left_is_matrix ? left : right), 0);
        smeared = emit_smear(builder, marks & MARK_RELAXED, left_is_matrix ? right : left, model);
    }
    Id columns[MAX_COMPONENTS];
    uint32_t count = part_count(builder, type);
    for (uint32_t at = 0; at < count; at++) {
        Id first = left_is_matrix ? extract_part(builder, left, at) : smeared;
        Id second = right_is_matrix ? extract_part(builder, right, at) : smeared;
        columns[at] = mark(builder, emit(builder, opcode, column_type, WORDS(first, second)), marks);
    }
    return mark(builder, emit_composite(builder, type, columns, count), marks & ~MARK_NO_CONTRACTION);
}

static Id lower_matrix_operator(Lowering *lowering, SpvOp opcode, Marks marks, Id type, Scalar scalar, Id left,
                                Id right)
{
    Builder *builder = lowering->builder;
    bool is_native = opcode_of(builder, type) == SpvOpTypeMatrix;
    if (opcode == SpvOpFDiv && is_native && is_scalar_value(builder, right)) {
        Id one = lower_scalar_constant(lowering, constant_real(scalar, 1));
        right = emit(builder, SpvOpFDiv, type_of(builder, right), WORDS(one, right));
        opcode = SpvOpMatrixTimesScalar;
    }
    if (opcode == SpvOpMatrixTimesScalar && opcode_of(builder, type) == SpvOpTypeArray)
        return binary_by_column(builder, opcode_for(OP_MULTIPLY, scalar), marks, type, left, right);
    if (opcode == SpvOpMatrixTimesScalar && is_scalar_value(builder, left))
        return mark(builder, emit(builder, opcode, type, WORDS(right, left)), marks);
    if ((opcode >= SpvOpMatrixTimesScalar && opcode <= SpvOpMatrixTimesMatrix) ||
        is_cooperative_matrix_type(builder, type))
        return mark(builder, emit(builder, opcode, type, WORDS(left, right)), marks);
    return binary_by_column(builder, opcode, marks, type, left, right);
}

static Id compare_whole(Lowering *lowering, bool equal, Marks marks, Id left, Id right)
{
    Builder *builder = lowering->builder;
    Id boolean = bool_type(builder);
    Id type = type_of(builder, left);
    SpvOp shape = opcode_of(builder, type);
    if (shape == SpvOpTypeStruct || shape == SpvOpTypeArray || shape == SpvOpTypeMatrix) {
        if (is_transposed_type(lowering, type) != is_transposed_type(lowering, type_of(builder, right)))
            right = convert_layout(lowering, right, type);
        uint32_t count = part_count(builder, type);
        Id result = count ? 0 : bool_constant(builder, equal);
        for (uint32_t at = 0; at < count; at++) {
            Id first = extract_part(builder, left, at);
            Id part = compare_whole(lowering, equal, marks, first, extract_part(builder, right, at));
            if (result)
                part = emit(builder, equal ? SpvOpLogicalAnd : SpvOpLogicalOr, boolean, WORDS(result, part));
            result = mark(builder, part, result ? marks : 0);
        }
        return result;
    }
    right = convert_layout(lowering, right, type);
    if (shape == SpvOpTypePointer) {
        left = emit(builder, SpvOpConvertPtrToU, uint_type(builder, 64), &left, 1);
        right = emit(builder, SpvOpConvertPtrToU, uint_type(builder, 64), &right, 1);
        type = type_of(builder, left);
    }
    SpvOp class_ = opcode_of(builder, scalar_type_of(builder, type));
    Scalar scalar = SCALAR_INT;
    if (class_ == SpvOpTypeFloat)
        scalar = SCALAR_FLOAT;
    else if (class_ == SpvOpTypeBool)
        scalar = SCALAR_BOOL;
    SpvOp opcode = opcode_for(equal ? OP_EQUAL : OP_NOT_EQUAL, scalar);
    marks = scalar == SCALAR_BOOL ? 0 : marks;
    if (is_scalar_type(builder, type))
        return mark(builder, emit(builder, opcode, boolean, WORDS(left, right)), marks);
    Id booleans = with_component_type(builder, type, boolean);
    Id each = mark(builder, emit(builder, opcode, booleans, WORDS(left, right)), marks);
    return mark(builder, emit(builder, equal ? SpvOpAll : SpvOpAny, boolean, &each, 1), marks);
}

/* A product that has a matrix for one operand or both. */
static bool is_matrix_product(Operation operation)
{
    _Static_assert(OP_MATRIX_TIMES_MATRIX - OP_VECTOR_TIMES_MATRIX == 3, "the four are adjacent");
    return operation >= OP_VECTOR_TIMES_MATRIX && operation <= OP_MATRIX_TIMES_MATRIX;
}

Id lower_binary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operands, Id left,
                         Id right)
{
    Builder *builder = lowering->builder;
    SpvOp opcode = opcode_for(operation, operands);
    Id left_type = type_of(builder, left);
    if ((operation == OP_EQUAL || operation == OP_NOT_EQUAL) && is_scalar_type(builder, type) &&
        !is_scalar_type(builder, left_type))
        return mark(builder, compare_whole(lowering, operation == OP_EQUAL, marks & MARK_RELAXED, left, right),
                    marks & MARK_NONUNIFORM);
    if (is_matrix_type(builder, type) || is_cooperative_matrix_type(builder, type) || is_matrix_product(operation))
        return lower_matrix_operator(lowering, opcode, marks, type, operands, left, right);
    if (operation == OP_VECTOR_TIMES_SCALAR && is_scalar_type(builder, left_type) &&
        (opcode == SpvOpVectorTimesScalar || is_long_vector_type(builder, type))) {
        Id scalar = left;
        left = right;
        right = scalar;
    }
    if (opcode != SpvOpVectorTimesScalar)
        emit_matching_sizes(builder, marks & MARK_RELAXED, &left, &right);
    else if (is_scalar_value(builder, left) == is_scalar_value(builder, right))
        opcode = SpvOpFMul;

    if (is_comparing_operation(operation))
        marks &= ~MARK_NO_CONTRACTION;
    return mark(builder, emit(builder, opcode, type, WORDS(left, right)), marks);
}

static Id small_constant(Lowering *lowering, Scalar scalar, uint32_t value)
{
    return lower_scalar_constant(lowering, constant_convert(constant_integer(SCALAR_UINT, value), scalar));
}

/* The shape of `type` with another scalar. */
static Id reshaped(Lowering *lowering, Id type, Scalar scalar)
{
    return with_component_type(lowering->builder, type, lower_scalar_type(lowering, scalar));
}

static Id convert_to_bool(Lowering *lowering, Id type, Scalar from, Id value)
{
    Scalar compared = scalar_is_integer(from) ? scalar_integer(scalar_bits(from), false) : from;
    Id zero = small_constant(lowering, compared, 0);
    zero = smeared_constant(lowering, reshaped(lowering, type, compared), zero);
    return emit(lowering->builder, opcode_for(OP_NOT_EQUAL, from), type, WORDS(value, zero));
}

static Id convert_from_bool(Lowering *lowering, Id type, Scalar to, Id value)
{
    Id zero = small_constant(lowering, to, 0);
    Id one = small_constant(lowering, to, 1);
    zero = smeared_constant(lowering, type, zero);
    one = smeared_constant(lowering, type, one);
    return emit(lowering->builder, SpvOpSelect, type, WORDS(value, one, zero));
}

static Id resize_integer(Lowering *lowering, Id type, Scalar from, Id value)
{
    Builder *builder = lowering->builder;
    bool lacks_unsigned = !scalar_is_signed(from) && builder->specializing && builder->version < SPIRV_1_4;
    bool has_amd = lowering_requested(lowering, GL_AMD_gpu_shader_int16);
    if (lacks_unsigned && has_amd)
        require_extension(builder, "SPV_AMD_gpu_shader_int16");
    if (!lacks_unsigned || has_amd)
        return emit(builder, scalar_is_signed(from) ? SpvOpSConvert : SpvOpUConvert, type, &value, 1);
    /* OpSpecConstantOp has no unsigned conversion before SPIR-V 1.4, but with AMD's extension. */
    value = emit(builder, SpvOpSConvert, type, &value, 1);
    if (scalar_width(builder, type) < scalar_bits(from))
        return value;
    Id mask = scalar_constant(builder, scalar_type_of(builder, type), BIT(scalar_bits(from)) - 1);
    return emit(builder, SpvOpBitwiseAnd, type, WORDS(value, smeared_constant(lowering, type, mask)));
}

static Id convert_integer(Lowering *lowering, Id type, Scalar to, Scalar from, Id value)
{
    Builder *builder = lowering->builder;
    uint32_t bits = scalar_bits(to);
    if (bits != scalar_bits(from)) {
        Id resized = reshaped(lowering, type, scalar_integer(bits, scalar_is_signed(from)));
        value = resize_integer(lowering, resized, from, value);
    }
    if (scalar_is_signed(to) == scalar_is_signed(from))
        return value;
    if (!builder->specializing)
        return emit(builder, SpvOpBitcast, type, &value, 1);
    /* OpSpecConstantOp has no bit cast in a shader. */
    Scalar natural = scalar_integer(bits, false);
    Id zero = small_constant(lowering, natural, 0);
    zero = smeared_constant(lowering, reshaped(lowering, type, natural), zero);
    return emit(builder, SpvOpIAdd, type, WORDS(value, zero));
}

static Id convert_components(Lowering *lowering, Id type, Scalar to, Scalar from, Id value)
{
    if (to == SCALAR_BOOL)
        return convert_to_bool(lowering, type, from, value);
    if (from == SCALAR_BOOL)
        return convert_from_bool(lowering, type, to, value);
    if (scalar_is_integer(to) && scalar_is_integer(from))
        return convert_integer(lowering, type, to, from, value);
    SpvOp opcode = SpvOpFConvert;
    if (scalar_is_integer(from))
        opcode = scalar_is_signed(from) ? SpvOpConvertSToF : SpvOpConvertUToF;
    else if (scalar_is_integer(to))
        opcode = scalar_is_signed(to) ? SpvOpConvertFToS : SpvOpConvertFToU;
    return emit(lowering->builder, opcode, type, &value, 1);
}

static bool changes_use(const Builder *builder, Id from, Id to)
{
    enum { USE_WORD = 6 };
    return opcode_of(builder, to) == SpvOpTypeCooperativeMatrixKHR &&
           definition_of(builder, from)[USE_WORD] != definition_of(builder, to)[USE_WORD];
}

Id lower_conversion(Lowering *lowering, Marks marks, Id type, Scalar to, Scalar from, Id value)
{
    Builder *builder = lowering->builder;
    if (to == from)
        return value;
    if (UNLIKELY(changes_use(builder, type_of(builder, value), type)))
        require_use_conversion(lowering);
    if (builder->specializing && scalar_is_integer(to) && scalar_is_integer(from))
        marks = 0;
    if (!is_matrix_type(builder, type))
        return mark(builder, convert_components(lowering, type, to, from, value), marks & ~MARK_NO_CONTRACTION);
    Id columns[MAX_COMPONENTS];
    uint32_t count = part_count(builder, type);
    for (uint32_t at = 0; at < count; at++) {
        Id column = extract_part(builder, value, at);
        columns[at] = mark(builder, convert_components(lowering, part_type(builder, type, 0), to, from, column), marks);
    }
    return mark(builder, emit_composite(builder, type, columns, count), marks & ~MARK_NO_CONTRACTION);
}
