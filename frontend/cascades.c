/* Drops what sema says because of a syntax error: anything about the repaired statement, or about a name whose
   declaration the repair may have lost. */
#include "frontend/repair.h"

void excuse_name(Parser *parser, const Name *name)
{
    map_slot(&parser->context->arena, &parser->recovery->excused, map_key(name))->number = 1;
}

bool is_damaged(const Recovery *recovery, Location at)
{
    vector_each (i, &recovery->damage)
        if (at >= recovery->damage.items[i].first && at <= recovery->damage.items[i].last)
            return true;
    return false;
}

void silence_repaired(Parser *parser, const Decl *declaration)
{
    if (declaration->kind != DECL_VARIABLES || !declaration->declarators || declaration->type->record)
        return;
    Location end = declaration->declarators->initializer ? declaration->declarators->equals : declaration->last;
    vector_each (i, &parser->recovery->damage) {
        Location guess = parser->recovery->damage.items[i].guess;
        if (guess >= declaration->first && guess <= end)
            UNFINISHED(TypeSyntax, declaration->type)->kind = TYPE_SYNTAX_ERROR;
    }
}

void excuse_repaired(Parser *parser, Span span, const Name *name)
{
    const Recovery *recovery = parser->recovery;
    Location guess = recovery->damage.count ? vector_last(&recovery->damage).guess : NO_LOCATION;
    if (name && guess >= span.first && guess <= span.last)
        excuse_name(parser, name);
}

void forgive_function(Parser *parser, const Decl *function)
{
    Recovery *recovery = parser->recovery;
    if (!recovery->damage.count || vector_last(&recovery->damage).last < function->at)
        return;
    /* Not at the end, where the damage that is open is. */
    Damage latest = vector_pop(&recovery->damage);
    vector_push(&parser->context->arena, &recovery->damage, (Damage){function->at, function->at});
    vector_push(&parser->context->arena, &recovery->damage, latest);
}

static bool is_called(Context *context, const Diagnostic *diagnostic)
{
    Place place = source_exact_place(context, diagnostic->at);
    const char *text = place.file->text + place.offset;
    size_t length = strlen(diagnostic->token);
    return *text == '(' || (strncmp(text, diagnostic->token, length) == 0 && text[length] == '(');
}

/* After `float = 1;`, the first name that turns out to be unknown is taken for the one that is missing there. */
static bool is_excused(Parser *parser, const Diagnostic *diagnostic)
{
    const Name *name = name_of(parser->context, diagnostic->token);
    Recovery *recovery = parser->recovery;
    if (map_get(&recovery->excused, map_key(name)).number)
        return true;
    uint32_t *lost = &recovery->lost_names[recovery->lost_names[LOST_LOCAL] ? LOST_LOCAL : LOST_GLOBAL];
    if (diagnostic->names_unknown && is_called(parser->context, diagnostic))
        lost = &recovery->lost_names[LOST_FUNCTION];
    if (!*lost || !diagnostic->names_unknown)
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
    if (name_is(recovery->placeholder, diagnostic->token))
        return true;
    bool follows_damage = recovery->damage.count && diagnostic->at > recovery->damage.items[0].first;
    return follows_damage && is_excused(parser, diagnostic);
}

void drop_cascades(Parser *parser, uint32_t first)
{
    Diagnostics *diagnostics = &parser->context->diagnostics;
    uint32_t kept = MIN(first, parser->recovery->first_unchecked);
    for (uint32_t i = kept; i < diagnostics->reported.count; i++) {
        Diagnostic *diagnostic = diagnostics->reported.items[i];
        /* Before sema's come what the grammar's actions said after the latest syntax error. */
        if (i < first ? is_damaged(parser->recovery, diagnostic->at) : is_cascade(parser, diagnostic))
            diagnostics->error_count -= diagnostic->severity == SEVERITY_ERROR;
        else
            diagnostics->reported.items[kept++] = diagnostic;
    }
    assert(diagnostics->error_count > 0);
    diagnostics->reported.count = kept;
    diagnostics->latest = NULL;
    parser->recovery->first_unchecked = UINT32_MAX;
    parser->recovery->lost_names[LOST_LOCAL] = 0;
}

void drop_repeated_unknowns(Parser *parser, uint32_t first)
{
    Diagnostics *diagnostics = &parser->context->diagnostics;
    Map seen = {0};
    uint32_t kept = first;
    for (uint32_t i = first; i < diagnostics->reported.count; i++) {
        Diagnostic *diagnostic = diagnostics->reported.items[i];
        const Name *name = diagnostic->names_unknown
                               ? name_format(parser->context, "%s %s", diagnostic->token, diagnostic->message)
                               : NULL;
        if (name && map_slot(&parser->context->arena, &seen, map_key(name))->number++)
            diagnostics->error_count--;
        else
            diagnostics->reported.items[kept++] = diagnostic;
    }
    diagnostics->reported.count = kept;
}
