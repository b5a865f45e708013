/* Calls: overload resolution, and the passing of arguments and of `this`. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_CALLS_H
#define SHC_SEMA_HLSL_EXPRESSIONS_CALLS_H

#include "sema/hlsl/language/state.h"

Node *hlsl_call(Hlsl *hlsl, const Expr *call);
/* The overloaded operator that the operands select, or NULL if none is declared for them. */
Node *hlsl_call_operator(Hlsl *hlsl, Location at, const char *token, Node **operands, uint32_t count);
/* The same for operands that are numbers and enums. NULL where the built-in operator applies. */
Node *hlsl_call_enum_operator(Hlsl *hlsl, Location at, Operation operation, Node **operands, uint32_t count);

/* The call of a chosen function, with conversions in and out. `object` is NULL unless it is a method. */
Node *hlsl_pass_arguments(Hlsl *hlsl, Location at, HlslFunction *callee, Node *object, Node *const *arguments,
                          uint32_t count);
void hlsl_drop_needless_write_backs(Hlsl *hlsl);

#endif
