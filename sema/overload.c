/* Overload resolution: by signature where the types match exactly, and else by comparing conversions. */
#include "sema/overload.h"

enum { MAX_CANDIDATE_NOTES = 6 };

typedef struct Resolution {
    Sema *sema;
    Location at;
    Node *const *arguments;
    uint32_t count;
} Resolution;

void overload_add(Sema *sema, Symbol *symbol, Function *function)
{
    function->next = symbol->overloads;
    symbol->overloads = function;
    map_slot(sema->arena, &sema->signatures, map_key(function->mangled))->pointer = function;
}

Function *overload_find(const Sema *sema, const Name *mangled)
{
    return map_get(&sema->signatures, map_key(mangled)).pointer;
}

static bool matches_exactly(const Function *function, Node *const *arguments, uint32_t count)
{
    if (function->parameters.count != count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Type *type = function->parameters.items[i].type;
        if (type != arguments[i]->type && !type_equal(type, arguments[i]->type))
            return false;
    }
    return true;
}

Function *overload_exact(Sema *sema, const Symbol *symbol, Node *const *arguments, uint32_t count)
{
    Function *function = symbol->overloads;
    if (function && function->next) {
        Text mangled = {.arena = &sema->context->scratch};
        text_append_bytes(&mangled, function->name->text, function->name->length);
        text_append_char(&mangled, '(');
        for (uint32_t i = 0; i < count; i++)
            type_mangle(&mangled, arguments[i]->type);
        function = overload_find(sema, name_intern(sema->context, mangled.bytes, mangled.length));
    }
    return function && matches_exactly(function, arguments, count) ? function : NULL;
}

static bool is_viable(const Resolution *call, const Function *function)
{
    uint32_t declared = function->parameters.count;
    if (call->count > declared || (call->count < declared && !function->parameters.items[call->count].default_value))
        return false;
    const LanguageRules *rules = call->sema->rules;
    for (uint32_t i = 0; i < call->count; i++) {
        const Parameter *parameter = &function->parameters.items[i];
        const Type *argument = call->arguments[i]->type;
        if (argument == parameter->type)
            continue;
        Storage direction = parameter->qualifiers->storage;
        if (direction != STORAGE_PARAMETER_OUT && !rules->converts(call->sema, call->at, argument, parameter->type))
            return false;
        if ((direction == STORAGE_PARAMETER_OUT || direction == STORAGE_PARAMETER_INOUT) &&
            !rules->converts(call->sema, call->at, parameter->type, argument))
            return false;
    }
    return true;
}

static bool wins_an_argument(const Resolution *call, const Function *function, const Function *rival)
{
    for (uint32_t i = 0; i < call->count; i++) {
        const Type *ours = function->parameters.items[i].type;
        const Type *theirs = rival->parameters.items[i].type;
        if (ours != theirs && call->sema->rules->converts_better(call->sema, call->arguments[i]->type, ours, theirs))
            return true;
    }
    return false;
}

static bool beats(const Resolution *call, const Function *function, const Function *rival)
{
    return wins_an_argument(call, function, rival) && !wins_an_argument(call, rival, function);
}

OverloadChoice overload_choose(Sema *sema, Location at, Function *const *candidates, uint32_t candidate_count,
                               Node *const *arguments, uint32_t count)
{
    for (uint32_t i = 0; i < candidate_count; i++)
        if (matches_exactly(candidates[i], arguments, count))
            return (OverloadChoice){.function = candidates[i]};

    Resolution call = {sema, at, arguments, count};
    OverloadChoice choice = {0};
    uint32_t viable_count = 0;
    for (uint32_t i = 0; i < candidate_count; i++) {
        if (!is_viable(&call, candidates[i]))
            continue;
        if (!viable_count++ || beats(&call, candidates[i], choice.function))
            choice.function = candidates[i];
    }
    for (uint32_t i = 0; viable_count > 1 && i < candidate_count && !choice.is_ambiguous; i++)
        choice.is_ambiguous = candidates[i] != choice.function && is_viable(&call, candidates[i]) &&
                              !beats(&call, choice.function, candidates[i]);
    return choice;
}

static void note_candidate(Sema *sema, const Name *name, const Function *function)
{
    Text text = {.arena = sema->arena};
    vector_each (i, &function->parameters) {
        const Parameter *parameter = &function->parameters.items[i];
        Storage direction = parameter->qualifiers->storage;
        text_append(&text, i ? ", " : "");
        if (direction == STORAGE_PARAMETER_OUT || direction == STORAGE_PARAMETER_INOUT)
            text_format(&text, "%s ", storage_name(direction));
        text_append(&text, sema_spell(sema, parameter->type));
    }
    report_note(sema->context, function->at, "candidate: %s %s(%s)", sema_spell(sema, function->result), name->text,
                text_string(&text));
}

Node *overload_report(Sema *sema, Location at, const Name *name, OverloadChoice choice, Function *const *candidates,
                      uint32_t candidate_count, Node *const *arguments, uint32_t count)
{
    Text text = {.arena = sema->arena};
    for (uint32_t i = 0; i < count; i++)
        text_format(&text, "%s%s", i ? ", " : "", sema_spell(sema, arguments[i]->type));
    Node *error = sema_error(sema, at, name->text, "%s for the arguments (%s)",
                             choice.is_ambiguous ? "ambiguous overloaded function" : "no matching overloaded function",
                             text_string(&text));
    Resolution call = {sema, at, arguments, count};
    uint32_t shown = 0;
    for (uint32_t i = 0; i < candidate_count; i++)
        if ((!choice.is_ambiguous || is_viable(&call, candidates[i])) && shown++ < MAX_CANDIDATE_NOTES)
            note_candidate(sema, name, candidates[i]);
    if (shown > MAX_CANDIDATE_NOTES)
        report_note(sema->context, NO_LOCATION, "and %u more", shown - MAX_CANDIDATE_NOTES);
    return error;
}
