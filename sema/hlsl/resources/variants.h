/* One HLSL struct needs several tree types: a plain one for variables, one with offsets and matrix orders for buffers,
   and a block with the same members for ConstantBuffer<T>. These are its variants. */
#ifndef SHC_SEMA_HLSL_RESOURCES_VARIANTS_H
#define SHC_SEMA_HLSL_RESOURCES_VARIANTS_H

#include "sema/hlsl/hlsl.h"

/* A map key that is the same for equal types with the same `detail`. */
Name *type_key(Hlsl *hlsl, const Type *type, uint32_t detail);
/* A struct's member as it was declared, with its semantic and attributes. */
const Member *annotated_member(const Record *record, uint32_t index);
/* The variant that a buffer holds, whose members have their matrix orders and offsets. */
const Type *type_in_memory(Hlsl *hlsl, const Type *type);
/* For `struct S { StructuredBuffer<S> others; }`: gives the buffer's member that variant once S is complete. */
void lay_out_when_complete(Hlsl *hlsl, Member *member);
/* The qualifiers of a member or parameter, less those that place it in an interface: its semantic, location, binding.
 */
Qualifiers value_qualifiers(const Type *type, const Qualifiers *annotated, Storage storage);
/* By -Zpr and the #pragma pack_matrix in force there; in SPIR-V's sense. */
MatrixLayout default_majorness(Hlsl *hlsl, Location at);
/* The qualifiers of a uniform or storage block that states none of its own. */
Qualifiers block_qualifiers(Hlsl *hlsl, Location at, Storage storage);
/* The same for a cbuffer or ConstantBuffer, or else for a tbuffer or TextureBuffer. */
Qualifiers constant_block_qualifiers(Hlsl *hlsl, Location at, bool is_texture_buffer);
/* Whether a block, or an array of them, is a STORAGE_BUFFER or a STORAGE_UNIFORM, whatever variable holds it. */
Storage block_storage(const Type *type, const Qualifiers *qualifiers);
/* The member as such a block holds it. */
Member block_member(Hlsl *hlsl, const Member *annotated, const Qualifiers *block);
/* A block with the members of a struct. */
const Type *block_of_struct(Hlsl *hlsl, const Type *type, const Qualifiers *block);
/* The same block, or array of them, under another name. */
const Type *block_named(Hlsl *hlsl, const Type *type, Name *name);

#endif
