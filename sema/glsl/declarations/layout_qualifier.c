/* Reads layout(...): what each name means, in which stages and versions, and which values it takes. */
#include "sema/glsl/availability.h"
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/expressions/expressions.h"
#include "support/suggestion.h"

typedef enum Effect {
    /* With no value. */
    SETS_PACKING,
    SETS_MATRIX,
    SETS_FLAG,
    SETS_MODE_FLAG,
    SETS_MODE,
    SETS_IMAGE_SIZE,
    /* With one. */
    TAKES_LAYOUT,
    TAKES_MODE,
    TAKES_HEAP_OFFSET,
} Effect;

enum {
    FOR_VULKAN = 1 << 0,
    FOR_SPIRV = 1 << 1,
    FREE_IN_SPIRV = 1 << 2, /* SPIR-V has it whatever the version */
    POSITIVE = 1 << 3,
    POWER_OF_TWO = 1 << 4,
    ON_BUILTIN = 1 << 5, /* a mode that is stated by redeclaring a built-in variable */
};

typedef struct LayoutRule {
    char name[40];
    uint8_t effect;
    uint8_t key;    /* the LayoutKey or ModeKey */
    uint64_t value; /* what a name alone sets; for a name with a value, the greatest one, or 0 for any */
    Stages stages;  /* 0 for all */
    uint8_t needs;
    Availability availability;
} LayoutRule;

#define VALUE(name, key, greatest, ...)                                                                                \
    {                                                                                                                  \
        name, TAKES_LAYOUT, LAYOUT_##key, greatest, __VA_ARGS__                                                        \
    }
#define NUMBER(name, key, ...)                                                                                         \
    {                                                                                                                  \
        name, TAKES_MODE, MODE_##key, 0, __VA_ARGS__                                                                   \
    }
#define FLAG(name, flag, ...)                                                                                          \
    {                                                                                                                  \
        name, SETS_FLAG, 0, QUAL_##flag, __VA_ARGS__                                                                   \
    }
#define SWITCH(name, flag, ...)                                                                                        \
    {                                                                                                                  \
        name, SETS_MODE_FLAG, 0, MODE_##flag, __VA_ARGS__                                                              \
    }
#define CHOICE(name, key, value, ...)                                                                                  \
    {                                                                                                                  \
        name, SETS_MODE, MODE_##key, value, __VA_ARGS__                                                                \
    }
/* The declaration's storage says later whether it is the input or the output primitive. */
#define PRIMITIVE(name, value, stages) CHOICE(name, INPUT_PRIMITIVE, PRIMITIVE_##value, stages)

#define ENHANCED_LAYOUTS                                                                                               \
    {                                                                                                                  \
        440, NEVER,                                                                                                    \
        {                                                                                                              \
            GL_ARB_enhanced_layouts                                                                                    \
        }                                                                                                              \
    }
#define WORKGROUPS                                                                                                     \
    {                                                                                                                  \
        430, 310,                                                                                                      \
        {                                                                                                              \
            GL_ARB_compute_shader                                                                                      \
        }                                                                                                              \
    }
#define MESH_SHADERS WITH(GL_EXT_mesh_shader, GL_NV_mesh_shader)
#define FRAG_COORD_CONVENTIONS                                                                                         \
    {                                                                                                                  \
        150, NEVER,                                                                                                    \
        {                                                                                                              \
            GL_ARB_fragment_coord_conventions                                                                          \
        }                                                                                                              \
    }
#define CONSERVATIVE_DEPTH                                                                                             \
    {                                                                                                                  \
        420, NEVER,                                                                                                    \
        {                                                                                                              \
            GL_ARB_conservative_depth, GL_EXT_conservative_depth                                                       \
        }                                                                                                              \
    }
#define EARLY_AND_LATE WITH(GL_AMD_shader_early_and_late_fragment_tests)
#define INTERLOCK WITH(GL_ARB_fragment_shader_interlock)
#define RATE_INTERLOCK WITH(GL_NV_shading_rate_image)

enum { IN_VERTEX_PIPELINE = IN_VERT | IN_TESC | IN_TESE | IN_GEOM };

/* The commonest come first. The greatest values are glslang's. */
static const LayoutRule layout_rules[] = {
    VALUE("location", LOCATION, 4094, 0, 0,
          {330, 300, {GL_ARB_separate_shader_objects, GL_ARB_explicit_attrib_location}}),
    VALUE("binding", BINDING, 65534, 0, 0, {420, 310, {GL_ARB_shading_language_420pack}}),
    VALUE("set", SET, 62, 0),
    {"std140", SETS_PACKING, 0, PACKING_STD140},
    {"std430",
     SETS_PACKING,
     0,
     PACKING_STD430,
     0,
     0,
     {430, 310, {GL_EXT_scalar_block_layout, GL_ARB_shader_storage_buffer_object}}},
    {"scalar", SETS_PACKING, 0, PACKING_SCALAR, 0, FOR_VULKAN, WITH(GL_EXT_scalar_block_layout)},
    {"shared", SETS_PACKING, 0, PACKING_SHARED},
    {"packed", SETS_PACKING, 0, PACKING_PACKED},
    {"row_major", SETS_MATRIX, 0, MATRIX_ROW_MAJOR},
    {"column_major", SETS_MATRIX, 0, MATRIX_COLUMN_MAJOR},
    FLAG("push_constant", PUSH_CONSTANT, 0, FOR_VULKAN),
    VALUE("constant_id", CONSTANT_ID, 0, 0, FOR_SPIRV),
    VALUE("offset", OFFSET, 0, 0, FREE_IN_SPIRV, {420, 310, {GL_ARB_enhanced_layouts, GL_ARB_shader_atomic_counters}}),
    VALUE("align", ALIGN, 0, 0, FREE_IN_SPIRV | POWER_OF_TWO, ENHANCED_LAYOUTS),
    VALUE("component", COMPONENT, 3, 0, 0, ENHANCED_LAYOUTS),
    VALUE("index", INDEX, 1, IN_FRAG, 0,
          {330, 310, {GL_ARB_separate_shader_objects, GL_ARB_explicit_attrib_location, GL_EXT_blend_func_extended}}),
    VALUE("input_attachment_index", ATTACHMENT, 254, 0, FOR_VULKAN),
    VALUE("stream", STREAM, 254, IN_GEOM, 0, {ALWAYS, NEVER}),
    VALUE("xfb_buffer", XFB_BUFFER, MAX_XFB_BUFFERS - 2, IN_VERTEX_PIPELINE, 0, ENHANCED_LAYOUTS),
    VALUE("xfb_offset", XFB_OFFSET, 8190, IN_VERTEX_PIPELINE, 0, ENHANCED_LAYOUTS),
    VALUE("xfb_stride", XFB_STRIDE, 16382, IN_VERTEX_PIPELINE, 0, ENHANCED_LAYOUTS),
    VALUE("secondary_view_offset", SECONDARY_VIEW_OFFSET, 0, IN_VERTEX_PIPELINE, 0, WITH(GL_NV_stereo_view_rendering)),
    VALUE("buffer_reference_align", REFERENCE_ALIGN, 0, 0, POWER_OF_TWO, WITH(GL_EXT_buffer_reference)),
    VALUE("descriptor_stride", DESCRIPTOR_STRIDE, 0, 0, POWER_OF_TWO, WITH(GL_EXT_descriptor_heap)),
    VALUE("descriptor_size", DESCRIPTOR_SIZE, 0, 0, POSITIVE, WITH(GL_EXT_structured_descriptor_heap)),
    VALUE("bank", BANK, 0, 0, FOR_VULKAN, WITH(GL_NV_push_constant_bank)),
    VALUE("member_offset", MEMBER_OFFSET, 0, 0, FOR_VULKAN, WITH(GL_NV_push_constant_bank)),
    {"heap_offset", TAKES_HEAP_OFFSET, 0, 0, 0, FOR_VULKAN, WITH(GL_EXT_structured_descriptor_heap)},

    FLAG("buffer_reference", BUFFER_REFERENCE, 0, FOR_VULKAN, WITH(GL_EXT_buffer_reference)),
    FLAG("shaderRecordEXT", SHADER_RECORD, IN_RAY_STAGES, 0, WITH(GL_EXT_ray_tracing)),
    FLAG("shaderRecordNV", SHADER_RECORD, IN_RAY_STAGES, 0, WITH(GL_NV_ray_tracing)),
    FLAG("hitObjectShaderRecordNV", HIT_OBJECT_RECORD_NV, IN_RAY_STAGES, 0, WITH(GL_NV_shader_invocation_reorder)),
    FLAG("hitObjectShaderRecordEXT", HIT_OBJECT_RECORD_EXT, IN_RAY_STAGES, 0, WITH(GL_EXT_shader_invocation_reorder)),
    FLAG("passthrough", PASSTHROUGH, IN_GEOM, 0, WITH(GL_NV_geometry_shader_passthrough)),
    FLAG("viewport_relative", VIEWPORT_RELATIVE, IN_VERTEX_PIPELINE, 0, WITH(GL_NV_viewport_array2)),
    FLAG("bindless_sampler", BINDLESS_SAMPLER, 0, 0, WITH(GL_ARB_bindless_texture)),
    FLAG("bindless_image", BINDLESS_IMAGE, 0, 0, WITH(GL_ARB_bindless_texture)),
    /* Bound is what samplers and images are unless they say otherwise. */
    {"bound_sampler", SETS_FLAG, 0, 0, 0, 0, WITH(GL_ARB_bindless_texture)},
    {"bound_image", SETS_FLAG, 0, 0, 0, 0, WITH(GL_ARB_bindless_texture)},
    FLAG("tile_attachmentQCOM", TILE_ATTACHMENT, IN_FRAG | IN_COMP, 0, WITH(GL_QCOM_tile_shading)),
    FLAG("descriptor_heap", DESCRIPTOR_HEAP, 0, FOR_VULKAN, WITH(GL_EXT_descriptor_heap)),
    FLAG("buffer_type", BUFFER_TYPE, 0, FOR_VULKAN, WITH(GL_EXT_structured_descriptor_heap)),

    NUMBER("local_size_x", LOCAL_SIZE_X, IN_WORKGROUP_STAGES, POSITIVE, WORKGROUPS),
    NUMBER("local_size_y", LOCAL_SIZE_Y, IN_WORKGROUP_STAGES, POSITIVE, WORKGROUPS),
    NUMBER("local_size_z", LOCAL_SIZE_Z, IN_WORKGROUP_STAGES, POSITIVE, WORKGROUPS),
    NUMBER("local_size_x_id", LOCAL_SIZE_X_ID, IN_WORKGROUP_STAGES, FOR_SPIRV, WORKGROUPS),
    NUMBER("local_size_y_id", LOCAL_SIZE_Y_ID, IN_WORKGROUP_STAGES, FOR_SPIRV, WORKGROUPS),
    NUMBER("local_size_z_id", LOCAL_SIZE_Z_ID, IN_WORKGROUP_STAGES, FOR_SPIRV, WORKGROUPS),
    NUMBER("shading_rate_xQCOM", TILE_RATE_X, IN_COMP, POWER_OF_TWO, WITH(GL_QCOM_tile_shading)),
    NUMBER("shading_rate_yQCOM", TILE_RATE_Y, IN_COMP, POWER_OF_TWO, WITH(GL_QCOM_tile_shading)),
    NUMBER("shading_rate_zQCOM", TILE_RATE_Z, IN_COMP, POSITIVE, WITH(GL_QCOM_tile_shading)),
    NUMBER("vertices", VERTICES, IN_TESC, POSITIVE),
    NUMBER("max_vertices", VERTICES, IN_GEOM, 0),
    NUMBER("max_vertices", VERTICES, IN_MESH, 0, MESH_SHADERS),
    NUMBER("max_primitives", PRIMITIVES, IN_MESH, 0, MESH_SHADERS),
    NUMBER("invocations", INVOCATIONS, IN_GEOM, POSITIVE, {400, ALWAYS, {GL_ARB_gpu_shader5, GL_NV_gpu_shader5}}),
    NUMBER("num_views", NUM_VIEWS, 0, 0, WITH(GL_OVR_multiview, GL_OVR_multiview2)),

    PRIMITIVE("points", POINTS, IN_GEOM | IN_MESH),
    PRIMITIVE("lines", LINES, IN_GEOM | IN_MESH),
    PRIMITIVE("triangles", TRIANGLES, IN_GEOM | IN_MESH | IN_TESE),
    PRIMITIVE("lines_adjacency", LINES_ADJACENCY, IN_GEOM),
    PRIMITIVE("triangles_adjacency", TRIANGLES_ADJACENCY, IN_GEOM),
    PRIMITIVE("line_strip", LINE_STRIP, IN_GEOM),
    PRIMITIVE("triangle_strip", TRIANGLE_STRIP, IN_GEOM),
    PRIMITIVE("quads", QUADS, IN_TESE),
    PRIMITIVE("isolines", ISOLINES, IN_TESE),
    CHOICE("equal_spacing", SPACING, SPACING_EQUAL, IN_TESE),
    CHOICE("fractional_even_spacing", SPACING, SPACING_FRACTIONAL_EVEN, IN_TESE),
    CHOICE("fractional_odd_spacing", SPACING, SPACING_FRACTIONAL_ODD, IN_TESE),
    CHOICE("cw", WINDING, WINDING_CW, IN_TESE),
    CHOICE("ccw", WINDING, WINDING_CCW, IN_TESE),
    SWITCH("point_mode", POINT_MODE, IN_TESE),

    SWITCH("early_fragment_tests", EARLY_FRAGMENT_TESTS, IN_FRAG, 0, {420, 310, {GL_ARB_shader_image_load_store}}),
    SWITCH("early_and_late_fragment_tests_amd", EARLY_AND_LATE_FRAGMENT_TESTS, IN_FRAG, 0, EARLY_AND_LATE),
    SWITCH("post_depth_coverage", POST_DEPTH_COVERAGE, IN_FRAG, 0,
           WITH(GL_ARB_post_depth_coverage, GL_EXT_post_depth_coverage)),
    SWITCH("origin_upper_left", ORIGIN_UPPER_LEFT, IN_FRAG, ON_BUILTIN, FRAG_COORD_CONVENTIONS),
    SWITCH("pixel_center_integer", PIXEL_CENTER_INTEGER, IN_FRAG, ON_BUILTIN, FRAG_COORD_CONVENTIONS),
    SWITCH("override_coverage", OVERRIDE_COVERAGE, IN_FRAG, ON_BUILTIN, WITH(GL_NV_sample_mask_override_coverage)),
    CHOICE("depth_any", DEPTH, DEPTH_ANY, IN_FRAG, ON_BUILTIN, CONSERVATIVE_DEPTH),
    CHOICE("depth_greater", DEPTH, DEPTH_GREATER, IN_FRAG, ON_BUILTIN, CONSERVATIVE_DEPTH),
    CHOICE("depth_less", DEPTH, DEPTH_LESS, IN_FRAG, ON_BUILTIN, CONSERVATIVE_DEPTH),
    CHOICE("depth_unchanged", DEPTH, DEPTH_UNCHANGED, IN_FRAG, ON_BUILTIN, CONSERVATIVE_DEPTH),
    CHOICE("stencil_ref_unchanged_front_amd", STENCIL, STENCIL_UNCHANGED_FRONT, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("stencil_ref_greater_front_amd", STENCIL, STENCIL_GREATER_FRONT, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("stencil_ref_less_front_amd", STENCIL, STENCIL_LESS_FRONT, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("stencil_ref_unchanged_back_amd", STENCIL, STENCIL_UNCHANGED_BACK, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("stencil_ref_greater_back_amd", STENCIL, STENCIL_GREATER_BACK, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("stencil_ref_less_back_amd", STENCIL, STENCIL_LESS_BACK, IN_FRAG, ON_BUILTIN, EARLY_AND_LATE),
    CHOICE("pixel_interlock_ordered", INTERLOCK, INTERLOCK_PIXEL_ORDERED, IN_FRAG, 0, INTERLOCK),
    CHOICE("pixel_interlock_unordered", INTERLOCK, INTERLOCK_PIXEL_UNORDERED, IN_FRAG, 0, INTERLOCK),
    CHOICE("sample_interlock_ordered", INTERLOCK, INTERLOCK_SAMPLE_ORDERED, IN_FRAG, 0, INTERLOCK),
    CHOICE("sample_interlock_unordered", INTERLOCK, INTERLOCK_SAMPLE_UNORDERED, IN_FRAG, 0, INTERLOCK),
    CHOICE("shading_rate_interlock_ordered", INTERLOCK, INTERLOCK_SHADING_RATE_ORDERED, IN_FRAG, 0, RATE_INTERLOCK),
    CHOICE("shading_rate_interlock_unordered", INTERLOCK, INTERLOCK_SHADING_RATE_UNORDERED, IN_FRAG, 0, RATE_INTERLOCK),
    SWITCH("non_coherent_color_attachment_readEXT", NON_COHERENT_COLOR_READ, IN_FRAG, 0,
           WITH(GL_EXT_shader_tile_image)),
    SWITCH("non_coherent_depth_attachment_readEXT", NON_COHERENT_DEPTH_READ, IN_FRAG, 0,
           WITH(GL_EXT_shader_tile_image)),
    SWITCH("non_coherent_stencil_attachment_readEXT", NON_COHERENT_STENCIL_READ, IN_FRAG, 0,
           WITH(GL_EXT_shader_tile_image)),
    SWITCH("non_coherent_attachment_readQCOM", NON_COHERENT_TILE_READ, IN_FRAG | IN_COMP, 0,
           WITH(GL_QCOM_tile_shading)),
    SWITCH("quad_derivatives", QUAD_DERIVATIVES, IN_FRAG, 0, WITH(GL_EXT_shader_quad_control)),
    SWITCH("full_quads", FULL_QUADS, IN_FRAG, 0, WITH(GL_EXT_shader_quad_control)),
    SWITCH("derivative_group_quadsNV", DERIVATIVE_GROUP_QUADS, IN_COMP, 0, WITH(GL_NV_compute_shader_derivatives)),
    SWITCH("derivative_group_linearNV", DERIVATIVE_GROUP_LINEAR, IN_COMP, 0, WITH(GL_NV_compute_shader_derivatives)),
    SWITCH("derivative_group_quadsKHR", DERIVATIVE_GROUP_QUADS, IN_WORKGROUP_STAGES, 0,
           WITH(GL_KHR_compute_shader_derivatives)),
    SWITCH("derivative_group_linearKHR", DERIVATIVE_GROUP_LINEAR, IN_WORKGROUP_STAGES, 0,
           WITH(GL_KHR_compute_shader_derivatives)),
    SWITCH("primitive_culling", PRIMITIVE_CULLING, 0, 0, WITH(GL_EXT_ray_flags_primitive_culling)),

    {"size1x8", SETS_IMAGE_SIZE, 0, 1, 0, 0, {420, NEVER, {GL_ARB_shader_image_load_store}}},
    {"size1x16", SETS_IMAGE_SIZE, 0, 2, 0, 0, {420, NEVER, {GL_ARB_shader_image_load_store}}},
    {"size1x32", SETS_IMAGE_SIZE, 0, 3, 0, 0, {420, NEVER, {GL_ARB_shader_image_load_store}}},
    {"size2x32", SETS_IMAGE_SIZE, 0, 4, 0, 0, {420, NEVER, {GL_ARB_shader_image_load_store}}},
    {"size4x32", SETS_IMAGE_SIZE, 0, 5, 0, 0, {420, NEVER, {GL_ARB_shader_image_load_store}}},
};

void glsl_apply_image_size(const Written *written, Draft *draft)
{
    static const uint8_t formats[][3] = {
        {FORMAT_NONE, FORMAT_R8I, FORMAT_R8UI},
        {FORMAT_R16F, FORMAT_R16I, FORMAT_R16UI},
        {FORMAT_R32F, FORMAT_R32I, FORMAT_R32UI},
        {FORMAT_RG32F, FORMAT_RG32I, FORMAT_RG32UI},
        {FORMAT_RGBA32F, FORMAT_RGBA32I, FORMAT_RGBA32UI},
    };
    Scalar scalar = type_innermost(draft->type)->scalar;
    if (written->image_size)
        draft->qualifiers.format =
            formats[written->image_size - 1][scalar_is_integer(scalar) + scalar_is_unsigned(scalar)];
}

static bool applies_here(const Glsl *glsl, const LayoutRule *rule)
{
    return !rule->stages || stage_is(glsl->stage, rule->stages);
}

/* Prefers a row for this stage. As in glslang, the case of letters does not matter. */
static const LayoutRule *find_rule(const Glsl *glsl, const Name *name)
{
    const LayoutRule *found = NULL;
    for (const LayoutRule *rule = layout_rules; rule < layout_rules + COUNT_OF(layout_rules); rule++) {
        if (rule->name[0] != (name->text[0] | ' ') || !text_equal_ignoring_case(rule->name, name->text))
            continue;
        if (applies_here(glsl, rule))
            return rule;
        found = rule;
    }
    return found;
}

static bool read_format(Glsl *glsl, const Attribute *id, Written *written)
{
    static const bool in_essl[FORMAT_COUNT] = {
#define FORMAT(id, name, scalar, components, is_in_essl, ...) [FORMAT_##id] = (is_in_essl),
#include "ast/formats.def"
#undef FORMAT
    };
    for (ImageFormat format = FORMAT_NONE + 1; format < FORMAT_COUNT; format++) {
        if (!text_equal_ignoring_case(format_name(format), id->name->text))
            continue;
        bool is_wide = format == FORMAT_R64I || format == FORMAT_R64UI;
        glsl_require(glsl, id->at, 420, in_essl[format] || is_wide ? 310 : NEVER,
                     glsl_is_es(glsl) ? NULL : ANY_OF(GL_ARB_shader_image_load_store), id->name->text);
        written->qualifiers.format = format;
        return true;
    }
    return false;
}

static bool read_blend_equation(Glsl *glsl, const Attribute *id, Written *written)
{
    for (uint32_t index = 0; glsl->stage == STAGE_FRAGMENT && blend_equation_name(index); index++) {
        if (!text_equal_ignoring_case(blend_equation_name(index), id->name->text))
            continue;
        glsl_require(glsl, id->at, NEVER, 320, ANY_OF(GL_KHR_blend_equation_advanced), id->name->text);
        written->modes.blend_equations |= 1U << index;
        written->mode_name = id->name->text;
        return true;
    }
    return false;
}

static void report_unknown(Glsl *glsl, const Attribute *id)
{
    report_error(glsl->context, id->at, id->name->text, "unknown layout qualifier");
    Suggestion suggestion = {.typed = id->name->text};
    for (size_t index = 0; index < COUNT_OF(layout_rules); index++)
        if (applies_here(glsl, &layout_rules[index]))
            suggestion_consider(&suggestion, layout_rules[index].name);
    for (ImageFormat format = FORMAT_NONE + 1; format < FORMAT_COUNT; format++)
        suggestion_consider(&suggestion, format_name(format));
    if (suggestion.best)
        report_note(glsl->context, id->at, "did you mean '%s'?", suggestion.best);
}

/* The greatest value that the resource limits, or else the table, allow. */
static int64_t greatest_value(const Glsl *glsl, Location at, const LayoutRule *rule)
{
    const Resources *resources = glsl_resources(glsl);
    int64_t greatest = rule->value ? (int64_t)rule->value : INT32_MAX;
    if (rule->effect == TAKES_MODE) {
        bool is_ext = glsl_enabled(glsl, at, ANY_OF(GL_EXT_mesh_shader));
        if (rule->key == MODE_VERTICES && glsl->stage == STAGE_GEOMETRY)
            return resources->MaxGeometryOutputVertices;
        if (rule->key == MODE_VERTICES && glsl->stage == STAGE_MESH)
            return is_ext ? resources->MaxMeshOutputVerticesEXT : resources->MaxMeshOutputVerticesNV;
        if (rule->key == MODE_PRIMITIVES)
            return is_ext ? resources->MaxMeshOutputPrimitivesEXT : resources->MaxMeshOutputPrimitivesNV;
        return greatest;
    }
    if (rule->key == LAYOUT_XFB_BUFFER)
        return MIN(greatest, (int64_t)resources->MaxTransformFeedbackBuffers - 1);
    if (rule->key == LAYOUT_XFB_STRIDE)
        return MIN(greatest, 4 * (int64_t)resources->MaxTransformFeedbackInterleavedComponents);
    if ((rule->key == LAYOUT_SET || rule->key == LAYOUT_BINDING) && glsl->sema.settings->relaxed_set_limits)
        return INT32_MAX;
    return greatest;
}

static bool is_32_bit_integer(const Type *type)
{
    return type == type_scalar(SCALAR_INT) || type == type_scalar(SCALAR_UINT);
}

/* Negative after an error. */
static int64_t read_value(Glsl *glsl, const Attribute *id, const LayoutRule *rule)
{
    const Node *node = build_folded(&glsl->sema, glsl_expression(glsl, id->arguments));
    const char *name = id->name->text;
    if (node_is_error(node) || glsl_forbid(glsl, node->kind != NODE_CONSTANT || !is_32_bit_integer(node->type), id->at,
                                           name, "needs a constant integer that is not specialized"))
        return -1;
    if (id->arguments->kind != EXPR_LITERAL || id->arguments->parenthesized)
        glsl_require(glsl, id->at, 440, NEVER, ANY_OF(GL_ARB_enhanced_layouts), "layout value that is not a literal");
    int64_t value = node->values[0].integer;
    int64_t greatest = greatest_value(glsl, id->at, rule);
    if (glsl_forbid(glsl, value < 0, id->at, name, "cannot be negative") ||
        glsl_forbid(glsl, (rule->needs & POSITIVE) && value == 0, id->at, name, "must be at least 1") ||
        glsl_forbid(glsl, (rule->needs & POWER_OF_TWO) && (value == 0 || (value & (value - 1))), id->at, name,
                    "must be a power of 2"))
        return -1;
    if (value > greatest)
        report_error(glsl->context, id->at, name, "is too large: the limit is %lld", (long long)greatest);
    return rule->value && value > MAX(greatest, (int64_t)rule->value) ? -1 : value;
}

/* What stating a value means for the unit. */
static void note_value(Glsl *glsl, const Attribute *id, LayoutKey key, uint32_t value, Qualifiers *qualifiers)
{
    if (key == LAYOUT_SET && value != 0) {
        glsl_require_vulkan(glsl, id->at, "set");
    } else if (key == LAYOUT_STREAM && value != 0) {
        glsl->entry->modes.flags |= MODE_MULTIPLE_STREAMS;
    } else if (key == LAYOUT_XFB_BUFFER || key == LAYOUT_XFB_OFFSET || key == LAYOUT_XFB_STRIDE) {
        glsl->entry->modes.flags |= MODE_XFB;
    } else if (key == LAYOUT_CONSTANT_ID) {
        qualifiers->flags |= QUAL_SPEC_CONSTANT;
        if (map_slot(glsl->arena, &glsl->declarations->constant_ids, value)->number++)
            report_error(glsl->context, id->at, "constant_id", "%u is already in use", value);
    }
}

static void apply_value(Glsl *glsl, const Attribute *id, const LayoutRule *rule, Written *written)
{
    int64_t value = read_value(glsl, id, rule);
    if (value < 0)
        return;
    if (rule->effect == TAKES_MODE) {
        mode_set(&written->modes, rule->key, (uint32_t)value);
    } else {
        layout_set(&written->qualifiers, rule->key, (uint32_t)value);
        note_value(glsl, id, rule->key, (uint32_t)value, &written->qualifiers);
    }
}

static void apply_heap_offset(Glsl *glsl, const Attribute *id, Written *written)
{
    Node *node = glsl_expression(glsl, id->arguments);
    Storage storage = node_base(node)->qualifiers->storage;
    bool is_read_only = storage == STORAGE_CONST || storage_is_memory(storage) || qualifiers_constant(node->qualifiers);
    if (!node_is_error(node) && !glsl_forbid(glsl, !is_32_bit_integer(node->type) || !is_read_only, id->at,
                                             "heap_offset", "needs an integer constant or uniform"))
        written->qualifiers.heap_offset = node;
}

static void apply_packing(Glsl *glsl, const Attribute *id, Packing packing, Written *written)
{
    bool is_opengl_only = packing == PACKING_SHARED || packing == PACKING_PACKED;
    if (is_opengl_only && glsl_is_relaxed(glsl))
        return;
    glsl_forbid(glsl, is_opengl_only && glsl_for_spirv(glsl), id->at, id->name->text, "not available in SPIR-V");
    written->qualifiers.packing = packing;
}

static void apply_flag(Glsl *glsl, uint64_t flag, Written *written)
{
    written->qualifiers.flags |= flag;
    if (flag == QUAL_PASSTHROUGH)
        glsl->entry->modes.flags |= MODE_GEOMETRY_PASSTHROUGH;
    if (flag == QUAL_BUFFER_REFERENCE)
        glsl->sema.unit->uses_storage_buffer = glsl->sema.unit->uses_physical_storage = true;
}

static void apply(Glsl *glsl, const Attribute *id, const LayoutRule *rule, Written *written)
{
    switch ((Effect)rule->effect) {
    case SETS_PACKING:
        apply_packing(glsl, id, (Packing)rule->value, written);
        break;
    case SETS_MATRIX:
        written->qualifiers.matrix = (uint8_t)rule->value;
        break;
    case SETS_FLAG:
        apply_flag(glsl, rule->value, written);
        break;
    case SETS_MODE_FLAG:
        written->modes.flags |= rule->value;
        break;
    case SETS_MODE:
        mode_set(&written->modes, rule->key, (uint32_t)rule->value);
        break;
    case SETS_IMAGE_SIZE:
        written->image_size = (uint32_t)rule->value;
        break;
    case TAKES_LAYOUT:
    case TAKES_MODE:
        apply_value(glsl, id, rule, written);
        break;
    case TAKES_HEAP_OFFSET:
        apply_heap_offset(glsl, id, written);
        break;
    }
}

static void read_id(Glsl *glsl, const Attribute *id, Written *written)
{
    const char *name = id->name->text;
    const LayoutRule *rule = find_rule(glsl, id->name);
    if (!rule) {
        if (id->arguments || !(read_format(glsl, id, written) || read_blend_equation(glsl, id, written)))
            report_unknown(glsl, id);
        return;
    }
    bool takes_value = rule->effect >= TAKES_LAYOUT;
    if ((rule->stages && !glsl_require_stage(glsl, id->at, rule->stages, name)) ||
        glsl_forbid(glsl, takes_value != (id->arguments != NULL), id->at, name,
                    takes_value ? "needs a value" : "takes no value"))
        return;
    if (rule->needs & FOR_VULKAN)
        glsl_require_vulkan(glsl, id->at, name);
    if (rule->needs & FOR_SPIRV)
        glsl_require_spirv(glsl, id->at, name);
    if (!(rule->needs & FREE_IN_SPIRV) || !glsl_for_spirv(glsl))
        glsl_require_available(glsl, id->at, &rule->availability, name);
    bool is_mode = rule->effect == SETS_MODE_FLAG || rule->effect == SETS_MODE || rule->effect == TAKES_MODE;
    if (is_mode && !(rule->needs & ON_BUILTIN) && !written->mode_name)
        written->mode_name = name;
    apply(glsl, id, rule, written);
}

void glsl_read_layout(Glsl *glsl, const Attribute *list, Written *written)
{
    list_each (const Attribute, id, list)
        read_id(glsl, id, written);
}

void glsl_list_layout_terms(const Glsl *glsl, Vocabulary *vocabulary)
{
    for (const LayoutRule *rule = layout_rules; rule < layout_rules + COUNT_OF(layout_rules); rule++) {
        const Availability *since = &rule->availability;
        bool is_extension = since->extensions[0] && !since->desktop && !since->es;
        if (!applies_here(glsl, rule) || (is_extension && !glsl_enabled(glsl, NO_LOCATION, since->extensions)))
            continue;
        const char *declaration =
            rule->effect >= TAKES_LAYOUT ? arena_format(vocabulary->arena, "%s = N", rule->name) : NULL;
        vocabulary_add(vocabulary, TERM_KEYWORD, rule->name, declaration);
    }
    for (ImageFormat format = FORMAT_NONE + 1; format < FORMAT_COUNT; format++)
        vocabulary_add(vocabulary, TERM_KEYWORD, format_name(format), NULL);
}
