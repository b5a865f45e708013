/* shc_index.h, as a program of its own would use it. tests/lsp/ covers what it finds in each kind of code. */
#include <criterion/criterion.h>
#include <string.h>

#include "driver/shc_index.h"
#include "tests/unit/memory.h"

static const char header[] = "float unused(float x) { return x * 2.0; }\n"
                             "// The sun.\n"
                             "layout(set = 1, binding = 2) uniform Sun { vec3 color; float power; } sun;\n";
static const char shader[] = "#version 450\n"
                             "#extension GL_GOOGLE_include_directive : require\n"
                             "#include \"sun.h\"\n"
                             "#if 0\n"
                             "left out\n"
                             "#endif\n"
                             "void main() { float a = max(1.0, sun.power); }\n";

static bool include(void *user, const shc_include *asked, shc_source *found)
{
    (void)user;
    *found = (shc_source){asked->name, header, strlen(header)};
    return true;
}

/* The cursor is just before `at`. */
static shc_result *analyze(shc_query_kind kind, const char *at, shc_memo *memo)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    shc_result *result = NULL;
    if (options && !shc_options_add(options, (const char *[]){"-V"}, 1)) {
        shc_options_set_includer(options, include, NULL);
        shc_query query = {.kind = kind, .offset = (size_t)(strstr(shader, at) - shader), .memo = memo};
        result = shc_analyze(NULL, options, &(shc_source){"a.frag", shader, strlen(shader)}, &query);
    }
    shc_options_free(options);
    return result;
}

static const shc_occurrence *use_of(const shc_result *result, const char *name)
{
    const shc_occurrence *occurrence;
    for (size_t i = 0; (occurrence = shc_result_occurrence(result, i)); i++)
        if (!occurrence->is_declaration && strcmp(occurrence->symbol->name, name) == 0)
            return occurrence;
    return NULL;
}

Test(index, diagnostics_alone_make_no_module_and_no_index)
{
    shc_result *result = analyze(SHC_QUERY_DIAGNOSTICS, "", NULL);
    cr_assert_eq(shc_result_status(result), SHC_OK);
    cr_assert_null(shc_result_module(result, 0));
    cr_assert_null(shc_result_symbol(result, 0));
    cr_assert_null(shc_result_candidates(result));
    shc_result_free(result);
}

Test(index, a_use_leads_to_its_declaration_and_its_placement)
{
    shc_result *result = analyze(SHC_QUERY_INDEX, "", NULL);
    const shc_occurrence *use = use_of(result, "power");
    cr_assert_str_eq(use->range.file, "a.frag");
    cr_assert_eq(shader + use->range.start, strstr(shader, "power"));
    cr_assert_eq(use->symbol->kind, SHC_SYMBOL_FIELD);
    cr_assert_str_eq(use->symbol->parent->name, "Sun");
    cr_assert_str_eq(use->symbol->name_range.file, "sun.h");
    cr_assert_eq(header + use->symbol->name_range.start, strstr(header, "power"));

    const shc_description *field = shc_result_describe(result, use->symbol);
    cr_assert_str_eq(field->declaration, "float power");
    cr_assert(field->placement->set == 1 && field->placement->binding == 2);
    cr_assert(field->placement->offset == 12 && field->placement->size == 4);
    cr_assert_str_eq(shc_result_describe(result, use_of(result, "sun")->symbol)->comment, "The sun.");

    const shc_range *inactive = shc_result_inactive_region(result, 0);
    cr_assert_eq(shader + inactive->start, strstr(shader, "left out"));
    cr_assert_eq(inactive->end - inactive->start, strlen("left out\n"));
    shc_result_free(result);
}

Test(index, candidates_are_what_could_stand_at_the_cursor)
{
    shc_result *result = analyze(SHC_QUERY_COMPLETION, "ower", NULL);
    const shc_candidates *members = shc_result_candidates(result);
    cr_assert_eq(members->count, 2);
    cr_assert_str_eq(members->symbols[0]->name, "color");
    cr_assert_eq(members->word.end - members->word.start, strlen("power"));
    shc_result_free(result);

    result = analyze(SHC_QUERY_CALL, "ower", NULL);
    const shc_candidates *overloads = shc_result_candidates(result);
    cr_assert_eq(overloads->argument, 1);
    cr_assert_str_eq(shc_result_describe(result, overloads->symbols[0])->declaration,
                     "genFType max(genFType, genFType)");
    shc_result_free(result);
}

Test(index, a_memo_leaves_out_an_unused_body_from_the_second_query_on)
{
    shc_memo *memo = shc_memo_new();
    for (int round = 0; round < 2; round++) {
        shc_result *result = analyze(SHC_QUERY_INDEX, "", memo);
        cr_assert_eq(shc_result_status(result), SHC_OK);
        cr_assert_eq(use_of(result, "x") != NULL, round == 0);
        shc_result_free(result);
    }
    shc_memo_free(memo);
}

static bool analyze_in_each_way(void)
{
    shc_memo *memo = shc_memo_new();
    bool has_worked = memo != NULL;
    for (shc_query_kind kind = SHC_QUERY_DIAGNOSTICS; kind <= SHC_QUERY_CALL; kind++) {
        shc_result *result = analyze(kind, "ower", memo);
        const shc_symbol *symbol = shc_result_symbol(result, 0);
        has_worked &=
            shc_result_status(result) != SHC_OUT_OF_MEMORY && (!symbol || shc_result_describe(result, symbol));
        shc_result_free(result);
    }
    shc_memo_free(memo);
    return has_worked;
}

Test(index, running_out_of_memory_leaks_nothing)
{
    starve(analyze_in_each_way);
}
