/* The warnings that have names, and what -W and `#pragma dxc diagnostic` make of them. */
#ifndef SHC_SUPPORT_WARNING_H
#define SHC_SUPPORT_WARNING_H

#include "support/source.h"

/* Each has DXC's name for it; see warning.c. */
typedef enum WarningName {
    WARNING_UNNAMED,
    WARNING_VK_IGNORED_FEATURES,
    WARNING_IGNORED_ATTRIBUTES,
    WARNING_UNKNOWN_ATTRIBUTES,
    WARNING_EFFECTS_SYNTAX,
    WARNING_MACRO_REDEFINED,
    WARNING_MACRO_SPACING,
    WARNING_EXTRA_TOKENS,
    WARNING_IGNORED_PRAGMAS,
    WARNING_DIRECTIVE,
    WARNING_NOT_IN_DXC, /* DXC is silent here, so with its flags this is off unless -Wshc asks for it */
    WARNING_NAME_COUNT,
} WarningName;

typedef enum WarningLevel {
    WARNING_IS_ON, /* and an error under -Werror */
    WARNING_IS_OFF,
    WARNING_IS_ERROR,
    WARNING_IS_NEVER_ERROR,
} WarningLevel;

/* The levels from one location on. A zeroed one has every warning on. */
typedef struct WarningPolicy {
    Location from;
    uint8_t levels[WARNING_NAME_COUNT]; /* WarningLevel */
} WarningPolicy;

/* As it follows -W; NULL for WARNING_UNNAMED. */
const char *warning_spelling(WarningName warning);
/* Sets one warning's level, or with "everything" all of them. False if shc has no warning of that name. */
bool warning_policy_set(WarningPolicy *policy, const char *name, WarningLevel level);
/* The policy in force at a location; the first one for NO_LOCATION. */
WarningPolicy warning_policy_at(const Context *context, Location at);
/* Puts a policy in force from its location on, which is not before that of any earlier one. */
void warning_policy_start(Context *context, WarningPolicy policy);

#endif
