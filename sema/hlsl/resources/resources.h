/* What the application supplies to an HLSL shader: textures, samplers, buffers and uniforms, with their attributes,
   registers and bindings. This is all that the language and the intrinsics see of this folder. */
#ifndef SHC_SEMA_HLSL_RESOURCES_RESOURCES_H
#define SHC_SEMA_HLSL_RESOURCES_RESOURCES_H

#include "sema/hlsl/hlsl.h"

void hlsl_resources_start(Hlsl *hlsl);
/* Call when the entry points are complete. Drops unused counters, checks offsets, and numbers the bindings. */
void hlsl_resources_finish(Hlsl *hlsl);

/* Types. */

/* The type of a sampler, texture, buffer, patch, stream or ray object: a keyword from HLSL_SAMPLER on. The qualifiers
   that come with it (storage, format, readonly, layout) belong to the declaration: add its own words to them.

   - A sampler or texture is a TYPE_IMAGE. A texture's `scalar` is its sampled type, and its `element` is the scalar,
     vector or struct between its <>, float4 by default. Buffer<T> is an IMAGE_TEXTURE of DIM_BUFFER, RW... types are
     IMAGE_STORAGE, a DX9 sampler2D is IMAGE_COMBINED, and SamplerComparisonState has image.shadow.
   - A structured, append, consume or byte buffer is a TYPE_BLOCK whose one member, "@data", is an unsized array of
     its element type, or of uint. hlsl_buffer_word tells which it is. Its counter is a block of its own.
   - ConstantBuffer<T> and TextureBuffer<T> are TYPE_BLOCKs with T's members.
   - InputPatch<T, N> and OutputPatch<T, N> are arrays.
   - A stream has the type of its vertex, and only hlsl_is_stream tells it from one.
   - The ray objects are the bare TYPE_ACCELERATION_STRUCTURE and TYPE_RAY_QUERY. */
HlslDeclared hlsl_object_type(Hlsl *hlsl, const TypeSyntax *syntax);
/* Whether the type, or the element of an array of it, is bound as a descriptor: `Texture2D`, `ByteAddressBuffer[4]`. */
bool is_resource(const Type *type);
/* The same, or a struct with such a member at any depth. */
bool holds_resource(const Type *type);
/* The keyword of a structured, append, consume or byte buffer; NULL for any other type, an array of them included. */
const HlslWord *hlsl_buffer_word(const Type *type);
/* The distance in bytes between such a buffer's elements. */
uint32_t hlsl_buffer_stride(Hlsl *hlsl, const Type *buffer);
bool hlsl_is_stream(const Node *node);
/* The N of the RayQuery<N> that the node names. */
uint32_t hlsl_ray_query_flags(const Node *query);
/* Call when a struct's members are complete. It sets their semantics and layout qualifiers aside, for use in buffers
   and entry points, so that a local variable of the struct has none. */
void hlsl_close_struct(Hlsl *hlsl, Record *record);
/* The row_major or column_major that a struct's member states, in SPIR-V's sense; or MATRIX_NONE. */
MatrixLayout hlsl_member_majorness(const Record *record, uint32_t index);
/* What the latest #pragma pack_matrix asks for, in the same sense. */
MatrixLayout hlsl_pragma_majorness(Hlsl *hlsl, Location at);

/* Declarations. */

/* Applies semantics, register, packoffset, layout(...) and [[vk::...]] to what is being declared. */
void hlsl_annotate(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attributes, const Annotation *annotations);
/* Reports a vk:: attribute that shc does not know. */
void hlsl_check_attribute_name(Hlsl *hlsl, const Attribute *attribute);
/* A global that is neither static nor groupshared: a resource, a specialization or push constant, or a member of
   $Global. `declared` has been through hlsl_annotate. */
void hlsl_declare_uniform(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared);
/* A cbuffer or tbuffer. */
void hlsl_declare_block(Hlsl *hlsl, const Decl *declaration);
/* Reports the attributes that a local, static or groupshared variable cannot have, such as vk::binding. */
void hlsl_check_private_attributes(Hlsl *hlsl, Location at, const HlslDeclared *annotated);

/* Expressions. */

/* A uniform struct of resources is flattened: `Material m` becomes the variables `m.albedo` and `m.normals`. Whether
   the node names such a struct, or a struct or array within one. */
bool hlsl_is_flattened(Hlsl *hlsl, const Node *node);
/* A member or element of such a node. */
Node *hlsl_flattened_part(Hlsl *hlsl, Location at, Node *node, uint32_t index);
/* An assignment between values of one type, member by member if the value is flattened. */
Node *hlsl_store(Hlsl *hlsl, Location at, Node *target, Node *value);

/* The predeclared ResourceDescriptorHeap or SamplerDescriptorHeap, if that is the name; else NULL. */
Symbol *hlsl_heap_symbol(Hlsl *hlsl, Name *name);
bool hlsl_is_heap(const Type *type);
/* `heap[index]`, which is a descriptor: a value that converts to any resource type of that heap. */
Node *hlsl_heap_descriptor(Hlsl *hlsl, Location at, const Node *heap, Node *index);
bool hlsl_is_descriptor(const Type *type);
bool hlsl_descriptor_converts(const Type *from, const Type *to);
/* That conversion; NULL if the node is not from a heap, or does not convert. `receiver` has the qualifiers of the
   variable, parameter or result that it is for, which say whether it is globallycoherent. */
Node *hlsl_heap_resource(Hlsl *hlsl, Location at, Node *node, const Type *to, const Qualifiers *receiver);

/* The counter of a structured buffer, as a uint lvalue; marks it as used. Reports an error if the buffer has none. */
Node *hlsl_buffer_counter(Hlsl *hlsl, Location at, Node *buffer);
/* The texture as a comparison or a plain sampler sees it: SPIR-V keeps that on the image, HLSL on the sampler. */
Node *hlsl_texture_for_sampler(Hlsl *hlsl, Node *texture, bool shadow);

#endif
