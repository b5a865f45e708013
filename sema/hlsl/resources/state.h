/* What the files behind interface.h share: the notes that annotations leave, and the state of the unit's resources. */
#ifndef SHC_SEMA_HLSL_RESOURCES_STATE_H
#define SHC_SEMA_HLSL_RESOURCES_STATE_H

#include "sema/hlsl/resources/resources.h"

enum { MAX_PATCH_POINTS = 32 };

/* What a parameter is to its stage, where that is more than a value with semantics. */
typedef enum ParameterRole {
    ROLE_NONE,
    ROLE_INPUT_PATCH,
    ROLE_OUTPUT_PATCH,
    ROLE_STREAM,
    ROLE_HIT_ATTRIBUTES,
    /* The rest are not passed: the function uses the stage's own variables in their place. */
    ROLE_VERTICES,
    ROLE_PRIMITIVES,
    ROLE_INDICES,
    ROLE_CARRIER, /* a ray's payload or callable data, or a mesh shader's payload */
} ParameterRole;

/* The kinds of declaration that an attribute can stand on. */
enum {
    ON_RESOURCE = 1 << 0,
    ON_CONSTANT = 1 << 1, /* any other global that the application supplies, or a member of a cbuffer */
    ON_MEMBER = 1 << 2,
    ON_PARAMETER = 1 << 3,
    ON_FUNCTION = 1 << 4,
    ON_VARIABLE = 1 << 5, /* a local, static or groupshared one */
};

typedef struct Stated {
    bool is_stated;
    uint32_t value;
} Stated;

/* Qualifiers.extra: what a declaration says that has no place in the qualifiers themselves. */
typedef struct Notes {
    uint8_t role;      /* Role */
    uint8_t primitive; /* Primitive: what a stream emits */
    uint8_t carrier;   /* Storage, with ROLE_CARRIER */
    char register_class;
    bool has_vulkan_binding;
    bool is_counter;
    bool is_combined;    /* vk::combinedImageSampler */
    bool is_flat;        /* a nointerpolation parameter */
    bool is_ordered;     /* RasterizerOrdered... */
    uint32_t attributes; /* a bit for each attribute of annotations.c that it has */
    Stated counter_binding;
    Stated globals_binding;
    Stated globals_set;
} Notes;

/* Symbol.extra of a variable. */
typedef struct Variable {
    Symbol **parts; /* of a flattened one, which is not itself in the module */
    Symbol *counter;
    bool is_bound; /* a buffer that the application binds, with a counter */
    bool uses_counter;
    Symbol *at_vertices; /* the companion of a parameter that GetAttributeAtVertex reads */
    Symbol *sampled[2];  /* a texture as plain and as comparison samplers see it */
} Variable;

struct HlslRecordInterface {
    Member *annotated;         /* the members with all that was said of them */
    const Type *in_memory;     /* the struct with its members' layout; made on first need */
    Record *as_block[2][2][2]; /* by storage, packing and majorness */
    bool holds_resource;
    bool has_layout;
};

/* A use of a counter. */
typedef struct CounterUse {
    Node *counter; /* the selection of @count, whose block may change when the unit ends */
    Node *buffer;  /* NULL if it is the bound variable itself, so that the counter is known */
} CounterUse;

/* A parameter that has a Variable.at_vertices. */
typedef struct Companion {
    Function *function;
    Symbol *parameter;
} Companion;

typedef struct Entry Entry;
typedef struct Append Append;

typedef struct HlslInterface {
    Symbol *globals; /* $Global, once it has a member */
    Symbol *push_constants;
    VECTOR(Symbol *) resources; /* all that take a binding, in the order in which DXC numbers them */
    Map buffer_members;         /* by element type: the one member list of all such buffers */
    Map early_members;          /* by open struct: the members of buffers that hold it */
    Map constant_ids;
    Map texel_structs; /* each struct that a texture returns, numbered from 1 */
    uint32_t texel_struct_count;
    Record *counter_record;
    VECTOR(CounterUse) counter_uses;

    bool has_indirect_counter;
    bool has_ordered_resource;
    bool states_offsets;

    VECTOR(Entry *) entries;
    Stages stages;   /* of those */
    bool is_library; /* its entry points are the functions with [shader("...")] */
    Map signatures;  /* by function, where a hull shader may name it */
    VECTOR(Append *) appends;
    VECTOR(Function *) mesh_writers; /* the functions that take mesh outputs */
    VECTOR(Companion) companions;
    Map builtin_inputs;
    Map carriers;
    uint32_t carrier_count;
} HlslInterface;

/* annotations.c */
const Notes *notes_of(const Qualifiers *qualifiers);
/* A copy that the draft now points at, to be changed at once. */
Notes *notes_edit(Hlsl *hlsl, Qualifiers *draft);
/* Reports each attribute that means nothing on that kind of declaration. */
void check_attribute_places(Hlsl *hlsl, Location at, const Qualifiers *qualifiers, uint32_t place);
bool attribute_is(const Attribute *attribute, const char *space, const char *name);
/* An attribute's argument at the index. Each reports an error, and returns false or NULL, if it is not of its kind. */
bool attribute_number(Hlsl *hlsl, const Attribute *attribute, uint32_t index, uint32_t *value);
const char *attribute_string(Hlsl *hlsl, const Attribute *attribute);

/* variants.c */
/* The same name for the same type and detail, to key a map with. */
Name *type_key(Hlsl *hlsl, const Type *type, uint32_t detail);
/* Whether the type, or its element, is bound as a descriptor. */
bool is_resource(const Type *type);
bool holds_resource(const Type *type);
/* A struct's member with its annotations. */
const Member *annotated_member(const Record *record, uint32_t index);
/* The type as a buffer holds it: a struct's members have their majorness and offsets. */
const Type *type_in_memory(Hlsl *hlsl, const Type *type);
/* If a buffer's member holds a struct that is still open, gives it that type once the struct is closed. */
void lay_out_when_complete(Hlsl *hlsl, Member *member);
/* What a value's type needs of the qualifiers of a member or parameter, without its place in any interface. */
Qualifiers value_qualifiers(const Type *type, const Qualifiers *annotated, Storage storage);
MatrixLayout default_majorness(Hlsl *hlsl, Location at);
/* The qualifiers of a uniform or storage block that states nothing. */
Qualifiers block_qualifiers(Hlsl *hlsl, Location at, Storage storage);
Member block_member(Hlsl *hlsl, const Member *annotated, const Qualifiers *block);
/* A block with the members of a struct. */
const Type *block_of_struct(Hlsl *hlsl, const Type *type, const Qualifiers *block);
/* The same block, or array of them, under a name of its own. */
const Type *block_named(Hlsl *hlsl, const Type *type, Name *name);

/* depth_textures.c */
/* Gives each texture that a comparison sampler read its final type. */
void finish_textures(Hlsl *hlsl);

/* uniforms.c */
Variable *variable_of(Hlsl *hlsl, Symbol *symbol);
/* Declares what the application supplies, without binding its name: a resource, or a member of $Global. */
Symbol *declare_supplied(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared);

/* flattening.c */
bool must_flatten(Hlsl *hlsl, const Type *type);
Symbol *declare_flattened(Hlsl *hlsl, Location at, Name *name, const HlslDeclared *declared);
/* A member or element of a value that is not flattened. */
Node *part_of(Hlsl *hlsl, Location at, Node *node, uint32_t index);
/* An assignment that is not checked or converted. */
Node *plain_store(Hlsl *hlsl, Location at, Node *target, Node *value);
/* The value, or a temporary that `sequence` now sets to it: either can be read again. */
Node *held_value(Hlsl *hlsl, Location at, Node *sequence, Node *value);

/* counters.c */
void declare_counter(Hlsl *hlsl, Symbol *buffer);
void finish_counters(Hlsl *hlsl);

/* offsets.c */
void check_offsets(Hlsl *hlsl);

/* registers.c */
void assign_direct3d_bindings(Hlsl *hlsl);

#endif
