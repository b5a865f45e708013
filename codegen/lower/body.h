/* The lowering of each kind of node in a function body: calls, constructors, operators and control flow.
   expression.c walks the tree and dispatches to these. */
#ifndef SHC_CODEGEN_LOWER_BODY_H
#define SHC_CODEGEN_LOWER_BODY_H

#include "codegen/lower/state.h"

/* Sets is_changed[i] if a later argument may write to the variable that argument i names, as in `f(x, x++)`. Such an
   argument must be loaded at once. */
void find_changed_arguments(Lowering *lowering, const Node *call, bool *is_changed);

Id lower_unary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operand, Id value);

/* What it takes to convert a cooperative matrix to another use. */
void require_use_conversion(Lowering *lowering);
Id lower_construct(Lowering *lowering, const Node *node);
Id lower_call(Lowering *lowering, const Node *node);
void declare_function(Lowering *lowering, const Node *definition);
/* Makes the parameters' symbols stand for those of this SPIR-V function. */
void bind_parameters(Lowering *lowering, const Callable *callable);
void lower_statement(Lowering *lowering, const Node *node);
/* An `if` or a ?:. For a ?:, `access` receives its value. */
void lower_selection(Lowering *lowering, const Node *node, Access *access);
void lower_switch(Lowering *lowering, const Node *node);
void lower_loop(Lowering *lowering, const Node *node);
void lower_branch(Lowering *lowering, const Node *node);
/* && or ||, with a branch around the right operand. `left` has been evaluated. */
Id lower_short_circuit(Lowering *lowering, const Node *node, Id left);

#endif
