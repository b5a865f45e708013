/* Operators and assignments, and the temporaries that keep an operand from being evaluated twice. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_OPERATORS_H
#define SHC_SEMA_HLSL_EXPRESSIONS_OPERATORS_H

#include "sema/hlsl/language/state.h"

/* A local variable or a parameter. */
static inline bool hlsl_is_local(Storage storage)
{
    _Static_assert(STORAGE_PARAMETER_IN + 4 == STORAGE_COUNT, "the four storages of parameters come last");
    return storage == STORAGE_TEMPORARY || storage >= STORAGE_PARAMETER_IN;
}

const char *hlsl_operator_token(Operation operation);
Node *hlsl_at_full_precision(Hlsl *hlsl, const Node *node);
bool hlsl_takes_remainder(const Hlsl *hlsl, Scalar scalar);
/* Direct3D uses only the low bits of a count, where SPIR-V leaves a larger one undefined. */
Node *hlsl_shift_count(Hlsl *hlsl, Location at, Node *count, Scalar shifted);
/* The ?: operator, which unlike hlsl_select may skip an operand. */
Node *hlsl_ternary(Hlsl *hlsl, Location at, Node *condition, Node *then, Node *otherwise);

/* The lvalue that an expression stands for. For `(a = b)` and `++a` it moves the operation to the prelude and returns
   `a`; for `(float2)v` it returns `v.xy`. */
Node *hlsl_target(Hlsl *hlsl, Node *node, Node **prelude);
/* Remembers the operand if the cast is an lvalue: one that regroups as many scalars, or takes a matrix's corner. */
void hlsl_note_cast(Hlsl *hlsl, Node *cast, Node *operand);
/* NULL unless the node is such a cast. */
Node *hlsl_cast_operand(Hlsl *hlsl, const Node *node);
/* `value` is a variable of the cast's type, and the operand has no side effects. */
Node *hlsl_store_through_cast(Hlsl *hlsl, Location at, Node *operand, Node *value);
Node *hlsl_increment(Hlsl *hlsl, Location at, Operation operation, Node *target);
/* An assignment with no check and no conversion, as a declaration makes. */
Node *hlsl_initialize(Hlsl *hlsl, Location at, Symbol *variable, Node *value);
/* The word, which may be NULL for zero, with the value in the place of the bitfield. */
Node *hlsl_insert_bits(Hlsl *hlsl, Location at, Node *word, Node *value, const HlslField *field);
/* Whether hlsl_check_writable would pass. */
bool hlsl_is_writable(Hlsl *hlsl, Node *node);

/* Appends `name = value` to the prelude, and returns a use of that new variable. */
Node *hlsl_hold(Hlsl *hlsl, Location at, const char *name, Node *value, Node **prelude);
/* The same for an operand that is evaluated early: it keeps its source type and NonUniformResourceIndex. */
Node *hlsl_hold_operand(Hlsl *hlsl, Node *operand, Node **prelude);
/* As hlsl_stable_target, but a subscript that is a variable is held too, so that later writes to it do not count. */
Node *hlsl_pinned_target(Hlsl *hlsl, Node *target, Node **prelude);
void hlsl_run_first(Hlsl *hlsl, Node **prelude, Node *statement);
/* Whether the expression has no side effects, and is small enough to evaluate twice. */
bool hlsl_can_repeat(Hlsl *hlsl, Node *node);
/* The node as one value, gathered into a temporary if it is flattened. */
Node *hlsl_whole(Hlsl *hlsl, Node *node);

#endif
