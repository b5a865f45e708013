/* Works out all the values that a 32-bit number can have, where it is made of constants and loop counters. */
#ifndef SHC_CODEGEN_LEGALIZE_VALUES_H
#define SHC_CODEGEN_LEGALIZE_VALUES_H

#include "codegen/legalize/dispatch.h"
#include "codegen/legalize/trace.h"

typedef struct Values {
    Tracer tracer; /* first, so that its callback finds the rest */
    Map loops;     /* by counter */
} Values;

void values_start(Values *values, Module *module);
/* Adds them to `found`. False if they are not known, or not few. */
bool values_find(Values *values, Choice *found, Id id, const Part *part);

#endif
