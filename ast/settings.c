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
