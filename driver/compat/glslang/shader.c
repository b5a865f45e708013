/* The glslang_shader functions. A setter returns nothing, so running out of memory in one fails the parse instead. */
#include "driver/compat/glslang/shader.h"

#include <stdlib.h>

void glslang_get_version(glslang_version_t *version)
{
    if (version)
        *version = (glslang_version_t){16, 6, 0, "shc"};
}

/* libshc has nothing to set up. */
int glslang_initialize_process(void)
{
    return true;
}

void glslang_finalize_process(void)
{
}

glslang_shader_t *glslang_shader_create(const glslang_input_t *input)
{
    _Static_assert(SHC_STAGE_VERTEX + GLSLANG_STAGE_COUNT - 1 == SHC_STAGE_MESH, "both list the same stages");
    if (!input || !input->code || (size_t)input->stage >= GLSLANG_STAGE_COUNT)
        return NULL;
    glslang_shader_t *shader = calloc(1, sizeof *shader);
    if (!shader)
        return NULL;
    shader->stage = (shc_stage)(SHC_STAGE_VERTEX + input->stage);
    bytes_assign(&shader->code, input->code);
    return shader;
}

static void forget_includes(glslang_shader_t *shader)
{
    while (shader->includes) {
        KeptInclude *kept = shader->includes;
        shader->includes = kept->next;
        bytes_free(&kept->request);
        bytes_free(&kept->name);
        bytes_free(&kept->text);
        free(kept);
    }
}

static void forget_compile(glslang_shader_t *shader)
{
    shc_result_free(shader->result);
    shader->result = NULL;
    shader->is_parsed = false;
    recipe_free(&shader->recipe);
    bytes_free(&shader->limits);
    bytes_free(&shader->log);
    bytes_free(&shader->tree);
}

void glslang_shader_delete(glslang_shader_t *shader)
{
    if (!shader)
        return;
    forget_includes(shader);
    forget_compile(shader);
    Bytes *owned[] = {&shader->code,        &shader->preamble, &shader->entry_point,  &shader->source_entry_point,
                      &shader->block_name,  &shader->shifts,   &shader->set_bindings, &shader->text,
                      &shader->preprocessed};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        bytes_free(owned[i]);
    free(shader);
}

void glslang_shader_set_preamble(glslang_shader_t *shader, const char *text)
{
    if (shader)
        bytes_assign(&shader->preamble, text);
}

void glslang_shader_set_entry_point(glslang_shader_t *shader, const char *name)
{
    if (shader)
        bytes_assign(&shader->entry_point, name);
}

void glslang_shader_set_source_entry_point(glslang_shader_t *shader, const char *name)
{
    if (shader)
        bytes_assign(&shader->source_entry_point, name);
}

void glslang_shader_set_invert_y(glslang_shader_t *shader, bool inverts)
{
    if (shader)
        shader->inverts_y = inverts;
}

void glslang_shader_set_options(glslang_shader_t *shader, int options)
{
    if (shader)
        shader->options |= options;
}

void glslang_shader_set_glsl_version(glslang_shader_t *shader, int version)
{
    if (shader)
        shader->glsl_version = version;
}

void glslang_shader_set_default_uniform_block_name(glslang_shader_t *shader, const char *name)
{
    if (shader)
        bytes_assign(&shader->block_name, name);
}

void glslang_shader_set_default_uniform_block_set_and_binding(glslang_shader_t *shader, unsigned set, unsigned binding)
{
    if (!shader)
        return;
    shader->places_block = true;
    shader->block_set = set;
    shader->block_binding = binding;
}

/* shc has no flag for tensors, so a shift of theirs is reported as an unknown one, unless it is 0. */
static bool add_shift(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base)
{
    static const char names[][20] = {"sampler", "texture",          "image", "ubo",   "ssbo",
                                     "uav",     "combined-sampler", "as",    "tensor"};
    _Static_assert(COUNT_OF(names) == GLSLANG_RESOURCE_TYPE_TENSOR + 1, "a name for each type, in its order");
    if (!shader || (size_t)type >= COUNT_OF(names) || (type == GLSLANG_RESOURCE_TYPE_TENSOR && !base))
        return false;
    flags_add(&shader->shifts, "--shift-%s-binding", names[type]);
    flags_add(&shader->shifts, "%s", shc_stage_suffix(shader->stage));
    flags_add(&shader->shifts, "%u", base);
    return true;
}

void glslang_shader_shift_binding(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base)
{
    add_shift(shader, type, base);
}

void glslang_shader_shift_binding_for_set(glslang_shader_t *shader, glslang_resource_type_t type, unsigned base,
                                          unsigned set)
{
    if (add_shift(shader, type, base))
        flags_add(&shader->shifts, "%u", set);
}

void glslang_shader_set_resource_set_binding(glslang_shader_t *shader, const char *const *words, unsigned count)
{
    if (!shader)
        return;
    bytes_free(&shader->set_bindings);
    if (!words || !count)
        return;
    flags_add(&shader->set_bindings, "--resource-set-binding");
    flags_add(&shader->set_bindings, "%s", shc_stage_suffix(shader->stage));
    for (unsigned i = 0; i < count; i++)
        flags_add(&shader->set_bindings, "%s", words[i] ? words[i] : "");
}

/* Compiles the shader alone with one more flag, and logs what is wrong with its source. */
static bool compile_alone(glslang_shader_t *shader, const glslang_input_t *input, const char *flag)
{
    forget_compile(shader);
    if (!input) {
        bytes_format(&shader->log, "ERROR: the input is null\n");
        return false;
    }
    shader->input = *input;
    if (input->messages & GLSLANG_MSG_READ_HLSL_BIT)
        shader->input.language = GLSLANG_SOURCE_HLSL;
    write_glslang_limits(&shader->limits, input->resource);
    assemble_shader_text(shader);
    recipe_write(&shader->recipe, shader, 0);
    flags_add(&shader->recipe.flags, "%s", flag);
    shader->result = compile_shader_set((ShaderSet){&shader, 1, .calls_back = true}, &shader->recipe);
    return write_glslang_log(&shader->log, shader->result, 0, input->messages);
}

int glslang_shader_preprocess(glslang_shader_t *shader, const glslang_input_t *input)
{
    if (!shader)
        return false;
    forget_includes(shader);
    bool has_passed = compile_alone(shader, input, "-E");
    bytes_assign(&shader->preprocessed, shc_result_text(shader->result, SHC_TEXT_PREPROCESSED, 0));
    return has_passed && !shader->preprocessed.has_failed;
}

const char *glslang_shader_get_preprocessed_code(glslang_shader_t *shader)
{
    return shader ? bytes_string(&shader->preprocessed) : "";
}

void glslang_shader_set_preprocessed_code(glslang_shader_t *shader, const char *code)
{
    if (!shader)
        return;
    bytes_assign(&shader->code, code);
    bytes_assign(&shader->preprocessed, code);
}

/* glslang parses the preprocessed text. Parsing the source itself, with its includes replayed, means the same, and
   keeps its columns and its text for messages and debug information. */
int glslang_shader_parse(glslang_shader_t *shader, const glslang_input_t *input)
{
    if (!shader)
        return false;
    bool has_passed = compile_alone(shader, input, "-l");
    bytes_assign(&shader->tree, shc_result_text(shader->result, SHC_TEXT_TREE, 0));
    shader->is_parsed = has_passed && !shader->tree.has_failed;
    return shader->is_parsed;
}

const char *glslang_shader_get_info_log(glslang_shader_t *shader)
{
    return shader ? bytes_string(&shader->log) : "";
}

const char *glslang_shader_get_info_debug_log(glslang_shader_t *shader)
{
    return shader ? bytes_string(&shader->tree) : "";
}
