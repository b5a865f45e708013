/* The wave and quad intrinsics, which are Vulkan's subgroup operations. */
#include "sema/hlsl/intrinsics/call.h"

static Node *lane_index(IntrinsicCall *call)
{
    return hlsl_builtin_input(call->hlsl, call->at, "@gl_SubgroupInvocationID", BUILTIN_SUBGROUP_INVOCATION_ID,
                              type_scalar(SCALAR_UINT));
}

static Node *expand_lane_count(IntrinsicCall *call)
{
    return hlsl_builtin_input(call->hlsl, call->at, "@gl_SubgroupSize", BUILTIN_SUBGROUP_SIZE, call->result);
}

/* The row's detail is the BuiltIn. */
static Node *expand_group_wave(IntrinsicCall *call)
{
    BuiltIn builtin = call->row->detail;
    const char *name = arena_format(call->arena, "@gl_%s", builtin_name(builtin));
    return hlsl_builtin_input(call->hlsl, call->at, name, builtin, call->result);
}

static Node *expand_by_component(IntrinsicCall *call)
{
    return call_by_parts(call, expand_operation);
}

static Node *expand_count_bits(IntrinsicCall *call)
{
    call->arguments[0] = call_builtin(call, OP_SUBGROUP_BALLOT, type_vector(SCALAR_UINT, 4), call->arguments, 1);
    return expand_operation(call);
}

static Node *expand_count_in_partition(IntrinsicCall *call)
{
    call->arguments[0] = call_as(call, call->arguments[0], SCALAR_UINT);
    return expand_operation(call);
}

/* The lanes that match are those that match in every row. */
static Node *expand_match(IntrinsicCall *call)
{
    Node *value = call->arguments[0];
    if (value->type->kind != TYPE_MATRIX)
        return expand_operation(call);
    value = call_hold(call, value);
    Node *lanes = NULL;
    for (uint32_t index = 0; index < value->type->columns; index++) {
        Node *row = call_part(call, value, index);
        Node *matching = call_builtin(call, OP_SUBGROUP_PARTITION, call->result, &row, 1);
        lanes = lanes ? call_binary(call, OP_AND, lanes, matching) : matching;
    }
    return lanes;
}

static Node *expand_quad_swap(IntrinsicCall *call)
{
    call_needs_quads(call);
    return expand_operation(call);
}

/* A quad broadcast takes only a lane that is the same throughout the wave; HLSL's may differ from quad to quad. */
static Node *expand_quad_read(IntrinsicCall *call)
{
    call_needs_quads(call);
    if (call->arguments[1]->kind == NODE_CONSTANT)
        return expand_operation(call);
    Node *first = call_with_constant(call, OP_AND, lane_index(call), ~3);
    Node *lane = call_binary(call, OP_OR, first, call->arguments[1]);
    return call_builtin(call, OP_SUBGROUP_SHUFFLE, call->result, NODES(call->arguments[0], lane));
}

/* By exchanges within the quad, which need no extension. The row's operation combines two lanes. */
static Node *expand_quad_vote(IntrinsicCall *call)
{
    static const uint16_t exchanges[] = {OP_SUBGROUP_QUAD_SWAP_HORIZONTAL, OP_SUBGROUP_QUAD_SWAP_VERTICAL};
    call_needs_quads(call);
    Node *vote = call_as(call, call->arguments[0], SCALAR_UINT);
    for (uint32_t index = 0; index < COUNT_OF(exchanges); index++) {
        vote = call_hold(call, vote);
        vote = call_binary(call, call->row->operation, vote, call_unary(call, exchanges[index], vote));
    }
    return call_as(call, vote, SCALAR_BOOL);
}

/* clang-format off */
#define WAVE(...) INTRINSIC(__VA_ARGS__, .spirv_version = SPIRV_1_3)

const Intrinsic wave_intrinsics[] = {
    WAVE("WaveGetLaneIndex",         "uint()",            .expand = lane_index),
    WAVE("WaveGetLaneCount",         "uint()",            .expand = expand_lane_count),
    WAVE("GetGroupWaveIndex", "uint()", .expand = expand_group_wave, IN_WORKGROUP_STAGES,
         .detail = BUILTIN_SUBGROUP_ID),
    WAVE("GetGroupWaveCount", "uint()", .expand = expand_group_wave, IN_WORKGROUP_STAGES,
         .detail = BUILTIN_NUM_SUBGROUPS),
    WAVE("WaveIsFirstLane",          "bool()",            0, OP_SUBGROUP_ELECT),
    WAVE("WaveActiveAnyTrue",        "bool(bool)",        0, OP_SUBGROUP_ANY),
    WAVE("WaveActiveAllTrue",        "bool(bool)",        0, OP_SUBGROUP_ALL),
    WAVE("WaveActiveBallot",         "uint4(bool)",       0, OP_SUBGROUP_BALLOT),
    WAVE("WaveActiveAllEqual",       "bool#(T)",          ANY_SCALAR, OP_SUBGROUP_ALL_EQUAL, expand_by_component),
    WAVE("WaveActiveAllEqualBool",   "bool(bool)",        0, OP_SUBGROUP_ALL_EQUAL),
    WAVE("WaveReadLaneAt",           "T(T, uint)",        ANY_SCALAR, OP_SUBGROUP_SHUFFLE),
    WAVE("WaveReadLaneFirst",        "T(T)",              ANY_SCALAR, OP_SUBGROUP_BROADCAST_FIRST),

    WAVE("WaveActiveCountBits",      "uint(bool)",        0, OP_SUBGROUP_BALLOT_BIT_COUNT, expand_count_bits),
    WAVE("WaveActiveSum",            "T(T)",              NUMBERS, OP_SUBGROUP_ADD),
    WAVE("WaveActiveProduct",        "T(T)",              NUMBERS, OP_SUBGROUP_MUL),
    WAVE("WaveActiveMin",            "T(T)",              NUMBERS, OP_SUBGROUP_MIN),
    WAVE("WaveActiveMax",            "T(T)",              NUMBERS, OP_SUBGROUP_MAX),
    WAVE("WaveActiveBitAnd",         "T(T)",              INTEGERS, OP_SUBGROUP_AND),
    WAVE("WaveActiveBitOr",          "T(T)",              INTEGERS, OP_SUBGROUP_OR),
    WAVE("WaveActiveBitXor",         "T(T)",              INTEGERS, OP_SUBGROUP_XOR),

    WAVE("WavePrefixCountBits",      "uint(bool)",        0, OP_SUBGROUP_BALLOT_EXCLUSIVE_BIT_COUNT, expand_count_bits),
    WAVE("WavePrefixSum",            "T(T)",              NUMBERS, OP_SUBGROUP_EXCLUSIVE_ADD),
    WAVE("WavePrefixProduct",        "T(T)",              NUMBERS, OP_SUBGROUP_EXCLUSIVE_MUL),

    WAVE("WaveMatch", "uint4(T)", ANY_SCALAR | WHOLE_MATRIX, OP_SUBGROUP_PARTITION, expand_match),
    WAVE("WaveMultiPrefixCountBits", "uint(bool, uint4)",
         0, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_ADD, expand_count_in_partition),
    WAVE("WaveMultiPrefixSum",       "T(T, uint4)",       NUMBERS, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_ADD),
    WAVE("WaveMultiPrefixProduct",   "T(T, uint4)",       NUMBERS, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_MUL),
    WAVE("WaveMultiPrefixBitAnd",    "T(T, uint4)",       INTEGERS, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_AND),
    WAVE("WaveMultiPrefixBitOr",     "T(T, uint4)",       INTEGERS, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_OR),
    WAVE("WaveMultiPrefixBitXor",    "T(T, uint4)",       INTEGERS, OP_SUBGROUP_PARTITIONED_EXCLUSIVE_XOR),

    WAVE("QuadReadLaneAt",           "T(T, uint)",        ANY_SCALAR, OP_SUBGROUP_QUAD_BROADCAST, expand_quad_read),
    WAVE("QuadReadAcrossX",          "T(T)",              ANY_SCALAR, OP_SUBGROUP_QUAD_SWAP_HORIZONTAL, expand_quad_swap),
    WAVE("QuadReadAcrossY",          "T(T)",              ANY_SCALAR, OP_SUBGROUP_QUAD_SWAP_VERTICAL, expand_quad_swap),
    WAVE("QuadReadAcrossDiagonal",   "T(T)",              ANY_SCALAR, OP_SUBGROUP_QUAD_SWAP_DIAGONAL, expand_quad_swap),
    WAVE("QuadAny",                  "bool(bool)",        0, OP_OR, expand_quad_vote),
    WAVE("QuadAll",                  "bool(bool)",        0, OP_AND, expand_quad_vote),
    {0},
};
/* clang-format on */
