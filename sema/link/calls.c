/* The call graph of a stage: recursion, missing bodies, and functions that nothing calls. */
#include "sema/link/linker.h"

typedef enum VisitState { UNVISITED, ON_PATH, VISITED } VisitState;

typedef struct CallFrame {
    const Function *function;
    uint32_t next_call;
} CallFrame;

typedef struct CycleSearch {
    Linker *linker;
    Map visits;
    VECTOR(CallFrame) path;
    bool needs_bodies;
} CycleSearch;

static uint64_t *visit_of(CycleSearch *search, const Function *function)
{
    return &map_slot(&search->linker->context->scratch, &search->visits, function->id)->number;
}

static void enter(CycleSearch *search, const Function *function)
{
    *visit_of(search, function) = ON_PATH;
    vector_push(&search->linker->context->scratch, &search->path, (CallFrame){.function = function});
    if (search->needs_bodies && !function->definition)
        link_error(search->linker, function->name->text, "the function is called but has no body");
}

/* Depth first, with a stack of its own: a chain of calls may be as long as the source. */
static void search_from(CycleSearch *search, const Function *root)
{
    if (*visit_of(search, root) == UNVISITED)
        enter(search, root);
    while (search->path.count) {
        CallFrame *frame = &vector_last(&search->path);
        if (frame->next_call == frame->function->calls.count) {
            *visit_of(search, frame->function) = VISITED;
            search->path.count--;
            continue;
        }
        const Function *callee = frame->function->calls.items[frame->next_call++].callee;
        VisitState visit = (VisitState)*visit_of(search, callee);
        if (visit == UNVISITED)
            enter(search, callee);
        else if (visit == ON_PATH)
            link_error(search->linker, callee->name->text, "recursion detected, through the call in '%s'",
                       frame->function->name->text);
    }
}

static void drop_unvisited(CycleSearch *search, Nodes *items)
{
    uint32_t kept = 0;
    vector_each (i, items) {
        Node *item = items->items[i];
        if (item->operation != OP_FUNCTION || map_get(&search->visits, item->function->id).number)
            items->items[kept++] = item;
    }
    items->count = kept;
}

void link_check_calls(Linker *linker, Unit *unit)
{
    const Settings *settings = linker->settings;
    CycleSearch search = {.linker = linker, .needs_bodies = !settings->no_link};
    vector_each (i, &unit->entries)
        if (unit->entries.items[i]->function)
            search_from(&search, unit->entries.items[i]->function);
    vector_each (i, &unit->initializer_calls)
        search_from(&search, unit->initializer_calls.items[i].callee);
    vector_each (i, &unit->functions)
        if (unit->functions.items[i]->is_exported && !settings->no_link)
            search_from(&search, unit->functions.items[i]);
    bool keeps_all = settings->keep_uncalled || settings->no_link;
    if (!keeps_all)
        drop_unvisited(&search, &unit->root->list);

    /* To DXC, recursion is an error only where it is reached. */
    if (settings->hlsl.dxc && !keeps_all)
        return;
    search.needs_bodies &= keeps_all;
    vector_each (i, &unit->functions) {
        Function *function = unit->functions.items[i];
        function->is_exported |= settings->no_link && function->definition;
        if (function->definition && function->calls.count)
            search_from(&search, function);
    }
}
