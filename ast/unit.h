/* A translation unit after analysis, or several of one stage after linking: all that codegen needs. */
#ifndef SHC_AST_UNIT_H
#define SHC_AST_UNIT_H

#include "ast/dialect.h"
#include "ast/settings.h"
#include "ast/tree.h"

typedef enum Primitive {
    PRIMITIVE_NONE,
    PRIMITIVE_POINTS,
    PRIMITIVE_LINES,
    PRIMITIVE_LINES_ADJACENCY,
    PRIMITIVE_LINE_STRIP,
    PRIMITIVE_TRIANGLES,
    PRIMITIVE_TRIANGLES_ADJACENCY,
    PRIMITIVE_TRIANGLE_STRIP,
    PRIMITIVE_QUADS,
    PRIMITIVE_ISOLINES,
} Primitive;

typedef enum Spacing { SPACING_NONE, SPACING_EQUAL, SPACING_FRACTIONAL_EVEN, SPACING_FRACTIONAL_ODD } Spacing;
typedef enum Winding { WINDING_NONE, WINDING_CW, WINDING_CCW } Winding;
typedef enum DepthLayout { DEPTH_NONE, DEPTH_ANY, DEPTH_GREATER, DEPTH_LESS, DEPTH_UNCHANGED } DepthLayout;

typedef enum StencilLayout {
    STENCIL_NONE,
    STENCIL_UNCHANGED_FRONT,
    STENCIL_GREATER_FRONT,
    STENCIL_LESS_FRONT,
    STENCIL_UNCHANGED_BACK,
    STENCIL_GREATER_BACK,
    STENCIL_LESS_BACK,
} StencilLayout;

typedef enum Interlock {
    INTERLOCK_NONE,
    INTERLOCK_PIXEL_ORDERED,
    INTERLOCK_PIXEL_UNORDERED,
    INTERLOCK_SAMPLE_ORDERED,
    INTERLOCK_SAMPLE_UNORDERED,
    INTERLOCK_SHADING_RATE_ORDERED,
    INTERLOCK_SHADING_RATE_UNORDERED,
} Interlock;

/* The execution modes that have a value, such as `layout(max_vertices = 4) out;`. */
typedef enum ModeKey {
    MODE_INVOCATIONS,
    MODE_VERTICES,   /* vertices, max_vertices */
    MODE_PRIMITIVES, /* max_primitives */
    MODE_INPUT_PRIMITIVE,
    MODE_OUTPUT_PRIMITIVE,
    MODE_SPACING,
    MODE_WINDING,
    MODE_DEPTH,
    MODE_STENCIL,
    MODE_STENCIL_BACK, /* HLSL can state one for each face */
    MODE_INTERLOCK,
    MODE_NUM_VIEWS,
    MODE_LOCAL_SIZE_X, /* 1 where not stated */
    MODE_LOCAL_SIZE_Y,
    MODE_LOCAL_SIZE_Z,
    MODE_LOCAL_SIZE_X_ID,
    MODE_LOCAL_SIZE_Y_ID,
    MODE_LOCAL_SIZE_Z_ID,
    MODE_TILE_RATE_X,
    MODE_TILE_RATE_Y,
    MODE_TILE_RATE_Z,
    MODE_KEY_COUNT,
} ModeKey;

_Static_assert(MODE_KEY_COUNT <= 32, "Modes.stated has a bit for each");
_Static_assert(MODE_LOCAL_SIZE_Z == MODE_LOCAL_SIZE_X + 2 && MODE_LOCAL_SIZE_Z_ID == MODE_LOCAL_SIZE_X_ID + 2 &&
                   MODE_TILE_RATE_Z == MODE_TILE_RATE_X + 2,
               "an axis is added to the key of x");

/* The modes that have no value, such as `layout(early_fragment_tests) in;`. */
#define MODE_POINT_MODE BIT(0)
#define MODE_PIXEL_CENTER_INTEGER BIT(1)
#define MODE_ORIGIN_UPPER_LEFT BIT(2)
#define MODE_EARLY_FRAGMENT_TESTS BIT(3)
#define MODE_EARLY_AND_LATE_FRAGMENT_TESTS BIT(4)
#define MODE_POST_DEPTH_COVERAGE BIT(5)
#define MODE_DEPTH_REPLACING BIT(6)
#define MODE_STENCIL_REPLACING BIT(7)
#define MODE_NON_COHERENT_COLOR_READ BIT(8)
#define MODE_NON_COHERENT_DEPTH_READ BIT(9)
#define MODE_NON_COHERENT_STENCIL_READ BIT(10)
#define MODE_NON_COHERENT_TILE_READ BIT(11)
#define MODE_XFB BIT(12)
#define MODE_MULTIPLE_STREAMS BIT(13)
#define MODE_DERIVATIVE_GROUP_QUADS BIT(14)
#define MODE_DERIVATIVE_GROUP_LINEAR BIT(15)
#define MODE_PRIMITIVE_CULLING BIT(16)
#define MODE_OVERRIDE_COVERAGE BIT(17)
#define MODE_GEOMETRY_PASSTHROUGH BIT(18)
#define MODE_SUBGROUP_UNIFORM_CONTROL_FLOW BIT(19)
#define MODE_MAXIMAL_RECONVERGENCE BIT(20)
#define MODE_QUAD_DERIVATIVES BIT(21)
#define MODE_FULL_QUADS BIT(22)
#define MODE_FRAG_COORD_REDECLARED BIT(23)
#define MODE_64_BIT_INDEXING BIT(24)

enum { MAX_XFB_BUFFERS = 16 };

typedef struct Modes {
    uint64_t flags;
    uint32_t stated; /* a bit for each ModeKey that has a value */
    uint32_t values[MODE_KEY_COUNT];
    uint32_t blend_equations;              /* a bit for each blend_support_*, in the specification's order */
    uint32_t xfb_strides[MAX_XFB_BUFFERS]; /* stated or, after linking, implied; 0 for neither */
    Node *specialized_sizes[3]; /* the sizes of HLSL's numthreads that are specialization constants; else NULL */
    SpirvAnnotation *spirv;     /* spirv_execution_mode */
} Modes;

static inline bool mode_has(const Modes *modes, ModeKey key)
{
    return (modes->stated >> key) & 1;
}

static inline void mode_set(Modes *modes, ModeKey key, uint32_t value)
{
    modes->stated |= 1U << key;
    modes->values[key] = value;
}

typedef struct EntryPoint {
    Stage stage;
    const char *name;   /* in the module */
    Function *function; /* NULL if the unit does not define it; for HLSL, the wrapper */
    Modes modes;
} EntryPoint;

/* An HLSL structured buffer and the block that holds its counter. */
typedef struct CounterBuffer {
    Symbol *buffer;
    Symbol *counter;
} CounterBuffer;

/* Two linked units each have a Symbol for one global. `symbol` is the merged unit's, and stands for `object`. */
typedef struct Alias {
    Symbol *symbol;
    Symbol *object;
} Alias;

typedef struct Unit {
    Language language;
    Dialect dialect;
    const SourceFile *source;
    VECTOR(EntryPoint *) entries; /* one, unless several were asked for */
    /* An OP_SEQUENCE of function definitions and of the sequences that initialize globals, in source order. The dump
       prints `objects` as its last item. */
    Node *root;
    Node *objects;                  /* OP_LINKER_OBJECTS: symbol nodes, in order of declaration */
    VECTOR(Function *) functions;   /* every user function, defined or not, in order of declaration */
    VECTOR(Call) initializer_calls; /* the calls outside any function */
    VECTOR(CounterBuffer) counters;
    VECTOR(Extent *) implied_extents; /* of the unsized arrays that constant indices have given a size */
    VECTOR(Alias) aliases;
    VECTOR(const char *) spirv_extensions; /* what GL_EXT_spirv_intrinsics asks for */
    Words spirv_capabilities;
    Symbol *micromap_switch;               /* gl_EnableOpacityMicromapEXT, if the shader gave it a value or an id */
    bool used_extensions[EXTENSION_COUNT]; /* of those that only `#extension all : warn` has switched on */
    bool uses_opacity_micromaps;           /* it names the ray flag for them */
    uint32_t anonymous_count;              /* the next N of "anon@N" */
    Location last_static_local;            /* HLSL's; only the dump reads it */
    bool uses_precise;
    bool uses_storage_buffer; /* each of these four is set by its #pragma or by a feature that needs it */
    bool uses_vulkan_memory_model;
    bool passes_objects_in_place; /* an HLSL method gets a pointer that only legalization makes valid */
    bool uses_variable_pointers;
    bool uses_replicated_composites;
    bool uses_physical_storage;
} Unit;

/* With an empty tree, and no entry point yet. */
Unit *unit_new(Context *context, Language language, Stage stage, const SourceFile *source);
EntryPoint *unit_add_entry(Context *context, Unit *unit, Stage stage, const char *name);

/* For messages. */
const char *mode_name(ModeKey key);
/* As a layout qualifier spells them. */
const char *primitive_name(Primitive primitive);
const char *spacing_name(Spacing spacing);
const char *winding_name(Winding winding);
const char *depth_layout_name(DepthLayout layout);
const char *interlock_name(Interlock interlock);
/* NULL past the last. */
const char *blend_equation_name(uint32_t index);
/* How many vertices an input primitive has. */
uint32_t primitive_vertex_count(Primitive primitive);

#endif
