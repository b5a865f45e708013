/* The public API. */
#include <criterion/criterion.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/compile.h"

static const char glsl[] = "#version 450\n"
                           "layout(location = 2) in vec2 uv;\n"
                           "layout(location = 0) out vec4 color;\n"
                           "layout(set = 1, binding = 3) uniform sampler2D maps[4];\n"
                           "layout(binding = 0, row_major) uniform Scene { float gain; mat3x2 warp; } scene;\n"
                           "layout(constant_id = 7) const float bias = 1.25e-22;\n"
                           "void main() { color = texture(maps[1], scene.warp * vec3(uv, bias)) * scene.gain; }\n";

static bool same_words(const shc_result *one, const shc_result *other)
{
    const shc_module *left = shc_result_module(one, 0), *right = shc_result_module(other, 0);
    return left && right && left->word_count == right->word_count &&
           memcmp(left->words, right->words, left->word_count * sizeof *left->words) == 0;
}

Test(library, compiles_for_vulkan_with_no_options)
{
    shc_result *result = shc_compile(NULL, &(shc_source){"a.frag", glsl, sizeof glsl - 1}, 1);
    const shc_module *module = shc_result_module(result, 0);
    cr_assert_eq(module->stage, SHC_STAGE_FRAGMENT);
    cr_assert_eq(module->words[0], 0x07230203);
    cr_assert_eq(module->words[2], 0, "the generator is tool 0");
    cr_assert_null(shc_result_module(result, 1));
    cr_assert_null(shc_result_diagnostic(result, 0));
    shc_result_free(result);
}

Test(library, a_borrowed_source_gives_the_same_module)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLC);
    shc_result *copied = shc_compile(options, &(shc_source){"a.frag", glsl, sizeof glsl - 1}, 1);
    shc_options_borrow_sources(options);
    shc_result *borrowed = shc_compile(options, &(shc_source){"a.frag", glsl, sizeof glsl - 1}, 1);
    cr_assert(same_words(copied, borrowed));
    shc_result_free(copied);
    shc_result_free(borrowed);
    shc_options_free(options);
}

Test(library, a_source_states_its_stage_and_need_not_end_in_a_zero)
{
    const char *text = "void main() {} and more";
    shc_result *result = shc_compile(NULL, &(shc_source){"x", text, 14, SHC_STAGE_VERTEX, SHC_LANGUAGE_HLSL}, 1);
    cr_assert_eq(shc_result_module(result, 0)->stage, SHC_STAGE_VERTEX);
    shc_result_free(result);
}

Test(library, a_diagnostic_has_the_chain_of_macros_that_led_to_it)
{
    shc_result *result = compile_text("-V", "a.frag",
                                      "#version 450\n#define ONE 1\n#define INNER(x) (x + missing)\n"
                                      "#define MIDDLE(x) ONE + INNER(x) + ONE\n#define OUTER MIDDLE(2)\n"
                                      "void main() { OUTER; }\n");
    const shc_diagnostic *note = shc_result_diagnostic(result, 0)->origin;
    for (int line = 5; line >= 3; line--, note = note->note)
        cr_assert_eq(note->line, line);
    cr_assert_null(note);
    shc_result_free(result);
}

Test(library, diagnostics_have_their_place_and_macro)
{
    shc_result *result =
        compile_text("-V", "a.frag", "#version 450\n#define M missing\nvoid main() {\n  M;\n  other;\n}\n");
    const shc_diagnostic *first = shc_result_diagnostic(result, 0);
    cr_assert_eq(shc_result_status(result), SHC_COMPILE_ERROR);
    cr_assert_null(shc_result_module(result, 0));
    cr_assert_str_eq(first->file, "a.frag");
    cr_assert(first->line == 4 && first->column == 3);
    cr_assert_str_eq(first->token, "missing");
    cr_assert_str_eq(first->source_line, "  M;");
    cr_assert_eq(first->origin->line, 2);
    cr_assert_eq(shc_result_diagnostic(result, 1)->line, 5);
    shc_result_free(result);
}

Test(library, bad_flags_are_explained_and_compile_nothing)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    const char *error = shc_options_add(options, (const char *[]){"-V", "--target-evn"}, 2);
    cr_assert(strstr(error, "did you mean '--target-env'"), "%s", error);
    shc_result *result = shc_compile(options, &(shc_source){"a.frag", glsl, sizeof glsl - 1}, 1);
    shc_options_free(options);
    cr_assert_eq(shc_result_status(result), SHC_USAGE_ERROR);
    cr_assert(strstr(shc_result_diagnostic(result, 0)->message, "--target-evn"));
    shc_result_free(result);
}

static bool serve_header(void *user, const shc_include *include, shc_source *found)
{
    ++*(int *)user;
    found->text = "#pragma once\nstatic const float half_gain = 0.5;\n";
    found->length = strlen(found->text);
    return strcmp(include->name, "gain.h") == 0 && strcmp(include->includer, "a.frag") == 0;
}

Test(library, includes_come_from_the_callback)
{
    const char *text = "#include \"gain.h\"\n#include <gain.h>\nfloat main() : SV_Target { return half_gain; }\n";
    shc_source source = {"a.frag", text, strlen(text)};
    shc_options *options = options_from("-V -D");
    shc_result *without = shc_compile(options, &source, 1);
    int calls = 0;
    shc_options_set_includer(options, serve_header, &calls);
    shc_result *with = shc_compile(options, &source, 1);
    cr_assert_eq(shc_result_status(without), SHC_COMPILE_ERROR);
    cr_assert_eq(shc_result_status(with), SHC_OK);
    cr_assert_eq(calls, 2);
    cr_assert_str_eq(shc_result_dependency(with, 1), "gain.h");
    cr_assert_null(shc_result_dependency(with, 2));
    shc_result_free(without);
    shc_result_free(with);
    shc_options_free(options);
}

Test(library, reflection_describes_the_interface)
{
    shc_result *result = compile_well("-V", "a.frag", glsl);
    const shc_reflection *reflection = shc_result_reflection(result, 0);
    const shc_variable *maps = reflection->descriptors, *warp = maps->next->members->next;
    cr_assert_str_eq(maps->descriptor_type, "combined_image_sampler");
    cr_assert(maps->set == 1 && maps->binding == 3 && maps->dimensions[0] == 4);
    cr_assert_str_eq(warp->type, "mat3x2");
    cr_assert(warp->offset == 16 && warp->matrix_stride == 16 && warp->row_major && warp->size == 32);
    cr_assert_eq(reflection->specialization_constants->constant_id, 7);
    cr_assert_eq(reflection->entry_points->inputs->location, 2);
    shc_result_free(result);
}

Test(library, the_hosts_locale_changes_nothing)
{
    shc_result *plain = compile_well("-V -i", "a.frag", glsl);
    char folder[] = "/tmp/shc-locale-XXXXXX", command[128];
    cr_assert_not_null(mkdtemp(folder));
    /* NOLINTBEGIN(cert-env33-c,concurrency-mt-unsafe): each test is a process of its own */
    snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 %s/de_DE 2>/dev/null", folder);
    bool has_locale = system(command) == 0 && setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_ALL, "de_DE");
    snprintf(command, sizeof command, "rm -r %s", folder);
    cr_assert_eq(system(command), 0);
    if (!has_locale)
        cr_skip_test("localedef cannot build de_DE");
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    /* NOLINTEND(cert-env33-c,concurrency-mt-unsafe) */
    shc_result *german = compile_well("-V -i", "a.frag", glsl);
    cr_assert(same_words(plain, german));
    cr_assert_str_eq(shc_result_text(german, SHC_TEXT_TREE, 0), shc_result_text(plain, SHC_TEXT_TREE, 0));
    cr_assert(strstr(shc_result_text(german, SHC_TEXT_REFLECTION, 0), "\"default\": 1.2"));
    shc_result_free(plain);
    shc_result_free(german);
}
