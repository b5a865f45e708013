/* Access chains: the steps of an lvalue such as `lights[i].color.rgb`, and the load or store that ends one.
   `Access` itself is in lower.h, since built-in functions take their arguments as one. */
#ifndef SHC_CODEGEN_LOWER_ACCESS_H
#define SHC_CODEGEN_LOWER_ACCESS_H

#include "codegen/lower/state.h"

void access_push_swizzle(Lowering *lowering, Access *access, const uint8_t *components, uint32_t count);
/* A dynamic index into a vector: `v[i]`. */
void access_push_component(Access *access, Id component);
/* The type that the indices select, before any swizzle: vec4 for `lights[i].color.rgb`. */
Id access_chain_type(const Lowering *lowering, const Access *access);
/* Raw loads and stores, in the type that memory has: a bool in a block stays a uint. Compare access_load. */
Id access_read(Lowering *lowering, Access *access, Marks marks);
void access_write(Lowering *lowering, Access *access, Id value);

/* Applies an index, a member selection or a swizzle. */
void lower_access_step(Lowering *lowering, const Node *node, Access *access);
Id lower_array_length(Lowering *lowering, const Node *node);

/* The same value in a type that differs from its own only in layout. */
Id convert_layout(Lowering *lowering, Id value, Id type);

/* Reports an error if the type has too many scalars to be copied or compared member by member. */
void check_piecewise(Lowering *lowering, const Type *type);

#endif
