/* Reads a template's arguments, and binds its parameters to them. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

const SourceType *template_term(Hlsl *hlsl, const HlslTemplate *template)
{
    const SourceType *term = source_leaf(hlsl, SOURCE_TEMPLATE, template, 0);
    source_facts(hlsl, term)->name = template->qualified_name;
    return term;
}

const SourceType *builtin_template(Hlsl *hlsl, const Name *name, const HlslWord *word)
{
    SourceFacts *facts = source_facts(hlsl, source_leaf(hlsl, SOURCE_LIST, hlsl, hlsl_keyword_class(word)));
    if (!facts->meaning) {
        Name *own = name_of(hlsl->context, name->text);
        HlslTemplate template = {TEMPLATE_BUILTIN, own, own, .word = arena_clone(hlsl->arena, word)};
        facts->meaning = arena_clone(hlsl->arena, &template);
    }
    return template_term(hlsl, facts->meaning);
}

const SourceType *named_template(Hlsl *hlsl, const TemplateArgument *argument)
{
    const TypeSyntax *type = argument->type;
    const Path *path = type ? type->path : NULL;
    if (!type && argument->value->kind == EXPR_PATH)
        path = argument->value->path;
    if (!path || path_last(path)->has_arguments)
        return NULL;
    if (type && type->kind == TYPE_SYNTAX_KEYWORD)
        return type->hlsl_word->class_ >= HLSL_VECTOR_TEMPLATE ? builtin_template(hlsl, path->name, type->hlsl_word)
                                                               : NULL;
    const HlslTemplate *template = hlsl_find_template(hlsl, path);
    return template && template->kind != TEMPLATE_VARIABLE ? template_term(hlsl, template) : NULL;
}

static NOINLINE Constant constant_of(Hlsl *hlsl, const SourceType *integer, const SourceType *type)
{
    Scalar scalar = hlsl_lowered(hlsl, type).type->scalar;
    return constant_convert(constant_integer(SCALAR_INT64, (uint64_t)integer->number), scalar);
}

static NOINLINE bool is_integral(Hlsl *hlsl, const SourceType *type)
{
    return source_component(type) == type && !scalar_is_float(hlsl_lowered(hlsl, type).type->scalar);
}

const SourceType *converted_argument(Hlsl *hlsl, const SourceType *argument, const SourceType *parameter_type)
{
    if (argument->kind != SOURCE_INTEGER || !is_integral(hlsl, parameter_type))
        return argument;
    return source_integer(hlsl, constant_of(hlsl, argument, parameter_type).integer);
}

/* f<3>() passes over a template whose parameter is an enum. Elsewhere an integer converts to one. */
static bool suits_enum(Hlsl *hlsl, const TemplateArgument *argument, const SourceType *parameter_type)
{
    if (parameter_type->kind != SOURCE_ENUM || !hlsl_frame(hlsl)->is_substituting || !argument->value)
        return true;
    return hlsl_unevaluated(hlsl, argument->value)->qualifiers->source == parameter_type;
}

static NOINLINE const SourceType *read_type(Hlsl *hlsl, Location at, const TemplateArgument *argument)
{
    HlslDeclared declared;
    hlsl_read_type_argument(hlsl, &declared, at, argument);
    return type_is_error(declared.type) ? NULL : hlsl_source_of(hlsl, &declared);
}

/* NULL after an error. */
static const SourceType *read_argument(Hlsl *hlsl, Location at, const SourceType *kind,
                                       const TemplateArgument *argument)
{
    if (kind->kind == SOURCE_VOID)
        return read_type(hlsl, at, argument);
    if (kind->kind == SOURCE_TEMPLATE) {
        const SourceType *template = named_template(hlsl, argument);
        if (!template)
            report_error(hlsl->context, at, "<", "expected a template as the template argument");
        return template;
    }
    int64_t value = 0;
    if (!hlsl_integer_argument(hlsl, at, argument, &value))
        return NULL;
    if (suits_enum(hlsl, argument, kind))
        return converted_argument(hlsl, source_integer(hlsl, value), kind);
    report_error(hlsl->context, at, "<", "expected a value of '%s' as the template argument",
                 source_spelling(hlsl, kind));
    return NULL;
}

WrittenArguments read_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template,
                                const TemplateArgument *arguments)
{
    const SourceType *kinds = template->kinds;
    WrittenArguments written = {arena_array(&hlsl->context->scratch, const SourceType *, kinds->count), 0};
    list_each (const TemplateArgument, argument, arguments) {
        if (written.count == kinds->count) {
            report_error(hlsl->context, at, template->name->text, "too many template arguments");
            return (WrittenArguments){0};
        }
        written.terms[written.count] = read_argument(hlsl, at, kinds->parts[written.count], argument);
        if (!written.terms[written.count++])
            return (WrittenArguments){0};
    }
    return written;
}

static const SourceType *read_default(Hlsl *hlsl, Location at, const HlslTemplate *template, uint32_t index)
{
    TemplateDefault fallback = template->defaults[index];
    if (!fallback.argument) {
        report_error(hlsl->context, at, template->name->text, "%s",
                     template->kind == TEMPLATE_FUNCTION ? "a template argument cannot be deduced"
                                                         : "too few template arguments");
        return NULL;
    }
    HlslScope *own = hlsl_frame(hlsl)->scope;
    if (fallback.head != own->head) {
        HlslScope *renamed = hlsl_frame(hlsl)->scope = arena_clone(hlsl->arena, own);
        renamed->head = fallback.head;
        renamed->parent = fallback.head->scope;
    }
    const SourceType *argument = read_argument(hlsl, at, template->kinds->parts[index], fallback.argument);
    hlsl_frame(hlsl)->scope = own;
    return argument;
}

/* The parameter's type may depend on those before it, as in `template<class T, T value>`. */
static NOINLINE bool bind_value(Hlsl *hlsl, HlslScope *scope, const TemplateParameter *parameter, uint32_t index,
                                const SourceType *type)
{
    if (type->is_dependent)
        type = read_type(hlsl, parameter->at, &(TemplateArgument){.type = parameter->type});
    if (!type)
        return false;
    type = source_unqualified(type);
    if (!is_integral(hlsl, type) || scope->arguments[index]->kind != SOURCE_INTEGER) {
        report_error(hlsl->context, parameter->at, "template", "a value parameter must be an integer or a bool");
        return false;
    }
    Constant value = constant_of(hlsl, scope->arguments[index], type);
    scope->arguments[index] = source_integer(hlsl, value.integer);
    if (parameter->name)
        scope->parameters[index] = hlsl_new_constant(hlsl, parameter->at, parameter->name, value, type);
    return true;
}

bool bind_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template)
{
    HlslScope *scope = hlsl_frame(hlsl)->scope;
    assert(scope->head->count == template->kinds->count);
    uint32_t index = 0;
    list_each (const TemplateParameter, parameter, scope->head->parameters) {
        if (!scope->arguments[index])
            scope->arguments[index] = read_default(hlsl, at, template, index);
        if (!scope->arguments[index])
            return false;
        if (parameter->type && !bind_value(hlsl, scope, parameter, index, template->kinds->parts[index]))
            return false;
        index++;
    }
    return true;
}

static Symbol *type_parameter(Hlsl *hlsl, const TemplateParameter *parameter, const SourceType *argument)
{
    if (argument->kind == SOURCE_TEMPLATE) {
        Symbol *symbol =
            symbol_new(hlsl->context, SYMBOL_TEMPLATE, parameter->at, parameter->name, type_error(), TEMPORARY);
        symbol->extra = (HlslTemplate *)argument->head;
        return symbol;
    }
    HlslDeclared declared = hlsl_lowered(hlsl, argument);
    return hlsl_new_type_name(hlsl, parameter->at, parameter->name, &declared, hlsl_type_scope(&declared));
}

Symbol *hlsl_find_parameter(Hlsl *hlsl, HlslScope *scope, const Name *name, NameClass class_)
{
    uint32_t index = 0;
    const TemplateParameter *parameter = scope->head->parameters;
    for (; parameter && parameter->name != name; parameter = parameter->next)
        index++;
    if (!parameter || class_ != (parameter->type ? NAME_VALUE : NAME_TYPE))
        return NULL;
    if (!parameter->type && !scope->parameters[index] && scope->arguments[index])
        scope->parameters[index] = type_parameter(hlsl, parameter, scope->arguments[index]);
    return scope->parameters[index];
}
