/* Links one stage, and checks what only the whole stage shows. */
#include "ast/layout.h"
#include "sema/link/linker.h"

typedef struct RequiredMode {
    Stages stages;
    uint8_t key; /* ModeKey */
    const char *what;
} RequiredMode;

static const RequiredMode required_modes[] = {
    {IN_TESC, MODE_VERTICES, "layout(vertices = ...)"},
    {IN_TESE | IN_GEOM, MODE_INPUT_PRIMITIVE, "an input primitive"},
    {IN_GEOM | IN_MESH, MODE_OUTPUT_PRIMITIVE, "an output primitive"},
    {IN_GEOM | IN_MESH, MODE_VERTICES, "layout(max_vertices = ...)"},
    {IN_MESH, MODE_PRIMITIVES, "layout(max_primitives = ...)"},
};

static void default_mode(Modes *modes, ModeKey key, uint32_t value)
{
    if (!mode_has(modes, key))
        mode_set(modes, key, value);
}

static void check_modes(Linker *linker, const Unit *unit, EntryPoint *entry)
{
    Modes *modes = &entry->modes;
    if (entry->stage == STAGE_GEOMETRY)
        default_mode(modes, MODE_INVOCATIONS, 1);
    /* HLSL states a domain shader's modes on the hull shader. */
    if (entry->stage == STAGE_TESS_EVALUATION && unit->language == LANGUAGE_HLSL)
        return;
    if (entry->stage == STAGE_TESS_EVALUATION) {
        default_mode(modes, MODE_SPACING, SPACING_EQUAL);
        default_mode(modes, MODE_WINDING, WINDING_CCW);
    }
    for (size_t i = 0; i < COUNT_OF(required_modes); i++)
        if (stage_is(entry->stage, required_modes[i].stages) && !mode_has(modes, required_modes[i].key))
            link_error(linker, "", "at least one shader must specify %s", required_modes[i].what);
    if ((modes->flags & MODE_POST_DEPTH_COVERAGE) && !(modes->flags & MODE_EARLY_FRAGMENT_TESTS))
        link_error(linker, "post_depth_coverage", "requires early_fragment_tests");
}

typedef struct Census {
    uint32_t push_constants;
    uint32_t shader_records;
    uint32_t task_blocks;
    uint32_t of_storage[STORAGE_COUNT];
    uint32_t shared_blocks;
    uint32_t shared_variables;
    uint32_t outputs;
    uint32_t outputs_without_location;
    bool writes_output;
} Census;

static Census take_census(const Unit *unit)
{
    Census census = {0};
    vector_each (i, &unit->objects->list) {
        const Symbol *object = object_at(unit, i);
        const Qualifiers *qualifiers = object->qualifiers;
        census.push_constants += (qualifiers->flags & QUAL_PUSH_CONSTANT) != 0;
        census.shader_records += (qualifiers->flags & QUAL_SHADER_RECORD) != 0;
        census.task_blocks += (qualifiers->flags & QUAL_PER_TASK) && object_block(object);
        census.of_storage[qualifiers->storage]++;
        if (qualifiers->storage == STORAGE_SHARED)
            ++*(object_block(object) ? &census.shared_blocks : &census.shared_variables);
        if (qualifiers->storage == STORAGE_OUTPUT && !object->is_builtin && !qualifiers->builtin) {
            census.outputs++;
            census.outputs_without_location += !layout_has(qualifiers, LAYOUT_LOCATION);
            census.writes_output |= object->is_referenced;
        }
    }
    return census;
}

static bool note_builtin(void *state, Node *node)
{
    bool *used = state;
    used[node->qualifiers->builtin] = true;
    /* For SPIR-V it is an ordinary output. */
    used[BUILTIN_FRAG_COLOR] |= node->kind == NODE_SYMBOL && name_is(node->symbol->name, "gl_FragColor");
    return true;
}

/* The built-ins of the compatibility profile exclude their successors. */
static void check_legacy_outputs(Linker *linker, const Unit *unit, const Census *census)
{
    bool used[BUILTIN_COUNT] = {0};
    node_walk(linker->context, unit->root, note_builtin, used);
    if (used[BUILTIN_CLIP_VERTEX] && (used[BUILTIN_CLIP_DISTANCE] || used[BUILTIN_CULL_DISTANCE]))
        link_error(linker, "gl_ClipVertex", "cannot be used with gl_ClipDistance or gl_CullDistance");
    if (used[BUILTIN_FRAG_COLOR] && used[BUILTIN_FRAG_DATA])
        link_error(linker, "gl_FragColor", "cannot be used with gl_FragData");
    if ((used[BUILTIN_FRAG_COLOR] || used[BUILTIN_FRAG_DATA]) && census->writes_output)
        link_error(linker, "", "gl_FragColor and gl_FragData cannot be used with the shader's own outputs");
}

static void check_objects(Linker *linker, const Unit *unit)
{
    static const struct {
        uint8_t storage;
        char name[24];
    } single[] = {
        {STORAGE_PAYLOAD_IN, "rayPayloadInEXT"},
        {STORAGE_HIT_ATTRIBUTE, "hitAttributeEXT"},
        {STORAGE_CALLABLE_DATA_IN, "callableDataInEXT"},
    };
    Census census = take_census(unit);
    if (census.push_constants > 1 && !unit->dialect.requested[GL_NV_push_constant_bank])
        link_error(linker, "push_constant", "only one such block is allowed per stage");
    if (census.shader_records > 1)
        link_error(linker, "shaderRecordEXT", "only one such block is allowed per stage");
    if (census.task_blocks > 1)
        link_error(linker, "taskNV", "only one such block is allowed per stage");
    if (census.of_storage[STORAGE_TASK_PAYLOAD] > 1)
        link_error(linker, "taskPayloadSharedEXT", "only one such variable is allowed per stage");
    /* Before SPIR-V 1.4, an entry point does not list these. */
    for (size_t i = 0; i < COUNT_OF(single) && linker->settings->target.spirv_version >= SPIRV_1_4; i++)
        if (census.of_storage[single[i].storage] > 1)
            link_error(linker, single[i].name, "only one such variable is allowed per stage");
    if (census.writes_output && stage_is(unit->dialect.stage, IN_RAY_STAGES))
        link_error(linker, "out", "a ray tracing shader has no outputs");
    if (census.shared_blocks && census.shared_variables)
        link_error(linker, "shared", "cannot mix variables inside and outside blocks");
    if (dialect_is_es(&unit->dialect) && unit->dialect.stage == STAGE_FRAGMENT && census.outputs > 1 &&
        census.outputs_without_location)
        link_error(linker, "out", "where there is more than one fragment output, all must have a location");
    bool may_use_both = unit->dialect.stage == STAGE_FRAGMENT && unit->dialect.version < 420 && census.writes_output &&
                        !dialect_is_es(&unit->dialect);
    if (linker->settings->target.client == CLIENT_NONE || may_use_both)
        check_legacy_outputs(linker, unit, &census);
}

/* What is captured into one transform feedback buffer. */
typedef struct Capture {
    uint64_t end;
    uint32_t alignment;
} Capture;

static void capture(Capture *captures, const Qualifiers *outer, const Qualifiers *qualifiers, const Type *type)
{
    uint32_t buffer = (layout_has(qualifiers, LAYOUT_XFB_BUFFER) ? qualifiers : outer)->layout[LAYOUT_XFB_BUFFER];
    if (!layout_has(qualifiers, LAYOUT_XFB_OFFSET) || buffer >= MAX_XFB_BUFFERS)
        return;
    Footprint footprint = layout_xfb_footprint(type);
    captures[buffer].end = MAX(captures[buffer].end, qualifiers->layout[LAYOUT_XFB_OFFSET] + footprint.size);
    captures[buffer].alignment = MAX(captures[buffer].alignment, footprint.alignment);
}

static void check_stride(Linker *linker, uint32_t buffer, Capture captured, uint32_t *stride)
{
    uint32_t alignment = MAX(captured.alignment, 1);
    uint64_t needed = (captured.end + alignment - 1) / alignment * alignment;
    uint64_t most = 4 * (uint64_t)linker->settings->resources.MaxTransformFeedbackInterleavedComponents;
    if (*stride && *stride < needed)
        link_error(linker, "xfb_stride", "%u is too small for what buffer %u captures", *stride, buffer);
    else if (*stride % alignment)
        link_error(linker, "xfb_stride", "must be a multiple of %u for buffer %u", alignment, buffer);
    else if (MAX(*stride, needed) > most)
        link_error(linker, "xfb_stride", "is past gl_MaxTransformFeedbackInterleavedComponents for buffer %u", buffer);
    else if (!*stride)
        *stride = (uint32_t)needed;
}

static void settle_strides(Linker *linker, const Unit *unit, Modes *modes)
{
    Capture captures[MAX_XFB_BUFFERS] = {0};
    vector_each (i, &unit->objects->list) {
        const Symbol *object = object_at(unit, i);
        const Record *block = object_block(object);
        if (object->qualifiers->storage != STORAGE_OUTPUT)
            continue;
        if (!block)
            capture(captures, object->qualifiers, object->qualifiers, object->type);
        for (uint32_t j = 0; block && j < block->members.count; j++)
            capture(captures, object->qualifiers, block->members.items[j].qualifiers, block->members.items[j].type);
    }
    for (uint32_t buffer = 0; buffer < MAX_XFB_BUFFERS; buffer++)
        check_stride(linker, buffer, captures[buffer], &modes->xfb_strides[buffer]);
}

void link_check_stage(Linker *linker, Unit *unit)
{
    vector_each (i, &unit->entries) {
        EntryPoint *entry = unit->entries.items[i];
        if (!entry->function && unit->language == LANGUAGE_GLSL)
            link_error(linker, entry->name, "missing entry point: each stage requires one");
        check_modes(linker, unit, entry);
        if (entry->modes.flags & MODE_XFB)
            settle_strides(linker, unit, &entry->modes);
    }
    if (unit->language == LANGUAGE_GLSL)
        check_objects(linker, unit);
}

static bool can_merge(Linker *linker, Unit **units, uint32_t count)
{
    uint32_t es_count = 0;
    for (uint32_t i = 0; i < count; i++)
        es_count += dialect_is_es(&units[i]->dialect);
    if (es_count)
        link_error(linker, "", "%s",
                   es_count < count ? "cannot mix ES shaders with others" : "ES allows one shader for each stage");
    return !es_count;
}

Unit *link_stage(Context *context, const Settings *settings, Unit **units, uint32_t count)
{
    Linker linker = {context, &context->arena, settings};
    Unit *unit = units[0];
    if (count > 1) {
        if (!can_merge(&linker, units, count))
            return unit;
        link_merge_units(&linker, unit, units + 1, count - 1);
    }
    if (!settings->no_link)
        link_check_stage(&linker, unit);
    link_check_calls(&linker, unit);
    return unit;
}
