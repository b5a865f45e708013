/* Linking: the units of a stage into one, the checks across stages, and the assignment of bindings and locations. */
#ifndef SHC_SEMA_LINK_LINK_H
#define SHC_SEMA_LINK_LINK_H

#include "ast/unit.h"

/* At most one linked unit for each stage. A unit with several entry points stands at the stage of its first. */
typedef struct Program {
    Unit *stages[STAGE_COUNT];
} Program;

/* Merges the units, which it consumes; checks the whole stage and drops uncalled functions. */
Unit *link_stage(Context *context, const Settings *settings, Unit **units, uint32_t count);
/* Checks that the stages agree on their uniforms and on what each passes to the next, and sizes implicit arrays.
   A program of one stage needs it too. */
void link_program(Context *context, const Settings *settings, Program *program);
/* Applies shifts, overrides and automatic bindings and locations to the symbols' qualifiers. */
void link_map_interface(Context *context, const Settings *settings, Program *program);
/* Call after changing a global's qualifiers: copies them to its aliases, the merged units' symbols for it. */
void link_update_aliases(Unit *unit);

#endif
