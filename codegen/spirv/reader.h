/* Reads a finished module, for the printers and for reflection: its instructions in order, and the one that defines
 * each id. */
#ifndef SHC_CODEGEN_SPIRV_READER_H
#define SHC_CODEGEN_SPIRV_READER_H

#include "codegen/spirv/binary.h"
#include "codegen/spirv/grammar.h"

/* How deep the types of a module from elsewhere may nest. What reads them recurses. */
enum { MOST_TYPE_DEPTH = 256 };

typedef struct Reader {
    Arena *arena;
    const uint32_t *first;
    const uint32_t *end;
    uint32_t bound;
    const uint32_t **definitions;
} Reader;

static inline uint32_t reader_opcode(const uint32_t *instruction)
{
    return instruction[0] & SpvOpCodeMask;
}

static inline uint32_t reader_length(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

static inline const uint32_t *reader_next(const uint32_t *instruction)
{
    return instruction + MAX(reader_length(instruction), 1);
}

Reader reader_new(Arena *arena, const Binary *binary);
/* An id that nothing defines has an OpNop. */
const uint32_t *reader_definition(const Reader *reader, Id id);
/* The instruction's result id, or 0. */
Id reader_result(const uint32_t *instruction);
/* The instruction that declares the type of a value. */
const uint32_t *reader_type_of(const Reader *reader, Id value);
/* The string that starts at an operand. */
const char *reader_string(const Reader *reader, const uint32_t *instruction, uint32_t offset);
/* Starts a walk that knows the width of a switch's labels. */
void reader_walk(const Reader *reader, OperandWalk *walk, const uint32_t *instruction);

/* shape.c. Whether a module whose lengths are right can be printed and reflected: each instruction has its operands,
   each id is defined once, and types are finite and made of what they should be. */
bool reader_is_well_formed(const Reader *reader);

#endif
