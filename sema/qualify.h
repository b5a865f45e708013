/* What the qualifiers of a computed value take from its operands. For the builders' own use. */
#ifndef SHC_SEMA_QUALIFY_H
#define SHC_SEMA_QUALIFY_H

#include "sema/build.h"

static inline bool node_is_specialized(const Node *node)
{
    return node->qualifiers->flags & QUAL_SPEC_CONSTANT;
}

/* Only the 32-bit numeric types, and arrays of them, have a precision. */
static inline bool type_takes_precision(const Type *type)
{
    type = type_innermost(type);
    return (type->scalar == SCALAR_FLOAT || type->scalar == SCALAR_INT || type->scalar == SCALAR_UINT) &&
           type->kind != TYPE_IMAGE;
}

/* A temporary with the source's precision. glslang lets `invariant` and `precise` through as well. */
const Qualifiers *qualify_like(Sema *sema, const Qualifiers *source);
void qualify_specialized(Sema *sema, Node *node);
/* Makes a unary or binary node a specialization constant, and nonuniform, where its operands make it so. */
void qualify_from_operands(Sema *sema, Node *node);
/* Whether all are constants, and one or more are specialization constants. */
bool nodes_are_specialized(Node *const *nodes, uint32_t count);
/* Sets the precision of a binary node from its operands, and theirs from it. */
void qualify_binary_precision(Sema *sema, Node *node);

#endif
