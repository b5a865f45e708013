/* Entry points. HLSL passes a stage's inputs and outputs as parameters with semantics, and Vulkan as global variables,
   so each entry point gets a wrapper that copies between the two. This is all that the language and the intrinsics see
   of this folder. */
#ifndef SHC_SEMA_HLSL_STAGES_STAGES_H
#define SHC_SEMA_HLSL_STAGES_STAGES_H

#include "sema/hlsl/hlsl.h"

void hlsl_stages_start(Hlsl *hlsl);
/* Call after the last declaration. Completes the wrappers, and reports an entry point that is not defined. */
void hlsl_stages_finish(Hlsl *hlsl);
/* After that: whether the unit's entry point of that index leads to the function. NULL stands for the initializers of
   globals. */
bool hlsl_entry_calls(Hlsl *hlsl, uint32_t entry, const Function *function);

/* Functions. */

/* Call for each function that is defined, before its body. `parameters` and `result` have their semantics and
   attributes, which the function's own signature loses. An entry point is renamed to @name, and the OP_FUNCTION of its
   wrapper is returned, to go into the tree after it; for any other function the result is NULL. */
Node *hlsl_prepare_definition(Hlsl *hlsl, const Decl *declaration, Function *function, const HlslDeclared *parameters,
                              const HlslDeclared *result);
/* Appends a parameter to an OP_PARAMETERS node, unless it is an alias of the stage's variables, as a ray's payload and
   a mesh shader's `vertices` are. */
void hlsl_append_parameter(Hlsl *hlsl, Node *parameters, Location at, Symbol *parameter);
/* Drops the arguments for such aliases from an OP_CALL. */
void hlsl_expand_arguments(Hlsl *hlsl, Node *call);

/* Intrinsics. */

/* `stream.Append(vertex)`: the stores to the geometry shader's outputs, and then OP_EMIT_VERTEX. */
Node *hlsl_stream_append(Hlsl *hlsl, Location at, Node *stream, Node *vertex);
Node *hlsl_stream_restart(Hlsl *hlsl, Location at, Node *stream);
/* DispatchMesh, from its barrier and an OP_EMIT_MESH_TASKS whose last operand is any struct. */
Node *hlsl_dispatch_mesh(Hlsl *hlsl, Node *barrier, Node *launch);
/* SetMeshOutputCounts, from its OP_SET_MESH_OUTPUTS. */
Node *hlsl_set_mesh_counts(Hlsl *hlsl, Node *call);
/* The built-in input that an intrinsic such as WaveGetLaneIndex reads. */
Node *hlsl_builtin_input(Hlsl *hlsl, Location at, const char *name, BuiltIn builtin, const Type *type);
/* GetAttributeAtVertex; `vertex` is an integer. */
Node *hlsl_attribute_at_vertex(Hlsl *hlsl, Location at, Node *attribute, Node *vertex);
/* The global through which Vulkan passes a ray payload, callable data, hit attributes or a mesh payload to another
   stage. There is one for each storage and type. */
Node *hlsl_carrier(Hlsl *hlsl, Location at, Storage storage, const Type *type);

#endif
