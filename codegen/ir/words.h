/* From SPIR-V's words to the IR, and back. */
#ifndef SHC_CODEGEN_IR_WORDS_H
#define SHC_CODEGEN_IR_WORDS_H

#include "codegen/ir/ir.h"

/* Why a module cannot be read. */
typedef struct IrFault {
    const char *why;   /* NULL if it can */
    bool is_malformed; /* otherwise it is SPIR-V that the IR does not understand */
} IrFault;

/* The module's words must outlive the IR. Whatever they are, this reads none outside them. */
IrFault ir_read(Ir *ir, Context *context, Arena *arena, const Binary *binary);

/* Each says what is not sound, or gives NULL. The first is for a module that has just been read, and the second, which
   checks the functions and takes the globals for granted, uses the others. */
const char *ir_verify_globals(const Ir *ir);
const char *ir_verify(const Ir *ir);
const char *ir_signature_fault(const Ir *ir, const IrFunction *function);
const char *ir_type_fault(const Ir *ir, const IrValue *value);

/* Writes what the entry points and the globals marked IR_KEPT need, with ids from 1 up. Once it is known which
   globals those are, `fit_preamble` may change the capabilities and extensions. `is_used` gets, by their ids in the
   source, the variables that functions use. */
Words ir_write(Ir *ir, Arena *arena, bool *is_used, void (*fit_preamble)(Ir *ir, const IrValues *globals));

#endif
