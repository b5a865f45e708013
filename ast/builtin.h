/* The meanings that a built-in variable or a system-value semantic can have. */
#ifndef SHC_AST_BUILTIN_H
#define SHC_AST_BUILTIN_H

typedef enum BuiltIn {
    BUILTIN_NONE,
#define BUILTIN(id, ...) BUILTIN_##id,
#include "ast/builtins.def"
#undef BUILTIN
    BUILTIN_COUNT,
} BuiltIn;

/* As the tree dump spells it. */
const char *builtin_name(BuiltIn builtin);

#endif
