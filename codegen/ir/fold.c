/* Computes instructions whose operands are constants. Where SPIR-V leaves a result undefined, or a float would be NaN,
   infinite or subnormal, nothing is folded, so that the device decides as it would have. */
#include <math.h>

#include "codegen/ir/build.h"

enum { MOST_OPERANDS = 4 };

/* One component of each operand. */
typedef struct IrScalars {
    uint64_t bits[MOST_OPERANDS];
    uint32_t width; /* of the first operand */
    uint32_t result_width;
    bool is_precise;
} IrScalars;

double ir_real(uint64_t bits, uint32_t width)
{
    if (width == 16) {
        int exponent = (int)(bits >> 10 & 31);
        double fraction = (double)(bits & 1023);
        double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
        if (exponent == 31)
            size = bits & 1023 ? NAN : INFINITY;
        return bits >> 15 ? -size : size;
    }
    union {
        uint64_t bits;
        double real;
    } wide = {bits};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    return width == 64 ? wide.real : narrow.real;
}

/* To nearest, and ties to even. */
static uint64_t half_bits(double real)
{
    uint64_t sign = signbit(real) ? 0x8000 : 0;
    if (!(fabs(real) < 65520))
        return sign | 0x7C00;
    int exponent = MAX(real == 0 ? -14 : ilogb(real), -14);
    return sign | (((uint64_t)(exponent + 14) << 10) + (uint64_t)nearbyint(ldexp(fabs(real), 10 - exponent)));
}

uint64_t ir_real_bits(double real, uint32_t width)
{
    if (width == 16)
        return half_bits(real);
    union {
        double real;
        uint64_t bits;
    } wide = {real};
    union {
        float real;
        uint32_t bits;
    } narrow = {fabs(real) < 0x1.ffffffp127 ? (float)real : INFINITY};
    return width == 64 ? wide.bits : narrow.bits;
}

static bool is_ordinary(double real, uint32_t width)
{
    double least = 0x1p-1022;
    if (width < 64)
        least = width == 16 ? 0x1p-14 : 0x1p-126;
    return real == 0 || (isfinite(real) && fabs(real) >= least);
}

static bool give_real(double real, uint32_t width, uint64_t *result)
{
    *result = ir_real_bits(real, width);
    return is_ordinary(real, width) && is_ordinary(ir_real(*result, width), width);
}

static bool give(uint64_t bits, uint64_t *result)
{
    *result = bits;
    return true;
}

static bool fold_division(uint32_t opcode, const IrScalars *in, uint64_t *result)
{
    int64_t x = ir_signed(in->bits[0], in->width), y = ir_signed(in->bits[1], in->width);
    if (!y)
        return false;
    if (opcode == SpvOpUDiv || opcode == SpvOpUMod)
        return give(opcode == SpvOpUDiv ? in->bits[0] / in->bits[1] : in->bits[0] % in->bits[1], result);
    if (y == -1 && in->bits[0] == BIT(in->width - 1))
        return false;
    if (opcode == SpvOpSDiv)
        return give((uint64_t)(x / y), result);
    int64_t remainder = x % y;
    bool takes_other_sign = opcode == SpvOpSMod && remainder && (remainder < 0) != (y < 0);
    return give((uint64_t)(takes_other_sign ? remainder + y : remainder), result);
}

static bool fold_shift(uint32_t opcode, const IrScalars *in, uint64_t *result)
{
    uint64_t x = in->bits[0], count = in->bits[1];
    if (count >= in->width)
        return false;
    if (opcode == SpvOpShiftLeftLogical)
        return give(x << count, result);
    return give(opcode == SpvOpShiftRightLogical ? x >> count : (uint64_t)ir_signed(x >> count, in->width - count),
                result);
}

static bool fold_bit_field(uint32_t opcode, const IrScalars *in, uint64_t *result)
{
    const uint64_t *place = in->bits + (opcode == SpvOpBitFieldInsert ? 2 : 1);
    uint64_t offset = place[0], count = place[1];
    if (offset >= in->width || count > in->width - offset || !count)
        return false;
    uint64_t mask = ir_width_mask(count);
    if (opcode == SpvOpBitFieldInsert)
        return give((in->bits[0] & ~(mask << offset)) | (in->bits[1] & mask) << offset, result);
    uint64_t field = in->bits[0] >> offset & mask;
    return give(opcode == SpvOpBitFieldSExtract ? (uint64_t)ir_signed(field, count) : field, result);
}

static uint64_t count_bits(uint64_t bits)
{
    uint64_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static uint64_t reverse_bits(uint64_t bits, uint32_t width)
{
    uint64_t reversed = 0;
    for (uint32_t bit = 0; bit < width; bit++)
        reversed = reversed << 1 | (bits >> bit & 1);
    return reversed;
}

/* The opcodes alternate between unsigned and signed. */
static bool compare_integers(uint32_t opcode, const IrScalars *in)
{
    uint64_t sign = (opcode - SpvOpUGreaterThan) % 2 ? BIT(in->width - 1) : 0;
    uint64_t x = in->bits[0] ^ sign, y = in->bits[1] ^ sign;
    const bool answers[] = {x > y, x >= y, (x < y), x <= y};
    return answers[(opcode - SpvOpUGreaterThan) / 2];
}

static bool fold_integer(uint32_t opcode, const IrScalars *in, uint64_t *result)
{
    uint64_t x = in->bits[0], y = in->bits[1];
    switch (opcode) {
    case SpvOpUConvert:
        return give(x, result);
    case SpvOpSConvert:
        return give((uint64_t)ir_signed(x, in->width), result);
    case SpvOpConvertSToF: /* a wider one would be rounded twice */
        return in->width < 64 && give_real((double)ir_signed(x, in->width), in->result_width, result);
    case SpvOpConvertUToF:
        return x < BIT(53) && give_real((double)x, in->result_width, result);
    case SpvOpSNegate:
        return give(-x, result);
    case SpvOpIAdd:
        return give(x + y, result);
    case SpvOpISub:
        return give(x - y, result);
    case SpvOpIMul:
        return give(x * y, result);
    case SpvOpUDiv:
    case SpvOpSDiv:
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
        return fold_division(opcode, in, result);
    case SpvOpLogicalEqual:
    case SpvOpIEqual:
        return give(x == y, result);
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual:
        return give(x != y, result);
    case SpvOpLogicalOr:
    case SpvOpBitwiseOr:
        return give(x | y, result);
    case SpvOpLogicalAnd:
    case SpvOpBitwiseAnd:
        return give(x & y, result);
    case SpvOpBitwiseXor:
        return give(x ^ y, result);
    case SpvOpLogicalNot:
    case SpvOpNot:
        return give(~x, result);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
    case SpvOpShiftLeftLogical:
        return fold_shift(opcode, in, result);
    case SpvOpBitFieldInsert:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        return fold_bit_field(opcode, in, result);
    case SpvOpBitReverse:
        return give(reverse_bits(x, in->width), result);
    case SpvOpBitCount:
        return give(count_bits(x), result);
    default:
        return opcode >= SpvOpUGreaterThan && opcode <= SpvOpSLessThanEqual &&
               give(compare_integers(opcode, in), result);
    }
}

static bool fold_to_integer(double real, bool is_signed, uint32_t width, uint64_t *result)
{
    double limit = ldexp(1, (int)width - is_signed);
    real = trunc(real);
    if (real >= limit || real < (is_signed ? -limit : 0))
        return false;
    return give(is_signed ? (uint64_t)(int64_t)real : (uint64_t)real, result);
}

static bool fold_real(uint32_t opcode, const IrScalars *in, uint64_t *result)
{
    uint32_t width = in->result_width;
    double x = ir_real(in->bits[0], in->width), y = ir_real(in->bits[1], in->width);
    if (opcode >= SpvOpFOrdEqual && opcode <= SpvOpFUnordGreaterThanEqual) {
        const bool answers[] = {x == y, x != y, (x < y), x > y, x <= y, x >= y};
        return give(answers[(opcode - SpvOpFOrdEqual) / 2], result);
    }
    switch (opcode) {
    case SpvOpConvertFToU:
    case SpvOpConvertFToS:
        return fold_to_integer(x, opcode == SpvOpConvertFToS, width, result);
    case SpvOpFConvert:
        return give_real(x, width, result);
    case SpvOpFNegate:
        return give_real(-x, width, result);
    case SpvOpFAdd:
        return give_real(x + y, width, result);
    case SpvOpFSub:
        return give_real(x - y, width, result);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
        return give_real(x * y, width, result);
    case SpvOpFDiv:
        return y != 0 && !in->is_precise && give_real(x / y, width, result);
    case SpvOpFRem:
    case SpvOpFMod:
        return x >= 0 && y > 0 && !in->is_precise && give_real(fmod(x, y), width, result);
    default:
        return (opcode == SpvOpIsNan || opcode == SpvOpIsInf) && give(0, result);
    }
}

static uint64_t highest_bit(uint64_t bits)
{
    uint64_t position = UINT64_MAX;
    for (; bits; bits >>= 1)
        position++;
    return position;
}

static bool fold_extended_integer(uint32_t number, const IrScalars *in, uint64_t *result)
{
    const uint64_t *u = in->bits;
    int64_t x = ir_signed(u[0], in->width), y = ir_signed(u[1], in->width), z = ir_signed(u[2], in->width);
    switch (number) {
    case GLSLstd450SAbs:
        return give(x < 0 ? -u[0] : u[0], result);
    case GLSLstd450SSign:
        return give((uint64_t)((x > 0) - (x < 0)), result);
    case GLSLstd450UMin:
        return give(MIN(u[0], u[1]), result);
    case GLSLstd450SMin:
        return give((uint64_t)MIN(x, y), result);
    case GLSLstd450UMax:
        return give(MAX(u[0], u[1]), result);
    case GLSLstd450SMax:
        return give((uint64_t)MAX(x, y), result);
    case GLSLstd450UClamp:
        return u[1] <= u[2] && give(MIN(MAX(u[0], u[1]), u[2]), result);
    case GLSLstd450SClamp:
        return y <= z && give((uint64_t)MIN(MAX(x, y), z), result);
    case GLSLstd450FindILsb:
        return give(highest_bit(u[0] & -u[0]), result);
    case GLSLstd450FindUMsb:
        return give(highest_bit(u[0]), result);
    case GLSLstd450FindSMsb:
        return give(highest_bit((uint64_t)(x < 0 ? ~x : x)), result);
    default:
        return false;
    }
}

/* These are the same on every device. Any other gives NaN. */
static double exact_function(uint32_t number, double x, double y, double z)
{
    switch (number) {
    case GLSLstd450Round:
        return fabs(x - trunc(x)) == 0.5 ? NAN : round(x);
    case GLSLstd450RoundEven:
        return nearbyint(x);
    case GLSLstd450Trunc:
        return trunc(x);
    case GLSLstd450FAbs:
        return fabs(x);
    case GLSLstd450FSign:
        return (x > 0) - (x < 0);
    case GLSLstd450Floor:
        return floor(x);
    case GLSLstd450Ceil:
        return ceil(x);
    case GLSLstd450Fract:
        return x - floor(x);
    case GLSLstd450FMin:
    case GLSLstd450NMin:
        return MIN(x, y);
    case GLSLstd450FMax:
    case GLSLstd450NMax:
        return MAX(x, y);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
        return y <= z ? MIN(MAX(x, y), z) : NAN;
    case GLSLstd450Step:
        return y >= x;
    default:
        return NAN;
    }
}

static double inexact_function(uint32_t number, double x, double y, double z)
{
    static double (*const functions[])(double) = {
        [GLSLstd450Sin] = sin,   [GLSLstd450Cos] = cos,   [GLSLstd450Tan] = tan,   [GLSLstd450Asin] = asin,
        [GLSLstd450Acos] = acos, [GLSLstd450Atan] = atan, [GLSLstd450Tanh] = tanh, [GLSLstd450Exp] = exp,
        [GLSLstd450Log] = log,   [GLSLstd450Exp2] = exp2, [GLSLstd450Log2] = log2, [GLSLstd450Sqrt] = sqrt,
    };
    const double degree = 3.14159265358979323846 / 180;
    switch (number) {
    case GLSLstd450Radians:
        return x * degree;
    case GLSLstd450Degrees:
        return x / degree;
    case GLSLstd450Atan2:
        return x == 0 && y <= 0 ? NAN : atan2(x, y);
    case GLSLstd450Pow:
        return x > 0 ? pow(x, y) : NAN;
    case GLSLstd450InverseSqrt:
        return x > 0 ? 1 / sqrt(x) : NAN;
    case GLSLstd450FMix:
        return x * (1 - z) + y * z;
    case GLSLstd450Fma:
        return x * y + z;
    default:
        return number < COUNT_OF(functions) && functions[number] ? functions[number](x) : NAN;
    }
}

static bool fold_extended_real(uint32_t number, const IrScalars *in, uint64_t *result)
{
    double x = ir_real(in->bits[0], in->width), y = ir_real(in->bits[1], in->width);
    double z = ir_real(in->bits[2], in->width);
    double real = exact_function(number, x, y, z);
    if (isnan(real) && !in->is_precise)
        real = inexact_function(number, x, y, z);
    return give_real(real, in->result_width, result);
}

static void fold_bitcast(const IrLanes *from, uint32_t from_width, uint32_t to_width, IrLanes *to)
{
    for (uint32_t bit = 0; bit < from->count * from_width && bit < to->count * to_width; bit += 8)
        to->bits[bit / to_width] |= (from->bits[bit / from_width] >> bit % from_width & 255) << bit % to_width;
}

/* An instruction with its operands as numbers. */
typedef struct IrComputation {
    uint32_t opcode;
    uint32_t number; /* in GLSL.std.450, or 0 */
    uint32_t count;
    bool is_real;
    IrScalars scalars;
    IrLanes operands[MOST_OPERANDS];
} IrComputation;

static double dot_product(const IrLanes *left, const IrLanes *right, uint32_t width)
{
    double sum = 0;
    for (uint32_t lane = 0; lane < left->count; lane++)
        sum += ir_real(left->bits[lane], width) * ir_real(right->bits[lane], width);
    return sum;
}

/* The instructions that read all components to make each. */
static bool fold_across(const IrComputation *in, uint32_t lane, uint64_t *result)
{
    const IrLanes *x = &in->operands[0];
    uint32_t width = in->scalars.width;
    if (in->opcode == SpvOpAny || in->opcode == SpvOpAll) {
        uint32_t set = 0;
        for (uint32_t index = 0; index < x->count; index++)
            set += x->bits[index];
        return give(in->opcode == SpvOpAny ? set > 0 : set == x->count, result);
    }
    if (in->scalars.is_precise || !in->is_real)
        return false;
    if (in->opcode == SpvOpDot)
        return give_real(dot_product(x, &in->operands[1], width), width, result);
    double length = sqrt(dot_product(x, x, width));
    if (in->number == GLSLstd450Length)
        return give_real(length, width, result);
    return length > 0 && give_real(ir_real(x->bits[lane], width) / length, width, result);
}

static bool fold_lane(IrComputation *in, uint32_t lane, uint64_t *result)
{
    IrScalars *scalars = &in->scalars;
    for (uint32_t index = 0; index < in->count; index++) {
        const IrLanes *operand = &in->operands[index];
        scalars->bits[index] = operand->bits[lane < operand->count ? lane : 0];
        if (in->is_real && !is_ordinary(ir_real(scalars->bits[index], scalars->width), scalars->width))
            return false;
    }
    if (in->opcode == SpvOpDot || in->opcode == SpvOpAny || in->opcode == SpvOpAll || in->number == GLSLstd450Length ||
        in->number == GLSLstd450Normalize)
        return fold_across(in, lane, result);
    if (in->number)
        return (in->is_real ? fold_extended_real : fold_extended_integer)(in->number, scalars, result);
    return (in->is_real ? fold_real : fold_integer)(in->opcode, scalars, result);
}

static NOINLINE Id fold_operands(Ir *ir, const IrDraft *draft, IrList operands, uint32_t number)
{
    IrComputation in = {draft->opcode, number, operands.count};
    for (uint32_t index = 0; index < operands.count; index++)
        if (!ir_lanes_of(ir, operands.items[index], &in.operands[index]))
            return 0;
    const IrValue *scalar = ir_scalar_type(ir, ir_type_of(ir, operands.items[0]));
    in.is_real = scalar->opcode == SpvOpTypeFloat;
    in.scalars = (IrScalars){{0}, ir_width(ir, scalar->id), ir_width(ir, draft->type), draft->marks & IR_PRECISE};
    IrLanes result = {ir_lane_count(ir, draft->type)};
    if (draft->opcode == SpvOpBitcast) {
        fold_bitcast(&in.operands[0], in.scalars.width, in.scalars.result_width, &result);
        return ir_constant(ir, draft->type, &result);
    }
    if (ir->has_other_rounding && ir_scalar_type(ir, draft->type)->opcode == SpvOpTypeFloat)
        return 0;
    for (uint32_t lane = 0; lane < result.count; lane++)
        if (!fold_lane(&in, lane, &result.bits[lane]))
            return 0;
    return ir_constant(ir, draft->type, &result);
}

Id ir_fold_constants(Ir *ir, const IrDraft *draft)
{
    IrList operands = draft->operands;
    uint32_t number = 0;
    if (draft->opcode == SpvOpExtInst && operands.items[0] == ir->glsl_set) {
        number = operands.items[1];
        operands = (IrList){operands.items + 2, operands.count - 2};
    } else if (draft->opcode < SpvOpConvertFToU || draft->opcode > SpvOpBitCount || draft->opcode == SpvOpSelect) {
        return 0;
    }
    if (!operands.count || operands.count > MOST_OPERANDS || !ir_is_constant(ir_value(ir, operands.items[0])))
        return 0;
    return ir_type_is(ir, draft->type, IR_NUMERIC) ? fold_operands(ir, draft, operands, number) : 0;
}
