/* Where an operand must be known at compile time and can be one of several, switches over them. */
#ifndef SHC_CODEGEN_LEGALIZE_DISPATCH_H
#define SHC_CODEGEN_LEGALIZE_DISPATCH_H

#include "codegen/legalize/module.h"

typedef struct Choice {
    Id selector;    /* a 32-bit integer; not needed if there is one value */
    Words values;   /* that it can have */
    uint32_t taken; /* the index of the value in the case that is being made */
} Choice;

typedef struct Dispatch {
    const Instruction *original;
    Choice *choices;
    uint32_t count;
    /* Appends the instruction for the values that are taken. */
    void (*emit_case)(void *state, const struct Dispatch *dispatch, Id result);
    void *state;
} Dispatch;

/* Adds the value if it is new, and returns its index. */
uint32_t choice_add(Module *module, Choice *choice, uint32_t value);
/* Appends what replaces the original, with its result. */
void dispatch_emit(Module *module, const Dispatch *dispatch);

#endif
