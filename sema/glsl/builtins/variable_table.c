/* The vocabulary of the built-in variables' tables, and the built-in blocks and structs. */
#include "sema/glsl/builtins/variable_table.h"

#include "sema/analysis.h"

#define SHAPE(of, column_count, row_count) .scalar = SCALAR_##of, .columns = (column_count), .rows = (row_count)
#define TYPE_OF_BOOL SHAPE(BOOL, 1, 1)
#define TYPE_OF_INT SHAPE(INT, 1, 1)
#define TYPE_OF_IVEC2 SHAPE(INT, 1, 2)
#define TYPE_OF_IVEC3 SHAPE(INT, 1, 3)
#define TYPE_OF_UINT SHAPE(UINT, 1, 1)
#define TYPE_OF_UVEC2 SHAPE(UINT, 1, 2)
#define TYPE_OF_UVEC3 SHAPE(UINT, 1, 3)
#define TYPE_OF_UVEC4 SHAPE(UINT, 1, 4)
#define TYPE_OF_UINT64 SHAPE(UINT64, 1, 1)
#define TYPE_OF_FLOAT SHAPE(FLOAT, 1, 1)
#define TYPE_OF_VEC2 SHAPE(FLOAT, 1, 2)
#define TYPE_OF_VEC3 SHAPE(FLOAT, 1, 3)
#define TYPE_OF_VEC4 SHAPE(FLOAT, 1, 4)
#define TYPE_OF_MAT3 SHAPE(FLOAT, 3, 3)
#define TYPE_OF_MAT4 SHAPE(FLOAT, 4, 4)
#define TYPE_OF_MAT3X4 SHAPE(FLOAT, 3, 4)
#define TYPE_OF_MAT4X3 SHAPE(FLOAT, 4, 3)
#define TYPE_OF_STRUCT(name) .aggregate = AGGREGATE_##name
#define TYPE_OF_ARRAY(element, count) TYPE_OF_##element, .size = (count)
#define LIMIT(resource) (FIRST_LIMIT + offsetof(Resources, resource))

#define PRECISION_OF_NONE .precision = PRECISION_NONE
#define PRECISION_OF_LOW .precision = PRECISION_LOW
#define PRECISION_OF_MEDIUM .precision = PRECISION_MEDIUM
#define PRECISION_OF_HIGH .precision = PRECISION_HIGH
#define PRECISION_OF_MEDIUM_ALWAYS PRECISION_OF_MEDIUM, .has_desktop_precision = true
#define PRECISION_OF_HIGH_ALWAYS PRECISION_OF_HIGH, .has_desktop_precision = true

#define SINCE(desktop_version, es_version) .desktop = (desktop_version), .es = (es_version)
#define CORE(desktop_version, es_version) .core_desktop = (desktop_version), .core_es = (es_version)
#define WITH(...) .extensions = {__VA_ARGS__}
#define ONLY(condition) .conditions = ONLY_##condition

#define GEOMETRY_SHADERS GL_EXT_geometry_shader, GL_OES_geometry_shader
#define LAYERED_VERTICES GL_ARB_shader_viewport_layer_array, GL_NV_viewport_array2
#define SAMPLE_SHADING SINCE(130, 310), WITH(GL_ARB_sample_shading, GL_OES_sample_variables), CORE(400, 320)
#define EXPLICIT_VERTICES SINCE(450, NEVER), WITH(GL_AMD_shader_explicit_vertex_parameter)
#define WORKGROUPS SINCE(420, 310), WITH(GL_ARB_compute_shader), CORE(430, 310)
#define STEREO_VIEWS SINCE(450, NEVER), WITH(GL_NV_stereo_view_rendering)
#define VIEW_ATTRIBUTES SINCE(450, NEVER), WITH(GL_NVX_multiview_per_view_attributes)
#define TILES SINCE(460, 310), WITH(GL_QCOM_tile_shading)
#define SUBGROUPS(kind) SINCE(140, 310), WITH(GL_KHR_shader_subgroup_##kind)
#define BALLOTS SINCE(450, NEVER), WITH(GL_ARB_shader_ballot)
#define MULTIPROCESSORS SINCE(140, 310), WITH(GL_NV_shader_sm_builtins)
#define CORES SINCE(140, 310), WITH(GL_ARM_shader_core_builtins)
#define MESHES(vendor) SINCE(450, 320), WITH(GL_##vendor##_mesh_shader)
#define RAYS(extension) SINCE(460, NEVER), WITH(GL_##extension)
#define MEMORY_SCOPES SINCE(420, 310), WITH(GL_KHR_memory_scope_semantics)
#define EVERYWHERE SINCE(ALWAYS, ALWAYS)
#define LEGACY_VERSIONS SINCE(ALWAYS, NEVER), ONLY(LEGACY)

enum {
    MESHING = IN_TASK | IN_MESH,
    LAST_BEFORE_RASTER = IN_VERT | IN_TESE | IN_GEOM,
    HIT = IN_RAHIT | IN_RCHIT,
    HITTING = HIT | IN_RINT,
    TRACED = HITTING | IN_RMISS,
};

#define ROW(text, id, type, kind, how_precise, in_stages, ...)                                                         \
    {text,                                                                                                             \
     ROLE_##kind,                                                                                                      \
     PRECISION_OF_##how_precise,                                                                                       \
     TYPE_OF_##type,                                                                                                   \
     .builtin = BUILTIN_##id,                                                                                          \
     .stages = (in_stages),                                                                                            \
     __VA_ARGS__},
#define VARIABLE(name, ...) ROW(#name, __VA_ARGS__)
#define RAY(name, id, type, stages)                                                                                    \
    VARIABLE(name##EXT, id, type, IN, NONE, stages, RAYS(EXT_ray_tracing))                                             \
    VARIABLE(name##NV, id, type, IN, NONE, stages, RAYS(NV_ray_tracing))
#define ATTRIBUTE(name, id, type) VARIABLE(name, id, type, IN, NONE, IN_VERT, LEGACY_VERSIONS)
#define VARYING(name, id, type, role, stages)                                                                          \
    VARIABLE(name, id, type, role, NONE, stages, SINCE(ALWAYS, NEVER), ONLY(LEGACY | ONLY_BEFORE_BLOCKS))
#define STATE(name, type)                                                                                              \
    VARIABLE(name, NONE, type, UNIFORM, NONE, IN_ALL_STAGES, SINCE(ALWAYS, NEVER), ONLY(LEGACY | ONLY_NOT_SPIRV))
#define MATRIX(name, type)                                                                                             \
    STATE(name, type) STATE(name##Inverse, type) STATE(name##Transpose, type) STATE(name##InverseTranspose, type)
#define LIMIT_CONSTANT(name, type, resource, precision, ...)                                                           \
    VARIABLE(name, NONE, type, LIMIT, precision, IN_ALL_STAGES, .number = offsetof(Resources, resource), __VA_ARGS__)
#define NUMBER(name, type, value, precision, ...)                                                                      \
    VARIABLE(name, NONE, type, NUMBER, precision, IN_ALL_STAGES, .number = (value), __VA_ARGS__)

static const BuiltinRow variables[] = {
#include "sema/glsl/builtins/variables.def"
/* Rarely used, so searched last. */
#include "sema/glsl/builtins/constants.def"
};

#define OF(aggregate) (1 << AGGREGATE_##aggregate)
#define MEMBER(aggregates, name, id, type, role, precision, stages, ...)                                               \
    ROW("gl_" #name, id, type, role, precision, stages, .number = (aggregates), __VA_ARGS__)
#define LEGACY_MEMBER(aggregates, name, id, type, role)                                                                \
    MEMBER(aggregates, name, id, type, role, NONE, IN_ALL_STAGES, LEGACY_VERSIONS)
#define MESH_MEMBER(aggregates, name, id, type, role)                                                                  \
    MEMBER(aggregates, name, id, type, role, NONE, IN_MESH, EVERYWHERE)
#define FIELD(aggregates, name, type)                                                                                  \
    ROW(#name, NONE, type, FIELD, NONE, IN_ALL_STAGES, .number = (aggregates), EVERYWHERE)
#define POINT_SIZE_WITH(kind)                                                                                          \
    SINCE(ALWAYS, ALWAYS), WITH(GL_EXT_##kind##_point_size, GL_OES_##kind##_point_size), CORE(ALWAYS, NEVER)

enum {
    PER_VERTEX = OF(VERTEX_OUT) | OF(VERTEX_IN) | OF(CONTROL_OUT),
    MESH_VERTICES = OF(MESH_VERTICES_EXT) | OF(MESH_VERTICES_NV),
    MESH_PRIMITIVES = OF(MESH_PRIMITIVES_EXT) | OF(MESH_PRIMITIVES_NV),
    FOOTPRINTS = OF(FOOTPRINT_2D) | OF(FOOTPRINT_3D),
    LIGHTS = OF(MATERIAL) | OF(LIGHT_SOURCE) | OF(LIGHT_PRODUCTS),
};

/* A member of an input block is an input whatever its role, and only those of VERTEX_OUT have their own storage. */
// clang-format off
static const BuiltinRow members[] = {
    MEMBER(PER_VERTEX, Position, POSITION, VEC4, OWN_OUT, HIGH, IN_ALL_STAGES, EVERYWHERE)
    MEMBER(PER_VERTEX, PointSize, POINT_SIZE, FLOAT, OWN_OUT, HIGH, IN_VERT, EVERYWHERE)
    MEMBER(PER_VERTEX, PointSize, POINT_SIZE, FLOAT, OWN_OUT, HIGH, IN_TESC | IN_TESE, POINT_SIZE_WITH(tessellation))
    MEMBER(PER_VERTEX, PointSize, POINT_SIZE, FLOAT, OWN_OUT, HIGH, IN_GEOM, POINT_SIZE_WITH(geometry))
    MEMBER(PER_VERTEX, ClipDistance, CLIP_DISTANCE, ARRAY(FLOAT, UNSIZED), OUT, NONE, IN_ALL_STAGES, SINCE(150, NEVER))
    LEGACY_MEMBER(PER_VERTEX, ClipVertex, CLIP_VERTEX, VEC4, OWN_OUT)
    LEGACY_MEMBER(PER_VERTEX, FrontColor, FRONT_COLOR, VEC4, OUT)
    LEGACY_MEMBER(PER_VERTEX, BackColor, BACK_COLOR, VEC4, OUT)
    LEGACY_MEMBER(PER_VERTEX, FrontSecondaryColor, FRONT_SECONDARY_COLOR, VEC4, OUT)
    LEGACY_MEMBER(PER_VERTEX, BackSecondaryColor, BACK_SECONDARY_COLOR, VEC4, OUT)
    LEGACY_MEMBER(PER_VERTEX, TexCoord, TEX_COORD, ARRAY(VEC4, UNSIZED), OUT)
    LEGACY_MEMBER(PER_VERTEX | OF(FRAGMENT_IN), FogFragCoord, FOG_FRAG_COORD, FLOAT, OUT)
    LEGACY_MEMBER(OF(FRAGMENT_IN), TexCoord, TEX_COORD, ARRAY(VEC4, UNSIZED), OUT)
    LEGACY_MEMBER(OF(FRAGMENT_IN), Color, COLOR, VEC4, OUT)
    LEGACY_MEMBER(OF(FRAGMENT_IN), SecondaryColor, SECONDARY_COLOR, VEC4, OUT)
    MEMBER(PER_VERTEX, CullDistance, CULL_DISTANCE, ARRAY(FLOAT, UNSIZED), OUT, NONE, IN_ALL_STAGES, SINCE(450, NEVER))
    MEMBER(OF(CONTROL_OUT), ViewportMask, VIEWPORT_MASK_NV, ARRAY(INT, UNSIZED), OUT, NONE, IN_TESC, SINCE(430, NEVER),
           WITH(GL_NV_viewport_array2))
    MEMBER(OF(VERTEX_IN) | OF(CONTROL_OUT), SecondaryPositionNV, SECONDARY_POSITION_NV, VEC4, OUT, NONE, IN_ALL_STAGES,
           STEREO_VIEWS)
    MEMBER(OF(VERTEX_IN), SecondaryPositionNV, SECONDARY_POSITION_NV, VEC4, OUT, HIGH, IN_TESC | IN_TESE,
           SINCE(NEVER, 310), WITH(GL_NV_stereo_view_rendering))
    MEMBER(OF(CONTROL_OUT), SecondaryViewportMaskNV, SECONDARY_VIEWPORT_MASK_NV, ARRAY(INT, UNSIZED), OUT, NONE, IN_TESC,
           STEREO_VIEWS)
    MEMBER(OF(VERTEX_IN) | OF(CONTROL_OUT), PositionPerViewNV, POSITION_PER_VIEW_NV, ARRAY(VEC4, UNSIZED), OUT, NONE,
           IN_ALL_STAGES, VIEW_ATTRIBUTES)
    MEMBER(OF(VERTEX_IN), PositionPerViewNV, POSITION_PER_VIEW_NV, ARRAY(VEC4, UNSIZED), OUT, HIGH, IN_TESC | IN_TESE,
           SINCE(NEVER, 310), WITH(GL_NVX_multiview_per_view_attributes))
    MEMBER(OF(CONTROL_OUT), ViewportMaskPerViewNV, VIEWPORT_MASK_PER_VIEW_NV, ARRAY(INT, UNSIZED), OUT, NONE, IN_TESC,
           VIEW_ATTRIBUTES)

    MESH_MEMBER(MESH_VERTICES, Position, POSITION, VEC4, OUT)
    MESH_MEMBER(MESH_VERTICES, PointSize, POINT_SIZE, FLOAT, OUT)
    MESH_MEMBER(MESH_VERTICES, ClipDistance, CLIP_DISTANCE, ARRAY(FLOAT, UNSIZED), OUT)
    MESH_MEMBER(MESH_VERTICES, CullDistance, CULL_DISTANCE, ARRAY(FLOAT, UNSIZED), OUT)
    MESH_MEMBER(OF(MESH_VERTICES_NV), PositionPerViewNV, POSITION_PER_VIEW_NV, VEC4, PER_VIEW)
    MESH_MEMBER(OF(MESH_VERTICES_NV), ClipDistancePerViewNV, CLIP_DISTANCE_PER_VIEW_NV, ARRAY(FLOAT, UNSIZED), PER_VIEW)
    MESH_MEMBER(OF(MESH_VERTICES_NV), CullDistancePerViewNV, CULL_DISTANCE_PER_VIEW_NV, ARRAY(FLOAT, UNSIZED), PER_VIEW)
    MESH_MEMBER(MESH_PRIMITIVES, PrimitiveID, PRIMITIVE_ID, INT, OUT)
    MESH_MEMBER(MESH_PRIMITIVES, Layer, LAYER, INT, OUT)
    MESH_MEMBER(MESH_PRIMITIVES, ViewportIndex, VIEWPORT_INDEX, INT, OUT)
    MESH_MEMBER(OF(MESH_PRIMITIVES_EXT), CullPrimitiveEXT, CULL_PRIMITIVE_EXT, BOOL, OUT)
    MEMBER(OF(MESH_PRIMITIVES_EXT), PrimitiveShadingRateEXT, PRIMITIVE_SHADING_RATE_KHR, INT, OUT, NONE, IN_MESH,
           EVERYWHERE, WITH(GL_EXT_fragment_shading_rate))
    MESH_MEMBER(OF(MESH_PRIMITIVES_NV), ViewportMask, VIEWPORT_MASK_NV, ARRAY(INT, UNSIZED), OUT)
    MESH_MEMBER(OF(MESH_PRIMITIVES_NV), LayerPerViewNV, LAYER_PER_VIEW_NV, INT, PER_VIEW)
    MESH_MEMBER(OF(MESH_PRIMITIVES_NV), ViewportMaskPerViewNV, VIEWPORT_MASK_PER_VIEW_NV, ARRAY(INT, UNSIZED), PER_VIEW)

    ROW("near", NONE, FLOAT, FIELD, HIGH, IN_ALL_STAGES, .number = OF(DEPTH_RANGE), EVERYWHERE)
    ROW("far", NONE, FLOAT, FIELD, HIGH, IN_ALL_STAGES, .number = OF(DEPTH_RANGE), EVERYWHERE)
    ROW("diff", NONE, FLOAT, FIELD, HIGH, IN_ALL_STAGES, .number = OF(DEPTH_RANGE), EVERYWHERE)
    FIELD(OF(FOOTPRINT_2D), anchor, UVEC2)
    FIELD(OF(FOOTPRINT_2D), offset, UVEC2)
    FIELD(OF(FOOTPRINT_3D), anchor, UVEC3)
    FIELD(OF(FOOTPRINT_3D), offset, UVEC3)
    FIELD(FOOTPRINTS, mask, UVEC2)
    FIELD(FOOTPRINTS, lod, UINT)
    FIELD(FOOTPRINTS, granularity, UINT)
    FIELD(OF(POINT), size, FLOAT)
    FIELD(OF(POINT), sizeMin, FLOAT)
    FIELD(OF(POINT), sizeMax, FLOAT)
    FIELD(OF(POINT), fadeThresholdSize, FLOAT)
    FIELD(OF(POINT), distanceConstantAttenuation, FLOAT)
    FIELD(OF(POINT), distanceLinearAttenuation, FLOAT)
    FIELD(OF(POINT), distanceQuadraticAttenuation, FLOAT)
    FIELD(OF(MATERIAL), emission, VEC4)
    FIELD(LIGHTS | OF(LIGHT_MODEL), ambient, VEC4)
    FIELD(LIGHTS, diffuse, VEC4)
    FIELD(LIGHTS, specular, VEC4)
    FIELD(OF(MATERIAL), shininess, FLOAT)
    FIELD(OF(LIGHT_SOURCE), position, VEC4)
    FIELD(OF(LIGHT_SOURCE), halfVector, VEC4)
    FIELD(OF(LIGHT_SOURCE), spotDirection, VEC3)
    FIELD(OF(LIGHT_SOURCE), spotExponent, FLOAT)
    FIELD(OF(LIGHT_SOURCE), spotCutoff, FLOAT)
    FIELD(OF(LIGHT_SOURCE), spotCosCutoff, FLOAT)
    FIELD(OF(LIGHT_SOURCE), constantAttenuation, FLOAT)
    FIELD(OF(LIGHT_SOURCE), linearAttenuation, FLOAT)
    FIELD(OF(LIGHT_SOURCE), quadraticAttenuation, FLOAT)
    FIELD(OF(LIGHT_MODEL_PRODUCTS), sceneColor, VEC4)
    FIELD(OF(FOG), color, VEC4)
    FIELD(OF(FOG), density, FLOAT)
    FIELD(OF(FOG), start, FLOAT)
    FIELD(OF(FOG), end, FLOAT)
    FIELD(OF(FOG), scale, FLOAT)
};
// clang-format on

#define LEGACY_STRUCT(name)                                                                                            \
    {                                                                                                                  \
        name, .conditions = ONLY_LEGACY | ONLY_NOT_SPIRV, IN_ALL_STAGES, ALWAYS, NEVER                                 \
    }

static const AggregateRow aggregates[AGGREGATE_COUNT] = {
    [AGGREGATE_VERTEX_OUT] = {"gl_PerVertex", "", STORAGE_OUTPUT, .stages = LAST_BEFORE_RASTER, 150, 310},
    [AGGREGATE_VERTEX_IN] = {"gl_PerVertex", "gl_in", STORAGE_INPUT, .stages = IN_TESC | IN_TESE | IN_GEOM, 150, 310},
    [AGGREGATE_CONTROL_OUT] = {"gl_PerVertex", "gl_out", STORAGE_OUTPUT, .stages = IN_TESC, 150, 310},
    [AGGREGATE_FRAGMENT_IN] = {"gl_PerFragment", "", STORAGE_INPUT, .conditions = ONLY_LEGACY, IN_FRAG, 150, NEVER},
    [AGGREGATE_MESH_VERTICES_EXT] = {"gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", STORAGE_OUTPUT, .stages = IN_MESH,
                                     450, 320},
    [AGGREGATE_MESH_PRIMITIVES_EXT] = {"gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", STORAGE_OUTPUT, true, 0,
                                       IN_MESH, 450, 320},
    [AGGREGATE_MESH_VERTICES_NV] = {"gl_MeshPerVertexNV", "gl_MeshVerticesNV", STORAGE_OUTPUT, .stages = IN_MESH, 450,
                                    320},
    [AGGREGATE_MESH_PRIMITIVES_NV] = {"gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV", STORAGE_OUTPUT, true, 0, IN_MESH,
                                      450, 320},
    [AGGREGATE_DEPTH_RANGE] = {"gl_DepthRangeParameters", .conditions = ONLY_NOT_SPIRV, IN_ALL_STAGES, ALWAYS, ALWAYS},
    [AGGREGATE_FOOTPRINT_2D] = {"gl_TextureFootprint2DNV", .stages = IN_ALL_STAGES, 450, 320},
    [AGGREGATE_FOOTPRINT_3D] = {"gl_TextureFootprint3DNV", .stages = IN_ALL_STAGES, 450, 320},
    [AGGREGATE_POINT] = LEGACY_STRUCT("gl_PointParameters"),
    [AGGREGATE_MATERIAL] = LEGACY_STRUCT("gl_MaterialParameters"),
    [AGGREGATE_LIGHT_SOURCE] = LEGACY_STRUCT("gl_LightSourceParameters"),
    [AGGREGATE_LIGHT_MODEL] = LEGACY_STRUCT("gl_LightModelParameters"),
    [AGGREGATE_LIGHT_MODEL_PRODUCTS] = LEGACY_STRUCT("gl_LightModelProducts"),
    [AGGREGATE_LIGHT_PRODUCTS] = LEGACY_STRUCT("gl_LightProducts"),
    [AGGREGATE_FOG] = LEGACY_STRUCT("gl_FogParameters"),
};

static bool has_row(const BuiltinRow *rows, size_t count, const char *name)
{
    for (size_t index = 0; index < count; index++)
        if (strcmp(rows[index].name, name) == 0)
            return true;
    return false;
}

void glsl_list_builtin_variables(Text *out)
{
    for (size_t index = 0; index < COUNT_OF(variables); index++)
        if (!has_row(variables, index, variables[index].name))
            text_format(out, "gl_%s\n", variables[index].name);
    for (size_t index = 0; index < COUNT_OF(members); index++) {
        const char *name = members[index].name;
        if (members[index].role != ROLE_FIELD && !has_row(members, index, name) &&
            !has_row(variables, COUNT_OF(variables), name + strlen("gl_")))
            text_format(out, "%s\n", name);
    }
    for (size_t index = 0; index < COUNT_OF(aggregates); index++)
        if (aggregates[index].instance[0])
            text_format(out, "%s\n", aggregates[index].instance);
}

BuiltinRows builtin_variable_rows(void)
{
    return (BuiltinRows){variables, COUNT_OF(variables)};
}

BuiltinRows builtin_member_rows(void)
{
    return (BuiltinRows){members, COUNT_OF(members)};
}

const AggregateRow *builtin_aggregate_row(Aggregate aggregate)
{
    return &aggregates[aggregate];
}
