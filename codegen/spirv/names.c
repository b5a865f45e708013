/* Ids that have one name in the module and another in reflection. */
#include "codegen/spirv/builder.h"
#include "codegen/spirv/reader.h"

/* No identifier has it. */
#define SEPARATOR "\n"

const char *joined_name(Arena *arena, const Name *in_module, const char *reflected)
{
    return in_module ? arena_format(arena, "%s" SEPARATOR "%s", in_module->text, reflected) : reflected;
}

/* A copy of the first `head` words of an instruction, followed by another string. */
static void append_renamed(Arena *arena, Words *words, const uint32_t *at, uint32_t head, const char *name,
                           size_t length)
{
    uint32_t start = words->count;
    for (uint32_t index = 0; index < head; index++)
        vector_push(arena, words, at[index]);
    words_append_string(arena, words, name, length);
    words->items[start] = (words->count - start) << SpvWordCountShift | reader_opcode(at);
}

static bool is_name(const uint32_t *at)
{
    return reader_opcode(at) == SpvOpName || reader_opcode(at) == SpvOpMemberName;
}

static void separate_name(Context *context, const Reader *reader, const uint32_t *at, Words *kept, Words *reflected)
{
    uint32_t head = reader_opcode(at) == SpvOpName ? 2 : 3;
    const char *name = reader_string(reader, at, head);
    size_t length = strcspn(name, SEPARATOR);
    if (name[length])
        append_renamed(&context->arena, reflected, at, head, name + length + 1, strlen(name + length + 1));
    if (length || !name[length])
        append_renamed(&context->scratch, kept, at, head, name, length);
}

void binary_separate_names(Context *context, Binary *binary)
{
    Words *words = &binary->words;
    Reader reader = {
        .arena = &context->scratch, .first = words->items + HEADER_WORDS, .end = words->items + words->count};
    const uint32_t *at = reader.first;
    while (at < reader.end && !is_name(at) && reader_opcode(at) != SpvOpFunction)
        at = reader_next(at);
    uint32_t start = (uint32_t)(at - words->items);
    Words kept = {0};
    for (; at < reader.end && is_name(at); at = reader_next(at))
        separate_name(context, &reader, at, &kept, &binary->reflected_names);
    if (binary->reflected_names.count == 0)
        return;
    size_t rest = (size_t)(reader.end - at);
    assert(start + kept.count + rest <= words->count);
    if (kept.count)
        memcpy(words->items + start, kept.items, kept.count * sizeof *at);
    memmove(words->items + start + kept.count, at, rest * sizeof *at);
    words->count = start + kept.count + (uint32_t)rest;
}
