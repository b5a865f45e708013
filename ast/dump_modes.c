/* The lines above the tree in glslang's dump: the version, the extensions and the stage's modes. */
#include "ast/dump.h"

static const struct {
    uint64_t flag;
    Stages stages;
    char line[60];
} flag_lines[] = {
    {MODE_POINT_MODE, IN_TESE, "using point mode"},
    {MODE_PIXEL_CENTER_INTEGER, IN_FRAG, "gl_FragCoord pixel center is integer"},
    {MODE_ORIGIN_UPPER_LEFT, IN_FRAG, "gl_FragCoord origin is upper left"},
    {MODE_EARLY_FRAGMENT_TESTS, IN_FRAG, "using early_fragment_tests"},
    {MODE_POST_DEPTH_COVERAGE, IN_FRAG, "using post_depth_coverage"},
    {MODE_NON_COHERENT_COLOR_READ, IN_FRAG, "using non_coherent_color_attachment_readEXT"},
    {MODE_NON_COHERENT_DEPTH_READ, IN_FRAG, "using non_coherent_depth_attachment_readEXT"},
    {MODE_NON_COHERENT_STENCIL_READ, IN_FRAG, "using non_coherent_stencil_attachment_readEXT"},
    {MODE_NON_COHERENT_TILE_READ, IN_FRAG | IN_COMP, "using non_coherent_attachment_readQCOM"},
};

static int32_t number(const Modes *modes, ModeKey key)
{
    return mode_has(modes, key) ? (int32_t)modes->values[key] : -1;
}

static void dump_fragment_layouts(Text *out, const Modes *modes)
{
    if (modes->values[MODE_DEPTH])
        text_format(out, "using %s\n", depth_layout_name(modes->values[MODE_DEPTH]));
    if (modes->blend_equations) {
        text_append(out, "using");
        for (uint32_t i = 0; blend_equation_name(i); i++)
            if (modes->blend_equations & BIT(i))
                text_format(out, " %s", blend_equation_name(i));
        text_append_char(out, '\n');
    }
    if (modes->values[MODE_INTERLOCK])
        text_format(out, "interlock ordering = %s\n", interlock_name(modes->values[MODE_INTERLOCK]));
}

static void dump_workgroup(Text *out, const Modes *modes)
{
    const uint32_t *size = &modes->values[MODE_LOCAL_SIZE_X], *rate = &modes->values[MODE_TILE_RATE_X];
    text_format(out, "local_size = (%u, %u, %u)\n", size[0], size[1], size[2]);
    if (modes->stated & (7U << MODE_LOCAL_SIZE_X_ID))
        text_format(out, "local_size ids = (%d, %d, %d)\n", number(modes, MODE_LOCAL_SIZE_X_ID),
                    number(modes, MODE_LOCAL_SIZE_Y_ID), number(modes, MODE_LOCAL_SIZE_Z_ID));
    if (modes->stated & (7U << MODE_TILE_RATE_X))
        text_format(out, "shading_rateQCOM = (%u, %u, %u)\n", rate[0], rate[1], rate[2] == 1 ? 0 : rate[2]);
}

static void dump_primitives(Text *out, Stage stage, const Modes *modes)
{
    const uint32_t *values = modes->values;
    if (stage == STAGE_TESS_CONTROL)
        text_format(out, "vertices = %d\n", number(modes, MODE_VERTICES));
    if (stage == STAGE_GEOMETRY)
        text_format(out, "invocations = %d\n", number(modes, MODE_INVOCATIONS));
    if (stage_is(stage, IN_GEOM | IN_MESH))
        text_format(out, "max_vertices = %d\n", number(modes, MODE_VERTICES));
    if (stage == STAGE_MESH)
        text_format(out, "max_primitives = %d\n", number(modes, MODE_PRIMITIVES));
    if (stage_is(stage, IN_TESE | IN_GEOM) || (stage == STAGE_TESS_CONTROL && values[MODE_INPUT_PRIMITIVE]))
        text_format(out, "input primitive = %s\n", primitive_name(values[MODE_INPUT_PRIMITIVE]));
    if (stage_is(stage, IN_GEOM | IN_MESH))
        text_format(out, "output primitive = %s\n", primitive_name(values[MODE_OUTPUT_PRIMITIVE]));
    if (stage == STAGE_TESS_EVALUATION || (stage == STAGE_TESS_CONTROL && values[MODE_SPACING]))
        text_format(out, "vertex spacing = %s\n", spacing_name(values[MODE_SPACING]));
    if (stage == STAGE_TESS_EVALUATION || (stage == STAGE_TESS_CONTROL && values[MODE_WINDING]))
        text_format(out, "triangle order = %s\n", winding_name(values[MODE_WINDING]));
}

static void dump_entry(Text *out, Stage stage, const Modes *modes)
{
    text_append(out, modes->flags & MODE_XFB ? "in xfb mode\n" : "");
    text_append(out, modes->flags & MODE_SUBGROUP_UNIFORM_CONTROL_FLOW ? "subgroup_uniform_control_flow\n" : "");
    text_append(out, modes->flags & MODE_MAXIMAL_RECONVERGENCE ? "maximally_reconverges\n" : "");
    dump_primitives(out, stage, modes);
    if (stage_is(stage, IN_WORKGROUP_STAGES))
        dump_workgroup(out, modes);
    for (size_t i = 0; i < COUNT_OF(flag_lines); i++)
        if ((modes->flags & flag_lines[i].flag) && stage_is(stage, flag_lines[i].stages))
            text_format(out, "%s\n", flag_lines[i].line);
    if (stage == STAGE_FRAGMENT)
        dump_fragment_layouts(out, modes);
}

void dump_modes(Text *out, const Unit *unit)
{
    text_format(out, "Shader version: %u\n", unit->dialect.version);
    for (Extension extension = NO_EXTENSION + 1; extension < EXTENSION_COUNT; extension++)
        if (unit->dialect.requested[extension])
            text_format(out, "Requested %s\n", extension_name(extension));
    vector_each (i, &unit->entries)
        dump_entry(out, unit->entries.items[i]->stage, &unit->entries.items[i]->modes);
}
