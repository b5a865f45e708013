/* What read.c, which reads instructions, shares with read_blocks.c, which makes a function's flow graph of them. */
#ifndef SHC_CODEGEN_IR_READING_H
#define SHC_CODEGEN_IR_READING_H

#include "codegen/ir/words.h"

/* A block's instructions that name labels, which may not be defined yet. */
typedef struct IrBranches {
    const uint32_t *merge;
    const uint32_t *exit;
} IrBranches;

/* What the grammar and opcodes.c say of an opcode. */
typedef struct IrForm {
    uint8_t first; /* the word at which its operands begin */
    uint8_t effect;
    uint16_t leading_ids;
    bool is_known;
} IrForm;

typedef struct IrReading {
    Ir *ir;
    IrFault fault;
    uint8_t *marks; /* by id */
    IrFunction *function;
    IrBlock *block;
    IrValue **tail;
    IrValue **phi_tail;
    VECTOR(IrBranches) branches; /* by block */
    IrPosition position;
    bool has_moved;
    IrForm forms[SpvOpCopyLogical + 1]; /* of the core opcodes that have been met */
} IrReading;

static inline void reading_fail(IrReading *reading, const char *why)
{
    if (!reading->fault.why)
        reading->fault = (IrFault){why, true};
}

static inline void reading_give_up(IrReading *reading, const char *why)
{
    if (!reading->fault.why)
        reading->fault = (IrFault){why, false};
}

/* Links the blocks of the function that has just been read, and puts them in structured order. */
void reading_link_blocks(IrReading *reading);

#endif
