/* The meanings that a built-in variable or a system-value semantic can have. */
#ifndef SHC_AST_BUILTIN_H
#define SHC_AST_BUILTIN_H

#include "support/attributes.h"

typedef enum BuiltIn {
    BUILTIN_NONE,
#define BUILTIN(id, ...) BUILTIN_##id,
#include "ast/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT,
} BuiltIn;

static inline bool builtin_is_primitive_indices(BuiltIn builtin)
{
    _Static_assert(BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT == BUILTIN_PRIMITIVE_POINT_INDICES_EXT + 2,
                   "lines lie between");
    return builtin >= BUILTIN_PRIMITIVE_POINT_INDICES_EXT && builtin <= BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT;
}

/* As the tree dump spells it. */
const char *builtin_name(BuiltIn builtin);

#endif
