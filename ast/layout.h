/* Where things lie in memory and in the stage interface. Sema, reflection and codegen all ask here, so they agree. */
#ifndef SHC_AST_LAYOUT_H
#define SHC_AST_LAYOUT_H

#include "ast/settings.h"
#include "ast/type.h"

typedef struct LayoutRules {
    Packing packing; /* PACKING_SHARED and PACKING_PACKED lay out as std140 */
    bool row_major;  /* for the matrices that do not say */
    bool relaxed;    /* HLSL offsets: a vector needs only its scalar's alignment, unless it would cross 16 bytes */
    bool dxc;        /* DXC's reading of those rules, rather than glslang's */
    bool direct3d;   /* -fvk-use-dx-layout: with std140, a cbuffer's registers */
} LayoutRules;

typedef struct Footprint {
    uint64_t size; /* saturates; an unsized array counts as one element */
    uint32_t alignment;
    uint64_t stride; /* between an array's elements, or a matrix's columns or rows */
} Footprint;

/* The rules of a block with these qualifiers. */
LayoutRules layout_rules(const Settings *settings, const Qualifiers *block);
/* The rules within a member, which may state its own matrix layout. */
LayoutRules layout_rules_within(LayoutRules outer, const Member *member);
/* Whether it is a vector, or a matrix that is placed as one. */
bool layout_lies_as_vector(const Type *type, LayoutRules rules);
Footprint layout_footprint(const Type *type, LayoutRules rules);
/* The offset of a member that follows `*end` bytes, honouring a stated offset; moves `*end` past the member. */
uint64_t layout_place_member(const Member *member, LayoutRules outer, uint64_t *end);
/* The first offset from `from` on that suits the member, whatever offset it states. */
uint64_t layout_next_fit(const Member *member, LayoutRules outer, uint64_t from);

/* Whether a variable has an outer array dimension for the vertices or primitives of its stage. */
bool layout_is_arrayed_io(const Qualifiers *qualifiers, Stage stage);
/* How many input or output locations a type takes. Remove any per-vertex dimension first. A vertex stage's dvec4 input
   takes one, as in OpenGL; pass STAGE_COUNT for the two that it takes in Vulkan. */
uint32_t layout_location_count(const Type *type, const Qualifiers *qualifiers, Stage stage);
uint32_t layout_uniform_location_count(const Type *type);
/* The size and alignment in a transform feedback buffer. */
Footprint layout_xfb_footprint(const Type *type);

#endif
