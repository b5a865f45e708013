/* #extension: what each behaviour does, and which extensions a stage, version or target rules out. */
#include "frontend/preprocess/preprocessor.h"

static const struct {
    uint16_t desktop;
    uint16_t es;
    uint8_t spirv_minor;
    uint16_t implies;
} rules[EXTENSION_COUNT] = {
#define EXTENSION(name, desktop, es, spirv, implies) [name] = {desktop, es, spirv, implies},
#include "ast/extensions.def"
#undef EXTENSION
};

static const uint16_t android_pack[] = {
    GL_KHR_blend_equation_advanced,
    GL_OES_sample_variables,
    GL_OES_shader_image_atomic,
    GL_OES_shader_multisample_interpolation,
    GL_OES_texture_storage_multisample_2d_array,
    GL_EXT_geometry_shader,
    GL_EXT_gpu_shader5,
    GL_EXT_primitive_bounding_box,
    GL_EXT_shader_io_blocks,
    GL_EXT_tessellation_shader,
    GL_EXT_texture_buffer,
    GL_EXT_texture_cube_map_array,
};

static const char behavior_names[][8] = {
    [BEHAVIOR_DISABLE] = "disable",
    [BEHAVIOR_WARN] = "warn",
    [BEHAVIOR_ENABLE] = "enable",
    [BEHAVIOR_REQUIRE] = "require",
};

DialectState *dialect_change(Preprocessor *preprocessor, Location at)
{
    Dialect *dialect = preprocessor->dialect;
    DialectState state = vector_last(&dialect->states);
    state.from = at;
    vector_push(&preprocessor->context->arena, &dialect->states, state);
    return &vector_last(&dialect->states);
}

bool extension_is_predefined(const Preprocessor *preprocessor, Extension extension)
{
    return dialect_since(preprocessor->dialect, rules[extension].desktop, rules[extension].es);
}

static void set_behavior(Dialect *dialect, DialectState *state, Extension extension, Behavior behavior)
{
    if (extension == GL_ANDROID_extension_pack_es31a)
        for (size_t index = 0; index < COUNT_OF(android_pack); index++)
            set_behavior(dialect, state, android_pack[index], behavior);
    for (; extension != NO_EXTENSION; extension = rules[extension].implies) {
        state->behaviors[extension] = behavior;
        dialect->requested[extension] |= behavior != BEHAVIOR_DISABLE;
    }
}

void extensions_start(Preprocessor *preprocessor)
{
    Dialect *dialect = preprocessor->dialect;
    dialect->states.items = arena_new(&preprocessor->context->arena, DialectState);
    dialect->states.count = dialect->states.capacity = 1;
    if (preprocessor->settings->includes_allowed && !preprocessor->is_hlsl)
        set_behavior(dialect, dialect->states.items, GL_GOOGLE_include_directive, BEHAVIOR_ENABLE);
}

/* Why the extension cannot be used here, or NULL. */
static const char *obstacle(const Preprocessor *preprocessor, Extension extension)
{
    const Dialect *dialect = preprocessor->dialect;
    if (extension == GL_ARB_bindless_texture && preprocessor->settings->target.spirv_version)
        return "cannot be used when making SPIR-V";
    if (extension != GL_NV_mesh_shader && extension != GL_EXT_mesh_shader)
        return NULL;
    if (!stage_is(dialect->stage, IN_TASK | IN_MESH | IN_FRAG))
        return "is only for task, mesh and fragment shaders";
    if (!dialect_since(dialect, 450, 320))
        return "needs GLSL 450 or ESSL 320";
    if (preprocessor_enables(preprocessor, extension == GL_NV_mesh_shader ? GL_EXT_mesh_shader : GL_NV_mesh_shader))
        return "cannot be used along with the other mesh shader extension";
    return NULL;
}

static void check_use(Preprocessor *preprocessor, Location at, Extension extension, Behavior behavior)
{
    const char *name = extension_name(extension);
    const char *fault = obstacle(preprocessor, extension);
    uint32_t minor = rules[extension].spirv_minor;
    if (fault)
        report_error(preprocessor->context, at, name, "%s", fault);
    else if (minor && behavior >= BEHAVIOR_ENABLE &&
             preprocessor->settings->target.spirv_version < (SPIRV_1_0 | minor << 8))
        report_error(preprocessor->context, at, name, "needs SPIR-V 1.%u or later as the target", (unsigned)minor);
}

static void apply_to_all(Preprocessor *preprocessor, Location at, Behavior behavior)
{
    if (behavior >= BEHAVIOR_ENABLE) {
        report_error(preprocessor->context, at, "#extension", "'all' can only have warn or disable");
        return;
    }
    DialectState *state = dialect_change(preprocessor, at);
    for (uint32_t extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
        state->behaviors[extension] = behavior;
    preprocessor->dialect->warns_of_all |= behavior == BEHAVIOR_WARN;
}

static void apply(Preprocessor *preprocessor, Location at, const char *name, Behavior behavior)
{
    /* glslang's -E leaves these errors to the compiler that reads its output. */
    bool checks = !preprocessor->printer && behavior != BEHAVIOR_DISABLE;
    Extension extension = extension_named(name);
    if (extension == NO_EXTENSION) {
        (checks && behavior == BEHAVIOR_REQUIRE ? report_error : report_warning)(
            preprocessor->context, at, "#extension", "extension not supported: %s", name);
        return;
    }
    if (checks)
        check_use(preprocessor, at, extension, behavior);
    set_behavior(preprocessor->dialect, dialect_change(preprocessor, at), extension, behavior);
}

void directive_extension(Preprocessor *preprocessor, Location at)
{
    Context *context = preprocessor->context;
    directive_read_line(preprocessor);
    print_directive(preprocessor, at, "#extension", preprocessor->line.items);
    const Token *tokens = preprocessor->line.items;
    vector_each (index, &preprocessor->line) {
        if (tokens[index].kind == TOKEN_STRAY) {
            report_stray_token(preprocessor, &tokens[index]);
            return;
        }
    }
    if (tokens[0].kind != TOKEN_NAME || tokens[1].kind != ':' || tokens[2].kind != TOKEN_NAME) {
        report_error(context, at, "#extension", "a name, a colon and a behaviour must follow");
        return;
    }
    if (tokens[3].kind != TOKEN_END)
        report_error(context, at, "#extension", "nothing may follow the behaviour");

    Behavior behavior = BEHAVIOR_DISABLE;
    while (behavior <= BEHAVIOR_REQUIRE && !token_is(&tokens[2], behavior_names[behavior]))
        behavior++;
    if (behavior > BEHAVIOR_REQUIRE)
        report_error(context, at, tokens[2].name->text, "the behaviour must be require, enable, warn or disable");
    else if (preprocessor->is_hlsl)
        return; /* a preamble may be shared with GLSL */
    else if (token_is(&tokens[0], "all"))
        apply_to_all(preprocessor, at, behavior);
    else
        apply(preprocessor, at, tokens[0].name->text, behavior);
}
