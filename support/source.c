/* Maps locations back to files and lines. Lines are counted only for a file that something asks about. */
#include "support/source.h"

#include "support/context.h"

static void check_length(Context *context, const char *name, size_t length)
{
    if (length > (size_t)LIMIT_SOURCE_MIB << 20)
        report_fatal(context, NO_LOCATION, name, "the file is larger than the limit of %d MiB", LIMIT_SOURCE_MIB);
}

SourceFile *source_adopt_file(Context *context, const char *name, const char *text, size_t length)
{
    check_length(context, name, length);
    SourceFile *file = arena_new(&context->arena, SourceFile);
    file->name = arena_string(&context->arena, name, strlen(name));
    file->text = text;
    file->length = (uint32_t)length;
    vector_push(&context->arena, &context->sources.files, file);
    return file;
}

SourceFile *source_add_file(Context *context, const char *name, const char *text, size_t length)
{
    check_length(context, name, length);
    return source_adopt_file(context, name, arena_string(&context->arena, text, length), length);
}

static void find_line_starts(Arena *arena, SourceFile *file)
{
    const char *text = file->text;
    vector_push(arena, &file->line_starts, 0);
    for (uint32_t offset = 0; offset < file->length; offset++)
        if (text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n'))
            vector_push(arena, &file->line_starts, offset + 1);
}

/* How many of the ascending keys, which lie `stride` bytes apart, are at most `key`. */
static uint32_t count_up_to(const void *keys, uint32_t count, size_t stride, uint32_t key)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)keys + middle * stride) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

uint32_t source_line_of(Context *context, SourceFile *file, uint32_t offset)
{
    assert(offset <= file->length);
    if (!file->line_starts.count)
        find_line_starts(&context->arena, file);
    return count_up_to(file->line_starts.items, file->line_starts.count, sizeof(uint32_t), offset);
}

_Static_assert(offsetof(SourceSegment, start) == 0 && offsetof(Expansion, at) == 0 && offsetof(MacroCall, first) == 0,
               "count_up_to reads the first field");

Place source_exact_place(Context *context, Location at)
{
    const SourceMap *map = &context->sources;
    uint32_t count = count_up_to(map->segments.items, map->segments.count, sizeof(SourceSegment), at);
    if (!count)
        return (Place){.name = ""};
    const SourceSegment *segment = &map->segments.items[count - 1];
    uint32_t offset = MIN(segment->offset + (at - segment->start), segment->file->length);
    uint32_t line = source_line_of(context, segment->file, offset);
    return (Place){
        .file = segment->file,
        .name = segment->name,
        .string_number = segment->string_number,
        .line = (int32_t)(line + (uint32_t)segment->line_shift),
        .column = offset - segment->file->line_starts.items[line - 1] + 1,
        .offset = offset,
        .included_at = segment->included_at,
    };
}

const MacroCall *source_macro_call(const Context *context, Location at)
{
    const SourceMap *map = &context->sources;
    uint32_t count = count_up_to(map->macro_calls.items, map->macro_calls.count, sizeof(MacroCall), at);
    return count && at <= map->macro_calls.items[count - 1].last ? &map->macro_calls.items[count - 1] : NULL;
}

Place source_place(Context *context, Location at)
{
    const MacroCall *call = source_macro_call(context, at);
    return source_exact_place(context, call && at != call->first ? call->at : at);
}

static uint32_t expansions_at(const Context *context, Location at, const Expansion **first)
{
    const SourceMap *map = &context->sources;
    *first = NULL;
    if (at == NO_LOCATION || !map->expansions.count)
        return 0;
    uint32_t start = count_up_to(map->expansions.items, map->expansions.count, sizeof(Expansion), at - 1);
    *first = map->expansions.items + start;
    return count_up_to(*first, map->expansions.count - start, sizeof(Expansion), at);
}

static bool is_word_character(char character)
{
    return character == '_' || (character >= '0' && character <= '9') ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z');
}

static bool definition_spells(Context *context, const Expansion *expansion, const char *token)
{
    Place place = source_place(context, expansion->defined_at);
    size_t length = strlen(token);
    if (!place.file || !length)
        return false;
    bool is_word = is_word_character(*token);
    char previous = '_';
    for (const char *text = place.file->text + place.offset; *text && (*text != '\n' || previous == '\\'); text++) {
        if (strncmp(text, token, length) == 0 &&
            !(is_word && (is_word_character(previous) || is_word_character(text[length]))))
            return true;
        if (*text != '\r')
            previous = *text;
    }
    return false;
}

/* The deepest expansion that has no sibling, nor an ancestor with one. With `#define A B` and `#define B C + D`,
   that is B. */
static uint32_t unbranched_end(const Expansion *run, uint32_t count)
{
    uint32_t end = 0;
    while (end + 1 < count && run[end + 1].depth > run[end].depth)
        end++;
    for (uint32_t later = end + 1; later < count; later++)
        while (end && run[end].depth >= run[later].depth)
            end--;
    return end;
}

uint32_t source_macro_chain(Context *context, Location at, const char *token,
                            const Expansion *chain[MOST_EXPANSIONS_KEPT])
{
    const Expansion *run = NULL;
    const MacroCall *call = source_macro_call(context, at);
    uint32_t count = expansions_at(context, call ? call->at : at, &run);
    if (!count)
        return 0;
    uint32_t innermost = 0;
    while (innermost < count && !definition_spells(context, &run[innermost], token))
        innermost++;
    if (innermost == count)
        innermost = unbranched_end(run, count);
    uint32_t length = 0;
    for (uint32_t index = innermost + 1; index--;)
        if (!length || run[index].depth < chain[length - 1]->depth)
            chain[length++] = &run[index];
    return length;
}
