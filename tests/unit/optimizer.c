/* shc_specialize, and how the optimizer scales. */
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/compile.h"
#include "tests/unit/memory.h"

static const char ubershader[] = "#version 450\n"
                                 "layout(binding = 0) buffer Io { uint io[]; };\n"
                                 "layout(binding = 1) buffer Extra { uint extra[]; };\n"
                                 "layout(constant_id = 0) const bool has_extra = true;\n"
                                 "layout(constant_id = 1) const uint step = 1u;\n"
                                 "struct Sum { uvec2 parts; float scale[2]; };\n"
                                 "uint total(uint count) {\n"
                                 "    Sum sum = Sum(uvec2(0), float[](1.0, 2.0));\n"
                                 "    for (uint i = 0u; i < count; i++) {\n"
                                 "        switch (io[i]) { case 2u: continue; case 9u: return 0u; }\n"
                                 "        sum.parts.y += io[i] * (step + 1u) * uint(sum.scale[i & 1u]);\n"
                                 "    }\n"
                                 "    return sum.parts.y;\n"
                                 "}\n"
                                 "void main() { io[0] = total(io[4]); if (has_extra) io[0] += extra[0]; }\n";

static const shc_specialization lean[] = {{0, false}, {1, 4}};

static shc_result *specialize(const uint32_t *words, size_t count)
{
    return shc_specialize(NULL, words, count, lean, sizeof lean / sizeof *lean);
}

Test(optimizer, specializes_a_module_plain_or_optimized)
{
    const char *const flags[] = {"-V", "-V -O", "-V -gVS"};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        shc_result *source = compile_well(flags[i], "a.comp", ubershader);
        const shc_module *module = shc_result_module(source, 0);
        shc_result *result = specialize(module->words, module->word_count);
        cr_assert_eq(shc_result_status(result), SHC_OK);
        cr_assert_eq(shc_result_module(result, 0)->stage, SHC_STAGE_COMPUTE);
        cr_assert_lt(shc_result_module(result, 0)->word_count, module->word_count);
        shc_result_free(source);
        uint32_t buffer[] = {0, 1, 2, 3, 4};
        const char *failure = device_compute(module_of(result), buffer, sizeof buffer / sizeof *buffer);
        cr_assert_null(failure, "%s", failure);
        cr_assert_eq(buffer[0], 40);
        shc_result_free(result);
    }
}

Test(optimizer, reflection_lists_a_removed_resource_as_unused)
{
    shc_result *result = compile_well("-V --specialize 0=false", "a.comp", ubershader);
    const shc_variable *io = shc_result_reflection(result, 0)->descriptors;
    cr_assert(io->is_used);
    cr_assert_eq(io->next->binding, 1);
    cr_assert_not(io->next->is_used);
    shc_result_free(result);
}

Test(optimizer, keeps_a_capability_that_only_a_removed_one_declared)
{
    enum { FIRST_INSTRUCTION = 5, OP_CAPABILITY = 2 << 16 | 17, SHADER = 1, CLIP_DISTANCE = 32 };
    shc_result *source = compile_well("-V", "a.vert", "#version 450\nvoid main() {}\n");
    const shc_module *module = shc_result_module(source, 0);
    uint32_t words[256];
    cr_assert_leq(module->word_count, sizeof words / sizeof *words);
    memcpy(words, module->words, module->word_count * sizeof *words);
    cr_assert_eq(words[FIRST_INSTRUCTION + 1], SHADER);
    words[FIRST_INSTRUCTION + 1] = CLIP_DISTANCE;
    shc_result *result = shc_specialize(NULL, words, module->word_count, NULL, 0);
    cr_assert_eq(shc_result_status(result), SHC_OK);
    const uint32_t *first = shc_result_module(result, 0)->words + FIRST_INSTRUCTION;
    cr_assert_eq(first[0], OP_CAPABILITY);
    cr_assert_eq(first[1], SHADER);
    cr_assert_neq(first[2], OP_CAPABILITY);
    shc_result_free(result);
    shc_result_free(source);
}

Test(optimizer, a_string_ends_at_its_zero_whatever_pads_it)
{
    const uint32_t main_word = 'm' | 'a' << 8 | 'i' << 16 | 'n' << 24, padding = 0x7f000000;
    shc_result *source =
        compile_well("-V", "a.vert", "#version 450\nlayout(location = 0) out float x;\nvoid main() { x = 1.0; }\n");
    const shc_module *module = shc_result_module(source, 0);
    uint32_t words[256];
    cr_assert_leq(module->word_count, sizeof words / sizeof *words);
    for (size_t at = 0; at < module->word_count; at++)
        words[at] = module->words[at] | (at && module->words[at - 1] == main_word ? padding : 0);
    shc_result *clean = shc_specialize(NULL, module->words, module->word_count, NULL, 0);
    shc_result *padded = shc_specialize(NULL, words, module->word_count, NULL, 0);
    const shc_module *expected = shc_result_module(clean, 0), *found = shc_result_module(padded, 0);
    cr_assert_eq(found->word_count, expected->word_count);
    for (size_t at = 1; at < found->word_count; at++)
        cr_assert_eq(found->words[at] & ~(found->words[at - 1] == main_word ? padding : 0), expected->words[at]);
    shc_result_free(padded);
    shc_result_free(clean);
    shc_result_free(source);
}

static size_t count_readings(const uint32_t *words, size_t word_count)
{
    shc_result *result = shc_specialize(NULL, words, word_count, NULL, 0);
    cr_assert_eq(shc_result_status(result), SHC_OK);
    size_t count = shc_result_reflection(result, 0) != NULL;
    for (shc_text kind = SHC_TEXT_LISTING; kind <= SHC_TEXT_REFLECTION; kind++)
        count += shc_result_text(result, kind, 0) != NULL;
    shc_result_free(result);
    return count;
}

/* Each has an unknown opcode first, so the optimizer leaves it alone. */
Test(optimizer, only_a_well_formed_module_is_printed_and_reflected)
{
    enum { UNKNOWN = 1 << 16 | 0xfff0, BOOL = 2 << 16 | 20, VECTOR = 4 << 16 | 23, STRUCT = 3 << 16 | 30 };
    const uint32_t sound[] = {0x07230203, 0x10000, 0, 3, 0, UNKNOWN, BOOL, 1, STRUCT, 2, 1};
    const uint32_t circular[] = {0x07230203, 0x10000, 0, 3, 0, UNKNOWN, BOOL, 1, STRUCT, 2, 2};
    const uint32_t twice[] = {0x07230203, 0x10000, 0, 3, 0, UNKNOWN, BOOL, 1, STRUCT, 1, 1};
    const uint32_t sizeless[] = {0x07230203, 0x10000, 0, 3, 0, UNKNOWN, BOOL, 1, VECTOR - (1 << 16), 2, 1};
    const size_t length = sizeof sound / sizeof *sound;
    cr_assert_eq(count_readings(sound, length), 4);
    cr_assert_eq(count_readings(circular, length), 0);
    cr_assert_eq(count_readings(twice, length), 0);
    cr_assert_eq(count_readings(sizeless, length), 0);
    shc_result *cut = shc_specialize(NULL, sound, length - 1, NULL, 0);
    cr_assert_eq(shc_result_status(cut), SHC_COMPILE_ERROR);
    shc_result_free(cut);
}

Test(optimizer, a_module_that_is_cut_short_is_an_error)
{
    shc_result *source = compile_well("-V", "a.comp", ubershader);
    const shc_module *module = shc_result_module(source, 0);
    for (size_t count = 0; count < module->word_count; count++) {
        shc_result *result = specialize(module->words, count);
        cr_assert_eq(shc_result_status(result), SHC_COMPILE_ERROR, "at %zu words", count);
        cr_assert_not_null(strstr(shc_result_diagnostic(result, 0)->message, "malformed"));
        shc_result_free(result);
    }
    shc_result_free(source);
}

Test(optimizer, a_changed_word_gives_a_module_or_a_message)
{
    shc_result *source = compile_well("-V", "a.comp", ubershader);
    const shc_module *module = shc_result_module(source, 0);
    uint32_t *words = malloc(module->word_count * sizeof *words);
    cr_assert_not_null(words);
    memcpy(words, module->words, module->word_count * sizeof *words);
    const uint32_t changes[] = {1, UINT32_MAX, 2, 5, 1 << 16, UINT32_MAX << 16, 1U << 31};
    for (size_t at = 0; at < module->word_count; at++) {
        for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
            words[at] = module->words[at] + changes[i];
            shc_result *result = specialize(words, module->word_count);
            cr_assert_neq(!shc_result_module(result, 0), !shc_result_diagnostic(result, 0));
            shc_result_free(result);
        }
        words[at] = module->words[at];
    }
    free(words);
    shc_result_free(source);
}

static bool optimize_once(void)
{
    shc_options *options = shc_options_new(SHC_SYNTAX_GLSLANG);
    const char *const flags[] = {"-V", "-O"};
    bool is_done = options && !shc_options_add(options, flags, 2);
    shc_result *result =
        is_done ? shc_compile(options, &(shc_source){"a.comp", ubershader, sizeof ubershader - 1}, 1) : NULL;
    is_done = shc_result_status(result) == SHC_OK;
    shc_result_free(result);
    shc_options_free(options);
    return is_done;
}

Test(optimizer, survives_running_out_of_memory)
{
    starve(optimize_once);
}

Test(optimizer, stops_inlining_at_its_budget)
{
    enum { LEVELS = 40 };
    char text[LEVELS * 128 + 512];
    int length = sprintf(text, "Texture2D<float> maps[]; RWStructuredBuffer<float> io; groupshared float sums[9];\n"
                               "void f0(Texture2D<float> t, inout float sum) { sum += t[uint2(sum, 0)]; }\n");
    for (int level = 1; level < LEVELS; level++)
        length +=
            sprintf(text + length, "void f%d(Texture2D<float> t, inout float sum) { f%d(t, sum); f%d(t, sum); }\n",
                    level, level - 1, level - 1);
    sprintf(text + length, "[numthreads(1, 1, 1)] void main() { f%d(maps[io[0]], sums[io[1]]); }\n", LEVELS - 1);
    shc_result *result = compile_well("--dxc -spirv -T cs_6_0", "a.hlsl", text);
    cr_assert_lt(shc_result_module(result, 0)->word_count, 1000000);
    shc_result_free(result);
}

Test(optimizer, many_entry_points_set_only_the_statics_that_they_use)
{
    enum { ENTRIES = 500, STATICS = 2000 };
    char *text = malloc((ENTRIES + STATICS) * 100);
    cr_assert_not_null(text);
    int length = sprintf(text, "RWStructuredBuffer<uint> io : register(u0); static uint s0 = io[2];\n");
    for (int index = 1; index < STATICS; index++)
        length += sprintf(text + length, "static uint s%d = s%d + io[1];\n", index, index / 2);
    for (int index = ENTRIES; index--;)
        length +=
            sprintf(text + length, "[shader(\"compute\")] [numthreads(1, 1, 1)] void main%.0d() { io[0] = s%d; }\n",
                    index, index + 9);
    shc_result *result = compile_well("--dxc -spirv -T lib_6_3", "a.hlsl", text);
    free(text);
    uint32_t buffer[] = {0, 1, 2};
    const char *failure = device_compute(module_of(result), buffer, sizeof buffer / sizeof *buffer);
    cr_assert_null(failure, "%s", failure);
    cr_assert_eq(buffer[0], 6);
    shc_result_free(result);
}

Test(optimizer, keeps_variables_in_memory_rather_than_make_too_many_phis)
{
    enum { CASES = 600 };
    char *text = malloc(CASES * 100 + 200);
    cr_assert_not_null(text);
    int length = sprintf(text, "RWStructuredBuffer<uint> io : register(u0);\n[numthreads(1, 1, 1)] void main() {\n"
                               "RWStructuredBuffer<uint> copy = io;\n");
    for (int index = 0; index < CASES; index++)
        length += sprintf(text + length, "uint v%d = 1;\n", index);
    length += sprintf(text + length, "switch (copy[1]) {\n");
    for (int index = 0; index < CASES; index++)
        length += sprintf(text + length, "case %d: v%d = copy[2]; break;\n", index, index);
    length += sprintf(text + length, "}\ncopy[0] = 0");
    for (int index = 0; index < CASES; index++)
        length += sprintf(text + length, " + v%d", index);
    sprintf(text + length, "; }\n");
    shc_result *result = compile_well("--dxc -spirv -T cs_6_0", "a.hlsl", text);
    free(text);
    cr_assert_lt(shc_result_module(result, 0)->word_count, 100 * CASES);
    shc_result_free(result);
}
