/* The system-value semantics, and the built-ins that they are in each stage. */
#include "sema/hlsl/stages/state.h"

enum {
    AFTER_VERTEX = IN_TESC | IN_TESE | IN_GEOM,
    BEFORE_RASTER = IN_VERT | AFTER_VERTEX | IN_MESH,
    LAST_BEFORE_RASTER = BEFORE_RASTER & ~IN_TESC,
    GRAPHICS = BEFORE_RASTER | IN_FRAG,
    MAX_SEMANTIC_DIGITS = 8,
};

static const SystemValue system_values[] = {
    {"SV_POSITION", BUILTIN_POSITION, AFTER_VERTEX, BEFORE_RASTER, SCALAR_FLOAT, 4, 0, true},
    {"SV_POSITION", BUILTIN_FRAG_COORD, IN_FRAG, 0, SCALAR_FLOAT, 4},
    {"SV_CLIPDISTANCE", BUILTIN_CLIP_DISTANCE, AFTER_VERTEX | IN_FRAG, BEFORE_RASTER, SCALAR_FLOAT, 1, 1, true},
    {"SV_CULLDISTANCE", BUILTIN_CULL_DISTANCE, AFTER_VERTEX | IN_FRAG, BEFORE_RASTER, SCALAR_FLOAT, 1, 1, true},
    {"SV_VERTEXID", BUILTIN_VERTEX_INDEX, IN_VERT, 0, SCALAR_UINT, 1},
    {"SV_INSTANCEID", BUILTIN_INSTANCE_INDEX, IN_VERT, 0, SCALAR_UINT, 1},
    {"SV_STARTVERTEXLOCATION", BUILTIN_BASE_VERTEX, IN_VERT, 0, SCALAR_UINT, 1},
    {"SV_STARTINSTANCELOCATION", BUILTIN_BASE_INSTANCE, IN_VERT, 0, SCALAR_UINT, 1},
    {"SV_VIEWID", BUILTIN_VIEW_INDEX, GRAPHICS, 0, SCALAR_UINT, 1},
    {"SV_PRIMITIVEID", BUILTIN_PRIMITIVE_ID, AFTER_VERTEX | IN_FRAG, IN_GEOM | IN_MESH, SCALAR_UINT, 1},
    {"SV_RENDERTARGETARRAYINDEX", BUILTIN_LAYER, IN_FRAG, LAST_BEFORE_RASTER, SCALAR_UINT, 1},
    {"SV_VIEWPORTARRAYINDEX", BUILTIN_VIEWPORT_INDEX, IN_FRAG, LAST_BEFORE_RASTER, SCALAR_UINT, 1},
    {"SV_SHADINGRATE", BUILTIN_PRIMITIVE_SHADING_RATE_KHR, 0, IN_VERT | IN_GEOM | IN_MESH, SCALAR_UINT, 1},
    {"SV_SHADINGRATE", BUILTIN_SHADING_RATE_KHR, IN_FRAG, 0, SCALAR_UINT, 1},
    {"SV_CULLPRIMITIVE", BUILTIN_CULL_PRIMITIVE_EXT, 0, IN_MESH, SCALAR_BOOL, 1},
    {"SV_OUTPUTCONTROLPOINTID", BUILTIN_INVOCATION_ID, IN_TESC, 0, SCALAR_UINT, 1},
    {"SV_GSINSTANCEID", BUILTIN_INVOCATION_ID, IN_GEOM, 0, SCALAR_UINT, 1},
    {"SV_DOMAINLOCATION", BUILTIN_TESS_COORD, IN_TESE, 0, SCALAR_FLOAT, 3},
    {"SV_TESSFACTOR", BUILTIN_TESS_LEVEL_OUTER, IN_TESE, IN_TESC, SCALAR_FLOAT, 1, 4},
    {"SV_INSIDETESSFACTOR", BUILTIN_TESS_LEVEL_INNER, IN_TESE, IN_TESC, SCALAR_FLOAT, 1, 2},
    {"SV_ISFRONTFACE", BUILTIN_FACE, IN_FRAG, 0, SCALAR_BOOL, 1},
    {"SV_SAMPLEINDEX", BUILTIN_SAMPLE_ID, IN_FRAG, 0, SCALAR_UINT, 1},
    {"SV_COVERAGE", BUILTIN_SAMPLE_MASK, IN_FRAG, IN_FRAG, SCALAR_UINT, 1, 1},
    {"SV_INNERCOVERAGE", BUILTIN_FRAG_FULLY_COVERED_NV, IN_FRAG, 0, SCALAR_BOOL, 1},
    {"SV_BARYCENTRICS", BUILTIN_BARY_COORD_KHR, IN_FRAG, 0, SCALAR_FLOAT, 3},
    {"SV_DEPTH", BUILTIN_FRAG_DEPTH, 0, IN_FRAG, SCALAR_FLOAT, 1},
    {"SV_DEPTHGREATEREQUAL", BUILTIN_FRAG_DEPTH_GREATER, 0, IN_FRAG, SCALAR_FLOAT, 1},
    {"SV_DEPTHLESSEQUAL", BUILTIN_FRAG_DEPTH_LESSER, 0, IN_FRAG, SCALAR_FLOAT, 1},
    {"SV_STENCILREF", BUILTIN_FRAG_STENCIL_REF, 0, IN_FRAG, SCALAR_UINT, 1},
    {"SV_DISPATCHTHREADID", BUILTIN_GLOBAL_INVOCATION_ID, IN_WORKGROUP_STAGES, 0, SCALAR_UINT, 3},
    {"SV_GROUPID", BUILTIN_WORK_GROUP_ID, IN_WORKGROUP_STAGES, 0, SCALAR_UINT, 3},
    {"SV_GROUPTHREADID", BUILTIN_LOCAL_INVOCATION_ID, IN_WORKGROUP_STAGES, 0, SCALAR_UINT, 3},
    {"SV_GROUPINDEX", BUILTIN_LOCAL_INVOCATION_INDEX, IN_WORKGROUP_STAGES, 0, SCALAR_UINT, 1},
    {NULL, BUILTIN_POINT_SIZE, AFTER_VERTEX, BEFORE_RASTER, SCALAR_FLOAT, 1, 0, true},
    {NULL, BUILTIN_HELPER_INVOCATION, IN_FRAG, 0, SCALAR_BOOL, 1},
    {NULL, BUILTIN_DRAW_ID, IN_VERT | IN_TASK | IN_MESH, 0, SCALAR_UINT, 1},
    {NULL, BUILTIN_DEVICE_INDEX, IN_ALL_STAGES, 0, SCALAR_UINT, 1},
    {NULL, BUILTIN_VIEWPORT_MASK_NV, 0, LAST_BEFORE_RASTER, SCALAR_UINT, 1, 1},
    {NULL, BUILTIN_PRIMITIVE_POINT_INDICES_EXT, 0, IN_MESH, SCALAR_UINT, 1},
    {NULL, BUILTIN_PRIMITIVE_LINE_INDICES_EXT, 0, IN_MESH, SCALAR_UINT, 2},
    {NULL, BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT, 0, IN_MESH, SCALAR_UINT, 3},
};

static const SystemValue direct3d9_values[] = {
    {"POSITION", BUILTIN_POSITION, 0, IN_VERT, SCALAR_FLOAT, 4, 0, true},
    {"PSIZE", BUILTIN_POINT_SIZE, 0, IN_VERT, SCALAR_FLOAT, 1, 0, true},
    {"VPOS", BUILTIN_FRAG_COORD, IN_FRAG, 0, SCALAR_FLOAT, 4},
    {"DEPTH", BUILTIN_FRAG_DEPTH, 0, IN_FRAG, SCALAR_FLOAT, 1},
};

Semantic semantic_of(Hlsl *hlsl, const Name *spelling)
{
    Semantic semantic = {spelling, 0};
    if (!spelling)
        return semantic;
    uint32_t length = spelling->length;
    for (uint32_t scale = 1; length > 1 && spelling->length - length < MAX_SEMANTIC_DIGITS; scale *= 10) {
        char digit = spelling->text[length - 1];
        if (digit < '0' || digit > '9')
            break;
        semantic.index += scale * (uint32_t)(digit - '0');
        length--;
    }
    if (length < spelling->length)
        semantic.name = name_intern(hlsl->context, spelling->text, length);
    return semantic;
}

static const SystemValue *search(const SystemValue *values, size_t count, Stage stage, Direction direction,
                                 const Name *name, BuiltIn named)
{
    for (const SystemValue *value = values; value < values + count; value++) {
        if (!stage_is(stage, direction == INWARD ? value->inputs : value->outputs))
            continue;
        if (named != BUILTIN_NONE ? value->builtin == named : value->name && name_is(name, value->name))
            return value;
    }
    return NULL;
}

const SystemValue *find_system_value(Hlsl *hlsl, Stage stage, Direction direction, Semantic semantic, BuiltIn named)
{
    if (named != BUILTIN_NONE || (semantic.name && strncmp(semantic.name->text, "SV_", 3) == 0))
        return search(system_values, COUNT_OF(system_values), stage, direction, semantic.name, named);
    if (hlsl->settings->hlsl.dx9_compatible && semantic.index == 0)
        return search(direct3d9_values, COUNT_OF(direct3d9_values), stage, direction, semantic.name, named);
    return NULL;
}

bool is_confined_semantic(Semantic semantic)
{
    static const char *const passed_on[] = {"SV_POSITION",           "SV_CLIPDISTANCE", "SV_CULLDISTANCE",
                                            "SV_INSTANCEID",         "SV_PRIMITIVEID",  "SV_RENDERTARGETARRAYINDEX",
                                            "SV_VIEWPORTARRAYINDEX", "SV_SHADINGRATE",  "SV_ISFRONTFACE"};
    for (size_t index = 0; index < COUNT_OF(passed_on); index++)
        if (name_is(semantic.name, passed_on[index]))
            return false;
    for (size_t index = 0; index < COUNT_OF(system_values); index++)
        if (system_values[index].name && name_is(semantic.name, system_values[index].name))
            return true;
    return false;
}

bool is_render_target(Hlsl *hlsl, Semantic semantic)
{
    return name_is(semantic.name, "SV_TARGET") ||
           (hlsl->settings->hlsl.dx9_compatible && name_is(semantic.name, "COLOR"));
}

bool is_distance(const SystemValue *system)
{
    return system && (system->builtin == BUILTIN_CLIP_DISTANCE || system->builtin == BUILTIN_CULL_DISTANCE);
}

bool is_tessellation_level(const SystemValue *system)
{
    return system && (system->builtin == BUILTIN_TESS_LEVEL_OUTER || system->builtin == BUILTIN_TESS_LEVEL_INNER);
}

const Type *system_value_type(Hlsl *hlsl, const SystemValue *system, const Type *declared)
{
    Scalar scalar = system->scalar;
    if (scalar == SCALAR_UINT && type_innermost(declared)->scalar == SCALAR_INT)
        scalar = SCALAR_INT;
    const Type *type = type_scalar_or_vector(scalar, system->components);
    return system->elements ? type_array(hlsl->arena, type, system->elements) : type;
}
