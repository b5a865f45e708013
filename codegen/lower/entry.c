/* Entry points: their execution models, their modes and their interfaces. */
#include "codegen/lower/entry.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/inline_spirv.h"

/* The entry point whose modes are being stated. */
typedef struct ModeWriter {
    Lowering *lowering;
    Builder *builder;
    const Modes *modes;
    Id function;
} ModeWriter;

typedef struct FlagMode {
    uint64_t flag;
    uint32_t mode;
    uint32_t capability;
    char extension[48];
} FlagMode;

static const FlagMode general_modes[] = {
    {MODE_SUBGROUP_UNIFORM_CONTROL_FLOW, SpvExecutionModeSubgroupUniformControlFlowKHR, SpvCapabilityShader,
     "SPV_KHR_subgroup_uniform_control_flow"},
    {MODE_MAXIMAL_RECONVERGENCE, SpvExecutionModeMaximallyReconvergesKHR, SpvCapabilityShader,
     "SPV_KHR_maximal_reconvergence"},
    {MODE_QUAD_DERIVATIVES, SpvExecutionModeQuadDerivativesKHR, SpvCapabilityQuadControlKHR, "SPV_KHR_quad_control"},
    {MODE_FULL_QUADS, SpvExecutionModeRequireFullQuadsKHR, SpvCapabilityQuadControlKHR, "SPV_KHR_quad_control"},
    {MODE_64_BIT_INDEXING, SpvExecutionModeShader64BitIndexingEXT, SpvCapabilityShader64BitIndexingEXT,
     "SPV_EXT_shader_64bit_indexing"},
    {MODE_XFB, SpvExecutionModeXfb, SpvCapabilityTransformFeedback, ""},
};

static const FlagMode fragment_modes[] = {
    {MODE_EARLY_FRAGMENT_TESTS, SpvExecutionModeEarlyFragmentTests, SpvCapabilityShader, ""},
    {MODE_EARLY_AND_LATE_FRAGMENT_TESTS, SpvExecutionModeEarlyAndLateFragmentTestsAMD, SpvCapabilityShader,
     "SPV_AMD_shader_early_and_late_fragment_tests"},
    {MODE_POST_DEPTH_COVERAGE, SpvExecutionModePostDepthCoverage, SpvCapabilitySampleMaskPostDepthCoverage,
     "SPV_KHR_post_depth_coverage"},
    {MODE_NON_COHERENT_COLOR_READ, SpvExecutionModeNonCoherentColorAttachmentReadEXT,
     SpvCapabilityTileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {MODE_NON_COHERENT_DEPTH_READ, SpvExecutionModeNonCoherentDepthAttachmentReadEXT,
     SpvCapabilityTileImageDepthReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {MODE_NON_COHERENT_STENCIL_READ, SpvExecutionModeNonCoherentStencilAttachmentReadEXT,
     SpvCapabilityTileImageStencilReadAccessEXT, "SPV_EXT_shader_tile_image"},
    {MODE_DEPTH_REPLACING, SpvExecutionModeDepthReplacing, SpvCapabilityShader, ""},
    {MODE_STENCIL_REPLACING, SpvExecutionModeStencilRefReplacingEXT, SpvCapabilityShader, ""},
};

static const FlagMode tile_mode = {MODE_NON_COHERENT_TILE_READ, SpvExecutionModeNonCoherentTileAttachmentReadQCOM,
                                   SpvCapabilityTileShadingQCOM, "SPV_QCOM_tile_shading"};

/* A mode of 0 is Invocations, which none of the tables below holds: there it means none. */
static void state_mode(const ModeWriter *writer, uint32_t mode)
{
    if (mode)
        append_words(writer->builder, SECTION_MODES, SpvOpExecutionMode, WORDS(writer->function, mode));
}

static void state_number(const ModeWriter *writer, SpvExecutionMode mode, uint32_t number)
{
    append_words(writer->builder, SECTION_MODES, SpvOpExecutionMode, WORDS(writer->function, mode, number));
}

static void state_flags(const ModeWriter *writer, const FlagMode *rows, uint32_t count)
{
    for (const FlagMode *row = rows; row < rows + count; row++) {
        if (!(writer->modes->flags & row->flag))
            continue;
        require_capability(writer->builder, row->capability);
        if (row->extension[0])
            require_extension(writer->builder, row->extension);
        state_mode(writer, row->mode);
    }
}

static void state_tessellation(const ModeWriter *writer, Stage stage)
{
    static const uint32_t domains[PRIMITIVE_ISOLINES + 1] = {[PRIMITIVE_TRIANGLES] = SpvExecutionModeTriangles,
                                                             [PRIMITIVE_QUADS] = SpvExecutionModeQuads,
                                                             [PRIMITIVE_ISOLINES] = SpvExecutionModeIsolines};
    static const uint32_t spacings[] = {0, SpvExecutionModeSpacingEqual, SpvExecutionModeSpacingFractionalEven,
                                        SpvExecutionModeSpacingFractionalOdd};
    static const uint32_t windings[] = {0, SpvExecutionModeVertexOrderCw, SpvExecutionModeVertexOrderCcw};
    const uint32_t *values = writer->modes->values;
    require_capability(writer->builder, SpvCapabilityTessellation);
    if (stage == STAGE_TESS_CONTROL)
        state_number(writer, SpvExecutionModeOutputVertices, values[MODE_VERTICES]);
    state_mode(writer,
               domains[values[MODE_INPUT_PRIMITIVE] ? values[MODE_INPUT_PRIMITIVE] : values[MODE_OUTPUT_PRIMITIVE]]);
    state_mode(writer, spacings[values[MODE_SPACING]]);
    state_mode(writer, windings[values[MODE_WINDING]]);
    if (writer->modes->flags & MODE_POINT_MODE)
        state_mode(writer, SpvExecutionModePointMode);
}

static void state_geometry(const ModeWriter *writer)
{
    static const uint32_t inputs[PRIMITIVE_ISOLINES + 1] = {
        [PRIMITIVE_POINTS] = SpvExecutionModeInputPoints,
        [PRIMITIVE_LINES] = SpvExecutionModeInputLines,
        [PRIMITIVE_LINES_ADJACENCY] = SpvExecutionModeInputLinesAdjacency,
        [PRIMITIVE_TRIANGLES] = SpvExecutionModeTriangles,
        [PRIMITIVE_TRIANGLES_ADJACENCY] = SpvExecutionModeInputTrianglesAdjacency,
    };
    static const uint32_t outputs[PRIMITIVE_ISOLINES + 1] = {
        [PRIMITIVE_POINTS] = SpvExecutionModeOutputPoints,
        [PRIMITIVE_LINE_STRIP] = SpvExecutionModeOutputLineStrip,
        [PRIMITIVE_TRIANGLE_STRIP] = SpvExecutionModeOutputTriangleStrip,
    };
    const uint32_t *values = writer->modes->values;
    require_capability(writer->builder, SpvCapabilityGeometry);
    state_mode(writer, inputs[values[MODE_INPUT_PRIMITIVE]]);
    state_number(writer, SpvExecutionModeInvocations, MAX(values[MODE_INVOCATIONS], 1));
    state_mode(writer, outputs[values[MODE_OUTPUT_PRIMITIVE]]);
    state_number(writer, SpvExecutionModeOutputVertices, values[MODE_VERTICES]);
}

static void state_interlock(const ModeWriter *writer, Interlock interlock)
{
    static const uint32_t capabilities[] = {SpvCapabilityFragmentShaderPixelInterlockEXT,
                                            SpvCapabilityFragmentShaderSampleInterlockEXT,
                                            SpvCapabilityFragmentShaderShadingRateInterlockEXT};
    if (interlock == INTERLOCK_NONE)
        return;
    _Static_assert(INTERLOCK_SHADING_RATE_UNORDERED - INTERLOCK_PIXEL_ORDERED ==
                       SpvExecutionModeShadingRateInterlockUnorderedEXT - SpvExecutionModePixelInterlockOrderedEXT,
                   "Interlock is in SPIR-V's order");
    uint32_t index = interlock - INTERLOCK_PIXEL_ORDERED;
    state_mode(writer, SpvExecutionModePixelInterlockOrderedEXT + index);
    require_feature(writer->builder, capabilities[index / 2], "SPV_EXT_fragment_shader_interlock");
}

static void state_stencil(const ModeWriter *writer, StencilLayout layout)
{
    if (layout == STENCIL_NONE)
        return;
    require_feature(writer->builder, SpvCapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export");
    _Static_assert(STENCIL_LESS_BACK - STENCIL_UNCHANGED_FRONT ==
                       SpvExecutionModeStencilRefLessBackAMD - SpvExecutionModeStencilRefUnchangedFrontAMD,
                   "StencilLayout is in SPIR-V's order");
    state_mode(writer, SpvExecutionModeStencilRefUnchangedFrontAMD + (layout - STENCIL_UNCHANGED_FRONT));
}

static void state_fragment(const ModeWriter *writer)
{
    static const uint32_t depths[DEPTH_UNCHANGED + 1] = {[DEPTH_GREATER] = SpvExecutionModeDepthGreater,
                                                         [DEPTH_LESS] = SpvExecutionModeDepthLess,
                                                         [DEPTH_UNCHANGED] = SpvExecutionModeDepthUnchanged};
    const Modes *modes = writer->modes;
    bool is_upper_left =
        (modes->flags & MODE_ORIGIN_UPPER_LEFT) || writer->lowering->settings->target.client == CLIENT_VULKAN;
    if (modes->flags & MODE_PIXEL_CENTER_INTEGER)
        state_mode(writer, SpvExecutionModePixelCenterInteger);
    state_mode(writer, is_upper_left ? SpvExecutionModeOriginUpperLeft : SpvExecutionModeOriginLowerLeft);
    state_flags(writer, fragment_modes, COUNT_OF(fragment_modes));
    state_flags(writer, &tile_mode, 1);
    state_mode(writer, depths[modes->values[MODE_DEPTH]]);
    state_stencil(writer, modes->values[MODE_STENCIL]);
    state_stencil(writer, modes->values[MODE_STENCIL_BACK]);
    state_interlock(writer, modes->values[MODE_INTERLOCK]);
}

static void state_three(const ModeWriter *writer, SpvExecutionMode mode, ModeKey first)
{
    const uint32_t *sizes = writer->modes->values + first;
    append_words(writer->builder, SECTION_MODES, SpvOpExecutionMode,
                 WORDS(writer->function, mode, MAX(sizes[0], 1), MAX(sizes[1], 1), MAX(sizes[2], 1)));
}

/* glslang takes NV's unless the shader asks for KHR's, and DXC takes KHR's unless -fspv-extension leaves it out. */
static const char *derivatives_extension(const Lowering *lowering)
{
    const char *newer = "SPV_KHR_compute_shader_derivatives";
    bool is_newer = lowering->settings->hlsl.dxc ? settings_allow_extension(lowering->settings, newer)
                                                 : lowering_requested(lowering, GL_KHR_compute_shader_derivatives);
    return is_newer ? newer : "SPV_NV_compute_shader_derivatives";
}

static void state_size_ids(const ModeWriter *writer)
{
    uint32_t operands[5] = {writer->function, SpvExecutionModeLocalSizeId};
    for (uint32_t axis = 0; axis < 3; axis++)
        operands[2 + axis] = lower_workgroup_dimension(writer->lowering, axis);
    append_words(writer->builder, SECTION_MODES, SpvOpExecutionModeId, operands, COUNT_OF(operands));
}

static void state_glsl_size(const ModeWriter *writer)
{
    const Modes *modes = writer->modes;
    bool has_ids = mode_has(modes, MODE_LOCAL_SIZE_X_ID) || mode_has(modes, MODE_LOCAL_SIZE_Y_ID) ||
                   mode_has(modes, MODE_LOCAL_SIZE_Z_ID);
    if ((has_ids || writer->lowering->entry->stage != STAGE_COMPUTE) && writer->builder->version >= SPIRV_1_6)
        state_size_ids(writer);
    else if (!mode_has(modes, MODE_TILE_RATE_X))
        state_three(writer, SpvExecutionModeLocalSize, MODE_LOCAL_SIZE_X);
}

/* LocalSizeId needs the maintenance4 feature, so a WorkgroupSize constant is used where it can be. That overrides the
   size of every entry point. */
static void state_hlsl_size(const ModeWriter *writer)
{
    Lowering *lowering = writer->lowering;
    Node *const *sizes = writer->modes->specialized_sizes;
    bool is_specialized = sizes[0] || sizes[1] || sizes[2];
    if (is_specialized && lowering->unit->entries.count > 1) {
        if (writer->builder->version < SPIRV_1_2)
            report_error(lowering->context, lowering->entry->function->at, "numthreads",
                         "beside other entry points, a specialization constant here needs Vulkan 1.1 or later");
        state_size_ids(writer);
        return;
    }
    state_three(writer, SpvExecutionModeLocalSize, MODE_LOCAL_SIZE_X);
    if (is_specialized)
        decorate_with(writer->builder, lower_workgroup_size(lowering), SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
}

static void state_workgroup(const ModeWriter *writer)
{
    const Modes *modes = writer->modes;
    if (lowering_is_hlsl(writer->lowering))
        state_hlsl_size(writer);
    else
        state_glsl_size(writer);
    if (modes->flags & (MODE_DERIVATIVE_GROUP_QUADS | MODE_DERIVATIVE_GROUP_LINEAR)) {
        bool is_quads = modes->flags & MODE_DERIVATIVE_GROUP_QUADS;
        require_feature(writer->builder,
                        is_quads ? SpvCapabilityComputeDerivativeGroupQuadsNV
                                 : SpvCapabilityComputeDerivativeGroupLinearNV,
                        derivatives_extension(writer->lowering));
        state_mode(writer, is_quads ? SpvExecutionModeDerivativeGroupQuadsNV : SpvExecutionModeDerivativeGroupLinearNV);
    }
    state_flags(writer, &tile_mode, 1);
    if (mode_has(modes, MODE_TILE_RATE_X)) {
        require_feature(writer->builder, tile_mode.capability, tile_mode.extension);
        state_three(writer, SpvExecutionModeTileShadingRateQCOM, MODE_TILE_RATE_X);
    }
}

static bool has_ext_mesh_shading(const Lowering *lowering)
{
    if (lowering_is_hlsl(lowering))
        return !settings_use_nv_meshes(lowering->settings);
    return lowering_requested(lowering, GL_EXT_mesh_shader);
}

void require_mesh_shading(Lowering *lowering)
{
    if (has_ext_mesh_shading(lowering))
        require_feature(lowering->builder, SpvCapabilityMeshShadingEXT, "SPV_EXT_mesh_shader");
    else
        require_feature(lowering->builder, SpvCapabilityMeshShadingNV, "SPV_NV_mesh_shader");
}

static void state_mesh(const ModeWriter *writer)
{
    static const uint32_t outputs[PRIMITIVE_ISOLINES + 1] = {
        [PRIMITIVE_POINTS] = SpvExecutionModeOutputPoints,
        [PRIMITIVE_LINES] = SpvExecutionModeOutputLinesNV,
        [PRIMITIVE_TRIANGLES] = SpvExecutionModeOutputTrianglesNV,
    };
    const uint32_t *values = writer->modes->values;
    state_number(writer, SpvExecutionModeOutputVertices, values[MODE_VERTICES]);
    state_number(writer, SpvExecutionModeOutputPrimitivesNV, values[MODE_PRIMITIVES]);
    state_mode(writer, outputs[values[MODE_OUTPUT_PRIMITIVE]]);
}

static void require_ray_tracing(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    bool is_nv = lowering_requested(lowering, GL_NV_ray_tracing) || settings_use_nv_rays(lowering->settings);
    if (is_nv)
        require_feature(builder, SpvCapabilityRayTracingNV, "SPV_NV_ray_tracing");
    if (!is_nv || lowering_requested(lowering, GL_EXT_ray_tracing))
        require_feature(builder, SpvCapabilityRayTracingKHR, "SPV_KHR_ray_tracing");
    if (stage_is(lowering->entry->stage, IN_RGEN | IN_RCALL))
        return;
    if (lowering_requested(lowering, GL_EXT_ray_cull_mask))
        require_feature(builder, SpvCapabilityRayCullMaskKHR, "SPV_KHR_ray_cull_mask");
    if (lowering_requested(lowering, GL_EXT_ray_tracing_position_fetch))
        require_feature(builder, SpvCapabilityRayTracingPositionFetchKHR, "SPV_KHR_ray_tracing_position_fetch");
}

/* -denorm, which concerns 32-bit floats. */
static void state_denormals(const ModeWriter *writer, bool preserves)
{
    enum { WIDTH = 32 };
    require_extension_before(writer->builder, "SPV_KHR_float_controls", SPIRV_1_4);
    require_capability(writer->builder, preserves ? SpvCapabilityDenormPreserve : SpvCapabilityDenormFlushToZero);
    SpvExecutionMode mode = preserves ? SpvExecutionModeDenormPreserve : SpvExecutionModeDenormFlushToZero;
    append_words(writer->builder, SECTION_MODES, SpvOpExecutionMode, WORDS(writer->function, mode, WIDTH));
}

void lower_entry_modes(Lowering *lowering, const EntryPoint *entry, Id function)
{
    const ModeWriter writer = {lowering, lowering->builder, &entry->modes, function};
    Stage stage = entry->stage;
    state_flags(&writer, general_modes, COUNT_OF(general_modes));
    if (stage_is(stage, IN_VERT | IN_FRAG | IN_COMP))
        require_capability(lowering->builder, SpvCapabilityShader);
    if (stage_is(stage, IN_TESC | IN_TESE))
        state_tessellation(&writer, stage);
    if (stage == STAGE_GEOMETRY)
        state_geometry(&writer);
    if (stage == STAGE_FRAGMENT)
        state_fragment(&writer);
    if (stage_is(stage, IN_TASK | IN_MESH))
        require_mesh_shading(lowering);
    if (stage_is(stage, IN_WORKGROUP_STAGES))
        state_workgroup(&writer);
    if (stage == STAGE_MESH)
        state_mesh(&writer);
    if (stage_is(stage, IN_RAY_STAGES))
        require_ray_tracing(lowering);
    if (lowering->settings->hlsl.denormals != DENORMALS_ANY)
        state_denormals(&writer, lowering->settings->hlsl.denormals == DENORMALS_PRESERVE);
    state_annotated_modes(lowering, function, entry->modes.spirv);
}

static SpvExecutionModel execution_model(const Lowering *lowering, Stage stage)
{
    _Static_assert(STAGE_COMPUTE - STAGE_VERTEX == SpvExecutionModelGLCompute - SpvExecutionModelVertex &&
                       STAGE_CALLABLE - STAGE_RAY_GENERATION ==
                           SpvExecutionModelCallableKHR - SpvExecutionModelRayGenerationKHR,
                   "Stage is in SPIR-V's order");
    if (stage == STAGE_TASK)
        return has_ext_mesh_shading(lowering) ? SpvExecutionModelTaskEXT : SpvExecutionModelTaskNV;
    if (stage == STAGE_MESH)
        return has_ext_mesh_shading(lowering) ? SpvExecutionModelMeshEXT : SpvExecutionModelMeshNV;
    if (stage_is(stage, IN_RAY_STAGES))
        return SpvExecutionModelRayGenerationKHR + (stage - STAGE_RAY_GENERATION);
    return SpvExecutionModelVertex + (stage - STAGE_VERTEX);
}

/* By id, whether the entry point names a global. NULL when it has them all. */
static const bool *globals_used_by(Lowering *lowering, const EntryPoint *entry)
{
    if (!lists_used_globals(lowering))
        return NULL;
    bool *is_used = arena_array(lowering->builder->arena, bool, lowering->builder->ids.count);
    Functions reached = reach_from_entry(lowering, entry);
    vector_each (index, &reached) {
        const Callable *callable = lowering->state->callables[reached.items[index]->id];
        for (uint32_t at = 0; callable && at < callable->globals.count; at++)
            is_used[callable->globals.items[at]] = true;
    }
    return is_used;
}

/* GLSL declares it. HLSL only names a flag, perhaps in a header, which means nothing in a module without rays. */
static bool culls_primitives(const Lowering *lowering, const EntryPoint *entry)
{
    bool has_rays =
        stage_is(entry->stage, IN_RAY_STAGES) || has_capability(lowering->builder, SpvCapabilityRayQueryKHR);
    return (entry->modes.flags & MODE_PRIMITIVE_CULLING) && (has_rays || lowering->unit->language == LANGUAGE_GLSL);
}

/* The value of gl_EnableOpacityMicromapEXT, which is false unless the shader redeclares it. */
static Id micromap_switch(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const Symbol *symbol = lowering->unit->micromap_switch;
    if (!symbol)
        return bool_constant(builder, false);
    Id *id = &lowering->state->symbol_ids[symbol->id];
    if (!*id && layout_has(symbol->qualifiers, LAYOUT_CONSTANT_ID)) {
        *id = spec_scalar_constant(builder, bool_type(builder), symbol->value->natural);
        decorate_with(builder, *id, SpvDecorationSpecId, symbol->qualifiers->layout[LAYOUT_CONSTANT_ID]);
    }
    return *id ? *id : bool_constant(builder, symbol->value->natural);
}

static void state_micromap_mode(Lowering *lowering, Id function)
{
    Builder *builder = lowering->builder;
    require_feature(builder, SpvCapabilityRayTracingOpacityMicromapExecutionModeKHR, "SPV_KHR_opacity_micromap");
    Id enabled = micromap_switch(lowering);
    append_words(builder, SECTION_MODES, SpvOpExecutionModeId,
                 WORDS(function, SpvExecutionModeOpacityMicromapIdKHR, enabled));
}

/* -Gis. The mode is stated for each width of float that the module has, since a device may lack it for the others. */
static void state_ieee_floats(const ModeWriter *writer)
{
    static const Scalar floats[] = {SCALAR_FLOAT16, SCALAR_FLOAT, SCALAR_DOUBLE};
    const Lowering *lowering = writer->lowering;
    const char *extension = "SPV_KHR_float_controls";
    if (writer->builder->version < SPIRV_1_4 && !settings_allow_extension(lowering->settings, extension))
        return;
    for (size_t index = 0; index < COUNT_OF(floats); index++) {
        if (!lowering->state->shape_types[floats[index]][1])
            continue;
        require_capability(writer->builder, SpvCapabilitySignedZeroInfNanPreserve);
        require_extension_before(writer->builder, extension, SPIRV_1_4);
        state_number(writer, SpvExecutionModeSignedZeroInfNanPreserve, scalar_bits(floats[index]));
    }
}

void lower_entry_point(Lowering *lowering, const EntryPoint *entry, const Callable *callable)
{
    Builder *builder = lowering->builder;
    const LoweringState *state = lowering->state;
    const bool *is_used = globals_used_by(lowering, entry);
    Id function = callable->routine->id;
    if (lowering_requested(lowering, GL_EXT_opacity_micromap_ray_query_mode))
        state_micromap_mode(lowering, function);
    if (lowering->settings->hlsl.ieee_strict)
        state_ieee_floats(&(ModeWriter){lowering, builder, &entry->modes, function});
    if (culls_primitives(lowering, entry))
        require_capability(builder, SpvCapabilityRayTraversalPrimitiveCullingKHR);
    uint32_t start = operands_mark(lowering);
    vector_each (at, &state->globals) {
        Id id = state->globals.items[at];
        SpvStorageClass storage = storage_class_of(builder, id);
        bool is_listed =
            builder->version >= SPIRV_1_4 || storage == SpvStorageClassInput || storage == SpvStorageClassOutput;
        bool has_it = !is_used || is_used[id] ||
                      (lowering->unit->entries.count == 1 && storage != SpvStorageClassHitAttributeKHR);
        if (is_listed && has_it)
            push_operand(lowering, id);
    }
    Words interface_ids = pop_operands(lowering, start);
    append_instruction(builder, SECTION_ENTRY_POINTS, SpvOpEntryPoint,
                       WORDS(execution_model(lowering, entry->stage), function), entry->name, interface_ids.items,
                       interface_ids.count);
}
