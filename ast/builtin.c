#include "ast/builtin.h"

#include "support/string_table.h"

#define BUILTIN(id, ...) STRING_TABLE_FIELD(BUILTIN_##id, __VA_ARGS__)
typedef struct BuiltInNames {
    char none[1];
#include "ast/builtins.def"
} BuiltInNames;
#undef BUILTIN

#define BUILTIN(id, ...) STRING_TABLE_TEXT(__VA_ARGS__)
static const BuiltInNames names = {
    "",
#include "ast/builtins.def"
};
#undef BUILTIN

#define BUILTIN(id, ...) offsetof(BuiltInNames, at_BUILTIN_##id),
static const uint16_t offsets[BUILTIN_COUNT] = {
    offsetof(BuiltInNames, none),
#include "ast/builtins.def"
};
#undef BUILTIN

const char *builtin_name(BuiltIn builtin)
{
    return (const char *)&names + offsets[builtin];
}
