/* When a feature that a table describes exists: from which versions on, or with which extensions. */
#ifndef SHC_SEMA_GLSL_AVAILABILITY_H
#define SHC_SEMA_GLSL_AVAILABILITY_H

#include "sema/glsl/glsl.h"

typedef struct Availability {
    uint16_t desktop; /* the first version that has it, or NEVER */
    uint16_t es;
    Extension extensions[5]; /* any of which provides it otherwise; ends in NO_EXTENSION */
} Availability;

/* The Availability of what only extensions provide. */
#define WITH(...)                                                                                                      \
    {                                                                                                                  \
        NEVER, NEVER,                                                                                                  \
        {                                                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }

static inline bool glsl_require_available(Glsl *glsl, Location at, const Availability *availability,
                                          const char *feature)
{
    bool is_unconditional = !availability->desktop && !availability->es && !availability->extensions[0];
    if (is_unconditional)
        return true;
    return glsl_require(glsl, at, availability->desktop, availability->es, availability->extensions, feature);
}

#endif
