/* Drops what sema says because of a syntax error: anything about the repaired statement, and that a name is unknown
   where the repair may have lost its declaration. */
#include "frontend/repair.h"

void excuse_name(Parser *parser, const Name *name)
{
    map_slot(&parser->context->arena, &parser->recovery->excused, map_key(name))->number = 1;
}

static bool is_damaged(const Recovery *recovery, Location at)
{
    vector_each (i, &recovery->damage)
        if (at >= recovery->damage.items[i].first && at <= recovery->damage.items[i].last)
            return true;
    return false;
}

/* After `float = 1;`, the first name that turns out to be unknown is taken for the one that is missing there. */
static bool is_excused(Parser *parser, const Name *name)
{
    Recovery *recovery = parser->recovery;
    if (map_get(&recovery->excused, map_key(name)).number)
        return true;
    uint32_t *lost = recovery->lost_local_names ? &recovery->lost_local_names : &recovery->lost_global_names;
    if (!*lost)
        return false;
    --*lost;
    excuse_name(parser, name);
    return true;
}

static bool is_cascade(Parser *parser, const Diagnostic *diagnostic)
{
    const Recovery *recovery = parser->recovery;
    /* What is said of the whole unit, such as that it has no entry point, waits until it parses. */
    if (diagnostic->at == NO_LOCATION || is_damaged(recovery, diagnostic->at))
        return true;
    bool follows_damage = recovery->damage.count && diagnostic->at > recovery->damage.items[0].first;
    return follows_damage && diagnostic->names_unknown &&
           is_excused(parser, name_of(parser->context, diagnostic->token));
}

void drop_cascades(Parser *parser, uint32_t first)
{
    Diagnostics *diagnostics = &parser->context->diagnostics;
    uint32_t kept = first;
    for (uint32_t i = first; i < diagnostics->reported.count; i++) {
        Diagnostic *diagnostic = diagnostics->reported.items[i];
        if (is_cascade(parser, diagnostic))
            diagnostics->error_count -= diagnostic->severity == SEVERITY_ERROR;
        else
            diagnostics->reported.items[kept++] = diagnostic;
    }
    assert(diagnostics->error_count > 0);
    diagnostics->reported.count = kept;
    diagnostics->latest = NULL;
    parser->recovery->lost_local_names = 0;
}
