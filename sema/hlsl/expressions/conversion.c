/* Implicit conversions, casts and constructors, and how glslang ranks the conversions. */
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

/* glslang prefers the overload whose scalar lies nearest on this line. */
static const uint8_t scalar_positions[SCALAR_COUNT] = {
    [SCALAR_BOOL] = 1,   [SCALAR_INT16] = 7,   [SCALAR_UINT16] = 8,   [SCALAR_INT] = 10,    [SCALAR_UINT] = 11,
    [SCALAR_INT64] = 20, [SCALAR_UINT64] = 21, [SCALAR_FLOAT16] = 95, [SCALAR_FLOAT] = 100, [SCALAR_DOUBLE] = 110,
};

_Static_assert(SHAPE_SAME < SHAPE_REGROUPED && SHAPE_REGROUPED < SHAPE_SPLAT && SHAPE_SPLAT < SHAPE_TRUNCATED &&
                   SHAPE_TRUNCATED < SHAPE_TRUNCATED_TO_SCALAR,
               "overload resolution prefers the lesser change");

/* A vector, or a matrix of one row or one column. */
static bool is_line(const Type *type)
{
    return type->rows == 1 || type->columns == 1;
}

ShapeChange hlsl_shape_change(const Type *from, const Type *to)
{
    assert(type_is_numeric(from) && type_is_numeric(to));
    uint32_t given = component_count(from);
    uint32_t needed = component_count(to);
    if (from->kind == to->kind && from->rows == to->rows && from->columns == to->columns)
        return SHAPE_SAME;
    if (given == 1)
        return needed == 1 ? SHAPE_REGROUPED : SHAPE_SPLAT;
    if (to->kind == TYPE_SCALAR)
        return SHAPE_TRUNCATED_TO_SCALAR;
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX)
        return from->rows >= to->rows && from->columns >= to->columns ? SHAPE_TRUNCATED : SHAPE_IMPOSSIBLE;
    if (given == needed)
        return SHAPE_REGROUPED;
    return given > needed && (needed == 1 || (is_line(from) && is_line(to))) ? SHAPE_TRUNCATED : SHAPE_IMPOSSIBLE;
}

/* A matrix that SPIR-V has no type for, such as int3x3 or float1x4. */
static bool is_foreign_matrix(const Type *type)
{
    return type->kind == TYPE_MATRIX && !hlsl_is_native_matrix(type);
}

/* A matrix from the first rows of another, each converted to a row of the type. */
static Node *convert_rows(Hlsl *hlsl, Node *matrix, const Type *to)
{
    Location at = matrix->at;
    Node *prelude = NULL;
    Node *rows[MAX_COMPONENTS];
    matrix = hlsl_evaluate_once(hlsl, matrix, &prelude);
    for (uint32_t index = 0; index < to->columns; index++)
        rows[index] =
            hlsl_convert(hlsl, at, hlsl_part(hlsl, at, node_copy(hlsl->arena, matrix), index), type_part(to, 0));
    return hlsl_after(hlsl, prelude, build_constructor(&hlsl->sema, at, to, rows, to->columns));
}

Node *hlsl_convert_scalar(Hlsl *hlsl, Node *node, Scalar to)
{
    const Type *from = node->type;
    if (from->scalar == to || node_is_error(node))
        return scalar_is_float(to) ? hlsl_settled(hlsl, node) : node;
    Node *converted = hlsl_literal_as(hlsl, node, to);
    if (!converted)
        converted = hlsl_intrinsic_as(node, to);
    if (converted)
        return converted;
    const Type *type = type_with_scalar(hlsl->arena, from, to);
    if (node->kind != NODE_CONSTANT && (is_foreign_matrix(from) || is_foreign_matrix(type)))
        return convert_rows(hlsl, node, type);
    converted = hlsl_rounded(hlsl, build_conversion(&hlsl->sema, node, to));
    if (from->kind == TYPE_VECTOR && from->rows == 1) /* glslang's conversions make a scalar of a float1 */
        converted->type = type_scalar(to);
    return converted;
}

static Node *splat_matrix(Hlsl *hlsl, Node *scalar, const Type *type)
{
    Location at = scalar->at;
    Node *prelude = NULL;
    if (!hlsl_can_repeat(hlsl, scalar))
        scalar = hlsl_evaluate_once(hlsl, scalar, &prelude);
    Node *copies[MAX_COMPONENTS * MAX_COMPONENTS];
    for (uint32_t index = 0; index < component_count(type); index++)
        copies[index] = node_copy(hlsl->arena, scalar);
    return hlsl_after(hlsl, prelude, hlsl_construct(hlsl, at, type, copies, component_count(type)));
}

static Node *reshaped(Hlsl *hlsl, Location at, Node *node, const Type *to, ShapeChange change)
{
    const Type *from = node->type;
    if (change == SHAPE_SPLAT && from->kind == TYPE_MATRIX)
        return reshaped(hlsl, at, hlsl_matrix_component(hlsl, at, node, 0, 0), to, change);
    if (change == SHAPE_SPLAT && node->kind == NODE_CONSTANT)
        return build_filled(&hlsl->sema, at, to, *node->values);
    if (change == SHAPE_SPLAT && to->kind == TYPE_MATRIX)
        return splat_matrix(hlsl, node, to);
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX && (is_foreign_matrix(from) || is_foreign_matrix(to)))
        return convert_rows(hlsl, node, to);
    if (is_foreign_matrix(from) || is_foreign_matrix(to))
        return hlsl_regroup(hlsl, at, to, &node, 1);
    return build_constructor(&hlsl->sema, at, to, &node, 1);
}

Node *hlsl_reshape(Hlsl *hlsl, Node *node, const Type *shape, const Qualifiers *qualifiers)
{
    ShapeChange change = hlsl_shape_change(node->type, shape);
    if (change == SHAPE_SAME || change == SHAPE_IMPOSSIBLE)
        return change == SHAPE_SAME ? node : NULL;
    Node *result = reshaped(hlsl, node->at, node, type_with_scalar(hlsl->arena, shape, node->type->scalar), change);
    /* glslang gives the constructor all the qualifiers of whatever lent its shape. */
    bool is_plain = result->kind == NODE_LIST && result->operation == OP_CONSTRUCT && !result->qualifiers->flags;
    if (is_plain && !(qualifiers->flags & (QUAL_SPEC_CONSTANT | QUAL_NONUNIFORM)))
        result->qualifiers = qualifiers;
    return result;
}

/* Arrays convert to one another only by a cast, but an unsized array of resources takes any length. */
static bool fits_unsized(const Type *from, const Type *to)
{
    return from->kind == TYPE_ARRAY && type_is_unsized(to) && type_equal(from->element, to->element);
}

bool hlsl_converts(const Type *from, const Type *to)
{
    if (type_is_numeric(from) && type_is_numeric(to))
        return hlsl_shape_change(from, to) != SHAPE_IMPOSSIBLE;
    return type_equal(from, to) || fits_unsized(from, to) || hlsl_derives_from(from, to) ||
           hlsl_descriptor_converts(from, to);
}

static bool is_aggregate(const Type *type)
{
    return (type->kind == TYPE_ARRAY && !type_is_unsized(type)) || type->kind == TYPE_STRUCT;
}

/* An implicit elementwise conversion, between structs or arrays that have as many scalars. */
static bool converts_flat(const Hlsl *hlsl, const Type *from, const Type *to)
{
    if (!is_aggregate(from) || !is_aggregate(to))
        return false;
    bool is_between_structs = from->kind == TYPE_STRUCT && to->kind == TYPE_STRUCT;
    if (!(is_between_structs ? hlsl->conventions.flat_conversions : hlsl->conventions.flat_array_conversions))
        return false;
    return MAX(type_scalar_count(from), type_scalar_count(to)) <= LIMIT_OBJECT_SCALARS &&
           hlsl_flat_count(from) == hlsl_flat_count(to);
}

/* An out parameter of a base's type writes that part of a derived argument. glslang converts no argument elementwise.
 */
static bool passes(Sema *sema, Location at, const Type *from, const Type *to)
{
    (void)at;
    const Hlsl *hlsl = hlsl_of(sema);
    return hlsl_converts(from, to) || hlsl_derives_from(to, from) ||
           (hlsl->conventions.flat_array_conversions && converts_flat(hlsl, from, to));
}

static uint32_t scalar_distance(Scalar from, Scalar to)
{
    return (uint32_t)MAX(scalar_positions[from], scalar_positions[to]) -
           MIN(scalar_positions[from], scalar_positions[to]);
}

static bool converts_better(Sema *sema, const Type *from, const Type *to, const Type *other)
{
    (void)sema;
    if (type_equal(to, other) || type_equal(from, other))
        return false;
    if (type_equal(from, to))
        return true;
    if (!type_is_numeric(from) || !type_is_numeric(to) || !type_is_numeric(other))
        return hlsl_converts(from, to) && (hlsl_derives_from(to, other) || !hlsl_converts(from, other));
    ShapeChange change = MAX(hlsl_shape_change(from, to), SHAPE_REGROUPED);
    ShapeChange other_change = MAX(hlsl_shape_change(from, other), SHAPE_REGROUPED);
    if (change != other_change)
        return change < other_change;
    if (to->scalar == other->scalar)
        return hlsl_shape_change(from, to) < hlsl_shape_change(from, other);
    return scalar_distance(from->scalar, to->scalar) < scalar_distance(from->scalar, other->scalar);
}

/* A buffer's block is named after its variable, which says nothing of its type. */
static const char *spell_type(Arena *arena, const Type *type)
{
    const HlslWord *word = hlsl_buffer_word(type);
    if (!word)
        return type_hlsl_spelling(arena, type);
    Text text = {.arena = arena};
    const char *access = word->class_ == HLSL_APPEND_BUFFER    ? "Append"
                         : word->class_ == HLSL_CONSUME_BUFFER ? "Consume"
                         : word->ordered                       ? "RasterizerOrdered"
                         : word->writable                      ? "RW"
                                                               : "";
    if (word->class_ == HLSL_BYTE_BUFFER)
        text_format(&text, "%sByteAddressBuffer", access);
    else
        text_format(&text, "%sStructuredBuffer<%s>", access, type_hlsl_spelling(arena, type_part(type, 0)->element));
    return text_string(&text);
}

const LanguageRules hlsl_rules = {
    .spell_type = spell_type,
    .converts = passes,
    .converts_better = converts_better,
    .compares_components = true,
};

/* The struct itself from something that derives from it, or from a ConstantBuffer<T> of it. */
static Node *as_struct(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    Node *part = hlsl_base_part(hlsl, at, node, hlsl_struct_scope(to));
    if (type_equal(part->type, to))
        return part;
    Node *prelude = NULL;
    uint32_t count = type_part_count(to);
    Node **members = arena_array(&hlsl->context->scratch, Node *, count);
    part = hlsl_evaluate_once(hlsl, part, &prelude);
    for (uint32_t index = 0; index < count; index++)
        members[index] = hlsl_part(hlsl, at, node_copy(hlsl->arena, part), index);
    return hlsl_after(hlsl, prelude, build_constructor(&hlsl->sema, at, to, members, count));
}

static Node *convert(Hlsl *hlsl, Location at, Node *node, const Type *to, const Qualifiers *qualifiers)
{
    const Type *from = node->type;
    Node *resource = type_is_numeric(to) ? NULL : hlsl_heap_resource(hlsl, at, node, to, qualifiers);
    if (resource)
        return resource;
    if (from == to)
        return node;
    if (type_is_error(from) || type_is_error(to))
        return node_error(hlsl->arena, at);
    if (!hlsl_converts(from, to))
        return NULL;
    if (type_is_numeric(to))
        return hlsl_reshape(hlsl, hlsl_convert_scalar(hlsl, node, to->scalar), to, qualifiers);
    return to->kind != TYPE_STRUCT || type_equal(from, to) ? node : as_struct(hlsl, at, node, to);
}

Node *hlsl_convert(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    return convert(hlsl, at, node, to, TEMPORARY);
}

Node *hlsl_convert_to(Hlsl *hlsl, Location at, const char *token, Node *node, const Type *to,
                      const Qualifiers *qualifiers)
{
    Node *converted = convert(hlsl, at, node, to, qualifiers);
    if (!converted && converts_flat(hlsl, node->type, to))
        return hlsl_regroup(hlsl, at, to, &node, 1);
    return converted
               ? converted
               : sema_error(&hlsl->sema, at, token ? token : sema_spell(&hlsl->sema, to), "cannot convert '%s' to '%s'",
                            sema_spell(&hlsl->sema, node->type), sema_spell(&hlsl->sema, to));
}

static Node *numeric_cast(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    ShapeChange change = hlsl_shape_change(node->type, to);
    if (change == SHAPE_IMPOSSIBLE) {
        bool has_enough = component_count(node->type) >= component_count(to) && to->kind != TYPE_MATRIX;
        return has_enough ? hlsl_regroup(hlsl, at, to, &node, 1) : NULL;
    }
    Node *converted = hlsl_convert_scalar(hlsl, node, to->scalar);
    if (converted->type == to)
        return converted;
    return reshaped(hlsl, at, converted, to, hlsl_shape_change(converted->type, to));
}

static Node *aggregate_cast(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    const Type *from = node->type;
    if (!(type_is_numeric(from) || is_aggregate(from) || hlsl_struct_scope(from)) ||
        !(type_is_numeric(to) || is_aggregate(to)))
        return NULL;
    if (!sema_check_object_size(&hlsl->sema, at, from) || !sema_check_object_size(&hlsl->sema, at, to))
        return node_error(hlsl->arena, at);
    if (is_single_component(from))
        return hlsl_fill(hlsl, at, to, node);
    Node *by_words = hlsl_cast_words(hlsl, at, to, node);
    if (by_words)
        return by_words;
    return hlsl_flat_count(from) >= hlsl_flat_count(to) ? hlsl_regroup(hlsl, at, to, &node, 1) : NULL;
}

/* Between a vk::BufferPointer and its address. */
static Node *pointer_cast(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    const Type *address = type_scalar(SCALAR_UINT64);
    if (to->kind == TYPE_REFERENCE && node->type->kind == TYPE_SCALAR && scalar_is_integer(node->type->scalar))
        return node_unary(hlsl->arena, at, OP_UINT64_TO_POINTER, to, hlsl_convert(hlsl, at, node, address));
    if (to != address && to != type_scalar(SCALAR_BOOL))
        return NULL;
    return hlsl_convert(hlsl, at, node_unary(hlsl->arena, at, OP_POINTER_TO_UINT64, address, node), to);
}

Node *hlsl_cast(Hlsl *hlsl, Location at, Node *node, const Type *to)
{
    if (node_is_error(node) || type_is_error(to))
        return node_error(hlsl->arena, at);
    if (to->kind == TYPE_VOID)
        return node_list(hlsl->arena, at, OP_SEQUENCE, to, &node, 1);
    Node *result = NULL;
    if (type_is_numeric(node->type) && type_is_numeric(to))
        result = numeric_cast(hlsl, at, node, to);
    else
        result = hlsl_convert(hlsl, at, node, to);
    if (!result && (node->type->kind == TYPE_REFERENCE || to->kind == TYPE_REFERENCE))
        result = pointer_cast(hlsl, at, node, to);
    if (!result)
        result = aggregate_cast(hlsl, at, node, to);
    return result ? result
                  : sema_error(&hlsl->sema, at, sema_spell(&hlsl->sema, to), "cannot cast '%s' to this type",
                               sema_spell(&hlsl->sema, node->type));
}

/* Whether each argument converts to the part of the struct or array that it stands for. */
static bool gives_parts(const Type *type, Node *const *arguments, uint32_t count)
{
    const HlslScope *scope = hlsl_struct_scope(type);
    if (count != type_part_count(type) || (scope && scope->has_bitfields))
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (!hlsl_converts(arguments[index]->type, type_part(type, index)))
            return false;
    return true;
}

/* Whether SPIR-V can take the arguments as they are, once their scalars are converted. */
static bool constructs_directly(const Type *type, Node *const *arguments, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++)
        if (!type_is_numeric(arguments[index]->type) || arguments[index]->type->kind == TYPE_MATRIX)
            return false;
    return type_is_numeric(type) && !is_foreign_matrix(type);
}

Node *hlsl_construct(Hlsl *hlsl, Location at, const Type *type, Node **arguments, uint32_t count)
{
    Sema *sema = &hlsl->sema;
    uint64_t given = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (node_is_error(arguments[index]) || !sema_check_object_size(sema, at, arguments[index]->type))
            return node_error(hlsl->arena, at);
        given += hlsl_flat_count(arguments[index]->type);
    }
    if (is_aggregate(type) && gives_parts(type, arguments, count)) {
        for (uint32_t index = 0; index < count; index++)
            arguments[index] = hlsl_convert(hlsl, at, hlsl_whole(hlsl, arguments[index]), type_part(type, index));
        return build_constructor(sema, at, type, arguments, count);
    }
    if (type_is_error(type) || !sema_check_object_size(sema, at, type))
        return node_error(hlsl->arena, at);
    if (count == 0 && type->kind == TYPE_RAY_QUERY)
        return node_symbol(hlsl->arena, at, sema_temporary(sema, at, "@query", type, TEMPORARY));
    if (count == 1)
        return hlsl_cast(hlsl, at, arguments[0], type);
    uint64_t needed = hlsl_flat_count(type);
    /* glslang lets the last argument have components to spare. */
    uint64_t before_last = count ? given - hlsl_flat_count(arguments[count - 1]->type) : 0;
    if (given < needed || (given > needed && (hlsl->conventions.strict || before_last >= needed)))
        return sema_error(sema, at, sema_spell(sema, type), "the constructor needs %llu components, and has %llu",
                          (unsigned long long)needed, (unsigned long long)given);
    if (!constructs_directly(type, arguments, count))
        return hlsl_regroup(hlsl, at, type, arguments, count);
    for (uint32_t index = 0; index < count; index++)
        arguments[index] = hlsl_convert_scalar(hlsl, arguments[index], type->scalar);
    return build_constructor(sema, at, type, arguments, count);
}
