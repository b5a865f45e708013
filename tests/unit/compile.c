#include "tests/unit/compile.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

shc_options *options_from(const char *flags)
{
    char copy[512], *rest = NULL;
    const char *words[64];
    size_t count = 0;
    snprintf(copy, sizeof copy, "%s", flags);
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    bool is_dxc = count && strcmp(words[0], "--dxc") == 0, is_glslc = count && strcmp(words[0], "--glslc") == 0;
    size_t skipped = is_dxc || is_glslc;
    shc_options *options = shc_options_new(is_dxc ? SHC_SYNTAX_DXC : is_glslc ? SHC_SYNTAX_GLSLC : SHC_SYNTAX_GLSLANG);
    const char *error = shc_options_add(options, words + skipped, count - skipped);
    cr_assert_null(error, "%s", error);
    return options;
}

shc_result *compile_text(const char *flags, const char *name, const char *text)
{
    shc_options *options = options_from(flags);
    shc_result *result = shc_compile(options, &(shc_source){.name = name, .text = text, .length = strlen(text)}, 1);
    shc_options_free(options);
    return result;
}

shc_result *compile_well(const char *flags, const char *name, const char *text)
{
    shc_result *result = compile_text(flags, name, text);
    const shc_diagnostic *first = shc_result_diagnostic(result, 0);
    cr_assert_eq(shc_result_status(result), SHC_OK, "%s:%d: '%s' : %s", name, first->line, first->token,
                 first->message);
    return result;
}

DeviceModule module_of(const shc_result *result)
{
    const shc_module *module = shc_result_module(result, 0);
    cr_assert_not_null(module);
    return (DeviceModule){module->words, module->word_count};
}

void compile_and_run(const char *flags, const char *name, const char *text, uint32_t *buffer, size_t word_count)
{
    shc_result *result = compile_well(flags, name, text);
    const char *failure = device_compute(module_of(result), buffer, word_count);
    shc_result_free(result);
    cr_assert_null(failure, "%s: %s", name, failure);
}
