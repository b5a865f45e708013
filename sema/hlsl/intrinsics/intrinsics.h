/* HLSL's intrinsic functions, and the methods and subscripts of its built-in objects. Arguments come analysed, and not
   yet converted. */
#ifndef SHC_SEMA_HLSL_INTRINSICS_INTRINSICS_H
#define SHC_SEMA_HLSL_INTRINSICS_INTRINSICS_H

#include "ast/layout.h"
#include "sema/hlsl/hlsl.h"

/* The layout of sizeof and of a byte buffer's Load<T>, which is C's: each scalar is aligned to its size, and a nested
   struct keeps its tail padding. */
static inline LayoutRules hlsl_packed_rules(void)
{
    return (LayoutRules){.packing = PACKING_SCALAR, .dxc = true};
}

void hlsl_intrinsics_start(Hlsl *hlsl);
/* Call when the entry points are complete. Reports each intrinsic that one reaches and its stage lacks, and groups the
   threads of a compute stage that takes derivatives. */
void hlsl_intrinsics_finish(Hlsl *hlsl);
/* Notes that the current function uses something that only these stages have, such as a groupshared variable. */
void hlsl_needs_stage(Hlsl *hlsl, Location at, const char *name, Stages stages);

/* A mark in the list of such uses, and a rollback to it for the dead branch of an `if` on a constant. */
uint32_t hlsl_stage_need_count(const Hlsl *hlsl);
void hlsl_forget_stage_needs(Hlsl *hlsl, uint32_t kept);

/* The predeclared constant or type of that name, such as RAY_FLAG_NONE, vk::DeviceScope or RayDesc; or NULL. */
Symbol *hlsl_builtin_symbol(Hlsl *hlsl, const Name *name);
/* vk::BufferPointer<pointee, alignment>, a TYPE_REFERENCE. An alignment of 0 stands for the pointee's own. */
const Type *hlsl_buffer_pointer(Hlsl *hlsl, Location at, const Type *pointee, uint32_t alignment);

/* A name includes its namespace: "vk::ReadClock". */
bool hlsl_is_intrinsic(Hlsl *hlsl, const Name *name);
/* `call` is the EXPR_CALL, for its locations and any <arguments> of its callee. */
Node *hlsl_call_intrinsic(Hlsl *hlsl, const Expr *call, const Name *name, Node **arguments, uint32_t count);
/* sign, dot, countbits and reversebits convert their result to the type that HLSL gives it, which glslang does not.
   Returns the result before that conversion if `node` is one and `to` would undo it; else NULL. */
Node *hlsl_intrinsic_as(Node *node, Scalar to);

/* Whether the node has built-in methods or subscripts: a texture, buffer, pointer, stream or ray query, or `t.mips`. */
bool hlsl_is_object(Hlsl *hlsl, const Node *node);
Node *hlsl_call_method(Hlsl *hlsl, const Expr *call, Node *object, const Path *method, Node **arguments,
                       uint32_t count);
/* object.mips, object.sample */
Node *hlsl_object_member(Hlsl *hlsl, Location at, Node *object, const Name *member);
/* object[index]. A texel comes back as its load, which hlsl_is_texel recognises. */
Node *hlsl_object_index(Hlsl *hlsl, Location at, Node *object, Node *index);

/* Whether the node is a texel of a writable texture, or components of one. */
bool hlsl_is_texel(const Node *node);
/* An assignment to one, with `value` already converted; or, with no value, an increment or decrement. */
Node *hlsl_store_texel(Hlsl *hlsl, Location at, Operation operation, Node *texel, Node *value);

#endif
