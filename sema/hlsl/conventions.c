/* glslang's conventions, and DXC's for each version of the language. */
#include "sema/hlsl/conventions.h"

static const HlslConventions glslang_conventions = {
    .widens_half_intrinsics = true,
    .flat_conversions = true,
    .const_static_is_variable = true,
    .globals_name = "$Global",
    .members_show_bindings = true,
    .std430_push_constants = true,
    .depth_follows_sampler = true,
    .locations_as_declared = true,
    .outer_location_wins = true,
    .splits_member_arrays = true,
    .distances_fill_registers = true,
};

/* HLSL 2021's. */
static const HlslConventions dxc_conventions = {
    .strict = true,
    .untyped_literals = true,
    .folds_literals_in_64_bits = true,
    .long_is_64_bits = true,
    .rounds_constants = true,
    .masks_shift_counts = true,
    .truncating_remainder = true,
    .unsigned_wins = true,
    .declared_bit_results = true,
    .precise_follows_values = true,
    .precise_mad = true,
    .ordered_operands = true,
    .flat_array_conversions = true,
    .short_circuits = true,
    .const_globals_are_uniform = true,
    .ignores_shared_initializers = true,
    .ignores_uniform_parameters = true,
    .scope_starts_at_declarator = true,
    .intrinsics_win = true,
    .namespace_leaks_cbuffers = true,
    .computed_defaults = true,
    .in_place_arguments = true,
    .sums_conversion_ranks = true,
    .matrix_order_at_member = true,
    .uniform_out_arguments = true,
    .deduces_stored_type = true,
    .fastopt_keeps_loop = true,
    .has_noinline = true,
    .globals_name = "$Globals",
    .automatic_bindings = true,
    .binding_per_element = true,
    .flattens_every_array = true,
    .has_heaps = true,
    .keeps_unsized_arrays = true,
    .narrow_formats = true,
    .dotted_names = true,
    .records_user_types = true,
    .globals_follow_registers = true,
    .drops_empty_cbuffers = true,
    .shared_constant_ids = true,
    .optional_attachment_index = true,
    .three_components_lack_format = true,
    .outer_semantic_wins = true,
    .semantic_per_member = true,
    .semantics_keep_case = true,
    .quads_group_threads = true,
    .combines_samplers = true,
};

HlslConventions hlsl_conventions(const HlslSettings *settings)
{
    if (!settings->dxc)
        return glslang_conventions;
    HlslConventions conventions = dxc_conventions;
    if (settings->version && settings->version < 2021) {
        conventions.short_circuits = false;
        conventions.flat_conversions = true;
        conventions.leaks_loop_variables = true;
    }
    if (settings->version > 2021) {
        conventions.untyped_literals = false;
        conventions.folds_literals_in_64_bits = false;
    }
    return conventions;
}
