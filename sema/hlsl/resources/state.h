/* The resources that a unit has declared so far, and what the files of this folder call in one another. */
#ifndef SHC_SEMA_HLSL_RESOURCES_STATE_H
#define SHC_SEMA_HLSL_RESOURCES_STATE_H

#include "sema/hlsl/resources/annotations.h"
#include "sema/hlsl/resources/uniforms.h"
#include "sema/hlsl/resources/variants.h"

/* With DXC's conventions, the variables that one declaration is flattened into take consecutive bindings. */
typedef struct BindingRun {
    Symbol *first;
    uint32_t offset; /* of this variable's binding from the first's */
    uint32_t count;  /* in the first: how many bindings the run takes */
} BindingRun;

/* Symbol.extra of a variable. */
typedef struct Variable {
    Symbol **parts; /* of a flattened variable, which is not itself in the module */
    BindingRun run; /* of one of those parts */
    Symbol *counter;
    bool is_bound; /* it has a counter, and is a descriptor rather than a local copy of one */
    bool uses_counter;
    Symbol *sampled[2]; /* a texture as plain and as comparison samplers see it */
} Variable;

typedef struct HlslResources {
    Symbol *globals; /* $Global, once it has a member */
    Symbol *push_constants;
    VECTOR(Symbol *) descriptors; /* all that take a binding, in the order in which DXC numbers them */
    Map buffer_members;           /* from an element type to the member list that all buffers of it share */
    Map early_members;            /* from an incomplete struct to the members of buffers that hold it */
    Map constant_ids;             /* the vk::constant_id values in use */
    Map formats;                  /* from an image's Type to the format that its texel implies */
    Map texel_structs;            /* from each struct that a texture returns to its number, from 1 */
    uint32_t texel_struct_count;
    const Type *descriptor_types[HEAP_COUNT]; /* what indexing each heap gives */
    VECTOR(Symbol *) heap_views;
    Map views_by_key;
    Record *counter_record;
    VECTOR(const Type *) counted_copies; /* the type of each copy of a buffer whose counter is used */

    bool has_ordered_resource;
    bool states_offsets;
} HlslResources;

/* uniforms.c */
/* The symbol's Variable, made on first need. */
Variable *variable_of(Hlsl *hlsl, Symbol *symbol);

/* objects.c */
/* The qualifiers that hlsl_object_type gave the resource type, as far as the type itself tells them. */
Qualifiers resource_qualifiers(Hlsl *hlsl, Location at, const Type *type);

/* heaps.c */
/* Drops the views that only uncalled functions use, which must not take a binding. */
void drop_unreached_views(Hlsl *hlsl);

/* labels.c */
/* Call with a new object type, whose Qualifiers.source is still that of its content. */
void label_object_type(Hlsl *hlsl, const Path *written, HlslDeclared *object);
/* A push constant or shader record that was declared as a struct or a ConstantBuffer. */
void label_unbound_struct(Hlsl *hlsl, const Symbol *block, const Type *content);
/* A cbuffer, a tbuffer or $Globals. */
void label_cbuffer(Hlsl *hlsl, Symbol *block);
/* The buffer's counter, if it has one. */
void label_counter(Hlsl *hlsl, const Symbol *buffer);
void label_namespace_members(Hlsl *hlsl);
void record_user_types(Hlsl *hlsl);

/* flattening.c */
bool must_flatten(Hlsl *hlsl, const Type *type);
Symbol *declare_flattened(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared);

/* counters.c */
/* Gives the buffer a counter, if its type has one. */
void declare_counter(Hlsl *hlsl, Symbol *buffer);
void finish_counters(Hlsl *hlsl);

/* depth_textures.c */
/* Gives each texture that a comparison sampler read its final type. */
void finish_textures(Hlsl *hlsl);

/* offsets.c */
void check_offsets(Hlsl *hlsl);

/* registers.c */
void assign_direct3d_bindings(Hlsl *hlsl);

#endif
