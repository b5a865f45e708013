/* Reads a finished module, and strips its debug instructions. */
#include "codegen/spirv/reader.h"

Id reader_result(const uint32_t *instruction)
{
    uint32_t offset = grammar_result_offset(reader_opcode(instruction));
    offset = offset < reader_length(instruction) ? offset : 0;
    return instruction[offset] & -(uint32_t)(offset != 0); /* no branch could be predicted here */
}

Reader reader_new(Arena *arena, const Binary *binary)
{
    const uint32_t *words = binary->words.items;
    Reader reader = {arena, words + HEADER_WORDS, words + binary->words.count, words[HEADER_BOUND], NULL};
    reader.definitions = arena_array(arena, const uint32_t *, MAX(reader.bound, 1));
    for (const uint32_t *at = reader.first; at < reader.end; at = reader_next(at)) {
        Id result = reader_result(at);
        reader.definitions[result < reader.bound ? result : 0] = at;
    }
    reader.definitions[0] = NULL;
    return reader;
}

const uint32_t *reader_definition(const Reader *reader, Id id)
{
    static const uint32_t nothing[4] = {1U << SpvWordCountShift | SpvOpNop};
    return id < reader->bound && reader->definitions[id] ? reader->definitions[id] : nothing;
}

const uint32_t *reader_type_of(const Reader *reader, Id value)
{
    const uint32_t *definition = reader_definition(reader, value);
    return reader_definition(reader, grammar_has_result_type(reader_opcode(definition)) ? definition[1] : 0);
}

const char *reader_string(const Reader *reader, const uint32_t *instruction, uint32_t offset)
{
    size_t size = offset < reader_length(instruction) ? 4 * (size_t)(reader_length(instruction) - offset) : 0;
    char *string = arena_allocate(reader->arena, size + 1);
    for (size_t i = 0; i < size; i++)
        string[i] = (char)(instruction[offset + i / 4] >> (8 * (i % 4)));
    return string;
}

void reader_walk(const Reader *reader, OperandWalk *walk, const uint32_t *instruction)
{
    bool is_switch = reader_opcode(instruction) == SpvOpSwitch && reader_length(instruction) > 1;
    const uint32_t *selector = is_switch ? reader_type_of(reader, instruction[1]) : NULL;
    bool is_wide =
        selector && reader_opcode(selector) == SpvOpTypeInt && reader_length(selector) > 2 && selector[2] > 32;
    grammar_walk(walk, instruction, is_wide ? 2 : 1);
}

static bool is_debug_instruction(const uint32_t *instruction, const bool *is_needed, uint32_t bound)
{
    switch (reader_opcode(instruction)) {
    case SpvOpString:
        return instruction[1] < bound && !is_needed[instruction[1]];
    case SpvOpSourceContinued:
    case SpvOpSource:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpModuleProcessed:
        return true;
    default:
        return false;
    }
}

void binary_strip_debug(Context *context, Binary *binary)
{
    uint32_t *words = binary->words.items, bound = words[HEADER_BOUND], kept = HEADER_WORDS;
    const uint32_t *end = words + binary->words.count;
    bool *is_needed = arena_array(&context->scratch, bool, bound); /* debugPrintf's formats are strings too */
    for (const uint32_t *at = words + HEADER_WORDS; at < end; at = reader_next(at))
        for (uint32_t i = 5; reader_opcode(at) == SpvOpExtInst && i < reader_length(at); i++)
            if (at[i] < bound)
                is_needed[at[i]] = true;
    for (const uint32_t *at = words + HEADER_WORDS, *next; at < end; at = next) {
        next = reader_next(at);
        if (!is_debug_instruction(at, is_needed, bound)) {
            memmove(words + kept, at, (size_t)(next - at) * sizeof *at);
            kept += (uint32_t)(next - at);
        }
    }
    binary->words.count = kept;
}
