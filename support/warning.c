#include "support/warning.h"

#include "support/context.h"

static const char spellings[WARNING_NAME_COUNT][20] = {
    [WARNING_VK_IGNORED_FEATURES] = "vk-ignored-features",
    [WARNING_IGNORED_ATTRIBUTES] = "ignored-attributes",
    [WARNING_UNKNOWN_ATTRIBUTES] = "unknown-attributes",
    [WARNING_EFFECTS_SYNTAX] = "effects-syntax",
    [WARNING_MACRO_REDEFINED] = "macro-redefined",
    [WARNING_MACRO_SPACING] = "c99-extensions",
    [WARNING_EXTRA_TOKENS] = "extra-tokens",
    [WARNING_IGNORED_PRAGMAS] = "ignored-pragmas",
    [WARNING_DIRECTIVE] = "#warnings",
    [WARNING_NOT_IN_DXC] = "shc",
};

const char *warning_spelling(WarningName warning)
{
    return warning == WARNING_UNNAMED ? NULL : spellings[warning];
}

bool warning_policy_set(WarningPolicy *policy, const char *name, WarningLevel level)
{
    if (strcmp(name, "everything") == 0) {
        memset(policy->levels, (int)level, sizeof policy->levels);
        return true;
    }
    for (WarningName warning = WARNING_UNNAMED + 1; warning < WARNING_NAME_COUNT; warning++) {
        if (strcmp(name, spellings[warning]) != 0)
            continue;
        /* -Wno-error=x does not turn on what is off. */
        if (level != WARNING_IS_NEVER_ERROR || policy->levels[warning] != WARNING_IS_OFF)
            policy->levels[warning] = level;
        return true;
    }
    return false;
}

WarningPolicy warning_policy_at(const Context *context, Location at)
{
    const Diagnostics *diagnostics = &context->diagnostics;
    for (uint32_t index = diagnostics->later_policies.count; index--;)
        if (diagnostics->later_policies.items[index].from <= at)
            return diagnostics->later_policies.items[index];
    return diagnostics->policy;
}

void warning_policy_start(Context *context, WarningPolicy policy)
{
    assert(policy.from != NO_LOCATION);
    vector_push(&context->arena, &context->diagnostics.later_policies, policy);
}
