/* The shaderc_compile_options functions. They return nothing, so running out of memory fails the compile instead. */
#include "driver/compat/shaderc/options.h"

#include <stdlib.h>
#include <string.h>

/* The options that a bool turns on and off, with glslc's flag for each. */
#define SWITCHES(X)                                                                                                    \
    X(auto_bind_uniforms, "-fauto-bind-uniforms")                                                                      \
    X(auto_combined_image_sampler, "-fauto-combined-image-sampler")                                                    \
    X(auto_map_locations, "-fauto-map-locations")                                                                      \
    X(preserve_bindings, "-fpreserve-bindings")                                                                        \
    X(hlsl_io_mapping, "-fhlsl-iomap")                                                                                 \
    X(hlsl_offsets, "-fhlsl-offsets")                                                                                  \
    X(hlsl_functionality1, "-fhlsl-functionality1")                                                                    \
    X(hlsl_16bit_types, "-fhlsl-16bit-types")                                                                          \
    X(vulkan_rules_relaxed, "-fvulkan-rules-relaxed")                                                                  \
    X(invert_y, "-finvert-y")                                                                                          \
    X(nan_clamp, "-fnan-clamp")

/* Those that can only be turned on. */
#define LATCHES(X)                                                                                                     \
    X(generate_debug_info, "-g")                                                                                       \
    X(suppress_warnings, "-w")                                                                                         \
    X(warnings_as_errors, "-Werror")

#define BIT_NUMBER(name, flag) SWITCH_##name,
enum { SWITCHES(BIT_NUMBER) LATCHES(BIT_NUMBER) };

#define FLAG_ROW(name, flag) {1U << SWITCH_##name, flag},
static const BitFlag switch_flags[] = {SWITCHES(FLAG_ROW) LATCHES(FLAG_ROW)};

static const char profile_names[][16] = {
    [shaderc_profile_none] = "",
    [shaderc_profile_core] = "core",
    [shaderc_profile_compatibility] = "compatibility",
    [shaderc_profile_es] = "es",
};

static void set_switch(shaderc_compile_options_t options, uint32_t number, bool is_on)
{
    if (options)
        options->switches = (options->switches & ~(1U << number)) | (uint32_t)is_on << number;
}

#define SWITCH_SETTER(name, flag)                                                                                      \
    void shaderc_compile_options_set_##name(shaderc_compile_options_t options, bool is_on)                             \
    {                                                                                                                  \
        set_switch(options, SWITCH_##name, is_on);                                                                     \
    }
SWITCHES(SWITCH_SETTER)

#define LATCH_SETTER(name, flag)                                                                                       \
    void shaderc_compile_options_set_##name(shaderc_compile_options_t options)                                         \
    {                                                                                                                  \
        set_switch(options, SWITCH_##name, true);                                                                      \
    }
LATCHES(LATCH_SETTER)

shaderc_compile_options_t shaderc_compile_options_initialize(void)
{
    return calloc(1, sizeof(struct shaderc_compile_options));
}

shaderc_compile_options_t shaderc_compile_options_clone(shaderc_compile_options_t options)
{
    shaderc_compile_options_t copy = shaderc_compile_options_initialize();
    if (!copy || !options)
        return copy;
    *copy = *options;
    copy->macros = copy->added_flags = (Bytes){0};
    bytes_join(&copy->macros, &options->macros);
    bytes_join(&copy->added_flags, &options->added_flags);
    if (!copy->macros.has_failed && !copy->added_flags.has_failed)
        return copy;
    shaderc_compile_options_release(copy);
    return NULL;
}

void shaderc_compile_options_release(shaderc_compile_options_t options)
{
    if (!options)
        return;
    bytes_free(&options->macros);
    bytes_free(&options->added_flags);
    free(options);
}

static void forget_macro(Bytes *macros, const char *name, size_t length)
{
    for (size_t at = 0, size; at < macros->length; at += size) {
        char *flag = macros->data + at;
        const char *definition = flag + strlen("-D");
        size = strlen(flag) + 1;
        if (strcspn(definition, "=") == length && memcmp(definition, name, length) == 0) {
            memmove(flag, flag + size, macros->length - at - size);
            bytes_set_length(macros, macros->length - size);
            return;
        }
    }
}

/* A value may go on over several lines with backslashes, as after #define. A flag is one line. */
static void append_spliced(Bytes *flag, const char *text, size_t length)
{
    for (size_t at = 0; at < length && text[at]; at++) {
        size_t line_end = at + 1 + (at + 1 < length && text[at + 1] == '\r');
        if (text[at] == '\\' && line_end < length && text[line_end] == '\n')
            at = line_end;
        else
            bytes_append(flag, text + at, 1);
    }
}

void shaderc_compile_options_add_macro_definition(shaderc_compile_options_t options, const char *name,
                                                  size_t name_length, const char *value, size_t value_length)
{
    if (!options || !name || options->macros.has_failed)
        return;
    forget_macro(&options->macros, name, name_length);
    bytes_append(&options->macros, "-D", 2);
    append_spliced(&options->macros, name, name_length);
    bytes_append(&options->macros, "=", 1);
    append_spliced(&options->macros, value, value ? value_length : 0);
    bytes_append(&options->macros, "", 1);
}

void shaderc_compile_options_set_source_language(shaderc_compile_options_t options, shaderc_source_language language)
{
    if (options)
        options->language = language;
}

void shaderc_compile_options_set_optimization_level(shaderc_compile_options_t options, shaderc_optimization_level level)
{
    if (options)
        options->optimization = level;
}

void shaderc_compile_options_set_forced_version_profile(shaderc_compile_options_t options, int version,
                                                        shaderc_profile profile)
{
    if (!options || (size_t)profile >= COUNT_OF(profile_names))
        return;
    options->forces_version = true;
    options->version = version;
    options->profile = profile;
}

void shaderc_compile_options_set_include_callbacks(shaderc_compile_options_t options,
                                                   shaderc_include_resolve_fn resolve,
                                                   shaderc_include_result_release_fn release, void *user)
{
    if (!options)
        return;
    options->resolve = resolve;
    options->release = release;
    options->user = user;
}

void shaderc_compile_options_set_target_env(shaderc_compile_options_t options, shaderc_target_env target,
                                            uint32_t version)
{
    if (!options)
        return;
    options->target = target;
    options->target_version = version;
}

void shaderc_compile_options_set_target_spirv(shaderc_compile_options_t options, shaderc_spirv_version version)
{
    if (options)
        options->spirv_version = version;
}

void shaderc_compile_options_set_limit(shaderc_compile_options_t options, shaderc_limit limit, int value)
{
    static const char names[][48] = {
#define RESOURCE(name, value) #name,
#include "ast/resources.def"
#undef RESOURCE
    };
    if (options && limit < COUNT_OF(names))
        flags_add(&options->added_flags, "-flimit=%s %d", names[limit], value);
}

/* It lifts a limit of spirv-opt's, whose passes use up ids. shc's optimizer numbers its results afresh. */
void shaderc_compile_options_set_max_id_bound(shaderc_compile_options_t options, uint32_t bound)
{
    (void)options;
    (void)bound;
}

static void set_base(shaderc_compile_options_t options, shc_stage stage, shaderc_uniform_kind kind, uint32_t base)
{
    if (options && stage && (size_t)kind < UNIFORM_KIND_COUNT)
        options->binding_bases[stage][kind] = base;
}

void shaderc_compile_options_set_binding_base(shaderc_compile_options_t options, shaderc_uniform_kind kind,
                                              uint32_t base)
{
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_MESH; stage++)
        set_base(options, stage, kind, base);
}

void shaderc_compile_options_set_binding_base_for_stage(shaderc_compile_options_t options, shaderc_shader_kind shader,
                                                        shaderc_uniform_kind kind, uint32_t base)
{
    set_base(options, shaderc_stage_of_kind(shader), kind, base);
}

/* SHC_STAGE_AUTOMATIC stands for every stage. */
static void bind_register(shaderc_compile_options_t options, shc_stage stage, const char *name, const char *set,
                          const char *binding)
{
    if (!options || !name || !set || !binding)
        return;
    flags_add(&options->added_flags, "-fresource-set-binding");
    if (stage)
        flags_add(&options->added_flags, "%s", shc_stage_suffix(stage));
    flags_add(&options->added_flags, "%s", name);
    flags_add(&options->added_flags, "%s", set);
    flags_add(&options->added_flags, "%s", binding);
}

void shaderc_compile_options_set_hlsl_register_set_and_binding(shaderc_compile_options_t options, const char *name,
                                                               const char *set, const char *binding)
{
    bind_register(options, SHC_STAGE_AUTOMATIC, name, set, binding);
}

void shaderc_compile_options_set_hlsl_register_set_and_binding_for_stage(shaderc_compile_options_t options,
                                                                         shaderc_shader_kind shader, const char *name,
                                                                         const char *set, const char *binding)
{
    shc_stage stage = shaderc_stage_of_kind(shader);
    if (stage)
        bind_register(options, stage, name, set, binding);
}

bool shaderc_parse_version_profile(const char *text, int *version, shaderc_profile *profile)
{
    static const uint16_t known[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                     330, 400, 410, 420, 430, 440, 450, 460};
    if (!text || !version || !profile || !strspn(text, "0123456789"))
        return false;
    char *rest;
    unsigned long number = strtoul(text, &rest, 10);
    rest += strspn(rest, " ");
    size_t row = 0, name = 0;
    while (row < COUNT_OF(known) && known[row] != number)
        row++;
    while (name < COUNT_OF(profile_names) && strcmp(profile_names[name], rest) != 0)
        name++;
    if (row == COUNT_OF(known) || name == COUNT_OF(profile_names))
        return false;
    *version = known[row];
    *profile = (shaderc_profile)name;
    return true;
}

static void write_target(Bytes *flags, const struct shaderc_compile_options *options)
{
    if (options->target == shaderc_target_env_opengl)
        flags_add(flags, "--target-env=opengl");
    else if (options->target == shaderc_target_env_opengl_compat)
        flags_add(flags, "--target-env=opengl_compat");
    else
        flags_add(flags, "--target-env=vulkan1.%u", vulkan_minor_version(options->target_version));
    if (options->spirv_version)
        flags_add(flags, "--target-spv=spv%u.%u", options->spirv_version >> 16, options->spirv_version >> 8 & 0xff);
}

static void write_binding_bases(Bytes *flags, const uint32_t bases[UNIFORM_KIND_COUNT])
{
    static const char names[UNIFORM_KIND_COUNT][8] = {
        [shaderc_uniform_kind_image] = "image",         [shaderc_uniform_kind_sampler] = "sampler",
        [shaderc_uniform_kind_texture] = "texture",     [shaderc_uniform_kind_buffer] = "ubo",
        [shaderc_uniform_kind_storage_buffer] = "ssbo", [shaderc_uniform_kind_unordered_access_view] = "uav",
    };
    for (size_t kind = 0; kind < UNIFORM_KIND_COUNT; kind++) {
        if (!bases[kind])
            continue;
        flags_add(flags, "-f%s-binding-base", names[kind]);
        flags_add(flags, "%u", bases[kind]);
    }
}

void shaderc_write_flags(Bytes *flags, const struct shaderc_compile_options *options, shc_stage stage)
{
    write_target(flags, options);
    write_binding_bases(flags, options->binding_bases[stage]);
    flags_add_bits(flags, options->switches, switch_flags, COUNT_OF(switch_flags));
    if (options->optimization == shaderc_optimization_level_size)
        flags_add(flags, "-Os");
    if (options->optimization == shaderc_optimization_level_performance)
        flags_add(flags, "-O");
    if (options->forces_version && options->language != shaderc_source_language_hlsl)
        flags_add(flags, "-std=%d%s", options->version, profile_names[options->profile]);
    bytes_join(flags, &options->macros);
    bytes_join(flags, &options->added_flags);
}
