/* From the flags as they were given to the settings of one compile. */
#include "driver/options.h"

bool options_make_spirv(const shc_options *options)
{
    return options->syntax != SHC_SYNTAX_GLSLANG || options->settings.target.client || options->wants_listing;
}

static const char *dxc_conflict(const shc_options *options)
{
    if (options->preprocesses)
        return NULL;
    if (!options->wants_spirv)
        return "shc makes only SPIR-V, not DXIL: add -spirv";
    if (!options->has_profile)
        return "the target profile is missing: add -T, such as -T ps_6_0";
    if (options->settings.hlsl.native_16bit_types && options->settings.hlsl.shader_model < 62)
        return "-enable-16bit-types needs shader model 6.2 or later";
    return options->settings.target.client == CLIENT_OPENGL ? "-fspv-target-env takes only versions of Vulkan" : NULL;
}

const char *options_conflict(const shc_options *options)
{
    const Settings *settings = &options->settings;
    if (options->error || options->syntax == SHC_SYNTAX_GLSLC)
        return options->error;
    if (options->syntax == SHC_SYNTAX_DXC)
        return dxc_conflict(options);
    if (options->preprocesses && options->links)
        return "-E cannot be used with -l";
    if (options->queries && !options->links && !options_make_spirv(options))
        return "-q needs -l, or a request for SPIR-V such as -V";
    if (settings->source_entry_name && !settings->entry_name)
        return "--source-entrypoint needs -e";
    if (settings->relaxed_vulkan && (!options_make_spirv(options) || settings->target.client == CLIENT_OPENGL))
        return "-R needs -V";
    return NULL;
}

static void settle_target(Target *target)
{
    static const uint32_t newest_spirv[] = {SPIRV_1_0, SPIRV_1_3, SPIRV_1_5, SPIRV_1_6, SPIRV_1_6};
    if (!target->client)
        target->client = CLIENT_VULKAN;
    if (!target->semantics)
        target->semantics = 100;
    if (target->client == CLIENT_VULKAN && !target->vulkan_version)
        target->vulkan_version = 100;
    if (!target->spirv_version)
        target->spirv_version = newest_spirv[target->vulkan_version / 10 % 10];
}

static void settle_dxc(Settings *settings, const shc_options *options)
{
    settings->hlsl.dxc = true;
    settings->hlsl.version = settings->hlsl.version ? settings->hlsl.version : 2021;
    settings->auto_bindings = settings->auto_locations = settings->nan_clamp = true;
    if (options->debug_parts) { /* these overrule -Zi */
        settings->debug_lines = true;
        settings->debug_omits_source = !(options->debug_parts & DEBUG_PART_SOURCE);
        settings->debug_omits_lines = !(options->debug_parts & DEBUG_PART_LINES) && !settings->debug_info;
    }
    if (options->is_library) {
        settings->entry_name = NULL;
    } else if (options->module_entry_name) {
        settings->source_entry_name = settings->entry_name ? settings->entry_name : "main";
        settings->entry_name = options->module_entry_name;
    }
}

static bool is_set_again(const Settings *settings, uint32_t index)
{
    for (uint32_t later = index + 1; later < settings->macros.count; later++)
        if (strcmp(settings->macros.items[later].name, settings->macros.items[index].name) == 0)
            return true;
    return false;
}

static void settle_glslc(Arena *arena, Settings *settings)
{
    settings->includes_allowed = settings->default_desktop = settings->warns_of_forced_version = true;
    if (settings->language != LANGUAGE_HLSL)
        settings->entry_name = NULL;
    /* The last -D of a name wins. */
    MacroSetting *kept = arena_array(arena, MacroSetting, settings->macros.count);
    uint32_t count = 0;
    vector_each (i, &settings->macros)
        if (!is_set_again(settings, i))
            kept[count++] = settings->macros.items[i];
    settings->macros.items = kept;
    settings->macros.count = settings->macros.capacity = count;
}

typedef struct Recorder {
    Arena *arena;
    Settings *settings;
} Recorder;

static void record(Recorder *recorder, bool applies, const char *process)
{
    if (applies)
        vector_push(recorder->arena, &recorder->settings->processes, process);
}

static void record_named(Recorder *recorder, const char *process, const char *name)
{
    if (name)
        record(recorder, true, arena_format(recorder->arena, "%s %s", process, name));
}

static void record_shifts(Recorder *recorder)
{
    static const char names[RESOURCE_CLASS_COUNT][20] = {"sampler", "texture",          "image", "ubo", "ssbo",
                                                         "uav",     "combined-sampler", "as"};
    const Settings *settings = recorder->settings;
    for (ResourceClass resource = 0; resource < RESOURCE_CLASS_COUNT; resource++) {
        vector_each (i, &settings->shifts) {
            BindingShift shift = settings->shifts.items[i];
            if (shift.resource != resource || !shift.base)
                continue;
            const char *set = shift.set == ALL_SETS ? "" : arena_format(recorder->arena, " %d", shift.set);
            record(recorder, true,
                   arena_format(recorder->arena, "shift-%s-binding %u%s", names[resource], shift.base, set));
        }
    }
}

static void record_overrides(Recorder *recorder)
{
    const Settings *settings = recorder->settings;
    Text text = {.arena = recorder->arena};
    vector_each (i, &settings->binding_overrides) {
        BindingOverride override = settings->binding_overrides.items[i];
        text_append(&text, i ? " " : "resource-set-binding ");
        if (override.name)
            text_format(&text, "%s %u %u", override.name, override.set, override.binding);
        else
            text_append_integer(&text, override.set);
    }
    record(recorder, text.length, text_string(&text));
}

static void record_target(Recorder *recorder)
{
    Target target = recorder->settings->target;
    bool is_vulkan = target.client == CLIENT_VULKAN;
    record(recorder, true, is_vulkan ? "client vulkan100" : "client opengl100");
    record(recorder, target.spirv_version > SPIRV_1_0,
           arena_format(recorder->arena, "target-env spirv1.%u", (target.spirv_version >> 8) & 0xff));
    record(recorder, true,
           is_vulkan ? arena_format(recorder->arena, "target-env vulkan1.%u", target.vulkan_version / 10 % 10)
                     : "target-env opengl");
}

/* The flags, under the names and in the order in which glslang records them in a module. */
static void record_processes(Arena *arena, Settings *settings, const shc_options *options)
{
    Recorder *recorder = &(Recorder){arena, settings};
    bool is_hlsl = settings->language == LANGUAGE_HLSL;
    record_named(recorder, "entry-point", settings->entry_name);
    vector_each (i, &settings->macros) {
        MacroSetting macro = settings->macros.items[i];
        record(recorder, true,
               arena_format(arena, "%s-macro %s%s%s", macro.value ? "define" : "undef", macro.name,
                            macro.value && *macro.value ? "=" : "", macro.value ? macro.value : ""));
    }
    for (const char *line = settings->preamble; line && *line; line += strcspn(line, "\n") + 1)
        record(recorder, true, arena_format(arena, "preamble-text%.*s", (int)strcspn(line, "\n"), line));
    record_shifts(recorder);
    record(recorder, settings->no_storage_format, "no-storage-format");
    record_overrides(recorder);
    record(recorder, settings->auto_bindings, "auto-map-bindings");
    record(recorder, settings->auto_locations, "auto-map-locations");
    record(recorder, settings->flatten_uniform_arrays, "flatten-uniform-arrays");
    record(recorder, settings->hlsl.iomap, "hlsl-iomap");
    record(recorder, settings->invert_y, "invert-y");
    record_target(recorder);
    record(recorder, settings->relaxed_errors, "relaxed-errors");
    record(recorder, options->drops_warnings, "suppress-warnings");
    record(recorder, settings->keep_uncalled, "keep-uncalled");
    record_named(recorder, "source-entrypoint", settings->source_entry_name);
    record(recorder, is_hlsl || settings->hlsl.offsets, "hlsl-offsets");
    record(recorder, !is_hlsl && !settings->source_entry_name, "entry-point main");
}

Settings options_settle(Context *context, const shc_options *options, Language language)
{
    Settings settings = options->settings;
    settings.language = language;
    if (options_make_spirv(options))
        settle_target(&settings.target);
    else
        settings.target = (Target){0};
    if (options->syntax == SHC_SYNTAX_DXC)
        settle_dxc(&settings, options);
    if (options->syntax == SHC_SYNTAX_GLSLC)
        settle_glslc(&context->arena, &settings);
    settings.inlines_image_calls = options->syntax != SHC_SYNTAX_GLSLANG || options->optimization != OPTIMIZE_NOTHING;
    if (settings.debug_lines || settings.debug_info)
        record_processes(&context->arena, &settings, options);
    return settings;
}
