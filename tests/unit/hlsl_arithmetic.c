/* Runs HLSL's arithmetic intrinsics and operators on lavapipe, and compares each result with what C computes. Every
   expression runs on scalars, on vectors and on matrices, and then on constants, which the compiler folds. */
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/unit/compile.h"

enum { LANES = 4, OPERANDS = 3, MAX_CASES = 80, SOURCE_SIZE = 1 << 16, INPUT_WORDS = OPERANDS * LANES };

static const double PI = 3.14159265358979323846;

static double limited(double value, double least, double greatest)
{
    return fmin(fmax(value, least), greatest);
}

static double smooth(double progress)
{
    double t = limited(progress, 0, 1);
    return t * t * (3 - 2 * t);
}

static double mantissa(double value)
{
    int exponent;
    return frexp(value, &exponent);
}

static uint32_t bits_set(uint32_t value)
{
    uint32_t count = 0;
    for (; value; value >>= 1)
        count += value & 1;
    return count;
}

static uint32_t reversed(uint32_t value)
{
    uint32_t result = 0;
    for (int bit = 0; bit < 32; bit++)
        result |= ((value >> bit) & 1) << (31 - bit);
    return result;
}

static int32_t highest_bit(uint32_t value)
{
    int32_t position = -1;
    for (; value; value >>= 1)
        position++;
    return position;
}

static int32_t lowest_bit(uint32_t value)
{
    return highest_bit(value & (0 - value));
}

/* X(HLSL, C) on the operands a, b and c. `s` and `t` are the shader's spare variables of the same type. */
/* clang-format off */
#define SHARED_CASES(X) \
    X("a + b", a + b) X("a - b", a - b) X("a * b", a * b) X("a / b", a / b) X("-a", 0 - a) X("+a", a) \
    X("a < b", a < b) X("a <= b", a <= b) X("a > b", a > b) X("a >= b", a >= b) X("a == b", a == b) \
    X("a != b", a != b) X("!a", !a) X("a < b && b < c", a < b && b < c) X("a < b || b < c", a < b || b < c) \
    X("a < b ? b : c", a < b ? b : c) X("select(a < b, b, c)", a < b ? b : c) \
    X("(s = a, s += b)", a + b) X("(s = a, s -= b)", a - b) X("(s = a, s *= b)", a * b) X("(s = a, s /= b)", a / b) \
    X("(s = a, ++s)", a + 1) X("(s = a, s--, s)", a - 1) \
    X("min(a, b)", a < b ? a : b) X("max(a, b)", a > b ? a : b) X("mad(a, b, c)", a * b + c) \
    X("clamp(a, 1, 3)", a < 1 ? 1 : a > 3 ? 3 : a) X("sign(a)", a > 0 ? 1 : a == 0 ? 0 : -1)

#define REAL_CASES(X) SHARED_CASES(X) \
    X("a % b", fmod(a, b)) X("abs(a)", fabs(a)) X("saturate(a)", limited(a, 0, 1)) X("rcp(b)", 1 / b)

#define FLOAT_CASES(X) REAL_CASES(X) \
    X("sin(a)", sin(a)) X("cos(a)", cos(a)) X("tan(c)", tan(c)) X("asin(c)", asin(c)) X("acos(c)", acos(c)) \
    X("atan(a)", atan(a)) X("atan2(a, b)", atan2(a, b)) X("sinh(a)", sinh(a)) X("cosh(a)", cosh(a)) \
    X("tanh(a)", tanh(a)) X("(sincos(a, s, t), s + 2 * t)", sin(a) + 2 * cos(a)) \
    X("radians(a)", a * PI / 180) X("degrees(a)", a * 180 / PI) \
    X("exp(a)", exp(a)) X("exp2(a)", exp2(a)) X("log(c)", log(c)) X("log2(c)", log2(c)) X("log10(c)", log10(c)) \
    X("pow(c, a)", pow(c, a)) X("sqrt(c)", sqrt(c)) X("rsqrt(c)", 1 / sqrt(c)) X("ldexp(a, b)", a * exp2(b)) \
    X("floor(a)", floor(a)) X("ceil(a)", ceil(a)) X("trunc(a)", trunc(a)) X("round(a)", nearbyint(a)) \
    X("frac(a)", a - floor(a)) X("fmod(a, b)", fmod(a, b)) X("modf(a, s)", a - trunc(a)) \
    X("(modf(a, s), s)", trunc(a)) X("frexp(a, s)", mantissa(a)) X("(frexp(b, s), s)", ilogb(b) + 1) \
    X("lerp(a, b, c)", a + c * (b - a)) X("step(a, b)", b >= a) X("smoothstep(-3, 4, a)", smooth((a + 3) / 7)) \
    X("isinf(b / a)", a == 0) X("isfinite(b / a)", a != 0) X("isnan(sqrt(a))", a < 0) X("f16tof32(f32tof16(a))", a)

#define DOUBLE_CASES(X) REAL_CASES(X) X("fma(a, b, c)", fma(a, b, c))

/* HLSL defines an integer remainder only for operands of one sign. */
#define INTEGER_CASES(X) SHARED_CASES(X) \
    X("(a & 255) % (b & 7)", (a & 255) % (b & 7)) X("a & b", a & b) X("a | b", a | b) X("a ^ b", a ^ b) X("~a", ~a) \
    X("a << c", (uint32_t)a << c) X("a >> c", a >> c) X("a << c + 32", (uint32_t)a << c) \
    X("(s = a & 255, s %= b & 7)", (a & 255) % (b & 7)) \
    X("(s = a, s &= b)", a & b) X("(s = a, s |= b)", a | b) X("(s = a, s ^= b)", a ^ b) \
    X("(s = a, s <<= c)", (uint32_t)a << c) X("(s = a, s >>= c)", a >> c) \
    X("countbits(a)", bits_set(a)) X("reversebits(a)", reversed(a)) X("firstbitlow(a)", lowest_bit(a))

#define INT_CASES(X) INTEGER_CASES(X) X("abs(a)", a < 0 ? -a : a) X("firstbithigh(a)", highest_bit(a < 0 ? ~a : a))
#define UINT_CASES(X) INTEGER_CASES(X) X("abs(a)", a) X("firstbithigh(a)", highest_bit(a))
/* clang-format on */

#define TEXT_OF(text, value) text,
#define VALUE_OF(text, value) *results++ = (Number)(value);

typedef struct Family {
    const char *type;
    const char *const *expressions; /* ends with NULL */
    void (*compute)(const double *operands, double *results);
    double operands[LANES][OPERANDS];
} Family;

#define DEFINE_CASES(name, Type, CASES)                                                                                \
    static const char *const name##_expressions[] = {CASES(TEXT_OF) NULL};                                             \
    static void compute_##name(const double *operands, double *results)                                                \
    {                                                                                                                  \
        typedef Type Number;                                                                                           \
        Number a = (Number)operands[0], b = (Number)operands[1], c = (Number)operands[2];                              \
        CASES(VALUE_OF)                                                                                                \
    }

DEFINE_CASES(float, double, FLOAT_CASES)
DEFINE_CASES(double, double, DOUBLE_CASES)
DEFINE_CASES(int, int32_t, INT_CASES)
DEFINE_CASES(uint, uint32_t, UINT_CASES)

/* clang-format off */
#define REAL_OPERANDS {{2.5, -1.5, 0.25}, {-3.5, 2, 0.75}, {0, 0.5, 0.5}, {1.75, 1.75, 0.125}}
static const Family floats = {"float", float_expressions, compute_float, REAL_OPERANDS};
static const Family doubles = {"double", double_expressions, compute_double, REAL_OPERANDS};
static const Family ints = {"int", int_expressions, compute_int, {{7, -3, 2}, {-100, 7, 5}, {0, 9, 0}, {2, 2, 29}}};
static const Family uints = {"uint", uint_expressions, compute_uint, {{7, 3, 2}, {4000000000, 7, 5}, {0, 9, 0}, {2, 2, 31}}};
/* clang-format on */

typedef enum Shape { SCALARS, VECTORS, MATRICES, CONSTANTS } Shape;

typedef struct Source {
    char text[SOURCE_SIZE];
    size_t length;
} Source;

#define APPEND(source, ...)                                                                                            \
    ((source)->length += snprintf((source)->text + (source)->length, SOURCE_SIZE - (source)->length, __VA_ARGS__))

static bool is_real(const Family *family)
{
    return family == &floats || family == &doubles;
}

static void declare_operand(Source *source, const Family *family, Shape shape, int operand)
{
    const char *load = is_real(family) ? "asfloat" : "";
    if (shape == SCALARS) {
        APPEND(source, "%s %c = %s(io[%d + lane]);\n", family->type, 'a' + operand, load, operand * LANES);
        return;
    }
    const char *size = shape == MATRICES ? "2x2" : "4";
    APPEND(source, "%s%s%s %c = {", shape == CONSTANTS ? "const " : "", family->type, size, 'a' + operand);
    for (int lane = 0; lane < LANES; lane++) {
        if (shape == CONSTANTS)
            APPEND(source, "%.10g%s, ", family->operands[lane][operand], family == &uints ? "u" : "");
        else
            APPEND(source, "%s(io[%d]), ", load, operand * LANES + lane);
    }
    APPEND(source, "};\n");
}

/* Case n leaves its results, as floats or as integers, in the four words from INPUT_WORDS + 4n. */
static void write_shader(Source *source, const Family *family, Shape shape)
{
    const char *size = shape == SCALARS ? "" : shape == MATRICES ? "2x2" : "4";
    const char *stored = is_real(family) ? "float" : family->type;
    APPEND(source, "RWStructuredBuffer<uint> io : register(u0);\n[numthreads(%d, 1, 1)]\n", LANES);
    APPEND(source, "void main(uint lane : SV_GroupIndex) {\n%s%s s, t;\n", family->type, size);
    for (int operand = 0; operand < OPERANDS; operand++)
        declare_operand(source, family, shape, operand);
    for (int index = 0; family->expressions[index]; index++)
        APPEND(source, "io[%d + lane] = asuint(((%s4)(%s))[lane]);\n", INPUT_WORDS + index * LANES, stored,
               family->expressions[index]);
    APPEND(source, "}\n");
    cr_assert_lt(source->length, SOURCE_SIZE);
}

static uint32_t word_of(const Family *family, double value)
{
    float real = (float)value;
    uint32_t word = (uint32_t)(int64_t)value;
    if (is_real(family))
        memcpy(&word, &real, sizeof word);
    return word;
}

static double value_of(const Family *family, uint32_t word)
{
    float real;
    memcpy(&real, &word, sizeof real);
    if (is_real(family))
        return real;
    return family == &ints ? (double)(int32_t)word : (double)word;
}

/* Vulkan's trigonometry and exponentials are good to about eleven bits. */
static bool is_near(const Family *family, double found, double expected)
{
    return fabs(found - expected) <= (is_real(family) ? 1e-3 * fmax(1, fabs(expected)) : 0);
}

static void check(const char *flags, const Family *family, Shape shape)
{
    static Source source;
    source.length = 0;
    write_shader(&source, family, shape);
    uint32_t words[INPUT_WORDS + MAX_CASES * LANES] = {0};
    for (int index = 0; index < INPUT_WORDS; index++)
        words[index] = word_of(family, family->operands[index % LANES][index / LANES]);
    compile_and_run(flags, "arithmetic.comp.hlsl", source.text, words, sizeof words / sizeof *words);
    for (int lane = 0; lane < LANES; lane++) {
        double expected[MAX_CASES];
        family->compute(family->operands[lane], expected);
        for (int index = 0; family->expressions[index]; index++) {
            double found = value_of(family, words[INPUT_WORDS + index * LANES + lane]);
            cr_expect(is_near(family, found, expected[index]), "%s, shape %d, lane %d: %s is %.10g, not %.10g",
                      family->type, shape, lane, family->expressions[index], found, expected[index]);
        }
    }
}

static void check_shapes(const Family *family)
{
    for (Shape shape = SCALARS; shape <= CONSTANTS; shape++)
        check("-V -e main", family, shape);
    check("--dxc -spirv -T cs_6_0 -E main -HV 2018", family, VECTORS);
}

Test(hlsl_arithmetic, floats)
{
    check_shapes(&floats);
}

Test(hlsl_arithmetic, doubles)
{
    check_shapes(&doubles);
}

Test(hlsl_arithmetic, ints)
{
    check_shapes(&ints);
}

Test(hlsl_arithmetic, uints)
{
    check_shapes(&uints);
}
