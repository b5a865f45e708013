/* The start and end of a unit's resources. */
#include "sema/hlsl/resources/state.h"
#include "sema/passes/sampled_textures.h"

void hlsl_resources_start(Hlsl *hlsl)
{
    hlsl->resources = arena_new(hlsl->arena, HlslResources);
}

void hlsl_resources_finish(Hlsl *hlsl)
{
    finish_counters(hlsl);
    drop_unreached_views(hlsl);
    finish_textures(hlsl);
    check_offsets(hlsl);
    label_namespace_members(hlsl);
    record_user_types(hlsl);
    if (hlsl->settings->auto_sampled_textures)
        sample_textures_automatically(&hlsl->sema);
    if (hlsl->conventions.automatic_bindings)
        assign_direct3d_bindings(hlsl);
}
