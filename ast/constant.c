#include "ast/constant.h"

#include <math.h>

/* A binary floating-point format narrower than a float. */
typedef struct SmallFloat {
    int mantissa_bits;
    int exponent_bits;
    bool has_infinity; /* without one, only the pattern of all ones is special, and is a NaN */
} SmallFloat;

static SmallFloat small_float(Scalar scalar)
{
    switch (scalar) {
    case SCALAR_BFLOAT16:
        return (SmallFloat){7, 8, true};
    case SCALAR_FLOAT_E5M2:
        return (SmallFloat){2, 5, true};
    case SCALAR_FLOAT_E4M3:
        return (SmallFloat){3, 4, false};
    default:
        return (SmallFloat){10, 5, true};
    }
}

/* Rounds towards zero, as glslang does for these formats. */
static uint64_t encode_small_float(SmallFloat format, double value)
{
    int bias = (1 << (format.exponent_bits - 1)) - 1;
    uint64_t sign = signbit(value) ? BIT(format.mantissa_bits + format.exponent_bits) : 0;
    uint64_t all_ones = BIT(format.mantissa_bits + format.exponent_bits) - 1;
    uint64_t overflow = format.has_infinity ? (BIT(format.exponent_bits) - 1) << format.mantissa_bits : all_ones;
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
    double magnitude;
    if (exponent == top && (format.has_infinity || fraction == fraction_mask))
        magnitude = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        magnitude = ldexp((double)fraction, 1 - bias - format.mantissa_bits);
    else
        magnitude = ldexp((double)(fraction + fraction_mask + 1), (int)exponent - bias - format.mantissa_bits);
    return bits & BIT(format.mantissa_bits + format.exponent_bits) ? -magnitude : magnitude;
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
        return encode_small_float(small_float(value.scalar), value.real);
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
        return constant_real(scalar, decode_small_float(small_float(scalar), bits));
    return scalar == SCALAR_BOOL ? constant_bool(bits != 0) : constant_integer(scalar, bits);
}
