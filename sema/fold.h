/* Constant folding. Each function takes constant nodes and the result's type, and gives the result's values, or NULL
   where it has none. Floats of every width are computed in double, as glslang computes them. */
#ifndef SHC_SEMA_FOLD_H
#define SHC_SEMA_FOLD_H

#include "ast/tree.h"

/* An operand's component; a scalar stands for all. */
static inline Constant fold_component(const Node *operand, uint32_t index)
{
    const Type *type = operand->type;
    return operand->values[type_is_numeric(type) && type->rows * type->columns == 1 ? 0 : index];
}

/* Of two values of one scalar type. */
bool fold_less(Constant left, Constant right);

const Constant *fold_conversion(Arena *arena, const Type *type, const Node *operand);
const Constant *fold_unary(Arena *arena, Operation operation, const Type *type, const Node *operand);
const Constant *fold_binary(Arena *arena, Operation operation, const Type *type, const Node *left, const Node *right);
/* An element, column, component or member. It shares the base's values. */
const Constant *fold_part(const Node *base, uint32_t index);
const Constant *fold_constructor(Arena *arena, const Type *type, Node *const *arguments, uint32_t count);
const Constant *fold_function(Arena *arena, Operation operation, const Type *type, Node *const *arguments,
                              uint32_t count);
/* Whether glslang folds this built-in too. The others are folded only where a constant is required, so that the tree
   is glslang's wherever glslang gives one. */
bool fold_is_customary(Operation operation, const Type *type);

#endif
