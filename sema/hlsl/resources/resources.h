/* How an HLSL unit meets Vulkan: uniforms and resources, semantics, the entry point's wrapper, and the flattening of
   structs that Vulkan cannot hold whole. */
#ifndef SHC_SEMA_HLSL_RESOURCES_RESOURCES_H
#define SHC_SEMA_HLSL_RESOURCES_RESOURCES_H

#include "sema/hlsl/hlsl.h"

void hlsl_interface_start(Hlsl *hlsl);
/* Runs after the last declaration: the patch constant call, unused counters, a missing entry point. */
void hlsl_interface_finish(Hlsl *hlsl);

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
/* The keyword of a structured, append, consume or byte buffer; NULL for any other type, an array of them included. */
const HlslWord *hlsl_buffer_word(const Type *type);
/* The distance in bytes between such a buffer's elements. */
uint32_t hlsl_buffer_stride(Hlsl *hlsl, const Type *buffer);
bool hlsl_is_stream(const Node *node);
/* The N of the RayQuery<N> that the node names. */
uint32_t hlsl_ray_query_flags(const Node *query);
/* Applies semantics, register, packoffset, layout(...) and [[vk::...]] to what is being declared. */
void hlsl_annotate(Hlsl *hlsl, HlslDeclared *declared, const Attribute *attributes, const Annotation *annotations);
/* Call when a struct's members are complete, with all their qualifiers. It keeps the interface and layout qualifiers
   aside, for the variants of the struct that need them, and leaves the members plain. */
void hlsl_close_struct(Hlsl *hlsl, Record *record);

/* A global that is neither static nor groupshared: a resource, a specialization or push constant, or a member of
   $Global. `declared` has been through hlsl_annotate. */
void hlsl_declare_uniform(Hlsl *hlsl, const Declarator *declarator, HlslDeclared *declared);
/* A cbuffer or tbuffer. */
void hlsl_declare_block(Hlsl *hlsl, const Decl *declaration);
/* Call for each other new variable, with its annotations. */
void hlsl_check_private_attributes(Hlsl *hlsl, Location at, const HlslDeclared *annotated);

/* Call with a definition's signature, before its body; `parameters` and `result` have all their annotations. For an
   entry point it makes the interface variables and renames the function to @name. It leaves every signature plain.
   Returns the OP_FUNCTION of the wrapper, which goes into the tree after the function's own, or NULL. */
Node *hlsl_prepare_definition(Hlsl *hlsl, const Decl *declaration, Function *function, const HlslDeclared *parameters,
                              const HlslDeclared *result);
/* Appends a parameter to an OP_PARAMETERS node, unless it stands for variables of the stage, as a ray's payload does.
   Its qualifiers are those of function->parameters. A buffer's counter may be appended when the unit ends. */
void hlsl_append_parameter(Hlsl *hlsl, Node *parameters, Location at, Symbol *parameter);
/* Drops the same arguments from an OP_CALL. */
void hlsl_expand_arguments(Hlsl *hlsl, Node *call);

/* Whether the node is a flattened variable, or a part of one that has parts of its own. */
bool hlsl_is_flattened(Hlsl *hlsl, const Node *node);
/* A member or element of such a node. */
Node *hlsl_flattened_part(Hlsl *hlsl, Location at, Node *node, uint32_t index);
/* A plain assignment between values of one type, piece by piece where either is flattened or split. */
Node *hlsl_store(Hlsl *hlsl, Location at, Node *target, Node *value);

/* The counter of a structured buffer, as a uint that can be written; marks it as used. An error node, reported, if
   the buffer has none. */
Node *hlsl_buffer_counter(Hlsl *hlsl, Location at, Node *buffer);
/* A geometry stream's Append: the stores to the stage's outputs, then the emit. */
Node *hlsl_stream_append(Hlsl *hlsl, Location at, Node *stream, Node *vertex);
/* The texture as a comparison or a plain sampler sees it: SPIR-V keeps that on the image, HLSL on the sampler. */
Node *hlsl_texture_for_sampler(Hlsl *hlsl, Node *texture, bool shadow);
/* A use of the input variable for a built-in that an intrinsic reads, such as WaveGetLaneIndex's. */
Node *hlsl_builtin_input(Hlsl *hlsl, Location at, const char *name, BuiltIn builtin, const Type *type);
/* GetAttributeAtVertex; `vertex` is an integer. */
Node *hlsl_attribute_at_vertex(Hlsl *hlsl, Location at, Node *attribute, Node *vertex);
/* A use of a global that carries a ray payload, callable data, hit attributes or a mesh payload of this type. There is
   one for each storage and type. */
Node *hlsl_carrier(Hlsl *hlsl, Location at, Storage storage, const Type *type);

/* What a struct's member states, in SPIR-V's sense; or MATRIX_NONE. */
MatrixLayout hlsl_member_majorness(const Record *record, uint32_t index);

#endif
