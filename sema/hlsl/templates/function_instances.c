/* The instances of function templates, for a call or for a declaration that names one. */
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/template.h"

bool hlsl_template_precedes(const HlslTemplate *template, uint32_t horizon)
{
    return template->first.head->horizon <= horizon;
}

const SourceType *const *hlsl_template_patterns(const HlslTemplate *template, uint32_t *required)
{
    *required = 0;
    list_each (const Decl, parameter, template->first.declaration->parameters)
        *required += !parameter->declarators->initializer;
    return template->pattern->parts;
}

/* The frame's scope has all the arguments. NULL after an error. */
static HlslFunction *new_instance(Hlsl *hlsl, HlslTemplate *template)
{
    const SourceType *const *arguments = hlsl_frame(hlsl)->scope->arguments;
    HlslScope *around = template->first.head->scope;
    Name *name = instance_name(hlsl, template->qualified_name, arguments, template->kinds->count);
    uint32_t errors = hlsl->context->diagnostics.error_count;
    HlslFunction *function = hlsl_new_function(hlsl, template->first.declaration, name, around->type ? around : NULL);
    if (!function || errors != hlsl->context->diagnostics.error_count || type_is_error(function->signature->result))
        return NULL;
    function->is_instance = true;
    function->template = template;
    function->arguments = arguments;
    return function;
}

/* The instance for what has been deduced, with defaults for the rest. The frame is that of a substitution. */
static HlslFunction *substituted(Hlsl *hlsl, Location at, HlslTemplate *template, const SourceType *const *deduced)
{
    uint32_t count = template->kinds->count;
    uint32_t known = 0;
    while (known < count && deduced[known])
        known++;
    bool has_gap = false;
    for (uint32_t index = known; index < count; index++)
        has_gap |= deduced[index] != NULL;
    void *unremembered = NULL;
    void **memory = has_gap ? &unremembered : template_memory(hlsl, template, KEY_WRITTEN, deduced, known);
    if (*memory)
        return *memory;
    Substitution state;
    substitution_begin(hlsl, &state, template->first.head, deduced);
    if (bind_arguments(hlsl, at, template)) {
        void **instance = template_memory(hlsl, template, KEY_INSTANCE, hlsl_frame(hlsl)->scope->arguments, count);
        if (!*instance)
            *instance = new_instance(hlsl, template);
        *memory = *instance;
    }
    substitution_end(hlsl, &state);
    return *memory;
}

/* Calls. */

/* Rules out before substitution, which costs memory, a template that takes too few or too many arguments, or an
   unrelated struct. */
static bool may_take(const HlslTemplate *template, const TemplateCall *call)
{
    const Decl *parameter = template->first.declaration->parameters;
    for (uint32_t index = 0; index < call->count; index++, parameter = parameter->next) {
        if (!parameter)
            return false;
        const SourceType *wanted = template->pattern->parts[index];
        bool is_known = !wanted->is_dependent && source_is_struct(wanted) && wanted->facts && wanted->facts->lowered;
        if (is_known && !call->is_lenient && !hlsl_converts(call->arguments[index]->type, wanted->facts->lowered->type))
            return false;
    }
    return !parameter || parameter->declarators->initializer;
}

static const Diagnostic *first_error(const Hlsl *hlsl, Attempt attempt)
{
    const Diagnostics *diagnostics = &hlsl->context->diagnostics;
    for (uint32_t index = attempt.reported; index < diagnostics->reported.count; index++)
        if (diagnostics->reported.items[index]->severity == SEVERITY_ERROR)
            return diagnostics->reported.items[index];
    return NULL;
}

TemplateTrial hlsl_try_template(Hlsl *hlsl, HlslTemplate *template, const TemplateCall *call)
{
    TemplateTrial trial = {0};
    if (!may_take(template, call))
        return trial;
    Attempt attempt = hlsl_attempt(hlsl);
    bool was_substituting = hlsl_frame(hlsl)->is_substituting;
    hlsl_frame(hlsl)->is_substituting = !call->is_lenient;
    WrittenArguments arguments = read_arguments(hlsl, call->step->at, template, call->step->arguments);
    if (arguments.terms && deduce_from_call(hlsl, template, call, arguments))
        trial.instance = substituted(hlsl, call->step->at, template, arguments.terms);
    hlsl_frame(hlsl)->is_substituting = was_substituting;
    trial.failure = first_error(hlsl, attempt);
    if (hlsl_attempt_failed(hlsl, attempt))
        trial.instance = NULL;
    return trial;
}

void hlsl_note_template(Hlsl *hlsl, const HlslTemplate *template, const Diagnostic *failure)
{
    if (failure)
        report_note(hlsl->context, template->at, "candidate template ignored: '%s' : %s", failure->token,
                    failure->message);
    else
        report_note(hlsl->context, template->at, "candidate template ignored: its parameters do not fit the arguments");
}

static bool is_in_derived_struct(const HlslFunction *function, const HlslFunction *rival)
{
    return function->scope && rival->scope && function->scope != rival->scope &&
           hlsl_derives_from(function->scope->type, rival->scope->type);
}

/* A plain function beats a template's instance, and the more specialized template the other. A method hides one that
   `using Base::f` brought in, and a parameter that is only passed in beats one that is passed out. */
bool hlsl_is_preferred(Hlsl *hlsl, const HlslFunction *function, const HlslFunction *rival, uint32_t count)
{
    if (!function->template != !rival->template)
        return !function->template;
    if (function->template && is_more_specialized(hlsl, function->template, rival->template, count))
        return true;
    if (function->template && is_more_specialized(hlsl, rival->template, function->template, count))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        bool theirs = passes_out(&rival->signature->parameters.items[index]);
        if (passes_out(&function->signature->parameters.items[index]) != theirs)
            return theirs;
    }
    return is_in_derived_struct(function, rival);
}

/* Declarations. */

static const SourceType *result_type(Hlsl *hlsl, const HlslFunction *function)
{
    return hlsl_source_type(hlsl, function->signature->result, function->signature->result_qualifiers->source);
}

static bool has_signature(Hlsl *hlsl, const HlslFunction *function, const HlslFunction *stated)
{
    vector_each (index, &stated->signature->parameters)
        if (function->parameter_types[index] != stated->parameter_types[index] ||
            passes_out(&function->signature->parameters.items[index]) !=
                passes_out(&stated->signature->parameters.items[index]))
            return false;
    return function->deduces_result || result_type(hlsl, function) == result_type(hlsl, stated);
}

static HlslFunction *instance_like(Hlsl *hlsl, HlslTemplate *template, const Path *name, const HlslFunction *stated)
{
    if (template->pattern->count != stated->signature->parameters.count)
        return NULL;
    Attempt attempt = hlsl_attempt(hlsl);
    WrittenArguments arguments = read_arguments(hlsl, name->at, template, name->arguments);
    HlslFunction *function = NULL;
    if (arguments.terms) {
        for (uint32_t index = 0; index < template->pattern->count; index++)
            deduce(hlsl, template->pattern->parts[index], stated->parameter_types[index], arguments.terms);
        deduce(hlsl, template->result, result_type(hlsl, stated), arguments.terms);
        function = substituted(hlsl, name->at, template, arguments.terms);
    }
    return !hlsl_attempt_failed(hlsl, attempt) && function && has_signature(hlsl, function, stated) ? function : NULL;
}

HlslFunction *declared_instance(Hlsl *hlsl, const Decl *declaration)
{
    const Path *name = path_last(declaration->path);
    const HlslFunction *stated = hlsl_new_function(hlsl, declaration, name->name, NULL);
    if (!stated)
        return NULL;
    FoundFunctions found = hlsl_find_functions(hlsl, &(Path){.name = name->name, .at = name->at});
    HlslFunction *best = NULL;
    vector_each (set, &found.sets) {
        const HlslOverloads *overloads = found.sets.items[set].overloads;
        IndexedItems templates = {0};
        pattern_index_find(hlsl, &overloads->template_index, stated->parameter_types,
                           stated->signature->parameters.count, &templates);
        vector_each (index, &templates) {
            HlslTemplate *template = templates.items[index];
            HlslFunction *function = instance_like(hlsl, template, name, stated);
            if (function && (!best || is_more_specialized(hlsl, template, best->template, template->pattern->count)))
                best = function;
        }
    }
    if (!best)
        report_error(hlsl->context, name->at, name->name->text, "no function template fits this specialization");
    return best;
}
