/* The bookkeeping of automatic bindings, and the buffer layouts of HLSL. */
#include "sema/slots.h"

#include <criterion/criterion.h>

#include "ast/layout.h"
#include "support/context.h"

static Context context;
static jmp_buf unwind;

static void start(void)
{
    context_start(&context, &unwind);
}

static void finish(void)
{
    context_release(&context);
}

TestSuite(bindings, .init = start, .fini = finish);

Test(bindings, a_run_takes_the_first_gap_that_holds_it)
{
    Slots slots = {.arena = &context.arena};
    cr_assert(slots_reserve(&slots, 0, 1, 1));
    cr_assert(slots_reserve(&slots, 0, 4, 2));
    cr_assert_not(slots_reserve(&slots, 0, 5, 1));
    cr_assert_eq(slots_take(&slots, 0, 0, 3), 6);
    cr_assert_eq(slots_take(&slots, 0, 0, 2), 2);
    cr_assert_eq(slots_take(&slots, 0, 0, 1), 0);
    cr_assert_eq(slots_take(&slots, 0, 0, 1), 9);
    cr_assert_eq(slots_take(&slots, 1, 0, 1), 0);
}

Test(bindings, a_shift_for_one_set_beats_a_later_one_for_all)
{
    Settings settings;
    settings_start(&settings);
    vector_push(&context.arena, &settings.shifts, (BindingShift){RESOURCE_TEXTURE, STAGE_COUNT, 2, 20});
    vector_push(&context.arena, &settings.shifts, (BindingShift){RESOURCE_TEXTURE, STAGE_COUNT, ALL_SETS, 10});
    vector_push(&context.arena, &settings.shifts, (BindingShift){RESOURCE_TEXTURE, STAGE_VERTEX, ALL_SETS, 30});
    cr_assert_eq(binding_shift(&settings, RESOURCE_TEXTURE, STAGE_FRAGMENT, 2), 20);
    cr_assert_eq(binding_shift(&settings, RESOURCE_TEXTURE, STAGE_FRAGMENT, 1), 10);
    cr_assert_eq(binding_shift(&settings, RESOURCE_TEXTURE, STAGE_VERTEX, 1), 30);
    cr_assert_eq(binding_shift(&settings, RESOURCE_SAMPLER, STAGE_VERTEX, 1), 0);
}

static const Type *pair_of(const Type *first, const Type *second)
{
    Record *record = arena_new(&context.arena, Record);
    vector_push(&context.arena, &record->members, (Member){.type = first, .qualifiers = TEMPORARY});
    vector_push(&context.arena, &record->members, (Member){.type = second, .qualifiers = TEMPORARY});
    return type_of_record(&context.arena, TYPE_STRUCT, record);
}

Test(bindings, only_dxc_sizes_a_struct_by_its_relaxed_offsets)
{
    const Type *type = pair_of(type_scalar(SCALAR_FLOAT), type_vector(SCALAR_FLOAT, 3));
    cr_assert_eq(layout_footprint(type, (LayoutRules){.packing = PACKING_STD430, .relaxed = true}).size, 32);
    cr_assert_eq(layout_footprint(type, (LayoutRules){.packing = PACKING_STD430, .relaxed = true, .dxc = true}).size,
                 16);
}

Test(bindings, structs_that_double_are_measured_once_each)
{
    const Type *left = type_scalar(SCALAR_FLOAT);
    const Type *right = type_scalar(SCALAR_INT);
    for (int level = 0; level < 29; level++) {
        const Type *next = pair_of(left, right);
        right = pair_of(right, left);
        left = next;
    }
    cr_assert_eq(layout_footprint(left, (LayoutRules){.packing = PACKING_STD430}).size, UINT64_C(1) << 31);
}
