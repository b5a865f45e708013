/* Where errors point, and their fixes. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "tests/unit/compile.h"

/* Applies the first error's fix, after which the shader must compile. */
static void check_fix(const char *flags, const char *name, const char *text, const char *expected)
{
    shc_result *result = compile_text(flags, name, text);
    const shc_diagnostic *error = shc_result_diagnostic(result, 0);
    cr_assert_not_null(error->fix, "%s", error->message);
    cr_assert_null(shc_result_diagnostic(result, 1));
    cr_assert_str_eq(error->fix->path, name);
    char mended[256];
    snprintf(mended, sizeof mended, "%.*s%s%s", (int)error->fix->offset, text, error->fix->text,
             text + error->fix->offset + error->fix->length);
    cr_assert_not_null(strstr(mended, expected), "%s", mended);
    shc_result_free(result);
    shc_result_free(compile_well(flags, name, mended));
}

Test(diagnostics, a_fix_mends_the_error)
{
    check_fix("-V", "a.comp", "#version 450\nvoid main() {\nint a = 1 // one\n\na++; }", "= 1; // one");
    check_fix("-V", "a.comp", "#version 450\nvoid main() { int a = abs(1 ; }", "abs(1) ;");
    check_fix("-V", "a.comp", "#version 450\n#define ID(x) x\nvoid main() { int a = ID(1)\na++; }", "ID(1);");
    check_fix("-V", "a.comp", "#version 450\nvoid main() { int count = 1; cuont++; }", "count++");
    check_fix("-V -e main", "a.frag.hlsl", "float main() : SV_Target { float a = 1, b = a\r\nb = a; return b; }",
              "= a;\r\n");
}

Test(diagnostics, a_missing_semicolon_is_at_the_end_of_what_came_before)
{
    shc_result *result = compile_text("-V", "a.comp", "#version 450\nvoid main() {\nint a = 12\n\n  a++; }");
    const shc_diagnostic *error = shc_result_diagnostic(result, 0);
    cr_assert(error->line == 3 && error->column == 11);
    cr_assert(error->as_glslang->line == 5 && error->as_glslang->column == 3);
    cr_assert_str_eq(error->as_glslang->token, "a");
    shc_result_free(result);
}

Test(diagnostics, an_argument_of_a_macro_keeps_its_place)
{
    shc_result *result = compile_text(
        "-V", "a.comp", "#version 450\n#define ADD(a, b) a + b\nint x = ADD(1,\n  absent\n);\nvoid main() {}");
    const shc_diagnostic *error = shc_result_diagnostic(result, 0);
    cr_assert(error->line == 4 && error->column == 3);
    cr_assert_eq(error->as_glslang->line, 5);
    shc_result_free(result);
}

Test(diagnostics, endless_syntax_errors_reach_a_limit)
{
    static char text[32 + 300 * 12] = "#version 450\n";
    for (size_t i = 0, length = strlen(text); i < 300; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "int = = 1;\n");
    shc_result *result = compile_text("-V", "a.comp", text);
    cr_assert_not_null(strstr(shc_result_diagnostic(result, 200)->message, "too many syntax errors"));
    cr_assert_null(shc_result_diagnostic(result, 201));
    shc_result_free(result);
}
