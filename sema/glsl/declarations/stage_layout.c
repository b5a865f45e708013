/* Declarations with no type: the modes of the stage, and the default layouts of later declarations. */
#include "sema/glsl/availability.h"
#include "sema/glsl/builtins/variable.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/expressions/call.h"

_Static_assert(MODE_LOCAL_SIZE_X_ID == MODE_LOCAL_SIZE_X + 3 && MODE_LOCAL_SIZE_Z_ID == MODE_LOCAL_SIZE_X + 5,
               "the three local sizes are followed by their ids");
_Static_assert(STAGE_GEOMETRY == 3 && STAGE_FRAGMENT == 4, "the stages with transform feedback come first");

void glsl_defaults_start(Glsl *glsl)
{
    GlslDeclarations *state = glsl->declarations;
    bool for_spirv = glsl_for_spirv(glsl);
    state->uniform_defaults = (LayoutDefaults){for_spirv ? PACKING_STD140 : PACKING_SHARED, MATRIX_COLUMN_MAJOR};
    state->buffer_defaults = (LayoutDefaults){for_spirv ? PACKING_STD430 : PACKING_SHARED, MATRIX_COLUMN_MAJOR};
    state->shared_defaults = (LayoutDefaults){PACKING_STD430, MATRIX_COLUMN_MAJOR};
    if (glsl_for_vulkan(glsl) && glsl->stage == STAGE_FRAGMENT)
        glsl->entry->modes.flags |= MODE_ORIGIN_UPPER_LEFT;
}

void glsl_inherit_output_defaults(Glsl *glsl, Qualifiers *qualifiers)
{
    if (qualifiers->storage != STORAGE_OUTPUT || glsl->stage > STAGE_GEOMETRY)
        return;
    if (glsl->stage == STAGE_GEOMETRY && !layout_has(qualifiers, LAYOUT_STREAM))
        layout_set(qualifiers, LAYOUT_STREAM, glsl->declarations->stream);
    if (!layout_has(qualifiers, LAYOUT_XFB_BUFFER))
        layout_set(qualifiers, LAYOUT_XFB_BUFFER, glsl->declarations->xfb_buffer);
}

void glsl_set_xfb_stride(Glsl *glsl, Location at, uint32_t buffer, uint32_t stride)
{
    assert(buffer < MAX_XFB_BUFFERS);
    uint32_t *held = &glsl->entry->modes.xfb_strides[buffer];
    uint32_t *stated = &glsl->declarations->xfb_strides_stated;
    if ((*stated >> buffer & 1) && *held != stride) {
        report_error(glsl->context, at, "xfb_stride", "buffer %u already has a stride of %u", buffer, *held);
        return;
    }
    *stated |= 1U << buffer;
    *held = stride;
}

bool glsl_set_mode(Glsl *glsl, Location at, ModeKey key, uint32_t value)
{
    Modes *modes = &glsl->entry->modes;
    bool may_change = key == MODE_NUM_VIEWS && !glsl_is_pedantic(glsl);
    if (glsl_forbid(glsl, mode_has(modes, key) && modes->values[key] != value && !may_change, at, mode_name(key),
                    "differs from an earlier declaration"))
        return false;
    mode_set(modes, key, value);
    return true;
}

static bool require_storage(Glsl *glsl, Location at, const char *name, Storage storage, Storage needed)
{
    if (storage != needed)
        report_error(glsl->context, at, name, "only applies to '%s'", storage_name(needed));
    return storage == needed;
}

static void declare_primitive(Glsl *glsl, Location at, Storage storage, Primitive primitive)
{
    bool is_strip = primitive == PRIMITIVE_LINE_STRIP || primitive == PRIMITIVE_TRIANGLE_STRIP;
    bool is_output =
        glsl->stage == STAGE_MESH || is_strip || (primitive == PRIMITIVE_POINTS && storage == STORAGE_OUTPUT);
    if (require_storage(glsl, at, primitive_name(primitive), storage, is_output ? STORAGE_OUTPUT : STORAGE_INPUT) &&
        glsl_set_mode(glsl, at, is_output ? MODE_OUTPUT_PRIMITIVE : MODE_INPUT_PRIMITIVE, primitive) && !is_output &&
        glsl->stage == STAGE_GEOMETRY)
        glsl_fit_vertex_arrays(glsl, at);
}

static int32_t greatest_local_size(const Glsl *glsl, Location at, uint32_t axis)
{
    const Resources *limits = glsl_resources(glsl);
    const int32_t sizes[][3] = {
        {limits->MaxComputeWorkGroupSizeX, limits->MaxComputeWorkGroupSizeY, limits->MaxComputeWorkGroupSizeZ},
        {limits->MaxTaskWorkGroupSizeX_NV, limits->MaxTaskWorkGroupSizeY_NV, limits->MaxTaskWorkGroupSizeZ_NV},
        {limits->MaxTaskWorkGroupSizeX_EXT, limits->MaxTaskWorkGroupSizeY_EXT, limits->MaxTaskWorkGroupSizeZ_EXT},
        {limits->MaxMeshWorkGroupSizeX_NV, limits->MaxMeshWorkGroupSizeY_NV, limits->MaxMeshWorkGroupSizeZ_NV},
        {limits->MaxMeshWorkGroupSizeX_EXT, limits->MaxMeshWorkGroupSizeY_EXT, limits->MaxMeshWorkGroupSizeZ_EXT},
    };
    if (glsl->stage == STAGE_COMPUTE)
        return sizes[0][axis];
    return sizes[(glsl->stage == STAGE_TASK ? 1 : 3) + glsl_enabled(glsl, at, ANY_OF(GL_EXT_mesh_shader))][axis];
}

/* Makes gl_WorkGroupSize show a size or a specialization that has just been stated. */
static void update_workgroup_size(Glsl *glsl, Location at, ModeKey key, uint32_t value)
{
    Symbol *symbol = glsl_lookup(glsl, at, name_of(glsl->context, "gl_WorkGroupSize"));
    if (!symbol || !symbol->is_builtin)
        return;
    glsl_adopt_builtin(glsl, symbol, true);
    if (key >= MODE_LOCAL_SIZE_X_ID) {
        symbol->qualifiers = qualifiers_with_flags(glsl->arena, symbol->qualifiers, QUAL_SPEC_CONSTANT);
        return;
    }
    uint32_t axis = key - MODE_LOCAL_SIZE_X;
    int32_t greatest = greatest_local_size(glsl, at, axis);
    if ((int64_t)value > greatest)
        report_error(glsl->context, at, mode_name(key), "is too large: the limit is %d", greatest);
    Constant *sizes = arena_duplicate(glsl->arena, symbol->value, 3 * sizeof *sizes);
    sizes[axis].natural = value;
    symbol->value = sizes;
}

static void declare_mode(Glsl *glsl, Location at, Storage storage, ModeKey key, uint32_t value)
{
    if (key == MODE_INPUT_PRIMITIVE) {
        declare_primitive(glsl, at, storage, value);
        return;
    }
    if (key == MODE_DEPTH || key == MODE_STENCIL)
        return;
    require_storage(glsl, at, mode_name(key), storage,
                    key == MODE_VERTICES || key == MODE_PRIMITIVES ? STORAGE_OUTPUT : STORAGE_INPUT);
    bool is_set = glsl_set_mode(glsl, at, key, value);
    if (key == MODE_VERTICES && glsl->stage == STAGE_TESS_CONTROL)
        glsl_fit_vertex_arrays(glsl, at);
    else if (is_set && key >= MODE_LOCAL_SIZE_X && key <= MODE_LOCAL_SIZE_Z_ID)
        update_workgroup_size(glsl, at, key, value);
}

static void check_derivatives(Glsl *glsl, Location at)
{
    const Modes *modes = &glsl->entry->modes;
    uint64_t flags = modes->flags & (MODE_DERIVATIVE_GROUP_QUADS | MODE_DERIVATIVE_GROUP_LINEAR);
    Location use = glsl_first_derivative(glsl);
    glsl_forbid(glsl, !flags && glsl_enabled(glsl, at, ANY_OF(GL_KHR_compute_shader_derivatives)), use ? use : at,
                "GL_KHR_compute_shader_derivatives",
                "needs layout(derivative_group_quadsKHR) or layout(derivative_group_linearKHR)");
    uint32_t width = modes->values[MODE_LOCAL_SIZE_X];
    uint32_t height = modes->values[MODE_LOCAL_SIZE_Y];
    if (mode_has(modes, MODE_LOCAL_SIZE_X_ID) || mode_has(modes, MODE_LOCAL_SIZE_Y_ID) ||
        mode_has(modes, MODE_LOCAL_SIZE_Z_ID))
        return;
    glsl_forbid(glsl, (flags & MODE_DERIVATIVE_GROUP_QUADS) && (width % 2 || height % 2), at, "derivative_group_quads",
                "needs local_size_x and local_size_y to be even");
    glsl_forbid(glsl, (flags & MODE_DERIVATIVE_GROUP_LINEAR) && width * height * modes->values[MODE_LOCAL_SIZE_Z] % 4,
                at, "derivative_group_linear", "needs a workgroup whose size is a multiple of 4");
}

static void declare_mode_flags(Glsl *glsl, Location at, const Written *written)
{
    const uint64_t groups = MODE_DERIVATIVE_GROUP_QUADS | MODE_DERIVATIVE_GROUP_LINEAR;
    const uint64_t on_builtins = MODE_ORIGIN_UPPER_LEFT | MODE_PIXEL_CENTER_INTEGER | MODE_OVERRIDE_COVERAGE;
    Modes *modes = &glsl->entry->modes;
    Storage storage = written->qualifiers.storage;
    uint64_t flags = written->modes.flags & ~on_builtins;
    if (written->modes.blend_equations && require_storage(glsl, at, written->mode_name, storage, STORAGE_OUTPUT))
        modes->blend_equations |= written->modes.blend_equations;
    if (!flags)
        return;
    if (flags == MODE_PRIMITIVE_CULLING)
        glsl_forbid(glsl, storage != STORAGE_TEMPORARY, at, "primitive_culling", "takes no storage qualifier");
    else
        require_storage(glsl, at, written->mode_name, storage, STORAGE_INPUT);
    /* The ARB extension, unlike the EXT one, implies early tests. */
    if ((flags & MODE_POST_DEPTH_COVERAGE) && glsl_enabled(glsl, at, ANY_OF(GL_ARB_post_depth_coverage)))
        flags |= MODE_EARLY_FRAGMENT_TESTS;
    modes->flags |= flags;
    glsl_forbid(glsl, (flags & groups) && (modes->flags & groups) == groups, at, written->mode_name,
                "derivative groups cannot be both quads and linear");
}

static void forbid_in_defaults(Glsl *glsl, Location at, const Qualifiers *qualifiers)
{
    static const struct {
        uint8_t key;
        char name[15];
    } keys[] = {
        {LAYOUT_OFFSET, "offset"},         {LAYOUT_ALIGN, "align"},
        {LAYOUT_BINDING, "binding"},       {LAYOUT_LOCATION, "location"},
        {LAYOUT_COMPONENT, "component"},   {LAYOUT_INDEX, "index"},
        {LAYOUT_XFB_OFFSET, "xfb_offset"}, {LAYOUT_CONSTANT_ID, "constant_id"},
    };
    for (size_t index = 0; index < COUNT_OF(keys); index++)
        glsl_forbid(glsl, layout_has(qualifiers, keys[index].key), at, keys[index].name,
                    "has no default: it needs a full declaration");
    glsl_forbid(glsl, qualifiers->flags & (QUAL_PUSH_CONSTANT | QUAL_BUFFER_REFERENCE | QUAL_SHADER_RECORD), at,
                "layout", "this layout has no default: it needs a block");
    glsl_forbid(glsl,
                (qualifiers->flags & (QUAL_ANY_AUXILIARY | QUAL_ANY_MEMORY | QUAL_ANY_INTERPOLATION)) ||
                    qualifiers->precision,
                at, "", "auxiliary, memory, interpolation and precision qualifiers need a type");
}

static void update_defaults(LayoutDefaults *defaults, const Qualifiers *qualifiers)
{
    if (qualifiers->packing)
        defaults->packing = qualifiers->packing;
    if (qualifiers->matrix)
        defaults->matrix = qualifiers->matrix;
}

static void update_output_defaults(Glsl *glsl, Location at, const Qualifiers *qualifiers)
{
    GlslDeclarations *state = glsl->declarations;
    if (layout_has(qualifiers, LAYOUT_STREAM))
        state->stream = qualifiers->layout[LAYOUT_STREAM];
    if (layout_has(qualifiers, LAYOUT_XFB_BUFFER))
        state->xfb_buffer = qualifiers->layout[LAYOUT_XFB_BUFFER];
    if (layout_has(qualifiers, LAYOUT_XFB_STRIDE))
        glsl_set_xfb_stride(glsl, at, state->xfb_buffer, qualifiers->layout[LAYOUT_XFB_STRIDE]);
}

void glsl_declare_defaults(Glsl *glsl, Location at, const Written *written)
{
    GlslDeclarations *state = glsl->declarations;
    const Qualifiers *qualifiers = &written->qualifiers;
    for (ModeKey key = 0; key < MODE_KEY_COUNT; key++)
        if (mode_has(&written->modes, key))
            declare_mode(glsl, at, qualifiers->storage, key, written->modes.values[key]);
    declare_mode_flags(glsl, at, written);
    forbid_in_defaults(glsl, at, qualifiers);
    glsl_check_layout_storage(glsl, at, qualifiers);
    if (qualifiers->storage == STORAGE_UNIFORM)
        update_defaults(&state->uniform_defaults, qualifiers);
    else if (qualifiers->storage == STORAGE_BUFFER)
        update_defaults(&state->buffer_defaults, qualifiers);
    else if (qualifiers->storage == STORAGE_SHARED)
        update_defaults(&state->shared_defaults, qualifiers);
    else if (qualifiers->storage == STORAGE_OUTPUT)
        update_output_defaults(glsl, at, qualifiers);
    else if (qualifiers->storage != STORAGE_INPUT && !(written->modes.flags & MODE_PRIMITIVE_CULLING))
        report_error(glsl->context, at, "",
                     "a declaration with no type needs 'uniform', 'buffer', 'shared', 'in' or 'out'");
}

/* A passthrough geometry shader emits the primitive that it receives. */
static void imply_passthrough_output(Modes *modes)
{
    static const uint8_t outputs[PRIMITIVE_ISOLINES + 1] = {
        [PRIMITIVE_POINTS] = PRIMITIVE_POINTS,
        [PRIMITIVE_LINES] = PRIMITIVE_LINE_STRIP,
        [PRIMITIVE_TRIANGLES] = PRIMITIVE_TRIANGLE_STRIP,
    };
    Primitive input = modes->values[MODE_INPUT_PRIMITIVE];
    if (!outputs[input])
        return;
    if (!mode_has(modes, MODE_OUTPUT_PRIMITIVE))
        mode_set(modes, MODE_OUTPUT_PRIMITIVE, outputs[input]);
    if (!mode_has(modes, MODE_VERTICES))
        mode_set(modes, MODE_VERTICES, primitive_vertex_count(input));
}

void glsl_finish_stage(Glsl *glsl)
{
    static const Availability stages[STAGE_COUNT] = {
        [STAGE_TESS_CONTROL] = {400,
                                320,
                                {GL_ARB_tessellation_shader, GL_EXT_tessellation_shader, GL_OES_tessellation_shader}},
        [STAGE_TESS_EVALUATION] =
            {400, 320, {GL_ARB_tessellation_shader, GL_EXT_tessellation_shader, GL_OES_tessellation_shader}},
        [STAGE_GEOMETRY] = {ALWAYS, 320, {GL_EXT_geometry_shader, GL_OES_geometry_shader}},
        [STAGE_COMPUTE] = {430, ALWAYS, {GL_ARB_compute_shader}},
        [STAGE_TASK] = {NEVER, NEVER, {GL_EXT_mesh_shader, GL_NV_mesh_shader}},
        [STAGE_MESH] = {NEVER, NEVER, {GL_EXT_mesh_shader, GL_NV_mesh_shader}},
    };
    glsl_require_available(glsl, glsl->dialect->end, &stages[glsl->stage], stage_name(glsl->stage));
    if (stage_is(glsl->stage, IN_WORKGROUP_STAGES))
        check_derivatives(glsl, glsl->dialect->end);
    if (glsl->stage == STAGE_GEOMETRY && glsl_enabled(glsl, NO_LOCATION, ANY_OF(GL_NV_geometry_shader_passthrough)))
        imply_passthrough_output(&glsl->entry->modes);
}
