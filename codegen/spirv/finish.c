/* Puts the builder's sections and blocks together into one module. Ids are never renumbered: as in glslang, those of
   unreachable code stay used up. */
#include <stdlib.h>

#include "codegen/spirv/blocks.h"
#include "codegen/spirv/grammar.h"

/* Block.visit */
enum { BRANCHED_TO = 1, HELD = 2, PLACED = 4, EMPTIED = 8 };

typedef struct BlockVisit {
    BlockIndex block;
    BlockIndex header; /* whose merge block or continue target it is; 0 when it is reached by a branch */
} BlockVisit;

/* A block in the module. One that no branch reaches is there only because its header names it. */
typedef struct Finisher {
    Builder *builder;
    VECTOR(BlockVisit) order;
    VECTOR(BlockVisit) stack;
    uint8_t *is_pruned; /* by id; NULL while none is */
    Words words;
} Finisher;

static void push_visit(Finisher *finisher, BlockIndex block, BlockIndex header)
{
    if (!block)
        return;
    if (header)
        finisher->builder->blocks.items[block].visit |= HELD;
    vector_push(finisher->builder->arena, &finisher->stack, (BlockVisit){block, header});
}

/* Depth first, holding back a construct's continue target and merge block until all that is inside it is placed. */
static void order_blocks(Finisher *finisher, const Routine *routine)
{
    Builder *builder = finisher->builder;
    push_visit(finisher, routine->entry, 0);
    while (finisher->stack.count) {
        BlockVisit visit = vector_pop(&finisher->stack);
        Block *block = &builder->blocks.items[visit.block];
        block->visit = visit.header ? block->visit & ~HELD : block->visit | BRANCHED_TO;
        if (block->visit & (HELD | PLACED))
            continue;
        block->visit |= PLACED;
        vector_push(builder->arena, &finisher->order, visit);
        if (!(block->visit & BRANCHED_TO)) {
            block->visit |= EMPTIED;
            continue;
        }
        push_visit(finisher, block->merge, visit.block);
        push_visit(finisher, block->continue_target, visit.block);
        for (uint32_t edge = block->edge_count; edge--;)
            push_visit(finisher, builder->edges.items[block->first_edge + edge], 0);
    }
}

static void prune_span(Finisher *finisher, const WordRange *span)
{
    Builder *builder = finisher->builder;
    const uint32_t *code = builder->code.items;
    for (uint32_t at = span->start; at < span->end; at += code[at] >> SpvWordCountShift) {
        if (!grammar_has_result_type(code[at] & SpvOpCodeMask))
            continue;
        if (!finisher->is_pruned)
            finisher->is_pruned = arena_array(builder->arena, uint8_t, builder->ids.count);
        finisher->is_pruned[code[at + 2]] = true;
        builder->ids.items[code[at + 2]].marks = 0;
    }
}

static void prune_unreachable(Finisher *finisher)
{
    const Builder *builder = finisher->builder;
    vector_each (index, &builder->blocks) {
        const Block *block = &builder->blocks.items[index];
        if ((block->visit & (PLACED | EMPTIED)) == PLACED)
            continue;
        for (uint32_t span = block->first_span; span; span = builder->spans.items[span].next)
            prune_span(finisher, &builder->spans.items[span]);
    }
}

static void put(Finisher *finisher, const uint32_t *words, uint32_t count)
{
    vector_reserve(finisher->builder->arena, &finisher->words, count);
    if (count)
        memcpy(finisher->words.items + finisher->words.count, words, count * sizeof *words);
    finisher->words.count += count;
}

static inline void put_instruction(Finisher *finisher, SpvOp opcode, const uint32_t *operands, uint32_t count)
{
    vector_reserve(finisher->builder->arena, &finisher->words, 1 + count);
    uint32_t *words = finisher->words.items + finisher->words.count;
    finisher->words.count += 1 + count;
    words[0] = (count + 1) << SpvWordCountShift | opcode;
    for (uint32_t at = 0; at < count; at++)
        words[1 + at] = operands[at];
}

static void put_section(Finisher *finisher, Section section)
{
    const Words *words = &finisher->builder->sections[section];
    put(finisher, words->items, words->count);
}

static void put_preamble(Finisher *finisher)
{
    const Builder *builder = finisher->builder;
    put(finisher, WORDS(SpvMagicNumber, builder->version, 0, builder->ids.count, 0));
    vector_each (at, &builder->capabilities)
        put_instruction(finisher, SpvOpCapability, &builder->capabilities.items[at], 1);
    vector_each (at, &builder->extensions) {
        const char *name = builder->extensions.items[at];
        uint32_t length = strlen(name);
        put(finisher, WORDS((length / 4 + 2) << SpvWordCountShift | SpvOpExtension));
        words_append_string(builder->arena, &finisher->words, name, length);
    }
    put_section(finisher, SECTION_IMPORTS);
    put_instruction(finisher, SpvOpMemoryModel, WORDS(builder->addressing, builder->memory_model));
}

/* glslang's order: by target, by opcode, then by operands. */
static int compare_instructions(const uint32_t *left, const uint32_t *right)
{
    if (left[1] != right[1])
        return left[1] < right[1] ? -1 : 1;
    if ((left[0] ^ right[0]) & SpvOpCodeMask)
        return (left[0] & SpvOpCodeMask) < (right[0] & SpvOpCodeMask) ? -1 : 1;
    uint32_t length = MIN(left[0], right[0]) >> SpvWordCountShift;
    for (uint32_t at = 2; at < length; at++)
        if (left[at] != right[at])
            return left[at] < right[at] ? -1 : 1;
    return (left[0] > right[0]) - (left[0] < right[0]);
}

static int compare_decorations(const void *left, const void *right)
{
    return compare_instructions(*(const uint32_t *const *)left, *(const uint32_t *const *)right);
}

/* The sorted decorations that are not marks, from the next to be written on. */
typedef struct Decorations {
    const uint32_t **next;
    const uint32_t **end;
    const uint32_t *written;
} Decorations;

/* They are made nearly in order, so a few are sorted fastest by insertion. */
static Decorations sort_decorations(Builder *builder)
{
    enum { FEW = 128 };
    const Words *section = &builder->sections[SECTION_DECORATIONS];
    const uint32_t **sorted = arena_array(builder->arena, const uint32_t *, section->count / 3 + 1);
    uint32_t count = 0;
    for (uint32_t at = 0; at < section->count; at += section->items[at] >> SpvWordCountShift) {
        uint32_t place = count++;
        for (; place && count <= FEW && compare_instructions(sorted[place - 1], section->items + at) > 0; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = section->items + at;
    }
    if (count > FEW)
        qsort((void *)sorted, count, sizeof *sorted, compare_decorations);
    return (Decorations){.next = sorted, .end = sorted + count};
}

/* Those that come before `bound`, or all if it is NULL. One that equals it is dropped. */
static void put_decorations_before(Finisher *finisher, Decorations *decorations, const uint32_t *bound)
{
    for (; decorations->next < decorations->end; decorations->next++) {
        const uint32_t *next = *decorations->next;
        int order = bound ? compare_instructions(next, bound) : -1;
        if (order > 0)
            return;
        bool repeats = order == 0 || (decorations->written && compare_instructions(next, decorations->written) == 0);
        if (!repeats && !(finisher->is_pruned && finisher->is_pruned[next[1]]))
            put_instruction(finisher, next[0] & SpvOpCodeMask, next + 1, (next[0] >> SpvWordCountShift) - 1);
        decorations->written = next;
    }
}

static void put_decorations(Finisher *finisher)
{
    static const SpvDecoration of_marks[] = {SpvDecorationRelaxedPrecision, SpvDecorationNoContraction,
                                             SpvDecorationNonUniform};
    Builder *builder = finisher->builder;
    Decorations decorations = sort_decorations(builder);
    for (Id id = 1; id < builder->ids.count; id++) {
        Marks marks = builder->ids.items[id].marks;
        for (uint32_t bit = 0; marks >> bit; bit++) {
            if (!((marks >> bit) & 1))
                continue;
            const uint32_t instruction[] = {3 << SpvWordCountShift | SpvOpDecorate, id, of_marks[bit]};
            put_decorations_before(finisher, &decorations, instruction);
            put(finisher, instruction, 3);
        }
    }
    put_decorations_before(finisher, &decorations, NULL);
}

static void put_block_body(Finisher *finisher, BlockVisit visit)
{
    const Builder *builder = finisher->builder;
    const Block *block = &builder->blocks.items[visit.block];
    if (block->visit & EMPTIED) {
        const Block *header = &builder->blocks.items[visit.header];
        if (header->continue_target == visit.block)
            put_instruction(finisher, SpvOpBranch, &header->label, 1);
        else
            put_instruction(finisher, SpvOpUnreachable, NULL, 0);
        return;
    }
    for (uint32_t index = block->first_span; index; index = builder->spans.items[index].next) {
        const WordRange *span = &builder->spans.items[index];
        put(finisher, builder->code.items + span->start, span->end - span->start);
    }
}

static void put_routines(Finisher *finisher)
{
    const Builder *builder = finisher->builder;
    uint32_t next_routine = 0;
    vector_each (at, &finisher->order) {
        BlockVisit visit = finisher->order.items[at];
        const Routine *starting = next_routine < builder->routines.count ? builder->routines.items[next_routine] : NULL;
        if (starting && starting->entry != visit.block)
            starting = NULL;
        if (starting && next_routine++)
            put_instruction(finisher, SpvOpFunctionEnd, NULL, 0);
        if (starting)
            put(finisher, starting->head.items, starting->head.count);
        put_instruction(finisher, SpvOpLabel, WORDS(block_label(builder, visit.block)));
        if (starting)
            put(finisher, starting->variables.items, starting->variables.count);
        put_block_body(finisher, visit);
    }
    if (next_routine)
        put_instruction(finisher, SpvOpFunctionEnd, NULL, 0);
}

/* Enough for the module, so that it is not moved while it is written. */
static size_t estimate_size(const Builder *builder)
{
    size_t size = 16 + 2 * builder->capabilities.count + 16 * builder->extensions.count + builder->code.count +
                  3 * (size_t)builder->blocks.count;
    for (Section section = 0; section < SECTION_COUNT; section++)
        size += builder->sections[section].count;
    vector_each (at, &builder->routines)
        size += builder->routines.items[at]->head.count + builder->routines.items[at]->variables.count + 1;
    vector_each (id, &builder->ids) {
        Marks marks = builder->ids.items[id].marks;
        if (marks)
            size += 3 * (size_t)((marks & 1) + (marks >> 1 & 1) + (marks >> 2));
    }
    return size;
}

static void give_late_ids(Builder *builder)
{
    for (uint32_t at = 0; at < builder->late_ids.count; at += 2) {
        uint32_t *result = &builder->code.items[builder->late_ids.items[at]];
        Id id = new_id(builder);
        builder->ids.items[id] = builder->ids.items[*result];
        *result = builder->code.items[builder->late_ids.items[at + 1]] = id;
    }
}

Binary builder_finish(Builder *builder)
{
    Finisher finisher = {.builder = builder};
    vector_last(&builder->spans).end = builder->code.count;
    builder->ids.items[0].marks = 0;
    give_late_ids(builder);
    builder_deduce_features(builder);
    vector_each (at, &builder->routines)
        order_blocks(&finisher, builder->routines.items[at]);
    prune_unreachable(&finisher);

    size_t size = estimate_size(builder);
    vector_reserve(builder->arena, &finisher.words, size);
    put_preamble(&finisher);
    for (Section section = SECTION_ENTRY_POINTS; section < SECTION_DECORATIONS; section++)
        put_section(&finisher, section);
    put_decorations(&finisher);
    put_section(&finisher, SECTION_GLOBALS);
    put_routines(&finisher);
    return (Binary){.words = finisher.words,
                    .origins = builder->origins,
                    .wide_block = builder->wide_block,
                    .has_inline_spirv = builder->has_inline_spirv};
}
