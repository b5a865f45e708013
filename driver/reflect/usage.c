/* Static use: which ids a module's instructions take as operands. */
#include "driver/reflect/reflect.h"

/* An extended instruction outside a function is debug information. */
static bool only_describes(uint32_t opcode, bool is_in_function)
{
    switch (opcode) {
    case SpvOpEntryPoint:
    case SpvOpName:
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
        return true;
    default:
        return opcode == SpvOpExtInst && !is_in_function;
    }
}

const bool *reflect_used_ids(const Reader *reader)
{
    bool *is_used = arena_array(reader->arena, bool, reader->bound);
    bool is_in_function = false;
    for (const uint32_t *at = reader->first; at < reader->end; at = reader_next(at)) {
        is_in_function |= reader_opcode(at) == SpvOpFunction;
        if (only_describes(reader_opcode(at), is_in_function))
            continue;
        OperandWalk walk;
        reader_walk(reader, &walk, at);
        for (Operand operand; grammar_next_operand(&walk, &operand);)
            if (operand.class_ == OPERAND_ID && at[operand.offset] < reader->bound)
                is_used[at[operand.offset]] = true;
    }
    return is_used;
}
