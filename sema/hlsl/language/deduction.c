/* Deduces a template's arguments by matching the syntax of its parameters against the types that it is given. */
#include "sema/hlsl/language/deduction.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"

static TemplateValue *value_named(const HlslTemplate *template, TemplateValue *values, const Name *name)
{
    list_each (const TemplateParameter, parameter, template->parameters) {
        if (parameter->name == name)
            return values;
        values++;
    }
    return NULL;
}

static TemplateValue type_value(const Type *type)
{
    return (TemplateValue){.declared.type = type};
}

static TemplateValue integer_value(int64_t integer)
{
    return (TemplateValue){.declared.type = type_scalar(SCALAR_INT), .integer = integer, .is_integer = true};
}

static bool deduce(TemplateValue *value, const TemplateValue *actual)
{
    if (!value || value->is_stated)
        return true;
    if (!value->declared.type) {
        *value = *actual;
        value->is_stated = false;
        return true;
    }
    return actual->is_integer ? value->integer == actual->integer
                              : type_equal(value->declared.type, actual->declared.type);
}

static bool deduce_integer(const HlslTemplate *template, TemplateValue *values, const Expr *pattern,
                           const TemplateValue *actual)
{
    return !pattern || pattern->kind != EXPR_NAME || deduce(value_named(template, values, pattern->name), actual);
}

bool hlsl_is_bare_name(const TypeSyntax *type)
{
    return type->kind == TYPE_SYNTAX_NAMED && !type->arrays && !type->path->next && !type->path->has_arguments;
}

bool hlsl_deduce_arguments(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values,
                           const TemplateArgument *patterns, const TemplateValue *actual, uint32_t count)
{
    for (uint32_t index = 0; patterns && index < count; index++, patterns = patterns->next) {
        bool fits = true;
        if (actual[index].is_integer)
            fits = deduce_integer(template, values, patterns->value, &actual[index]);
        else if (patterns->type)
            fits = hlsl_is_bare_name(patterns->type)
                       ? deduce(value_named(template, values, patterns->type->path->name), &actual[index])
                       : hlsl_deduce_type(hlsl, template, values, patterns->type, NULL, actual[index].declared.type,
                                          actual[index].declared.qualifiers.source);
        if (!fits)
            return false;
    }
    return true;
}

/* What would stand between the <> of a built-in type to give `type`. Returns how many values that is. */
static uint32_t builtin_arguments(const Type *type, TemplateValue *arguments)
{
    if (type_is_numeric(type)) {
        arguments[0] = type_value(type_scalar(type->scalar));
        arguments[1] = integer_value(type->kind == TYPE_MATRIX ? type->columns : type->rows);
        arguments[2] = integer_value(type->rows);
        return 3;
    }
    if (type->kind == TYPE_ARRAY) {
        arguments[0] = type_value(type->element);
        arguments[1] = integer_value(type->extent->size);
        return 2;
    }
    const HlslScope *scope = hlsl_struct_scope(type);
    if (hlsl_buffer_word(type))
        arguments[0] = type_value(type_part(type, 0)->element);
    else
        arguments[0] = type_value(scope ? scope->type : type->element);
    return arguments[0].declared.type ? 1 : 0;
}

static bool deduce_dimensions(const HlslTemplate *template, TemplateValue *values, const ArraySyntax *arrays,
                              const Type **actual)
{
    for (; arrays; arrays = arrays->next, *actual = (*actual)->element) {
        if ((*actual)->kind != TYPE_ARRAY)
            return false;
        TemplateValue size = integer_value((*actual)->extent->size);
        if (!deduce_integer(template, values, arrays->size, &size))
            return false;
    }
    return true;
}

bool hlsl_deduce_type(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values, const TypeSyntax *pattern,
                      const ArraySyntax *arrays, const Type *actual, const SourceType *source)
{
    if (!deduce_dimensions(template, values, arrays, &actual) ||
        !deduce_dimensions(template, values, pattern->arrays, &actual))
        return false;
    if (!pattern->path)
        return true;
    const Path *last = path_last(pattern->path);
    TemplateValue arguments[3];
    if (pattern->kind == TYPE_SYNTAX_KEYWORD) {
        uint32_t count = builtin_arguments(actual, arguments);
        if (count)
            arguments[0].declared =
                hlsl_lowered(hlsl, hlsl_source_type(hlsl, arguments[0].declared.type, source_content(source)));
        return hlsl_deduce_arguments(hlsl, template, values, last->arguments, arguments, count);
    }
    const HlslScope *scope = hlsl_struct_scope(actual);
    if (!last->has_arguments) {
        arguments[0] =
            (TemplateValue){hlsl_lowered(hlsl, hlsl_source_type(hlsl, scope ? scope->type : actual, source))};
        return pattern->path->next || deduce(value_named(template, values, last->name), arguments);
    }
    while (scope && !(scope->template && scope->template->name == last->name))
        scope = scope->base;
    return !scope || hlsl_deduce_arguments(hlsl, template, values, last->arguments, scope->arguments,
                                           scope->template->parameter_count);
}
