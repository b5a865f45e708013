/* Constants and specialization constants. */
#ifndef SHC_CODEGEN_LOWER_CONSTANT_H
#define SHC_CODEGEN_LOWER_CONSTANT_H

#include "codegen/lower/state.h"

Id lower_scalar_constant(Lowering *lowering, Constant value);
/* A constant splat: `scalar` in every component of a scalar or vector type. */
Id smeared_constant(Lowering *lowering, Id type, Id scalar);
/* The value of a `const` variable or a specialization constant; 0 if it has none at compile time. */
Id lower_constant_symbol(Lowering *lowering, const Symbol *symbol);
/* An array's length, which may be a specialization constant expression. */
Id lower_extent(Lowering *lowering, const Extent *extent);
/* One dimension of the workgroup size: a new specialization constant if it has a local_size_x_id or the like. */
Id lower_workgroup_dimension(Lowering *lowering, uint32_t axis);
/* All three, as a vector. */
Id lower_workgroup_size(Lowering *lowering);
/* Pushes a constant as the literal operand of an instruction. */
void push_literal(Lowering *lowering, const Node *node);

#endif
