/* Types: their names, their equality, and searches of nested structs. */
#include <criterion/criterion.h>

#include "ast/type.h"
#include "support/context.h"

static Context context;
static jmp_buf unwind;

static void start(void)
{
    context_start(&context, &unwind);
}

static void stop(void)
{
    context_release(&context);
}

TestSuite(type, .init = start, .fini = stop);

/* A struct of `count` members, all of type `filler` but the last. */
static const Type *struct_of(const char *name, uint32_t count, const Type *filler, const Type *last)
{
    Record *record = arena_new(&context.arena, Record);
    record->name = name_of(&context, name);
    for (uint32_t index = 0; index < count; index++) {
        Member member = {name_format(&context, "m%u", index), index + 1 < count ? filler : last, TEMPORARY};
        vector_push(&context.arena, &record->members, member);
    }
    return type_of_record(&context.arena, TYPE_STRUCT, record);
}

static const Type *doubling(uint32_t levels, const Type *leaf)
{
    for (uint32_t level = 0; level < levels; level++)
        leaf = struct_of("Pair", 2, leaf, leaf);
    return leaf;
}

Test(type, each_language_spells_a_matrix_array_its_own_way)
{
    const Type *type = type_array(&context.arena, type_array(&context.arena, type_matrix(SCALAR_FLOAT, 2, 3), 4), 0);
    cr_assert_str_eq(type_glsl_spelling(&context.arena, type), "mat2x3[][4]");
    cr_assert_str_eq(type_hlsl_spelling(&context.arena, type), "float2x3[][4]");
}

Test(type, a_mangled_struct_lists_its_members)
{
    Text text = {.arena = &context.arena};
    type_mangle(&text, struct_of("Ray", 2, type_vector(SCALAR_FLOAT, 3), type_scalar(SCALAR_UINT)));
    cr_assert_str_eq(text_string(&text), "struct-Ray-vf3-u11;");
}

Test(type, structs_are_equal_by_name_and_members)
{
    const Type *real = type_scalar(SCALAR_FLOAT);
    const Type *type = struct_of("A", 2, real, real);
    cr_assert(type_equal(type, struct_of("A", 2, real, real)));
    cr_assert_not(type_equal(type, struct_of("B", 2, real, real)));
    cr_assert_not(type_equal(type, struct_of("A", 2, real, type_scalar(SCALAR_INT))));
}

Test(type, a_struct_that_doubles_is_counted_compared_and_searched_once_per_level)
{
    const Type *type = doubling(100, type_scalar(SCALAR_FLOAT));
    cr_assert_eq(type_scalar_count(type), UINT32_MAX);
    cr_assert(type_equal(type, doubling(100, type_scalar(SCALAR_FLOAT))));
    cr_assert_not(type_contains_opaque(type));
    cr_assert(type_contains_scalar(type, SCALAR_FLOAT));
}

Test(type, repeated_searches_of_a_large_struct_agree)
{
    const Type *type = struct_of("Wide", 200, type_scalar(SCALAR_FLOAT), type_bare(TYPE_RAY_QUERY));
    for (int round = 0; round < 2; round++) {
        cr_assert(type_contains_opaque(type));
        for (Scalar scalar = SCALAR_BOOL; scalar < SCALAR_COUNT; scalar++)
            cr_assert_eq(type_contains_scalar(type, scalar), scalar == SCALAR_FLOAT);
    }
}
