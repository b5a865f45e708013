/* Templates of structs, functions, aliases and variables. An instance is the template's syntax analysed again, in a
   scope where its parameters name the arguments. */
#include "sema/hlsl/language/templates.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/deduction.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"

/* An instantiation in progress. */
typedef struct Instantiating {
    HlslFrame outer;
    Attempt attempt;
} Instantiating;

static const Instantiation *new_instantiation(Hlsl *hlsl, Location at, const Name *name)
{
    const Instantiation *outer = hlsl_frame(hlsl)->instantiation;
    Instantiation step = {outer, name, at, outer ? outer->depth + 1 : 1};
    if (step.depth > LIMIT_INSTANTIATION_DEPTH)
        report_fatal(hlsl->context, at, name->text, "templates are instantiated more than %d deep",
                     LIMIT_INSTANTIATION_DEPTH);
    return arena_clone(hlsl->arena, &step);
}

/* Starts a frame in a new scope, for the template's parameters. */
static Instantiating begin(Hlsl *hlsl, Location at, const HlslTemplate *template)
{
    const Instantiation *step = new_instantiation(hlsl, at, template->name);
    Instantiating state = {hlsl_enter(hlsl, hlsl_new_scope(hlsl, template->scope, NULL)), hlsl_attempt(hlsl)};
    hlsl_frame(hlsl)->instantiation = step;
    return state;
}

/* Adds the steps from `first` up to `end` to each error since the attempt began. */
static void note_chain(Hlsl *hlsl, Attempt attempt, const Instantiation *first, const Instantiation *end)
{
    Diagnostics *diagnostics = &hlsl->context->diagnostics;
    for (uint32_t index = attempt.reported; index < diagnostics->reported.count; index++) {
        diagnostics->latest = diagnostics->reported.items[index];
        for (const Instantiation *step = first; step != end; step = step->outer)
            report_note(hlsl->context, step->at, "in the instantiation of '%s', required here", step->name->text);
    }
}

static void end(Hlsl *hlsl, const Instantiating *state)
{
    note_chain(hlsl, state->attempt, hlsl_frame(hlsl)->instantiation, state->outer.instantiation);
    hlsl_leave(hlsl, &state->outer);
}

static bool read_argument(Hlsl *hlsl, Location at, const TemplateParameter *parameter, const TemplateArgument *argument,
                          TemplateValue *value)
{
    *value = (TemplateValue){.is_integer = parameter->type != NULL, .is_stated = true};
    if (!value->is_integer) {
        value->declared = hlsl_type_argument(hlsl, at, argument);
        return !type_is_error(value->declared.type);
    }
    value->declared.type = type_scalar(SCALAR_INT);
    return hlsl_integer_argument(hlsl, at, argument, &value->integer);
}

static TemplateValue *new_values(Hlsl *hlsl, const HlslTemplate *template)
{
    return arena_array(hlsl->arena, TemplateValue, template->parameter_count);
}

/* The values that the arguments state, with the rest unknown. NULL after an error. */
static TemplateValue *read_arguments(Hlsl *hlsl, Location at, const HlslTemplate *template,
                                     const TemplateArgument *arguments)
{
    TemplateValue *values = new_values(hlsl, template);
    TemplateValue *value = values;
    const TemplateParameter *parameter = template->parameters;
    for (; arguments && parameter; arguments = arguments->next, parameter = parameter->next)
        if (!read_argument(hlsl, at, parameter, arguments, value++))
            return NULL;
    if (arguments)
        report_error(hlsl->context, at, template->name->text, "too many template arguments");
    return arguments ? NULL : values;
}

static bool bind_parameter(Hlsl *hlsl, const TemplateParameter *parameter, TemplateValue *value)
{
    if (!parameter->type) {
        if (parameter->name)
            hlsl_bind_type(hlsl, parameter->at, parameter->name, &value->declared,
                           hlsl_type_scope(hlsl, &value->declared));
        return true;
    }
    HlslDeclared declared = hlsl_declared_type(hlsl, parameter->type);
    const Type *type = declared.type;
    if (type->kind != TYPE_SCALAR || scalar_is_float(type->scalar)) {
        if (!type_is_error(type))
            report_error(hlsl->context, parameter->at, "template", "a value parameter must be an integer or a bool");
        return false;
    }
    Constant constant = constant_convert(constant_integer(SCALAR_INT64, (uint64_t)value->integer), type->scalar);
    value->integer = constant.integer;
    if (parameter->name)
        hlsl_bind(hlsl, parameter->at, parameter->name,
                  hlsl_new_constant(hlsl, parameter->at, parameter->name, constant, declared.qualifiers.source));
    return true;
}

/* Binds the parameters in the current scope, and gives those that are still unknown their defaults. */
static bool bind_parameters(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values)
{
    Location at = hlsl_frame(hlsl)->instantiation->at;
    const TemplateParameter *first = template->first_parameters;
    list_each (const TemplateParameter, parameter, template->parameters) {
        const TemplateArgument *fallback =
            parameter->default_argument ? parameter->default_argument : first->default_argument;
        if (!values->declared.type && !fallback) {
            report_error(hlsl->context, at, template->name->text, "too few template arguments");
            return false;
        }
        if (!values->declared.type && !read_argument(hlsl, at, parameter, fallback, values))
            return false;
        if (!bind_parameter(hlsl, parameter, values++))
            return false;
        first = first->next;
    }
    return true;
}

/* "Pair<float, 3>" */
static Name *instance_name(Hlsl *hlsl, const HlslTemplate *template, const TemplateValue *values)
{
    Text text = {.arena = &hlsl->context->scratch};
    text_format(&text, "%s<", template->name->text);
    for (uint32_t index = 0; index < template->parameter_count; index++) {
        text_append(&text, index ? ", " : "");
        if (values[index].is_integer)
            text_append_integer(&text, values[index].integer);
        else
            text_append(&text, source_spelling(hlsl, hlsl_source_of(hlsl, &values[index].declared)));
    }
    text_append_char(&text, '>');
    if (text.length > LIMIT_TOKEN_LENGTH)
        report_fatal(hlsl->context, hlsl_frame(hlsl)->instantiation->at, template->name->text,
                     "the instance's name is longer than %d characters", LIMIT_TOKEN_LENGTH);
    return name_of(hlsl->context, text_string(&text));
}

/* Names the instantiation in progress after its arguments, and returns the key of the instance. */
static uint64_t identify(Hlsl *hlsl, const HlslTemplate *template, const TemplateValue *values)
{
    ((Instantiation *)hlsl_frame(hlsl)->instantiation)->name = instance_name(hlsl, template, values);
    const SourceType **parts = arena_array(&hlsl->context->scratch, const SourceType *, template->parameter_count);
    for (uint32_t index = 0; index < template->parameter_count; index++)
        parts[index] = values[index].is_integer ? source_integer(hlsl, values[index].integer)
                                                : hlsl_source_of(hlsl, &values[index].declared);
    return map_key(source_term(hlsl, (SourceHead){SOURCE_LIST, template, 0}, parts, template->parameter_count));
}

static bool values_equal(Hlsl *hlsl, const TemplateValue *left, const TemplateValue *right, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (!left[index].declared.type) /* left to its default */
            continue;
        if (left[index].is_integer
                ? left[index].integer != right[index].integer
                : hlsl_source_of(hlsl, &left[index].declared) != hlsl_source_of(hlsl, &right[index].declared))
            return false;
    }
    return true;
}

/* The values of its own parameters for which the pattern gives the primary template's arguments, or NULL. */
static TemplateValue *match(Hlsl *hlsl, Location at, const HlslTemplate *pattern, const TemplateArgument *arguments,
                            const HlslTemplate *primary, const TemplateValue *actual)
{
    TemplateValue *values = new_values(hlsl, pattern);
    if (!hlsl_deduce_arguments(hlsl, pattern, values, arguments, actual, primary->parameter_count))
        return NULL;
    Instantiating state = begin(hlsl, at, pattern);
    const TemplateValue *given =
        bind_parameters(hlsl, pattern, values) ? read_arguments(hlsl, at, primary, arguments) : NULL;
    bool fits = !hlsl_attempt_failed(hlsl, state.attempt) && given &&
                values_equal(hlsl, given, actual, primary->parameter_count);
    end(hlsl, &state);
    return fits ? values : NULL;
}

static const RecordSyntax *struct_of(const Decl *declaration)
{
    bool is_struct = declaration->kind == DECL_VARIABLES && !declaration->declarators &&
                     declaration->type->kind == TYPE_SYNTAX_STRUCT;
    return is_struct ? declaration->type->record : NULL;
}

/* The step that names the struct in a member's definition outside it. */
static const Path *owner_step(const Path *path)
{
    while (path->next && !path->has_arguments)
        path = path->next;
    return path;
}

static void define_outer_member(Hlsl *hlsl, Location at, const HlslTemplate *member, const HlslScope *instance)
{
    const Decl *declaration = member->declaration;
    TemplateValue *values =
        match(hlsl, at, member, owner_step(declaration->path)->arguments, instance->template, instance->arguments);
    if (!values)
        return;
    Instantiating state = begin(hlsl, at, member);
    bind_parameters(hlsl, member, values);
    if (declaration->kind == DECL_FUNCTION)
        hlsl_declare_function(hlsl, declaration);
    else
        hlsl_declare(hlsl, declaration);
    end(hlsl, &state);
}

/* The <arguments> after the name that a specialization declares; NULL in a primary template. */
static const TemplateArgument *specialized_arguments(const Decl *declaration)
{
    if (struct_of(declaration))
        return struct_of(declaration)->arguments;
    return declaration->kind == DECL_VARIABLES && declaration->path ? path_last(declaration->path)->arguments : NULL;
}

/* Moves the frame to the scope of the specialization that fits, if one does, and returns the declaration to use. */
static const Decl *choose_declaration(Hlsl *hlsl, Location at, const HlslTemplate *template,
                                      const TemplateValue *values)
{
    vector_each (index, &template->specializations) {
        const HlslTemplate *special = template->specializations.items[index];
        TemplateValue *own = match(hlsl, at, special, specialized_arguments(special->declaration), template, values);
        if (own) {
            hlsl_frame(hlsl)->scope = hlsl_new_scope(hlsl, special->scope, NULL);
            bind_parameters(hlsl, special, own);
            return special->declaration;
        }
    }
    return template->declaration;
}

static NOINLINE Symbol *instantiate_struct(Hlsl *hlsl, Location at, HlslTemplate *template, const TemplateValue *values,
                                           uint64_t key)
{
    const RecordSyntax *body = struct_of(choose_declaration(hlsl, at, template, values));
    if (!body->has_body) {
        report_error(hlsl->context, at, template->name->text, "the template is not defined for these arguments");
        return NULL;
    }
    HlslScope *scope = hlsl_new_struct(hlsl, body->at, instance_name(hlsl, template, values));
    scope->template = template;
    scope->arguments = values;
    HlslDeclared declared = hlsl_plain(scope->type);
    Symbol *symbol = hlsl_bind_type(hlsl, body->at, template->name, &declared, scope);
    map_slot(hlsl->arena, &template->instances, key)->pointer = symbol;
    vector_push(hlsl->arena, &template->structs, scope);
    hlsl_define_struct(hlsl, scope, body);
    vector_each (index, &template->outer_members)
        define_outer_member(hlsl, at, template->outer_members.items[index], scope);
    return symbol;
}

static Symbol *instantiate_alias_or_variable(Hlsl *hlsl, Location at, HlslTemplate *template,
                                             const TemplateValue *values, uint64_t key)
{
    hlsl_declare(hlsl, choose_declaration(hlsl, at, template, values));
    NameClass class_ = template->declaration->kind == DECL_TYPEDEF ? NAME_TYPE : NAME_VALUE;
    Symbol *symbol = hlsl_find_here(hlsl, template->name, class_);
    map_slot(hlsl->arena, &template->instances, key)->pointer = symbol;
    return symbol;
}

Symbol *hlsl_instantiate(Hlsl *hlsl, const Path *step, HlslTemplate *template)
{
    TemplateValue *values = read_arguments(hlsl, step->at, template, step->arguments);
    if (!values)
        return NULL;
    Instantiating state = begin(hlsl, step->at, template);
    Symbol *symbol = NULL;
    if (bind_parameters(hlsl, template, values)) {
        uint64_t key = identify(hlsl, template, values);
        symbol = map_get(&template->instances, key).pointer;
        if (!symbol)
            symbol = struct_of(template->declaration)
                         ? instantiate_struct(hlsl, step->at, template, values, key)
                         : instantiate_alias_or_variable(hlsl, step->at, template, values, key);
    }
    end(hlsl, &state);
    return symbol;
}

static uint32_t generality(const HlslTemplate *template);

/* The instance's signature, with its body left waiting. NULL, with nothing reported, if the values do not suit it. */
static HlslFunction *function_instance(Hlsl *hlsl, Location at, HlslTemplate *template, TemplateValue *values)
{
    Instantiating state = begin(hlsl, at, template);
    HlslFunction *function = NULL;
    uint64_t key = 0;
    if (bind_parameters(hlsl, template, values)) {
        key = identify(hlsl, template, values);
        function = map_get(&template->instances, key).pointer;
        if (!function)
            function = hlsl_new_function(hlsl, template->declaration,
                                         hlsl_scoped_name(hlsl, instance_name(hlsl, template, values)),
                                         template->scope->type ? template->scope : NULL);
    }
    if (hlsl_attempt_failed(hlsl, state.attempt))
        function = NULL;
    if (function && !function->is_instance) {
        function->is_instance = true;
        function->arguments = values;
        function->generality = 1 + generality(template);
        function->waiting = template->declaration->body ? template->declaration : NULL;
        function->waiting_scope = hlsl_frame(hlsl)->scope;
        map_slot(hlsl->arena, &template->instances, key)->pointer = function;
        vector_push(hlsl->arena, &template->functions, function);
    }
    end(hlsl, &state);
    return function;
}

/* A literal is looked at last, and only for what is still unknown, so that max(x, 0) deduces the type of x. */
static bool deduce_from_call(Hlsl *hlsl, const HlslTemplate *template, TemplateValue *values, Node *const *arguments,
                             uint32_t count, bool from_literals)
{
    const Decl *parameter = template->declaration->parameters;
    for (uint32_t index = 0; parameter && index < count; index++, parameter = parameter->next) {
        if (hlsl_is_unsuffixed(hlsl, arguments[index]) != from_literals)
            continue;
        if (!hlsl_deduce_type(hlsl, template, values, parameter->type, parameter->declarators->arrays,
                              arguments[index]->type, arguments[index]->qualifiers->source) &&
            !from_literals)
            return false;
    }
    return true;
}

Function *hlsl_instantiate_signature(Hlsl *hlsl, const Path *step, HlslTemplate *template, Node *const *arguments,
                                     uint32_t count)
{
    Attempt attempt = hlsl_attempt(hlsl);
    TemplateValue *values = read_arguments(hlsl, step->at, template, step->arguments);
    if (hlsl_attempt_failed(hlsl, attempt) || !values ||
        !deduce_from_call(hlsl, template, values, arguments, count, false))
        return NULL;
    deduce_from_call(hlsl, template, values, arguments, count, true);
    const HlslFunction *function = function_instance(hlsl, step->at, template, values);
    return function ? function->signature : NULL;
}

bool hlsl_is_preferred(Hlsl *hlsl, const HlslFunction *function, const HlslFunction *rival, uint32_t count)
{
    (void)hlsl;
    if (function->generality != rival->generality)
        return function->generality < rival->generality;
    for (uint32_t index = 0; index < count; index++) {
        bool theirs = passes_out(&rival->signature->parameters.items[index]);
        if (passes_out(&function->signature->parameters.items[index]) != theirs)
            return theirs;
    }
    return false;
}

void hlsl_want_body(Hlsl *hlsl, Location at, HlslFunction *function)
{
    if (function->is_wanted)
        return;
    function->is_wanted = true;
    WantedBody wanted = {function, new_instantiation(hlsl, at, function->function->name)};
    vector_push(hlsl->arena, &hlsl->language->wanted, wanted);
    if (function->arguments)
        vector_push(hlsl->arena, &hlsl->sema.unit->functions, function->function);
}

void hlsl_define_wanted(Hlsl *hlsl)
{
    HlslLanguage *language = hlsl->language;
    const Instantiation *outer = language->frame.instantiation;
    while (language->wanted_done < language->wanted.count) {
        WantedBody wanted = language->wanted.items[language->wanted_done++];
        if (!wanted.function->waiting)
            continue;
        Attempt attempt = hlsl_attempt(hlsl);
        language->frame.instantiation = wanted.instantiation;
        hlsl_define_waiting(hlsl, wanted.function);
        note_chain(hlsl, attempt, wanted.instantiation, NULL);
    }
    language->frame.instantiation = outer;
}

/* template<> R f<A>(P) { ... } takes the place of the instance with that signature. */
static bool specialize_function(Hlsl *hlsl, HlslTemplate *template, const Decl *declaration, const Function *stated)
{
    const Path *last = path_last(declaration->path);
    Attempt attempt = hlsl_attempt(hlsl);
    TemplateValue *values = read_arguments(hlsl, last->at, template, last->arguments);
    if (hlsl_attempt_failed(hlsl, attempt) || !values)
        return false;
    const Decl *pattern = template->declaration->parameters;
    for (uint32_t index = 0; pattern && index < stated->parameters.count; index++, pattern = pattern->next)
        hlsl_deduce_type(hlsl, template, values, pattern->type, pattern->declarators->arrays,
                         stated->parameters.items[index].type, stated->parameters.items[index].qualifiers->source);
    hlsl_deduce_type(hlsl, template, values, template->declaration->type, NULL, stated->result,
                     stated->result_qualifiers->source);
    HlslFunction *function = function_instance(hlsl, last->at, template, values);
    if (!function || function->signature->parameters.count != stated->parameters.count)
        return false;
    vector_each (index, &stated->parameters)
        if (function->parameter_types[index] != ((const HlslFunction *)stated->extra)->parameter_types[index])
            return false;
    if (function->function->definition)
        report_error(hlsl->context, last->at, last->name->text, "the specialization comes after the instance is used");
    function->is_specialized = true;
    function->waiting = declaration->body && !function->function->definition ? declaration : NULL;
    function->waiting_scope = template->scope;
    return true;
}

static void declare_function_specialization(Hlsl *hlsl, const Decl *declaration)
{
    const Path *last = path_last(declaration->path);
    const Symbol *symbol = hlsl_find_path(hlsl, declaration->path, NAME_FUNCTION);
    const HlslFunction *stated = hlsl_new_function(hlsl, declaration, last->name, NULL);
    const HlslOverloads *overloads = symbol ? symbol->extra : NULL;
    for (uint32_t index = 0; stated && overloads && index < overloads->templates.count; index++)
        if (specialize_function(hlsl, overloads->templates.items[index], declaration, stated->signature))
            return;
    if (stated)
        report_error(hlsl->context, last->at, last->name->text, "no function template fits this specialization");
}

static uint32_t parameter_count(const Decl *function)
{
    uint32_t count = 0;
    list_each (const Decl, parameter, function->parameters)
        count++;
    return count;
}

/* Whether the type or value is just one of the parameters, which anything fits. */
static bool is_bare_parameter(const HlslTemplate *template, const TypeSyntax *type, const Expr *value)
{
    const Name *name = value && value->kind == EXPR_NAME ? value->name : NULL;
    if (type && hlsl_is_bare_name(type))
        name = type->path->name;
    list_each (const TemplateParameter, parameter, template->parameters)
        if (name && parameter->name == name)
            return true;
    return false;
}

/* Stands in for C++'s partial ordering: fewer bare parameters, and then fewer parameters, is more specialized. */
static uint32_t generality(const HlslTemplate *template)
{
    uint32_t bare = 0;
    list_each (const TemplateArgument, argument, specialized_arguments(template->declaration))
        bare += is_bare_parameter(template, argument->type, argument->value);
    list_each (const Decl, parameter, template->declaration->parameters)
        bare += !parameter->declarators->arrays && is_bare_parameter(template, parameter->type, NULL);
    return (bare << 16) + template->parameter_count;
}

static uint32_t place_by_generality(HlslTemplate *const *others, uint32_t count, const HlslTemplate *template)
{
    while (count && generality(others[count - 1]) > generality(template))
        count--;
    return count;
}

/* Gives a prototype its body, and so too the instances that calls have made of it. */
static void complete_function_template(Hlsl *hlsl, HlslTemplate *template, const HlslTemplate *definition)
{
    template->parameters = definition->parameters;
    template->declaration = definition->declaration;
    vector_each (index, &template->functions) {
        HlslFunction *function = template->functions.items[index];
        if (function->is_specialized)
            continue;
        Instantiating state = begin(hlsl, function->function->at, template);
        bind_parameters(hlsl, template, (TemplateValue *)function->arguments);
        function->waiting = template->declaration;
        function->waiting_scope = hlsl_frame(hlsl)->scope;
        end(hlsl, &state);
    }
}

static void declare_function_template(Hlsl *hlsl, HlslTemplate *template)
{
    const Decl *declaration = template->declaration;
    const Path *path = declaration->path;
    const Symbol *symbol = path->next ? hlsl_find_path(hlsl, path, NAME_FUNCTION) : NULL;
    if (path->next && !symbol) {
        hlsl_report_unknown(hlsl, path, "function");
        return;
    }
    HlslOverloads *overloads = symbol ? symbol->extra : hlsl_overloads_here(hlsl, path->at, template->name);
    vector_each (index, &overloads->templates) {
        HlslTemplate *earlier = overloads->templates.items[index];
        if (!earlier->declaration->body && earlier->parameter_count == template->parameter_count &&
            parameter_count(earlier->declaration) == parameter_count(declaration) &&
            generality(earlier) == generality(template)) {
            if (declaration->body)
                complete_function_template(hlsl, earlier, template);
            return;
        }
    }
    uint32_t place = place_by_generality(overloads->templates.items, overloads->templates.count, template);
    vector_insert(hlsl->arena, &overloads->templates, place, template);
}

static HlslTemplate *find_template(Hlsl *hlsl, Location at, const Name *name)
{
    const Symbol *symbol = hlsl_find(hlsl, name, NAME_TYPE);
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return symbol->extra;
    report_error(hlsl->context, at, name->text, "not a template");
    return NULL;
}

static void declare_outer_member(Hlsl *hlsl, HlslTemplate *member)
{
    const Path *step = owner_step(member->declaration->path);
    HlslTemplate *owner = find_template(hlsl, step->at, step->name);
    if (!owner)
        return;
    vector_push(hlsl->arena, &owner->outer_members, member);
    for (uint32_t index = 0, count = owner->structs.count; index < count; index++)
        define_outer_member(hlsl, step->at, member, owner->structs.items[index]);
}

static void declare_named_template(Hlsl *hlsl, Location at, HlslTemplate *template)
{
    const RecordSyntax *record = struct_of(template->declaration);
    const Symbol *symbol = hlsl_find_here(hlsl, template->name, NAME_TYPE);
    HlslTemplate *earlier = symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->extra : NULL;
    const RecordSyntax *earlier_record = earlier ? struct_of(earlier->declaration) : NULL;
    if (specialized_arguments(template->declaration)) {
        HlslTemplate *primary = find_template(hlsl, at, template->name);
        if (primary && !record != !struct_of(primary->declaration)) {
            report_error(hlsl->context, at, template->name->text, "the specialization is not of its template's kind");
        } else if (primary) {
            uint32_t place =
                place_by_generality(primary->specializations.items, primary->specializations.count, template);
            vector_insert(hlsl->arena, &primary->specializations, place, template);
        }
    } else if (record && earlier_record && !(record->has_body && earlier_record->has_body) &&
               earlier->parameter_count == template->parameter_count) {
        if (record->has_body) {
            earlier->parameters = template->parameters;
            earlier->declaration = template->declaration;
        }
    } else {
        Symbol *fresh = symbol_new(hlsl->context, SYMBOL_TEMPLATE, at, template->name, type_error(), TEMPORARY);
        fresh->extra = template;
        hlsl_bind(hlsl, at, template->name, fresh);
    }
}

void hlsl_declare_template(Hlsl *hlsl, const Decl *declaration)
{
    const Decl *inner = declaration->members;
    if (!inner || inner->kind == DECL_ERROR)
        return;
    HlslTemplate *template = arena_new(hlsl->arena, HlslTemplate);
    template->scope = hlsl_frame(hlsl)->scope;
    template->parameters = template->first_parameters = declaration->template_parameters;
    template->declaration = inner;
    list_each (const TemplateParameter, parameter, template->parameters)
        template->parameter_count++;

    const RecordSyntax *record = struct_of(inner);
    if (inner->path)
        template->name = path_last(inner->path)->name;
    else if (record || inner->declarators)
        template->name = record ? record->name : inner->declarators->name;
    if (!template->name || hlsl_in_block(hlsl))
        report_error(hlsl->context, declaration->first, "template", "%s",
                     template->name ? "cannot be inside a function" : "expected a struct, function, alias or variable");
    else if (inner->path && owner_step(inner->path)->next)
        declare_outer_member(hlsl, template);
    else if (inner->kind != DECL_FUNCTION)
        declare_named_template(hlsl, record ? record->at : inner->at, template);
    else if (template->parameter_count)
        declare_function_template(hlsl, template);
    else
        declare_function_specialization(hlsl, inner);
}
