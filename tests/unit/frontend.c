/* Files as people save them, versions, and the front end's limits. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/preprocess/plain.h"
#include "frontend/word.h"
#include "support/limits.h"
#include "tests/unit/compile.h"

static const char glsl_start[] = "#version 450\nlayout(location = 0) in float v; layout(location = 0) out float x;\n"
                                 "#define F(a) a\nvoid main() {\n";
static const char hlsl_start[] = "#define F(a) a\nvoid main(float v : V, out float x : SV_Target) {\n";

static const struct {
    const char *flags;
    const char *name;
    const char *start;
} languages[] = {{"-V", "x.frag", glsl_start}, {"-V -e main", "x.frag.hlsl", hlsl_start}};

/* `before`, then `opening` and `closing` that many times around `middle`, then `after`. */
typedef struct Nest {
    const char *before, *opening, *middle, *closing, *after;
} Nest;

static char *append(char *end, const char *text, size_t times)
{
    for (size_t length = strlen(text); times--; end += length)
        memcpy(end, text, length + 1);
    return end;
}

static shc_result *compile_nest(size_t language, Nest nest, size_t times)
{
    char *text = calloc(times * (strlen(nest.opening) + strlen(nest.closing)) + 1000, 1);
    cr_assert_not_null(text);
    char *end = append(append(text, languages[language].start, 1), nest.before, 1);
    end = append(append(append(end, nest.opening, times), nest.middle, 1), nest.closing, times);
    append(append(end, nest.after, 1), "\n}\n", 1);
    shc_result *result = compile_text(languages[language].flags, languages[language].name, text);
    free(text);
    return result;
}

static void expect_message(shc_result *result, const char *words, int32_t line)
{
    const shc_diagnostic *first = shc_result_diagnostic(result, 0);
    cr_assert_not_null(first, "nothing says '%s'", words);
    cr_expect_not_null(strstr(first->message, words), "'%s' lacks '%s'", first->message, words);
    cr_expect(!line || first->line == line, "'%s' is on line %d", words, (int)first->line);
    shc_result_free(result);
}

static void expect_module(shc_result *result, const char *what)
{
    const shc_diagnostic *first = shc_result_diagnostic(result, 0);
    cr_expect_not_null(shc_result_module(result, 0), "%s: %s", what, first ? first->message : "");
    shc_result_free(result);
}

Test(frontend, nesting_compiles_near_its_limit_and_is_refused_past_it)
{
    static const Nest nests[] = {
        {"x = ", "(", "v", ")", ";"},
        {"x = ", "- ", "v", "", ";"},
        {"x = ", "v < 1.0 ? v : ", "v", "", ";"},
        {"x = ", "v + (", "v", ")", ";"},
        {"x = ", "abs(", "v", ")", ";"},
        {"", "x = ", "v", "", ";"},
        {"", "{", "x = v;", "}", ""},
        {"", "if (v < 1.0) ", "x = v;", "", ""},
        {"x = ", "F(", "v", ")", ";"},
        {"", "#if 1\n", "x = v;\n", "#endif\n", ""},
        {"#if ", "(", "1", ")", "\nx = v;\n#endif"},
    };
    for (size_t language = 0; language < 2; language++) {
        for (size_t index = 0; index < sizeof nests / sizeof *nests; index++) {
            expect_module(compile_nest(language, nests[index], LIMIT_NESTING - 8), nests[index].opening);
            expect_message(compile_nest(language, nests[index], LIMIT_NESTING + 8), "limit of 256", 0);
        }
    }
}

Test(frontend, chains_are_long_and_not_deep)
{
    for (size_t language = 0; language < 2; language++) {
        expect_module(compile_nest(language, (Nest){"x = ", "v * v + ", "v", "", ";"}, 5000), "a sum");
        expect_module(compile_nest(language, (Nest){"", "if (v < 1.0) x = v; else ", "x = v;", "", ""}, 900),
                      "else if");
    }
}

Test(frontend, a_token_has_a_limit)
{
    Nest name = {"float ", "a", "", "", ";"};
    expect_module(compile_nest(0, name, LIMIT_TOKEN_LENGTH), "a long name");
    expect_message(compile_nest(0, name, LIMIT_TOKEN_LENGTH + 1), "limit of 1024", 5);
}

static void check_scans_agree(const char *text, size_t length, bool crosses_lines)
{
    PlainToken fast, full;
    if (!scan_common(text, text + length, crosses_lines, &fast))
        return;
    scan_plain(text, text + length, crosses_lines, &full);
    if (fast.kind != full.kind || fast.gap != full.gap || fast.lexeme.start != full.lexeme.start ||
        fast.lexeme.end != full.lexeme.end)
        cr_assert_fail("the scans differ on '%s'", text);
}

Test(frontend, the_fast_scan_agrees_with_the_scanner)
{
    static const char *const starts[] = {
        "", " ", "\r\n\t", "a", "name_of_14_chs", "a_name_that_is_longer_than_one_load"};
    static const char *const ends[] = {"", "1 and enough text to load a name at once"};
    for (size_t around = 0; around < COUNT_OF(starts) * COUNT_OF(ends); around++) {
        for (int pair = 0; pair <= UINT16_MAX; pair++) {
            char text[128];
            char *end = append(text, starts[around / COUNT_OF(ends)], 1);
            *end++ = (char)(pair >> 8);
            *end++ = (char)pair;
            size_t length = (size_t)(append(end, ends[around % COUNT_OF(ends)], 1) - text);
            check_scans_agree(text, length, true);
            check_scans_agree(text, length, false);
        }
    }
}

Test(frontend, a_keyword_is_found_in_a_table_of_any_size)
{
    enum { MOST_ROWS = 100 };
    char rows[MOST_ROWS][16] = {""};
    for (int row = 0; row < MOST_ROWS; row++) /* three in a row share their first eight bytes */
        snprintf(rows[row], sizeof rows[row], "word%04d%d", row / 3, row % 3);
    for (size_t count = 1; count <= MOST_ROWS; count++)
        for (size_t row = 0; row < MOST_ROWS; row++)
            cr_assert_eq(keyword_find(rows, count, sizeof *rows, rows[row]), row < count ? rows[row] : NULL);
}

Test(frontend, each_kind_of_line_end_counts_as_one)
{
    static const char *const texts[] = {
        "#version 450\n#define A \\\n 1\n/*\n*/ // x\n#error here\n",
        "#version 450\r\n#define A \\\r\n 1\r\n/*\r\n*/ // x\r\n#error here\r\n",
        "#version 450\r#define A \\\r 1\r/*\r*/ // x\r#error here",
        "\xef\xbb\xbf#version 450\n\n\f\n// \xff\n\t\n#error here",
    };
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++)
        expect_message(compile_text("-V", "x.frag", texts[index]), "here", 6);
}

Test(frontend, a_look_alike_character_is_named)
{
    expect_message(compile_text("-V", "x.frag", "#version 450\nfloat\xc2\xa0x;"), "U+00A0, a no-break space", 2);
    expect_message(compile_text("-V", "x.frag.hlsl", "#include \xe2\x80\x9cx\xe2\x80\x9d"), "U+201C, a curly quote", 1);
    expect_message(compile_text("-V", "x.frag", "#version 450\nint caf\xc3\xa9;"), "U+00E9", 2);
    expect_message(compile_text("-V", "x.frag", "#version 450\nint caf\xe9;"), "0xE9", 2);
    expect_message(compile_text("-V", "x.frag.hlsl", "\xff\xfe#"), "UTF-16", 1);
}

Test(frontend, what_is_left_open_is_reported)
{
    expect_message(compile_text("-V", "x.frag", "#version 450\n/* open\n"), "inside a comment", 3);
    expect_message(compile_text("-V", "x.frag", "#version 450\n#if 0\n"), "missing #endif", 3);
    expect_message(compile_text("-V", "x.frag", "#version 450\n#define F(a)\nF(1,\n"), "never closed", 3);
    expect_message(compile_text("-V", "x.frag.hlsl", "string s = \"open;\n"), "inside a string", 1);
}

Test(frontend, a_version_must_suit_the_profile_the_stage_and_the_target)
{
    expect_message(compile_text("-V", "x.frag", "#version 451\nvoid main() {}"), "no version 451", 0);
    expect_message(compile_text("-V", "x.frag", "#version 310\nvoid main() {}"), "profile es", 0);
    expect_message(compile_text("-V", "x.frag", "#version 450 es\nvoid main() {}"), "only versions", 0);
    expect_message(compile_text("-V", "x.frag", "#version 130\nvoid main() {}"), "GLSL 140", 0);
    expect_message(compile_text("-V", "x.rgen", "#version 450\nvoid main() {}"), "GLSL 460", 0);
    expect_message(compile_text("-V", "x.frag", "\n#version 310 es\nvoid main() {}"), "first line", 2);
}

Test(frontend, a_syntax_error_names_the_extension_that_would_make_a_keyword)
{
    shc_result *result = compile_text("-V", "x.frag", "#version 450\nint64_t wide;");
    const shc_diagnostic *note = shc_result_diagnostic(result, 0)->note;
    cr_assert_not_null(note);
    cr_expect_not_null(strstr(note->message, "GL_ARB_gpu_shader_int64"), "%s", note->message);
    expect_message(result, "syntax error", 2);
}
