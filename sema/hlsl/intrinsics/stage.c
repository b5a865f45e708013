/* The intrinsics that belong to a stage of the pipeline, and the check that no other stage reaches them. */
#include "sema/hlsl/intrinsics/call.h"

enum { IN_QUAD_STAGES = IN_FRAG | IN_WORKGROUP_STAGES };

void hlsl_needs_stage(Hlsl *hlsl, Location at, const char *name, Stages stages)
{
    vector_push(hlsl->arena, &hlsl->intrinsics->stage_uses, (StageUse){hlsl->sema.function, name, at, stages, false});
}

void call_needs_stage(IntrinsicCall *call, Stages stages)
{
    hlsl_needs_stage(call->hlsl, call->at, call->name, stages);
}

Node *call_refuse(IntrinsicCall *call, const char *why)
{
    if (!call->hlsl->conventions.strict || !call->result || !type_is_numeric(call->result))
        return call_error(call, "is not supported: %s", why);
    call_needs_stage(call, 0);
    vector_last(&call->hlsl->intrinsics->stage_uses).refusal = why;
    return call_filled(call, call->result, 0);
}

static void report_refusal(Hlsl *hlsl, const StageUse *use)
{
    report_error(hlsl->context, use->at, use->name, "is not supported: %s", use->refusal);
}

uint32_t hlsl_stage_need_count(const Hlsl *hlsl)
{
    return hlsl->intrinsics->stage_uses.count;
}

void hlsl_forget_stage_needs(Hlsl *hlsl, uint32_t kept)
{
    assert(kept <= hlsl->intrinsics->stage_uses.count);
    hlsl->intrinsics->stage_uses.count = kept;
}

void call_needs_derivatives(IntrinsicCall *call)
{
    call_needs_stage(call, IN_QUAD_STAGES);
    vector_last(&call->hlsl->intrinsics->stage_uses).takes_derivatives = true;
}

void call_needs_quads(IntrinsicCall *call)
{
    const Settings *settings = call->hlsl->settings;
    bool can_group = settings_allow_extension(settings, "SPV_KHR_compute_shader_derivatives") ||
                     settings_allow_extension(settings, "SPV_NV_compute_shader_derivatives");
    if (!call->hlsl->conventions.quads_group_threads || !can_group)
        return;
    call_needs_stage(call, IN_ALL_STAGES);
    vector_last(&call->hlsl->intrinsics->stage_uses).reads_quad = true;
}

/* Shader model 6.6 takes a compute stage's derivatives over four threads in a row, or over a square of them. */
static void group_threads(Hlsl *hlsl, Modes *modes, const StageUse *use)
{
    _Static_assert(MODE_LOCAL_SIZE_X + 1 == MODE_LOCAL_SIZE_Y && MODE_LOCAL_SIZE_X + 2 == MODE_LOCAL_SIZE_Z,
                   "the sizes are indexed by axis");
    uint32_t sizes[3];
    for (uint32_t axis = 0; axis < COUNT_OF(sizes); axis++)
        sizes[axis] = mode_has(modes, MODE_LOCAL_SIZE_X + axis) ? modes->values[MODE_LOCAL_SIZE_X + axis] : 1;
    if (sizes[0] % 4 == 0 && sizes[1] == 1 && sizes[2] == 1)
        modes->flags |= MODE_DERIVATIVE_GROUP_LINEAR;
    else if (sizes[0] % 2 == 0 && sizes[1] % 2 == 0)
        modes->flags |= MODE_DERIVATIVE_GROUP_QUADS;
    else if (!use->reads_quad)
        report_error(hlsl->context, use->at, use->name,
                     "takes derivatives, so numthreads must be (4n, 1, 1) or have an even x and y");
}

/* Whether the use means nothing more to an entry point of a stage that has it. */
static bool is_settled(const StageUse *use, Stage stage)
{
    if (use->reads_quad)
        return stage != STAGE_COMPUTE;
    return !use->takes_derivatives || stage == STAGE_FRAGMENT;
}

static void check_entry(Hlsl *hlsl, uint32_t position)
{
    EntryPoint *entry = hlsl->sema.unit->entries.items[position];
    if (hlsl->intrinsics->skips_primitives)
        entry->modes.flags |= MODE_PRIMITIVE_CULLING;
    vector_each (index, &hlsl->intrinsics->stage_uses) {
        const StageUse *use = &hlsl->intrinsics->stage_uses.items[index];
        bool is_allowed = stage_is(entry->stage, use->stages);
        if ((is_allowed && is_settled(use, entry->stage)) || !hlsl_entry_calls(hlsl, position, use->function))
            continue;
        if (is_allowed)
            group_threads(hlsl, &entry->modes, use);
        else if (use->refusal)
            report_refusal(hlsl, use);
        else
            report_error(hlsl->context, use->at, use->name, "%s not available in a %s shader",
                         use->takes_derivatives ? "takes derivatives, which are" : "is", stage_name(entry->stage));
    }
}

void hlsl_intrinsics_finish(Hlsl *hlsl)
{
    bool has_entry = false;
    vector_each (index, &hlsl->sema.unit->entries) {
        if (!hlsl->sema.unit->entries.items[index]->function)
            continue;
        has_entry = true;
        check_entry(hlsl, index);
    }
    vector_each (index, &hlsl->intrinsics->stage_uses)
        if (!has_entry && hlsl->intrinsics->stage_uses.items[index].refusal)
            report_refusal(hlsl, &hlsl->intrinsics->stage_uses.items[index]);
}

static bool may_run_in(const IntrinsicCall *call, Stage stage)
{
    const Unit *unit = call->sema->unit;
    return unit->entries.count != 1 || unit->entries.items[0]->stage == stage || unit->dialect.stage == STAGE_COUNT;
}

/* Only a pixel shader has helpers. Before SPIR-V 1.6 the built-in variable does not show a lane that was discarded. */
static Node *expand_is_helper(IntrinsicCall *call)
{
    if (!may_run_in(call, STAGE_FRAGMENT))
        return call_filled(call, call->result, false);
    call_needs_stage(call, IN_FRAG);
    if (call->hlsl->settings->target.spirv_version < SPIRV_1_6)
        return expand_operation(call);
    return hlsl_builtin_input(call->hlsl, call->at, "@gl_HelperInvocation", BUILTIN_HELPER_INVOCATION, call->result);
}

/* Vulkan takes the derivatives of 32-bit floats only. */
static Node *expand_derivative(IntrinsicCall *call)
{
    call_needs_derivatives(call);
    if (call->result->scalar == SCALAR_FLOAT)
        return expand_operation(call);
    Node *wide = call_as(call, call->arguments[0], SCALAR_FLOAT);
    return call_as(call, call_builtin(call, call->row->operation, wide->type, &wide, 1), call->result->scalar);
}

static Node *expand_clip(IntrinsicCall *call)
{
    Node *value = call->arguments[0];
    Node *negative = hlsl_binary(call->hlsl, call->at, OP_LESS, value, call_filled(call, value->type, 0));
    Node *kill = node_branch(call->arena, call->at, OP_KILL, NULL);
    return node_selection(call->arena, call->at, type_void(), call_reduce(call, OP_ANY, negative), kill, NULL);
}

/* The offset is in sixteenths of a pixel, and only its low four bits count, as a signed number. */
static Node *expand_evaluate_snapped(IntrinsicCall *call)
{
    Node *unused_bits = node_int(call->arena, call->at, 28);
    Node *raised = call_binary(call, OP_SHIFT_LEFT, call->arguments[1], unused_bits);
    Node *steps = call_as(call, call_binary(call, OP_SHIFT_RIGHT, raised, unused_bits), SCALAR_FLOAT);
    Node *offset = call_binary(call, OP_MULTIPLY, steps, call_filled(call, type_scalar(SCALAR_FLOAT), 1.0 / 16));
    return call_builtin(call, OP_INTERPOLATE_AT_OFFSET, call->result, NODES(call->arguments[0], offset));
}

static Node *expand_attribute_at_vertex(IntrinsicCall *call)
{
    return hlsl_attribute_at_vertex(call->hlsl, call->at, call->arguments[0], call->arguments[1]);
}

static Node *expand_printf(IntrinsicCall *call)
{
    if (call->arguments[0]->type->kind != TYPE_STRING || call->arguments[0]->kind != NODE_CONSTANT)
        return call_error(call, "the format must be a string constant");
    for (uint32_t index = 1; index < call->count; index++) {
        const Type *type = call->arguments[index]->type;
        if (type->kind != TYPE_SCALAR && type->kind != TYPE_VECTOR)
            return call_error(call, "prints only scalars and vectors, not '%s'", sema_spell(call->sema, type));
    }
    return node_list(call->arena, call->at, OP_DEBUG_PRINTF, type_void(), call->arguments, call->count);
}

static Node *expand_nonuniform(IntrinsicCall *call)
{
    Node *index = call->arguments[0];
    if (index->kind == NODE_CONSTANT)
        return index;
    Node *copy = node_unary(call->arena, call->at, OP_COPY_OBJECT, index->type, index);
    copy->qualifiers = qualifiers_with_flags(call->arena, TEMPORARY, QUAL_NONUNIFORM);
    return copy;
}

static Node *expand_read_clock(IntrinsicCall *call)
{
    const Node *scope = call->arguments[0];
    uint64_t value = scope->kind == NODE_CONSTANT ? scope->values[0].natural : SCOPE_CROSS_DEVICE;
    if (value != SCOPE_DEVICE && value != SCOPE_SUBGROUP)
        return call_error(call, "the scope must be vk::DeviceScope or vk::SubgroupScope");
    return call_builtin(call, value == SCOPE_DEVICE ? OP_CLOCK_REALTIME : OP_CLOCK, call->result, NULL, 0);
}

static Node *expand_dispatch(IntrinsicCall *call)
{
    const Type *payload = call->arguments[3]->type;
    if (payload->kind != TYPE_STRUCT)
        return call_error(call, "the payload must be a struct, not '%s'", sema_spell(call->sema, payload));
    Node *barrier = call_builtin(call, OP_WORKGROUP_MEMORY_BARRIER_WITH_GROUP_SYNC, type_void(), NULL, 0);
    return hlsl_dispatch_mesh(call->hlsl, barrier, expand_operation(call));
}

static Node *expand_mesh_counts(IntrinsicCall *call)
{
    return hlsl_set_mesh_counts(call->hlsl, expand_operation(call));
}

static Node *expand_append_vertex(IntrinsicCall *call)
{
    return hlsl_stream_append(call->hlsl, call->at, call->object, call->arguments[0]);
}

static Node *expand_restart_strip(IntrinsicCall *call)
{
    return hlsl_stream_restart(call->hlsl, call->at, call->object);
}

/* clang-format off */
#define DERIVATIVE(name, operation) INTRINSIC(name, "T(T)", FLOATS, operation, expand_derivative)
#define PIXEL(...) INTRINSIC(__VA_ARGS__, .stages = IN_FRAG)
#define UNSUPPORTED(name) INTRINSIC(name, "any(...)", .expand = expand_unsupported)

const Intrinsic stage_intrinsics[] = {
    DERIVATIVE("ddx",        OP_DFDX),
    DERIVATIVE("ddx_coarse", OP_DFDX_COARSE),
    DERIVATIVE("ddx_fine",   OP_DFDX_FINE),
    DERIVATIVE("ddy",        OP_DFDY),
    DERIVATIVE("ddy_coarse", OP_DFDY_COARSE),
    DERIVATIVE("ddy_fine",   OP_DFDY_FINE),
    DERIVATIVE("fwidth",     OP_FWIDTH),

    PIXEL("clip",                        "void(T)",        NUMBERS | WHOLE_MATRIX, .expand = expand_clip),
    PIXEL("EvaluateAttributeAtCentroid", "T(T)",           FLOAT32, OP_INTERPOLATE_AT_CENTROID),
    PIXEL("EvaluateAttributeCentroid",   "T(T)",           FLOAT32, OP_INTERPOLATE_AT_CENTROID),
    PIXEL("EvaluateAttributeAtSample",   "T(T, uint)",     FLOAT32, OP_INTERPOLATE_AT_SAMPLE),
    PIXEL("EvaluateAttributeSnapped",    "T(T, int2)",     FLOAT32, .expand = expand_evaluate_snapped),
    PIXEL("GetAttributeAtVertex",        "any(any, uint)", .expand = expand_attribute_at_vertex),

    INTRINSIC("SetMeshOutputCounts", "void(uint, uint)", 0, OP_SET_MESH_OUTPUTS, expand_mesh_counts, IN_MESH),
    INTRINSIC("DispatchMesh",        "void(uint, uint, uint, any)", 0, OP_EMIT_MESH_TASKS, expand_dispatch, IN_TASK),

    INTRINSIC("IsHelperLane",            "bool()",         0, OP_HELPER_INVOCATION, expand_is_helper),
    INTRINSIC("NonUniformResourceIndex", "T(T)",           ANY_SCALAR, .expand = expand_nonuniform),
    INTRINSIC("CheckAccessFullyMapped",  "bool(int)",      0, OP_SPARSE_TEXELS_RESIDENT),
    INTRINSIC("printf",                  "void(any, ...)", .expand = expand_printf),
    INTRINSIC("DebugBreak",              "void()",         0, OP_DEBUG_BREAK),
    INTRINSIC("vk::ReadClock",           "ulong(uint)",    .expand = expand_read_clock),

    UNSUPPORTED("abort"),
    UNSUPPORTED("errorf"),
    UNSUPPORTED("GetRenderTargetSampleCount"),
    UNSUPPORTED("GetRenderTargetSamplePosition"),
    UNSUPPORTED("ProcessIsolineTessFactors"),
    UNSUPPORTED("ProcessTriTessFactorsAvg"),
    UNSUPPORTED("ProcessTriTessFactorsMax"),
    UNSUPPORTED("ProcessTriTessFactorsMin"),
    UNSUPPORTED("ProcessQuadTessFactorsAvg"),
    UNSUPPORTED("ProcessQuadTessFactorsMax"),
    UNSUPPORTED("ProcessQuadTessFactorsMin"),
    UNSUPPORTED("Process2DQuadTessFactorsAvg"),
    UNSUPPORTED("Process2DQuadTessFactorsMax"),
    UNSUPPORTED("Process2DQuadTessFactorsMin"),
    {0},
};

const Intrinsic stream_methods[] = {
    METHOD(OBJECT_STREAM, "Append",       "void(any)", .expand = expand_append_vertex),
    METHOD(OBJECT_STREAM, "RestartStrip", "void()",    0, OP_END_PRIMITIVE, expand_restart_strip),
    {0},
};
/* clang-format on */
