/* The language version of a unit, and the state that #extension and #pragma change as the text goes on. */
#ifndef SHC_AST_DIALECT_H
#define SHC_AST_DIALECT_H

#include "ast/extension.h"
#include "ast/qualifiers.h"
#include "ast/target.h"

typedef enum Behavior { BEHAVIOR_DISABLE, BEHAVIOR_WARN, BEHAVIOR_ENABLE, BEHAVIOR_REQUIRE } Behavior;

/* The state from one location on. */
typedef struct DialectState {
    Location from;
    uint8_t pack_matrix;                /* MatrixLayout, as #pragma pack_matrix spells it */
    uint8_t behaviors[EXTENSION_COUNT]; /* Behavior */
} DialectState;

typedef enum Pragma {
    PRAGMA_INVARIANT_ALL,
    PRAGMA_STORAGE_BUFFER,
    PRAGMA_VULKAN_MEMORY_MODEL,
    PRAGMA_VARIABLE_POINTERS,
    PRAGMA_REPLICATED_COMPOSITES,
    PRAGMA_PROMOTE_INDICES,
    PRAGMA_64_BIT_INDEXING,
    PRAGMA_BINARY_DOUBLE_OUTPUT,
    PRAGMA_COUNT,
} Pragma;

/* The preprocessor writes it; the parser and sema read it. Version, profile and stage are final before the first
   token. HLSL has version 500. */
typedef struct Dialect {
    uint32_t version;
    Profile profile;
    Stage stage;
    VECTOR(DialectState) states;     /* by location; never empty */
    bool requested[EXTENSION_COUNT]; /* ever switched on: the tree's "Requested" lines, and OpSourceExtension */
    Location pragmas[PRAGMA_COUNT];  /* where each first stood, or NO_LOCATION */
    bool warns_of_all;               /* `#extension all : warn` has switched on extensions that were not requested */
    Location end;                    /* of the unit's text, once that has been read */
} Dialect;

/* NO_LOCATION gives the latest state. The pointer lasts until the preprocessor reads on. */
const DialectState *dialect_at(const Dialect *dialect, Location at);

static inline bool dialect_is_es(const Dialect *dialect)
{
    return dialect->profile == PROFILE_ES;
}

/* Whether the version is at least the one given for its kind of profile; 0 means never. */
static inline bool dialect_since(const Dialect *dialect, uint32_t desktop, uint32_t es)
{
    uint32_t needed = dialect_is_es(dialect) ? es : desktop;
    return needed && dialect->version >= needed;
}

static inline bool dialect_enables(const Dialect *dialect, Location at, Extension extension)
{
    return (dialect->requested[extension] || dialect->warns_of_all) &&
           dialect_at(dialect, at)->behaviors[extension] != BEHAVIOR_DISABLE;
}

#endif
