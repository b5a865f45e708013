/* GLSL's constructors of numbers, arrays and structs, and the initializer lists that stand for them. */
#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/operand.h"
#include "sema/qualify.h"

static Node *refuse(Glsl *glsl, Location at, const Type *type, const char *reason)
{
    return sema_error(&glsl->sema, at, sema_spell(&glsl->sema, type), "%s", reason);
}

static bool has_specialized_size(const Type *type)
{
    return !type_is_numeric(type) && type->parameters->values.items[0].specialized;
}

/* Where a specialization constant gives it, its default. */
static uint32_t component_count(const Type *type)
{
    return type_is_numeric(type) ? type->rows * type->columns : type->parameters->values.items[0].size;
}

static bool has_components(const Type *type)
{
    return type_is_numeric(type) || type->kind == TYPE_LONG_VECTOR || type->kind == TYPE_COOPERATIVE_VECTOR;
}

/* What is wrong with the number of components, or NULL. */
static const char *count_components(const Type *type, Node *const *arguments, uint32_t count)
{
    uint64_t needed = component_count(type);
    uint64_t given = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Type *argument = arguments[i]->type;
        if (type->kind == TYPE_MATRIX && argument->kind == TYPE_MATRIX)
            return count > 1 ? "a matrix constructed from a matrix takes no other argument" : NULL;
        if (has_specialized_size(type) || (has_specialized_size(argument) && !type_is_numeric(type)))
            return NULL;
        if (given >= needed)
            return "too many arguments";
        given += component_count(argument);
    }
    bool is_splat = given == 1 && !has_specialized_size(arguments[0]->type);
    return is_splat || given >= needed ? NULL : "not enough data provided for construction";
}

static Scalar widened(Scalar scalar)
{
    return scalar_is_float(scalar) ? SCALAR_FLOAT : scalar_integer(32, scalar_is_signed(scalar));
}

/* The storage extensions convert only between the widths of one kind of number, and have no composites to construct
   or constants to fold to: a vector is made in 32 bits and then narrowed. */
static Node *construct_storage_only(Glsl *glsl, Location at, const Type *type, Node *argument)
{
    Sema *sema = &glsl->sema;
    Scalar wide = widened(type->scalar);
    const Type *wide_type = type_with_scalar(glsl->arena, type, wide);
    if (argument->type->scalar == type->scalar)
        return build_constructor(sema, at, type, &argument, 1);
    if (!glsl_has_arithmetic(glsl, at, argument->type->scalar))
        argument = build_explicit_conversion(sema, argument, widened(argument->type->scalar));
    if (argument->type != wide_type) {
        Node *converted = build_explicit_conversion(sema, argument, wide);
        argument = converted->type == wide_type ? converted : build_constructor(sema, at, wide_type, &converted, 1);
    }
    return build_unfolded_conversion(sema, argument, type->scalar);
}

_Static_assert(SCALAR_BOOL == SCALAR_NONE + 1 && SCALAR_DOUBLE + 1 == SCALAR_BFLOAT16,
               "constructs_from compares scalars");

static bool constructs_from(const Type *type, const Type *argument)
{
    if (!has_components(argument) || (argument->kind == TYPE_COOPERATIVE_VECTOR && type_is_numeric(type)))
        return false;
    /* The float types past double have no comparisons or selections, which a conversion with bool takes. */
    bool involves_bool = MIN(type->scalar, argument->scalar) == SCALAR_BOOL;
    return !involves_bool || MAX(type->scalar, argument->scalar) <= SCALAR_DOUBLE;
}

static bool check_component_argument(Glsl *glsl, Location at, const Type *type, const Node *argument)
{
    if (!constructs_from(type, argument->type)) {
        sema_error(&glsl->sema, at, sema_spell(&glsl->sema, type), "cannot be constructed from '%s'",
                   glsl_spell(glsl, argument));
        return false;
    }
    Scalar from = argument->type->scalar;
    if (scalar_is_microscaling(type->scalar) && from != type->scalar && argument->kind != NODE_CONSTANT) {
        refuse(glsl, at, type, "only a constant can be converted to this type");
        return false;
    }
    if (type->kind == TYPE_MATRIX && argument->type->kind == TYPE_MATRIX)
        glsl_require(glsl, at, 120, 100, NULL, "constructing a matrix from a matrix");
    bool same_kind = scalar_is_float(from) ? scalar_is_float(type->scalar) : scalar_is_integer(type->scalar);
    return same_kind || !glsl_has_arithmetic(glsl, at, type->scalar) ||
           glsl_check_arithmetic(glsl, at, argument->type, "constructor");
}

static Node *construct_components(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    assert(count > 0 && has_components(type));
    for (uint32_t i = 0; i < count; i++)
        if (!check_component_argument(glsl, at, type, arguments[i]))
            return glsl_failed(glsl, at);
    const char *problem = count_components(type, arguments, count);
    if (problem)
        return refuse(glsl, at, type, problem);
    /* There are no matrices of integers to convert to. */
    Node **last = &arguments[count - 1];
    bool flattens_matrix =
        (*last)->type->kind == TYPE_MATRIX && (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR);
    if (flattens_matrix && (*last)->type->scalar != type->scalar)
        *last = build_constructor(&glsl->sema, at, type_with_scalar(glsl->arena, type, (*last)->type->scalar), last, 1);
    if (type_is_numeric(type) && !glsl_has_arithmetic(glsl, at, type->scalar)) {
        if (count == 1)
            return construct_storage_only(glsl, at, type, arguments[0]);
        glsl_check_arithmetic(glsl, at, type, "constructor");
    }
    Node *node = build_constructor(&glsl->sema, at, type, arguments, count);
    if (count > 1 && type_is_numeric(type))
        merge_list_precision(&glsl->sema, node);
    return node;
}

/* The element type, with its unsized dimensions taken from a value's. */
static const Type *sized_like(Arena *arena, const Type *element, const Type *value)
{
    if (element->kind != TYPE_ARRAY || value->kind != TYPE_ARRAY)
        return element;
    const Type *inner = sized_like(arena, element->element, value->element);
    if (inner == element->element && element->extent->size)
        return element;
    return type_array_of_extent(arena, inner, element->extent->size ? element->extent : value->extent);
}

static const Type *sized_by_arguments(Arena *arena, const Type *type, const Node *first, uint32_t count)
{
    const Type *element = sized_like(arena, type->element, first->type);
    if (type_is_unsized(type))
        return type_array(arena, element, count);
    return element == type->element ? type : type_array_of_extent(arena, element, type->extent);
}

static Node *construct_parts(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    Sema *sema = &glsl->sema;
    if (type->kind == TYPE_ARRAY)
        type = sized_by_arguments(glsl->arena, type, arguments[0], count);
    if (count != type_part_count(type))
        return sema_error(sema, at, sema_spell(sema, type), "takes %u values, not %u", type_part_count(type), count);
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = type_part(type, i);
        Node *converted = type_is_unsized(arguments[i]->type) ? NULL : glsl_convert(glsl, at, arguments[i], part);
        if (!converted)
            return sema_error(sema, at, sema_spell(sema, type), "cannot convert value %u from '%s' to '%s'", i + 1,
                              glsl_spell(glsl, arguments[i]), sema_spell(sema, part));
        arguments[i] = converted;
    }
    if (has_components(type))
        return construct_components(glsl, at, type, arguments, count);
    glsl_check_arithmetic(glsl, at, type, "constructor");
    Node *node = build_constructor(sema, at, type, arguments, count);
    if (count > 1)
        merge_list_precision(sema, node);
    return node;
}

static Node *specialize_composite(Glsl *glsl, Location at, Node *node)
{
    if (node->kind == NODE_LIST && nodes_are_specialized(node->list.items, node->list.count) &&
        glsl_enabled(glsl, at, ANY_OF(GL_EXT_spec_constant_composites)))
        qualify_specialized(&glsl->sema, node);
    return node;
}

static Node *construct(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    if (!count)
        return refuse(glsl, at, type, "a constructor takes at least one argument");
    Node *node = glsl_construct_special(glsl, at, type, arguments, count);
    if (!node && has_components(type))
        node = construct_components(glsl, at, type, arguments, count);
    if (!node && (type->kind == TYPE_STRUCT || (type->kind == TYPE_ARRAY && !type_is_opaque(type_innermost(type)))))
        node = construct_parts(glsl, at, type, arguments, count);
    if (!node)
        return refuse(glsl, at, type, "this type has no constructor");
    return specialize_composite(glsl, at, node);
}

Node *glsl_constructor(Glsl *glsl, const Expr *expression)
{
    Location at = expression->last;
    if (expression->type->qualifiers && expression->type->qualifiers->word == WORD_NONUNIFORM)
        return glsl_nonuniform(glsl, expression);
    const Type *type = glsl_type(glsl, expression->type);
    if (type->kind == TYPE_ARRAY)
        glsl_require(glsl, expression->first, 120, 300, ANY_OF(GL_3DL_array_objects), "array constructor");
    Node **arguments = arena_array(&glsl->context->scratch, Node *, expression->argument_count);
    uint32_t count = 0;
    bool failed = type_is_error(type);
    list_each (const Expr, argument, expression->arguments) {
        arguments[count] = glsl_value(glsl, argument, "constructor");
        failed |= node_is_error(arguments[count++]);
    }
    if (failed)
        return glsl_failed(glsl, at);
    if (expression->kind == EXPR_CAST && !type_is_numeric(type) && type->kind != TYPE_REFERENCE)
        return refuse(glsl, at, type, "a typecast must be to a scalar, vector, matrix or buffer reference");
    /* Outside a function, glslang shows what is constructed from variables as a global. */
    bool is_global = !glsl->sema.function && !nodes_are_specialized(arguments, count);
    Node *node = construct(glsl, at, type, arguments, count);
    if (is_global && node->operation == OP_CONSTRUCT && node->qualifiers->storage == STORAGE_TEMPORARY)
        node->qualifiers = qualifiers_with_storage(glsl->arena, node->qualifiers, STORAGE_GLOBAL);
    return node;
}

static NOINLINE Node *braced_list(Glsl *glsl, Location at, const Expr *list, const Type *type)
{
    glsl_require(glsl, list->first, 420, 0, ANY_OF(GL_ARB_shading_language_420pack), "initializer list");
    if (type_is_error(type))
        return glsl_failed(glsl, at);
    bool has_parts = type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || has_components(type);
    if (!has_parts || type->kind == TYPE_SCALAR || !list->arguments)
        return refuse(glsl, at, type, "cannot be initialized by this list");
    if (type->kind == TYPE_STRUCT && list->argument_count != type_part_count(type))
        return refuse(glsl, at, type, "the list has the wrong number of members");

    Node **parts = arena_array(&glsl->context->scratch, Node *, list->argument_count);
    uint32_t count = 0;
    bool failed = false;
    list_each (const Expr, item, list->arguments) {
        parts[count] = glsl_initializer_at(glsl, at, item, type_part(type, count));
        failed |= node_is_error(parts[count++]);
    }
    return failed ? glsl_failed(glsl, at)
                  : specialize_composite(glsl, at, construct_parts(glsl, at, type, parts, count));
}

Node *glsl_initializer_at(Glsl *glsl, Location at, const Expr *initializer, const Type *type)
{
    if (initializer->kind == EXPR_BRACES)
        return braced_list(glsl, at, initializer, type);
    return glsl_value(glsl, initializer, "initializer");
}
