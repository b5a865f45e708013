/* An HLSL static with no initializer starts at zero; a Private variable starts undefined. Only those that may be read
   before they are written are given an initializer, so that the usual module keeps its words. */
#include "codegen/passes/survey.h"

enum { IS_BARE = 1, NEEDS_ZERO = 2, HAS_NO_NULL = 4 };

/* A function that is being walked. */
typedef struct StaticsFrame {
    const uint32_t *next;
    Id merge;     /* of the outermost construct that the walk is in, or 0 */
    bool is_sure; /* outside constructs, the code is sure to run */
} StaticsFrame;

typedef struct Statics {
    const Reader *reader;
    uint8_t *flags; /* by id */
    uint32_t *done; /* by id: the latest walk that is sure to have written the static, or has entered the function */
    uint32_t walk;
    VECTOR(StaticsFrame) frames;
} Statics;

static void enter(Statics *statics, Id function, bool is_sure)
{
    if (statics->done[function] == statics->walk)
        return;
    statics->done[function] = statics->walk;
    vector_push(statics->reader->arena, &statics->frames,
                (StaticsFrame){reader_definition(statics->reader, function), 0, is_sure});
}

static void note_reads(Statics *statics, const uint32_t *words)
{
    OperandWalk walk;
    reader_walk(statics->reader, &walk, words);
    for (Operand operand; grammar_next_operand(&walk, &operand);) {
        Id id = words[operand.offset];
        if (operand.class_ == OPERAND_ID && (statics->flags[id] & IS_BARE) && statics->done[id] != statics->walk)
            statics->flags[id] |= NEEDS_ZERO;
    }
}

/* Most instructions have no word that could be a static's id, and need no closer look. */
static bool may_read(const Statics *statics, const uint32_t *words)
{
    for (uint32_t index = 1; index < reader_length(words); index++)
        if (words[index] < statics->reader->bound && (statics->flags[words[index]] & IS_BARE))
            return true;
    return false;
}

static void step(Statics *statics)
{
    StaticsFrame *frame = &vector_last(&statics->frames);
    const uint32_t *words = frame->next;
    uint32_t opcode = reader_opcode(words);
    bool is_sure = frame->is_sure && !frame->merge;
    frame->next = reader_next(words);
    if (opcode == SpvOpStore && is_sure)
        statics->done[words[1]] = statics->walk;
    else if (opcode != SpvOpStore && may_read(statics, words))
        note_reads(statics, words);

    if ((opcode == SpvOpSelectionMerge || opcode == SpvOpLoopMerge) && !frame->merge)
        frame->merge = words[1];
    else if (opcode == SpvOpLabel && words[1] == frame->merge)
        frame->merge = 0;
    else if (opcode == SpvOpReturn || opcode == SpvOpReturnValue)
        frame->is_sure = false;
    else if (opcode == SpvOpFunctionEnd)
        statics->frames.count--;
    else if (opcode == SpvOpFunctionCall)
        enter(statics, words[3], is_sure);
}

static void walk_from(Statics *statics, Id function)
{
    statics->walk++;
    enter(statics, function, true);
    while (statics->frames.count)
        step(statics);
}

static void note_global(Statics *statics, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    if (opcode == SpvOpTypeRayQueryKHR || opcode == SpvOpTypeForwardPointer ||
        (opcode == SpvOpTypePointer && words[2] == SpvStorageClassPhysicalStorageBuffer))
        statics->flags[words[1]] |= HAS_NO_NULL;
    else if (opcode == SpvOpTypeArray || opcode == SpvOpTypeStruct)
        for (uint32_t index = 2; index < reader_length(words); index++)
            statics->flags[words[1]] |= statics->flags[words[index]] & HAS_NO_NULL;
    else if (opcode == SpvOpVariable && words[3] == SpvStorageClassPrivate && reader_length(words) == 4 &&
             !(statics->flags[reader_definition(statics->reader, words[1])[3]] & HAS_NO_NULL))
        statics->flags[words[2]] |= IS_BARE;
}

static void append_words(Arena *arena, Words *out, const uint32_t *words, size_t count)
{
    vector_reserve(arena, out, count);
    memcpy(out->items + out->count, words, count * sizeof *words);
    out->count += (uint32_t)count;
}

static void add_initializers(Arena *arena, const Statics *statics, Binary *binary)
{
    const Reader *reader = statics->reader;
    const uint32_t *copied = binary->words.items;
    Words out = {0};
    Id bound = reader->bound;
    for (const uint32_t *words = reader->first; reader_opcode(words) != SpvOpFunction; words = reader_next(words)) {
        if (reader_opcode(words) != SpvOpVariable || !(statics->flags[words[2]] & NEEDS_ZERO))
            continue;
        Id zero = bound++;
        const uint32_t replacement[] = {
            3U << SpvWordCountShift | SpvOpConstantNull,
            reader_definition(reader, words[1])[3],
            zero,
            5U << SpvWordCountShift | SpvOpVariable,
            words[1],
            words[2],
            words[3],
            zero,
        };
        append_words(arena, &out, copied, (size_t)(words - copied));
        append_words(arena, &out, replacement, COUNT_OF(replacement));
        copied = reader_next(words);
    }
    if (!out.count)
        return;
    append_words(arena, &out, copied, (size_t)(reader->end - copied));
    out.items[HEADER_BOUND] = bound;
    binary->words = out;
}

void zero_statics(Context *context, const Reader *reader, Binary *binary)
{
    Statics statics = {reader, arena_array(reader->arena, uint8_t, reader->bound),
                       arena_array(reader->arena, uint32_t, reader->bound)};
    const uint32_t *code = reader->first;
    for (; code < reader->end && reader_opcode(code) != SpvOpFunction; code = reader_next(code))
        note_global(&statics, code);
    if (code == reader->end)
        return;
    for (const uint32_t *words = reader->first; words < code; words = reader_next(words)) {
        if (reader_opcode(words) == SpvOpEntryPoint)
            walk_from(&statics, words[2]);
        else if (reader_opcode(words) == SpvOpDecorate && words[2] == SpvDecorationLinkageAttributes &&
                 reader_opcode(reader_definition(reader, words[1])) == SpvOpFunction)
            walk_from(&statics, words[1]);
    }
    add_initializers(&context->arena, &statics, binary);
}
