/* Constants and specialization constants. */
#ifndef SHC_CODEGEN_LOWER_CONSTANT_H
#define SHC_CODEGEN_LOWER_CONSTANT_H

#include "codegen/lower/state.h"

Id lower_scalar_constant(Lowering *lowering, Constant value);
/* The value in every component of a scalar or vector type. */
Id smeared_constant(Lowering *lowering, Id type, Id scalar);
Id lower_constant_symbol(Lowering *lowering, const Symbol *symbol);
Id lower_extent(Lowering *lowering, const Extent *extent);
/* One dimension of the workgroup size: a new specialization constant if it has an id. */
Id lower_workgroup_dimension(Lowering *lowering, uint32_t axis);
/* Pushes a constant as the literal operand of an instruction. */
void push_literal(Lowering *lowering, const Node *node);

#endif
