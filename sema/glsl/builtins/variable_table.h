/* The rows that describe GLSL's built-in variables, constants, blocks and structs. They hold no pointers. */
#ifndef SHC_SEMA_GLSL_BUILTINS_VARIABLE_TABLE_H
#define SHC_SEMA_GLSL_BUILTINS_VARIABLE_TABLE_H

#include "sema/glsl/glsl.h"

/* A row's storage and interpolation. The inputs come first, and then the outputs up to ROLE_PATCH. */
typedef enum BuiltInRole {
    ROLE_IN,       /* smooth in a fragment shader */
    ROLE_FLAT,     /* flat there */
    ROLE_MOBILE,   /* the same, and volatile in the ray stages whose invocations can move */
    ROLE_PLAIN_IN, /* with no interpolation */
    ROLE_OWN_IN,   /* see QUAL_OWN_STORAGE */
    ROLE_OUT,
    ROLE_OWN_OUT,
    ROLE_PER_VIEW, /* an output with a further outer dimension for views */
    ROLE_PATCH,    /* written by tessellation control, read by evaluation */
    ROLE_UNIFORM,
    ROLE_NUMBER, /* a constant whose value is the row's `number` */
    ROLE_LIMIT,  /* a constant whose value is the resource at that offset */
    ROLE_ONES,
    ROLE_FIELD, /* of a struct */
} BuiltInRole;

_Static_assert(ROLE_OUT == ROLE_OWN_IN + 1 && ROLE_UNIFORM == ROLE_PATCH + 1, "inputs, then outputs, then the rest");

typedef enum Condition {
    ONLY_VULKAN = 1 << 0,
    ONLY_NOT_VULKAN = 1 << 1,
    ONLY_NOT_SPIRV = 1 << 2,
    ONLY_LEGACY = 1 << 3,        /* the compatibility profile, and the versions before profiles */
    ONLY_UNREMOVED = 1 << 4,     /* ESSL 1.00, the compatibility profile, and GLSL before 4.20 */
    ONLY_BEFORE_BLOCKS = 1 << 5, /* before GLSL 1.50 and ESSL 3.10 */
} Condition;

/* The built-in structs and blocks. */
typedef enum Aggregate {
    AGGREGATE_NONE,
    AGGREGATE_VERTEX_OUT,
    AGGREGATE_VERTEX_IN,
    AGGREGATE_CONTROL_OUT,
    AGGREGATE_FRAGMENT_IN,
    AGGREGATE_MESH_VERTICES_EXT,
    AGGREGATE_MESH_PRIMITIVES_EXT,
    AGGREGATE_MESH_VERTICES_NV,
    AGGREGATE_MESH_PRIMITIVES_NV,
    AGGREGATE_DEPTH_RANGE,
    AGGREGATE_FOOTPRINT_2D,
    AGGREGATE_FOOTPRINT_3D,
    AGGREGATE_POINT,
    AGGREGATE_MATERIAL,
    AGGREGATE_LIGHT_SOURCE,
    AGGREGATE_LIGHT_MODEL,
    AGGREGATE_LIGHT_MODEL_PRODUCTS,
    AGGREGATE_LIGHT_PRODUCTS,
    AGGREGATE_FOG,
    AGGREGATE_COUNT,
} Aggregate;

enum { UNSIZED = -1, FIRST_LIMIT = 1 << 8 };

typedef struct BuiltinRow {
    char name[54];
    uint8_t role;
    uint8_t precision;
    bool has_desktop_precision;
    uint8_t scalar;
    uint8_t rows;
    uint8_t columns;
    uint8_t aggregate;  /* its type, in place of the three above */
    uint8_t conditions; /* all must hold */
    uint16_t builtin;
    int16_t size; /* 0 if it is no array, UNSIZED, a size, or FIRST_LIMIT plus the offset of a resource */
    uint16_t stages;
    uint16_t desktop; /* the first version that knows the name, or NEVER */
    uint16_t es;
    uint16_t core_desktop; /* the first that needs no extension, or NEVER */
    uint16_t core_es;
    int32_t number; /* for a member, a bit for each Aggregate that has it */
    Extension extensions[4];
} BuiltinRow;

typedef struct BuiltinRows {
    const BuiltinRow *items;
    uint32_t count;
} BuiltinRows;

typedef struct AggregateRow {
    char name[28];
    char instance[24]; /* of a block that has one; it is then an array */
    uint8_t storage;   /* STORAGE_TEMPORARY for a struct */
    bool is_per_primitive;
    uint8_t conditions;
    uint16_t stages;
    uint16_t desktop;
    uint16_t es;
} AggregateRow;

/* Variables and constants, whose names lack their "gl_". */
BuiltinRows builtin_variable_rows(void);
/* The members of every aggregate, in order. */
BuiltinRows builtin_member_rows(void);
const AggregateRow *builtin_aggregate_row(Aggregate aggregate);

#endif
