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
    struct GlslDeclarations *declarations; /* declarations/state.h */
    struct GlslBody *body;                 /* statements/body.h */
    struct GlslCalls *calls;               /* expressions/call_site.h */
} Glsl;

/* The downcast for LanguageRules' callbacks. */
static inline Glsl *glsl_of(Sema *sema)
{
    return (Glsl *)sema;
}

_Static_assert(offsetof(Glsl, sema) == 0, "glsl_of casts");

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

static inline bool glsl_at_global_scope(const Glsl *glsl)
{
    return scope_depth(&glsl->sema) == GLOBAL_DEPTH;
}

static inline const Resources *glsl_resources(const Glsl *glsl)
{
    return &glsl->sema.settings->resources;
}

static inline bool name_is_reserved(const Name *name)
{
    return strncmp(name->text, "gl_", strlen("gl_")) == 0;
}

/* Reports the error if the condition holds, and returns the condition. */
static inline bool glsl_forbid(Glsl *glsl, bool condition, Location at, const char *token, const char *message)
{
    if (condition)
        report_error(glsl->context, at, token, "%s", message);
    return condition;
}

/* Under --pedantic, what GLSL forbids is an error even where glslang compiles it and its meaning is clear. */
static inline bool glsl_is_pedantic(const Glsl *glsl)
{
    return glsl->sema.settings->pedantic;
}

/* A list of extensions, any one of which will do. */
#define ANY_OF(...) ((const Extension[]){__VA_ARGS__, NO_EXTENSION})

/* Minimum versions that mean every version of a profile, and none. */
enum { ALWAYS = 100, NEVER = 0 };

/* Whether any of the extensions is enabled at that location. The list may be NULL. */
bool glsl_enabled(const Glsl *glsl, Location at, const Extension *extensions);
/* Whether the type allows arithmetic. With only GL_EXT_shader_16bit_storage, say, a float16_t can just be loaded,
   stored and converted: it is a storage-only type. */
bool glsl_has_arithmetic(const Glsl *glsl, Location at, Scalar scalar);

/* Each of these reports an error about `feature` and returns false where it is not available, and gives the warning
   that `#extension : warn` asks for. */
bool glsl_require_extension(Glsl *glsl, Location at, const Extension *extensions, const char *feature);
/* Available since the `desktop` or `es` version (or NEVER), or else through an extension. The list may be NULL. */
bool glsl_require(Glsl *glsl, Location at, uint32_t desktop, uint32_t es, const Extension *extensions,
                  const char *feature);
bool glsl_require_stage(Glsl *glsl, Location at, Stages stages, const char *feature);
bool glsl_require_vulkan(Glsl *glsl, Location at, const char *feature);
bool glsl_require_spirv(Glsl *glsl, Location at, const char *feature);
bool glsl_require_arithmetic(Glsl *glsl, Location at, Scalar scalar, const char *feature);

#endif
