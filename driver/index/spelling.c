/* From locations back to the text. A token from a macro's body has the location of the call, so the place where it
   was spelled is found by its name, in the bodies of the macros that were expanded there. */
#include "driver/index/state.h"
#include "frontend/preprocess/token.h"

Spot index_spot(const Index *index, Location at)
{
    const SourceMap *map = &index->context->sources;
    uint32_t low = 0;
    for (uint32_t high = map->segments.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (map->segments.items[middle].start <= at)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return (Spot){0};
    const SourceSegment *segment = &map->segments.items[low - 1];
    return (Spot){segment->file, MIN(segment->offset + (at - segment->start), segment->file->length)};
}

Location index_cursor_location(const Index *index)
{
    const SourceMap *map = &index->context->sources;
    for (uint32_t i = 0; index->cursor_file && i < map->segments.count; i++) {
        const SourceSegment *segment = &map->segments.items[i];
        if (segment->file != index->cursor_file || segment->offset > index->cursor.start)
            continue;
        Location at = segment->start + (index->cursor.start - segment->offset);
        if (i + 1 == map->segments.count || at < segment[1].start)
            return at;
    }
    return UINT32_MAX;
}

static const Words *macros_expanded_at(const Index *index, Location at)
{
    return map_get(&index->expanded, at).constant;
}

bool index_is_from_macro(const Index *index, Location at)
{
    return macros_expanded_at(index, at) != NULL;
}

Spot index_written_spot(const Index *index, Location at)
{
    const MacroCall *call = source_macro_call(index->context, at);
    return index_spot(index, call ? call->first : at);
}

shc_range index_range(const Index *index, Spot spot, uint32_t length)
{
    bool is_command_line = spot.file && spot.file->name[0] == '<';
    if (!spot.file || is_command_line)
        return (shc_range){0};
    uint32_t end = MIN(spot.offset + length, spot.file->length);
    if (spot.file != index->cursor_file)
        return (shc_range){spot.file->name, spot.offset, end};
    return (shc_range){spot.file->name, cursor_original_offset(&index->cursor, spot.offset),
                       cursor_original_offset(&index->cursor, end)};
}

/* The token after `lexeme`, past any comments. */
static TokenKind next_token(const SourceFile *file, Lexeme *lexeme, bool crosses_lines)
{
    const char *limit = file->text + file->length;
    TokenKind kind = scan_token(scan_past_blanks(lexeme->end, limit, crosses_lines), limit, lexeme);
    return kind == TOKEN_NEWLINE ? TOKEN_END : kind;
}

static Lexeme before(Spot spot)
{
    return (Lexeme){.end = spot.file->text + spot.offset};
}

uint32_t index_token_end(const Index *index, Location at)
{
    const MacroCall *call = source_macro_call(index->context, at);
    Spot spot = index_spot(index, call ? call->last : at);
    if (!spot.file)
        return 0;
    Lexeme lexeme = before(spot);
    return next_token(spot.file, &lexeme, false) ? (uint32_t)(lexeme.end - spot.file->text) : spot.offset;
}

uint32_t index_directive_end(Spot directive)
{
    const char *end = before(directive).end;
    for (Lexeme lexeme = before(directive); next_token(directive.file, &lexeme, false);)
        end = lexeme.end;
    return (uint32_t)(end - directive.file->text);
}

static const Name *name_spelled(Index *index, Lexeme lexeme)
{
    return name_intern(index->context, lexeme.start, (size_t)(lexeme.end - lexeme.start));
}

static void add_spelling(Index *index, Location key, const SourceFile *file, Lexeme lexeme, bool follows_dot)
{
    NameEntry *entry = name_map_add(index->arena, &index->spelled, key, name_spelled(index, lexeme));
    entry->spot = (Spot){file, (uint32_t)(lexeme.start - file->text)};
    entry->follows_dot = follows_dot;
}

static Location location_in(const Index *index, const Entity *macro, Lexeme lexeme)
{
    Spot name = index_spot(index, macro->at);
    return macro->at + (uint32_t)(lexeme.start - name.file->text) - name.offset;
}

/* `lexeme` goes from the macro's name to the end of its parameters. Returns a map from their names to them. */
static Map read_parameters(Index *index, Entity *macro, const SourceFile *file, Lexeme *lexeme)
{
    Map parameters = {0};
    TokenKind kind = *lexeme->end == '(' ? TOKEN_NAME : TOKEN_END;
    while (kind && kind != ')') {
        if ((kind = next_token(file, lexeme, false)) != TOKEN_NAME)
            continue;
        Entity *parameter = entity_declare(index, SHC_SYMBOL_PARAMETER, name_spelled(index, *lexeme),
                                           location_in(index, macro, *lexeme), macro);
        parameter->scope_end = parameter->at;
        parameter->visible.is_local = true;
        map_slot(index->arena, &parameters, map_key(parameter->name))->pointer = parameter;
    }
    return parameters;
}

/* A name in a body is also a use, so that a macro which is never expanded still refers to the globals. */
static void read_body(Index *index, Entity *macro)
{
    Spot spot = index_spot(index, macro->at);
    Lexeme lexeme = before(spot);
    next_token(spot.file, &lexeme, false);
    Map parameters = read_parameters(index, macro, spot.file, &lexeme);
    for (TokenKind previous = TOKEN_END, kind; (kind = next_token(spot.file, &lexeme, false)); previous = kind) {
        if (kind != TOKEN_NAME)
            continue;
        NameUse use = {name_spelled(index, lexeme), location_in(index, macro, lexeme), .within = macro};
        use.meaning = map_get(&parameters, map_key(use.name)).pointer;
        Lexeme following = lexeme;
        bool is_pasted = previous == TOKEN_PASTE || next_token(spot.file, &following, false) == TOKEN_PASTE;
        if (!use.meaning && !is_pasted)
            add_spelling(index, macro->first, spot.file, lexeme, previous == '.');
        if (use.meaning || (!is_pasted && previous != '.' && previous != TOKEN_SCOPE))
            vector_push(index->arena, &index->uses, use);
    }
}

void index_read_macros(Index *index)
{
    vector_each (i, &index->log.macros) {
        const MacroDefinition *macro = &index->log.macros.items[i];
        Entity *entity = entity_declare(index, SHC_SYMBOL_MACRO, macro->name, macro->at, NULL);
        entity->first = macro->directive;
        entity_add_key(index, entity, macro->directive);
        if (index->query->kind == SHC_QUERY_INDEX)
            read_body(index, entity);
    }
    Map seen = {0};
    vector_each (i, &index->log.macro_mentions) {
        const MacroMention *mention = &index->log.macro_mentions.items[i];
        if (!mention->expanded_at)
            continue;
        MapValue *slot = map_slot(index->arena, &index->expanded, mention->expanded_at);
        Words *macros = slot->pointer = slot->pointer ? slot->pointer : arena_new(index->arena, Words);
        if (!map_slot(index->arena, &seen, (uint64_t)mention->expanded_at << 32 | mention->defined_at)->number++)
            vector_push(index->arena, macros, mention->defined_at);
    }
}

static bool is_spelled_at(Spot spot, const Name *name)
{
    if (!spot.file || !name->length)
        return false;
    Lexeme lexeme;
    const char *start = spot.file->text + spot.offset;
    return scan_token(start, spot.file->text + spot.file->length, &lexeme) == TOKEN_NAME && lexeme.start == start &&
           lexeme_spells(lexeme, name->text);
}

/* The map has them newest first, and they are wanted in the order of the text. */
static void append_spellings(Index *index, Location key, const Name *name, Access access, Spots *spots)
{
    uint32_t first = spots->count;
    for (const NameEntry *entry = name_map_find(&index->spelled, key, name); entry; entry = name_map_next(entry))
        if (access == ACCESS_EITHER || entry->follows_dot == (access == ACCESS_MEMBER))
            vector_push(index->arena, spots, entry->spot);
    for (uint32_t last = spots->count; first + 1 < last; first++) {
        Spot swapped = spots->items[--last];
        spots->items[last] = spots->items[first];
        spots->items[first] = swapped;
    }
}

void index_find_spellings(Index *index, Location at, const Name *name, Access access, Spots *spots)
{
    spots->count = 0;
    Spot spot = index_spot(index, at);
    if (is_spelled_at(spot, name)) {
        vector_push(index->arena, spots, spot);
        return;
    }
    const Words *macros = macros_expanded_at(index, at);
    for (uint32_t i = 0; macros && i < macros->count; i++)
        append_spellings(index, macros->items[i], name, access, spots);
    /* After `#define RED r`, the r of `color.RED` is spelled with no dot. */
    for (uint32_t i = 0; macros && i < macros->count && !spots->count && access == ACCESS_MEMBER; i++)
        append_spellings(index, macros->items[i], name, ACCESS_PLAIN, spots);
}
