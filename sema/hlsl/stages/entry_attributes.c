/* The attributes of an entry point: [numthreads], [domain] and the rest, as execution modes. */
#include "sema/hlsl/stages/state.h"

typedef struct AttributeWord {
    const char *word;
    uint32_t value;
} AttributeWord;

/* Reports an error, and returns false, unless the attribute's string is among the choices, which end with NULL. */
static bool choose(Hlsl *hlsl, const Attribute *attribute, const AttributeWord *choices, uint32_t *value)
{
    const char *word = attribute_string(hlsl, attribute);
    if (!word)
        return false;
    Text known = {.arena = hlsl->arena};
    for (const AttributeWord *choice = choices; choice->word; choice++) {
        if (text_equal_ignoring_case(word, choice->word)) {
            *value = choice->value;
            return true;
        }
    }
    for (const AttributeWord *choice = choices; choice->word; choice++)
        text_format(&known, "%s\"%s\"", choice == choices ? "" : ", ", choice->word);
    report_error(hlsl->context, attribute->at, word, "[%s] takes one of %s", attribute->name->text,
                 text_string(&known));
    return false;
}

Stage stage_attribute(Hlsl *hlsl, const Attribute *attributes)
{
    static const AttributeWord stages[] = {
        {"vertex", STAGE_VERTEX},
        {"hull", STAGE_TESS_CONTROL},
        {"domain", STAGE_TESS_EVALUATION},
        {"geometry", STAGE_GEOMETRY},
        {"pixel", STAGE_FRAGMENT},
        {"compute", STAGE_COMPUTE},
        {"raygeneration", STAGE_RAY_GENERATION},
        {"intersection", STAGE_INTERSECTION},
        {"anyhit", STAGE_ANY_HIT},
        {"closesthit", STAGE_CLOSEST_HIT},
        {"miss", STAGE_MISS},
        {"callable", STAGE_CALLABLE},
        {"amplification", STAGE_TASK},
        {"mesh", STAGE_MESH},
        {NULL, 0},
    };
    uint32_t stage = STAGE_COUNT;
    list_each (const Attribute, attribute, attributes) {
        if (!attribute_is(attribute, NULL, "shader"))
            continue;
        const Expr *argument = attribute->arguments;
        if (argument && argument->kind == EXPR_LITERAL && argument->literal.scalar == SCALAR_NONE &&
            strcmp(argument->literal.string, "node") == 0)
            report_error(hlsl->context, attribute->at, "node", "work graphs are not supported");
        else
            choose(hlsl, attribute, stages, &stage);
    }
    return (Stage)stage;
}

typedef struct Application {
    Hlsl *hlsl;
    Entry *entry;
    Modes *modes;
    const Attribute *attribute;
    uint64_t detail;
} Application;

_Static_assert(MODE_LOCAL_SIZE_Z == MODE_LOCAL_SIZE_X + 2 && MODE_LOCAL_SIZE_Z_ID == MODE_LOCAL_SIZE_X_ID + 2,
               "the sizes are indexed by axis");

/* The value that a specialization constant expression has unless the application changes it; NULL if it does not fold.
 */
static Node *default_value(Hlsl *hlsl, Node *node, uint32_t *budget)
{
    if (node->kind == NODE_CONSTANT || *budget == 0)
        return node->kind == NODE_CONSTANT ? node : NULL;
    --*budget;
    if (node->kind == NODE_SYMBOL && node->symbol->specialized)
        return default_value(hlsl, node->symbol->specialized, budget);
    if (node->kind == NODE_SYMBOL)
        return node->symbol->value ? node_constant(hlsl->arena, node->at, node->type, node->symbol->value) : NULL;
    Node *copy = node_copy(hlsl->arena, node);
    if (copy->kind == NODE_LIST)
        copy->list.items = arena_duplicate(hlsl->arena, copy->list.items, copy->list.count * sizeof(Node *));
    for (uint32_t index = 0; index < node_child_count(copy); index++) {
        Node **operand = node_child(copy, index);
        *operand = *operand ? default_value(hlsl, *operand, budget) : NULL;
        if (!*operand)
            return NULL;
    }
    copy->qualifiers = TEMPORARY;
    copy = build_folded(&hlsl->sema, copy);
    return copy->kind == NODE_CONSTANT ? copy : NULL;
}

/* Returns false unless the size is a specialization constant, or an expression of them. */
static bool set_specialized_size(const Application *how, Node *size, uint32_t axis)
{
    enum { MOST_OPERATIONS = 64 };
    Hlsl *hlsl = how->hlsl;
    if (!(size->qualifiers->flags & QUAL_SPEC_CONSTANT) || size->type->kind != TYPE_SCALAR ||
        !scalar_is_integer(size->type->scalar))
        return false;
    const Node *value = default_value(hlsl, size, &(uint32_t){MOST_OPERATIONS});
    if (!value)
        return false;
    how->modes->specialized_sizes[axis] =
        size->type->scalar == SCALAR_UINT ? size : hlsl_cast(hlsl, size->at, size, type_scalar(SCALAR_UINT));
    mode_set(how->modes, MODE_LOCAL_SIZE_X + axis, (uint32_t)constant_convert(value->values[0], SCALAR_UINT).natural);
    if (size->kind == NODE_SYMBOL && layout_has(size->qualifiers, LAYOUT_CONSTANT_ID))
        mode_set(how->modes, MODE_LOCAL_SIZE_X_ID + axis, size->qualifiers->layout[LAYOUT_CONSTANT_ID]);
    return true;
}

static void set_size(const Application *how, const Expr *size, uint32_t axis)
{
    Hlsl *hlsl = how->hlsl;
    Node *node = hlsl_expression(hlsl, size);
    if (!set_specialized_size(how, node, axis)) {
        uint32_t value = 1;
        if (!node_is_error(node))
            attribute_number(hlsl, how->attribute, axis, &value);
        mode_set(how->modes, MODE_LOCAL_SIZE_X + axis, value);
    }
    if (how->modes->values[MODE_LOCAL_SIZE_X + axis] == 0)
        report_error(hlsl->context, how->attribute->at, "numthreads", "each size must be at least 1");
}

static void apply_threads(const Application *how)
{
    uint32_t axis = 0;
    const Expr *size = how->attribute->arguments;
    for (; size && axis < 3; size = size->next)
        set_size(how, size, axis++);
    if (size || axis == 0)
        report_error(how->hlsl->context, how->attribute->at, "numthreads", "expected three sizes");
}

static void apply_count(const Application *how)
{
    uint32_t count = 0;
    if (attribute_number(how->hlsl, how->attribute, 0, &count))
        mode_set(how->modes, (ModeKey)how->detail, count);
}

static void apply_flag(const Application *how)
{
    how->modes->flags |= how->detail;
}

static void apply_nothing(const Application *how)
{
    report_named_warning(how->hlsl->context, WARNING_NOT_IN_DXC, how->attribute->at, how->attribute->name->text,
                         "this attribute has no effect on Vulkan");
}

static void apply_domain(const Application *how)
{
    static const AttributeWord domains[] = {
        {"tri", PRIMITIVE_TRIANGLES}, {"quad", PRIMITIVE_QUADS}, {"isoline", PRIMITIVE_ISOLINES}, {NULL, 0}};
    uint32_t domain = 0;
    if (choose(how->hlsl, how->attribute, domains, &domain))
        mode_set(how->modes, how->entry->stage == STAGE_TESS_CONTROL ? MODE_OUTPUT_PRIMITIVE : MODE_INPUT_PRIMITIVE,
                 domain);
}

static void apply_partitioning(const Application *how)
{
    static const AttributeWord spacings[] = {{"integer", SPACING_EQUAL},
                                             {"fractional_even", SPACING_FRACTIONAL_EVEN},
                                             {"fractional_odd", SPACING_FRACTIONAL_ODD},
                                             {NULL, 0}};
    uint32_t spacing = 0;
    if (choose(how->hlsl, how->attribute, spacings, &spacing))
        mode_set(how->modes, MODE_SPACING, spacing);
}

static void apply_topology(const Application *how)
{
    enum { POINT = WINDING_CCW + 1 };
    static const AttributeWord tessellated[] = {{"point", POINT},
                                                {"line", WINDING_NONE},
                                                {"triangle_cw", WINDING_CW},
                                                {"triangle_ccw", WINDING_CCW},
                                                {NULL, 0}};
    static const AttributeWord meshes[] = {
        {"point", PRIMITIVE_POINTS}, {"line", PRIMITIVE_LINES}, {"triangle", PRIMITIVE_TRIANGLES}, {NULL, 0}};
    bool is_mesh = how->entry->stage == STAGE_MESH;
    uint32_t topology = 0;
    if (!choose(how->hlsl, how->attribute, is_mesh ? meshes : tessellated, &topology))
        return;
    if (is_mesh)
        mode_set(how->modes, MODE_OUTPUT_PRIMITIVE, topology);
    else if (topology == POINT)
        how->modes->flags |= MODE_POINT_MODE;
    else if (topology != WINDING_NONE)
        mode_set(how->modes, MODE_WINDING, topology);
}

static void apply_patch_function(const Application *how)
{
    const char *name = attribute_string(how->hlsl, how->attribute);
    if (name)
        how->entry->patch_function = name_of(how->hlsl->context, name);
}

static void apply_depth(const Application *how)
{
    mode_set(how->modes, MODE_DEPTH, (uint32_t)how->detail);
}

_Static_assert(STENCIL_LESS_FRONT < STENCIL_UNCHANGED_BACK && STENCIL_UNCHANGED_BACK < STENCIL_GREATER_BACK,
               "the back face's layouts follow the front's");

static void apply_stencil(const Application *how)
{
    ModeKey face = how->detail >= STENCIL_UNCHANGED_BACK ? MODE_STENCIL_BACK : MODE_STENCIL;
    if (mode_has(how->modes, face))
        report_error(how->hlsl->context, how->attribute->at, how->attribute->name->text,
                     "each face can have only one vk::stencil_ref attribute");
    mode_set(how->modes, face, (uint32_t)how->detail);
}

static const struct {
    const char *space;
    const char *name;
    Stages stages;
    Stages required; /* by DXC */
    void (*apply)(const Application *how);
    uint64_t detail;
} entry_attributes[] = {
    {NULL, "numthreads", IN_WORKGROUP_STAGES, IN_WORKGROUP_STAGES, apply_threads, 0},
    {NULL, "maxvertexcount", IN_GEOM, IN_GEOM, apply_count, MODE_VERTICES},
    {NULL, "instance", IN_GEOM, 0, apply_count, MODE_INVOCATIONS},
    {NULL, "domain", IN_TESC | IN_TESE, IN_TESE, apply_domain, 0},
    {NULL, "partitioning", IN_TESC | IN_TESE, 0, apply_partitioning, 0},
    {NULL, "outputtopology", IN_TESC | IN_TESE | IN_MESH, IN_TESC | IN_MESH, apply_topology, 0},
    {NULL, "outputcontrolpoints", IN_TESC, IN_TESC, apply_count, MODE_VERTICES},
    {NULL, "patchconstantfunc", IN_TESC, IN_TESC, apply_patch_function, 0},
    {NULL, "earlydepthstencil", IN_FRAG, 0, apply_flag, MODE_EARLY_FRAGMENT_TESTS},
    {NULL, "WaveSize", IN_ALL_STAGES, 0, apply_nothing, 0},
    {NULL, "WaveOpsIncludeHelperLanes", IN_FRAG, 0, apply_flag, MODE_MAXIMAL_RECONVERGENCE | MODE_FULL_QUADS},
    {NULL, "clipplanes", IN_ALL_STAGES, 0, apply_nothing, 0},
    {"vk", "post_depth_coverage", IN_FRAG, 0, apply_flag, MODE_POST_DEPTH_COVERAGE | MODE_EARLY_FRAGMENT_TESTS},
    {"vk", "early_and_late_tests", IN_FRAG, 0, apply_flag, MODE_EARLY_AND_LATE_FRAGMENT_TESTS},
    {"vk", "depth_unchanged", IN_FRAG, 0, apply_depth, DEPTH_UNCHANGED},
    {"vk", "stencil_ref_unchanged_front", IN_FRAG, 0, apply_stencil, STENCIL_UNCHANGED_FRONT},
    {"vk", "stencil_ref_greater_equal_front", IN_FRAG, 0, apply_stencil, STENCIL_GREATER_FRONT},
    {"vk", "stencil_ref_less_equal_front", IN_FRAG, 0, apply_stencil, STENCIL_LESS_FRONT},
    {"vk", "stencil_ref_unchanged_back", IN_FRAG, 0, apply_stencil, STENCIL_UNCHANGED_BACK},
    {"vk", "stencil_ref_greater_equal_back", IN_FRAG, 0, apply_stencil, STENCIL_GREATER_BACK},
    {"vk", "stencil_ref_less_equal_back", IN_FRAG, 0, apply_stencil, STENCIL_LESS_BACK},
};

void apply_entry_attributes(Hlsl *hlsl, Entry *entry, const Attribute *attributes)
{
    for (size_t index = 0; index < COUNT_OF(entry_attributes); index++) {
        const char *name = entry_attributes[index].name;
        bool is_present = false;
        list_each (const Attribute, attribute, attributes) {
            if (!attribute_is(attribute, entry_attributes[index].space, name))
                continue;
            is_present = true;
            if (stage_is(entry->stage, entry_attributes[index].stages))
                entry_attributes[index].apply(
                    &(Application){hlsl, entry, &entry->point->modes, attribute, entry_attributes[index].detail});
            else if (attribute->space)
                report_error(hlsl->context, attribute->at, name, "does not apply to a %s shader",
                             stage_name(entry->stage));
        }
        if (!is_present && hlsl->conventions.strict && stage_is(entry->stage, entry_attributes[index].required))
            report_error(hlsl->context, entry->at, entry->source_name->text, "a %s shader needs [%s]",
                         stage_name(entry->stage), name);
    }
}
