/* Template argument deduction, which matches a pattern against a term, and the partial ordering that rests on it. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

static bool deduce_parts(Hlsl *hlsl, const SourceType *const *patterns, const SourceType *const *actual, uint32_t count,
                         const SourceType **arguments)
{
    for (uint32_t index = 0; index < count; index++)
        if (!deduce(hlsl, patterns[index], actual[index], arguments))
            return false;
    return true;
}

/* T[N] fits a const array with a const T. */
static bool deduce_const_array(Hlsl *hlsl, const SourceType *pattern, const SourceType *array,
                               const SourceType **arguments)
{
    return array->kind == SOURCE_ARRAY && array->count == pattern->count &&
           deduce(hlsl, pattern->parts[0], source_const(hlsl, array->parts[0]), arguments) &&
           deduce_parts(hlsl, pattern->parts + 1, array->parts + 1, pattern->count - 1, arguments);
}

/* The template that a type is an instance of, or NULL. */
static const SourceType *template_of(Hlsl *hlsl, const SourceType *type)
{
    if (type->kind == SOURCE_INSTANCE)
        return template_term(hlsl, type->head);
    if (type->kind == SOURCE_VECTOR)
        return builtin_template(hlsl, name_of(hlsl->context, "vector"), &(HlslWord){HLSL_VECTOR_TEMPLATE});
    if (type->kind == SOURCE_MATRIX)
        return builtin_template(hlsl, name_of(hlsl->context, "matrix"), &(HlslWord){HLSL_MATRIX_TEMPLATE});
    bool has_keyword = type->kind == SOURCE_OBJECT && type->facts && type->facts->keyword;
    return has_keyword ? builtin_template(hlsl, type->facts->name, type->facts->keyword) : NULL;
}

/* C<T> fits an instance of any template with as many parameters. */
static bool deduce_template(Hlsl *hlsl, const SourceType *pattern, const SourceType *instance,
                            const SourceType **arguments)
{
    const SourceType *template = pattern->count == instance->count + 1 ? template_of(hlsl, instance) : NULL;
    return template && deduce(hlsl, pattern->parts[0], template, arguments) &&
           deduce_parts(hlsl, pattern->parts + 1, instance->parts, instance->count, arguments);
}

bool deduce(Hlsl *hlsl, const SourceType *pattern, const SourceType *actual, const SourceType **arguments)
{
    if (!pattern->is_dependent)
        return pattern == actual;
    if (pattern->kind == SOURCE_DEPENDENT)
        return true;
    if (pattern->kind == SOURCE_PARAMETER) {
        if (!arguments[pattern->number])
            arguments[pattern->number] = actual;
        return arguments[pattern->number] == actual;
    }
    if (pattern->kind == SOURCE_ARRAY && actual->kind == SOURCE_CONST)
        return deduce_const_array(hlsl, pattern, actual->parts[0], arguments);
    if (pattern->kind == SOURCE_APPLIED && actual->kind != SOURCE_APPLIED)
        return deduce_template(hlsl, pattern, actual, arguments);
    /* An object's pattern may leave out what has a default, as Texture2DMS<T> does. */
    bool has_parts = pattern->kind == SOURCE_OBJECT ? pattern->count <= actual->count : pattern->count == actual->count;
    return pattern->kind == actual->kind && pattern->head == actual->head && pattern->number == actual->number &&
           has_parts && deduce_parts(hlsl, pattern->parts, actual->parts, pattern->count, arguments);
}

bool are_of_their_kinds(const HlslTemplate *template, const SourceType *const *arguments)
{
    for (uint32_t index = 0; index < template->kinds->count; index++) {
        SourceKind wanted = template->kinds->parts[index]->kind;
        bool is_value = wanted != SOURCE_VOID && wanted != SOURCE_TEMPLATE;
        const SourceType *argument = arguments[index];
        if (argument && ((argument->kind == SOURCE_INTEGER) != is_value ||
                         (argument->kind == SOURCE_TEMPLATE) != (wanted == SOURCE_TEMPLATE)))
            return false;
    }
    return true;
}

/* Calls. */

/* Whether a parameter from `first` on can be deduced from the pattern. If none can, the argument need only convert. */
static bool deduces_from(const SourceType *pattern, uint32_t first)
{
    if (!pattern->is_dependent || pattern->kind == SOURCE_DEPENDENT)
        return false;
    if (pattern->kind == SOURCE_PARAMETER)
        return pattern->number >= first;
    for (uint32_t index = 0; index < pattern->count; index++)
        if (deduces_from(pattern->parts[index], first))
            return true;
    return false;
}

/* Box<T> fits a struct that derives from a Box, and a ConstantBuffer of either. */
static bool deduce_from_bases(Hlsl *hlsl, const SourceType *pattern, const Node *argument, const SourceType **arguments,
                              uint32_t count)
{
    size_t size = count * sizeof(const SourceType *);
    const void *before = arena_duplicate(&hlsl->context->scratch, (const void *)arguments, size);
    for (const HlslScope *scope = hlsl_struct_scope(argument->type); scope; scope = scope->base) {
        if (deduce(hlsl, pattern, hlsl_source_type(hlsl, scope->type, NULL), arguments))
            return true;
        memcpy((void *)arguments, before, size);
    }
    return false;
}

static bool deduce_from_argument(Hlsl *hlsl, const HlslTemplate *template, const SourceType *pattern,
                                 const Node *argument, const SourceType **arguments)
{
    if (argument->type->kind == TYPE_STRING || argument->type->kind == TYPE_VOID)
        return false;
    const HlslScope *scope = hlsl_struct_scope(argument->type);
    bool is_instance = pattern->kind == SOURCE_INSTANCE || pattern->kind == SOURCE_APPLIED;
    if (is_instance && scope && (scope->base || argument->type->kind == TYPE_BLOCK))
        return deduce_from_bases(hlsl, pattern, argument, arguments, template->kinds->count);
    return deduce(hlsl, pattern, hlsl_type_of(hlsl, argument), arguments);
}

/* Takes from a number what is still unknown, and leaves the rest to conversion. So max(x, 0) deduces the type of x, and
   a float4 gives a vector<T, 3> its T. */
static void deduce_loosely(Hlsl *hlsl, const SourceType *pattern, const SourceType *actual,
                           const SourceType **arguments)
{
    if (pattern->kind == SOURCE_VECTOR || pattern->kind == SOURCE_MATRIX) {
        deduce(hlsl, pattern->parts[0], source_component(actual), arguments);
        for (uint32_t index = 1; index < pattern->count; index++)
            deduce(hlsl, pattern->parts[index], index < actual->count ? actual->parts[index] : source_integer(hlsl, 1),
                   arguments);
    } else {
        deduce(hlsl, pattern, actual, arguments);
    }
}

static bool is_loose(Hlsl *hlsl, const TemplateCall *call, const SourceType *pattern, const Node *argument)
{
    bool takes_vector = pattern->kind == SOURCE_VECTOR || pattern->kind == SOURCE_MATRIX;
    return call->is_lenient && type_is_numeric(argument->type) && (takes_vector || hlsl_is_unsuffixed(hlsl, argument));
}

bool deduce_from_call(Hlsl *hlsl, const HlslTemplate *template, const TemplateCall *call, WrittenArguments arguments)
{
    const SourceType *const *patterns = template->pattern->parts;
    assert(call->count <= template->pattern->count);
    for (uint32_t index = 0; index < call->count; index++) {
        const Node *argument = call->arguments[index];
        if (deduces_from(patterns[index], arguments.count) && !is_loose(hlsl, call, patterns[index], argument) &&
            !deduce_from_argument(hlsl, template, patterns[index], argument, arguments.terms))
            return false;
    }
    for (uint32_t index = 0; call->is_lenient && index < call->count; index++)
        if (is_loose(hlsl, call, patterns[index], call->arguments[index]))
            deduce_loosely(hlsl, patterns[index], hlsl_type_of(hlsl, call->arguments[index]), arguments.terms);
    return are_of_their_kinds(template, arguments.terms);
}

/* Partial ordering. */

static bool is_all_deduced(const SourceType *pattern, const SourceType *const *arguments)
{
    if (pattern->kind == SOURCE_PARAMETER)
        return arguments[pattern->number];
    for (uint32_t index = 0; pattern->is_dependent && index < pattern->count; index++)
        if (!is_all_deduced(pattern->parts[index], arguments))
            return false;
    return true;
}

/* The special one's parameters stand for types that are like no other, since deduction binds only the pattern's. */
static bool fits_all_of(Hlsl *hlsl, const HlslTemplate *general, const HlslTemplate *special, uint32_t count)
{
    const SourceType **arguments = arena_array(&hlsl->context->scratch, const SourceType *, general->kinds->count);
    if (!deduce_parts(hlsl, general->pattern->parts, special->pattern->parts, count, arguments))
        return false;
    for (uint32_t index = 0; index < count; index++)
        if (!is_all_deduced(general->pattern->parts[index], arguments))
            return false;
    return true;
}

/* As in C++: one is more specialized than the other if the other's pattern can be deduced from its own, and not the
   reverse. So Box<Box<T>> beats Box<T>. */
bool is_more_specialized(Hlsl *hlsl, const HlslTemplate *one, const HlslTemplate *other, uint32_t count)
{
    assert(count <= one->pattern->count && count <= other->pattern->count);
    return fits_all_of(hlsl, other, one, count) && !fits_all_of(hlsl, one, other, count);
}
