/* Checks what the printers and reflection take for granted, for a module that shc has not made. */
#include "codegen/spirv/reader.h"

enum { MOST_MATRIX_SIDE = 4 };

static bool has_its_operands(const Reader *reader, const uint32_t *instruction)
{
    OperandWalk walk;
    reader_walk(reader, &walk, instruction);
    for (Operand operand; grammar_next_operand(&walk, &operand);)
        continue;
    return !grammar_lacks_operand(&walk);
}

static bool defines_its_result(const Reader *reader, const uint32_t *instruction)
{
    return !grammar_has_result(reader_opcode(instruction)) ||
           reader_definition(reader, reader_result(instruction)) == instruction;
}

static bool is_aggregate(const uint32_t *type)
{
    return reader_opcode(type) >= SpvOpTypeArray && reader_opcode(type) <= SpvOpTypeStruct;
}

/* `depths` has, for each aggregate so far, how deep it nests. */
static bool nests_finitely(const Reader *reader, const uint32_t *type, uint16_t *depths)
{
    uint32_t depth = 0;
    for (uint32_t offset = 2; offset < reader_length(type); offset++) {
        if (!is_aggregate(reader_definition(reader, type[offset])))
            continue;
        if (!depths[type[offset]])
            return false;
        depth = MAX(depth, depths[type[offset]]);
    }
    depths[type[1]] = depth + 1;
    return depth <= MOST_TYPE_DEPTH;
}

static bool has_fitting_parts(const Reader *reader, const uint32_t *words)
{
    const uint32_t *part = reader_definition(reader, reader_length(words) > 2 ? words[2] : 0);
    switch (reader_opcode(words)) {
    case SpvOpTypeInt:
        return words[2] == 8 || words[2] == 16 || words[2] == 32 || words[2] == 64;
    case SpvOpTypeVector:
        return reader_opcode(part) >= SpvOpTypeBool && reader_opcode(part) <= SpvOpTypeFloat && part < words &&
               words[3] > 1;
    case SpvOpTypeMatrix:
        return reader_opcode(part) == SpvOpTypeVector && part < words && part[3] <= MOST_MATRIX_SIDE && words[3] > 1 &&
               words[3] <= MOST_MATRIX_SIDE;
    case SpvOpTypeSampledImage:
        return reader_opcode(part) == SpvOpTypeImage;
    case SpvOpVariable:
        return reader_opcode(reader_definition(reader, words[1])) == SpvOpTypePointer;
    default:
        return true;
    }
}

bool reader_is_well_formed(const Reader *reader)
{
    uint16_t *depths = arena_array(reader->arena, uint16_t, reader->bound);
    for (const uint32_t *at = reader->first; at < reader->end; at = reader_next(at))
        if (!has_its_operands(reader, at) || !defines_its_result(reader, at) || !has_fitting_parts(reader, at) ||
            (is_aggregate(at) && !nests_finitely(reader, at, depths)))
            return false;
    return true;
}
