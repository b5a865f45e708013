/* glslang's C interface under bad input and lack of memory, and where it goes beyond what alike.c can compare. */
#include <criterion/criterion.h>
#include <string.h>

#include "driver/compat/glslang/interface.h"
#include "tests/unit/memory.h"

static glslang_input_t input_of(glslang_stage_t stage, const char *code)
{
    return (glslang_input_t){GLSLANG_SOURCE_GLSL, stage, GLSLANG_CLIENT_VULKAN, .code = code, .default_version = 100};
}

static bool has_word(glslang_program_t *program, const void *word)
{
    for (size_t i = 0; i < glslang_program_SPIRV_get_size(program); i++)
        if (memcmp(glslang_program_SPIRV_get_ptr(program) + i, word, 4) == 0)
            return true;
    return false;
}

static void misuse(void)
{
    glslang_input_t input = input_of(GLSLANG_STAGE_COUNT, "#version 450\nvoid main() {}\n");
    cr_assert(!glslang_shader_create(NULL) && !glslang_shader_create(&input) &&
              !glslang_shader_create(&(glslang_input_t){0}));
    input.stage = GLSLANG_STAGE_VERTEX;
    cr_assert(!glslang_shader_preprocess(NULL, &input) && !glslang_shader_parse(NULL, &input));
    cr_assert(!glslang_program_link(NULL, 0) && !glslang_program_map_io(NULL) && !glslang_program_SPIRV_get_size(NULL));
    glslang_shader_set_preamble(NULL, NULL);
    glslang_decode_resource_limits(NULL, NULL);

    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_shader_set_preamble(shader, NULL);
    glslang_shader_set_entry_point(shader, NULL);
    cr_assert_not(glslang_shader_parse(shader, NULL));
    cr_assert(strstr(glslang_shader_get_info_log(shader), "null"));
    glslang_program_add_shader(program, NULL);
    glslang_program_add_shader(program, shader);
    cr_assert_not(glslang_program_link(program, 0));
    cr_assert(strstr(glslang_program_get_info_log(program), "not been parsed"));
    cr_assert(glslang_shader_parse(shader, &input) && glslang_program_link(program, 0));
    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_FRAGMENT);
    cr_assert_eq(glslang_program_SPIRV_get_size(program), 0);
    cr_assert(strstr(glslang_program_SPIRV_get_messages(program), "that stage"));
    glslang_shader_shift_binding(shader, GLSLANG_RESOURCE_TYPE_TENSOR, 4);
    cr_assert_not(glslang_program_map_io(program));
    cr_assert(strstr(glslang_program_get_info_log(program), "tensor"));
    glslang_shader_delete(shader);
    glslang_program_delete(program);
    glslang_shader_delete(NULL);
    glslang_program_delete(NULL);
}

Test(glslang, misuse_gives_errors)
{
    run_without_leaks(misuse);
}

Test(glslang, a_preamble_leaves_the_lines_alone)
{
    const char *const codes[] = {"/* one\n*/ #version 450 // two\nint x = y;\n", "\n#version 140\nint x = y;\n",
                                 "\xef\xbb\xbf\n\nint x = y;\n"};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        glslang_input_t input = input_of(GLSLANG_STAGE_VERTEX, codes[i]);
        input.default_version = 310;
        glslang_shader_t *shader = glslang_shader_create(&input);
        glslang_shader_set_preamble(shader, "#extension GL_EXT_multiview : enable\nfloat declared;");
        cr_assert_not(glslang_shader_parse(shader, &input));
        cr_assert(strstr(glslang_shader_get_info_log(shader), "ERROR: 0:3: 'y'"), "%s",
                  glslang_shader_get_info_log(shader));
        glslang_shader_delete(shader);
    }
}

Test(glslang, hlsl_stages_have_entry_points_of_their_own)
{
    static const char code[] = "float4 one() : SV_Position { return 1; } float4 two() : SV_Target { return 2; }\n";
    glslang_input_t inputs[] = {input_of(GLSLANG_STAGE_FRAGMENT, code), input_of(GLSLANG_STAGE_VERTEX, code)};
    const char *const names[] = {"two", "one"};
    glslang_shader_t *shaders[2];
    glslang_program_t *program = glslang_program_create();
    for (size_t i = 0; i < 2; i++) {
        inputs[i].language = GLSLANG_SOURCE_HLSL;
        shaders[i] = glslang_shader_create(&inputs[i]);
        glslang_shader_set_entry_point(shaders[i], names[i]);
        cr_assert(glslang_shader_parse(shaders[i], &inputs[i]));
        glslang_program_add_shader(program, shaders[i]);
    }
    cr_assert(glslang_program_link(program, 0));
    for (size_t i = 0; i < 2; i++) {
        glslang_program_SPIRV_generate(program, inputs[i].stage);
        cr_assert(has_word(program, names[i]) && !has_word(program, names[1 - i]));
    }
    glslang_program_delete(program);
    glslang_shader_delete(shaders[0]);
    glslang_shader_delete(shaders[1]);
}

static int includes_held;
static bool may_include;

static glsl_include_result_t *include(void *user, const char *name, const char *includer, size_t depth)
{
    (void)name, (void)includer, (void)depth;
    cr_assert(may_include, "a callback was called after parsing");
    includes_held++;
    return user;
}

static int free_include(void *user, glsl_include_result_t *result)
{
    cr_assert_eq(user, result);
    return includes_held--;
}

static glslang_input_t including(glsl_include_result_t *header)
{
    glslang_input_t input = input_of(
        GLSLANG_STAGE_FRAGMENT, "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"gain.h\"\n"
                                "layout(location = 0) out int x; void main() { x = GAIN * SCALE; }\n");
    input.callbacks = (glsl_include_callbacks_t){NULL, include, free_include};
    input.callbacks_ctx = header;
    may_include = true;
    return input;
}

static void fail_include(void)
{
    glslang_input_t input = including(&(glsl_include_result_t){NULL, "why not", 3});
    glslang_shader_t *shader = glslang_shader_create(&input);
    cr_assert_not(glslang_shader_preprocess(shader, &input));
    cr_assert(strstr(glslang_shader_get_info_log(shader), "gain.h: why\n"));
    cr_assert_eq(includes_held, 0);
    glslang_shader_delete(shader);
}

Test(glslang, a_failing_callback_gives_its_reason)
{
    run_without_leaks(fail_include);
}

/* Generating with debug information compiles again, which must replay the include. */
static bool build_with_debug_information(void)
{
    glslang_input_t input = including(&(glsl_include_result_t){"gain.h", "#define GAIN 3001\n", 18});
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_shader_set_preamble(shader, "#define SCALE 7");
    bool has_built = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    may_include = false;
    glslang_program_add_shader(program, shader);
    has_built = has_built && glslang_program_link(program, 0) && glslang_program_map_io(program);
    if (has_built) {
        glslang_program_set_source_file(program, input.stage, "a.f");
        glslang_program_SPIRV_generate_with_options(program, input.stage,
                                                    &(glslang_spv_options_t){.generate_debug_info = true});
        has_built = !glslang_program_SPIRV_get_messages(program);
        cr_assert_eq(has_word(program, &(uint32_t){21007}) && has_word(program, "a.f"), has_built);
    }
    cr_assert_eq(includes_held, 0);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return has_built;
}

Test(glslang, running_out_of_memory_is_reported)
{
    starve(build_with_debug_information);
}
