/* What semantics, registers and [[vk::...]] attributes record about a declaration, and how to read an attribute. */
#ifndef SHC_SEMA_HLSL_RESOURCES_ANNOTATIONS_H
#define SHC_SEMA_HLSL_RESOURCES_ANNOTATIONS_H

#include "sema/hlsl/resources/resources.h"

enum { MAX_PATCH_POINTS = 32 };

/* What an entry point's parameter is to its stage, where that is more than a value with semantics. */
typedef enum ParameterRole {
    ROLE_NONE,
    ROLE_INPUT_PATCH,
    ROLE_OUTPUT_PATCH,
    ROLE_STREAM,
    ROLE_HIT_ATTRIBUTES,
    ROLE_VERTICES, /* `out vertices V v[3]` */
    ROLE_PRIMITIVES,
    ROLE_INDICES,
    ROLE_CARRIER, /* a ray's payload or callable data, or a mesh shader's payload */
} ParameterRole;

static inline bool role_is_mesh_output(ParameterRole role)
{
    return role == ROLE_VERTICES || role == ROLE_PRIMITIVES || role == ROLE_INDICES;
}

/* Whether no argument is passed for it, because the function uses the stage's own variables in its place. */
static inline bool role_is_aliased(ParameterRole role)
{
    return role_is_mesh_output(role) || role == ROLE_CARRIER;
}

/* The kinds of declaration that an attribute can stand on. */
enum {
    ON_RESOURCE = 1 << 0,
    ON_CONSTANT = 1 << 1, /* any other global that the application supplies, or a member of a cbuffer */
    ON_MEMBER = 1 << 2,
    ON_PARAMETER = 1 << 3,
    ON_FUNCTION = 1 << 4,
    ON_VARIABLE = 1 << 5, /* a local, static or groupshared one */
};

/* An optional number. */
typedef struct Stated {
    bool is_stated;
    uint32_t value;
} Stated;

/* Qualifiers.extra: what a declaration says that has no field in the qualifiers themselves. */
typedef struct Notes {
    uint8_t role;        /* ParameterRole */
    uint8_t primitive;   /* Primitive: what a stream emits */
    uint8_t carrier;     /* Storage, with ROLE_CARRIER */
    char register_class; /* 'T' for register(t3) */
    uint32_t register_number;
    Stated register_space;
    bool has_vulkan_binding;
    bool is_heap_view; /* see heaps.c */
    uint8_t heap;      /* Heap, of a view */
    bool is_counter;
    bool is_combined;              /* vk::combinedImageSampler */
    bool is_flat;                  /* a nointerpolation parameter */
    bool is_ordered;               /* RasterizerOrdered... */
    uint32_t attributes;           /* a bit for each row of attribute_rules that it has */
    const Name *semantic_spelling; /* in its own letter case, with semantics_keep_case */
    const Name *user_type;         /* "texture2d:<float4>", for -fspv-reflect */
    Stated counter_binding;
    Stated globals_binding;
    Stated globals_set;
} Notes;

/* All zeros if the qualifiers have none. */
const Notes *notes_of(const Qualifiers *qualifiers);
/* Notes are shared, so this gives the draft a copy of its own, and returns that to be changed. */
Notes *notes_edit(Hlsl *hlsl, Qualifiers *draft);
/* Gives the draft the register or vk::binding of a declaration that it is part of. */
void inherit_binding(Hlsl *hlsl, Qualifiers *draft, const Qualifiers *from);
/* Reports each attribute that means nothing on that kind of declaration; `place` is one of ON_.... */
void check_attribute_places(Hlsl *hlsl, Location at, const Qualifiers *qualifiers, uint32_t place);

/* Whether it is [[space::name]], or [name] if `space` is NULL. The name may be in any letter case. */
bool attribute_is(const Attribute *attribute, const char *space, const char *name);
/* An attribute's argument. Each reports an error, and returns false or NULL, if it is missing or of another type. */
bool attribute_number(Hlsl *hlsl, const Attribute *attribute, uint32_t index, uint32_t *value);
const char *attribute_string(Hlsl *hlsl, const Attribute *attribute);

#endif
