#include "ast/constant.h"

#include <math.h>

/* What a format keeps its greatest exponent for. */
typedef enum SpecialValues {
    INFINITY_AND_NAN,
    ONE_NAN, /* the pattern of all ones */
    ALL_FINITE,
} SpecialValues;

/* A binary floating-point format narrower than a float. */
typedef struct SmallFloat {
    int mantissa_bits;
    int exponent_bits;
    SpecialValues specials;
} SmallFloat;

static const SmallFloat small_floats[SCALAR_COUNT] = {
    [SCALAR_FLOAT16] = {10, 5, INFINITY_AND_NAN},   [SCALAR_BFLOAT16] = {7, 8, INFINITY_AND_NAN},
    [SCALAR_FLOAT_E5M2] = {2, 5, INFINITY_AND_NAN}, [SCALAR_FLOAT_E4M3] = {3, 4, ONE_NAN},
    [SCALAR_FLOAT_E2M1] = {1, 2, ALL_FINITE},       [SCALAR_FLOAT_E3M2] = {2, 3, ALL_FINITE},
    [SCALAR_FLOAT_E2M3] = {3, 2, ALL_FINITE},
};

/* UE8M0 is a power of two alone, and MXINT8 a signed byte that counts 64ths. */
enum { SCALE_BIAS = 127, SCALE_NAN = 255, MXINT8_ONE = 64 };

/* Rounds towards zero, as glslang does for these formats. One with no special values saturates. */
static uint64_t encode_small_float(SmallFloat format, double value)
{
    int bias = (1 << (format.exponent_bits - 1)) - 1;
    uint64_t sign = signbit(value) ? BIT(format.mantissa_bits + format.exponent_bits) : 0;
    uint64_t overflow = BIT(format.mantissa_bits + format.exponent_bits) - 1;
    if (format.specials == INFINITY_AND_NAN)
        overflow &= ~(BIT(format.mantissa_bits) - 1);
    if (isnan(value))
        return sign | overflow | BIT(format.mantissa_bits - 1);
    if (isinf(value))
        return sign | overflow;
    if (value == 0)
        return sign;
    int exponent = MAX(ilogb(value), 1 - bias);
    uint64_t significand = (uint64_t)ldexp(fabs(value), format.mantissa_bits - exponent);
    uint64_t magnitude = ((uint64_t)(exponent + bias - 1) << format.mantissa_bits) + significand;
    return sign | MIN(magnitude, overflow);
}

static double decode_small_float(SmallFloat format, uint64_t bits)
{
    int bias = (1 << (format.exponent_bits - 1)) - 1;
    uint64_t top = BIT(format.exponent_bits) - 1, fraction_mask = BIT(format.mantissa_bits) - 1;
    uint64_t exponent = (bits >> format.mantissa_bits) & top, fraction = bits & fraction_mask;
    bool top_is_special =
        format.specials == INFINITY_AND_NAN || (format.specials == ONE_NAN && fraction == fraction_mask);
    double magnitude;
    if (exponent == top && top_is_special)
        magnitude = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        magnitude = ldexp((double)fraction, 1 - bias - format.mantissa_bits);
    else
        magnitude = ldexp((double)(fraction + fraction_mask + 1), (int)exponent - bias - format.mantissa_bits);
    return bits & BIT(format.mantissa_bits + format.exponent_bits) ? -magnitude : magnitude;
}

static uint64_t encode_scale(double value)
{
    if (isnan(value) || value == INFINITY)
        return SCALE_NAN;
    if (value <= 0)
        return 0;
    return (uint64_t)MIN(MAX(ilogb(value) + SCALE_BIAS, 0), SCALE_NAN - 1);
}

static uint64_t encode_mxint8(double value)
{
    if (isnan(value))
        return 0;
    return (uint8_t)(int)fmin(fmax(round(value * MXINT8_ONE), -INT8_MAX), INT8_MAX);
}

static uint64_t encode_narrow(Scalar scalar, double value)
{
    if (scalar == SCALAR_FLOAT_UE8M0)
        return encode_scale(value);
    return scalar == SCALAR_FLOAT_MXINT8 ? encode_mxint8(value) : encode_small_float(small_floats[scalar], value);
}

static double decode_narrow(Scalar scalar, uint64_t bits)
{
    if (scalar == SCALAR_FLOAT_UE8M0)
        return (uint8_t)bits == SCALE_NAN ? NAN : ldexp(1, (uint8_t)bits - SCALE_BIAS);
    if (scalar == SCALAR_FLOAT_MXINT8)
        return (double)constant_integer(SCALAR_INT8, bits).integer / MXINT8_ONE;
    return decode_small_float(small_floats[scalar], bits);
}

Constant constant_integer(Scalar scalar, uint64_t value)
{
    uint32_t bits = scalar_bits(scalar);
    if (bits < 64) {
        value &= BIT(bits) - 1;
        if (scalar_is_signed(scalar) && (value & BIT(bits - 1)))
            value |= ~(BIT(bits) - 1);
    }
    return (Constant){.natural = value, .scalar = scalar};
}

/* The languages leave a value out of range undefined. A negative one wraps into an unsigned type, and any other
   saturates. */
static uint64_t truncate_real(double value, Scalar to)
{
    uint32_t magnitude_bits = scalar_bits(to) - scalar_is_signed(to);
    double limit = ldexp(1, (int)magnitude_bits);
    if (isnan(value))
        return 0;
    if (value >= limit)
        return UINT64_MAX >> (64 - magnitude_bits);
    if (value >= 0)
        return (uint64_t)value;
    double lowest = scalar_is_signed(to) ? -limit : -0x1p63;
    return (uint64_t)(int64_t)MAX(value, lowest);
}

Constant constant_convert(Constant value, Scalar to)
{
    bool from_real = scalar_is_float(value.scalar);
    if (to == SCALAR_BOOL)
        return constant_bool(from_real ? value.real != 0 : value.natural != 0);
    if (!scalar_is_float(to))
        return constant_integer(to, from_real ? truncate_real(value.real, to) : value.natural);
    if (from_real)
        return constant_real(to, value.real);
    return constant_real(to, scalar_is_signed(value.scalar) ? (double)value.integer : (double)value.natural);
}

bool constant_equal(Constant left, Constant right)
{
    if (scalar_is_float(left.scalar) != scalar_is_float(right.scalar))
        return false;
    return scalar_is_float(left.scalar) ? left.real == right.real : left.natural == right.natural;
}

uint64_t constant_bits(Constant value)
{
    if (value.scalar == SCALAR_FLOAT) {
        float narrow = (float)value.real;
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        return bits;
    }
    if (scalar_is_float(value.scalar) && value.scalar != SCALAR_DOUBLE)
        return encode_narrow(value.scalar, value.real);
    return value.natural & (UINT64_MAX >> (64 - scalar_bits(value.scalar)));
}

Constant constant_from_bits(Scalar scalar, uint64_t bits)
{
    if (scalar == SCALAR_FLOAT) {
        uint32_t word = (uint32_t)bits;
        float narrow;
        memcpy(&narrow, &word, sizeof narrow);
        return constant_real(scalar, narrow);
    }
    if (scalar_is_float(scalar) && scalar != SCALAR_DOUBLE)
        return constant_real(scalar, decode_narrow(scalar, bits));
    return scalar == SCALAR_BOOL ? constant_bool(bits != 0) : constant_integer(scalar, bits);
}
