/* GL_EXT_vulkan_glsl_relaxed (-R): rewrites OpenGL's loose uniforms and atomic counters into what Vulkan allows. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_RELAXED_H
#define SHC_SEMA_GLSL_DECLARATIONS_RELAXED_H

#include "sema/glsl/declarations/draft.h"

/* relaxed.c */
/* Moves a loose uniform or an atomic counter into its implicit block; false if the variable is neither. */
bool glsl_relax_uniform(Glsl *glsl, Draft *draft, bool has_initializer);
/* Applies --set-block-storage. */
void glsl_override_backing(Glsl *glsl, const Name *block_name, Qualifiers *qualifiers);

/* relaxed_opaque.c */
/* Declares a uniform for each opaque member of a loose struct. */
void glsl_split_uniform(Glsl *glsl, const Draft *draft);
/* Makes the finished tree use those, and passes them to functions one by one. */
void glsl_split_opaque_members(Glsl *glsl);

#endif
