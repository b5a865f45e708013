/* The passes over the IR. pipeline.c runs them in order. */
#ifndef SHC_CODEGEN_PASSES_PASSES_H
#define SHC_CODEGEN_PASSES_PASSES_H

#include "codegen/ir/ir.h"
#include "codegen/passes/pipeline.h"

/* What lasts from one round of rebuilding to the next. */
typedef struct Optimizer {
    Ir ir;
    Arena scratch;
    const PassSettings *settings;
    uint32_t round;
    uint32_t inlining_budget; /* in instructions */
    uint32_t unrolling_budget;
    Map plain_types;     /* from a type that holds resources to the one with handles */
    Map resource_types;  /* from a handle's type to the resource's */
    Map copied;          /* the variables that have had handles made of them */
    uint32_t phi_budget; /* in operands, at joins of many edges */
    bool is_cautious;    /* a budget was passed, so it has started again, and does little more than repair */
    bool is_over_budget;
    bool needs_repair;
    bool keeps_shared_functions; /* for size */
    Map wide_views;              /* from a byte address buffer's variable to its view as 64-bit words */
    bool spreads_non_uniform;
    bool dispatches;     /* the last resort: switch over what an operand can be */
    uint32_t gains;      /* about how many instructions another round could save, for what this one has done */
    bool has_unresolved; /* it has made an instruction that Vulkan forbids */
    const char *failure; /* what it has met that it cannot rebuild, or NULL */
    Location failed_at;
} Optimizer;

/* rebuild/: one round, which ends by scheduling each function. */
void pass_rebuild(Optimizer *optimizer);

/* liveness.c: marks what a function needs, and removes the constructs that do nothing. Returns how many there were.
 */
uint32_t pass_find_live(Ir *ir, IrFunction *function);
/* schedule.c: lists each live instruction in the best block for it. */
void pass_schedule(Ir *ir, IrFunction *function);
/* tidy.c: removes the blocks that only lead on. */
void pass_tidy(const Ir *ir, IrFunction *function);

/* unresolved.c */

/* Asks for the loops to be unrolled that an offset depends on. Returns whether there are any. */
bool pass_request_unrolling(Ir *ir);
bool pass_has_unresolved(const Ir *ir);
void pass_report_unresolved(const Ir *ir);
/* The operand that is a texel offset which Vulkan needs to be constant; 0 if there is none. */
uint32_t variable_offset_position(uint32_t opcode, IrList operands);
bool interpolates_value(const Ir *ir, uint32_t opcode, IrList operands);

/* non_uniform.c */

void mark_non_uniform(Ir *ir, Id value);
/* Whether an instruction's result varies if an operand does. */
bool passes_on_non_uniform(const Ir *ir, const IrValue *value);
void pass_spread_non_uniform(Ir *ir);

/* features.c: fits the capabilities and extensions to the functions and to these globals. */
void pass_fit_features(Ir *ir, const IrValues *globals);

/* Runs the statement for each phi and instruction of each block of a function. */
#define ir_each_value(value, function)                                                                                 \
    for (IrCursor value##_cursor = {.blocks = &(function)->blocks}; ir_advance(&value##_cursor);)                      \
        list_each (IrValue, value, value##_cursor.list)

typedef struct IrCursor {
    const IrBlocks *blocks;
    uint32_t step;
    IrValue *list;
} IrCursor;

static inline bool ir_advance(IrCursor *cursor)
{
    if (cursor->step == 2 * cursor->blocks->count)
        return false;
    const IrBlock *block = cursor->blocks->items[cursor->step / 2];
    cursor->list = cursor->step++ % 2 ? block->first : block->phis;
    return true;
}

#endif
