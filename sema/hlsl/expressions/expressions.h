/* From the syntax of an expression, a literal or an initializer to its typed tree. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_EXPRESSIONS_H
#define SHC_SEMA_HLSL_EXPRESSIONS_EXPRESSIONS_H

#include "sema/hlsl/language/state.h"

/* As hlsl_expression, but a struct of resources that was split into variables is not gathered into one value. */
Node *hlsl_operand(Hlsl *hlsl, const Expr *expression);
/* Folded as far as it can be, for a place that needs a constant. */
Node *hlsl_constant(Hlsl *hlsl, const Expr *expression);
Node **hlsl_operands(Hlsl *hlsl, const Expr *first, uint32_t count);
/* Increments `nesting` and checks its limit. The caller decrements it. */
void hlsl_nest(Hlsl *hlsl, Location at);
Node *hlsl_this(Hlsl *hlsl, Location at);
/* The value of a variable, or of a member of `this`. */
Node *hlsl_use_symbol(Hlsl *hlsl, Location at, Symbol *symbol);
/* As a scalar bool. */
Node *hlsl_condition(Hlsl *hlsl, Location at, const char *token, Node *node);

Node *hlsl_literal(Hlsl *hlsl, const Expr *expression);
/* Rounds a float or half constant to its type, in place, where the conventions ask for that. */
Node *hlsl_rounded(Hlsl *hlsl, Node *node);
bool hlsl_is_unsuffixed(Hlsl *hlsl, const Node *node);
/* Folds an operator on unsuffixed literals, such as `1 << 40`, to another literal. `right` is NULL for a unary one.
   Returns NULL where the usual arithmetic conversions apply instead. */
Node *hlsl_fold_literals(Hlsl *hlsl, Location at, Operation operation, Node *left, Node *right);
/* Arithmetic on untyped literals, or a choice between two, is an untyped literal even where it is no constant:
   `h * (c ? 1.0 : 0.5)` is a half. `result` is the operator's node, and the others were its operands; `right` may be
   NULL. */
Node *hlsl_keep_untyped(Hlsl *hlsl, Node *result, const Node *left, const Node *right);
/* An untyped literal computed anew in the scalar, so that `double d = c ? 0.1 : 0.2` loses no digits; or NULL if a
   conversion does the same. */
Node *hlsl_literal_as(Hlsl *hlsl, Node *node, Scalar to);

/* The value may be flattened. With no type it is left as it is. */
Node *hlsl_initializer_for(Hlsl *hlsl, Location at, const Expr *initializer, const Type *type,
                           const Qualifiers *qualifiers);

#endif
