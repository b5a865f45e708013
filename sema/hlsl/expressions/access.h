/* The parts of a value: members, elements, swizzles and bitfields, and its scalars in flattened order. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_ACCESS_H
#define SHC_SEMA_HLSL_EXPRESSIONS_ACCESS_H

#include "sema/hlsl/expressions/state.h"

/* A member, element, row or component, by its number. */
Node *hlsl_part(Hlsl *hlsl, Location at, Node *whole, uint32_t index);
Node *hlsl_index(Hlsl *hlsl, Location at, Node *base, Node *index);
Node *hlsl_member(Hlsl *hlsl, Node *object, const Path *member);
Node *hlsl_field(Hlsl *hlsl, Location at, Node *object, const HlslField *field);
/* The bitfield or matrix swizzle that the node reads, or NULL. Both are lvalues that the tree holds as computed values.
 */
const HlslPlace *hlsl_place_of(Hlsl *hlsl, const Node *node);
Node *hlsl_read_place(Hlsl *hlsl, Location at, const HlslPlace *place);
Node *hlsl_matrix_component(Hlsl *hlsl, Location at, Node *matrix, uint32_t row, uint32_t column);

/* The value whose scalars are those of the sources, in order. The caller has checked that there are enough. */
Node *hlsl_regroup(Hlsl *hlsl, Location at, const Type *type, Node *const *sources, uint32_t count);
/* A cast between numbers and a struct of bitfields, which goes by whole words: `(uint)handle` packs the fields. NULL if
   it is no such cast, or goes field by field. */
Node *hlsl_cast_words(Hlsl *hlsl, Location at, const Type *type, Node *source);
/* How many scalars and objects a value of the type has when it is flattened. */
uint64_t hlsl_flat_count(const Type *type);
/* A struct or array with the scalar in every place: `(Light)0`. */
Node *hlsl_fill(Hlsl *hlsl, Location at, const Type *type, Node *scalar);
Node *hlsl_zero(Hlsl *hlsl, Location at, const Type *type);

#endif
