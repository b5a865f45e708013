/* A row of ast/functions.def as codegen sees it, and what the files that lower built-in functions share. */
#ifndef SHC_CODEGEN_LOWER_BUILTINS_ROW_H
#define SHC_CODEGEN_LOWER_BUILTINS_ROW_H

#include "ast/ray_data.h"
#include "codegen/lower/lower.h"

/* Handlers that are called with the arguments evaluated into call->operands, and with call->type set. */
#define VALUE_HANDLERS(X)                                                                                              \
    X(PLAIN, plain)                                                                                                    \
    X(NOTHING, nothing)                                                                                                \
    X(MIX, mix)                                                                                                        \
    X(DOT, dot)                                                                                                        \
    X(INTEGER_DOT, integer_dot)                                                                                        \
    X(TRANSPOSE, transpose)                                                                                            \
    X(ANY_OR_ALL, any_or_all)                                                                                          \
    X(FIND_MSB, find_msb)                                                                                              \
    X(SPLIT, split)                                                                                                    \
    X(DERIVATIVE, derivative)                                                                                          \
    X(SATURATED_CONVERT, saturated_convert)                                                                            \
    X(EMIT_MESH_TASKS, emit_mesh_tasks)                                                                                \
    X(BARRIER, barrier)                                                                                                \
    X(ATOMIC, atomic)                                                                                                  \
    X(SUBGROUP, subgroup)                                                                                              \
    X(BALLOT, ballot)                                                                                                  \
    X(INVOCATIONS, invocations)                                                                                        \
    X(IMAGE_PROCESSING, image_processing)                                                                              \
    X(MATRIX_MUL_ADD, matrix_mul_add)

/* Handlers that evaluate the arguments themselves. Those from MATRIX_ACCESS on may write to any of them. */
#define NODE_HANDLERS(X)                                                                                               \
    X(INTERPOLATE, interpolate)                                                                                        \
    X(ABORT, abort)                                                                                                    \
    X(SAMPLE, sample)                                                                                                  \
    X(QUERY, query)                                                                                                    \
    X(IMAGE_READ, image_read)                                                                                          \
    X(IMAGE_WRITE, image_write)                                                                                        \
    X(IMAGE_ATOMIC, image_atomic)                                                                                      \
    X(SUBPASS, subpass)                                                                                                \
    X(FRAGMENT_FETCH, fragment_fetch)                                                                                  \
    X(CREATE, create)                                                                                                  \
    X(MATRIX_ACCESS, matrix_access)                                                                                    \
    X(MATRIX_TENSOR_ACCESS, matrix_tensor_access)                                                                      \
    X(INTO_FIRST, into_first)                                                                                          \
    X(VECTOR_ACCESS, vector_access)                                                                                    \
    X(VECTOR_PRODUCT, vector_product)                                                                                  \
    X(VECTOR_TRAINING, vector_training)                                                                                \
    X(TENSOR_ACCESS, tensor_access)

typedef enum Handler {
#define HANDLER_ID(id, name) HANDLER_##id,
    VALUE_HANDLERS(HANDLER_ID) NODE_HANDLERS(HANDLER_ID)
#undef HANDLER_ID
} Handler;

enum { FIRST_NODE_HANDLER = HANDLER_INTERPOLATE, FIRST_WRITING_HANDLER = HANDLER_MATRIX_ACCESS };
_Static_assert(HANDLER_MATRIX_MUL_ADD + 1 == HANDLER_INTERPOLATE, "the node handlers come after the value handlers");
_Static_assert(HANDLER_CREATE + 1 == HANDLER_MATRIX_ACCESS, "the handlers that may write come last");

typedef enum Feature {
    FEATURE_NONE,
#define FEATURE(id, ...) FEATURE_##id,
#include "codegen/lower/builtins/features.def"
#undef FEATURE
} Feature;

typedef enum InstructionSet {
    SET_CORE,
    SET_STD,
    SET_DEBUG_PRINTF,
    SET_DEBUG_BREAK,
    SET_AMD_BALLOT,
    SET_AMD_GCN,
    SET_AMD_TRINARY,
    SET_AMD_VERTEX,
} InstructionSet;

/* The variant of a texture lookup or an image access, which fixes the arguments after the coordinate:
   textureProjLodOffset is PROJ | LOD | OFFSET. */
enum {
    PROJ = 1 << 0,
    FETCH = 1 << 1,
    GATHER = 1 << 2,
    LOD = 1 << 3,
    GRAD = 1 << 4,
    OFFSET = 1 << 5,
    OFFSETS = 1 << 6,
    CLAMP = 1 << 7,
    SPARSE = 1 << 8,
    FOOTPRINT = 1 << 9,
    PATTERNED = 1 << 10, /* a QCOM gather, whose mode is in the bits above this one */
    GATHER_MODE_SHIFT = 11,
};

/* The storage classes whose accesses a barrier orders. */
enum {
    ORDERS_BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    ORDERS_SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
    ORDERS_COUNTERS = SpvMemorySemanticsAtomicCounterMemoryMask,
    ORDERS_IMAGES = SpvMemorySemanticsImageMemoryMask,
    ORDERS_DEVICE = ORDERS_BUFFERS | ORDERS_IMAGES,
    ORDERS_ALL = ORDERS_DEVICE | ORDERS_SHARED | ORDERS_COUNTERS,
};

enum { ARG0 = 1 << 0, ARG1 = 1 << 1, ARG2 = 1 << 2, ARG3 = 1 << 3 };

typedef struct FunctionRow {
    uint16_t opcodes[4]; /* for floats, signed integers, unsigned ones and bools */
    uint16_t detail;     /* the handler's own */
    uint8_t set;         /* InstructionSet */
    uint8_t handler;     /* Handler */
    uint8_t feature;     /* Feature */
    uint8_t pointers;    /* ARG0 ...: the arguments that are passed by pointer */
    uint8_t scope;       /* SpvScope; for a plain operation, a first operand unless it is 0 */
    uint8_t payload;     /* the Storage of the variable that the last argument names, or 0 */
    bool widens : 1;     /* a scalar operand stands for a vector of the result's size */
    bool committed : 1;
    bool stores : 1; /* where the node is void, the result goes to the last argument */
    bool has_group : 1;
    bool has_direction : 1;
} FunctionRow;

/* A call of a built-in function, while it is being lowered. */
typedef struct BuiltinCall {
    Lowering *lowering;
    Builder *builder;
    const Node *node;
    const FunctionRow *row;
    Node *const *arguments;
    Id *operands; /* one for each argument, with room for OPERAND_ROOM more */
    uint32_t count;
    Id type;
    Memory memory;                /* of the arguments that are passed by pointer */
    struct StagedOutput *outputs; /* those that go through a local variable */
} BuiltinCall;

enum { OPERAND_ROOM = 4 };

typedef struct FunctionState {
    RayData ray_data;
    Map texture_uses; /* by the id of its pointer; see image.c */
} FunctionState;

static inline FunctionState *function_state(Lowering *lowering)
{
    if (!lowering->functions)
        lowering->functions = arena_new(lowering->builder->arena, FunctionState);
    return lowering->functions;
}

#define HANDLER_PROTOTYPE(id, name) Id lower_##name##_call(BuiltinCall *call);
VALUE_HANDLERS(HANDLER_PROTOTYPE)
NODE_HANDLERS(HANDLER_PROTOTYPE)
#undef HANDLER_PROTOTYPE

void require_row_feature(Builder *builder, Feature feature);
SpvOp opcode_for(const FunctionRow *row, Scalar scalar);
/* Sets one operand to an argument's value, or to a pointer to it. */
void evaluate_argument(BuiltinCall *call, uint32_t index, bool as_pointer);
/* All of them in order; `pointers` has a bit for each that is passed by pointer. */
void evaluate_arguments(BuiltinCall *call, uint32_t pointers);
/* Emits the row's instruction on call->operands. `scalar` picks among its opcodes. */
Id emit_row(BuiltinCall *call, Scalar scalar);
/* The type with the shape of the result, or of its column, and another scalar. */
Id result_shape(BuiltinCall *call, Scalar scalar);
/* An atomic on a pointer, of a `value` type; `operands` are the call's from its values on. */
Id emit_atomic(BuiltinCall *call, const Type *value, Id pointer, const Id *operands, uint32_t count);

static inline Id pointee_type(const Builder *builder, Id pointer)
{
    return part_type(builder, type_of(builder, pointer), 0);
}

/* The words of an instruction whose operands depend on the call. No built-in but a variadic one has more. */
typedef struct Operands {
    uint32_t words[20];
    uint32_t count;
} Operands;

static inline void add_operand(Operands *operands, uint32_t word)
{
    assert(operands->count < COUNT_OF(operands->words));
    operands->words[operands->count++] = word;
}

#endif
