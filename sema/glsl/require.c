/* Whether the version, the stage, the target and the extensions allow a feature, and the messages if they do not. */
#include "sema/glsl/glsl.h"

static Behavior behavior_at(const Glsl *glsl, Location at, Extension extension)
{
    if (!glsl->dialect->requested[extension])
        return BEHAVIOR_DISABLE;
    return dialect_at(glsl->dialect, at)->behaviors[extension];
}

bool glsl_enabled(const Glsl *glsl, Location at, const Extension *extensions)
{
    for (; extensions && *extensions; extensions++)
        if (behavior_at(glsl, at, *extensions) != BEHAVIOR_DISABLE)
            return true;
    return false;
}

_Static_assert(BEHAVIOR_DISABLE < BEHAVIOR_ENABLE && BEHAVIOR_WARN < BEHAVIOR_ENABLE &&
                   BEHAVIOR_ENABLE < BEHAVIOR_REQUIRE,
               "allowed_by compares behaviors");

/* Like glsl_enabled, with a warning if the only extensions that allow the feature ask for one. */
static bool allowed_by(Glsl *glsl, Location at, const Extension *extensions, const char *feature)
{
    Extension warning = NO_EXTENSION;
    for (; extensions && *extensions; extensions++) {
        if (behavior_at(glsl, at, *extensions) >= BEHAVIOR_ENABLE)
            return true;
        if (!warning && dialect_at(glsl->dialect, at)->behaviors[*extensions] == BEHAVIOR_WARN)
            warning = *extensions;
    }
    if (!warning)
        return false;
    report_warning(glsl->context, at, feature, "uses extension %s", extension_name(warning));
    glsl->sema.unit->used_extensions[warning] = true;
    return true;
}

static const char *list_extensions(Glsl *glsl, const Extension *extensions)
{
    assert(extensions && extensions[0]);
    Text text = {.arena = glsl->arena};
    text_append(&text, extensions[1] ? "one of the extensions " : "extension ");
    for (const Extension *each = extensions; *each; each++)
        text_format(&text, "%s%s", each == extensions ? "" : ", ", extension_name(*each));
    return text_string(&text);
}

bool glsl_require_extension(Glsl *glsl, Location at, const Extension *extensions, const char *feature)
{
    if (allowed_by(glsl, at, extensions, feature))
        return true;
    bool is_forgiven = glsl->sema.settings->relaxed_errors;
    (is_forgiven ? report_warning : report_error)(glsl->context, at, feature, "requires %s",
                                                  list_extensions(glsl, extensions));
    return is_forgiven;
}

bool glsl_require(Glsl *glsl, Location at, uint32_t desktop, uint32_t es, const Extension *extensions,
                  const char *feature)
{
    if (dialect_since(glsl->dialect, desktop, es))
        return true;
    uint32_t version = glsl_is_es(glsl) ? es : desktop;
    bool has_extensions = extensions && *extensions;
    if (!version && has_extensions)
        return glsl_require_extension(glsl, at, extensions, feature);
    if (allowed_by(glsl, at, extensions, feature))
        return true;
    if (!version)
        report_error(glsl->context, at, feature, "not available in %s", glsl_is_es(glsl) ? "ESSL" : "desktop GLSL");
    else
        report_error(glsl->context, at, feature, "requires #version %u%s%s%s", version, glsl_is_es(glsl) ? " es" : "",
                     has_extensions ? ", or " : "", has_extensions ? list_extensions(glsl, extensions) : "");
    return false;
}

bool glsl_require_stage(Glsl *glsl, Location at, Stages stages, const char *feature)
{
    if (!stage_is(glsl->stage, stages))
        report_error(glsl->context, at, feature, "not available in the %s stage", stage_name(glsl->stage));
    return stage_is(glsl->stage, stages);
}

bool glsl_require_vulkan(Glsl *glsl, Location at, const char *feature)
{
    if (!glsl_for_vulkan(glsl))
        report_error(glsl->context, at, feature, "only available when compiling for Vulkan");
    return glsl_for_vulkan(glsl);
}

bool glsl_require_spirv(Glsl *glsl, Location at, const char *feature)
{
    if (!glsl_for_spirv(glsl))
        report_error(glsl->context, at, feature, "only available when generating SPIR-V");
    return glsl_for_spirv(glsl);
}

/* NULL for a type that needs none. */
static const Extension *arithmetic_extensions(Scalar scalar)
{
    static const Extension float16[] = {GL_EXT_shader_explicit_arithmetic_types_float16,
                                        GL_EXT_shader_explicit_arithmetic_types, GL_AMD_gpu_shader_half_float,
                                        GL_NV_gpu_shader5, NO_EXTENSION};
    static const Extension int16[] = {GL_EXT_shader_explicit_arithmetic_types_int16,
                                      GL_EXT_shader_explicit_arithmetic_types, GL_AMD_gpu_shader_int16,
                                      GL_NV_gpu_shader5, NO_EXTENSION};
    static const Extension int8[] = {GL_EXT_shader_explicit_arithmetic_types_int8,
                                     GL_EXT_shader_explicit_arithmetic_types, GL_NV_gpu_shader5, NO_EXTENSION};
    if (scalar == SCALAR_INT8 || scalar == SCALAR_UINT8)
        return int8;
    if (scalar == SCALAR_INT16 || scalar == SCALAR_UINT16)
        return int16;
    return scalar == SCALAR_FLOAT16 ? float16 : NULL;
}

bool glsl_has_arithmetic(const Glsl *glsl, Location at, Scalar scalar)
{
    const Extension *extensions = arithmetic_extensions(scalar);
    return !extensions || glsl_enabled(glsl, at, extensions);
}

bool glsl_require_arithmetic(Glsl *glsl, Location at, Scalar scalar, const char *feature)
{
    const Extension *extensions = arithmetic_extensions(scalar);
    return !extensions || glsl_require_extension(glsl, at, extensions, feature);
}
