/* The glslang_program functions: linking, mapping and generating. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/compat/glslang/shader.h"

struct glslang_program_s {
    Bytes shaders; /* pointers, in order of stage */
    Bytes file_names[SHC_STAGE_MESH + 1];
    uint32_t messages;
    bool is_linked;
    bool links_whole; /* all stages are compiled together; see set_with_stage */
    bool maps_io;
    bool maps_by_name;
    Bytes log;
    Bytes trees;
    Bytes words;
    Bytes generator_log;

    /* The last compile. */
    ShaderSet set;
    Recipe recipe;
    shc_result *result;
};

/* The interface has one kind of each, and together they mean --map-by-name. */
struct glslang_mapper_s {
    char unused;
};

struct glslang_resolver_s {
    char unused;
};

glslang_program_t *glslang_program_create(void)
{
    return calloc(1, sizeof(glslang_program_t));
}

static void forget_compile(glslang_program_t *program)
{
    shc_result_free(program->result);
    program->result = NULL;
    recipe_free(&program->recipe);
}

void glslang_program_delete(glslang_program_t *program)
{
    if (!program)
        return;
    forget_compile(program);
    for (size_t i = 0; i < COUNT_OF(program->file_names); i++)
        bytes_free(&program->file_names[i]);
    Bytes *owned[] = {&program->shaders, &program->log, &program->trees, &program->words, &program->generator_log};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        bytes_free(owned[i]);
    free(program);
}

static ShaderSet all_shaders(const glslang_program_t *program)
{
    return (ShaderSet){(void *)program->shaders.data, program->shaders.length / sizeof(glslang_shader_t *)};
}

void glslang_program_add_shader(glslang_program_t *program, glslang_shader_t *shader)
{
    if (!program || !shader)
        return;
    program->is_linked = false;
    bytes_append(&program->shaders, &shader, sizeof shader);
    if (program->shaders.has_failed)
        return;
    glslang_shader_t **shaders = (void *)program->shaders.data;
    for (size_t at = all_shaders(program).count - 1; at && shaders[at - 1]->stage > shader->stage; at--) {
        shaders[at] = shaders[at - 1];
        shaders[at - 1] = shader;
    }
}

/* Finds whether all the shaders have one language and one recipe. Returns false if memory runs out. */
static bool compare_settings(ShaderSet set, bool *are_equal)
{
    Recipe first = {0};
    recipe_write(&first, set.shaders[0], 0);
    bool is_known = recipe_is_whole(&first);
    *are_equal = true;
    for (size_t i = 1; i < set.count; i++) {
        Recipe other = {0};
        recipe_write(&other, set.shaders[i], 0);
        is_known &= recipe_is_whole(&other);
        *are_equal &= recipe_equal(&first, &other) && set.shaders[i]->input.language == set.shaders[0]->input.language;
        recipe_free(&other);
    }
    recipe_free(&first);
    return is_known;
}

/* The shaders that are compiled together with those of a stage; none if it has none. A compile has one set of flags, so
   where the shaders differ in theirs, as HLSL's do in their entry points, each stage is compiled by itself. */
static ShaderSet set_with_stage(const glslang_program_t *program, shc_stage stage)
{
    ShaderSet all = all_shaders(program);
    size_t first = 0, count = 0;
    while (first < all.count && all.shaders[first]->stage != stage)
        first++;
    while (first + count < all.count && all.shaders[first + count]->stage == stage)
        count++;
    if (!count)
        return (ShaderSet){0};
    return program->links_whole ? all : (ShaderSet){all.shaders + first, count};
}

static void write_program_recipe(Recipe *recipe, const glslang_program_t *program, ShaderSet set)
{
    recipe_write(recipe, set.shaders[0], program->messages);
    flags_add(&recipe->flags, "-l");
    if (program->maps_by_name)
        flags_add(&recipe->flags, "--map-by-name");
    for (size_t i = 0; i < set.count && program->maps_io; i++) {
        bytes_join(&recipe->flags, &set.shaders[i]->shifts);
        bytes_join(&recipe->flags, &set.shaders[i]->set_bindings);
    }
}

/* Takes the recipe over. The result lasts until the next call. */
static shc_result *compile_or_reuse(glslang_program_t *program, ShaderSet set, Recipe recipe)
{
    const glslang_shader_t *first = set.shaders[0];
    bool is_same_set = set.shaders == program->set.shaders && set.count == program->set.count;
    shc_result *known = NULL;
    if (set.count == 1 && recipe_equal(&recipe, &first->recipe))
        known = first->result;
    else if (is_same_set && recipe_equal(&recipe, &program->recipe))
        known = program->result;
    if (known) {
        recipe_free(&recipe);
        return known;
    }
    forget_compile(program);
    program->set = set;
    program->recipe = recipe;
    program->result = compile_shader_set(set, &recipe);
    return program->result;
}

static bool link_set(glslang_program_t *program, ShaderSet set)
{
    Recipe recipe = {0};
    write_program_recipe(&recipe, program, set);
    shc_result *result = compile_or_reuse(program, set, recipe);
    for (shc_stage stage = SHC_STAGE_VERTEX; stage <= SHC_STAGE_MESH; stage++) {
        const char *tree = shc_result_text(result, SHC_TEXT_LINKED_TREE, stage);
        if (tree)
            bytes_format(&program->trees, "%s", tree);
    }
    return write_glslang_log(&program->log, result, set.count, program->messages) && !program->trees.has_failed;
}

static const char *reason_not_to_link(const glslang_program_t *program)
{
    ShaderSet all = all_shaders(program);
    for (size_t i = 0; i < all.count; i++)
        if (!all.shaders[i]->is_parsed)
            return "a shader has not been parsed, or has errors";
    return program->shaders.has_failed ? "out of memory" : NULL;
}

static bool link_stages(glslang_program_t *program)
{
    bytes_free(&program->log);
    bytes_free(&program->trees);
    ShaderSet all = all_shaders(program);
    const char *reason = reason_not_to_link(program);
    if (!reason && all.count && !compare_settings(all, &program->links_whole))
        reason = "out of memory";
    if (reason) {
        bytes_format(&program->log, "ERROR: %s\n", reason);
        return false;
    }
    bool has_passed = true;
    for (size_t done = 0; done < all.count;) {
        ShaderSet set = set_with_stage(program, all.shaders[done]->stage);
        has_passed &= link_set(program, set);
        done += set.count;
    }
    return has_passed;
}

int glslang_program_link(glslang_program_t *program, int messages)
{
    if (!program)
        return false;
    forget_compile(program);
    program->messages = (uint32_t)messages;
    program->is_linked = link_stages(program);
    return program->is_linked;
}

int glslang_program_map_io(glslang_program_t *program)
{
    if (!program || !program->is_linked)
        return false;
    program->maps_io = true;
    return link_stages(program);
}

int glslang_program_map_io_with_resolver_and_mapper(glslang_program_t *program, glslang_resolver_t *resolver,
                                                    glslang_mapper_t *mapper)
{
    if (!program || !program->is_linked)
        return false;
    program->maps_by_name = resolver || mapper;
    if (!program->maps_by_name || program->links_whole || !all_shaders(program).count)
        return glslang_program_map_io(program);
    bytes_format(&program->log,
                 "ERROR: shaders that differ in target, limits, options or entry point cannot be mapped together\n");
    return false;
}

glslang_mapper_t *glslang_glsl_mapper_create(void)
{
    return calloc(1, sizeof(glslang_mapper_t));
}

void glslang_glsl_mapper_delete(glslang_mapper_t *mapper)
{
    free(mapper);
}

glslang_resolver_t *glslang_glsl_resolver_create(glslang_program_t *program, glslang_stage_t stage)
{
    (void)program;
    (void)stage;
    return calloc(1, sizeof(glslang_resolver_t));
}

void glslang_glsl_resolver_delete(glslang_resolver_t *resolver)
{
    free(resolver);
}

/* Debug information always holds the text that was compiled. */
void glslang_program_add_source_text(glslang_program_t *program, glslang_stage_t stage, const char *text, size_t length)
{
    (void)program;
    (void)stage;
    (void)text;
    (void)length;
}

void glslang_program_set_source_file(glslang_program_t *program, glslang_stage_t stage, const char *name)
{
    if (!program || (size_t)stage >= GLSLANG_STAGE_COUNT)
        return;
    forget_compile(program);
    bytes_assign(&program->file_names[SHC_STAGE_VERTEX + stage], name);
}

static void write_generator_flags(Bytes *flags, const glslang_spv_options_t *options)
{
    if (options->generate_debug_info)
        flags_add(flags, "-g");
    if (options->emit_nonsemantic_shader_debug_source)
        flags_add(flags, "-gVS");
    else if (options->emit_nonsemantic_shader_debug_info)
        flags_add(flags, "-gV");
    if (options->strip_debug_info)
        flags_add(flags, "-g0");
    if (options->compile_only)
        flags_add(flags, "--no-link");
    if (options->disable_optimizer)
        return;
    if (options->optimize_size)
        flags_add(flags, "-Os");
    else if (options->optimize_performance)
        flags_add(flags, "-O");
}

static void take_module(glslang_program_t *program, shc_result *result, shc_stage stage, bool prints)
{
    size_t index = 0;
    const shc_module *module;
    while ((module = shc_result_module(result, index)) && module->stage != stage)
        index++;
    if (module)
        bytes_append(&program->words, module->words, module->word_count * sizeof *module->words);
    else
        bytes_format(&program->generator_log, "error: SPIR-V needs a Vulkan or OpenGL client in the shader's input\n");
    if (program->words.has_failed)
        bytes_format(&program->generator_log, "error: out of memory\n");
    const char *assembly = module && prints ? shc_result_text(result, SHC_TEXT_ASSEMBLY, index) : NULL;
    if (assembly)
        fputs(assembly, stdout);
}

void glslang_program_SPIRV_generate_with_options(glslang_program_t *program, glslang_stage_t stage,
                                                 glslang_spv_options_t *options)
{
    if (!program)
        return;
    bytes_free(&program->words);
    bytes_free(&program->generator_log);
    shc_stage wanted = (shc_stage)(SHC_STAGE_VERTEX + stage);
    ShaderSet set = program->is_linked ? set_with_stage(program, wanted) : (ShaderSet){0};
    if (!set.count) {
        bytes_format(&program->generator_log, "error: the program has no linked shader of that stage\n");
        return;
    }
    Recipe recipe = {0};
    write_program_recipe(&recipe, program, set);
    if (options)
        write_generator_flags(&recipe.flags, options);
    set.file_names = program->file_names;
    shc_result *result = compile_or_reuse(program, set, recipe);
    if (shc_result_status(result) == SHC_OK)
        take_module(program, result, wanted, options && options->disassemble);
    else
        write_glslang_log(&program->generator_log, result, set.count, program->messages);
}

void glslang_program_SPIRV_generate(glslang_program_t *program, glslang_stage_t stage)
{
    glslang_program_SPIRV_generate_with_options(program, stage, NULL);
}

size_t glslang_program_SPIRV_get_size(glslang_program_t *program)
{
    return program ? program->words.length / sizeof(uint32_t) : 0;
}

void glslang_program_SPIRV_get(glslang_program_t *program, unsigned *words)
{
    if (words && glslang_program_SPIRV_get_size(program))
        memcpy(words, program->words.data, program->words.length);
}

unsigned *glslang_program_SPIRV_get_ptr(glslang_program_t *program)
{
    return program ? (void *)program->words.data : NULL;
}

const char *glslang_program_SPIRV_get_messages(glslang_program_t *program)
{
    if (program && program->generator_log.has_failed)
        return "error: out of memory\n";
    return program ? program->generator_log.data : NULL;
}

const char *glslang_program_get_info_log(glslang_program_t *program)
{
    return program ? bytes_string(&program->log) : "";
}

const char *glslang_program_get_info_debug_log(glslang_program_t *program)
{
    return program ? bytes_string(&program->trees) : "";
}
