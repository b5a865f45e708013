/* The arithmetic, geometric and logical intrinsics. */
#include "sema/hlsl/intrinsics/call.h"

static Node *expand_abs(IntrinsicCall *call)
{
    return scalar_is_unsigned(call->result->scalar) ? call->arguments[0] : expand_operation(call);
}

static Node *expand_sign(IntrinsicCall *call)
{
    Node *value = call->arguments[0];
    if (scalar_is_unsigned(value->type->scalar))
        return call_as(call, call_as(call, value, SCALAR_BOOL), SCALAR_INT);
    return call_as(call, call_unary(call, OP_SIGN, value), SCALAR_INT);
}

Node *hlsl_intrinsic_as(Node *node, Scalar to)
{
    if (node->kind != NODE_UNARY || node->operation != OP_CONVERT || node->operand->type->scalar != to)
        return NULL;
    Operation operation = node->operand->operation;
    if (operation == OP_SIGN && node->type->scalar == SCALAR_INT)
        return node->operand;
    bool keeps_bits =
        to == SCALAR_INT && (operation == OP_BIT_COUNT || operation == OP_BITFIELD_REVERSE || operation == OP_DOT);
    return keeps_bits && node->type->scalar == SCALAR_UINT ? node->operand : NULL;
}

static Node *expand_round(IntrinsicCall *call)
{
    return call_unary(call, call->hlsl->settings->hlsl.dx9_compatible ? OP_ROUND : OP_ROUND_EVEN, call->arguments[0]);
}

static Node *scalar_like(IntrinsicCall *call, double value)
{
    return call_filled(call, type_scalar(call->result->scalar), value);
}

/* glslang does not fold it. */
static Node *expand_saturate(IntrinsicCall *call)
{
    Node *operands[] = {call->arguments[0], scalar_like(call, 0), scalar_like(call, 1)};
    return node_list(call->arena, call->at, OP_CLAMP, call->result, operands, COUNT_OF(operands));
}

static Node *expand_log10(IntrinsicCall *call)
{
    const double log10_of_2 = 0.30102999566398119521;
    return call_binary(call, OP_MULTIPLY, call_unary(call, OP_LOG2, call->arguments[0]), scalar_like(call, log10_of_2));
}

static Node *expand_rcp(IntrinsicCall *call)
{
    return hlsl_binary(call->hlsl, call->at, OP_DIVIDE, scalar_like(call, 1), call->arguments[0]);
}

/* glslang multiplies unsigned numbers as signed ones, which gives the same bits. */
static Node *expand_dot(IntrinsicCall *call)
{
    if (call->result->scalar != SCALAR_UINT)
        return expand_operation(call);
    Node *left = call_as(call, call->arguments[0], SCALAR_INT);
    Node *right = call_as(call, call->arguments[1], SCALAR_INT);
    return call_as(call, call_builtin(call, OP_DOT, type_scalar(SCALAR_INT), NODES(left, right)), SCALAR_UINT);
}

static Node *expand_operator(IntrinsicCall *call)
{
    return call_binary(call, call->row->operation, call->arguments[0], call->arguments[1]);
}

/* HLSL's exponent is a float, and need not be whole. */
static Node *expand_ldexp(IntrinsicCall *call)
{
    return call_binary(call, OP_MULTIPLY, call->arguments[0], call_unary(call, OP_EXP2, call->arguments[1]));
}

static Node *expand_mad(IntrinsicCall *call)
{
    if (scalar_is_float(call->result->scalar)) {
        Node *fused = expand_operation(call);
        if (fused->kind != NODE_CONSTANT && call->hlsl->conventions.precise_mad)
            fused->qualifiers = qualifiers_with_flags(call->arena, fused->qualifiers, QUAL_PRECISE);
        return fused;
    }
    Node *product = call_binary(call, OP_MULTIPLY, call->arguments[0], call->arguments[1]);
    return call_binary(call, OP_ADD, product, call->arguments[2]);
}

/* Whether a store to the target could change the value, as the first store of sincos(x, x, y) does. */
static bool may_overlap(Node *value, Node *target)
{
    if (value->kind == NODE_CONSTANT)
        return false;
    if (value->kind == NODE_SYMBOL)
        return node_base(target)->kind == NODE_SYMBOL && node_base(target)->symbol == value->symbol;
    for (uint32_t index = 0; index < node_child_count(value); index++)
        if (*node_child(value, index) && may_overlap(*node_child(value, index), target))
            return true;
    return value->operation == OP_IMAGE_LOAD;
}

static Node *expand_sincos(IntrinsicCall *call)
{
    Node *angle = call_share(call, call->arguments[0]);
    if (may_overlap(angle, call->arguments[1]))
        angle = call_save(call, "@argument", angle);
    call_run(call, call_assign(call, call->arguments[1], call_unary(call, OP_SIN, angle)));
    call_run(call, call_assign(call, call->arguments[2], call_unary(call, OP_COS, angle)));
    return NULL;
}

static Node *expand_isfinite(IntrinsicCall *call)
{
    Node *value = call_save(call, "@finitetmp", call->arguments[0]);
    Node *not_nan = call_unary(call, OP_LOGICAL_NOT, call_builtin(call, OP_IS_NAN, call->result, &value, 1));
    Node *not_infinite = call_unary(call, OP_LOGICAL_NOT, call_builtin(call, OP_IS_INF, call->result, &value, 1));
    return call_binary(call, OP_LOGICAL_AND, not_nan, not_infinite);
}

/* By its bits, since a device may flush a denormal to zero in a comparison. */
static Node *expand_isnormal(IntrinsicCall *call)
{
    bool is_half = call->arguments[0]->type->scalar == SCALAR_FLOAT16;
    int64_t exponent_mask = is_half ? 0x7c00 : 0x7f800000;
    Node *bits = call_bit_cast(call, call->arguments[0], is_half ? SCALAR_UINT16 : SCALAR_UINT);
    Node *exponent = call_with_constant(call, OP_AND, bits, exponent_mask);
    return call_with_constant(call, OP_LESS, call_with_constant(call, OP_SUBTRACT, exponent, 1), exponent_mask - 1);
}

static Node *expand_dst(IntrinsicCall *call)
{
    Node *first = call_share(call, call->arguments[0]);
    Node *second = call_share(call, call->arguments[1]);
    Node *distance = call_binary(call, OP_MULTIPLY, call_part(call, first, 1), call_part(call, second, 1));
    return call_assemble(call, call->result,
                         NODES(scalar_like(call, 1), distance, call_part(call, first, 2), call_part(call, second, 3)));
}

static Node *expand_lit(IntrinsicCall *call)
{
    Node *n_dot_l = call_hold(call, call->arguments[0]);
    Node *n_dot_h = call_hold(call, call->arguments[1]);
    Node *exponent = call_hold(call, call->arguments[2]);
    const Type *scalar = n_dot_l->type;
    Node *zero = scalar_like(call, 0);
    Node *diffuse = call_builtin(call, OP_MAX, scalar, NODES(n_dot_l, zero));
    Node *is_dark = call_binary(call, OP_LESS, call_builtin(call, OP_MIN, scalar, NODES(n_dot_l, n_dot_h)), zero);
    Node *specular = call_select(call, is_dark, zero, call_builtin(call, OP_POW, scalar, NODES(n_dot_h, exponent)));
    return call_assemble(call, call->result, NODES(scalar_like(call, 1), diffuse, specular, scalar_like(call, 1)));
}

static Node *expand_dot2add(IntrinsicCall *call)
{
    Node *left = call_as(call, call->arguments[0], SCALAR_FLOAT);
    Node *right = call_as(call, call->arguments[1], SCALAR_FLOAT);
    return call_binary(call, OP_ADD, call_builtin(call, OP_DOT, call->result, NODES(left, right)), call->arguments[2]);
}

static Node *expand_select(IntrinsicCall *call)
{
    if (call->arguments[0]->kind == NODE_CONSTANT) {
        call->arguments[1] = call_share(call, call->arguments[1]);
        call->arguments[2] = call_share(call, call->arguments[2]);
    }
    return call_select(call, call->arguments[0], call->arguments[1], call->arguments[2]);
}

static Node *expand_select_object(IntrinsicCall *call)
{
    return hlsl_select(call->hlsl, call->at, call->arguments[0], call->arguments[1], call->arguments[2]);
}

/* clang-format off */
const Intrinsic math_intrinsics[] = {
    INTRINSIC("dot",         "S(T, T)",                     NUMBERS | NO_MATRIX, OP_DOT, expand_dot),
    INTRINSIC("normalize",   "T(T)",                        FLOATS | NO_MATRIX, OP_NORMALIZE),
    INTRINSIC("length",      "S(T)",                        FLOATS | NO_MATRIX, OP_LENGTH),
    INTRINSIC("distance",    "S(T, T)",                     FLOATS | NO_MATRIX, OP_DISTANCE),
    INTRINSIC("cross",       "S3(S3, S3)",                  FLOATS | NO_MATRIX, OP_CROSS),
    INTRINSIC("reflect",     "T(T, T)",                     FLOATS | NO_MATRIX, OP_REFLECT),
    INTRINSIC("refract",     "T(T, T, S)",                  FLOATS | NO_MATRIX, OP_REFRACT),
    INTRINSIC("faceforward", "T(T, T, T)",                  FLOATS | NO_MATRIX, OP_FACE_FORWARD),
    INTRINSIC("dst",         "S4(S4, S4)",                  NUMBERS | NO_MATRIX, .expand = expand_dst),
    INTRINSIC("lit",         "S4(S, S, S)",                 FLOATS | NO_MATRIX, .expand = expand_lit),
    INTRINSIC("dot2add",     "float(S2, S2, float)",        FLOATS | NO_MATRIX, .expand = expand_dot2add),

    INTRINSIC("max",         "T(T, T)",                     NUMBERS, OP_MAX),
    INTRINSIC("min",         "T(T, T)",                     NUMBERS, OP_MIN),
    INTRINSIC("clamp",       "T(T, T, T)",                  NUMBERS, OP_CLAMP),
    INTRINSIC("saturate",    "T(T)",                        REALS, .expand = expand_saturate),
    INTRINSIC("abs",         "T(T)",                        NUMBERS, OP_ABS, expand_abs),
    INTRINSIC("sign",        "int#(T)",                     NUMBERS, .expand = expand_sign),
    INTRINSIC("lerp",        "T(T, T, weight)",             FLOATS, OP_MIX),
    INTRINSIC("step",        "T(T, T)",                     FLOATS, OP_STEP),
    INTRINSIC("smoothstep",  "T(T, T, T)",                  FLOATS, OP_SMOOTHSTEP),
    INTRINSIC("mad",         "T(T, T, T)",                  NUMBERS, OP_FMA, expand_mad),
    INTRINSIC("fma",         "T(T, T, T)",                  DOUBLES, OP_FMA),
    INTRINSIC("rcp",         "T(T)",                        REALS | WHOLE_MATRIX, .expand = expand_rcp),
    INTRINSIC("fmod",        "T(T, T)",                     FLOATS, OP_REMAINDER, expand_operator),

    INTRINSIC("floor",       "T(T)",                        FLOATS, OP_FLOOR),
    INTRINSIC("ceil",        "T(T)",                        FLOATS, OP_CEIL),
    INTRINSIC("trunc",       "T(T)",                        FLOATS, OP_TRUNC),
    INTRINSIC("round",       "T(T)",                        FLOATS, .expand = expand_round),
    INTRINSIC("frac",        "T(T)",                        FLOATS, OP_FRACT),
    INTRINSIC("modf",        "T(T, out T)",                 FLOATS, OP_MODF),
    INTRINSIC("frexp",       "T(T, out T)",                 FLOATS, OP_FREXP),
    INTRINSIC("ldexp",       "T(T, T)",                     FLOATS, .expand = expand_ldexp),

    INTRINSIC("pow",         "T(T, T)",                     FLOATS, OP_POW),
    INTRINSIC("sqrt",        "T(T)",                        FLOATS, OP_SQRT),
    INTRINSIC("rsqrt",       "T(T)",                        FLOATS, OP_INVERSE_SQRT),
    INTRINSIC("exp",         "T(T)",                        FLOATS, OP_EXP),
    INTRINSIC("exp2",        "T(T)",                        FLOATS, OP_EXP2),
    INTRINSIC("log",         "T(T)",                        FLOATS, OP_LOG),
    INTRINSIC("log2",        "T(T)",                        FLOATS, OP_LOG2),
    INTRINSIC("log10",       "T(T)",                        FLOATS, .expand = expand_log10),

    INTRINSIC("sin",         "T(T)",                        FLOATS, OP_SIN),
    INTRINSIC("cos",         "T(T)",                        FLOATS, OP_COS),
    INTRINSIC("tan",         "T(T)",                        FLOATS, OP_TAN),
    INTRINSIC("sincos",      "void(T, target T, target T)", FLOATS, .expand = expand_sincos),
    INTRINSIC("asin",        "T(T)",                        FLOATS, OP_ASIN),
    INTRINSIC("acos",        "T(T)",                        FLOATS, OP_ACOS),
    INTRINSIC("atan",        "T(T)",                        FLOATS, OP_ATAN),
    INTRINSIC("atan2",       "T(T, T)",                     FLOATS, OP_ATAN2),
    INTRINSIC("sinh",        "T(T)",                        FLOATS, OP_SINH),
    INTRINSIC("cosh",        "T(T)",                        FLOATS, OP_COSH),
    INTRINSIC("tanh",        "T(T)",                        FLOATS, OP_TANH),
    INTRINSIC("radians",     "T(T)",                        FLOATS, OP_RADIANS),
    INTRINSIC("degrees",     "T(T)",                        FLOATS, OP_DEGREES),

    INTRINSIC("isnan",       "bool#(T)",                    FLOATS, OP_IS_NAN),
    INTRINSIC("isinf",       "bool#(T)",                    REALS, OP_IS_INF),
    INTRINSIC("isfinite",    "bool#(T)",                    REALS, .expand = expand_isfinite),
    INTRINSIC("isnormal",    "bool#(T)",                    FLOATS, .expand = expand_isnormal),
    INTRINSIC("and",         "T(T, T)",                     BOOLS, OP_LOGICAL_AND, expand_operator),
    INTRINSIC("or",          "T(T, T)",                     BOOLS, OP_LOGICAL_OR, expand_operator),
    INTRINSIC("select",      "T(bool#, T, T)",              ANY_SCALAR, .expand = expand_select),
    INTRINSIC("select",      "any(bool, any, any)",         .expand = expand_select_object),
    INTRINSIC("noise",       "float(any)",                  .expand = expand_unsupported),
    {0},
};
/* clang-format on */
