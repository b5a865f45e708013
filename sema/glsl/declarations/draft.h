/* A declaration in progress, which each step checks and completes before it becomes a Symbol or a Member. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_DRAFT_H
#define SHC_SEMA_GLSL_DECLARATIONS_DRAFT_H

#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/storage.h"

/* A variable, a block or a member whose type and qualifiers may still change. */
typedef struct Draft {
    Location at;
    Name *name;
    const Type *type;
    Qualifiers qualifiers;
} Draft;

/* glsl_forbid, with the draft's place and name. */
static inline bool draft_forbid(Glsl *glsl, const Draft *draft, bool condition, const char *message)
{
    return glsl_forbid(glsl, condition, draft->at, draft->name ? draft->name->text : "", message);
}

#endif
