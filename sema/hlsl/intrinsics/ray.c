/* The intrinsics of the ray-tracing stages, and the methods of RayQuery. */
#include "sema/hlsl/intrinsics/call.h"

enum {
    IN_HIT_STAGES = IN_RAHIT | IN_RCHIT,
    IN_OBJECT_STAGES = IN_HIT_STAGES | IN_RINT,
    IN_TRACED_STAGES = IN_OBJECT_STAGES | IN_RMISS,
    IN_TRACING_STAGES = IN_RGEN | IN_RCHIT | IN_RMISS,
};

/* A query row's detail: which intersection it asks about, if any. */
enum { OF_THE_RAY, OF_CANDIDATE, OF_COMMITTED };

/* Vulkan gives a transform as what HLSL calls a float4x3. */
static const Type *vulkan_type(const Type *type)
{
    return type->kind == TYPE_MATRIX ? type_matrix(SCALAR_FLOAT, 4, 3) : type;
}

static Node *as_result(IntrinsicCall *call, Node *value)
{
    return value->type == call->result ? value : call_builtin(call, OP_TRANSPOSE, call->result, &value, 1);
}

/* The row's detail is the BuiltIn. */
static Node *expand_input(IntrinsicCall *call)
{
    BuiltIn builtin = call->row->detail;
    const char *name = arena_format(call->arena, "@%s", builtin_name(builtin));
    return as_result(call, hlsl_builtin_input(call->hlsl, call->at, name, builtin, vulkan_type(call->result)));
}

static bool check_struct(IntrinsicCall *call, const Node *argument)
{
    if (argument->type->kind != TYPE_STRUCT)
        call_error(call, "the last argument must be a struct, not '%s'", sema_spell(call->sema, argument->type));
    return argument->type->kind == TYPE_STRUCT;
}

static bool uses_nv_rays(const IntrinsicCall *call)
{
    return settings_use_nv_rays(call->hlsl->settings);
}

/* Copies a payload to the global that Vulkan passes, and back after the call. Returns the operand that names that
   global, which for NV_ray_tracing is its location. */
static Node *carry(IntrinsicCall *call, Storage storage, Node *payload)
{
    payload = call_share_place(call, payload);
    Node *carrier = hlsl_carrier(call->hlsl, call->at, storage, payload->type);
    call_run(call, hlsl_store(call->hlsl, call->at, carrier, payload));
    Node *copy_back = hlsl_store(call->hlsl, call->at, payload, carrier);
    vector_push(call->arena, &call->after, copy_back);
    return uses_nv_rays(call) ? node_uint(call->arena, call->at, carrier->qualifiers->layout[LAYOUT_LOCATION])
                              : carrier;
}

/* Appends the acceleration structure, the numbers that follow it, and the four members of the RayDesc after those. */
static bool append_ray(IntrinsicCall *call, Node *list, uint32_t ray_position)
{
    const Type *description = hlsl_builtin_symbol(call->hlsl, name_of(call->hlsl->context, "RayDesc"))->type;
    if (hlsl_is_descriptor(call->arguments[0]->type))
        call->arguments[0] = call_convert(call, call->arguments[0], type_bare(TYPE_ACCELERATION_STRUCTURE));
    Node *structure = call->arguments[0];
    Node *ray = call->arguments[ray_position];
    if (structure->type->kind != TYPE_ACCELERATION_STRUCTURE || !type_equal(ray->type, description)) {
        call_error(call, "takes a RaytracingAccelerationStructure and a RayDesc, not '%s' and '%s'",
                   sema_spell(call->sema, structure->type), sema_spell(call->sema, ray->type));
        return false;
    }
    for (uint32_t index = 0; index < ray_position; index++)
        node_append(call->arena, list, call->arguments[index]);
    ray = call_hold(call, ray);
    vector_each (index, &description->record->members)
        node_append(call->arena, list, call_part(call, ray, index));
    return true;
}

static Node *expand_trace_ray(IntrinsicCall *call)
{
    Node *payload = call->arguments[call->count - 1];
    Node *trace =
        node_list(call->arena, call->at, uses_nv_rays(call) ? OP_TRACE_NV : OP_TRACE_RAY, type_void(), NULL, 0);
    if (!check_struct(call, payload) || !append_ray(call, trace, call->count - 2))
        return node_error(call->arena, call->at);
    node_append(call->arena, trace, carry(call, STORAGE_PAYLOAD, payload));
    return trace;
}

static Node *expand_call_shader(IntrinsicCall *call)
{
    if (!check_struct(call, call->arguments[1]))
        return node_error(call->arena, call->at);
    call->arguments[1] = carry(call, STORAGE_CALLABLE_DATA, call->arguments[1]);
    if (uses_nv_rays(call))
        return call_builtin(call, OP_EXECUTE_CALLABLE_NV, type_void(), call->arguments, call->count);
    return expand_operation(call);
}

static Node *expand_report_hit(IntrinsicCall *call)
{
    Node *attributes = call->arguments[2];
    if (!check_struct(call, attributes))
        return node_error(call->arena, call->at);
    Node *carrier = hlsl_carrier(call->hlsl, call->at, STORAGE_HIT_ATTRIBUTE, attributes->type);
    call_run(call, hlsl_store(call->hlsl, call->at, carrier, attributes));
    return call_builtin(call, OP_REPORT_INTERSECTION, call->result, call->arguments, 2);
}

static Node *expand_leave(IntrinsicCall *call)
{
    Operation operation = call->row->operation;
    if (!uses_nv_rays(call))
        return node_branch(call->arena, call->at, operation, NULL);
    operation = operation == OP_TERMINATE_RAY ? OP_TERMINATE_RAY_NV : OP_IGNORE_INTERSECTION_NV;
    return call_builtin(call, operation, type_void(), NULL, 0);
}

static Node *expand_trace_inline(IntrinsicCall *call)
{
    call->arguments[1] = call_with_constant(call, OP_OR, call->arguments[1], hlsl_ray_query_flags(call->object));
    Node *start = node_list(call->arena, call->at, OP_RAY_QUERY_INITIALIZE, type_void(), &call->object, 1);
    return append_ray(call, start, call->count - 1) ? start : node_error(call->arena, call->at);
}

static Node *expand_query(IntrinsicCall *call)
{
    Node *query = node_list(call->arena, call->at, call->row->operation, vulkan_type(call->result), &call->object, 1);
    if (call->row->detail != OF_THE_RAY)
        node_append(call->arena, query,
                    node_scalar(call->arena, call->at, constant_bool(call->row->detail == OF_COMMITTED)));
    if (call->count)
        node_append(call->arena, query, call->arguments[0]);
    return as_result(call, query);
}

static Node *expand_non_opaque(IntrinsicCall *call)
{
    return build_unary(call->sema, call->at, OP_LOGICAL_NOT, expand_query(call));
}

/* clang-format off */
#define INPUT(name, type, builtin, stages) \
    INTRINSIC(name, type "()", .expand = expand_input, stages, .detail = (builtin))

const Intrinsic ray_intrinsics[] = {
    INTRINSIC("TraceRay", "void(any, uint, uint, uint, uint, uint, any, target any)",
              .expand = expand_trace_ray, IN_TRACING_STAGES),
    INTRINSIC("CallShader", "void(uint, target any)",
              0, OP_EXECUTE_CALLABLE, expand_call_shader, IN_TRACING_STAGES | IN_RCALL),
    INTRINSIC("ReportHit",  "bool(float, uint, any)", .expand = expand_report_hit, IN_RINT),
    INTRINSIC("IgnoreHit",             "void()", 0, OP_IGNORE_INTERSECTION, expand_leave, IN_RAHIT),
    INTRINSIC("AcceptHitAndEndSearch", "void()", 0, OP_TERMINATE_RAY, expand_leave, IN_RAHIT),

    INPUT("DispatchRaysIndex",      "uint3",    BUILTIN_LAUNCH_ID_NV,             IN_RAY_STAGES),
    INPUT("DispatchRaysDimensions", "uint3",    BUILTIN_LAUNCH_SIZE_NV,           IN_RAY_STAGES),
    INPUT("WorldRayOrigin",         "float3",   BUILTIN_WORLD_RAY_ORIGIN_NV,      IN_TRACED_STAGES),
    INPUT("WorldRayDirection",      "float3",   BUILTIN_WORLD_RAY_DIRECTION_NV,   IN_TRACED_STAGES),
    INPUT("RayTMin",                "float",    BUILTIN_OBJECT_RAY_TMIN_NV,       IN_TRACED_STAGES),
    INPUT("RayTCurrent",            "float",    BUILTIN_OBJECT_RAY_TMAX_NV,       IN_TRACED_STAGES),
    INPUT("RayFlags",               "uint",     BUILTIN_INCOMING_RAY_FLAGS_NV,    IN_TRACED_STAGES),
    INPUT("InstanceIndex",          "uint",     BUILTIN_INSTANCE_ID,              IN_OBJECT_STAGES),
    INPUT("InstanceID",             "uint",     BUILTIN_INSTANCE_CUSTOM_INDEX_NV, IN_OBJECT_STAGES),
    INPUT("GeometryIndex",          "uint",     BUILTIN_GEOMETRY_INDEX_EXT,       IN_OBJECT_STAGES),
    INPUT("PrimitiveIndex",         "uint",     BUILTIN_PRIMITIVE_ID,             IN_OBJECT_STAGES),
    INPUT("ObjectRayOrigin",        "float3",   BUILTIN_OBJECT_RAY_ORIGIN_NV,     IN_OBJECT_STAGES),
    INPUT("ObjectRayDirection",     "float3",   BUILTIN_OBJECT_RAY_DIRECTION_NV,  IN_OBJECT_STAGES),
    INPUT("ObjectToWorld",          "float3x4", BUILTIN_OBJECT_TO_WORLD_NV,       IN_OBJECT_STAGES),
    INPUT("ObjectToWorld3x4",       "float3x4", BUILTIN_OBJECT_TO_WORLD_NV,       IN_OBJECT_STAGES),
    INPUT("ObjectToWorld4x3",       "float4x3", BUILTIN_OBJECT_TO_WORLD_NV,       IN_OBJECT_STAGES),
    INPUT("WorldToObject",          "float3x4", BUILTIN_WORLD_TO_OBJECT_NV,       IN_OBJECT_STAGES),
    INPUT("WorldToObject3x4",       "float3x4", BUILTIN_WORLD_TO_OBJECT_NV,       IN_OBJECT_STAGES),
    INPUT("WorldToObject4x3",       "float4x3", BUILTIN_WORLD_TO_OBJECT_NV,       IN_OBJECT_STAGES),
    INPUT("HitKind",                "uint",     BUILTIN_HIT_KIND_NV,              IN_HIT_STAGES),
    {0},
};

#define QUERY(name, signature, operation, detail_) \
    METHOD(OBJECT_RAY_QUERY, name, signature, 0, OP_RAY_QUERY_##operation, expand_query, .detail = (detail_))
#define INTERSECTION(name, type, operation) \
    QUERY("Candidate" name, type "()", GET_INTERSECTION_##operation, OF_CANDIDATE), \
    QUERY("Committed" name, type "()", GET_INTERSECTION_##operation, OF_COMMITTED)

const Intrinsic ray_query_methods[] = {
    METHOD(OBJECT_RAY_QUERY, "TraceRayInline", "void(any, uint, uint, any)", .expand = expand_trace_inline),
    METHOD(OBJECT_RAY_QUERY, "CandidateProceduralPrimitiveNonOpaque", "bool()", 0,
           OP_RAY_QUERY_GET_INTERSECTION_CANDIDATE_AABB_OPAQUE, expand_non_opaque),
    QUERY("Proceed",                      "bool()",      PROCEED,                 OF_THE_RAY),
    QUERY("Abort",                        "void()",      TERMINATE,               OF_THE_RAY),
    QUERY("CommitNonOpaqueTriangleHit",   "void()",      CONFIRM_INTERSECTION,    OF_THE_RAY),
    QUERY("CommitProceduralPrimitiveHit", "void(float)", GENERATE_INTERSECTION,   OF_THE_RAY),
    QUERY("RayFlags",                     "uint()",      GET_RAY_FLAGS,           OF_THE_RAY),
    QUERY("RayTMin",                      "float()",     GET_RAY_TMIN,            OF_THE_RAY),
    QUERY("WorldRayOrigin",               "float3()",    GET_WORLD_RAY_ORIGIN,    OF_THE_RAY),
    QUERY("WorldRayDirection",            "float3()",    GET_WORLD_RAY_DIRECTION, OF_THE_RAY),
    QUERY("CandidateType",                "uint()",      GET_INTERSECTION_TYPE,   OF_CANDIDATE),
    QUERY("CommittedStatus",              "uint()",      GET_INTERSECTION_TYPE,   OF_COMMITTED),
    QUERY("CandidateTriangleRayT",        "float()",     GET_INTERSECTION_T,      OF_CANDIDATE),
    QUERY("CommittedRayT",                "float()",     GET_INTERSECTION_T,      OF_COMMITTED),
    INTERSECTION("InstanceIndex",                       "uint",     INSTANCE_ID),
    INTERSECTION("InstanceID",                          "uint",     INSTANCE_CUSTOM_INDEX),
    INTERSECTION("InstanceContributionToHitGroupIndex", "uint",     INSTANCE_SHADER_BINDING_TABLE_RECORD_OFFSET),
    INTERSECTION("GeometryIndex",                       "uint",     GEOMETRY_INDEX),
    INTERSECTION("PrimitiveIndex",                      "uint",     PRIMITIVE_INDEX),
    INTERSECTION("ObjectRayOrigin",                     "float3",   OBJECT_RAY_ORIGIN),
    INTERSECTION("ObjectRayDirection",                  "float3",   OBJECT_RAY_DIRECTION),
    INTERSECTION("ObjectToWorld3x4",                    "float3x4", OBJECT_TO_WORLD),
    INTERSECTION("ObjectToWorld4x3",                    "float4x3", OBJECT_TO_WORLD),
    INTERSECTION("WorldToObject3x4",                    "float3x4", WORLD_TO_OBJECT),
    INTERSECTION("WorldToObject4x3",                    "float4x3", WORLD_TO_OBJECT),
    INTERSECTION("TriangleBarycentrics",                "float2",   BARYCENTRICS),
    INTERSECTION("TriangleFrontFace",                   "bool",     FRONT_FACE),
    {0},
};
/* clang-format on */
