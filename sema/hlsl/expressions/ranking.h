/* Overload resolution: which of a call's candidates suits its arguments best. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_RANKING_H
#define SHC_SEMA_HLSL_EXPRESSIONS_RANKING_H

#include "sema/hlsl/language/state.h"
#include "sema/overload.h"

/* The candidates are signatures: each has an HlslFunction, and a method's has no `this`. */
OverloadChoice hlsl_best_overload(Hlsl *hlsl, Location at, Function *const *candidates, uint32_t candidate_count,
                                  Node *const *arguments, uint32_t count);

#endif
