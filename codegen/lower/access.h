/* The steps of an access chain, and the loads and stores that end one. */
#ifndef SHC_CODEGEN_LOWER_ACCESS_H
#define SHC_CODEGEN_LOWER_ACCESS_H

#include "codegen/lower/state.h"

void access_push_swizzle(Lowering *lowering, Access *access, const uint8_t *components, uint32_t count);
/* Indexes a vector by a value. */
void access_push_component(Access *access, Id component);
/* What the indices lead to, before any swizzle. */
Id access_chain_type(const Lowering *lowering, const Access *access);
/* These load and store what is in memory, with no conversion. */
Id access_read(Lowering *lowering, Access *access, Marks marks);
void access_write(Lowering *lowering, Access *access, Id value);

/* Applies an index, a member selection or a swizzle. */
void lower_access_step(Lowering *lowering, const Node *node, Access *access);
Id lower_array_length(Lowering *lowering, const Node *node);

/* The same value in a type that differs from its own only in layout. */
Id convert_layout(Lowering *lowering, Id value, Id type);

/* An error if an object is too large to be handled piece by piece. */
void check_piecewise(Lowering *lowering, const Type *type);

#endif
