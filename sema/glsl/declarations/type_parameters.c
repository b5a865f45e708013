/* The types that take <parameters>: cooperative matrices and vectors, long vectors and tensors. */
#include "sema/glsl/declarations/types.h"

typedef struct ParameterizedShape {
    bool takes_type;
    uint8_t fewest; /* numeric parameters */
    uint8_t most;
    Extension extensions[3];
} ParameterizedShape;

static const ParameterizedShape shapes[TYPE_KIND_COUNT] = {
    [TYPE_COOPERATIVE_MATRIX] = {true, 4, 4, {GL_KHR_cooperative_matrix}},
    [TYPE_COOPERATIVE_MATRIX_NV] = {false, 4, 4, {GL_NV_cooperative_matrix, GL_NV_integer_cooperative_matrix}},
    [TYPE_COOPERATIVE_VECTOR] = {true, 1, 1, {GL_NV_cooperative_vector}},
    [TYPE_LONG_VECTOR] = {true, 1, 1, {GL_EXT_long_vector}},
    [TYPE_TENSOR_LAYOUT] = {false, 1, 2, {GL_NV_cooperative_matrix2}},
    [TYPE_TENSOR_VIEW] = {false, 1, 7, {GL_NV_cooperative_matrix2}},
    [TYPE_TENSOR] = {true, 1, 1, {GL_ARM_tensors}},
};

static bool forbid(Glsl *glsl, const TypeSyntax *syntax, bool condition, const char *message)
{
    return glsl_forbid(glsl, condition, syntax->at, syntax->path->name->text, message);
}

static void check_tensor_scalar(Glsl *glsl, Location at, Scalar scalar)
{
    static const Extension extensions[SCALAR_COUNT] = {
        [SCALAR_BFLOAT16] = GL_ARM_tensors_bfloat16,
        [SCALAR_FLOAT_E5M2] = GL_ARM_tensors_float_e5m2,
        [SCALAR_FLOAT_E4M3] = GL_ARM_tensors_float_e4m3,
    };
    if (extensions[scalar])
        glsl_require_extension(glsl, at, ANY_OF(extensions[scalar]), scalar_name(scalar));
}

static bool set_component(Glsl *glsl, const TypeSyntax *syntax, const TemplateArgument *argument, Type *type)
{
    if (forbid(glsl, syntax, !argument || !argument->type, "its first parameter must be a type"))
        return false;
    const Type *component = glsl_type(glsl, argument->type);
    if (type_is_error(component))
        return false;
    if (component->kind == TYPE_SPIRV && type->kind == TYPE_COOPERATIVE_MATRIX) {
        type->element = component;
        return true;
    }
    bool takes_bool = type->kind == TYPE_LONG_VECTOR || type->kind == TYPE_TENSOR;
    type->scalar = component->scalar;
    if (type->kind == TYPE_TENSOR)
        check_tensor_scalar(glsl, syntax->at, component->scalar);
    return !forbid(glsl, syntax, component->kind != TYPE_SCALAR || (component->scalar == SCALAR_BOOL && !takes_bool),
                   "its components must be of a numeric scalar type");
}

/* fcoopmatNV<16, ...> has its scalar type from its name and its first parameter. */
static bool take_width(Glsl *glsl, const TypeSyntax *syntax, Type *type, TypeParameters *parameters)
{
    char letter = syntax->path->name->text[0];
    uint32_t bits = parameters->values.items[0].size;
    parameters->values.items++;
    parameters->values.count--;
    parameters->values.capacity--;
    if (letter == 'f') {
        type->scalar = bits == 16 ? SCALAR_FLOAT16 : bits == 32 ? SCALAR_FLOAT : SCALAR_DOUBLE;
        return !forbid(glsl, syntax, bits != 16 && bits != 32 && bits != 64,
                       "its first parameter must be 16, 32 or 64");
    }
    if (forbid(glsl, syntax, bits != 8 && bits != 16 && bits != 32, "its first parameter must be 8, 16 or 32"))
        return false;
    type->scalar = scalar_integer(bits, letter == 'i');
    return true;
}

/* A tensor layout's clamp mode and a view's flag default to 0, and its permutation to 0, 1, 2, ... */
static void add_defaults(Glsl *glsl, const ParameterizedShape *shape, TypeParameters *parameters)
{
    for (uint32_t index = parameters->values.count; index < shape->most; index++)
        vector_push(glsl->arena, &parameters->values, (Extent){.size = index < 2 ? 0 : index - 2});
}

static bool check_scope(Glsl *glsl, const TypeSyntax *syntax, const Extent *scope)
{
    enum { WORKGROUP = 2, SUBGROUP = 3 };
    bool exists = scope->size == SUBGROUP || (scope->size == WORKGROUP && stage_is(glsl->stage, IN_WORKGROUP_STAGES));
    return !forbid(glsl, syntax, !scope->specialized && !exists,
                   "its scope must be gl_ScopeSubgroup, or gl_ScopeWorkgroup in a stage that has workgroups");
}

static bool check_values(Glsl *glsl, const TypeSyntax *syntax, Type *type, TypeParameters *parameters)
{
    enum { USE_INDEX = 3, GREATEST_USE = 2 };
    const Extent *values = parameters->values.items;
    if (type->kind == TYPE_COOPERATIVE_MATRIX_NV)
        return take_width(glsl, syntax, type, parameters) && check_scope(glsl, syntax, &values[1]);
    if (type->kind == TYPE_COOPERATIVE_MATRIX)
        return !forbid(glsl, syntax, values[USE_INDEX].size > GREATEST_USE,
                       "its last parameter must be a gl_MatrixUse constant") &&
               check_scope(glsl, syntax, &values[0]);
    return !forbid(glsl, syntax, values[0].size == 0 && !values[0].specialized, "its size or rank must be at least 1");
}

const Type *glsl_parameterized_type(Glsl *glsl, const TypeSyntax *syntax)
{
    Type *type = arena_clone(glsl->arena, syntax->keyword);
    const ParameterizedShape *shape = &shapes[type->kind];
    assert(shape->most > 0);
    const TemplateArgument *arguments = syntax->path->arguments;
    glsl_require_extension(glsl, syntax->at, shape->extensions, syntax->path->name->text);
    if (shape->takes_type) {
        if (!set_component(glsl, syntax, arguments, type))
            return type_error();
        arguments = arguments->next;
    }
    TypeParameters *parameters = arena_new(glsl->arena, TypeParameters);
    list_each (const TemplateArgument, argument, arguments) {
        if (forbid(glsl, syntax, !argument->value, "takes a number here, not a type"))
            return type_error();
        Extent value = glsl_extent(glsl, argument->value, 0, "a type parameter");
        vector_push(glsl->arena, &parameters->values, value);
    }
    if (forbid(glsl, syntax, parameters->values.count < shape->fewest, "too few type parameters") ||
        forbid(glsl, syntax, parameters->values.count > shape->most, "too many type parameters"))
        return type_error();
    add_defaults(glsl, shape, parameters);
    type->parameters = parameters;
    return check_values(glsl, syntax, type, parameters) ? type : type_error();
}
