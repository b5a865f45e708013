/* Which conversions are implicit in each version of GLSL and under each extension, and which of two is better. */
#include "sema/glsl/expressions/operand.h"
#include "sema/glsl/statements/body.h"

static const Extension explicit_types[] = {
    GL_EXT_shader_explicit_arithmetic_types,
    GL_EXT_shader_explicit_arithmetic_types_int8,
    GL_EXT_shader_explicit_arithmetic_types_int16,
    GL_EXT_shader_explicit_arithmetic_types_int32,
    GL_EXT_shader_explicit_arithmetic_types_int64,
    GL_EXT_shader_explicit_arithmetic_types_float16,
    GL_EXT_shader_explicit_arithmetic_types_float32,
    GL_EXT_shader_explicit_arithmetic_types_float64,
    NO_EXTENSION,
};

_Static_assert(SCALAR_INT8 < SCALAR_UINT8 && SCALAR_UINT8 < SCALAR_INT16 && SCALAR_INT16 < SCALAR_UINT16 &&
                   SCALAR_UINT16 < SCALAR_INT && SCALAR_INT < SCALAR_UINT && SCALAR_UINT < SCALAR_INT64 &&
                   SCALAR_INT64 < SCALAR_UINT64 && SCALAR_UINT64 < SCALAR_FLOAT16,
               "scalars are in order of conversion rank");
_Static_assert(SCALAR_FLOAT16 + 1 == SCALAR_FLOAT && SCALAR_FLOAT + 1 == SCALAR_DOUBLE &&
                   SCALAR_DOUBLE < SCALAR_BFLOAT16,
               "the IEEE types come before the other floats");

static bool is_ieee(Scalar scalar)
{
    return scalar >= SCALAR_FLOAT16 && scalar <= SCALAR_DOUBLE;
}

/* To an integer type of a higher rank, or to a float type that is at least as wide. Scalar is in that order. */
static bool widens(Scalar from, Scalar to)
{
    if (from == SCALAR_BOOL || from >= to || to > SCALAR_DOUBLE)
        return false;
    return scalar_is_integer(to) || scalar_bits(from) <= scalar_bits(to);
}

static bool int_converts_to_uint(const Glsl *glsl, Location at)
{
    return glsl->dialect->version >= 400 || glsl_enabled(glsl, at, ANY_OF(GL_ARB_gpu_shader5, GL_NV_gpu_shader5));
}

static bool converts_on_desktop(const Glsl *glsl, Location at, Scalar from, Scalar to)
{
    if (to == SCALAR_DOUBLE && glsl->dialect->version < 400 &&
        !glsl_enabled(glsl, at, ANY_OF(GL_ARB_gpu_shader_fp64, GL_NV_gpu_shader5)))
        return false;
    switch (from) {
    case SCALAR_INT8:
    case SCALAR_UINT8:
        return false;
    case SCALAR_INT16:
    case SCALAR_UINT16:
        return (from == SCALAR_INT16 || !scalar_is_signed(to)) &&
               glsl_enabled(glsl, at, ANY_OF(GL_AMD_gpu_shader_int16));
    case SCALAR_FLOAT16:
        return glsl_enabled(glsl, at, ANY_OF(GL_AMD_gpu_shader_half_float));
    case SCALAR_UINT:
        return to != SCALAR_INT64;
    default:
        return to != SCALAR_UINT || int_converts_to_uint(glsl, at);
    }
}

bool glsl_scalar_converts(Glsl *glsl, Location at, Scalar from, Scalar to)
{
    if (from == to)
        return true;
    if (!from || !dialect_since(glsl->dialect, 120, 310))
        return false;
    bool is_es = dialect_is_es(glsl->dialect);
    if (from == SCALAR_FLOAT_UE8M0 || from == SCALAR_FLOAT_MXINT8)
        return false;
    if (from > SCALAR_DOUBLE)
        return (is_ieee(to) || to == SCALAR_BFLOAT16) && scalar_bits(to) > scalar_bits(from);
    if (!widens(from, to))
        return false;
    if (!is_es && converts_on_desktop(glsl, at, from, to))
        return true;
    if ((from != SCALAR_INT || to != SCALAR_UINT) &&
        (glsl_enabled(glsl, at, explicit_types) || glsl_enabled(glsl, at, ANY_OF(GL_NV_gpu_shader5))))
        return true;
    return is_es && scalar_bits(from) == 32 && scalar_bits(to) == 32 &&
           glsl_enabled(glsl, at, ANY_OF(GL_EXT_shader_implicit_conversions));
}

static bool has_components(const Type *type)
{
    return type_is_numeric(type) || type->kind == TYPE_LONG_VECTOR;
}

/* glslang gives length() the type of a specialized size, where it should be int. The two agree where it is converted
   back, as in `i < array.length()`. */
static Node *convert(Glsl *glsl, Node *node, Scalar to)
{
    if (node->operation == OP_CONVERT && node->operand->type->scalar == to &&
        map_get(&glsl->body->converted_lengths, map_key(node)).number)
        return node->operand;
    return build_conversion(&glsl->sema, node, to);
}

Node *glsl_convert_scalar(Glsl *glsl, Location at, Node *node, Scalar to)
{
    Scalar from = node->type->scalar;
    if (from == to || !to || !has_components(node->type) || !glsl_scalar_converts(glsl, at, from, to))
        return node;
    return convert(glsl, node, to);
}

void glsl_convert_pair(Glsl *glsl, Location at, Node **left, Node **right)
{
    if ((*left)->type->scalar == (*right)->type->scalar)
        return;
    *right = glsl_convert_scalar(glsl, at, *right, (*left)->type->scalar);
    *left = glsl_convert_scalar(glsl, at, *left, (*right)->type->scalar);
}

static bool type_converts(Sema *sema, Location at, const Type *from, const Type *to)
{
    if (!has_components(from) || !has_components(to))
        return type_equal(from, to);
    return types_share_shape(sema, from, to) && glsl_scalar_converts(glsl_of(sema), at, from->scalar, to->scalar);
}

Node *glsl_convert(Glsl *glsl, Location at, Node *node, const Type *to)
{
    if (node->type == to || node_is_error(node))
        return node;
    if (type_is_error(to))
        return glsl_failed(glsl, at);
    if (!type_converts(&glsl->sema, at, node->type, to))
        return NULL;
    return has_components(to) ? convert(glsl, node, to->scalar) : node;
}

static bool is_promotion(Scalar from, Scalar to)
{
    return scalar_is_integer(from) ? to == SCALAR_INT && scalar_bits(from) < 32 : to == SCALAR_DOUBLE;
}

/* GL_NV_gpu_shader5 prefers a wider type of the same kind, and the least wide of those. */
static uint32_t widening_cost(Scalar from, Scalar to)
{
    bool same_kind = scalar_is_float(from) == scalar_is_float(to) && scalar_is_signed(from) == scalar_is_signed(to);
    return same_kind && scalar_bits(to) >= 32 ? scalar_bits(to) : UINT32_MAX;
}

/* Before GLSL 400 no conversion is better than another, nor any than an exact match of the same argument. */
static bool converts_better(Sema *sema, const Type *from, const Type *to, const Type *other)
{
    Glsl *glsl = glsl_of(sema);
    bool has_explicit_types = dialect_since(glsl->dialect, 400, 310) && glsl_enabled(glsl, NO_LOCATION, explicit_types);
    if (!has_explicit_types && !dialect_since(glsl->dialect, 400, 0) &&
        !glsl_enabled(glsl, NO_LOCATION, ANY_OF(GL_ARB_gpu_shader_fp64, GL_ARB_gpu_shader5, GL_NV_gpu_shader5)))
        return false;
    if (type_equal(from, other))
        return false;
    if (type_equal(from, to))
        return true;
    if (has_explicit_types)
        return is_promotion(from->scalar, to->scalar) && !is_promotion(from->scalar, other->scalar);
    if (glsl_enabled(glsl, NO_LOCATION, ANY_OF(GL_NV_gpu_shader5)) &&
        widening_cost(from->scalar, to->scalar) != widening_cost(from->scalar, other->scalar))
        return widening_cost(from->scalar, to->scalar) < widening_cost(from->scalar, other->scalar);
    if (from->scalar == SCALAR_FLOAT && to->scalar == SCALAR_DOUBLE)
        return other->scalar != SCALAR_DOUBLE;
    return to->scalar == SCALAR_FLOAT && other->scalar == SCALAR_DOUBLE;
}

const LanguageRules glsl_rules = {
    .spell_type = type_glsl_spelling,
    .converts = type_converts,
    .converts_better = converts_better,
};

/* SCALAR_NONE if the type has none. */
static Scalar storage_only_scalar(const Glsl *glsl, Location at, const Type *type)
{
    static const uint8_t small[] = {SCALAR_FLOAT16, SCALAR_INT16, SCALAR_UINT16, SCALAR_INT8, SCALAR_UINT8};
    type = type_innermost(type);
    if (!type_is_record(type)) {
        bool is_value = has_components(type) || type_is_cooperative(type);
        return is_value && !glsl_has_arithmetic(glsl, at, type->scalar) ? type->scalar : SCALAR_NONE;
    }
    if (!glsl->dialect->requested[GL_EXT_shader_16bit_storage] && !glsl->dialect->requested[GL_EXT_shader_8bit_storage])
        return SCALAR_NONE;
    for (size_t i = 0; i < COUNT_OF(small); i++)
        if (!glsl_has_arithmetic(glsl, at, small[i]) && type_contains_scalar(type, small[i]))
            return small[i];
    return SCALAR_NONE;
}

bool glsl_is_storage_only(const Glsl *glsl, Location at, const Type *type)
{
    return storage_only_scalar(glsl, at, type) != SCALAR_NONE;
}

bool glsl_check_arithmetic(Glsl *glsl, Location at, const Type *type, const char *feature)
{
    Scalar scalar = storage_only_scalar(glsl, at, type);
    return !scalar || glsl_require_arithmetic(glsl, at, scalar, feature);
}

bool glsl_check_whole_copy(Glsl *glsl, Location at, const Type *type, const char *feature)
{
    return (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) || glsl_check_arithmetic(glsl, at, type, feature);
}
