/* The rules of atomic functions, and of the memory semantics that they and barriers may be given. */
#include "sema/glsl/expressions/call_site.h"

/* The gl_Semantics and gl_StorageSemantics constants. */
enum {
    ACQUIRE = 0x2,
    RELEASE = 0x4,
    ACQUIRE_RELEASE = 0x8,
    ANY_ORDER = ACQUIRE | RELEASE | ACQUIRE_RELEASE,
    MAKE_AVAILABLE = 0x2000,
    MAKE_VISIBLE = 0x4000,
    VOLATILE = 0x8000,
    ANY_STORAGE = 0x40 | 0x100 | 0x800 | 0x1000,
};

/* The gl_Scope constants. */
enum { DEVICE = 1, WORKGROUP, SUBGROUP, INVOCATION, QUEUE_FAMILY, SHADER_CALL };

static bool require(const CallSite *call, const Extension *extensions)
{
    return glsl_require_extension(call->glsl, call->at, extensions, call->name->text);
}

static bool check_float_atomic(const CallSite *call, Scalar scalar)
{
    Operation operation = call->builtin.operation;
    bool compares = operation == OP_ATOMIC_MIN || operation == OP_ATOMIC_MAX || operation == OP_IMAGE_ATOMIC_MIN ||
                    operation == OP_IMAGE_ATOMIC_MAX;
    if (compares || scalar == SCALAR_FLOAT16)
        return require(call, ANY_OF(GL_EXT_shader_atomic_float2));
    return operation == OP_IMAGE_ATOMIC_EXCHANGE || require(call, ANY_OF(GL_EXT_shader_atomic_float));
}

static bool is_shared_memory(const Node *node)
{
    for (;; node = node->left) {
        Storage storage = node->qualifiers->storage;
        if (storage == STORAGE_BUFFER || storage == STORAGE_SHARED || storage == STORAGE_TASK_PAYLOAD)
            return true;
        if (!node_is_access(node))
            return false;
        if (node->left->type->kind == TYPE_REFERENCE)
            return true;
    }
}

bool check_atomic(CallSite *call, Node **argument)
{
    const Type *type = (*argument)->type;
    if (!is_shared_memory(*argument))
        return reject_call(call, "the first argument must be in a shader storage block, or be a shared variable");
    if (type->kind == TYPE_VECTOR)
        return (*argument)->operation != OP_VECTOR_SWIZZLE ||
               reject_call(call, "the first argument cannot be a swizzle");
    if (scalar_is_float(type->scalar))
        return check_float_atomic(call, type->scalar);
    return scalar_bits(type->scalar) != 64 || call->builtin.signature->check == CHECK_SEMANTICS ||
           require(call, ANY_OF(GL_EXT_shader_atomic_int64, GL_NV_shader_atomic_int64));
}

static ImageFormat atomic_format(const Type *value)
{
    static const uint8_t formats[SCALAR_COUNT] = {
        [SCALAR_INT] = FORMAT_R32I,     [SCALAR_UINT] = FORMAT_R32UI, [SCALAR_INT64] = FORMAT_R64I,
        [SCALAR_UINT64] = FORMAT_R64UI, [SCALAR_FLOAT] = FORMAT_R32F,
    };
    if (value->kind == TYPE_VECTOR)
        return value->rows == 2 ? FORMAT_RG16F : FORMAT_RGBA16F;
    return formats[value->scalar];
}

bool check_atomic_image(CallSite *call, Node **argument)
{
    const Type *image = (*argument)->type;
    const Type *value =
        call->builtin.result.type->kind == TYPE_VECTOR ? call->builtin.result.type : type_scalar(image->scalar);
    if (value->scalar == SCALAR_FLOAT && !check_float_atomic(call, SCALAR_FLOAT))
        return false;
    ImageFormat format = (*argument)->qualifiers->format;
    /* glslang leaves the format of a desktop float image to the validator. */
    if (format == atomic_format(value) || (value->scalar == SCALAR_FLOAT && !dialect_is_es(call->glsl->dialect)))
        return true;
    return reject_call(call, "only supported on an image with format %s", format_name(atomic_format(value)));
}

typedef struct Semantics {
    uint64_t storage;
    uint64_t order;
} Semantics;

static Semantics semantics_at(const CallSite *call, uint32_t index)
{
    assert(call->arguments[index]->kind == NODE_CONSTANT && call->arguments[index + 1]->kind == NODE_CONSTANT);
    return (Semantics){call->arguments[index]->values[0].natural, call->arguments[index + 1]->values[0].natural};
}

_Static_assert(OP_BARRIER < OP_ATOMIC_ADD && OP_MEMORY_BARRIER < OP_ATOMIC_ADD &&
                   OP_CONTROL_BARRIER_WAIT < OP_ATOMIC_ADD && OP_ATOMIC_ADD < OP_IMAGE_ATOMIC_ADD,
               "barriers come before atomics");

/* Why the operation cannot have these semantics, or NULL if it can. */
static const char *fault_of(Semantics semantics, Operation operation)
{
    bool loads =
        operation == OP_ATOMIC_LOAD || operation == OP_IMAGE_ATOMIC_LOAD || operation == OP_CONTROL_BARRIER_WAIT;
    bool stores =
        operation == OP_ATOMIC_STORE || operation == OP_IMAGE_ATOMIC_STORE || operation == OP_CONTROL_BARRIER_ARRIVE;
    uint64_t order = semantics.order & ANY_ORDER;
    if (semantics.order & ~(uint64_t)(ANY_ORDER | MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE))
        return "invalid semantics value";
    if (semantics.storage & ~(uint64_t)ANY_STORAGE)
        return "invalid storage class semantics value";
    if (order & (order - 1))
        return "the semantics must have at most one of gl_SemanticsAcquire, Release and AcquireRelease";
    if (loads && (order & ~(uint64_t)ACQUIRE))
        return "this operation cannot release";
    if (stores && (order & ~(uint64_t)RELEASE))
        return "this operation cannot acquire";
    if (!order && operation == OP_MEMORY_BARRIER)
        return "the semantics must have one of gl_SemanticsAcquire, Release and AcquireRelease";
    if (order && !semantics.storage)
        return "semantics that acquire or release need a storage class";
    if (!order && semantics.storage)
        return "relaxed semantics cannot have a storage class";
    if ((semantics.order & MAKE_AVAILABLE) && !(order & (RELEASE | ACQUIRE_RELEASE)))
        return "gl_SemanticsMakeAvailable requires gl_SemanticsRelease or gl_SemanticsAcquireRelease";
    if ((semantics.order & MAKE_VISIBLE) && !(order & (ACQUIRE | ACQUIRE_RELEASE)))
        return "gl_SemanticsMakeVisible requires gl_SemanticsAcquire or gl_SemanticsAcquireRelease";
    if ((semantics.order & VOLATILE) && operation < OP_ATOMIC_ADD)
        return "a barrier cannot have gl_SemanticsVolatile";
    return NULL;
}

/* A compare-and-swap that fails is a load, and may not be stronger than one that succeeds. */
static const char *fault_of_unequal(Semantics equal, Semantics unequal)
{
    if ((equal.order ^ unequal.order) & VOLATILE)
        return "both semantics, or neither, must have gl_SemanticsVolatile";
    if ((unequal.order & ACQUIRE) && !(equal.order & (ACQUIRE | ACQUIRE_RELEASE)))
        return "the unequal semantics cannot acquire unless the equal ones do";
    if ((unequal.order & ~equal.order & MAKE_VISIBLE) || (unequal.storage & ~equal.storage))
        return "the unequal semantics cannot be stronger than the equal ones";
    return fault_of(unequal, OP_ATOMIC_LOAD);
}

/* A barrier's execution scope stands before its memory scope.  Only a module with cooperative matrices may specialize
 * them. */
static const char *fault_of_scopes(const CallSite *call, uint32_t memory_index, Semantics semantics)
{
    Operation operation = call->builtin.operation;
    const Node *memory = call->arguments[memory_index];
    const Node *execution = call->arguments[0];
    bool waits =
        operation == OP_BARRIER || operation == OP_CONTROL_BARRIER_ARRIVE || operation == OP_CONTROL_BARRIER_WAIT;
    bool is_specialized = memory->kind != NODE_CONSTANT || (waits && execution->kind != NODE_CONSTANT);
    if (is_specialized &&
        !glsl_enabled(call->glsl, call->at, ANY_OF(GL_KHR_cooperative_matrix, GL_NV_cooperative_matrix)))
        return "a scope cannot be a specialization constant";
    if (waits && execution->kind == NODE_CONSTANT && execution->values[0].integer != WORKGROUP &&
        execution->values[0].integer != SUBGROUP)
        return "the execution scope must be gl_ScopeWorkgroup or gl_ScopeSubgroup";
    if (memory->kind != NODE_CONSTANT)
        return NULL;
    int64_t scope = memory->values[0].integer;
    if (scope < DEVICE || scope > SHADER_CALL)
        return "the memory scope must be one of the gl_Scope constants";
    return scope == INVOCATION && (semantics.order & ANY_ORDER) ? "gl_ScopeInvocation takes only relaxed semantics"
                                                                : NULL;
}

bool check_semantics(CallSite *call)
{
    Operation operation = call->builtin.operation;
    bool swaps = operation == OP_ATOMIC_COMP_SWAP || operation == OP_IMAGE_ATOMIC_COMP_SWAP;
    Semantics last = semantics_at(call, call->count - 2);
    Semantics first = swaps ? semantics_at(call, call->count - 4) : last;
    const char *fault = fault_of(first, operation);
    if (!fault && swaps)
        fault = fault_of_unequal(first, last);
    if (!fault && glsl_for_vulkan(call->glsl))
        fault = fault_of_scopes(call, call->count - (swaps ? 5 : 3), first);
    return !fault || reject_call(call, "%s", fault);
}
