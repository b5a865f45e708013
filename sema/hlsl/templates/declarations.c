/* Declares templates, their specializations, and the members that are defined outside them. */
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

static TemplateKind kind_of(const Decl *declaration)
{
    if (declaration->kind == DECL_FUNCTION)
        return TEMPLATE_FUNCTION;
    if (declaration->kind == DECL_TYPEDEF)
        return TEMPLATE_ALIAS;
    return declared_struct(declaration) ? TEMPLATE_STRUCT : TEMPLATE_VARIABLE;
}

static bool is_definition(const Decl *declaration)
{
    switch (kind_of(declaration)) {
    case TEMPLATE_FUNCTION:
        return declaration->body;
    case TEMPLATE_STRUCT:
        return declared_struct(declaration)->has_body;
    case TEMPLATE_VARIABLE:
        return declaration->declarators->initializer;
    default:
        return true;
    }
}

/* Adds what a declaration gives a template: defaults, and perhaps the definition. */
static void add_declaration(Hlsl *hlsl, HlslTemplate *template, Location at, TemplateSyntax syntax)
{
    uint32_t index = 0;
    list_each (const TemplateParameter, parameter, syntax.head->parameters) {
        if (parameter->default_argument)
            template->defaults[index] = (TemplateDefault){syntax.head, parameter->default_argument};
        index++;
    }
    if (!is_definition(syntax.declaration))
        return;
    if (template->definition.declaration) {
        report_error(hlsl->context, at, template->name->text, "redefinition");
        report_note(hlsl->context, template->at, "the earlier declaration is here");
        return;
    }
    template->definition = syntax;
}

static HlslTemplate *new_template(Hlsl *hlsl, const Path *name, TemplateSyntax syntax)
{
    HlslTemplate *template = arena_new(hlsl->arena, HlslTemplate);
    *template =
        (HlslTemplate){kind_of(syntax.declaration), name->name, hlsl_scoped_name(hlsl, name->name), name->at, syntax};
    template->defaults = arena_array(hlsl->arena, TemplateDefault, syntax.head->count);
    template->kinds = kinds_pattern(hlsl, syntax.head);
    return template;
}

/* Functions. */

/* Two declarations are of one template if their parameters, their result and their own parameters' kinds are alike. */
static void **function_identity(Hlsl *hlsl, const HlslOverloads *overloads, const HlslTemplate *template)
{
    uint64_t directions = 0;
    list_each (const Decl, parameter, template->first.declaration->parameters)
        directions = (directions << 1) |
                     (hlsl_has_word(parameter->type, WORD_OUT) || hlsl_has_word(parameter->type, WORD_INOUT));
    const SourceType *parts[] = {template->kinds, template->pattern, template->result,
                                 source_integer(hlsl, (int64_t)directions)};
    return &source_facts(hlsl, source_term(hlsl, (SourceHead){SOURCE_LIST, overloads, 1}, parts, COUNT_OF(parts)))
                ->meaning;
}

static void declare_function_template(Hlsl *hlsl, const Path *name, TemplateSyntax syntax, HlslScope *owner)
{
    if (name->has_arguments) {
        report_error(hlsl->context, name->at, name->name->text, "a function template cannot be partially specialized");
        return;
    }
    HlslTemplate *fresh = new_template(hlsl, name, syntax);
    read_function_patterns(hlsl, fresh);
    HlslOverloads *overloads = hlsl_overloads_in(hlsl, owner ? owner : hlsl_frame(hlsl)->scope, name->at, name->name);
    void **template = function_identity(hlsl, overloads, fresh);
    if (!*template && owner) {
        report_error(hlsl->context, name->at, name->name->text, "no template with these parameters is declared there");
        return;
    }
    if (!*template) {
        *template = fresh;
        hlsl_add_template_overload(hlsl, overloads, fresh);
    }
    add_declaration(hlsl, *template, name->at, syntax);
}

/* template<> R f<A>(P) { ... } takes the place of the instance with that signature. */
static void specialize_function(Hlsl *hlsl, const Path *name, TemplateSyntax syntax)
{
    HlslFunction *function = declared_instance(hlsl, syntax.declaration);
    if (!function)
        return;
    index_function(hlsl->context, name->at, function->signature);
    bool is_defined = function->function->definition || (function->is_specialized && function->waiting);
    if (is_defined && syntax.declaration->body) {
        report_error(hlsl->context, name->at, name->name->text,
                     "the specialization comes after the instance is defined");
        return;
    }
    hlsl_specialize_function(hlsl, function, syntax.declaration);
}

/* Structs, aliases and variables. */

static HlslTemplate *find_primary(Hlsl *hlsl, const Path *name, const Decl *declaration)
{
    HlslTemplate *primary = hlsl_find_step_template(hlsl, NULL, name);
    if (primary && primary->kind == kind_of(declaration))
        return primary;
    report_error(hlsl->context, name->at, name->name->text, "%s",
                 primary ? "the specialization is not of its template's kind" : "not a template");
    return NULL;
}

static void specialize_partially(Hlsl *hlsl, HlslTemplate *primary, const Path *name, TemplateSyntax syntax)
{
    HlslTemplate *fresh = new_template(hlsl, name, syntax);
    fresh->pattern = arguments_pattern(hlsl, syntax.head, primary, name->arguments, &fresh->needs_substitution);
    if (!fresh->pattern) {
        report_error(hlsl->context, name->at, name->name->text, "the template takes %u arguments",
                     primary->kinds->count);
        return;
    }
    void **special =
        template_memory(hlsl, primary, KEY_SPECIALIZATION, (const SourceType *[]){fresh->pattern, fresh->kinds}, 2);
    if (!*special) {
        *special = fresh;
        pattern_index_add(hlsl, &primary->specializations, fresh->pattern->parts, fresh->pattern->count, fresh);
    }
    add_declaration(hlsl, *special, name->at, syntax);
}

static void declare_primary(Hlsl *hlsl, const Path *name, TemplateSyntax syntax, HlslScope *owner)
{
    const Symbol *symbol = hlsl_find_own(hlsl, owner ? owner : hlsl_frame(hlsl)->scope, name->name, NAME_TYPE);
    HlslTemplate *earlier = symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->extra : NULL;
    if (earlier && earlier->kind == kind_of(syntax.declaration) && earlier->kinds->count == syntax.head->count) {
        index_symbol(hlsl->context, name->at, name->name, symbol);
        add_declaration(hlsl, earlier, name->at, syntax);
    } else if (owner) {
        report_error(hlsl->context, name->at, name->name->text, "no such template is declared there");
    } else {
        Symbol *fresh = symbol_new(hlsl->context, SYMBOL_TEMPLATE, name->at, name->name, type_error(), TEMPORARY);
        fresh->extra = new_template(hlsl, name, syntax);
        add_declaration(hlsl, fresh->extra, name->at, syntax);
        hlsl_bind(hlsl, name->at, name->name, fresh);
    }
}

/* Members that are defined outside their struct. */

/* The first step before the last that names the head's parameters: the `S<T>` of `template<class T> void S<T>::f()`. */
static const Path *owner_step(Hlsl *hlsl, const TemplateHead *head, const Path *path)
{
    for (; path->next; path = path->next)
        if (path->has_arguments && step_is_dependent(hlsl, head, path))
            return path;
    return NULL;
}

static bool is_own_parameters(const SourceType *pattern)
{
    for (uint32_t index = 0; index < pattern->count; index++)
        if (pattern->parts[index]->kind != SOURCE_PARAMETER || pattern->parts[index]->number != index)
            return false;
    return true;
}

/* The primary template or the partial specialization that the step spells out. */
static HlslTemplate *spelled_template(Hlsl *hlsl, const TemplateHead *head, const Path *path, const Path *step)
{
    HlslScope *scope = NULL;
    for (; path != step; path = path->next)
        scope = hlsl_step_scope(hlsl, scope, path);
    HlslTemplate *primary = hlsl_find_step_template(hlsl, scope, step);
    bool needs_substitution = false;
    const SourceType *pattern = NULL;
    if (primary && primary->kind == TEMPLATE_STRUCT)
        pattern = arguments_pattern(hlsl, head, primary, step->arguments, &needs_substitution);
    if (!pattern)
        return NULL;
    if (head->count == pattern->count && is_own_parameters(pattern))
        return primary;
    return *template_memory(hlsl, primary, KEY_SPECIALIZATION,
                            (const SourceType *[]){pattern, kinds_pattern(hlsl, head)}, 2);
}

/* It is declared again for each instance, with the head's parameters bound. */
static void declare_outer_member(Hlsl *hlsl, const Path *path, const Path *step, TemplateSyntax member)
{
    HlslTemplate *owner = spelled_template(hlsl, member.head, path, step);
    if (!owner) {
        report_error(hlsl->context, step->at, step->name->text, "not a struct template, or a specialization of one");
        return;
    }
    vector_push(hlsl->arena, &owner->outer_members, member);
    for (uint32_t index = 0, count = owner->structs.count; index < count; index++)
        define_outer_member(hlsl, step->at, member, owner->structs.items[index]);
}

/* In `template<> void S<int>::f()`, the head belongs to the struct. */
static bool specializes_member(Hlsl *hlsl, const Decl *declaration, const Path *path)
{
    const Path *name = path_last(path);
    if (declaration->kind == DECL_TEMPLATE)
        return true;
    if (!path->next || name->has_arguments)
        return false;
    if (declaration->kind != DECL_FUNCTION)
        return true;
    HlslScope *owner = hlsl_path_scope(hlsl, path);
    bool in_instance = owner && owner->type && owner->in_template && !owner->is_specialized;
    const Symbol *symbol = in_instance ? hlsl_find_own(hlsl, owner, name->name, NAME_FUNCTION) : NULL;
    return symbol && ((const HlslOverloads *)symbol->extra)->signatures.count;
}

/* Dispatch. */

/* The frame is in the scope that the name belongs to, which is `owner` if the name is qualified. */
static void declare_named(Hlsl *hlsl, const Path *name, TemplateSyntax syntax, HlslScope *owner)
{
    bool is_explicit = syntax.head->count == 0;
    if (syntax.declaration->kind == DECL_FUNCTION && is_explicit) {
        specialize_function(hlsl, name, syntax);
    } else if (syntax.declaration->kind == DECL_FUNCTION) {
        declare_function_template(hlsl, name, syntax, owner);
    } else if (!name->has_arguments) {
        declare_primary(hlsl, name, syntax, owner);
    } else {
        HlslTemplate *primary = find_primary(hlsl, name, syntax.declaration);
        if (primary && is_explicit)
            specialize_explicitly(hlsl, primary, syntax);
        else if (primary)
            specialize_partially(hlsl, primary, name, syntax);
    }
}

static void declare_in_scope(Hlsl *hlsl, const Path *path, TemplateHead *head, const Decl *declaration)
{
    HlslScope *owner = path->next ? hlsl_owner_scope(hlsl, path) : NULL;
    if (path->next && !owner)
        return;
    HlslScope *outer = hlsl_frame(hlsl)->scope;
    if (owner)
        head->scope = hlsl_frame(hlsl)->scope = hlsl_definition_scope(hlsl, owner);
    declare_named(hlsl, path_last(path), (TemplateSyntax){head, declaration}, owner);
    hlsl_frame(hlsl)->scope = outer;
    head->horizon = ++hlsl->context->symbol_count; /* so that it sees itself */
}

/* The name that the innermost of nested heads declares, or NULL. */
static const Path *name_of_declared(Hlsl *hlsl, const Decl *declaration)
{
    while (declaration->kind == DECL_TEMPLATE)
        declaration = declaration->members;
    if (declaration->kind != DECL_FUNCTION && declaration->kind != DECL_TYPEDEF && declaration->kind != DECL_VARIABLES)
        return NULL;
    const Declarator *declarator = declaration->declarators;
    if (declared_path(declaration) || !declarator)
        return declared_path(declaration);
    return arena_clone(&hlsl->context->scratch, (&(Path){.name = declarator->name, .at = declarator->at}));
}

void hlsl_declare_template(Hlsl *hlsl, const Decl *declaration)
{
    const Decl *inner = declaration->members;
    if (inner->kind == DECL_ERROR)
        return;
    TemplateHead *head = arena_new(hlsl->arena, TemplateHead);
    *head = (TemplateHead){declaration->template_parameters, 0, hlsl_frame(hlsl)->scope, hlsl->context->symbol_count};
    list_each (const TemplateParameter, parameter, head->parameters)
        head->count++;
    const Path *path = hlsl_in_block(hlsl) ? NULL : name_of_declared(hlsl, inner);
    const Path *step = path ? owner_step(hlsl, head, path) : NULL;
    bool is_enum = inner->kind == DECL_VARIABLES && !inner->declarators && !declared_struct(inner);
    if (step) {
        declare_outer_member(hlsl, path, step, (TemplateSyntax){head, inner});
    } else if (path && !head->count && specializes_member(hlsl, inner, path)) {
        HlslFrame outer = hlsl_enter(hlsl, hlsl_frozen_scope(hlsl));
        hlsl_declare(hlsl, inner);
        hlsl_leave(hlsl, &outer);
    } else if (path && inner->kind != DECL_TEMPLATE && !is_enum) {
        declare_in_scope(hlsl, path, head, inner);
    } else {
        report_error(hlsl->context, declaration->first, "template", "%s",
                     hlsl_in_block(hlsl) ? "cannot be inside a function"
                                         : "expected a struct, function, alias or variable");
    }
}

/* Explicit instantiations. */

static void instantiate_struct(Hlsl *hlsl, const Path *path)
{
    Location at = path_last(path)->at;
    const Type *type = hlsl_declared_type(hlsl, &(TypeSyntax){.kind = TYPE_SYNTAX_NAMED, .at = at, .path = path}).type;
    const HlslScope *scope = hlsl_check_complete(hlsl, at, "template", type) ? hlsl_struct_scope(type) : NULL;
    for (uint32_t index = 0; scope && index < scope->methods.count; index++)
        hlsl_want_body(hlsl, at, scope->methods.items[index]);
}

static void instantiate_function(Hlsl *hlsl, const Decl *declaration)
{
    const Path *path = declaration->path;
    HlslScope *owner = path->next ? hlsl_owner_scope(hlsl, path) : hlsl_frame(hlsl)->scope;
    if (!owner || specializes_member(hlsl, declaration, path))
        return;
    HlslFrame outer = hlsl_enter(hlsl, owner);
    HlslFunction *function = declared_instance(hlsl, declaration);
    hlsl_leave(hlsl, &outer);
    if (function)
        hlsl_want_body(hlsl, path_last(path)->at, function);
}

void hlsl_declare_instantiation(Hlsl *hlsl, const Decl *declaration)
{
    const Decl *inner = declaration->members;
    const Path *path = inner->kind == DECL_VARIABLES || inner->kind == DECL_FUNCTION ? declared_path(inner) : NULL;
    if (!path) {
        report_error(hlsl->context, declaration->first, "template", "expected an instance of a struct or function");
    } else if (inner->kind == DECL_FUNCTION) {
        instantiate_function(hlsl, inner);
    } else if (inner->declarators) {
        hlsl_unevaluated(hlsl, &(Expr){.kind = EXPR_PATH, .first = inner->at, .at = inner->at, .path = path});
    } else {
        instantiate_struct(hlsl, path);
    }
}
