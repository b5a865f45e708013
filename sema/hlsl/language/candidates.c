#include "sema/hlsl/language/candidates.h"
#include "sema/hlsl/expressions/ranking.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"

enum { MOST_REJECTED_NOTES = 4 };

/* Argument-dependent lookup. */

typedef struct Association {
    Hlsl *hlsl;
    FoundFunctions *found;
    const Name *name;
    uint32_t search;
    VECTOR(const SourceType *) pending;
} Association;

static void associate(Association *association, const SourceType *term)
{
    if (term->kind == SOURCE_SCALAR || term->kind == SOURCE_INTEGER)
        return;
    SourceFacts *facts = source_facts(association->hlsl, term);
    if (facts->search != association->search)
        vector_push(&association->hlsl->context->scratch, &association->pending, term);
    facts->search = association->search;
}

static void add_namespace_of(Association *association, HlslScope *scope)
{
    while (!scope->is_namespace)
        scope = scope->parent;
    const Symbol *symbol = hlsl_find_own(association->hlsl, scope, association->name, NAME_FUNCTION);
    if (symbol)
        hlsl_add_found(association->hlsl, association->found, symbol->extra, NO_HORIZON);
}

static HlslScope *scope_of_term(const SourceType *term)
{
    if (term->kind == SOURCE_ENUM)
        return (HlslScope *)term->head;
    return source_is_struct(term) ? hlsl_struct_scope(term->facts->lowered->type) : NULL;
}

void hlsl_add_associated(Hlsl *hlsl, FoundFunctions *found, const Name *name, Node *const *arguments, uint32_t count)
{
    Association association = {hlsl, found, name, ++hlsl->language->searches};
    for (uint32_t index = 0; index < count; index++)
        if (!type_is_numeric(arguments[index]->type) || arguments[index]->qualifiers->source)
            associate(&association, hlsl_type_of(hlsl, arguments[index]));
    while (association.pending.count) {
        const SourceType *term = vector_pop(&association.pending);
        HlslScope *scope = scope_of_term(term);
        if (scope)
            add_namespace_of(&association, scope);
        if (scope && scope->base)
            associate(&association, hlsl_source_type(hlsl, scope->base->type, NULL));
        for (uint32_t index = 0; index < term->count; index++)
            associate(&association, term->parts[index]);
    }
}

/* Candidates. */

/* The items whose struct and enum parameters are the arguments' types, or bases of those. */
static IndexedItems indexed(Hlsl *hlsl, const PatternIndex *index, const TemplateCall *call)
{
    IndexedItems items = {0};
    pattern_index_find(hlsl, index, NULL, 0, &items);
    for (uint32_t position = 0; index->places.count && position < call->count; position++) {
        const Node *argument = call->arguments[position];
        const HlslScope *scope = hlsl_struct_scope(argument->type);
        if (!scope)
            pattern_index_find_at(hlsl, index, position, hlsl_type_of(hlsl, argument), &items);
        for (; scope; scope = scope->base)
            pattern_index_find_at(hlsl, index, position, hlsl_source_type(hlsl, scope->type, NULL), &items);
    }
    return items;
}

static void add_functions(Hlsl *hlsl, Candidates *candidates, VisibleOverloads visible, const TemplateCall *call)
{
    const HlslOverloads *overloads = visible.overloads;
    bool is_indexed = !call->is_lenient && overloads->signature_index.places.count;
    IndexedItems items = is_indexed ? indexed(hlsl, &overloads->signature_index, call) : (IndexedItems){0};
    uint32_t count = is_indexed ? items.count : overloads->signatures.count;
    for (uint32_t index = 0; index < count; index++) {
        Function *signature = is_indexed ? items.items[index] : overloads->signatures.items[index];
        if (signature->id < visible.horizon && !hlsl_is_used_after(hlsl, overloads, signature, visible.horizon))
            vector_push(&hlsl->context->scratch, &candidates->signatures, signature);
    }
}

static void add_instances(Hlsl *hlsl, Candidates *candidates, VisibleOverloads visible, const TemplateCall *call)
{
    const HlslOverloads *overloads = visible.overloads;
    Arena *scratch = &hlsl->context->scratch;
    IndexedItems items = {0};
    if (call->is_lenient) {
        vector_each (index, &overloads->templates)
            vector_push(scratch, &items, overloads->templates.items[index]);
    } else {
        items = indexed(hlsl, &overloads->template_index, call);
    }
    vector_each (index, &items) {
        HlslTemplate *template = items.items[index];
        if (!hlsl_template_precedes(template, visible.horizon) ||
            hlsl_is_used_after(hlsl, overloads, template, visible.horizon))
            continue;
        TemplateTrial trial = hlsl_try_template(hlsl, template, call);
        if (trial.instance)
            vector_push(scratch, &candidates->signatures, trial.instance->signature);
        else if (candidates->rejected.count < MOST_REJECTED_NOTES)
            vector_push(scratch, &candidates->rejected, (RejectedTemplate){template, trial.failure});
    }
}

/* No other candidate can beat a function that takes exactly the arguments' types, so the rest need not be looked at. */
static Function *only_exact(Hlsl *hlsl, const FoundFunctions *found, const TemplateCall *call)
{
    Function *exact = NULL;
    vector_each (index, &found->sets) {
        VisibleOverloads visible = found->sets.items[index];
        if (found->sets.count == 1 && visible.overloads->signatures.count + visible.overloads->templates.count == 1)
            return NULL;
        const HlslFunction *function = hlsl_exact_overload(hlsl, visible.overloads, call->arguments, call->count);
        if (!function || function->signature->id >= visible.horizon)
            continue;
        if (exact && exact != function->signature)
            return NULL;
        exact = function->signature;
    }
    return exact;
}

Candidates hlsl_choose_function(Hlsl *hlsl, const FoundFunctions *found, const TemplateCall *call)
{
    Candidates candidates = {0};
    bool takes_functions = !call->step->has_arguments;
    candidates.choice.function = takes_functions ? only_exact(hlsl, found, call) : NULL;
    if (candidates.choice.function)
        return candidates;
    vector_each (index, &found->sets) {
        if (takes_functions)
            add_functions(hlsl, &candidates, found->sets.items[index], call);
        if (found->sets.items[index].overloads->templates.count)
            add_instances(hlsl, &candidates, found->sets.items[index], call);
    }
    candidates.choice = hlsl_best_overload(hlsl, call->step->at, candidates.signatures.items,
                                           candidates.signatures.count, call->arguments, call->count);
    return candidates;
}

Node *hlsl_report_candidates(Hlsl *hlsl, Location at, const Candidates *candidates, const TemplateCall *call)
{
    Node *error = overload_report(&hlsl->sema, at, call->step->name, candidates->choice, candidates->signatures.items,
                                  candidates->signatures.count, call->arguments, call->count);
    for (uint32_t index = 0; !candidates->choice.function && index < candidates->rejected.count; index++)
        hlsl_note_template(hlsl, candidates->rejected.items[index].template, candidates->rejected.items[index].failure);
    return error;
}
