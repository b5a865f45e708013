/* Declaring and copying uniforms, for the resources and `uniform` values among an entry point's parameters too. */
#ifndef SHC_SEMA_HLSL_RESOURCES_UNIFORMS_H
#define SHC_SEMA_HLSL_RESOURCES_UNIFORMS_H

#include "sema/hlsl/hlsl.h"

/* Declares a resource, or a member of $Global, without putting its name in any scope. */
Symbol *declare_supplied(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared);
/* Whether the unit declares a RasterizerOrdered... resource. */
bool has_ordered_resource(const Hlsl *hlsl);

/* A member or element of a value, flattened or not. */
Node *part_of(Hlsl *hlsl, Location at, Node *node, uint32_t index);
/* An assignment with no checks and no conversion. */
Node *plain_store(Hlsl *hlsl, Location at, Node *target, Node *value);
/* A node that can be read many times: the value if it is a variable, or else a temporary that `sequence` now sets. */
Node *held_value(Hlsl *hlsl, Location at, Node *sequence, Node *value);

#endif
