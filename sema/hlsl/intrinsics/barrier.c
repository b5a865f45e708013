/* The barriers: the six with fixed meanings, and shader model 6.8's Barrier(memory, semantics). */
#include "sema/hlsl/intrinsics/call.h"

enum { IN_SYNCHRONIZED_STAGES = IN_TESC | IN_WORKGROUP_STAGES };

/* SPIR-V's memory semantics. */
enum {
    SEMANTICS_ACQUIRE_RELEASE = 0x8,
    SEMANTICS_BUFFERS = 0x40,
    SEMANTICS_WORKGROUP = 0x100,
    SEMANTICS_IMAGES = 0x800,
};

static bool constant_flags(IntrinsicCall *call, Node *argument, uint64_t *flags)
{
    argument = build_folded(call->sema, argument);
    if (argument->kind != NODE_CONSTANT) {
        call_error(call, "the flags must be constants");
        return false;
    }
    *flags = argument->values[0].natural;
    return true;
}

static IntrinsicScope memory_scope_of(const IntrinsicCall *call, uint64_t semantics)
{
    if (semantics & BARRIER_DEVICE_SCOPE)
        return call->sema->unit->uses_vulkan_memory_model ? SCOPE_QUEUE_FAMILY : SCOPE_DEVICE;
    return SCOPE_WORKGROUP;
}

/* `storage` has the kinds of memory to order, as SPIR-V's semantics. */
static Node *barrier(IntrinsicCall *call, uint32_t storage)
{
    uint64_t semantics = 0;
    if (!constant_flags(call, call->arguments[1], &semantics))
        return node_error(call->arena, call->at);
    if (semantics & ~(uint64_t)(BARRIER_GROUP_SYNC | BARRIER_GROUP_SCOPE | BARRIER_DEVICE_SCOPE))
        return call_error(call, "the semantics must be made of GROUP_SYNC, GROUP_SCOPE and DEVICE_SCOPE");
    if (!(semantics & (BARRIER_GROUP_SCOPE | BARRIER_DEVICE_SCOPE)))
        storage = 0;
    bool waits = semantics & BARRIER_GROUP_SYNC;
    if (!waits && !storage)
        return node_sequence(call->arena, call->at);
    IntrinsicScope scope = memory_scope_of(call, semantics);
    if (waits || scope == SCOPE_WORKGROUP)
        call_needs_stage(call, IN_WORKGROUP_STAGES);
    Node *node = node_list(call->arena, call->at, waits ? OP_BARRIER : OP_MEMORY_BARRIER, type_void(), NULL, 0);
    if (waits)
        node_append(call->arena, node, node_uint(call->arena, call->at, SCOPE_WORKGROUP));
    node_append(call->arena, node, node_uint(call->arena, call->at, scope));
    node_append(call->arena, node, node_uint(call->arena, call->at, storage));
    node_append(call->arena, node, node_uint(call->arena, call->at, storage ? SEMANTICS_ACQUIRE_RELEASE : 0));
    return node;
}

/* Without work graphs there is no node memory to order. */
static Node *expand_barrier(IntrinsicCall *call)
{
    uint64_t memory = 0;
    if (!constant_flags(call, call->arguments[0], &memory))
        return node_error(call->arena, call->at);
    if (memory & ~(uint64_t)MEMORY_ALL)
        return call_error(call, "the first argument must be made of UAV_MEMORY and the other MEMORY_TYPE_FLAG values");
    uint32_t storage = memory & MEMORY_UAV ? SEMANTICS_BUFFERS | SEMANTICS_IMAGES : 0;
    if (memory & MEMORY_GROUP_SHARED)
        storage |= SEMANTICS_WORKGROUP;
    return barrier(call, storage);
}

/* SPIR-V orders a kind of memory, never one resource. */
static Node *expand_resource_barrier(IntrinsicCall *call)
{
    Node *resource = call->arguments[0];
    Object object = object_class(resource);
    if (!(object &
          (OBJECT_ANY_STORAGE_IMAGE | OBJECT_RW_STRUCTURED | OBJECT_APPEND | OBJECT_CONSUME | OBJECT_RW_BYTES)))
        return call_error(call, "takes memory flags or a writable resource, not '%s'",
                          sema_spell(call->sema, resource->type));
    call_share_place(call, resource); /* for the side effects of its subscripts */
    return barrier(call, object & OBJECT_ANY_STORAGE_IMAGE ? SEMANTICS_IMAGES : SEMANTICS_BUFFERS);
}

/* clang-format off */
#define BARRIER(name, operation, stages_) INTRINSIC(name, "void()", 0, operation, .stages = (stages_))

const Intrinsic barrier_intrinsics[] = {
    BARRIER("GroupMemoryBarrier",               OP_WORKGROUP_MEMORY_BARRIER,                 IN_WORKGROUP_STAGES),
    BARRIER("GroupMemoryBarrierWithGroupSync",  OP_WORKGROUP_MEMORY_BARRIER_WITH_GROUP_SYNC, IN_SYNCHRONIZED_STAGES),
    BARRIER("DeviceMemoryBarrier",              OP_DEVICE_MEMORY_BARRIER,                    IN_ALL_STAGES),
    BARRIER("DeviceMemoryBarrierWithGroupSync", OP_DEVICE_MEMORY_BARRIER_WITH_GROUP_SYNC,    IN_SYNCHRONIZED_STAGES),
    BARRIER("AllMemoryBarrier",                 OP_MEMORY_BARRIER,                           IN_ALL_STAGES),
    BARRIER("AllMemoryBarrierWithGroupSync",    OP_ALL_MEMORY_BARRIER_WITH_GROUP_SYNC,       IN_SYNCHRONIZED_STAGES),

    INTRINSIC("Barrier", "void(uint, uint)", .expand = expand_barrier),
    INTRINSIC("Barrier", "void(any, uint)",  .expand = expand_resource_barrier),
    {0},
};
/* clang-format on */
