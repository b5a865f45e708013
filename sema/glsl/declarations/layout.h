/* What layout qualifiers mean once they are read: where each is allowed, the locations and offsets that they assign,
   and the defaults and execution modes that a declaration with no type sets. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_LAYOUT_H
#define SHC_SEMA_GLSL_DECLARATIONS_LAYOUT_H

#include "sema/glsl/declarations/qualifiers.h"

/* layout_check.c */
void glsl_check_layout_storage(Glsl *glsl, Location at, const Qualifiers *qualifiers);
/* For a member, a variable or a block. Claims its locations and transform feedback bytes. */
void glsl_check_layout(Glsl *glsl, const Draft *draft);
/* The same, and what holds only for whole variables and blocks. */
void glsl_check_object_layout(Glsl *glsl, const Draft *draft);
/* That an image's format, such as rgba8, suits its type; or that it needs none. */
void glsl_check_format(Glsl *glsl, const Draft *draft);

/* occupancy.c: each reports an overlap. */
void glsl_claim_locations(Glsl *glsl, const Draft *draft);
void glsl_claim_xfb(Glsl *glsl, const Draft *draft);
/* Gives an atomic counter its offset. */
void glsl_claim_counter(Glsl *glsl, Draft *draft);

/* block_layout.c: each changes the members' qualifiers, and may move a qualifier from the block to them. */
void glsl_assign_locations(Glsl *glsl, Draft *block, Record *record);
void glsl_assign_xfb_offsets(Glsl *glsl, Qualifiers *block, Record *record);
void glsl_assign_offsets(Glsl *glsl, const Qualifiers *block, Record *record);
/* For SPIR-V, where members may come in any order. `block` has the defaults of its storage. */
void glsl_settle_stated_offsets(Glsl *glsl, const Qualifiers *block, Record *record);
/* Replaces the structs in a block with copies whose members carry its packing and matrix order. */
void glsl_spread_layout(Glsl *glsl, const Qualifiers *block, Record *record);

/* stage_layout.c */
void glsl_defaults_start(Glsl *glsl);
/* A declaration of qualifiers alone: `layout(std430) buffer;`, `layout(local_size_x = 64) in;`. */
void glsl_declare_defaults(Glsl *glsl, Location at, const Written *written);
/* Gives an output the current stream and transform feedback buffer, where it states none. */
void glsl_inherit_output_defaults(Glsl *glsl, Qualifiers *qualifiers);
void glsl_set_xfb_stride(Glsl *glsl, Location at, uint32_t buffer, uint32_t stride);
/* Sets a mode, unless it has another value already. */
bool glsl_set_mode(Glsl *glsl, Location at, ModeKey key, uint32_t value);
void glsl_finish_stage(Glsl *glsl);

#endif
