#include "ast/settings.h"

static const Resources default_resources = {
#define RESOURCE(name, value) .name = (value),
#include "ast/resources.def"
#undef RESOURCE
};

void settings_start(Settings *settings)
{
    *settings = (Settings){.resources = default_resources, .legalize = true};
}

bool stage_flag_applies(Stage stated, Stage stage)
{
    return stated == STAGE_COUNT || stated == stage;
}

uint32_t binding_shift(const Settings *settings, ResourceClass resource, Stage stage, uint32_t set)
{
    const BindingShift *best = NULL;
    vector_each (index, &settings->shifts) {
        const BindingShift *shift = &settings->shifts.items[index];
        if (shift->resource != resource || !stage_flag_applies(shift->stage, stage))
            continue;
        if (shift->set == ALL_SETS ? !best || best->set == ALL_SETS : (uint32_t)shift->set == set)
            best = shift;
    }
    return best ? best->base : 0;
}

bool settings_name_extension(const Settings *settings, const char *extension)
{
    static const char khronos[] = "SPV_KHR_";
    bool is_khronos = strncmp(extension, khronos, sizeof khronos - 1) == 0;
    vector_each (index, &settings->hlsl.extensions) {
        const char *named = settings->hlsl.extensions.items[index];
        if (strcmp(named, extension) == 0 || (is_khronos && strcmp(named, "KHR") == 0))
            return true;
    }
    return false;
}

bool settings_allow_extension(const Settings *settings, const char *extension)
{
    return settings->hlsl.extensions.count == 0 || settings_name_extension(settings, extension);
}

bool settings_use_nv_rays(const Settings *settings)
{
    return settings_name_extension(settings, "SPV_NV_ray_tracing");
}

bool settings_use_nv_meshes(const Settings *settings)
{
    if (settings->hlsl.extensions.count)
        return settings_name_extension(settings, "SPV_NV_mesh_shader") &&
               !settings_name_extension(settings, "SPV_EXT_mesh_shader");
    return settings->hlsl.dxc && settings->target.spirv_version < SPIRV_1_4;
}
