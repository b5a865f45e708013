/* Which out and inout arguments are passed in place. The language copies them in and out, but DXC passes a pointer,
   and shaders rely on that: with `void put(inout uint a[4], uint i)` on a groupshared array, a copy by each thread
   would undo the others' writes. So an argument is passed in place unless the call can reach the same object another
   way, where the copy is what shows. */
#ifndef SHC_SEMA_HLSL_EXPRESSIONS_IN_PLACE_H
#define SHC_SEMA_HLSL_EXPRESSIONS_IN_PLACE_H

#include "sema/hlsl/hlsl.h"

/* If the node is a part of an out or inout parameter that can be passed in place, requires that of every call, and
   returns true. */
bool hlsl_require_in_place(Hlsl *hlsl, Node *node);
/* Whether a method gets a pointer to this object, which is not a whole local. A copy of a global would miss what the
   method, or another thread, does to it by its own name. */
bool hlsl_object_goes_in_place(Hlsl *hlsl, Node *object);
/* Call when all functions are defined. Gives the arguments QUAL_IN_PLACE or QUAL_KEEPS_VALUE. */
void hlsl_place_arguments(Hlsl *hlsl);

#endif
