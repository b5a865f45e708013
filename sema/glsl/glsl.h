/* The state of a GLSL unit's analysis, and the checks of version, stage and extension that all its parts make. */
#ifndef SHC_SEMA_GLSL_GLSL_H
#define SHC_SEMA_GLSL_GLSL_H

#include "ast/syntax.h"
#include "sema/build.h"

typedef struct Glsl {
    Sema sema;
    Context *context;
    Arena *arena;
    const Dialect *dialect;
    Stage stage;
    EntryPoint *entry;
    bool obeys_precision;                  /* ESSL, or any GLSL for Vulkan */
    struct GlslDeclarations *declarations; /* declare.h's own */
    struct GlslBody *body;                 /* statement.h's own */
    struct GlslCalls *calls;               /* call.h's own */
} Glsl;

/* For LanguageRules' callbacks. */
static inline Glsl *glsl_of(Sema *sema)
{
    return (Glsl *)sema;
}

static inline bool glsl_is_es(const Glsl *glsl)
{
    return dialect_is_es(glsl->dialect);
}

static inline bool glsl_for_vulkan(const Glsl *glsl)
{
    return glsl->sema.settings->target.client == CLIENT_VULKAN;
}

static inline bool glsl_for_spirv(const Glsl *glsl)
{
    return glsl->sema.settings->target.client != CLIENT_NONE;
}

/* Under GL_EXT_vulkan_glsl_relaxed's rules, which -R asks for. */
static inline bool glsl_is_relaxed(const Glsl *glsl)
{
    return glsl_for_vulkan(glsl) && glsl->sema.settings->relaxed_vulkan;
}

/* A list of extensions, any one of which will do. */
#define ANY_OF(...) ((const Extension[]){__VA_ARGS__, NO_EXTENSION})

/* Versions that stand for all and for none of a profile's. */
enum { ALWAYS = 100, NEVER = 0 };

/* Whether one of the extensions, which may be NULL, is on at that place. */
bool glsl_enabled(const Glsl *glsl, Location at, const Extension *extensions);
/* Whether values of the type may be computed with, and not only stored: false for some of 8 and 16 bits. */
bool glsl_has_arithmetic(const Glsl *glsl, Location at, Scalar scalar);

/* Each of these reports an error about `feature` and returns false where it is not available, and gives the warning
   that `#extension : warn` asks for. */
bool glsl_require_extension(Glsl *glsl, Location at, const Extension *extensions, const char *feature);
/* Available from these versions on (0: in none), or else through one of the extensions, which may be NULL. */
bool glsl_require(Glsl *glsl, Location at, uint32_t desktop, uint32_t es, const Extension *extensions,
                  const char *feature);
bool glsl_require_stage(Glsl *glsl, Location at, Stages stages, const char *feature);
bool glsl_require_vulkan(Glsl *glsl, Location at, const char *feature);
bool glsl_require_spirv(Glsl *glsl, Location at, const char *feature);
bool glsl_require_arithmetic(Glsl *glsl, Location at, Scalar scalar, const char *feature);

#endif
