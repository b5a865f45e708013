/* How intrinsics are declared and expanded. Each is a row of a table: a name, a signature such as "T(T, T)", and either
   one operation or an expander, a function that builds the call's tree from simpler operations. */
#ifndef SHC_SEMA_HLSL_INTRINSICS_CALL_H
#define SHC_SEMA_HLSL_INTRINSICS_CALL_H

#include "ast/vocabulary.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/stages/stages.h"
#include "support/map.h"

/* What the T of a signature may be: a bit for each Scalar, and then its shapes. By default T is a scalar, a vector or a
   matrix, and a matrix is taken row by row. */
enum {
    BOOLS = 1 << SCALAR_BOOL,
    FLOAT32 = 1 << SCALAR_FLOAT,
    DOUBLES = 1 << SCALAR_DOUBLE,
    FLOATS = FLOAT32 | 1 << SCALAR_FLOAT16,
    REALS = FLOATS | DOUBLES,
    INTEGERS16 = 1 << SCALAR_INT16 | 1 << SCALAR_UINT16,
    INTEGERS32 = 1 << SCALAR_INT | 1 << SCALAR_UINT,
    INTEGERS = INTEGERS16 | INTEGERS32 | 1 << SCALAR_INT64 | 1 << SCALAR_UINT64,
    NUMBERS = REALS | INTEGERS,
    ANY_SCALAR = NUMBERS | BOOLS,
    NO_MATRIX = 1 << SCALAR_COUNT,
    WHOLE_MATRIX = NO_MATRIX << 1,
};

/* The classes of object that have methods. */
typedef enum Object {
    OBJECT_NONE = 0,
    OBJECT_TEXTURE_2D = 1 << 0,
    OBJECT_TEXTURE_1D_3D = 1 << 1,
    OBJECT_CUBE = 1 << 2,
    OBJECT_MULTISAMPLED = 1 << 3,
    OBJECT_TYPED_BUFFER = 1 << 4,
    OBJECT_STORAGE_IMAGE = 1 << 5,
    OBJECT_SUBPASS = 1 << 6,
    OBJECT_SUBPASS_MS = 1 << 7,
    OBJECT_STRUCTURED = 1 << 8,
    OBJECT_RW_STRUCTURED = 1 << 9,
    OBJECT_APPEND = 1 << 10,
    OBJECT_CONSUME = 1 << 11,
    OBJECT_BYTES = 1 << 12,
    OBJECT_RW_BYTES = 1 << 13,
    OBJECT_STREAM = 1 << 14,
    OBJECT_RAY_QUERY = 1 << 15,
    OBJECT_POINTER = 1 << 16,
    OBJECT_STORAGE_MS = 1 << 17,
    OBJECT_ANY_STORAGE_IMAGE = OBJECT_STORAGE_IMAGE | OBJECT_STORAGE_MS,
    OBJECT_WITH_SAMPLES = OBJECT_MULTISAMPLED | OBJECT_STORAGE_MS,
    OBJECT_MIPMAPPED = OBJECT_TEXTURE_2D | OBJECT_TEXTURE_1D_3D,
    OBJECT_SAMPLED = OBJECT_MIPMAPPED | OBJECT_CUBE,
    OBJECT_WITH_TEXELS = OBJECT_MIPMAPPED | OBJECT_MULTISAMPLED | OBJECT_TYPED_BUFFER | OBJECT_ANY_STORAGE_IMAGE,
} Object;

/* What a parameter of a texture method is for. From ROLE_COORDINATE to ROLE_CLAMP they are in the order of the
   operands of GLSL's texture functions. */
typedef enum OperandRole {
    ROLE_NONE,
    ROLE_SAMPLER,
    ROLE_COORDINATE,
    ROLE_REFERENCE,
    ROLE_LEVEL, /* or the sample */
    ROLE_DDX,
    ROLE_DDY,
    ROLE_OFFSET,
    ROLE_CLAMP,
    ROLE_BIAS,
    ROLE_STATUS,
    ROLE_COUNT,
} OperandRole;

_Static_assert(ROLE_COORDINATE + 1 == ROLE_REFERENCE && ROLE_REFERENCE + 1 == ROLE_LEVEL &&
                   ROLE_LEVEL + 1 == ROLE_DDX && ROLE_DDX + 1 == ROLE_DDY && ROLE_DDY + 1 == ROLE_OFFSET &&
                   ROLE_OFFSET + 1 == ROLE_CLAMP,
               "texture.c appends the operands in this order");

/* The values of vk::DeviceScope and the other scopes, which are SPIR-V's. */
typedef enum IntrinsicScope {
    SCOPE_CROSS_DEVICE,
    SCOPE_DEVICE,
    SCOPE_WORKGROUP,
    SCOPE_SUBGROUP,
    SCOPE_INVOCATION,
    SCOPE_QUEUE_FAMILY,
} IntrinsicScope;

/* Barrier's MEMORY_TYPE_FLAG and BARRIER_SEMANTIC_FLAG. */
enum { MEMORY_UAV = 1, MEMORY_GROUP_SHARED = 2, MEMORY_NODE_INPUT = 4, MEMORY_NODE_OUTPUT = 8, MEMORY_ALL = 0xf };
enum { BARRIER_GROUP_SYNC = 1, BARRIER_GROUP_SCOPE = 2, BARRIER_DEVICE_SCOPE = 4 };

typedef struct IntrinsicCall IntrinsicCall;
typedef Node *Expander(IntrinsicCall *call);

/* A signature reads "result(parameter, ...)". Its types are:

     T                       one type for all its uses, the best for the arguments among those that `types` allows
     S, S3                   T's scalar, or a vector of it
     weight                  T, but S for a scalar argument
     float, uint2, float3x4  themselves
     bool#, int#             T's shape with that scalar
     any                     whatever was passed, for the expansion to check
     coordinate, bias ...    an OperandRole, with the type that it has for the texture

   `out` marks a parameter that the expansion writes as its own type, and `target` one that it assigns with a
   conversion. The parameters from a `[` on may be left out, and `...` takes any more. */
typedef struct Intrinsic {
    const char *name;
    const char *signature;
    uint32_t types;
    uint16_t operation;     /* Operation */
    Expander *expand;       /* NULL if the call is the operation on its arguments */
    Stages stages;          /* 0 for all */
    uint32_t objects;       /* for a method, the Objects that have it */
    uint32_t spirv_version; /* the first that has it */
    int32_t detail;         /* a parameter of the expander, for rows that share one */
    uint32_t name_length;
} Intrinsic;

#define INTRINSIC(name_, signature_, ...)                                                                              \
    {                                                                                                                  \
        .name_length = sizeof(name_) - 1, .name = (name_), .signature = (signature_), __VA_ARGS__                      \
    }
#define METHOD(objects_, name_, signature_, ...)                                                                       \
    {                                                                                                                  \
        .objects = (objects_), .name_length = sizeof(name_) - 1, .name = (name_), .signature = (signature_),           \
        __VA_ARGS__                                                                                                    \
    }

/* Each ends with a row that has no name. Rows of one name stand together. */
extern const Intrinsic math_intrinsics[], matrix_intrinsics[], bit_intrinsics[], stage_intrinsics[],
    atomic_intrinsics[], wave_intrinsics[], ray_intrinsics[], legacy_texture_intrinsics[], pointer_intrinsics[],
    barrier_intrinsics[], vulkan_intrinsics[];
extern const Intrinsic texture_methods[], buffer_methods[], byte_buffer_methods[], atomic_methods[], stream_methods[],
    ray_query_methods[], pointer_methods[];

struct IntrinsicCall {
    Hlsl *hlsl;
    Sema *sema;
    Arena *arena;
    Location at;
    const char *name;
    const Intrinsic *row;
    const TemplateArgument *template_arguments;
    Node *object; /* a method's */
    Node **arguments;
    uint32_t count;
    Node *roles[ROLE_COUNT];
    const Type *result; /* NULL where the signature says `any` */
    Node *before;       /* an OP_SEQUENCE of what runs first, or NULL */
    Nodes after;        /* the assignments that complete `out` arguments */
};

/* A call in a function that not every stage may reach. */
typedef struct StageUse {
    const Function *function; /* NULL in a global's initializer */
    const char *name;
    Location at;
    Stages stages;
    const char *refusal; /* why no stage has it, or NULL */
    bool takes_derivatives;
    bool reads_quad; /* it works without a derivative group, but then on other lanes */
} StageUse;

typedef struct IntrinsicIndex IntrinsicIndex;

typedef struct HlslIntrinsics {
    const IntrinsicIndex *functions;
    const IntrinsicIndex *methods;
    uint32_t lookup_count;
    Map named;      /* from a Name to the first row of the function that it has been found to name */
    Map signatures; /* each row that has been tried, to its parsed signature */
    VECTOR(StageUse) stage_uses;
    bool skips_primitives; /* the unit names a RAY_FLAG_SKIP_ flag that needs a capability */
    Map symbols;           /* the predeclared names that the unit has used */
    Map pointers;          /* buffer pointer types, by their mangled names */
} HlslIntrinsics;

/* The two arguments for a list of nodes and its length. */
#define NODES(...) (Node *[]){__VA_ARGS__}, (uint32_t)(sizeof((Node *[]){__VA_ARGS__}) / sizeof(Node *))

/* lookup.c */
/* The first row of a function, or with an object of a method; NULL if there is none. */
const Intrinsic *intrinsic_find(Hlsl *hlsl, const Name *name, Object object);
bool intrinsic_is(const Intrinsic *row, const Name *name);
/* For "did you mean"; NULL if none is near. */
const char *intrinsic_nearest_method(const char *typed, Object object);
/* Adds the functions, or the object's methods. */
void intrinsic_list(Vocabulary *vocabulary, Object object);

/* terms.c and predeclared.c */
/* For a user: "texel Sample(SamplerState, float2 coordinate, [int2 offset])". The object is NULL for a function. */
const char *intrinsic_declaration(Arena *arena, const Intrinsic *row, const Node *object);
/* The same, but with names and types for parameters that the row leaves to its expander. */
const char *intrinsic_prototype(Arena *arena, const Intrinsic *row, const Node *object);
void hlsl_list_predeclared(Vocabulary *vocabulary);

/* signature.c */
/* How far a call's arguments are from the number and the kinds that a row takes. */
typedef struct IntrinsicMisfit {
    const Intrinsic *row;
    uint32_t distance; /* how many are wrong, missing or extra: 0 if the row fits */
    uint32_t argument; /* the first of them */
    bool is_extra;
} IntrinsicMisfit;

IntrinsicMisfit signature_misfit(const IntrinsicCall *call, const Intrinsic *row);
/* The note `candidate: T sin(T): argument 2 is one too many`. */
void call_note_misfit(const IntrinsicCall *call, IntrinsicMisfit misfit);
/* Converts the arguments for call->row and sets the result's type. Returns false after reporting a misfit. */
bool signature_bind(IntrinsicCall *call);
/* The scalar that the values have in common, among those of `types`. */
Scalar signature_scalar(Hlsl *hlsl, Node *const *values, uint32_t count, uint32_t types);

/* call.c */
IntrinsicCall call_start(Hlsl *hlsl, Location at, const char *name);
/* The value with whatever must run before and after it. */
Node *call_finish(IntrinsicCall *call, Node *value);
Object object_class(const Node *node);
/* The expansion that is only the row's operation. */
Node *expand_operation(IntrinsicCall *call);
/* For an intrinsic that Vulkan has no means for. */
Node *expand_unsupported(IntrinsicCall *call);

/* matrix.c */
/* OP_ANY or OP_ALL of a bool scalar, vector or matrix. */
Node *call_reduce(IntrinsicCall *call, Operation operation, Node *truths);

/* stage.c */
void call_needs_derivatives(IntrinsicCall *call);
/* In a compute shader, a quad is 2x2 threads only if it has a derivative group. */
void call_needs_quads(IntrinsicCall *call);
void call_needs_stage(IntrinsicCall *call, Stages stages);
/* For what Vulkan lacks. DXC reports it only if an entry point reaches it, so the call may give zeros of its type. */
Node *call_refuse(IntrinsicCall *call, const char *why);

/* parts.c */
Node *call_error(IntrinsicCall *call, const char *format, ...) PRINTF_LIKE(2, 3);
/* An argument as its parameter's type; an error node, reported, if it cannot be that. */
Node *call_convert(IntrinsicCall *call, Node *argument, const Type *type);

/* Appends a step to what runs first. */
void call_run(IntrinsicCall *call, Node *step);
Node *call_temporary(IntrinsicCall *call, const char *name, const Type *type);
/* A new temporary, assigned the value first. */
Node *call_save(IntrinsicCall *call, const char *name, Node *value);
/* The value in a form that may be used many times: itself if it is a constant or a variable, else a temporary. */
Node *call_hold(IntrinsicCall *call, Node *value);
/* As call_hold, where glslang evaluates the expression again: it is saved only if it has a side effect, or is large. */
Node *call_share(IntrinsicCall *call, Node *value);
/* As call_share, for a resource or an lvalue, which cannot be copied: only its indices are saved. */
Node *call_share_place(IntrinsicCall *call, Node *place);
/* Whether the value is small, and has no effect. */
bool call_may_repeat(IntrinsicCall *call, Node *value);

/* A built-in operation, folded if it can be. */
Node *call_builtin(IntrinsicCall *call, Operation operation, const Type *type, Node *const *arguments, uint32_t count);
/* One whose result has the type of its one argument. */
Node *call_unary(IntrinsicCall *call, Operation operation, Node *operand);
Node *call_binary(IntrinsicCall *call, Operation operation, Node *left, Node *right);
/* The same with a constant of the left operand's scalar type on the right. */
Node *call_with_constant(IntrinsicCall *call, Operation operation, Node *left, int64_t right);
/* Evaluates all three. */
Node *call_select(IntrinsicCall *call, Node *condition, Node *then, Node *otherwise);
Node *call_store(IntrinsicCall *call, Node *target, Node *value);
Node *call_assign(IntrinsicCall *call, Node *target, Node *value);
Node *call_as(IntrinsicCall *call, Node *value, Scalar scalar);
/* The value's bits as another scalar of the same width. */
Node *call_bit_cast(IntrinsicCall *call, Node *value, Scalar scalar);
Node *call_filled(IntrinsicCall *call, const Type *type, double value);
/* A component, element, member or row. A scalar is its own component, and a row of one column is a scalar. */
Node *call_part(IntrinsicCall *call, Node *whole, uint32_t index);
/* The inverse, from as many parts as the type has. */
Node *call_assemble(IntrinsicCall *call, const Type *type, Node **parts, uint32_t count);
/* `length` components from `first` on. */
Node *call_slice(IntrinsicCall *call, Node *vector, uint32_t first, uint32_t length);
/* As glslang has it within an expansion: a swizzle even of a constant, or of one component. */
Node *call_unfolded_swizzle(IntrinsicCall *call, Node *vector, const uint8_t *components, uint32_t count);
/* Expands the call once for each component of its vector arguments, or each row of its matrices. */
Node *call_by_parts(IntrinsicCall *call, Expander *expand);

/* buffer.c */
/* An element of a structured buffer, or a word of a byte buffer. */
Node *buffer_element(IntrinsicCall *call, Node *buffer, Operation indexing, Node *index);
/* An index or address as a 32-bit integer; an error node, reported, if it is no number. */
Node *buffer_index(IntrinsicCall *call, Node *index);
Node *buffer_subscript(IntrinsicCall *call, Node *index);

/* byte_buffer.c */
/* The word of call->object at a byte address. */
Node *byte_buffer_word(IntrinsicCall *call, Node *address);
/* Whether the node is the assignment that begins a Load2, Load3 or Load4, which does the same each time. */
bool byte_buffer_sets_index(const Node *node);

/* overlap.c */
/* For a store of `count` words to call->object that evaluates the value again for each: whether an earlier word may
   change what a later one gets. The value is one that call_may_repeat accepts. */
bool store_changes_value(IntrinsicCall *call, Node *address, Node *value, uint32_t count);

/* texture.c */
/* How many components a direction, gradient or offset of the image has, and how many a coordinate. */
uint32_t image_axis_count(const Type *image);
uint32_t image_coordinate_count(const Type *image);
/* The four components that an access gives, as the type between the texture's <>. */
Node *texture_result(IntrinsicCall *call, Node *texel);

/* texel.c */
Node *texel_subscript(IntrinsicCall *call, Node *index);
/* Whether the node is `t.mips`, `t.mips[level]`, `t.sample` or `t.sample[n]`, which still wait for a subscript. */
bool texel_is_pending(const Node *node);
/* The OP_IMAGE_LOAD beneath a node that hlsl_is_texel accepts. */
Node *texel_load(Node *texel);

#endif
