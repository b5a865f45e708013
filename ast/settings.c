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
