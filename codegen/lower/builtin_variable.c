/* The SPIR-V built-in of each built-in variable, and what it needs. */
#include "codegen/lower/variable.h"

typedef enum Need {
    NEED_NOTHING,
#define NEED(name, capability, extension, core_in) NEED_##name,
#include "codegen/lower/builtin_needs.def"
#undef NEED
} Need;

static const struct {
    uint32_t capability; /* SpvCapabilityShader for none */
    uint32_t core_in;    /* the version that no longer needs the extension, or 0 */
    char extension[48];
} needs[] = {
#define NEED(name, capability, extension, core_in) [NEED_##name] = {SpvCapability##capability, core_in, extension},
#include "codegen/lower/builtin_needs.def"
#undef NEED
};

typedef struct BuiltInRow {
    uint32_t spirv;
    bool exists;
    uint8_t need;
    bool on_use; /* as a member of a block, it has its need only once it is used */
} BuiltInRow;

#define ROW(id, spirv, need) [BUILTIN_##id] = {SpvBuiltIn##spirv, true, NEED_##need, false}
#define ON_USE(id, spirv, need) [BUILTIN_##id] = {SpvBuiltIn##spirv, true, NEED_##need, true}

static const BuiltInRow rows[BUILTIN_COUNT] = {
    ROW(VERTEX_ID, VertexId, NOTHING),
    ROW(INSTANCE_ID, InstanceId, NOTHING),
    ROW(VERTEX_INDEX, VertexIndex, NOTHING),
    ROW(INSTANCE_INDEX, InstanceIndex, NOTHING),
    ROW(BASE_VERTEX, BaseVertex, DRAW_PARAMETERS),
    ROW(BASE_INSTANCE, BaseInstance, DRAW_PARAMETERS),
    ROW(DRAW_ID, DrawIndex, DRAW_PARAMETERS),
    ROW(POSITION, Position, NOTHING),
    ON_USE(POINT_SIZE, PointSize, NOTHING),
    ON_USE(CLIP_DISTANCE, ClipDistance, CLIP_DISTANCE),
    ON_USE(CULL_DISTANCE, CullDistance, CULL_DISTANCE),
    ROW(INVOCATION_ID, InvocationId, NOTHING),
    ROW(PRIMITIVE_ID, PrimitiveId, NOTHING),
    ROW(LAYER, Layer, NOTHING),
    ROW(VIEWPORT_INDEX, ViewportIndex, NOTHING),
    ROW(PATCH_VERTICES, PatchVertices, NOTHING),
    ROW(TESS_LEVEL_OUTER, TessLevelOuter, NOTHING),
    ROW(TESS_LEVEL_INNER, TessLevelInner, NOTHING),
    ROW(TESS_COORD, TessCoord, NOTHING),
    ROW(VIEW_INDEX, ViewIndex, MULTIVIEW),
    ROW(DEVICE_INDEX, DeviceIndex, DEVICE_GROUP),
    ROW(PRIMITIVE_SHADING_RATE_KHR, PrimitiveShadingRateKHR, SHADING_RATE),
    ON_USE(VIEWPORT_MASK_NV, ViewportMaskNV, VIEWPORT_MASK),
    ROW(SECONDARY_POSITION_NV, SecondaryPositionNV, STEREO),
    ROW(SECONDARY_VIEWPORT_MASK_NV, SecondaryViewportMaskNV, STEREO),
    ON_USE(POSITION_PER_VIEW_NV, PositionPerViewNV, PER_VIEW),
    ON_USE(VIEWPORT_MASK_PER_VIEW_NV, ViewportMaskPerViewNV, PER_VIEW),

    ROW(FACE, FrontFacing, NOTHING),
    ROW(FRAG_COORD, FragCoord, NOTHING),
    ROW(POINT_COORD, PointCoord, NOTHING),
    ROW(FRAG_DEPTH, FragDepth, NOTHING),
    ROW(FRAG_DEPTH_GREATER, FragDepth, NOTHING),
    ROW(FRAG_DEPTH_LESSER, FragDepth, NOTHING),
    ROW(FRAG_STENCIL_REF, FragStencilRefEXT, STENCIL_EXPORT),
    ROW(SAMPLE_ID, SampleId, SAMPLE_RATE),
    ROW(SAMPLE_POSITION, SamplePosition, SAMPLE_RATE),
    ROW(SAMPLE_MASK, SampleMask, NOTHING),
    ROW(HELPER_INVOCATION, HelperInvocation, NOTHING),
    ROW(SHADING_RATE_KHR, ShadingRateKHR, SHADING_RATE),
    ROW(FRAG_SIZE_EXT, FragSizeEXT, DENSITY),
    ROW(FRAG_INVOCATION_COUNT_EXT, FragInvocationCountEXT, DENSITY),
    ROW(FRAG_FULLY_COVERED_NV, FullyCoveredEXT, FULLY_COVERED),
    ROW(FRAGMENT_SIZE_NV, FragmentSizeNV, SHADING_RATE_NV),
    ROW(INVOCATIONS_PER_PIXEL_NV, InvocationsPerPixelNV, SHADING_RATE_NV),
    ROW(BARY_COORD_KHR, BaryCoordKHR, BARYCENTRIC),
    ROW(BARY_COORD_NO_PERSP_KHR, BaryCoordNoPerspKHR, BARYCENTRIC),
    ROW(BARY_COORD_NV, BaryCoordKHR, BARYCENTRIC_NV),
    ROW(BARY_COORD_NO_PERSP_NV, BaryCoordNoPerspKHR, BARYCENTRIC_NV),
    ROW(BARY_COORD_NO_PERSP, BaryCoordNoPerspAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_NO_PERSP_CENTROID, BaryCoordNoPerspCentroidAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_NO_PERSP_SAMPLE, BaryCoordNoPerspSampleAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_SMOOTH, BaryCoordSmoothAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_SMOOTH_CENTROID, BaryCoordSmoothCentroidAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_SMOOTH_SAMPLE, BaryCoordSmoothSampleAMD, BARYCENTRIC_AMD),
    ROW(BARY_COORD_PULL_MODEL, BaryCoordPullModelAMD, BARYCENTRIC_AMD),

    ROW(NUM_WORK_GROUPS, NumWorkgroups, NOTHING),
    ROW(WORK_GROUP_SIZE, WorkgroupSize, NOTHING),
    ROW(WORK_GROUP_ID, WorkgroupId, NOTHING),
    ROW(LOCAL_INVOCATION_ID, LocalInvocationId, NOTHING),
    ROW(GLOBAL_INVOCATION_ID, GlobalInvocationId, NOTHING),
    ROW(LOCAL_INVOCATION_INDEX, LocalInvocationIndex, NOTHING),
    ROW(NUM_SUBGROUPS, NumSubgroups, SUBGROUP),
    ROW(SUBGROUP_ID, SubgroupId, SUBGROUP),
    ROW(SUBGROUP_SIZE, SubgroupSize, SUBGROUP),
    ROW(SUBGROUP_INVOCATION_ID, SubgroupLocalInvocationId, SUBGROUP),
    ROW(SUBGROUP_EQ_MASK, SubgroupEqMask, BALLOT),
    ROW(SUBGROUP_GE_MASK, SubgroupGeMask, BALLOT),
    ROW(SUBGROUP_GT_MASK, SubgroupGtMask, BALLOT),
    ROW(SUBGROUP_LE_MASK, SubgroupLeMask, BALLOT),
    ROW(SUBGROUP_LT_MASK, SubgroupLtMask, BALLOT),
    ROW(SUB_GROUP_SIZE, SubgroupSize, BALLOT_ARB),
    ROW(SUB_GROUP_INVOCATION, SubgroupLocalInvocationId, BALLOT_ARB),
    ROW(SUB_GROUP_EQ_MASK, SubgroupEqMask, BALLOT_ARB),
    ROW(SUB_GROUP_GE_MASK, SubgroupGeMask, BALLOT_ARB),
    ROW(SUB_GROUP_GT_MASK, SubgroupGtMask, BALLOT_ARB),
    ROW(SUB_GROUP_LE_MASK, SubgroupLeMask, BALLOT_ARB),
    ROW(SUB_GROUP_LT_MASK, SubgroupLtMask, BALLOT_ARB),
    ROW(WARPS_PER_SM_NV, WarpsPerSMNV, SM),
    ROW(SM_COUNT_NV, SMCountNV, SM),
    ROW(WARP_ID_NV, WarpIDNV, SM),
    ROW(SM_ID_NV, SMIDNV, SM),
    ROW(CORE_COUNT_ARM, CoreCountARM, CORE),
    ROW(CORE_ID_ARM, CoreIDARM, CORE),
    ROW(CORE_MAX_ID_ARM, CoreMaxIDARM, CORE),
    ROW(WARP_ID_ARM, WarpIDARM, CORE),
    ROW(WARP_MAX_ID_ARM, WarpMaxIDARM, CORE),
    ROW(TILE_OFFSET_QCOM, TileOffsetQCOM, TILE),
    ROW(TILE_DIMENSION_QCOM, TileDimensionQCOM, TILE),
    ROW(TILE_APRON_SIZE_QCOM, TileApronSizeQCOM, TILE),

    ROW(TASK_COUNT_NV, TaskCountNV, NOTHING),
    ROW(PRIMITIVE_COUNT_NV, PrimitiveCountNV, NOTHING),
    ROW(PRIMITIVE_INDICES_NV, PrimitiveIndicesNV, NOTHING),
    ROW(CLIP_DISTANCE_PER_VIEW_NV, ClipDistancePerViewNV, NOTHING),
    ROW(CULL_DISTANCE_PER_VIEW_NV, CullDistancePerViewNV, NOTHING),
    ROW(LAYER_PER_VIEW_NV, LayerPerViewNV, NOTHING),
    ROW(MESH_VIEW_COUNT_NV, MeshViewCountNV, NOTHING),
    ROW(MESH_VIEW_INDICES_NV, MeshViewIndicesNV, NOTHING),
    ROW(PRIMITIVE_POINT_INDICES_EXT, PrimitivePointIndicesEXT, NOTHING),
    ROW(PRIMITIVE_LINE_INDICES_EXT, PrimitiveLineIndicesEXT, NOTHING),
    ROW(PRIMITIVE_TRIANGLE_INDICES_EXT, PrimitiveTriangleIndicesEXT, NOTHING),
    ROW(CULL_PRIMITIVE_EXT, CullPrimitiveEXT, NOTHING),

    ROW(LAUNCH_ID_NV, LaunchIdKHR, NOTHING),
    ROW(LAUNCH_SIZE_NV, LaunchSizeKHR, NOTHING),
    ROW(INSTANCE_CUSTOM_INDEX_NV, InstanceCustomIndexKHR, NOTHING),
    ROW(GEOMETRY_INDEX_EXT, RayGeometryIndexKHR, NOTHING),
    ROW(WORLD_RAY_ORIGIN_NV, WorldRayOriginKHR, NOTHING),
    ROW(WORLD_RAY_DIRECTION_NV, WorldRayDirectionKHR, NOTHING),
    ROW(OBJECT_RAY_ORIGIN_NV, ObjectRayOriginKHR, NOTHING),
    ROW(OBJECT_RAY_DIRECTION_NV, ObjectRayDirectionKHR, NOTHING),
    ROW(OBJECT_RAY_TMIN_NV, RayTminKHR, NOTHING),
    ROW(OBJECT_RAY_TMAX_NV, RayTmaxKHR, NOTHING),
    ROW(HIT_T_NV, RayTmaxKHR, NOTHING),
    ROW(HIT_KIND_NV, HitKindKHR, NOTHING),
    ROW(OBJECT_TO_WORLD_NV, ObjectToWorldKHR, NOTHING),
    ROW(WORLD_TO_OBJECT_NV, WorldToObjectKHR, NOTHING),
    ROW(OBJECT_TO_WORLD_3X4, ObjectToWorldKHR, NOTHING),
    ROW(WORLD_TO_OBJECT_3X4, WorldToObjectKHR, NOTHING),
    ROW(INCOMING_RAY_FLAGS_NV, IncomingRayFlagsKHR, NOTHING),
    ROW(CULL_MASK, CullMaskKHR, CULL_MASK),
    ROW(CURRENT_RAY_TIME_NV, CurrentRayTimeNV, MOTION_BLUR),
    ROW(HIT_TRIANGLE_VERTEX_POSITIONS, HitTriangleVertexPositionsKHR, POSITION_FETCH),
    ROW(HIT_MICRO_TRIANGLE_VERTEX_POSITIONS_NV, HitMicroTriangleVertexPositionsNV, MICROMAP),
    ROW(HIT_MICRO_TRIANGLE_VERTEX_BARYCENTRICS_NV, HitMicroTriangleVertexBarycentricsNV, MICROMAP),
    ROW(HIT_KIND_FRONT_FACING_MICRO_TRIANGLE_NV, HitKindFrontFacingMicroTriangleNV, MICROMAP),
    ROW(HIT_KIND_BACK_FACING_MICRO_TRIANGLE_NV, HitKindBackFacingMicroTriangleNV, MICROMAP),
    ROW(CLUSTER_ID_NV, ClusterIDNV, CLUSTER),
    ROW(HIT_IS_SPHERE_NV, HitIsSphereNV, SPHERES),
    ROW(HIT_SPHERE_POSITION_NV, HitSpherePositionNV, SPHERES),
    ROW(HIT_SPHERE_RADIUS_NV, HitSphereRadiusNV, SPHERES),
    ROW(HIT_IS_LSS_NV, HitIsLSSNV, SWEPT_SPHERES),
    ROW(HIT_LSS_POSITIONS_NV, HitLSSPositionsNV, SWEPT_SPHERES),
    ROW(HIT_LSS_RADII_NV, HitLSSRadiiNV, SWEPT_SPHERES),
};

static void require_need(Builder *builder, Need need)
{
    if (need == NEED_NOTHING)
        return;
    require_capability(builder, needs[need].capability);
    if (need == NEED_BALLOT)
        require_capability(builder, SpvCapabilityGroupNonUniform);
    if (needs[need].extension[0] && (!needs[need].core_in || builder->version < needs[need].core_in))
        require_extension(builder, needs[need].extension);
}

static Need need_in_stage(const Lowering *lowering, BuiltIn builtin)
{
    Stage stage = lowering->entry->stage;
    bool before_geometry = stage_is(stage, IN_VERT | IN_TESC | IN_TESE);
    bool from_geometry = stage_is(stage, IN_GEOM | IN_FRAG);
    bool is_core = lowering->builder->version >= SPIRV_1_5;
    switch (builtin) {
    case BUILTIN_POINT_SIZE:
        if (stage_is(stage, IN_TESC | IN_TESE))
            return NEED_TESSELLATION_POINT_SIZE;
        return stage == STAGE_GEOMETRY ? NEED_GEOMETRY_POINT_SIZE : NEED_NOTHING;
    case BUILTIN_PRIMITIVE_ID:
        return stage == STAGE_FRAGMENT ? NEED_GEOMETRY : NEED_NOTHING;
    case BUILTIN_LAYER:
        if (before_geometry)
            return is_core ? NEED_LAYER : NEED_VIEWPORT_INDEX_LAYER;
        return from_geometry ? NEED_GEOMETRY : NEED_NOTHING;
    case BUILTIN_VIEWPORT_INDEX:
        if (before_geometry)
            return is_core ? NEED_VIEWPORT_INDEX : NEED_VIEWPORT_INDEX_LAYER;
        return from_geometry ? NEED_MULTI_VIEWPORT : NEED_NOTHING;
    default:
        return rows[builtin].need;
    }
}

/* SPIR-V asks for the capability of NV's members as soon as a block has them, unless mesh shading gives it. */
static bool is_needed_to_declare(const Lowering *lowering, BuiltIn builtin)
{
    Need need = rows[builtin].need;
    return (need == NEED_VIEWPORT_MASK || need == NEED_PER_VIEW) && lowering->entry->stage != STAGE_MESH;
}

uint32_t lower_builtin(Lowering *lowering, BuiltIn builtin, bool is_member)
{
    if (!rows[builtin].exists)
        return NO_SPIRV_BUILTIN;
    if (!is_member || !rows[builtin].on_use || is_needed_to_declare(lowering, builtin))
        require_need(lowering->builder, need_in_stage(lowering, builtin));
    if (builtin == BUILTIN_HIT_T_NV && lowering_requested(lowering, GL_NV_ray_tracing))
        return SpvBuiltInHitTNV;
    return rows[builtin].spirv;
}

void lower_builtin_member_use(Lowering *lowering, BuiltIn builtin)
{
    if (rows[builtin].on_use)
        require_need(lowering->builder, need_in_stage(lowering, builtin));
}

static bool is_wide_mask(BuiltIn builtin)
{
    _Static_assert(BUILTIN_SUB_GROUP_LT_MASK - BUILTIN_SUB_GROUP_EQ_MASK == 4, "the five masks are adjacent");
    return builtin >= BUILTIN_SUB_GROUP_EQ_MASK && builtin <= BUILTIN_SUB_GROUP_LT_MASK;
}

Id builtin_forced_type(Lowering *lowering, const Symbol *symbol)
{
    BuiltIn builtin = symbol->qualifiers->builtin;
    if (is_wide_mask(builtin))
        return lower_type(lowering, type_vector(SCALAR_UINT, 4), TEMPORARY);
    if (builtin == BUILTIN_OBJECT_TO_WORLD_3X4 || builtin == BUILTIN_WORLD_TO_OBJECT_3X4)
        return lower_type(lowering, type_matrix(SCALAR_FLOAT, 4, 3), TEMPORARY);
    return 0;
}

Id builtin_load_forced(Lowering *lowering, const Symbol *symbol, Id variable)
{
    Builder *builder = lowering->builder;
    Id wanted = lower_type(lowering, symbol->type, TEMPORARY);
    Id value = emit_load(builder, variable);
    if (!is_wide_mask(symbol->qualifiers->builtin))
        return emit(builder, SpvOpTranspose, wanted, &value, 1);
    Id low = extract_part(builder, value, 0);
    Id high = extract_part(builder, value, 1);
    Id pair = emit_composite(builder, vector_type(builder, uint_type(builder, 32), 2), WORDS(low, high));
    return emit(builder, SpvOpBitcast, wanted, &pair, 1);
}
