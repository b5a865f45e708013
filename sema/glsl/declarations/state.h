/* What a unit's declarations have established so far: defaults, and the names, ids and locations that are taken. */
#ifndef SHC_SEMA_GLSL_DECLARATIONS_STATE_H
#define SHC_SEMA_GLSL_DECLARATIONS_STATE_H

#include "sema/glsl/glsl.h"

/* One entry of the undo log that restores default precisions when a scope closes. */
typedef struct PrecisionChange {
    uint32_t key;
    uint32_t depth;
    Precision previous;
} PrecisionChange;

/* What `layout(...) uniform;` and the like have said so far. */
typedef struct LayoutDefaults {
    uint8_t packing;
    uint8_t matrix;
} LayoutDefaults;

typedef struct GlslDeclarations {
    VECTOR(Symbol *) vertex_arrays; /* per-vertex arrays, waiting for the layout(...) that gives their size */
    uint32_t record_depth;          /* how many struct or block bodies are open */
    Map struct_depths;              /* Record -> its levels of nested structs and arrays, if more than one */

    uint32_t stated_defaults; /* a bit for float and one for int, once a precision statement has named them */
    Map precisions;           /* a type's precision key -> the default that a precision statement has set */
    VECTOR(PrecisionChange) precision_changes;

    LayoutDefaults uniform_defaults;
    LayoutDefaults buffer_defaults;
    LayoutDefaults shared_defaults;
    uint32_t stream;             /* layout(stream = N) out; */
    uint32_t xfb_buffer;         /* layout(xfb_buffer = N) out; */
    uint32_t xfb_strides_stated; /* a bit for each buffer */

    Map block_names;        /* Name -> a bit for each Storage that has a block of the name */
    Map record_variants;    /* Record and layout -> the copy of the struct that has that layout */
    Map occupied;           /* the ranges in use: locations, transform feedback bytes and atomic counter bytes */
    Map counter_offsets;    /* binding -> where its next atomic counter goes */
    Map constant_ids;       /* constant_id -> how often it has been used */
    Map builtin_aggregates; /* Aggregate -> the symbol of that built-in block or struct */
    Map implicit_blocks;    /* Name -> the block that -R gathers loose uniforms or atomic counters in */
    Map opaque_parts;       /* a uniform's Name or a parameter's Symbol -> the variables for its opaque members */
} GlslDeclarations;

#endif
