/* Which variables a stage can reach, as glslang reckons it for automatic bindings and for reflection. */
#ifndef SHC_SEMA_LINK_LIVENESS_H
#define SHC_SEMA_LINK_LIVENESS_H

#include "ast/unit.h"

/* Indexed by the id of a symbol or function: whether an entry point names it, itself or through the functions that it
   calls and the initializers of the globals that it names. A branch that a constant condition rules out does not count.
 */
const bool *live_symbols(Context *context, const Unit *unit);

#endif
