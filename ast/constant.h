/* Compile-time values. A constant of any type is a flat array of these, in order of members, elements and columns. */
#ifndef SHC_AST_CONSTANT_H
#define SHC_AST_CONSTANT_H

#include "ast/type.h"

typedef struct Constant {
    union {
        double real;        /* every float type is held as a double, and narrowed when it is emitted */
        int64_t integer;    /* sign-extended */
        uint64_t natural;   /* zero-extended; a bool is 0 or 1 */
        const char *string; /* with SCALAR_NONE */
    };
    Scalar scalar;
} Constant;

static inline Constant constant_real(Scalar scalar, double value)
{
    return (Constant){.real = value, .scalar = scalar};
}

static inline Constant constant_bool(bool value)
{
    return (Constant){.natural = value, .scalar = SCALAR_BOOL};
}

/* Wraps the value to the width of the integer type. */
Constant constant_integer(Scalar scalar, uint64_t value);
/* As a conversion in the shader would, with no undefined behaviour for values out of range. */
Constant constant_convert(Constant value, Scalar to);
bool constant_equal(Constant left, Constant right);
/* The value's encoding in its own type, rounded where that is narrower than a double. */
uint64_t constant_bits(Constant value);
Constant constant_from_bits(Scalar scalar, uint64_t bits);

#endif
