/* What write.c, which writes a module's declarations, shares with write_function.c. */
#ifndef SHC_CODEGEN_IR_WRITING_H
#define SHC_CODEGEN_IR_WRITING_H

#include "codegen/ir/words.h"

typedef struct IrWriting {
    Ir *ir;
    uint32_t *numbers; /* by id: the id in the module, or 0 while nothing has named the value */
    uint32_t bound;
    IrValues reached; /* the globals and functions that have numbers */
    Words names;
    Words decorations;
    Words code;
    Words *references;   /* by function: the global variables and the functions that it names */
    uint32_t *referrers; /* by id: one more than the index of the latest function to name it */

    /* The function that is being written. */
    const IrFunction *function;
    uint32_t first_label;
    const IrBlock *block;
    IrPosition stated;
} IrWriting;

/* Gives the value an id in the module if it has none. A global or a function that gets one will be written. */
uint32_t writing_number(IrWriting *writing, Id id);
/* Appends an instruction's first word, and returns the room for the others. */
uint32_t *writing_start(IrWriting *writing, Words *out, uint32_t opcode, uint32_t length);
void writing_put_value(IrWriting *writing, Words *out, const IrValue *value);
/* Appends an instruction of the source module, with its ids numbered anew. */
uint32_t *writing_put_words(IrWriting *writing, Words *out, const uint32_t *words);
void writing_put_notes(IrWriting *writing, const IrValue *value);
void writing_put_function(IrWriting *writing, const IrFunction *function);

#endif
