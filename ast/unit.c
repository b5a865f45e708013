/* New units, and the words for the modes of a stage. */
#include "ast/unit.h"

Unit *unit_new(Context *context, Language language, Stage stage, const SourceFile *source)
{
    Arena *arena = &context->arena;
    Unit *unit = arena_new(arena, Unit);
    unit->language = language;
    unit->dialect.stage = stage;
    unit->source = source;
    unit->root = node_sequence(arena, NO_LOCATION);
    unit->objects = node_list(arena, NO_LOCATION, OP_LINKER_OBJECTS, type_void(), NULL, 0);
    return unit;
}

EntryPoint *unit_add_entry(Context *context, Unit *unit, Stage stage, const char *name)
{
    EntryPoint *entry = arena_new(&context->arena, EntryPoint);
    entry->stage = stage;
    entry->name = name;
    for (ModeKey key = MODE_LOCAL_SIZE_X; key <= MODE_LOCAL_SIZE_Z; key++)
        entry->modes.values[key] = 1;
    vector_push(&context->arena, &unit->entries, entry);
    return entry;
}

static const struct {
    char name[23];
    uint8_t vertex_count;
} primitives[] = {
    [PRIMITIVE_NONE] = {"none", 0},
    [PRIMITIVE_POINTS] = {"points", 1},
    [PRIMITIVE_LINES] = {"lines", 2},
    [PRIMITIVE_LINES_ADJACENCY] = {"lines_adjacency", 4},
    [PRIMITIVE_LINE_STRIP] = {"line_strip", 0},
    [PRIMITIVE_TRIANGLES] = {"triangles", 3},
    [PRIMITIVE_TRIANGLES_ADJACENCY] = {"triangles_adjacency", 6},
    [PRIMITIVE_TRIANGLE_STRIP] = {"triangle_strip", 0},
    [PRIMITIVE_QUADS] = {"quads", 0},
    [PRIMITIVE_ISOLINES] = {"isolines", 0},
};

const char *primitive_name(Primitive primitive)
{
    return primitives[primitive].name;
}

uint32_t primitive_vertex_count(Primitive primitive)
{
    return primitives[primitive].vertex_count;
}

const char *spacing_name(Spacing spacing)
{
    static const char names[][24] = {"none", "equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"};
    return names[spacing];
}

const char *winding_name(Winding winding)
{
    static const char names[][8] = {"none", "cw", "ccw"};
    return names[winding];
}

const char *depth_layout_name(DepthLayout layout)
{
    static const char names[][16] = {"none", "depth_any", "depth_greater", "depth_less", "depth_unchanged"};
    return names[layout];
}

const char *interlock_name(Interlock interlock)
{
    static const char names[][40] = {
        "none",
        "pixel_interlock_ordered",
        "pixel_interlock_unordered",
        "sample_interlock_ordered",
        "sample_interlock_unordered",
        "shading_rate_interlock_ordered",
        "shading_rate_interlock_unordered",
    };
    return names[interlock];
}

const char *blend_equation_name(uint32_t index)
{
    static const char names[][32] = {
        "blend_support_multiply",       "blend_support_screen",    "blend_support_overlay",
        "blend_support_darken",         "blend_support_lighten",   "blend_support_colordodge",
        "blend_support_colorburn",      "blend_support_hardlight", "blend_support_softlight",
        "blend_support_difference",     "blend_support_exclusion", "blend_support_hsl_hue",
        "blend_support_hsl_saturation", "blend_support_hsl_color", "blend_support_hsl_luminosity",
        "blend_support_all_equations",
    };
    return index < COUNT_OF(names) ? names[index] : NULL;
}

const char *mode_name(ModeKey key)
{
    static const char names[MODE_KEY_COUNT][24] = {
        [MODE_INVOCATIONS] = "invocations",
        [MODE_VERTICES] = "vertex count",
        [MODE_PRIMITIVES] = "max_primitives",
        [MODE_INPUT_PRIMITIVE] = "input primitive",
        [MODE_OUTPUT_PRIMITIVE] = "output primitive",
        [MODE_SPACING] = "vertex spacing",
        [MODE_WINDING] = "vertex order",
        [MODE_DEPTH] = "depth layout",
        [MODE_STENCIL] = "stencil layout",
        [MODE_STENCIL_BACK] = "stencil layout",
        [MODE_INTERLOCK] = "interlock ordering",
        [MODE_NUM_VIEWS] = "num_views",
        [MODE_LOCAL_SIZE_X] = "local_size_x",
        [MODE_LOCAL_SIZE_Y] = "local_size_y",
        [MODE_LOCAL_SIZE_Z] = "local_size_z",
        [MODE_LOCAL_SIZE_X_ID] = "local_size_x_id",
        [MODE_LOCAL_SIZE_Y_ID] = "local_size_y_id",
        [MODE_LOCAL_SIZE_Z_ID] = "local_size_z_id",
        [MODE_TILE_RATE_X] = "shading_rate_xQCOM",
        [MODE_TILE_RATE_Y] = "shading_rate_yQCOM",
        [MODE_TILE_RATE_Z] = "shading_rate_zQCOM",
    };
    return names[key];
}
