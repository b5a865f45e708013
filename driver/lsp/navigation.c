/* What is under the cursor: its hover, its definition, and its other places in the document. */
#include "driver/lsp/server.h"

/* What a name means. One in a macro or a template may have several meanings, and a function its overloads. */
typedef struct Meaning {
    Analysis *analysis;
    VECTOR(const shc_symbol *) symbols;
    shc_range range;
} Meaning;

static bool is_under_cursor(const Request *request, Analysis *analysis, const shc_occurrence *occurrence)
{
    const shc_range *range = &occurrence->range;
    return range->start <= request->offset && request->offset <= range->end && !occurrence->is_pasted &&
           file_named(request->server, analysis, range->file) == request->file;
}

const shc_occurrence *occurrence_at(const Request *request, Analysis *analysis)
{
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(analysis->result, i)); i++)
        if (is_under_cursor(request, analysis, occurrence))
            return occurrence;
    return NULL;
}

/* The index lacks a name whose statement is too broken to analyse, and the language's own words. */
static Meaning meaning_at(const Request *request)
{
    Arena *arena = request->server->arena;
    Meaning meaning = {analyse(request, SHC_QUERY_INDEX)};
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(meaning.analysis->result, i)); i++) {
        if (is_under_cursor(request, meaning.analysis, occurrence)) {
            vector_push(arena, &meaning.symbols, occurrence->symbol);
            meaning.range = occurrence->range;
        }
    }
    if (meaning.symbols.count)
        return meaning;
    analysis_end(meaning.analysis);
    meaning.analysis = analyse(request, SHC_QUERY_NAME);
    const shc_candidates *candidates = shc_result_candidates(meaning.analysis->result);
    for (size_t i = 0; candidates && i < candidates->count; i++) {
        vector_push(arena, &meaning.symbols, candidates->symbols[i]);
        meaning.range = candidates->word;
    }
    return meaning;
}

/* Hover. */

static void append_number(Text *line, const char *label, uint32_t value)
{
    if (value != SHC_UNSET)
        text_format(line, "%s%s %u", line->length ? ", " : "", label, value);
}

static void append_placement(Text *text, const shc_placement *placement, bool is_markdown)
{
    Text line = {.arena = text->arena};
    append_number(&line, "set", placement->set);
    append_number(&line, "binding", placement->binding);
    append_number(&line, "location", placement->location);
    append_number(&line, "constant_id", placement->constant_id);
    append_number(&line, "offset", placement->offset);
    append_number(&line, "size", placement->size ? placement->size : SHC_UNSET);
    append_number(&line, "stride", placement->stride);
    const char *quote = is_markdown ? "`" : "";
    if (placement->block)
        text_format(&line, " (in %s%s%s)", quote, placement->block, quote);
    if (line.length)
        text_format(text, "\n\n%s", text_string(&line));
}

/* A comment stays text: what Markdown would act on is escaped, and its lines stay apart. */
static void append_comment(Text *text, const char *comment, bool is_markdown)
{
    text_append(text, "\n\n");
    for (; *comment; comment++) {
        bool is_in_word =
            *comment == '_' && is_word_character(text->bytes[text->length - 1]) && is_word_character(comment[1]);
        if (is_markdown && strchr("\\`*_[]<#~|&", *comment) && !is_in_word)
            text_append_char(text, '\\');
        if (is_markdown && *comment == '\n')
            text_append(text, "  ");
        text_append_char(text, *comment);
    }
}

/* "Lighting::Sun" for a member of that struct; empty at the top level and in a function. */
static void append_scope(Text *text, const shc_symbol *scope)
{
    if (!scope)
        return;
    append_scope(text, scope->parent);
    if (*scope->name)
        text_format(text, "%s%s", text->length ? "::" : "", scope->name);
}

static void append_description(Text *text, const Meaning *meaning, const shc_symbol *symbol, bool is_markdown)
{
    const shc_description *description = shc_result_describe(meaning->analysis->result, symbol);
    const char *declaration = symbol->kind == SHC_SYMBOL_FILE ? symbol->name : NULL;
    declaration = description && description->declaration ? description->declaration : declaration;
    if (!declaration)
        return;
    Text scope = {.arena = text->arena};
    append_scope(&scope, symbol->is_local ? NULL : symbol->parent);
    text_append(text, text->length ? "\n\n" : "");
    if (is_markdown)
        text_format(text, "```%s\n", meaning->analysis->language == SHC_LANGUAGE_HLSL ? "hlsl" : "glsl");
    if (scope.length)
        text_format(text, "// in %s\n", text_string(&scope));
    text_format(text, "%s%s", declaration, is_markdown ? "\n```" : "");
    if (!description)
        return;
    if (description->comment)
        append_comment(text, description->comment, is_markdown);
    if (description->value)
        text_format(text, "\n\nvalue %s", description->value);
    list_each (const shc_placement, placement, description->placement)
        append_placement(text, placement, is_markdown);
}

json_t *on_hover(Request *request)
{
    enum { MOST_SHOWN = 8 };
    Server *server = request->server;
    Meaning meaning = meaning_at(request);
    Text text = {.arena = server->arena};
    for (uint32_t i = 0; i < MIN(meaning.symbols.count, MOST_SHOWN); i++)
        append_description(&text, &meaning, meaning.symbols.items[i], server->takes_markdown);
    if (!text.length)
        return NULL;
    if (meaning.symbols.count > MOST_SHOWN)
        text_format(&text, "\n\nand %u more", meaning.symbols.count - MOST_SHOWN);
    return json_pack("{s{ss so} so}", "contents", "kind", server->takes_markdown ? "markdown" : "plaintext", "value",
                     json_text(server, text_string(&text)), "range",
                     range_json(server, request->file, meaning.range.start, meaning.range.end));
}

/* Definitions. */

static json_t *locations_of(Request *request, bool wants_definition)
{
    Meaning meaning = meaning_at(request);
    json_t *locations = json_array();
    vector_each (i, &meaning.symbols) {
        const shc_symbol *symbol = meaning.symbols.items[i];
        shc_range range = (wants_definition ? symbol->definition : symbol)->name_range;
        File *file = file_named(request->server, meaning.analysis, range.file);
        if (file)
            json_array_append_new(locations, location_json(request->server, file, range.start, range.end));
    }
    return locations;
}

json_t *on_definition(Request *request)
{
    return locations_of(request, true);
}

json_t *on_declaration(Request *request)
{
    return locations_of(request, false);
}

json_t *on_highlight(Request *request)
{
    Analysis *analysis = analyse(request, SHC_QUERY_INDEX);
    const shc_occurrence *chosen = occurrence_at(request, analysis);
    json_t *highlights = json_array();
    const shc_occurrence *occurrence;
    for (size_t i = 0; chosen && (occurrence = shc_result_occurrence(analysis->result, i)); i++) {
        const shc_range *range = &occurrence->range;
        if (range->file == chosen->range.file && is_same_symbol(occurrence->symbol, chosen->symbol))
            json_array_append_new(
                highlights,
                json_pack("{so}", "range", range_json(request->server, request->file, range->start, range->end)));
    }
    return highlights;
}

/* Each call of a built-in function has a symbol of its own, and so has each reading of a header or a macro. */
bool is_same_symbol(const shc_symbol *one, const shc_symbol *other)
{
    return one->name_range.start == other->name_range.start && one->name_range.file == other->name_range.file &&
           strcmp(one->name, other->name) == 0;
}
