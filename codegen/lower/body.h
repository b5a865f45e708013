/* What a function body is made of: calls, constructors, operators and control flow. */
#ifndef SHC_CODEGEN_LOWER_BODY_H
#define SHC_CODEGEN_LOWER_BODY_H

#include "codegen/lower/state.h"

/* Sets is_changed[i] if evaluating a later argument of the call may change the variable that argument i names. */
void find_changed_arguments(Lowering *lowering, const Node *call, bool *is_changed);

Id lower_unary_operator(Lowering *lowering, Operation operation, Marks marks, Id type, Scalar operand, Id value);

Id lower_construct(Lowering *lowering, const Node *node);
Id lower_call(Lowering *lowering, const Node *node);
Id lower_spirv_instruction(Lowering *lowering, const Node *node);
void declare_function(Lowering *lowering, const Node *definition);
void lower_statement(Lowering *lowering, const Node *node);
/* Gives the value of a ?:. */
void lower_selection(Lowering *lowering, const Node *node, Access *access);
void lower_switch(Lowering *lowering, const Node *node);
void lower_loop(Lowering *lowering, const Node *node);
void lower_branch(Lowering *lowering, const Node *node);
Id lower_short_circuit(Lowering *lowering, const Node *node, Id left);

#endif
