/* The frames in which templates are instantiated, the chain of them that errors show, and the queue of function bodies.
 */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/templates/template.h"

enum { LONGEST_INSTANCE_NAME = 512, MOST_CHAIN_NOTES = 10 };

/* One step in the chain of instantiations that led here. */
struct Instantiation {
    const Instantiation *outer;
    const Name *name;
    const SourceType *const *arguments;
    uint32_t count;
    Location at;
    uint32_t depth;
};

void **template_memory(Hlsl *hlsl, const HlslTemplate *template, TemplateKey key, const SourceType *const *terms,
                       uint32_t count)
{
    return &source_facts(hlsl, source_term(hlsl, (SourceHead){SOURCE_LIST, template, key}, terms, count))->meaning;
}

/* The tree tells structs apart by their names, so one that is cut short gets a number. */
Name *instance_name(Hlsl *hlsl, const Name *name, const SourceType *const *arguments, uint32_t count)
{
    Text text = {.arena = &hlsl->context->scratch};
    text_append(&text, name->text);
    source_append_arguments(hlsl, &text, arguments, count);
    if (text.length <= LONGEST_INSTANCE_NAME)
        return name_of(hlsl->context, text_string(&text));
    return name_format(hlsl->context, "%.*s...%u>", LONGEST_INSTANCE_NAME, text_string(&text),
                       hlsl->context->symbol_count++);
}

static HlslScope *parameter_scope(Hlsl *hlsl, const TemplateHead *head, const SourceType *const *arguments)
{
    HlslScope *scope = hlsl_new_scope(hlsl, head->scope, NULL);
    scope->head = head;
    scope->in_template = true;
    scope->arguments = arena_array(hlsl->arena, const SourceType *, head->count);
    scope->parameters = arena_array(hlsl->arena, Symbol *, head->count);
    for (uint32_t index = 0; arguments && index < head->count; index++)
        scope->arguments[index] = arguments[index];
    return scope;
}

HlslScope *hlsl_frozen_scope(Hlsl *hlsl)
{
    TemplateHead head = {.scope = hlsl_frame(hlsl)->scope, .horizon = hlsl->context->symbol_count};
    return parameter_scope(hlsl, arena_clone(hlsl->arena, &head), NULL);
}

void substitution_begin(Hlsl *hlsl, Substitution *state, const TemplateHead *head, const SourceType *const *arguments)
{
    hlsl_nest(hlsl, head->parameters ? head->parameters->at : NO_LOCATION);
    state->attempt = hlsl_attempt(hlsl);
    state->outer = hlsl_enter_apart(hlsl, parameter_scope(hlsl, head, arguments));
    hlsl_frame(hlsl)->is_substituting = state->outer.is_substituting;
}

static const Instantiation *new_step(Hlsl *hlsl, Instantiation step)
{
    step.outer = hlsl_frame(hlsl)->instantiation;
    step.depth = step.outer ? step.outer->depth + 1 : 1;
    if (step.depth > LIMIT_INSTANTIATION_DEPTH)
        report_fatal(hlsl->context, step.at, step.name->text, "templates are instantiated more than %d deep",
                     LIMIT_INSTANTIATION_DEPTH);
    return arena_clone(hlsl->arena, &step);
}

void substitution_instantiates(Hlsl *hlsl, Location at, const Name *name, const SourceType *const *arguments,
                               uint32_t count)
{
    hlsl_frame(hlsl)->instantiation =
        new_step(hlsl, (Instantiation){.name = name, .arguments = arguments, .count = count, .at = at});
    hlsl_frame(hlsl)->is_substituting = false;
}

static uint32_t note_count(const Diagnostic *diagnostic)
{
    uint32_t count = 0;
    list_each (const Diagnostic, note, diagnostic->next)
        count++;
    return count;
}

/* Adds the steps from `first` up to `end` to each error since the attempt began: the innermost few, and the outermost.
 */
static void note_chain(Hlsl *hlsl, Attempt attempt, const Instantiation *first, const Instantiation *end)
{
    Diagnostics *diagnostics = &hlsl->context->diagnostics;
    for (uint32_t index = attempt.reported; index < diagnostics->reported.count; index++) {
        diagnostics->latest = diagnostics->reported.items[index];
        for (const Instantiation *step = first; step != end; step = step->outer) {
            if (step->outer && note_count(diagnostics->latest) >= MOST_CHAIN_NOTES)
                continue;
            const Name *name = step->count ? instance_name(hlsl, step->name, step->arguments, step->count) : step->name;
            report_note(hlsl->context, step->at, "in the instantiation of '%s', required here", name->text);
        }
    }
}

void substitution_end(Hlsl *hlsl, const Substitution *state)
{
    note_chain(hlsl, state->attempt, hlsl_frame(hlsl)->instantiation, state->outer.instantiation);
    hlsl_leave(hlsl, &state->outer);
    hlsl->language->nesting--;
}

void substitution_end_definition(Hlsl *hlsl, const Substitution *state)
{
    substitution_end(hlsl, state);
    hlsl_keep_errors(hlsl, state->attempt);
}

/* Function bodies. */

static WantedBody want(Hlsl *hlsl, Location at, HlslFunction *function)
{
    if (function->template && !function->is_wanted)
        vector_push(hlsl->arena, &hlsl->sema.unit->functions, function->function);
    function->is_wanted = true;
    return (WantedBody){function, new_step(hlsl, (Instantiation){.name = function->function->name, .at = at})};
}

void hlsl_want_body(Hlsl *hlsl, Location at, HlslFunction *function)
{
    assert(function->is_instance);
    if (function->is_wanted || hlsl_frame(hlsl)->is_unevaluated)
        return;
    WantedBody wanted = want(hlsl, at, function);
    vector_push(hlsl->arena, &hlsl->language->wanted, wanted);
}

/* A function template's instance takes the definition that the template has by now. */
static void find_body(Hlsl *hlsl, HlslFunction *function)
{
    const HlslTemplate *template = function->template;
    if (!template || function->is_specialized || !template->definition.declaration)
        return;
    Substitution state;
    substitution_begin(hlsl, &state, template->definition.head, function->arguments);
    if (bind_arguments(hlsl, function->function->at, template)) {
        function->waiting = template->definition.declaration;
        function->waiting_scope = hlsl_frame(hlsl)->scope;
    }
    substitution_end(hlsl, &state);
}

/* Returns whether the function has a body now. */
static bool define(Hlsl *hlsl, WantedBody wanted)
{
    HlslFunction *function = wanted.function;
    if (function->function->definition)
        return true;
    Attempt attempt = hlsl_attempt(hlsl);
    HlslFrame outer = hlsl_enter_apart(hlsl, &hlsl->language->global);
    hlsl_frame(hlsl)->instantiation = wanted.instantiation;
    find_body(hlsl, function);
    if (function->waiting)
        hlsl_define_waiting(hlsl, function);
    note_chain(hlsl, attempt, wanted.instantiation, outer.instantiation);
    hlsl_leave(hlsl, &outer);
    hlsl_keep_errors(hlsl, attempt);
    return function->function->definition;
}

void hlsl_define_instance(Hlsl *hlsl, Location at, HlslFunction *function)
{
    define(hlsl, want(hlsl, at, function));
}

/* One that has no definition yet stays in the queue. */
void hlsl_define_wanted(Hlsl *hlsl)
{
    HlslLanguage *language = hlsl->language;
    assert(!hlsl_frame(hlsl)->instantiation);
    uint32_t kept = 0;
    vector_each (index, &language->wanted) {
        WantedBody wanted = language->wanted.items[index];
        if (!define(hlsl, wanted))
            language->wanted.items[kept++] = wanted;
    }
    language->wanted.count = kept;
}
