/* What one compile may use. docs/limits.md lists these for users. */
#ifndef SHC_SUPPORT_LIMITS_H
#define SHC_SUPPORT_LIMITS_H

enum {
    LIMIT_MEMORY_MIB = 448,
    LIMIT_SOURCE_MIB = 64,
    LIMIT_NESTING = 256, /* expressions, statements, types, #if and macro calls; fits a 512 KiB stack */
    LIMIT_INCLUDE_DEPTH = 128,
    LIMIT_INCLUDES = 1 << 16,
    LIMIT_EXPANDED_TOKENS = 1 << 25,
    LIMIT_TOKEN_LENGTH = 1024,
    LIMIT_OBJECT_SCALARS = 1 << 20, /* in a value that is folded, zeroed, compared or copied piece by piece */
    LIMIT_QUERIED_ELEMENTS = 1 << 20,
    LIMIT_INSTANTIATION_DEPTH = 256,
    LIMIT_DIAGNOSTICS = 1000,
};

#endif
