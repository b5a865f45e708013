/* Compiles for glslang's C interface: turns shaders' settings into flags, serves their includes, and writes the log. */
#include <stdlib.h>
#include <string.h>

#include "driver/compat/glslang/shader.h"

static const BitFlag message_flags[] = {
    {GLSLANG_MSG_RELAXED_ERRORS_BIT, "-r"},
    {GLSLANG_MSG_SUPPRESS_WARNINGS_BIT, "-w"},
    {GLSLANG_MSG_AST_BIT, "-i"},
    {GLSLANG_MSG_KEEP_UNCALLED_BIT, "--keep-uncalled"},
    {GLSLANG_MSG_HLSL_OFFSETS_BIT, "--hlsl-offsets"},
    {GLSLANG_MSG_HLSL_ENABLE_16BIT_TYPES_BIT, "--hlsl-enable-16bit-types"},
    {GLSLANG_MSG_HLSL_DX9_COMPATIBLE_BIT, "--hlsl-dx9-compatible"},
    {GLSLANG_MSG_LINK_TIME_OPTIMIZATION_BIT, "--lto"},
    {GLSLANG_MSG_VALIDATE_CROSS_STAGE_IO_BIT, "--validate-io"},
    {GLSLANG_MSG_RELAX_SET_BINDING_LIMITS_BIT, "--relax-set-binding-limits"},
};

static const BitFlag option_flags[] = {
    {GLSLANG_SHADER_AUTO_MAP_BINDINGS, "--auto-map-bindings"},
    {GLSLANG_SHADER_AUTO_MAP_LOCATIONS, "--auto-map-locations"},
    {GLSLANG_SHADER_VULKAN_RULES_RELAXED, "-R"},
    {GLSLANG_SHADER_BINDINGS_PER_RESOURCE_TYPE, "--bindings-per-resource-type"},
};

static void write_target(Bytes *flags, const glslang_input_t *input)
{
    if (input->client != GLSLANG_CLIENT_VULKAN && input->client != GLSLANG_CLIENT_OPENGL)
        return;
    flags_add(flags, "--target-env");
    if (input->client == GLSLANG_CLIENT_VULKAN)
        flags_add(flags, "vulkan1.%u", vulkan_minor_version(input->client_version));
    else
        flags_add(flags, "opengl");
    uint32_t version = input->target_language_version;
    if (input->target_language == GLSLANG_TARGET_SPV && version) {
        flags_add(flags, "--target-env");
        flags_add(flags, "spirv%u.%u", version >> 16, version >> 8 & 0xff);
    }
}

static void write_named(Bytes *flags, const char *flag, const Bytes *value)
{
    flags->has_failed |= value->has_failed;
    if (!value->length)
        return;
    flags_add(flags, "%s", flag);
    flags_add(flags, "%s", value->data);
}

static void write_default_block(Bytes *flags, const glslang_shader_t *shader)
{
    flags->has_failed |= shader->block_name.has_failed;
    if (!shader->places_block && !shader->block_name.length)
        return;
    flags_add(flags, "--set-default-uniform-block");
    flags_add(flags, "%s", shader->block_name.length ? shader->block_name.data : "gl_DefaultUniformBlock");
    flags_add(flags, "%u", shader->block_set);
    flags_add(flags, "%u", shader->block_binding);
}

void recipe_write(Recipe *recipe, const glslang_shader_t *shader, uint32_t messages)
{
    Bytes *flags = &recipe->flags;
    write_target(flags, &shader->input);
    flags_add_bits(flags, shader->input.messages | messages, message_flags, COUNT_OF(message_flags));
    flags_add_bits(flags, (uint32_t)shader->options, option_flags, COUNT_OF(option_flags));
    if (shader->inverts_y)
        flags_add(flags, "--invert-y");
    int version = shader->imposed_version;
    if (version) {
        flags_add(flags, "--glsl-version");
        flags_add(flags, "%d%s", version, version == 300 || version == 310 || version == 320 ? "es" : "");
    }
    write_named(flags, "-e", &shader->entry_point);
    if (shader->entry_point.length)
        write_named(flags, "--source-entrypoint", &shader->source_entry_point);
    else
        write_named(flags, "-e", &shader->source_entry_point);
    write_default_block(flags, shader);
    bytes_join(&recipe->limits, &shader->limits);
}

bool recipe_equal(const Recipe *left, const Recipe *right)
{
    return bytes_equal(&left->flags, &right->flags) && bytes_equal(&left->limits, &right->limits);
}

bool recipe_is_whole(const Recipe *recipe)
{
    return !recipe->flags.has_failed && !recipe->limits.has_failed;
}

void recipe_free(Recipe *recipe)
{
    bytes_free(&recipe->flags);
    bytes_free(&recipe->limits);
}

typedef struct IncludeServer {
    ShaderSet set;
    Bytes reason; /* why the last include failed */
    bool is_out_of_memory;
} IncludeServer;

static bool keep_include(IncludeServer *server, const Bytes *request, const glsl_include_result_t *found)
{
    glslang_shader_t *shader = server->set.shaders[0];
    KeptInclude *kept = calloc(1, sizeof *kept);
    if (!kept)
        return false;
    kept->next = shader->includes;
    shader->includes = kept;
    bytes_assign(&kept->name, found->header_name);
    bytes_append(&kept->text, found->header_data, found->header_data ? found->header_length : 0);
    kept->request.has_failed = kept->name.has_failed || kept->text.has_failed;
    bytes_join(&kept->request, request);
    return !kept->request.has_failed;
}

static const char *includer_name(const shc_include *include)
{
    return include->depth > 1 ? include->includer : "";
}

static bool call_back(IncludeServer *server, GlslangIncluder *callback, const shc_include *include,
                      const Bytes *request)
{
    const glslang_input_t *input = &server->set.shaders[0]->input;
    glsl_include_result_t *found =
        callback ? callback(input->callbacks_ctx, include->name, includer_name(include), include->depth) : NULL;
    if (!found)
        return false;
    bool is_found = found->header_name && *found->header_name;
    if (is_found)
        server->is_out_of_memory |= !keep_include(server, request, found);
    else if (found->header_data && !server->reason.length)
        bytes_append(&server->reason, found->header_data, found->header_length);
    if (input->callbacks.free_include_result)
        input->callbacks.free_include_result(input->callbacks_ctx, found);
    return is_found;
}

static const KeptInclude *find_kept(ShaderSet set, const Bytes *request)
{
    for (size_t i = 0; i < set.count; i++)
        for (const KeptInclude *kept = set.shaders[i]->includes; kept; kept = kept->next)
            if (bytes_equal(&kept->request, request))
                return kept;
    return NULL;
}

static bool find_include(void *user, const shc_include *include, shc_source *found)
{
    IncludeServer *server = user;
    const glsl_include_callbacks_t *callbacks = &server->set.shaders[0]->input.callbacks;
    Bytes request = {0};
    flags_add(&request, "%c%s", include->is_system ? '<' : '"', include->name);
    flags_add(&request, "%s", includer_name(include));
    bytes_free(&server->reason);
    if (server->set.calls_back && !find_kept(server->set, &request) &&
        (include->is_system || !call_back(server, callbacks->include_local, include, &request)))
        call_back(server, callbacks->include_system, include, &request);
    const KeptInclude *kept = find_kept(server->set, &request);
    server->is_out_of_memory |= request.has_failed || server->reason.has_failed;
    bytes_free(&request);
    if (kept)
        *found = (shc_source){kept->name.data, bytes_string(&kept->text), kept->text.length};
    else
        *include->reason = server->reason.data;
    return kept != NULL;
}

/* Without callbacks, glslang reads includes from the disk. */
static void allow_includes(shc_options *options, IncludeServer *server)
{
    shc_options_set_includer(options, find_include, server);
    for (size_t i = 0; i < server->set.count; i++) {
        const glsl_include_callbacks_t *callbacks = &server->set.shaders[i]->input.callbacks;
        if (!callbacks->include_local && !callbacks->include_system)
            shc_options_include_files(options);
    }
}

static void append_source(Bytes *sources, ShaderSet set, const glslang_shader_t *shader)
{
    const Bytes *name = set.file_names ? &set.file_names[shader->stage] : &(const Bytes){0};
    shc_source source = {
        .name = name->length ? name->data : UNNAMED_SOURCE,
        .text = bytes_string(&shader->text),
        .length = shader->text.length,
        .stage = shader->stage,
        .language = shader->input.language == GLSLANG_SOURCE_HLSL ? SHC_LANGUAGE_HLSL : SHC_LANGUAGE_GLSL,
    };
    sources->has_failed |= shader->text.has_failed || name->has_failed;
    bytes_append(sources, &source, sizeof source);
}

shc_result *compile_shader_set(ShaderSet set, const Recipe *recipe)
{
    assert(set.count == 1 || (set.count > 1 && !set.calls_back));
    Bytes sources = {.has_failed = !recipe_is_whole(recipe)};
    for (size_t i = 0; i < set.count; i++)
        append_source(&sources, set, set.shaders[i]);
    shc_options *options = sources.has_failed ? NULL : flags_to_options(&recipe->flags, SHC_SYNTAX_GLSLANG);
    shc_result *result = NULL;
    IncludeServer server = {set};
    if (options && !is_memory_error(shc_options_set_limits(options, bytes_string(&recipe->limits)))) {
        allow_includes(options, &server);
        result = shc_compile(options, (const shc_source *)(void *)sources.data, set.count);
    }
    shc_options_free(options);
    bytes_free(&sources);
    bytes_free(&server.reason);
    if (!server.is_out_of_memory && shc_result_status(result) != SHC_OUT_OF_MEMORY)
        return result;
    shc_result_free(result);
    return NULL;
}

static void write_diagnostic(Bytes *log, const shc_diagnostic *diagnostic, uint32_t messages)
{
    static const char severities[][8] = {[SHC_ERROR] = "ERROR", [SHC_WARNING] = "WARNING", [SHC_NOTE] = "NOTE"};
    bytes_format(log, "%s: ", severities[diagnostic->severity]);
    if (diagnostic->file && !diagnostic->linking) {
        bytes_format(log, "%s:%d:", diagnostic->file, diagnostic->line);
        if (messages & GLSLANG_MSG_DISPLAY_ERROR_COLUMN)
            bytes_format(log, "%u:", diagnostic->column);
        bytes_append(log, " ", 1);
    }
    append_glslang_message(log, diagnostic);
}

bool write_glslang_log(Bytes *log, const shc_result *result, size_t source_index, uint32_t messages)
{
    if (!result) {
        bytes_format(log, "ERROR: out of memory\n");
        return false;
    }
    size_t errors = 0, compile_errors = 0;
    const shc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = shc_result_diagnostic(result, i)); i++) {
        bool is_error = diagnostic->severity == SHC_ERROR;
        if (diagnostic->source_index != source_index && !(is_error && diagnostic->source_index < source_index))
            continue;
        if (compile_errors && !(messages & GLSLANG_MSG_CASCADING_ERRORS_BIT))
            break;
        write_diagnostic(log, diagnostic, messages);
        for (const shc_diagnostic *note = diagnostic->note; note && is_error; note = note->note)
            write_diagnostic(log, note, messages);
        errors += is_error;
        compile_errors += is_error && !diagnostic->linking;
    }
    if (compile_errors)
        bytes_format(log, "ERROR: %zu compilation errors.  No code generated.\n\n", compile_errors);
    return !errors && !log->has_failed;
}
