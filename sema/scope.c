/* Scopes. A name points at its own stack of bindings, so finding one takes no search. */
#include "sema/sema.h"
#include "support/suggestion.h"

/* Each suggestion reads every name, so only the first few errors get one. */
enum { MAX_SUGGESTIONS = 16 };

void scope_open(Sema *sema)
{
    vector_push(sema->arena, &sema->scopes.starts, sema->scopes.declared.count);
}

void scope_close(Sema *sema)
{
    assert(sema->scopes.starts.count > 0);
    Scopes *scopes = &sema->scopes;
    uint32_t start = vector_pop(&scopes->starts);
    while (scopes->declared.count > start) {
        Name *name = vector_pop(&scopes->declared);
        Binding *binding = name->binding;
        name->binding = binding->outer;
        binding->outer = scopes->spare;
        scopes->spare = binding;
    }
}

Symbol *scope_find_here(const Sema *sema, const Name *name)
{
    return name->binding && name->binding->depth == scope_depth(sema) ? name->binding->symbol : NULL;
}

void scope_bind(Sema *sema, Name *name, Symbol *symbol)
{
    scope_bind_at(sema, scope_depth(sema), name, symbol);
}

void scope_bind_at(Sema *sema, uint32_t depth, Name *name, Symbol *symbol)
{
    assert(depth <= GLOBAL_DEPTH || depth == scope_depth(sema));
    index_symbol(sema->context, symbol->at, name, symbol);
    Binding **link = &name->binding;
    while (*link && (*link)->depth > depth)
        link = &(*link)->outer;
    if (*link && (*link)->depth == depth) {
        (*link)->symbol = symbol;
        return;
    }
    Binding *binding = sema->scopes.spare;
    if (binding)
        sema->scopes.spare = binding->outer;
    else
        binding = arena_new(sema->arena, Binding);
    *binding = (Binding){.symbol = symbol, .outer = *link, .depth = depth};
    *link = binding;
    if (depth > GLOBAL_DEPTH)
        vector_push(sema->arena, &sema->scopes.declared, name);
}

void scope_suggest(Sema *sema, const Name *name)
{
    bool searches = sema->scopes.suggestions++ < MAX_SUGGESTIONS;
    Suggestion suggestion = {.typed = name->text};
    const NameTable *names = &sema->context->names;
    for (uint32_t i = 0; searches && i < names->capacity; i++) {
        const Name *candidate = names->slots[i];
        const Symbol *symbol = candidate && candidate != name ? scope_find(candidate) : NULL;
        if (symbol && !(symbol->type && type_is_error(symbol->type)))
            suggestion_consider(&suggestion, candidate->text);
    }
    report_unknown_name(sema->context, suggestion.best);
}
