/* The support layer, and the encoding of constants. */
#include <criterion/criterion.h>
#include <math.h>

#include "ast/constant.h"
#include "support/context.h"
#include "support/suggestion.h"

static Context context;
static jmp_buf unwind;

static void start(void)
{
    context_start(&context, &unwind);
}

static void finish(void)
{
    context_release(&context);
    cr_assert_eq(context.bytes_held, 0);
}

TestSuite(support, .init = start, .fini = finish);

Test(support, an_arena_is_zero_again_after_a_reset)
{
    memset(arena_allocate(&context.scratch, 5000), 0xff, 5000);
    arena_reset(&context.scratch);
    for (int i = 0; i < 1000; i++)
        cr_assert_eq(*arena_new(&context.scratch, uint64_t), 0);
}

Test(support, an_arena_unwinds_at_its_limit)
{
    if (setjmp(unwind) == UNWOUND_AT_MEMORY_LIMIT)
        return;
    arena_array(&context.arena, uint64_t, SIZE_MAX / 4);
    cr_assert_fail("the allocation returned");
}

Test(support, a_large_vector_gives_back_what_it_outgrows)
{
    Words words = {0};
    for (uint32_t i = 0; i < 1 << 22; i++)
        vector_push(&context.arena, &words, i);
    cr_assert_eq(words.items[123456], 123456);
    cr_assert_lt(context.bytes_held, 20 << 20);
}

Test(support, a_map_keeps_every_key_and_zero_too)
{
    Map map = {0};
    for (uint64_t i = 0; i < 1000; i++)
        map_slot(&context.arena, &map, i << 32)->number = i + 1;
    for (uint64_t i = 0; i < 1000; i++)
        cr_assert_eq(map_get(&map, i << 32).number, i + 1);
    cr_assert_eq(map_get(&map, 7).number, 0);
}

Test(support, equal_names_are_one_pointer)
{
    Name *first = name_of(&context, "name0");
    for (int i = 1; i < 5000; i++)
        cr_assert_neq(name_format(&context, "name%d", i), first);
    cr_assert_eq(name_intern(&context, "name0 and more", 5), first);
}

Test(support, a_name_is_the_same_whatever_follows_it)
{
    static const char text[] = "abcdefghijklmnopqrstuvwxyz_0123456789";
    const Name *shorter = NULL;
    for (size_t length = 0; length < sizeof text; length++) {
        Name *name = name_intern_within(&context, text, length, text + sizeof text);
        cr_assert_neq(name, shorter);
        cr_assert_eq(strlen(name->text), length);
        cr_assert_eq(name_intern_within(&context, text, length, text + length), name);
        cr_assert_eq(name_format(&context, "%.*s", (int)length, text), name);
        shorter = name;
    }
    cr_assert_eq(name_join(&context, name_of(&context, "a"), "::", name_of(&context, "b")), name_of(&context, "a::b"));
}

Test(support, literals_round_to_the_nearest_double)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"0.1", 0.1},
                 {"1.5e-2", 1.5e-2},
                 {".3E+25", .3e25},
                 {"4.9e-324", 4.9e-324},
                 {"0x1.8p1", 3},
                 {"1e999", INFINITY},
                 {"3.14159265358979323846264", 3.14159265358979323846264}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(text_to_double(cases[i].text, strlen(cases[i].text)), cases[i].value, "%s", cases[i].text);
}

Test(support, json_strings_stay_text)
{
    Text text = {.arena = &context.arena};
    text_append_json(&text, "a\"\\\n\xc3\xa9\xff\xed\xa0");
    cr_assert_str_eq(text_string(&text), "\"a\\\"\\\\\\u000a\xc3\xa9\\ufffd\\ufffd\\ufffd\"");
}

Test(support, a_suggestion_is_near_or_absent)
{
    Suggestion near = {.typed = "normailze"}, far = {.typed = "xy"};
    const char *words[] = {"normal", "normalize", "xz"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        suggestion_consider(&near, words[i]);
        suggestion_consider(&far, words[i]);
    }
    cr_assert_str_eq(near.best, "normalize");
    cr_assert_null(far.best);
}

Test(constant, every_half_survives_a_round_trip)
{
    for (uint64_t bits = 0; bits <= 0xffff; bits++) {
        Constant value = constant_from_bits(SCALAR_FLOAT16, bits);
        if (!isnan(value.real) && constant_bits(value) != bits)
            cr_assert_fail("%04x", (unsigned)bits);
    }
    cr_assert_eq(constant_from_bits(SCALAR_FLOAT16, 0xc100).real, -2.5);
    cr_assert_eq(constant_from_bits(SCALAR_FLOAT_E4M3, 0x7e).real, 448);
}

Test(constant, conversions_wrap_or_saturate)
{
    cr_assert_eq(constant_integer(SCALAR_INT8, 200).integer, -56);
    cr_assert_eq(constant_convert(constant_real(SCALAR_FLOAT, -2.9), SCALAR_INT).integer, -2);
    cr_assert_eq(constant_convert(constant_real(SCALAR_FLOAT, 1e30), SCALAR_INT).integer, INT32_MAX);
    cr_assert_eq(constant_convert(constant_integer(SCALAR_INT, UINT64_MAX), SCALAR_UINT).natural, UINT32_MAX);
}
