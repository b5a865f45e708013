/* Shaders too large to keep as files: SPIR-V's universal limits, and what must work just inside them. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/compile.h"

/* `before`, then `count` times `repeated` with # as the number of the turn and $ as the next, then `after`. */
static char *repeat(const char *before, const char *repeated, int count, const char *after)
{
    static const char head[] = "#version 450\nlayout(binding = 0) buffer Data { uint words[]; };\n";
    size_t size = sizeof head + strlen(before) + strlen(repeated) * 6 * count + strlen(after);
    char *text = malloc(size);
    cr_assert_not_null(text);
    size_t length = snprintf(text, size, "%s%s", head, before);
    for (int turn = 0; turn < count; turn++)
        for (const char *at = repeated; *at; at++)
            length += strchr("#$", *at) ? snprintf(text + length, size - length, "%d", turn + (*at == '$'))
                                        : snprintf(text + length, size - length, "%c", *at);
    snprintf(text + length, size - length, "%s", after);
    return text;
}

static void expect_limit(char *text, const char *limit)
{
    shc_result *result = compile_text("-V --keep-uncalled", "large.comp", text);
    cr_assert_not_null(shc_result_diagnostic(result, 0));
    const char *message = shc_result_diagnostic(result, 0)->message;
    cr_expect_not_null(strstr(message, limit), "%s", message);
    shc_result_free(result);
    free(text);
}

static void expect_word(const char *flags, char *text, uint32_t expected)
{
    uint32_t buffer[2] = {0, 7};
    compile_and_run(flags, "large.comp", text, buffer, 2);
    cr_expect_eq(buffer[0], expected);
    free(text);
}

Test(codegen, refuses_too_many_parameters)
{
    expect_limit(repeat("void wide(", "int p#, ", 255, "int last) {}\nvoid main() {}"), "255 parameters");
}

Test(codegen, refuses_too_many_cases)
{
    expect_limit(repeat("void main() { switch (words[1]) {", "case #u:", 16384, "break; } }"), "16383 cases");
}

Test(codegen, refuses_too_many_members)
{
    expect_limit(repeat("struct Wide {", "int m#;", 16384, "};\nvoid main() { Wide wide; wide.m0 = 1; }"),
                 "16383 members");
}

Test(codegen, refuses_too_long_an_instruction)
{
    expect_limit(repeat("const uint table[] = {", "#u,", 65535, "};\nvoid main() { words[0] = table[words[1]]; }"),
                 "65535 words");
}

Test(codegen, refuses_too_deep_a_chain_of_branches)
{
    expect_limit(repeat("void main() {", "if (words[1] == #u) words[0] = 1u; else\n", 1024, "; }"), "1023 nested");
}

Test(codegen, runs_a_long_chain_of_specialization_constants)
{
    expect_word("-V",
                repeat("layout(constant_id = 0) const uint k0 = 1u;\n", "const uint k$ = k# + 1u;\n", 2000,
                       "void main() { words[0] = k2000; }"),
                2001);
}

Test(codegen, refuses_too_deep_a_chain_of_local_specialization_constants)
{
    expect_limit(repeat("layout(constant_id = 0) const uint k0 = 1u;\nvoid main() {", "const uint k$ = k# + 1u;\n",
                        2000, "words[0] = k2000; }"),
                 "limit of 768");
}

Test(codegen, runs_a_long_chain_of_operators)
{
    expect_word("-V", repeat("void main() { uint x = words[1]; words[0] = x", " + x", 2000, "; }"), 7 * 2001);
}

Test(codegen, continues_source_text_that_passes_one_instruction)
{
    char *text =
        repeat("", "// line # of a comment that is there to be long\n", 12000, "void main() { words[0] = 5u; }");
    shc_result *result = compile_well("-V -g", "large.comp", text);
    DeviceModule module = module_of(result);
    enum { HEADER_WORDS = 5, SOURCE_CONTINUED = 2 };
    int continued = 0;
    for (size_t at = HEADER_WORDS; at < module.word_count; at += module.words[at] >> 16)
        continued += (module.words[at] & 0xFFFF) == SOURCE_CONTINUED;
    cr_expect_eq(continued, 2);
    shc_result_free(result);
    expect_word("-V -gVS", text, 5);
}
