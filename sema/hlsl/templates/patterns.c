/* Turns the syntax under a template<...> into patterns: terms in which each parameter is a SOURCE_PARAMETER. What names
   no parameter is analysed as usual. What nothing can be deduced from, such as `T::type` or `N + 1`, becomes a
   SOURCE_DEPENDENT that mirrors its syntax, so that two declarations of one template still have the same pattern. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

/* Aliases can double a pattern at each level, and deduction walks all of it. */
enum { LARGEST_EXPANSION = 1024 };

typedef VECTOR(const SourceType *) Terms;

typedef struct PatternReader {
    Hlsl *hlsl;
    const TemplateHead *head;
    const SourceType *const *arguments; /* what its parameters stand for within an alias or a default; else NULL */
    uint32_t mentions;                  /* of its parameters, so far */
    bool needs_substitution;
    Substitution state;
} PatternReader;

static const SourceType *type_pattern(PatternReader *reader, const TypeSyntax *syntax);
static const SourceType *value_pattern(PatternReader *reader, const Expr *expression);
static const SourceType *expression_pattern(PatternReader *reader, const Expr *expression);

static void start_reading(PatternReader *reader)
{
    substitution_begin(reader->hlsl, &reader->state, reader->head, NULL);
    hlsl_frame(reader->hlsl)->is_substituting = true;
}

/* An error here is met again when the template is used. */
static void stop_reading(PatternReader *reader)
{
    hlsl_attempt_failed(reader->hlsl, reader->state.attempt);
    substitution_end(reader->hlsl, &reader->state);
}

static void add_term(const PatternReader *reader, Terms *terms, const SourceType *term)
{
    vector_push(&reader->hlsl->context->scratch, terms, term);
}

static const SourceType *compound(PatternReader *reader, SourceHead head, const Terms *parts)
{
    reader->needs_substitution |= head.kind == SOURCE_DEPENDENT || head.kind == SOURCE_OBJECT;
    return source_term(reader->hlsl, head, parts->items, parts->count);
}

static const SourceType *opaque(PatternReader *reader, const void *head, int64_t number)
{
    return compound(reader, (SourceHead){SOURCE_DEPENDENT, head, number}, &(Terms){0});
}

/* NULL unless the name is a parameter's. */
static const SourceType *parameter_pattern(PatternReader *reader, const Name *name)
{
    uint32_t index = 0;
    const TemplateParameter *parameter = reader->head->parameters;
    for (; parameter && parameter->name != name; parameter = parameter->next)
        index++;
    if (!name || !parameter || (reader->arguments && !reader->arguments[index]))
        return NULL;
    reader->mentions++;
    return reader->arguments ? reader->arguments[index] : source_leaf(reader->hlsl, SOURCE_PARAMETER, NULL, index);
}

/* Arguments. */

static bool is_parameter_name(PatternReader *reader, const TemplateArgument *argument)
{
    const Path *path = argument->type ? argument->type->path : NULL;
    return path && !path->next && parameter_pattern(reader, path->name);
}

/* `kind` is that of the parameter, or NULL if it is not known. */
static const SourceType *argument_pattern(PatternReader *reader, const TemplateArgument *argument,
                                          const SourceType *kind)
{
    Hlsl *hlsl = reader->hlsl;
    const SourceType *term = NULL;
    if (kind && kind->kind == SOURCE_TEMPLATE && !is_parameter_name(reader, argument))
        term = named_template(hlsl, argument);
    bool is_path = argument->value && argument->value->kind == EXPR_PATH;
    if (!term && is_path && kind && kind->kind == SOURCE_VOID)
        term = type_pattern(reader, &(TypeSyntax){.kind = TYPE_SYNTAX_NAMED, .path = argument->value->path});
    if (!term)
        term = argument->type ? type_pattern(reader, argument->type) : value_pattern(reader, argument->value);
    return kind ? converted_argument(hlsl, term, kind) : term;
}

/* The template may be NULL. */
static void add_arguments(PatternReader *reader, Terms *terms, const HlslTemplate *template,
                          const TemplateArgument *arguments)
{
    const SourceType *kinds = template ? template->kinds : NULL;
    uint32_t index = 0;
    list_each (const TemplateArgument, argument, arguments) {
        const SourceType *kind = kinds && index < kinds->count ? kinds->parts[index++] : NULL;
        add_term(reader, terms, argument_pattern(reader, argument, kind));
    }
}

/* Returns whether there is now one for each parameter. */
static bool add_defaults(PatternReader *reader, Terms *terms, const HlslTemplate *template)
{
    uint32_t count = template->kinds->count;
    if (terms->count >= count)
        return terms->count == count;
    const SourceType **known = arena_array(&reader->hlsl->context->scratch, const SourceType *, count);
    vector_each (index, terms)
        known[index] = terms->items[index];
    for (uint32_t index = terms->count; index < count && template->defaults[index].argument; index++) {
        PatternReader inner = {reader->hlsl, template->defaults[index].head, known};
        start_reading(&inner);
        known[index] = argument_pattern(&inner, template->defaults[index].argument, template->kinds->parts[index]);
        stop_reading(&inner);
        reader->needs_substitution |= inner.needs_substitution;
        add_term(reader, terms, known[index]);
    }
    return terms->count == count;
}

/* Paths. */

/* An alias stands for what it expands to, so T can be deduced from `Vec3<T>`. */
static const SourceType *alias_pattern(PatternReader *reader, const HlslTemplate *alias, const Terms *arguments)
{
    void **expansion = template_memory(reader->hlsl, alias, KEY_EXPANSION, arguments->items, arguments->count);
    reader->needs_substitution = true; /* it may drop an argument that is in error */
    if (!*expansion) {
        PatternReader inner = {reader->hlsl, alias->first.head, arguments->items};
        start_reading(&inner);
        *expansion = (SourceType *)type_pattern(&inner, alias->first.declaration->type);
        stop_reading(&inner);
    }
    const SourceType *pattern = *expansion;
    return pattern->open_size <= LARGEST_EXPANSION
               ? pattern
               : compound(reader, (SourceHead){SOURCE_DEPENDENT, alias, 0}, arguments);
}

static const SourceType *template_pattern(PatternReader *reader, const HlslTemplate *template, Terms *arguments)
{
    bool is_type = template->kind == TEMPLATE_STRUCT || template->kind == TEMPLATE_ALIAS;
    if (!is_type || !add_defaults(reader, arguments, template))
        return compound(reader, (SourceHead){SOURCE_DEPENDENT, template, 0}, arguments);
    if (template->kind == TEMPLATE_ALIAS)
        return alias_pattern(reader, template, arguments);
    return compound(reader, (SourceHead){SOURCE_INSTANCE, template, 0}, arguments);
}

/* T, or C<T> where C is a template template parameter. */
static const SourceType *applied_pattern(PatternReader *reader, const SourceType *parameter, const Path *step)
{
    if (!step->has_arguments)
        return parameter;
    Terms parts = {0};
    if (parameter->kind == SOURCE_TEMPLATE) {
        add_arguments(reader, &parts, parameter->head, step->arguments);
        return template_pattern(reader, parameter->head, &parts);
    }
    add_term(reader, &parts, parameter);
    add_arguments(reader, &parts, NULL, step->arguments);
    return compound(reader, (SourceHead){.kind = SOURCE_APPLIED}, &parts);
}

/* A step whose qualifiers name no parameter, and which is looked up in `scope`. NULL if it names none either. */
static const SourceType *step_pattern(PatternReader *reader, const Path *path, HlslScope *scope, const Path *step)
{
    uint32_t mentions = reader->mentions;
    const SourceType *parameter = step == path ? parameter_pattern(reader, step->name) : NULL;
    if (parameter)
        return applied_pattern(reader, parameter, step);
    bool is_searched = step->has_arguments && (scope || step == path);
    const HlslTemplate *template = is_searched ? hlsl_find_step_template(reader->hlsl, scope, step) : NULL;
    Terms parts = {0};
    if (step->operand)
        add_term(reader, &parts, expression_pattern(reader, step->operand));
    add_arguments(reader, &parts, template, step->arguments);
    if (mentions == reader->mentions)
        return NULL;
    if (template)
        return template_pattern(reader, template, &parts);
    const Name *name = hlsl_path_name(reader->hlsl, path);
    bool is_builtin = !step->next && strncmp(name->text, "vk::", strlen("vk::")) == 0;
    return compound(reader,
                    is_builtin ? (SourceHead){SOURCE_OBJECT, name, 0} : (SourceHead){SOURCE_DEPENDENT, step->name, 0},
                    &parts);
}

/* NULL if it names no parameter. */
static const SourceType *path_pattern(PatternReader *reader, const Path *path)
{
    HlslScope *scope = NULL;
    const SourceType *term = NULL;
    list_each (const Path, step, path) {
        if (term) {
            Terms parts = {0};
            add_term(reader, &parts, term);
            add_arguments(reader, &parts, NULL, step->arguments);
            term = compound(reader, (SourceHead){SOURCE_DEPENDENT, step->name, 0}, &parts);
            continue;
        }
        term = step_pattern(reader, path, scope, step);
        if (!term && step->next && (scope || step == path))
            scope = hlsl_step_scope(reader->hlsl, scope, step);
    }
    return term;
}

/* Expressions. */

static const SourceType *name_pattern(PatternReader *reader, const Path *path)
{
    const SourceType *term = path_pattern(reader, path);
    if (term)
        return term;
    const Path *last = path_last(path);
    const Symbol *symbol = last->has_arguments ? NULL : hlsl_find_path(reader->hlsl, path, NAME_VALUE);
    if (symbol && symbol->value && qualifiers_folded(symbol->qualifiers) && symbol->type->kind == TYPE_SCALAR)
        return source_integer(reader->hlsl, symbol->value->integer);
    Terms parts = {0};
    list_each (const Path, step, path)
        add_arguments(reader, &parts, NULL, step->arguments);
    return compound(reader, (SourceHead){SOURCE_DEPENDENT, last->name, 0}, &parts);
}

static void add_operands(PatternReader *reader, Terms *parts, const Expr *expression)
{
    const Expr *operands[3] = {0};
    const Expr *list = NULL;
    switch (expression->kind) {
    case EXPR_UNARY:
        operands[0] = expression->operand;
        break;
    case EXPR_BINARY: /* a + b + c nests to the left without limit */
        for (; expression->kind == EXPR_BINARY; expression = expression->left) {
            add_term(reader, parts, source_integer(reader->hlsl, expression->operation));
            add_term(reader, parts, expression_pattern(reader, expression->right));
        }
        operands[0] = expression;
        break;
    case EXPR_ASSIGN:
    case EXPR_INDEX:
        operands[0] = expression->left;
        operands[1] = expression->right;
        break;
    case EXPR_TERNARY:
        operands[0] = expression->condition;
        operands[1] = expression->then;
        operands[2] = expression->otherwise;
        break;
    case EXPR_MEMBER:
        operands[0] = expression->object;
        add_term(reader, parts, opaque(reader, path_last(expression->member)->name, 0));
        add_arguments(reader, parts, NULL, path_last(expression->member)->arguments);
        break;
    case EXPR_CALL:
        operands[0] = expression->callee;
        list = expression->arguments;
        break;
    case EXPR_CONSTRUCT:
    case EXPR_CAST:
    case EXPR_SIZEOF:
    case EXPR_BRACES:
        if (expression->type)
            add_term(reader, parts, type_pattern(reader, expression->type));
        list = expression->arguments;
        break;
    default:
        break;
    }
    for (size_t index = 0; index < COUNT_OF(operands) && operands[index]; index++)
        add_term(reader, parts, expression_pattern(reader, operands[index]));
    list_each (const Expr, item, list)
        add_term(reader, parts, expression_pattern(reader, item));
}

static const SourceType *expression_pattern(PatternReader *reader, const Expr *expression)
{
    if (expression->kind == EXPR_NAME)
        return name_pattern(reader, &(Path){.name = expression->name, .at = expression->at});
    if (expression->kind == EXPR_PATH)
        return name_pattern(reader, expression->path);
    if (expression->kind == EXPR_LITERAL)
        return source_integer(reader->hlsl, expression->literal.scalar ? expression->literal.integer : 0);
    Terms parts = {0};
    hlsl_nest(reader->hlsl, expression->at);
    add_operands(reader, &parts, expression);
    reader->hlsl->language->nesting--;
    return compound(reader, (SourceHead){SOURCE_DEPENDENT, NULL, (expression->kind << 16) | expression->operation},
                    &parts);
}

static const SourceType *value_pattern(PatternReader *reader, const Expr *expression)
{
    uint32_t mentions = reader->mentions;
    bool needed_substitution = reader->needs_substitution;
    const SourceType *term = expression_pattern(reader, expression);
    int64_t value = 0;
    if (mentions != reader->mentions || !hlsl_constant_integer(reader->hlsl, expression, &value))
        return term;
    reader->needs_substitution = needed_substitution;
    return source_integer(reader->hlsl, value);
}

/* Types. */

/* vector<T, N>, matrix<T, R, C> or an object such as Texture2D<T>. NULL if it names no parameter. */
static const SourceType *keyword_pattern(PatternReader *reader, const TypeSyntax *syntax)
{
    uint32_t mentions = reader->mentions;
    Terms parts = {0};
    add_arguments(reader, &parts, NULL, syntax->path->arguments);
    if (mentions == reader->mentions)
        return NULL;
    parts.items[0] = source_unqualified(parts.items[0]);
    HlslClass class_ = syntax->hlsl_word->class_;
    if (class_ != HLSL_VECTOR_TEMPLATE && class_ != HLSL_MATRIX_TEMPLATE)
        return compound(reader, (SourceHead){SOURCE_OBJECT, NULL, hlsl_keyword_class(syntax->hlsl_word)}, &parts);
    bool is_vector = class_ == HLSL_VECTOR_TEMPLATE;
    while (parts.count < (is_vector ? 2U : 3U))
        add_term(reader, &parts, source_integer(reader->hlsl, MAX_COMPONENTS));
    return compound(reader, (SourceHead){.kind = is_vector ? SOURCE_VECTOR : SOURCE_MATRIX}, &parts);
}

static NOINLINE const SourceType *analysed_type(PatternReader *reader, const TypeSyntax *syntax, const Path *path)
{
    TypeSyntax bare = *syntax;
    bare.qualifiers = NULL;
    bare.arrays = NULL;
    if (syntax->record)
        bare = (TypeSyntax){.kind = TYPE_SYNTAX_NAMED, .at = syntax->at, .path = path};
    HlslDeclared declared;
    hlsl_read_type(reader->hlsl, &declared, &bare);
    return type_is_error(declared.type) ? opaque(reader, path_last(path)->name, 0)
                                        : hlsl_source_of(reader->hlsl, &declared);
}

static const SourceType *array_pattern(PatternReader *reader, const SourceType *element, const ArraySyntax *arrays)
{
    if (!arrays)
        return element;
    element = array_pattern(reader, element, arrays->next);
    const SourceType *parts[] = {source_unqualified(element),
                                 arrays->size ? value_pattern(reader, arrays->size) : NULL};
    const SourceType *array =
        source_term(reader->hlsl, (SourceHead){.kind = SOURCE_ARRAY}, parts, arrays->size ? 2 : 1);
    return element->kind == SOURCE_CONST ? source_const(reader->hlsl, array) : array;
}

static const SourceType *type_pattern(PatternReader *reader, const TypeSyntax *syntax)
{
    const Path *path = syntax->record ? syntax->record->path : syntax->path;
    if (!path)
        return opaque(reader, syntax, 0);
    hlsl_nest(reader->hlsl, syntax->at);
    const SourceType *term =
        syntax->kind == TYPE_SYNTAX_KEYWORD ? keyword_pattern(reader, syntax) : path_pattern(reader, path);
    if (!term)
        term = analysed_type(reader, syntax, path);
    if (hlsl_has_word(syntax, WORD_CONST))
        term = source_const(reader->hlsl, term);
    term = array_pattern(reader, term, syntax->arrays);
    reader->hlsl->language->nesting--;
    return term;
}

/* Declarations. */

static const SourceType *finish_list(PatternReader *reader, const Terms *terms)
{
    stop_reading(reader);
    return compound(reader, (SourceHead){.kind = SOURCE_LIST}, terms);
}

const SourceType *kinds_pattern(Hlsl *hlsl, const TemplateHead *head)
{
    PatternReader reader = {hlsl, head};
    Terms kinds = {0};
    start_reading(&reader);
    list_each (const TemplateParameter, parameter, head->parameters) {
        const SourceType *kind = source_leaf(hlsl, parameter->is_template ? SOURCE_TEMPLATE : SOURCE_VOID, NULL, 0);
        add_term(&reader, &kinds, parameter->type ? source_unqualified(type_pattern(&reader, parameter->type)) : kind);
    }
    return finish_list(&reader, &kinds);
}

void read_function_patterns(Hlsl *hlsl, HlslTemplate *template)
{
    PatternReader reader = {hlsl, template->first.head};
    Terms types = {0};
    start_reading(&reader);
    template->result = source_unqualified(type_pattern(&reader, template->first.declaration->type));
    list_each (const Decl, parameter, template->first.declaration->parameters) {
        const SourceType *element = type_pattern(&reader, parameter->type);
        add_term(&reader, &types, source_unqualified(array_pattern(&reader, element, parameter->declarators->arrays)));
    }
    template->pattern = finish_list(&reader, &types);
}

const SourceType *arguments_pattern(Hlsl *hlsl, const TemplateHead *head, const HlslTemplate *primary,
                                    const TemplateArgument *arguments, bool *needs_substitution)
{
    PatternReader reader = {hlsl, head};
    Terms terms = {0};
    start_reading(&reader);
    add_arguments(&reader, &terms, primary, arguments);
    bool is_whole = add_defaults(&reader, &terms, primary);
    const SourceType *pattern = finish_list(&reader, &terms);
    *needs_substitution = reader.needs_substitution;
    return is_whole ? pattern : NULL;
}

bool step_is_dependent(Hlsl *hlsl, const TemplateHead *head, const Path *step)
{
    PatternReader reader = {hlsl, head};
    start_reading(&reader);
    add_arguments(&reader, &(Terms){0}, NULL, step->arguments);
    stop_reading(&reader);
    return reader.mentions != 0;
}
