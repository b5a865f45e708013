/* `precise`: finds the arithmetic whose results flow into a precise variable or a precise function's result. */
#ifndef SHC_SEMA_PASSES_PRECISE_H
#define SHC_SEMA_PASSES_PRECISE_H

#include "ast/unit.h"

/* Sets QUAL_PRECISE on those nodes. The unit must have no errors. */
void propagate_precise(Context *context, Unit *unit);
/* The same, and on where glslang stops: into `mad`, swizzles of computed values, initializer lists and calls. */
void propagate_precise_through_values(Context *context, Unit *unit);

#endif
