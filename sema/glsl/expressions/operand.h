/* The analysis of each kind of GLSL expression, which glsl_expression dispatches to, and the conversions of operands.
 */
#ifndef SHC_SEMA_GLSL_EXPRESSIONS_OPERAND_H
#define SHC_SEMA_GLSL_EXPRESSIONS_OPERAND_H

#include "sema/glsl/expressions/expressions.h"

Node *glsl_unary(Glsl *glsl, const Expr *expression);
/* A whole left-associative chain, `a + b + c`, in a loop. */
Node *glsl_binary(Glsl *glsl, const Expr *expression);
Node *glsl_assignment(Glsl *glsl, const Expr *expression);
Node *glsl_ternary(Glsl *glsl, const Expr *expression);
/* Returns the node if it is a scalar bool; else reports it and returns an error node. */
Node *glsl_condition(Glsl *glsl, Location at, const char *token, Node *node);

Node *glsl_index(Glsl *glsl, const Expr *expression);
Node *glsl_member(Glsl *glsl, const Expr *expression);
/* An EXPR_CALL of an EXPR_MEMBER. */
Node *glsl_method(Glsl *glsl, const Expr *call);

/* An EXPR_CONSTRUCT or EXPR_CAST. */
Node *glsl_constructor(Glsl *glsl, const Expr *expression);
/* An image, a reference, an acceleration structure or a cooperative matrix; or the integer address of a handle. NULL,
   with nothing reported, for any other constructor. */
Node *glsl_construct_special(Glsl *glsl, Location at, const Type *type, Node **arguments, uint32_t count);
Node *glsl_nonuniform(Glsl *glsl, const Expr *call);

/* Casts between a buffer reference and a uint64_t or another reference. A constant reference's value is its address. */
Node *glsl_reinterpret_address(Glsl *glsl, Operation operation, const Type *type, Node *argument);
/* `reference + n`, `n + reference`, `reference - n` or `reference - reference`; NULL for other operands. */
Node *glsl_reference_arithmetic(Glsl *glsl, Location at, Operation operation, Node *left, Node *right);

/* The usual arithmetic conversions: converts one operand to the other's scalar type, if that is implicit. */
void glsl_convert_pair(Glsl *glsl, Location at, Node **left, Node **right);
/* Converts the components to `to` if that is implicit, keeping the shape; else returns the node. */
Node *glsl_convert_scalar(Glsl *glsl, Location at, Node *node, Scalar to);
/* Whether the type is, or contains, a storage-only type; see glsl_has_arithmetic. */
bool glsl_is_storage_only(const Glsl *glsl, Location at, const Type *type);

static inline Node *glsl_failed(Glsl *glsl, Location at)
{
    return node_error(glsl->arena, at);
}

static inline const char *glsl_spell(Glsl *glsl, const Node *node)
{
    return sema_spell(&glsl->sema, node->type);
}

#endif
