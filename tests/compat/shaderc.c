/* libshaderc under bad input and lack of memory. alike.c compares its ordinary behaviour with the original's. */
#include <criterion/criterion.h>
#include <string.h>

#include "driver/compat/shaderc/interface.h"
#include "tests/unit/memory.h"

static const char shader[] = "#version 450\n#pragma shader_stage(fragment)\n#include \"gain.h\"\n"
                             "layout(location = 0) out float x; void main() { x = GAIN * SCALE; }\n";
static int includes_held;

/* Gives `user`, whatever is asked for. */
static shaderc_include_result *resolve(void *user, const char *name, int type, const char *includer, size_t depth)
{
    (void)name, (void)type, (void)includer, (void)depth;
    includes_held += user != NULL;
    return user;
}

static void release(void *user, shaderc_include_result *result)
{
    cr_assert_eq(user, result);
    includes_held--;
}

static void expect_failure(shaderc_compilation_result_t result, shaderc_compilation_status status, const char *words)
{
    cr_assert_eq(shaderc_result_get_compilation_status(result), status);
    cr_assert(strstr(shaderc_result_get_error_message(result), words), "%s", shaderc_result_get_error_message(result));
    cr_assert_gt(shaderc_result_get_num_errors(result), 0);
    cr_assert_eq(shaderc_result_get_length(result), 0);
    cr_assert_eq(includes_held, 0);
    shaderc_result_release(result);
}

static void pass_nulls(void)
{
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_shader_kind kind = shaderc_vertex_shader;
    shaderc_compilation_status error = shaderc_compilation_status_compilation_error;
    expect_failure(shaderc_compile_into_spv(compiler, shader, 13, kind, NULL, NULL, NULL), error, "name is null");
    expect_failure(shaderc_compile_into_spv(compiler, NULL, 13, kind, "a", NULL, NULL), error, "text is null");
    expect_failure(shaderc_compile_into_spv(compiler, NULL, 0, kind, "a", NULL, NULL), error, "error");
    expect_failure(shaderc_compile_into_spv(compiler, "#version 450\n\xff\xfe", 15, kind, "a", NULL, NULL), error,
                   "a:2: error");
    expect_failure(shaderc_compile_into_spv(NULL, shader, 13, kind, "a", NULL, NULL),
                   shaderc_compilation_status_internal_error, "compiler is null");
    expect_failure(shaderc_assemble_into_spv(compiler, "", 0, NULL), shaderc_compilation_status_invalid_assembly,
                   "cannot assemble");
    shaderc_compiler_release(compiler);

    cr_assert_eq(shaderc_result_get_compilation_status(NULL), shaderc_compilation_status_null_result_object);
    cr_assert_str_eq(shaderc_result_get_error_message(NULL), "");
    cr_assert(!shaderc_result_get_bytes(NULL) && !shaderc_result_get_length(NULL));
    cr_assert(!shaderc_result_get_num_errors(NULL) && !shaderc_result_get_num_warnings(NULL));
    cr_assert_not(shaderc_parse_version_profile(NULL, NULL, NULL));
    shaderc_get_spv_version(NULL, NULL);
    shaderc_compile_options_set_invert_y(NULL, true);
    shaderc_compile_options_set_limit(NULL, 0, 1);
    shaderc_compile_options_set_binding_base(NULL, shaderc_uniform_kind_image, 1);
    shaderc_compile_options_add_macro_definition(NULL, "A", 1, NULL, 0);
    shaderc_compile_options_release(shaderc_compile_options_clone(NULL));
    shaderc_compile_options_release(NULL);
    shaderc_result_release(NULL);
    shaderc_compiler_release(NULL);
}

Test(shaderc, null_arguments_give_errors)
{
    run_without_leaks(pass_nulls);
}

static void fail_includes(void)
{
    shaderc_include_result *results[] = {NULL, &(shaderc_include_result){0},
                                         &(shaderc_include_result){"", 0, "why not", 3}};
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        shaderc_compile_options_set_include_callbacks(options, resolve, release, results[i]);
        expect_failure(
            shaderc_compile_into_spv(compiler, shader, strlen(shader), shaderc_fragment_shader, "a", "main", options),
            shaderc_compilation_status_compilation_error, i == 2 ? "gain.h: why\n" : "a:3: error: '#include'");
    }
    shaderc_compile_options_set_hlsl_register_set_and_binding(options, "t0", "first", "1");
    expect_failure(
        shaderc_compile_into_spv(compiler, shader, strlen(shader), shaderc_fragment_shader, "a", "main", options),
        shaderc_compilation_status_compilation_error, "expected a number, not 'first'");
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
}

Test(shaderc, failing_callbacks_and_bad_options_give_errors)
{
    run_without_leaks(fail_includes);
}

/* It either gives the right module, or says that memory ran out. */
static bool compile_to_assembly(void)
{
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t first = shaderc_compile_options_initialize();
    shaderc_compile_options_add_macro_definition(first, "SCALE", 5, "7", 1);
    shaderc_compile_options_set_limit(first, 0, 1);
    shaderc_include_result header = {"gain.h", 6, "#define GAIN 3\n", 15};
    shaderc_compile_options_set_include_callbacks(first, resolve, release, &header);
    shaderc_compile_options_t options = first ? shaderc_compile_options_clone(first) : NULL;
    shaderc_compilation_result_t result = NULL;
    if (compiler && options)
        result = shaderc_compile_into_spv_assembly(compiler, shader, strlen(shader), shaderc_glsl_infer_from_source,
                                                   "a", "main", options);
    bool has_compiled = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    if (has_compiled)
        cr_assert(strstr(shaderc_result_get_bytes(result), "OpConstant %float 21"));
    if (result && !has_compiled)
        expect_failure(result, shaderc_compilation_status_internal_error, "out of memory");
    else
        shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compile_options_release(first);
    shaderc_compiler_release(compiler);
    return has_compiled;
}

Test(shaderc, running_out_of_memory_is_reported)
{
    starve(compile_to_assembly);
}
