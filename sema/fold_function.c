/* Folds calls of built-in functions. */
#include "sema/fold.h"

#include <math.h>

#define PI 3.14159265358979323846

enum { MAX_ARGUMENTS = 4 };

typedef struct Folding {
    Operation operation;
    const Type *type;
    Node *const *arguments;
    uint32_t size;  /* of the result, in scalars */
    uint32_t width; /* of the first argument */
    Constant *result;
} Folding;

typedef struct FoldRule {
    uint16_t operation;
    uint8_t arity;
    bool is_customary;
    /* One of these: a function of each real component, of each tuple of components, or of the whole arguments. */
    double (*real)(double);
    Constant (*component)(const Constant *operands, Scalar result);
    void (*whole)(const Folding *);
} FoldRule;

static double to_radians(double degrees)
{
    return degrees * PI / 180;
}

static double to_degrees(double radians)
{
    return radians * 180 / PI;
}

static double inverse_sqrt(double value)
{
    return 1 / sqrt(value);
}

/* Which way a half rounds is the implementation's choice, and this is glslang's. */
static double round_half_up(double value)
{
    return floor(value + 0.5);
}

static double round_half_even(double value)
{
    double rounded = round(value);
    return fabs(value - rounded) == 0.5 ? 2 * round(value / 2) : rounded;
}

static double fraction(double value)
{
    return value - floor(value);
}

static double derivative(double value)
{
    (void)value;
    return 0;
}

static Constant fold_abs(const Constant *operands, Scalar result)
{
    if (scalar_is_float(result))
        return constant_real(result, fabs(operands[0].real));
    bool is_negative = scalar_is_signed(result) && operands[0].integer < 0;
    return constant_integer(result, is_negative ? 0 - operands[0].natural : operands[0].natural);
}

static Constant fold_sign(const Constant *operands, Scalar result)
{
    Constant zero = {.scalar = operands[0].scalar};
    int64_t sign = (int64_t)fold_less(zero, operands[0]) - (int64_t)fold_less(operands[0], zero);
    return constant_convert(constant_integer(SCALAR_INT, (uint64_t)sign), result);
}

static Constant fold_is_nan(const Constant *operands, Scalar result)
{
    (void)result;
    return constant_bool(isnan(operands[0].real));
}

static Constant fold_is_inf(const Constant *operands, Scalar result)
{
    (void)result;
    return constant_bool(isinf(constant_from_bits(operands[0].scalar, constant_bits(operands[0])).real));
}

static Constant fold_bit_cast(const Constant *operands, Scalar result)
{
    return constant_from_bits(result, constant_bits(operands[0]));
}

static Constant fold_atan2(const Constant *operands, Scalar result)
{
    return constant_real(result, atan2(operands[0].real, operands[1].real));
}

static Constant fold_pow(const Constant *operands, Scalar result)
{
    return constant_real(result, pow(operands[0].real, operands[1].real));
}

static Constant fold_ldexp(const Constant *operands, Scalar result)
{
    int64_t exponent = constant_convert(operands[1], SCALAR_INT).integer;
    return constant_real(result, ldexp(operands[0].real, (int)exponent));
}

static bool is_nan(Constant value)
{
    return scalar_is_float(value.scalar) && isnan(value.real);
}

/* Beside a NaN, min and max give the other operand. HLSL requires that, and GLSL allows it. */
static Constant fold_min(const Constant *operands, Scalar result)
{
    (void)result;
    return operands[fold_less(operands[1], operands[0]) || is_nan(operands[0])];
}

static Constant fold_max(const Constant *operands, Scalar result)
{
    (void)result;
    return operands[fold_less(operands[0], operands[1]) || is_nan(operands[0])];
}

static Constant fold_clamp(const Constant *operands, Scalar result)
{
    Constant raised[] = {fold_max(operands, result), operands[2]};
    return fold_min(raised, result);
}

static Constant fold_mix(const Constant *operands, Scalar result)
{
    if (operands[2].scalar == SCALAR_BOOL)
        return operands[operands[2].natural];
    return constant_real(result, operands[0].real * (1 - operands[2].real) + operands[1].real * operands[2].real);
}

static Constant fold_step(const Constant *operands, Scalar result)
{
    return constant_convert(constant_bool(!fold_less(operands[1], operands[0])), result);
}

static Constant fold_smoothstep(const Constant *operands, Scalar result)
{
    double along = (operands[2].real - operands[0].real) / (operands[1].real - operands[0].real);
    along = along < 0 ? 0 : MIN(1, along);
    return constant_real(result, along * along * (3 - 2 * along));
}

static Constant fold_fma(const Constant *operands, Scalar result)
{
    if (!scalar_is_float(result))
        return constant_integer(result, operands[0].natural * operands[1].natural + operands[2].natural);
    return constant_real(result, operands[0].real * operands[1].real + operands[2].real);
}

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : BIT(count) - 1;
}

static Constant fold_bit_count(const Constant *operands, Scalar result)
{
    uint64_t count = 0;
    for (uint64_t bits = operands[0].natural & low_bits(scalar_bits(operands[0].scalar)); bits; bits &= bits - 1)
        count++;
    return constant_integer(result, count);
}

static Constant fold_find_lsb(const Constant *operands, Scalar result)
{
    uint64_t position = operands[0].natural ? 0 : UINT64_MAX;
    for (uint64_t bits = operands[0].natural; bits && !(bits & 1); bits >>= 1)
        position++;
    return constant_integer(result, position);
}

static Constant fold_find_msb(const Constant *operands, Scalar result)
{
    bool is_negative = scalar_is_signed(operands[0].scalar) && operands[0].integer < 0;
    uint64_t position = UINT64_MAX;
    for (uint64_t bits = is_negative ? ~operands[0].natural : operands[0].natural; bits; bits >>= 1)
        position++;
    return constant_integer(result, position);
}

static Constant fold_bitfield_reverse(const Constant *operands, Scalar result)
{
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < scalar_bits(result); i++)
        reversed = reversed << 1 | ((operands[0].natural >> i) & 1);
    return constant_integer(result, reversed);
}

static Constant fold_bitfield_extract(const Constant *operands, Scalar result)
{
    uint64_t mask = low_bits(operands[2].natural);
    uint64_t field = (operands[0].natural >> (operands[1].natural & 63)) & mask;
    bool is_negative = scalar_is_signed(result) && field > mask >> 1;
    return constant_integer(result, is_negative ? field | ~mask : field);
}

static Constant fold_bitfield_insert(const Constant *operands, Scalar result)
{
    uint64_t offset = operands[2].natural & 63;
    uint64_t mask = low_bits(operands[3].natural) << offset;
    return constant_integer(result, (operands[0].natural & ~mask) | ((operands[1].natural << offset) & mask));
}

static double real_at(const Folding *call, uint32_t argument, uint32_t index)
{
    return fold_component(call->arguments[argument], index).real;
}

static void set_real(const Folding *call, uint32_t index, double value)
{
    call->result[index] = constant_real(call->type->scalar, value);
}

static double dot(const Folding *call, uint32_t left, uint32_t right)
{
    double sum = 0;
    for (uint32_t i = 0; i < call->width; i++)
        sum += real_at(call, left, i) * real_at(call, right, i);
    return sum;
}

static void fold_dot(const Folding *call)
{
    if (scalar_is_float(call->type->scalar)) {
        set_real(call, 0, dot(call, 0, 1));
        return;
    }
    uint64_t sum = 0;
    for (uint32_t i = 0; i < call->width; i++)
        sum += fold_component(call->arguments[0], i).natural * fold_component(call->arguments[1], i).natural;
    call->result[0] = constant_integer(call->type->scalar, sum);
}

static void fold_length(const Folding *call)
{
    set_real(call, 0, sqrt(dot(call, 0, 0)));
}

static void fold_normalize(const Folding *call)
{
    double length = sqrt(dot(call, 0, 0));
    for (uint32_t i = 0; i < call->size; i++)
        set_real(call, i, real_at(call, 0, i) / length);
}

static void fold_distance(const Folding *call)
{
    double sum = 0;
    for (uint32_t i = 0; i < call->width; i++) {
        double difference = real_at(call, 0, i) - real_at(call, 1, i);
        sum += difference * difference;
    }
    set_real(call, 0, sqrt(sum));
}

static void fold_cross(const Folding *call)
{
    for (uint32_t i = 0; i < call->size; i++) {
        uint32_t next = (i + 1) % call->size;
        uint32_t last = (i + 2) % call->size;
        set_real(call, i,
                 real_at(call, 0, next) * real_at(call, 1, last) - real_at(call, 0, last) * real_at(call, 1, next));
    }
}

static void fold_face_forward(const Folding *call)
{
    double direction = dot(call, 1, 2) < 0 ? 1 : -1;
    for (uint32_t i = 0; i < call->size; i++)
        set_real(call, i, direction * real_at(call, 0, i));
}

static void fold_reflect(const Folding *call)
{
    double twice = 2 * dot(call, 0, 1);
    for (uint32_t i = 0; i < call->size; i++)
        set_real(call, i, real_at(call, 0, i) - twice * real_at(call, 1, i));
}

static void fold_refract(const Folding *call)
{
    double cosine = dot(call, 0, 1);
    double ratio = real_at(call, 2, 0);
    double square = 1 - ratio * ratio * (1 - cosine * cosine);
    for (uint32_t i = 0; i < call->size; i++)
        set_real(call, i,
                 square < 0 ? 0 : ratio * real_at(call, 0, i) - (ratio * cosine + sqrt(square)) * real_at(call, 1, i));
}

static void fold_outer_product(const Folding *call)
{
    for (uint32_t i = 0; i < call->size; i++)
        set_real(call, i, real_at(call, 0, i % call->width) * real_at(call, 1, i / call->width));
}

static void fold_any_or_all(const Folding *call)
{
    uint32_t set = 0;
    for (uint32_t i = 0; i < call->width; i++)
        set += constant_convert(call->arguments[0]->values[i], SCALAR_BOOL).natural;
    call->result[0] = constant_bool(call->operation == OP_ANY ? set > 0 : set == call->width);
}

static void fold_transpose(const Folding *call)
{
    uint32_t rows = call->type->rows;
    for (uint32_t i = 0; i < call->size; i++)
        call->result[i] = call->arguments[0]->values[i % rows * call->type->columns + i / rows];
}

/* The determinant of what is left of a square matrix without the columns and rows in two masks. */
static double minor_of(const Node *matrix, uint32_t columns, uint32_t rows)
{
    uint32_t size = matrix->type->rows;
    uint32_t column = 0;
    while ((columns >> column) & 1)
        column++;
    if (column >= size)
        return 1;
    double sum = 0;
    double sign = 1;
    for (uint32_t row = 0; row < size; row++) {
        if ((rows >> row) & 1)
            continue;
        sum += sign * matrix->values[column * size + row].real *
               minor_of(matrix, columns | 1U << column, rows | 1U << row);
        sign = -sign;
    }
    return sum;
}

static void fold_determinant(const Folding *call)
{
    set_real(call, 0, minor_of(call->arguments[0], 0, 0));
}

static void fold_inverse(const Folding *call)
{
    double determinant = minor_of(call->arguments[0], 0, 0);
    for (uint32_t i = 0; i < call->size; i++) {
        uint32_t column = i / call->type->rows;
        uint32_t row = i % call->type->rows;
        double minor = minor_of(call->arguments[0], 1U << row, 1U << column);
        set_real(call, i, ((row + column) % 2 ? -minor : minor) / determinant);
    }
}

/* The same bits, cut into components of another width, lowest first. */
static void fold_repack(const Folding *call)
{
    const Node *source = call->arguments[0];
    uint32_t from = scalar_bits(source->type->scalar);
    uint32_t to = scalar_bits(call->type->scalar);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < call->width && i * from < 64; i++)
        bits |= (constant_bits(source->values[i]) & low_bits(from)) << (i * from);
    for (uint32_t i = 0; i < call->size && i * to < 64; i++)
        call->result[i] = constant_from_bits(call->type->scalar, (bits >> (i * to)) & low_bits(to));
}

static void fold_pack_real(const Folding *call)
{
    uint32_t width = 32 / call->width;
    bool is_signed = call->operation == OP_PACK_SNORM_2X16 || call->operation == OP_PACK_SNORM_4X8;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < call->width; i++) {
        double value = real_at(call, 0, i);
        double clamped = fmin(fmax(value, is_signed ? -1 : 0), 1);
        uint64_t field = call->operation == OP_PACK_HALF_2X16
                             ? constant_bits(constant_real(SCALAR_FLOAT16, value))
                             : (uint64_t)(int64_t)round_half_even(clamped * (double)low_bits(width - is_signed));
        bits |= (field & low_bits(width)) << (i * width);
    }
    call->result[0] = constant_integer(call->type->scalar, bits);
}

static void fold_unpack_real(const Folding *call)
{
    uint32_t width = 32 / call->size;
    bool is_signed = call->operation == OP_UNPACK_SNORM_2X16 || call->operation == OP_UNPACK_SNORM_4X8;
    for (uint32_t i = 0; i < call->size; i++) {
        uint64_t field = (call->arguments[0]->values[0].natural >> (i * width)) & low_bits(width);
        double whole = (double)constant_integer(scalar_integer(width, is_signed), field).integer;
        set_real(call, i,
                 call->operation == OP_UNPACK_HALF_2X16 ? constant_from_bits(SCALAR_FLOAT16, field).real
                                                        : fmax(whole / (double)low_bits(width - is_signed), -1));
    }
}

// clang-format off
static const FoldRule rules[] = {
    {OP_RADIANS, 1, true, .real = to_radians},
    {OP_DEGREES, 1, true, .real = to_degrees},
    {OP_SIN, 1, true, .real = sin},
    {OP_COS, 1, true, .real = cos},
    {OP_TAN, 1, true, .real = tan},
    {OP_ASIN, 1, true, .real = asin},
    {OP_ACOS, 1, true, .real = acos},
    {OP_ATAN, 1, true, .real = atan},
    {OP_SINH, 1, true, .real = sinh},
    {OP_COSH, 1, true, .real = cosh},
    {OP_TANH, 1, true, .real = tanh},
    {OP_ASINH, 1, true, .real = asinh},
    {OP_ACOSH, 1, true, .real = acosh},
    {OP_ATANH, 1, true, .real = atanh},
    {OP_EXP, 1, true, .real = exp},
    {OP_LOG, 1, true, .real = log},
    {OP_EXP2, 1, true, .real = exp2},
    {OP_LOG2, 1, true, .real = log2},
    {OP_SQRT, 1, true, .real = sqrt},
    {OP_INVERSE_SQRT, 1, true, .real = inverse_sqrt},
    {OP_FLOOR, 1, true, .real = floor},
    {OP_TRUNC, 1, true, .real = trunc},
    {OP_ROUND, 1, true, .real = round_half_up},
    {OP_ROUND_EVEN, 1, true, .real = round_half_even},
    {OP_CEIL, 1, true, .real = ceil},
    {OP_FRACT, 1, true, .real = fraction},
    {OP_DFDX, 1, true, .real = derivative},
    {OP_DFDX_FINE, 1, true, .real = derivative},
    {OP_DFDX_COARSE, 1, true, .real = derivative},
    {OP_DFDY, 1, true, .real = derivative},
    {OP_DFDY_FINE, 1, true, .real = derivative},
    {OP_DFDY_COARSE, 1, true, .real = derivative},
    {OP_FWIDTH, 1, true, .real = derivative},
    {OP_FWIDTH_FINE, 1, true, .real = derivative},
    {OP_FWIDTH_COARSE, 1, true, .real = derivative},

    {OP_ABS, 1, true, .component = fold_abs},
    {OP_SIGN, 1, true, .component = fold_sign},
    {OP_IS_NAN, 1, true, .component = fold_is_nan},
    {OP_IS_INF, 1, true, .component = fold_is_inf},
    {OP_ATAN2, 2, true, .component = fold_atan2},
    {OP_POW, 2, true, .component = fold_pow},
    {OP_MIN, 2, true, .component = fold_min},
    {OP_MAX, 2, true, .component = fold_max},
    {OP_CLAMP, 3, true, .component = fold_clamp},
    {OP_MIX, 3, true, .component = fold_mix},
    {OP_STEP, 2, true, .component = fold_step},
    {OP_SMOOTHSTEP, 3, true, .component = fold_smoothstep},
    {OP_FMA, 3, false, .component = fold_fma},
    {OP_LDEXP, 2, false, .component = fold_ldexp},
    {OP_FLOAT_BITS_TO_INT, 1, true, .component = fold_bit_cast},
    {OP_FLOAT_BITS_TO_UINT, 1, true, .component = fold_bit_cast},
    {OP_INT_BITS_TO_FLOAT, 1, true, .component = fold_bit_cast},
    {OP_UINT_BITS_TO_FLOAT, 1, true, .component = fold_bit_cast},
    {OP_DOUBLE_BITS_TO_INT64, 1, true, .component = fold_bit_cast},
    {OP_DOUBLE_BITS_TO_UINT64, 1, true, .component = fold_bit_cast},
    {OP_INT64_BITS_TO_DOUBLE, 1, true, .component = fold_bit_cast},
    {OP_UINT64_BITS_TO_DOUBLE, 1, true, .component = fold_bit_cast},
    {OP_FLOAT16_BITS_TO_INT16, 1, false, .component = fold_bit_cast},
    {OP_FLOAT16_BITS_TO_UINT16, 1, false, .component = fold_bit_cast},
    {OP_INT16_BITS_TO_FLOAT16, 1, false, .component = fold_bit_cast},
    {OP_UINT16_BITS_TO_FLOAT16, 1, false, .component = fold_bit_cast},
    {OP_BIT_COUNT, 1, false, .component = fold_bit_count},
    {OP_FIND_LSB, 1, false, .component = fold_find_lsb},
    {OP_FIND_MSB, 1, false, .component = fold_find_msb},
    {OP_BITFIELD_REVERSE, 1, false, .component = fold_bitfield_reverse},
    {OP_BITFIELD_EXTRACT, 3, false, .component = fold_bitfield_extract},
    {OP_BITFIELD_INSERT, 4, false, .component = fold_bitfield_insert},

    {OP_DOT, 2, true, .whole = fold_dot},
    {OP_LENGTH, 1, true, .whole = fold_length},
    {OP_NORMALIZE, 1, true, .whole = fold_normalize},
    {OP_DISTANCE, 2, true, .whole = fold_distance},
    {OP_CROSS, 2, true, .whole = fold_cross},
    {OP_FACE_FORWARD, 3, true, .whole = fold_face_forward},
    {OP_REFLECT, 2, true, .whole = fold_reflect},
    {OP_REFRACT, 3, true, .whole = fold_refract},
    {OP_OUTER_PRODUCT, 2, true, .whole = fold_outer_product},
    {OP_ANY, 1, true, .whole = fold_any_or_all},
    {OP_ALL, 1, true, .whole = fold_any_or_all},
    {OP_TRANSPOSE, 1, false, .whole = fold_transpose},
    {OP_DETERMINANT, 1, false, .whole = fold_determinant},
    {OP_INVERSE, 1, false, .whole = fold_inverse},
    {OP_PACK_SNORM_2X16, 1, false, .whole = fold_pack_real},
    {OP_PACK_UNORM_2X16, 1, false, .whole = fold_pack_real},
    {OP_PACK_HALF_2X16, 1, false, .whole = fold_pack_real},
    {OP_PACK_SNORM_4X8, 1, false, .whole = fold_pack_real},
    {OP_PACK_UNORM_4X8, 1, false, .whole = fold_pack_real},
    {OP_UNPACK_SNORM_2X16, 1, false, .whole = fold_unpack_real},
    {OP_UNPACK_UNORM_2X16, 1, false, .whole = fold_unpack_real},
    {OP_UNPACK_HALF_2X16, 1, false, .whole = fold_unpack_real},
    {OP_UNPACK_SNORM_4X8, 1, false, .whole = fold_unpack_real},
    {OP_UNPACK_UNORM_4X8, 1, false, .whole = fold_unpack_real},
};
// clang-format on

static const FoldRule *rule_of(Operation operation)
{
    static const FoldRule repack = {.arity = 1, .whole = fold_repack};
    _Static_assert(OP_UNPACK32 - OP_PACK_DOUBLE_2X32 == 21, "the functions that only regroup bits are adjacent");
    if (operation >= OP_PACK_DOUBLE_2X32 && operation <= OP_UNPACK32)
        return &repack;
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].operation == operation)
            return &rules[i];
    return NULL;
}

static bool is_binary_operator(Operation operation)
{
    return operation >= OP_ADD && operation <= OP_LOGICAL_XOR;
}

bool fold_is_customary(Operation operation, const Type *type)
{
    if (operation == OP_MIX || operation == OP_DOT)
        return scalar_is_float(type->scalar);
    const FoldRule *rule = rule_of(operation);
    return !rule || rule->is_customary;
}

static void fold_components(const Folding *call, const FoldRule *rule)
{
    for (uint32_t i = 0; i < call->size; i++) {
        Constant operands[MAX_ARGUMENTS] = {0};
        for (uint32_t j = 0; j < rule->arity; j++)
            operands[j] = fold_component(call->arguments[j], i);
        if (rule->real)
            set_real(call, i, rule->real(operands[0].real));
        else
            call->result[i] = rule->component(operands, call->type->scalar);
    }
}

/* Whether the arguments are numbers, and each a scalar or at least as long as the result or the first. */
static bool shapes_agree(const Folding *call, const FoldRule *rule)
{
    for (uint32_t i = 0; i < rule->arity; i++) {
        const Type *type = call->arguments[i]->type;
        uint32_t size = type_scalar_count(type);
        uint32_t needed = rule->whole ? call->width : call->size;
        if (!type->scalar || !size || (size > 1 && size < needed && call->operation != OP_OUTER_PRODUCT))
            return false;
    }
    return !rule->real || (scalar_is_float(call->type->scalar) && scalar_is_float(call->arguments[0]->type->scalar));
}

const Constant *fold_function(Arena *arena, Operation operation, const Type *type, Node *const *arguments,
                              uint32_t count)
{
    if (count == 2 && is_binary_operator(operation))
        return fold_binary(arena, operation, type, arguments[0], arguments[1]);
    const FoldRule *rule = rule_of(operation);
    if (!rule)
        return count == 1 ? fold_unary(arena, operation, type, arguments[0]) : NULL;
    if (rule->arity != count || !type->scalar || type->kind == TYPE_IMAGE)
        return NULL;
    Folding call = {operation, type, arguments, type_scalar_count(type), type_scalar_count(arguments[0]->type), NULL};
    if (!shapes_agree(&call, rule))
        return NULL;
    call.result = arena_array(arena, Constant, call.size);
    if (rule->whole)
        rule->whole(&call);
    else
        fold_components(&call, rule);
    return call.result;
}
