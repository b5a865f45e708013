/* The instances of struct, alias and variable templates, and the choice among their specializations. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

/* The definition that an instance is made from, with the arguments for that one's own parameters. */
typedef struct Origin {
    HlslTemplate *template;
    const SourceType *const *arguments;
} Origin;

const RecordSyntax *declared_struct(const Decl *declaration)
{
    bool is_struct = declaration->kind == DECL_VARIABLES && !declaration->declarators &&
                     declaration->type->kind == TYPE_SYNTAX_STRUCT;
    return is_struct ? declaration->type->record : NULL;
}

const Path *declared_path(const Decl *declaration)
{
    bool declares_type = declaration->kind == DECL_VARIABLES && !declaration->declarators && declaration->type->record;
    return declares_type ? declaration->type->record->path : declaration->path;
}

/* All the arguments that a template's name comes to, in a lasting array; NULL after an error. */
static const SourceType *const *all_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template,
                                              WrittenArguments written)
{
    if (!written.terms)
        return NULL;
    Substitution state;
    substitution_begin(hlsl, &state, template->first.head, written.terms);
    const SourceType *const *arguments = bind_arguments(hlsl, at, template) ? hlsl_frame(hlsl)->scope->arguments : NULL;
    substitution_end(hlsl, &state);
    return arguments;
}

/* Specializations. */

/* Whether the specialization's <...>, with its parameters bound, gives the instance's arguments. An error there only
   means that it does not. */
static NOINLINE bool substitutes(Hlsl *hlsl, Location at, const HlslTemplate *primary, Origin origin,
                                 const SourceType *const *wanted)
{
    Substitution state;
    substitution_begin(hlsl, &state, origin.template->first.head, origin.arguments);
    hlsl_frame(hlsl)->is_substituting = true;
    const Path *name = path_last(declared_path(origin.template->first.declaration));
    const SourceType *const *given = NULL;
    if (bind_arguments(hlsl, at, origin.template))
        given = all_arguments(hlsl, at, primary, read_arguments(hlsl, at, primary, name->arguments));
    bool fits = !hlsl_attempt_failed(hlsl, state.attempt) && given;
    substitution_end(hlsl, &state);
    for (uint32_t index = 0; fits && index < primary->kinds->count; index++)
        fits = given[index] == wanted[index];
    return fits;
}

static bool matches(Hlsl *hlsl, Location at, const HlslTemplate *primary, Origin *origin,
                    const SourceType *const *wanted)
{
    const HlslTemplate *special = origin->template;
    const SourceType **deduced = arena_array(&hlsl->context->scratch, const SourceType *, special->kinds->count);
    for (uint32_t index = 0; index < primary->kinds->count; index++)
        if (!deduce(hlsl, special->pattern->parts[index], wanted[index], deduced))
            return false;
    for (uint32_t index = 0; index < special->kinds->count; index++)
        if (!deduced[index])
            return false;
    origin->arguments = deduced;
    return are_of_their_kinds(special, deduced) &&
           (!special->needs_substitution || substitutes(hlsl, at, primary, *origin, wanted));
}

static void report_ambiguity(Hlsl *hlsl, Location at, const HlslTemplate *primary, const SourceType *const *arguments,
                             const HlslTemplate *const rivals[2])
{
    Attempt attempt = hlsl_attempt(hlsl);
    report_error(hlsl->context, at, instance_name(hlsl, primary->name, arguments, primary->kinds->count)->text,
                 "ambiguous partial specializations");
    report_note(hlsl->context, rivals[0]->at, "this one fits");
    report_note(hlsl->context, rivals[1]->at, "and so does this one");
    hlsl_keep_errors(hlsl, attempt);
}

/* The most specialized of the partial specializations that fit, or else the primary template. */
static NOINLINE Origin choose_origin(Hlsl *hlsl, Location at, HlslTemplate *primary, const SourceType *const *arguments)
{
    uint32_t count = primary->kinds->count;
    IndexedItems specializations = {0};
    pattern_index_find(hlsl, &primary->specializations, arguments, count, &specializations);
    Origin best = {primary, arguments};
    uint32_t fitting = 0;
    vector_each (index, &specializations) {
        Origin origin = {specializations.items[index]};
        if (!matches(hlsl, at, primary, &origin, arguments))
            continue;
        specializations.items[fitting++] = origin.template;
        if (fitting == 1 || is_more_specialized(hlsl, origin.template, best.template, count))
            best = origin;
    }
    for (uint32_t index = 0; index < fitting; index++) {
        const HlslTemplate *rival = specializations.items[index];
        if (rival != best.template && !is_more_specialized(hlsl, best.template, rival, count)) {
            report_ambiguity(hlsl, at, primary, arguments, (const HlslTemplate *[]){best.template, rival});
            break;
        }
    }
    return best;
}

/* Structs. */

static NOINLINE Symbol *name_struct(Hlsl *hlsl, HlslTemplate *template, const SourceType *const *arguments)
{
    uint32_t count = template->kinds->count;
    HlslFrame outer = hlsl_enter_apart(hlsl, template->first.head->scope);
    HlslScope *scope = hlsl_new_struct(hlsl, template->at, instance_name(hlsl, template->name, arguments, count));
    hlsl_leave(hlsl, &outer);
    scope->template = template;
    scope->in_template = true;
    scope->symbol->name = template->name;

    const SourceType *instance = source_term(hlsl, (SourceHead){SOURCE_INSTANCE, template, 0}, arguments, count);
    SourceFacts *facts = source_facts(hlsl, instance);
    facts->name = template->qualified_name;
    facts->lowered = &((const HlslTypeName *)scope->symbol->extra)->declared;
    ((HlslRecord *)scope->type->record->extra)->source = instance;
    return scope->symbol;
}

void define_outer_member(Hlsl *hlsl, Location at, TemplateSyntax member, const HlslScope *instance)
{
    Substitution state;
    substitution_begin(hlsl, &state, member.head, instance->parent->arguments);
    substitution_instantiates(hlsl, at, instance->name, NULL, 0);
    if (bind_arguments(hlsl, at, instance->origin))
        hlsl_declare(hlsl, member.declaration);
    substitution_end_definition(hlsl, &state);
}

static NOINLINE void define_outer_members(Hlsl *hlsl, Location at, HlslScope *instance)
{
    HlslTemplate *origin = instance->origin;
    vector_push(hlsl->arena, &origin->structs, instance);
    vector_each (index, &origin->outer_members)
        define_outer_member(hlsl, at, origin->outer_members.items[index], instance);
}

static void define_instance(Hlsl *hlsl, Location at, HlslScope *scope, Origin origin)
{
    Substitution state;
    substitution_begin(hlsl, &state, origin.template->definition.head, origin.arguments);
    substitution_instantiates(hlsl, at, scope->name, NULL, 0);
    scope->origin = origin.template;
    scope->parent = hlsl_frame(hlsl)->scope;
    if (bind_arguments(hlsl, at, origin.template))
        hlsl_define_struct(hlsl, scope, declared_struct(origin.template->definition.declaration));
    substitution_end_definition(hlsl, &state);
    define_outer_members(hlsl, at, scope);
}

static NOINLINE void define_nested_struct(Hlsl *hlsl, Location at, HlslScope *scope)
{
    Substitution state = {.attempt = hlsl_attempt(hlsl)};
    hlsl_nest(hlsl, at);
    state.outer = hlsl_enter_apart(hlsl, scope->parent);
    substitution_instantiates(hlsl, at, scope->name, NULL, 0);
    hlsl_define_struct(hlsl, scope, scope->waiting);
    substitution_end_definition(hlsl, &state);
}

void hlsl_complete_struct(Hlsl *hlsl, Location at, HlslScope *scope)
{
    if (!scope || scope->is_started)
        return;
    if (scope->waiting)
        define_nested_struct(hlsl, at, scope);
    if (!scope->template || scope->is_specialized)
        return;
    scope->is_started = true;
    Origin origin = choose_origin(hlsl, at, scope->template, hlsl_source_type(hlsl, scope->type, NULL)->parts);
    scope->is_started = origin.template->definition.declaration != NULL;
    if (scope->is_started)
        define_instance(hlsl, at, scope, origin);
}

/* Aliases and variables. */

/* An error in an alias is in the immediate context of its use, so it can be a substitution failure. */
static NOINLINE Symbol *instantiate_alias(Hlsl *hlsl, Location at, const HlslTemplate *alias,
                                          const SourceType *const *arguments)
{
    Substitution state;
    substitution_begin(hlsl, &state, alias->first.head, arguments);
    substitution_instantiates(hlsl, at, alias->name, arguments, alias->kinds->count);
    hlsl_frame(hlsl)->is_substituting = state.outer.is_substituting;
    if (bind_arguments(hlsl, at, alias))
        hlsl_declare_typedef(hlsl, alias->first.declaration);
    Symbol *symbol = hlsl_find_here(hlsl, alias->name, NAME_TYPE);
    substitution_end(hlsl, &state);
    bool is_sound = state.attempt.errors == hlsl->context->diagnostics.error_count;
    return is_sound && symbol && !type_is_error(symbol->type) ? symbol : NULL;
}

/* The frame's scope is that of the definition's parameters. */
static Symbol *declare_variable(Hlsl *hlsl, const Decl *declaration)
{
    Decl *unqualified = arena_clone(&hlsl->context->scratch, declaration);
    unqualified->path = NULL;
    hlsl_declare(hlsl, unqualified);
    return hlsl_find_here(hlsl, declaration->declarators->name, NAME_VALUE);
}

static NOINLINE Symbol *instantiate_variable(Hlsl *hlsl, Location at, HlslTemplate *template,
                                             const SourceType *const *arguments)
{
    Origin origin = choose_origin(hlsl, at, template, arguments);
    TemplateSyntax syntax = origin.template->definition.head ? origin.template->definition : origin.template->first;
    Substitution state;
    substitution_begin(hlsl, &state, syntax.head, origin.arguments);
    substitution_instantiates(hlsl, at, template->name, arguments, template->kinds->count);
    Symbol *symbol = bind_arguments(hlsl, at, origin.template) ? declare_variable(hlsl, syntax.declaration) : NULL;
    substitution_end_definition(hlsl, &state);
    return symbol;
}

static NOINLINE Symbol *instantiate_builtin(Hlsl *hlsl, const Path *step, const HlslTemplate *template)
{
    Path name = {.name = template->name, .at = step->at, .has_arguments = true, .arguments = step->arguments};
    TypeSyntax syntax = {.kind = TYPE_SYNTAX_KEYWORD, .at = step->at, .path = &name, .hlsl_word = template->word};
    HlslDeclared declared = hlsl_declared_type(hlsl, &syntax);
    return type_is_error(declared.type) ? NULL : hlsl_new_type_name(hlsl, step->at, step->name, &declared, NULL);
}

static Symbol *instance_of(Hlsl *hlsl, Location at, HlslTemplate *template, const SourceType *const *arguments)
{
    void **instance = template_memory(hlsl, template, KEY_INSTANCE, arguments, template->kinds->count);
    if (*instance)
        return *instance;
    if (template->kind == TEMPLATE_STRUCT)
        *instance = name_struct(hlsl, template, arguments);
    else if (template->kind == TEMPLATE_ALIAS)
        *instance = instantiate_alias(hlsl, at, template, arguments);
    else
        *instance = instantiate_variable(hlsl, at, template, arguments);
    return *instance;
}

Symbol *hlsl_instantiate(Hlsl *hlsl, const Path *step, HlslTemplate *template)
{
    assert(template->kind != TEMPLATE_FUNCTION);
    if (template->kind == TEMPLATE_BUILTIN)
        return instantiate_builtin(hlsl, step, template);
    WrittenArguments written = read_arguments(hlsl, step->at, template, step->arguments);
    if (!written.terms)
        return NULL;
    void **known = template_memory(hlsl, template, KEY_WRITTEN, written.terms, written.count);
    const SourceType *const *arguments = *known ? NULL : all_arguments(hlsl, step->at, template, written);
    if (arguments)
        *known = instance_of(hlsl, step->at, template, arguments);
    return *known;
}

/* Explicit specializations. */

/* Returns whether the instance is still free to be specialized. */
static bool specialize_struct(Hlsl *hlsl, Location at, HlslTemplate *primary, const SourceType *const *arguments,
                              const RecordSyntax *body)
{
    HlslScope *scope = hlsl_struct_scope(instance_of(hlsl, at, primary, arguments)->type);
    if (scope->is_started)
        return scope->is_specialized && !body->has_body;
    scope->is_specialized = true;
    if (body->has_body) {
        scope->parent = hlsl_frame(hlsl)->scope;
        hlsl_define_struct(hlsl, scope, body);
    }
    return true;
}

static bool specialize_variable(Hlsl *hlsl, HlslTemplate *primary, const SourceType *const *arguments,
                                const Decl *declaration)
{
    void **instance = template_memory(hlsl, primary, KEY_INSTANCE, arguments, primary->kinds->count);
    if (*instance)
        return false;
    *instance = declare_variable(hlsl, declaration);
    return true;
}

void specialize_explicitly(Hlsl *hlsl, HlslTemplate *primary, TemplateSyntax syntax)
{
    const Path *name = path_last(declared_path(syntax.declaration));
    const SourceType *const *arguments =
        all_arguments(hlsl, name->at, primary, read_arguments(hlsl, name->at, primary, name->arguments));
    if (!arguments)
        return;
    Substitution state;
    substitution_begin(hlsl, &state, syntax.head, NULL);
    const RecordSyntax *body = declared_struct(syntax.declaration);
    bool is_free = body ? specialize_struct(hlsl, name->at, primary, arguments, body)
                        : specialize_variable(hlsl, primary, arguments, syntax.declaration);
    substitution_end(hlsl, &state);
    if (!is_free)
        report_error(hlsl->context, name->at, instance_name(hlsl, name->name, arguments, primary->kinds->count)->text,
                     "the specialization comes after the instance is defined");
}
