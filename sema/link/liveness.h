/* Which variables a stage can reach, as glslang reckons it for automatic bindings and for reflection. */
#ifndef SHC_SEMA_LINK_LIVENESS_H
#define SHC_SEMA_LINK_LIVENESS_H

#include "ast/unit.h"

/* Indexed by the id of a symbol or function: whether an entry point names it, itself or through the functions that it
   calls and the initializers of the globals that it names. A branch that a constant condition rules out does not count.
 */
const bool *live_symbols(Context *context, const Unit *unit);
/* The same for all that code generation will emit for the entry point: every branch counts, and every initializer. With
   NULL, for all the entry points and exported functions. */
const bool *reached_symbols(Context *context, const Unit *unit, const EntryPoint *entry);
/* Indexed by a function's id: whether the entry point, or a global's initializer, leads to it in the call graph. */
const bool *called_functions(Context *context, const Unit *unit, const EntryPoint *entry);
/* Takes variables, chosen by id, out of the linker objects. Only code that names one will then declare it. */
void drop_objects(Unit *unit, const bool *is_dropped);

#endif
