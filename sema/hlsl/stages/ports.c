/* Takes an entry point's parameters and result apart into the variables of its stage. */
#include "ast/layout.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/stages/state.h"

#define QUAL_INTERSTAGE (QUAL_ANY_INTERPOLATION | QUAL_CENTROID | QUAL_SAMPLE)
#define QUAL_PORT (QUAL_INTERSTAGE | QUAL_PRECISE | QUAL_INVARIANT | QUAL_PATCH | QUAL_PER_PRIMITIVE)

enum { MAX_PORTS = 4096, DISTANCES_IN_REGISTER = 4 };

typedef struct Opening {
    Hlsl *hlsl;
    Entry *entry;
    Bundle *bundle;
    uint32_t port_count;
} Opening;

/* What a port hands down to its parts. Each leaf moves the two cursors on by the locations that it takes. */
typedef struct Inherited {
    uint64_t flags;
    BuiltIn named;
    Semantic *semantic;
    uint32_t *location;
    bool has_modern_position; /* beside it, so that Direct3D 9's POSITION is an ordinary value */
} Inherited;

/* Vulkan passes no bools between stages, and has no matrix of one row or column. */
static const Type *passed_type(const Type *type)
{
    if (!type_is_numeric(type))
        return type;
    Scalar scalar = type->scalar == SCALAR_BOOL ? SCALAR_UINT : type->scalar;
    if (type->kind != TYPE_MATRIX)
        return type->kind == TYPE_SCALAR ? type_scalar(scalar) : type_vector(scalar, type->rows);
    if (type->rows == 1 || type->columns == 1)
        return type_scalar_or_vector(scalar, type_scalar_count(type));
    return type_matrix(scalar, type->columns, type->rows);
}

uint32_t port_location_count(const Port *port)
{
    if (hlsl_spirv_is_builtin(&port->qualifiers))
        return 0;
    const Type *inner = type_innermost(port->type);
    uint32_t whole = layout_location_count(port->type, TEMPORARY, STAGE_COUNT);
    return whole / MAX(layout_location_count(inner, TEMPORARY, STAGE_COUNT), 1) *
           layout_location_count(passed_type(inner), TEMPORARY, STAGE_COUNT);
}

static void port_error(Hlsl *hlsl, const Port *port, const char *message)
{
    report_error(hlsl->context, port->at, port->name->text, "%s", message);
}

static void count_parts(Opening *opening, const Port *port, uint32_t count)
{
    opening->port_count += MIN(count, MAX_PORTS + 1);
    if (opening->port_count > MAX_PORTS)
        report_fatal(opening->hlsl->context, port->at, opening->bundle->root.name->text,
                     "an input or output may have at most %d members and vectors", MAX_PORTS);
}

static uint64_t interpolation_of(const Opening *opening, const Port *port, uint64_t stated)
{
    Stage stage = opening->entry->stage;
    if (stated & QUAL_NOPERSPECTIVE) /* as in `linear noperspective` */
        stated &= ~QUAL_SMOOTH;
    if (opening->bundle->direction == OUTWARD)
        return stage == STAGE_FRAGMENT ? 0 : stated;
    if (stage != STAGE_FRAGMENT)
        return stage == STAGE_VERTEX ? 0 : stated & QUAL_CENTROID;
    Scalar scalar = type_innermost(port->type)->scalar;
    bool is_converted = port->system && port->system->scalar == SCALAR_UINT;
    if (scalar_is_float(scalar) && scalar != SCALAR_DOUBLE && !is_converted)
        return stated;
    if ((stated & ~QUAL_FLAT) && opening->hlsl->conventions.strict && !port->system)
        port_error(opening->hlsl, port, "an input of this type cannot be interpolated");
    return (stated & ~QUAL_ANY_INTERPOLATION) | QUAL_FLAT;
}

static void note_depth(Entry *entry, Port *port, DepthLayout layout)
{
    Modes *modes = &entry->point->modes;
    port->qualifiers.builtin = BUILTIN_FRAG_DEPTH;
    modes->flags |= MODE_DEPTH_REPLACING;
    if (!mode_has(modes, MODE_DEPTH))
        mode_set(modes, MODE_DEPTH, layout);
}

static void check_system_type(Hlsl *hlsl, const Port *port, Direction direction)
{
    const SystemValue *system = port->system;
    const Type *inner = type_innermost(port->type);
    uint32_t count = type_scalar_count(port->type);
    bool fits = inner->kind == TYPE_SCALAR || inner->kind == TYPE_VECTOR;
    if (is_distance(system))
        fits &= scalar_is_float(inner->scalar);
    else if (system->elements)
        fits &= count <= system->elements;
    else
        fits &=
            inner == port->type && (direction == INWARD ? count <= system->components : count == system->components);
    if (system->builtin == BUILTIN_POSITION && hlsl->conventions.strict)
        fits &= inner->scalar == SCALAR_FLOAT || inner->scalar == SCALAR_FLOAT16;
    if (system->builtin == BUILTIN_FRAG_FULLY_COVERED_NV)
        fits &= inner->scalar == SCALAR_UINT;
    if (!fits)
        report_error(hlsl->context, port->at, port->name->text, "this system value cannot have the type '%s'",
                     sema_spell(&hlsl->sema, port->type));
}

static void make_system_value(Opening *opening, Port *port)
{
    Entry *entry = opening->entry;
    Qualifiers *qualifiers = &port->qualifiers;
    check_system_type(opening->hlsl, port, opening->bundle->direction);
    if (opening->bundle->vertices && is_tessellation_level(port->system))
        port_error(opening->hlsl, port, "a tessellation factor belongs to the patch, not to a control point");
    if (entry->stage == STAGE_MESH && opening->bundle->direction == OUTWARD && !opening->bundle->vertices)
        port_error(opening->hlsl, port, "a mesh shader's outputs are its vertices, primitives and indices");
    qualifiers->builtin = port->system->builtin;
    qualifiers->stated = 0;
    switch (port->system->builtin) {
    case BUILTIN_FRAG_DEPTH:
        note_depth(entry, port, DEPTH_ANY);
        break;
    case BUILTIN_FRAG_DEPTH_GREATER:
        note_depth(entry, port, DEPTH_GREATER);
        break;
    case BUILTIN_FRAG_DEPTH_LESSER:
        note_depth(entry, port, DEPTH_LESS);
        break;
    case BUILTIN_FRAG_STENCIL_REF:
        entry->point->modes.flags |= MODE_STENCIL_REPLACING;
        break;
    case BUILTIN_BARY_COORD_KHR:
        if (qualifiers->flags & QUAL_NOPERSPECTIVE)
            qualifiers->builtin = BUILTIN_BARY_COORD_NO_PERSP_KHR;
        qualifiers->flags &= ~QUAL_ANY_INTERPOLATION;
        break;
    case BUILTIN_PRIMITIVE_ID:
        qualifiers->flags &= ~QUAL_PATCH;
        break;
    default:
        break;
    }
}

static uint32_t stream_being_opened(const Opening *opening)
{
    return opening->bundle->direction == OUTWARD ? opening->entry->stream_count : 0;
}

/* A built-in has one variable, and so belongs to the first stream that has it. In the others it is an ordinary value.
 */
static bool is_in_earlier_stream(const Opening *opening, const SystemValue *system)
{
    for (uint32_t stream = 0; stream < stream_being_opened(opening); stream++) {
        const Ports *leaves = &opening->entry->streams[stream]->leaves;
        vector_each (index, leaves) {
            if (leaves->items[index]->system == system)
                return true;
        }
    }
    return false;
}

static void check_semantic(Opening *opening, const Port *port)
{
    Hlsl *hlsl = opening->hlsl;
    Stage stage = opening->entry->stage;
    Direction direction = opening->bundle->direction;
    if (!port->semantic.name) {
        if (!port->system)
            port_error(hlsl, port, "an input or output of an entry point needs a semantic");
        return;
    }
    const char *name = port->semantic.name->text;
    bool is_pixel_output = stage == STAGE_FRAGMENT && direction == OUTWARD;
    if (!port->system && strncmp(name, "SV_", 3) == 0 &&
        (is_render_target(hlsl, port->semantic) != is_pixel_output || is_confined_semantic(port->semantic)))
        report_error(hlsl->context, port->at, name, "this semantic is not valid here in a %s shader",
                     stage_name(stage));
    /* Only the spellings must differ: `float2 a[2] : A0` and `float2 b : A1` get locations of their own. */
    const Name *spelling =
        port->system ? name_format(hlsl->context, "%s%u", name, port->semantic.index) : port->qualifiers.semantic;
    uint64_t *uses = &map_slot(hlsl->arena, &opening->entry->semantics, map_key(spelling))->number;
    uint64_t use = BIT(direction + (port->qualifiers.flags & QUAL_PATCH ? 2 : 0) + (4 * stream_being_opened(opening)));
    if (*uses & use)
        report_error(hlsl->context, port->at, name, "index %u of this semantic is used twice", port->semantic.index);
    *uses |= use;
}

static void check_ordinary(Opening *opening, const Port *port, BuiltIn named)
{
    Hlsl *hlsl = opening->hlsl;
    Stage stage = opening->entry->stage;
    bool is_carried = opening->bundle->direction == OUTWARD && stage == STAGE_MESH && opening->bundle->vertices;
    if (!type_is_numeric(type_innermost(port->type)) || type_is_unsized(port->type))
        port_error(hlsl, port, "an input or output of a stage must be made of numbers");
    else if (named != BUILTIN_NONE && hlsl->conventions.strict)
        port_error(hlsl, port, "this built-in is not available here in this stage");
    else if (stage_is(stage, IN_WORKGROUP_STAGES | IN_RAY_STAGES) && !is_carried &&
             (hlsl->conventions.strict || opening->bundle->direction == OUTWARD))
        port_error(hlsl, port, "this stage takes and returns only system values");
    else if (stage_is(stage, IN_WORKGROUP_STAGES) && !is_carried)
        report_warning(hlsl->context, port->at, port->name->text, "is no system value, so nothing gives it a value");
}

static void make_leaf(Opening *opening, Port *port, const Qualifiers *own, Inherited inherited)
{
    Hlsl *hlsl = opening->hlsl;
    Qualifiers *qualifiers = &port->qualifiers;
    port->is_leaf = true;
    port->stated_interpolation = inherited.flags & QUAL_INTERSTAGE;
    qualifiers->storage = opening->bundle->direction == INWARD ? STORAGE_INPUT : STORAGE_OUTPUT;
    qualifiers->precision = own->precision;
    qualifiers->decorations = own->decorations;
    qualifiers->flags =
        (inherited.flags & ~QUAL_INTERSTAGE) | interpolation_of(opening, port, inherited.flags & QUAL_INTERSTAGE);
    if (layout_has(own, LAYOUT_COMPONENT))
        layout_set(qualifiers, LAYOUT_COMPONENT, own->layout[LAYOUT_COMPONENT]);
    if (layout_has(own, LAYOUT_INDEX))
        layout_set(qualifiers, LAYOUT_INDEX, own->layout[LAYOUT_INDEX]);
    bool is_pixel_output = opening->entry->stage == STAGE_FRAGMENT && opening->bundle->direction == OUTWARD;
    if (layout_has(own, LAYOUT_INDEX) && !is_pixel_output)
        port_error(hlsl, port, "only a pixel shader's output has an index");
    vector_push(hlsl->arena, &opening->bundle->leaves, port);
    count_parts(opening, port, type_scalar_count(port->type) / MAX_COMPONENTS);
    uint32_t count = port->system ? 1 : port_location_count(port);
    if (hlsl->conventions.strict)
        check_semantic(opening, port);
    if (inherited.semantic) {
        bool counts_members = hlsl->conventions.semantic_per_member && !is_render_target(hlsl, port->semantic);
        inherited.semantic->index += counts_members ? 1 : count;
    }
    if (port->system) {
        make_system_value(opening, port);
        return;
    }
    check_ordinary(opening, port, inherited.named);
    if (inherited.location) {
        layout_set(qualifiers, LAYOUT_LOCATION, *inherited.location);
        *inherited.location += count;
    }
}

/* glslang makes a variable of each element of a member that is an array. */
static bool has_parts(const Opening *opening, const Port *port)
{
    if (port->type->kind == TYPE_STRUCT ||
        (port->type->kind == TYPE_ARRAY && type_innermost(port->type)->kind == TYPE_STRUCT))
        return true;
    return port->type->kind == TYPE_ARRAY && port->is_member && !port->system &&
           opening->hlsl->conventions.splits_member_arrays && opening->entry->stage != STAGE_MESH;
}

/* A struct that a pixel shader shares with the vertex shader may hold a PointSize, as long as nothing reads it. */
static bool is_absent(const Opening *opening, BuiltIn named)
{
    return named == BUILTIN_POINT_SIZE && opening->entry->stage == STAGE_FRAGMENT &&
           opening->bundle->direction == INWARD && opening->hlsl->conventions.strict;
}

/* DXC's spelling of a leaf's semantic: as it is written if its index is 0, and else the name and then the index. */
static const Name *written_semantic(Hlsl *hlsl, Semantic semantic)
{
    if (semantic.index == 0)
        return semantic.spelling;
    return name_format(hlsl->context, "%.*s%u", (int)semantic.name->length, semantic.spelling->text, semantic.index);
}

static void open_port(Opening *opening, Port *port, const Qualifiers *own, Inherited inherited);

static void open_parts(Opening *opening, Port *port, const Qualifiers *own, Inherited inherited)
{
    Hlsl *hlsl = opening->hlsl;
    port->system = NULL;
    port->part_count = type_part_count(port->type);
    count_parts(opening, port, port->part_count);
    for (uint32_t index = 0;
         port->type->kind == TYPE_STRUCT && hlsl->settings->hlsl.dx9_compatible && index < port->part_count; index++)
        inherited.has_modern_position |=
            name_is(annotated_member(port->type->record, index)->qualifiers->semantic, "SV_POSITION");
    port->parts = arena_array(hlsl->arena, Port, port->part_count + 1);
    for (uint32_t index = 0; index < port->part_count; index++) {
        Port *part = &port->parts[index];
        *part = (Port){.type = type_part(port->type, index), .is_member = true, .at = port->at};
        if (port->type->kind == TYPE_ARRAY) {
            part->name = name_format(hlsl->context, "%s[%u]", port->name->text, index);
            part->field = port->field;
            Qualifiers element = {.precision = own->precision};
            open_port(opening, part, &element, inherited);
        } else {
            const Member *member = annotated_member(port->type->record, index);
            part->field = member->name;
            part->name =
                name_join(hlsl->context, port->name, ".", member->name ? member->name : name_of(hlsl->context, ""));
            part->at = member->at;
            open_port(opening, part, member->qualifiers, inherited);
        }
    }
}

/* With DXC a semantic overrides those within; with glslang only a render target's location does. */
static void open_port(Opening *opening, Port *port, const Qualifiers *own, Inherited inherited)
{
    Hlsl *hlsl = opening->hlsl;
    Entry *entry = opening->entry;
    Direction direction = opening->bundle->direction;
    Semantic semantic = semantic_of(hlsl, own->semantic);
    semantic.spelling = notes_of(own)->semantic_spelling;
    uint32_t location = own->layout[LAYOUT_LOCATION];
    if (semantic.name && !(inherited.semantic && hlsl->conventions.outer_semantic_wins))
        inherited.semantic = &semantic;
    if (layout_has(own, LAYOUT_LOCATION) && !(inherited.location && hlsl->conventions.outer_location_wins)) {
        inherited.location = &location;
    } else if (!inherited.location && entry->stage == STAGE_FRAGMENT && direction == OUTWARD &&
               hlsl->conventions.locations_as_declared && is_render_target(hlsl, semantic)) {
        location = semantic.index;
        inherited.location = &location;
    }
    inherited.flags |= own->flags & QUAL_PORT;
    if (own->builtin != BUILTIN_NONE)
        inherited.named = own->builtin;
    if (inherited.semantic)
        port->semantic = *inherited.semantic;
    port->qualifiers.semantic = own->semantic;
    if (inherited.semantic && hlsl->conventions.semantics_keep_case)
        port->qualifiers.semantic = written_semantic(hlsl, port->semantic);
    if (!inherited.has_modern_position || !name_is(port->semantic.name, "POSITION"))
        port->system = find_system_value(hlsl, entry->stage, direction, port->semantic, inherited.named);
    if (port->system && is_in_earlier_stream(opening, port->system))
        port->system = NULL;
    if (has_parts(opening, port))
        open_parts(opening, port, own, inherited);
    else if (is_absent(opening, inherited.named))
        entry->absent_input = port;
    else if (!type_is_error(port->type))
        make_leaf(opening, port, own, inherited);
}

static Distances *distances_of(Entry *entry, Direction direction, const Port *port)
{
    assert(is_distance(port->system));
    return &entry->distances[direction][port->system->builtin == BUILTIN_CULL_DISTANCE];
}

Bundle *open_bundle(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *declared,
                    Direction direction, uint32_t vertices)
{
    Bundle *bundle = arena_new(hlsl->arena, Bundle);
    *bundle = (Bundle){direction, vertices, {.type = declared->type, .at = at, .name = name}};
    Opening opening = {hlsl, entry, bundle, 0};
    open_port(&opening, &bundle->root, &declared->qualifiers, (Inherited){0});
    vector_each (index, &bundle->leaves) {
        Port *port = bundle->leaves.items[index];
        /* glslang names a built-in for the parameter and its own member alone, however deep that is. */
        if (port->system && port->field)
            port->name = name_join(hlsl->context, name, ".", port->field);
        if (is_distance(port->system)) {
            Distances *distances = distances_of(entry, direction, port);
            vector_push(hlsl->arena, &distances->ports, port);
            distances->vertices = vertices;
        }
    }
    reserve_locations(hlsl, entry, bundle);
    return bundle;
}

static Symbol *new_variable(Hlsl *hlsl, Location at, Name *name, const Type *type, const Qualifiers *qualifiers)
{
    Symbol *variable =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, at, name, type, qualifiers_keep(hlsl->arena, qualifiers));
    sema_add_linker_object(&hlsl->sema, variable);
    return variable;
}

static uint64_t builtin_key(Storage storage, BuiltIn builtin)
{
    return ((uint64_t)storage << 16) | builtin;
}

bool has_builtin_input(const Entry *entry, BuiltIn builtin)
{
    return map_get(&entry->builtins, builtin_key(STORAGE_INPUT, builtin)).pointer != NULL;
}

static MapValue *builtin_slot(Hlsl *hlsl, Entry *entry, const Qualifiers *qualifiers)
{
    return map_slot(hlsl->arena, &entry->builtins, builtin_key(qualifiers->storage, qualifiers->builtin));
}

static void declare_system_value(Hlsl *hlsl, Entry *entry, const Bundle *bundle, Port *port)
{
    port->variable = builtin_slot(hlsl, entry, &port->qualifiers)->pointer;
    if (port->variable)
        return;
    const Type *type = system_value_type(hlsl, port->system, port->type);
    if (port->qualifiers.builtin == BUILTIN_HELPER_INVOCATION && hlsl->settings->target.spirv_version >= SPIRV_1_6) {
        /* IsHelperLane() reads the same variable. */
        port->variable = hlsl_builtin_input(hlsl, port->at, port->name->text, BUILTIN_HELPER_INVOCATION, type)->symbol;
        return;
    }
    if (is_flat_indices(hlsl, port)) {
        port->qualifiers.builtin = BUILTIN_PRIMITIVE_INDICES_NV;
        type = type_array(hlsl->arena, type_scalar(SCALAR_UINT), bundle->vertices * port->system->components);
    } else if (port->is_arrayed) {
        type = type_array(hlsl->arena, type, bundle->vertices);
    }
    port->variable = new_variable(hlsl, port->at, port->name, type, &port->qualifiers);
    builtin_slot(hlsl, entry, &port->qualifiers)->pointer = port->variable;
}

static void declare_ordinary(Hlsl *hlsl, Entry *entry, const Bundle *bundle, Port *port)
{
    const Type *type = type_with_innermost(hlsl->arena, port->type, passed_type(type_innermost(port->type)));
    if (bundle->vertices)
        type = type_array(hlsl->arena, type, bundle->vertices);
    vector_push(hlsl->arena, &entry->located[bundle->direction], port);
    if (hlsl->conventions.locations_as_declared)
        locate_port(entry, bundle->direction, port);
    port->variable = new_variable(hlsl, port->at, port->name, type, &port->qualifiers);
    if (hlsl->conventions.dotted_names && port->qualifiers.semantic)
        port->variable->module_name = name_format(
            hlsl->context, "%s.var.%s", bundle->direction == INWARD ? "in" : "out", port->qualifiers.semantic->text);
}

void declare_bundle(Hlsl *hlsl, Entry *entry, Bundle *bundle)
{
    vector_each (index, &bundle->leaves) {
        Port *port = bundle->leaves.items[index];
        port->is_arrayed =
            bundle->vertices && (!port->system || port->system->is_per_vertex || entry->stage == STAGE_MESH);
        if (port->system && !is_distance(port->system))
            declare_system_value(hlsl, entry, bundle, port);
    }
    vector_each (index, &bundle->leaves) {
        if (!bundle->leaves.items[index]->system)
            declare_ordinary(hlsl, entry, bundle, bundle->leaves.items[index]);
    }
}

Symbol *builtin_variable(Hlsl *hlsl, Entry *entry, const char *name, BuiltIn builtin, const Type *type)
{
    Qualifiers qualifiers = {.storage = STORAGE_INPUT, .builtin = builtin};
    Symbol *variable = builtin_slot(hlsl, entry, &qualifiers)->pointer;
    if (!variable) {
        variable = new_variable(hlsl, entry->at, name_of(hlsl->context, name), type, &qualifiers);
        builtin_slot(hlsl, entry, &qualifiers)->pointer = variable;
    }
    return variable;
}

/* In order of semantic index. DXC packs them tightly; glslang starts a new four where a vector would not fit. */
static void lay_out_distances(Hlsl *hlsl, Distances *distances)
{
    Port **ports = distances->ports.items;
    for (uint32_t sorted = 1; sorted < distances->ports.count; sorted++) {
        Port *port = ports[sorted];
        uint32_t place = sorted;
        for (; place > 0 && ports[place - 1]->semantic.index > port->semantic.index; place--)
            ports[place] = ports[place - 1];
        ports[place] = port;
    }
    vector_each (index, &distances->ports) {
        uint32_t count = MIN(type_scalar_count(ports[index]->type), MAX_PORTS);
        uint32_t used = distances->count % DISTANCES_IN_REGISTER;
        if (hlsl->conventions.distances_fill_registers && used && used + count > DISTANCES_IN_REGISTER)
            ports[index]->padding = DISTANCES_IN_REGISTER - used;
        ports[index]->first_distance = distances->count + ports[index]->padding;
        distances->count = ports[index]->first_distance + count;
    }
}

Symbol *declare_distances(Hlsl *hlsl, Entry *entry, Direction direction, const Port *port)
{
    Distances *distances = distances_of(entry, direction, port);
    if (distances->variable)
        return distances->variable;
    /* glslang names the array after the last member that is among them. */
    const Port *namesake = port->is_member ? vector_last(&distances->ports) : port;
    lay_out_distances(hlsl, distances);
    const Type *type = type_array(hlsl->arena, type_scalar(SCALAR_FLOAT), distances->count);
    if (distances->vertices)
        type = type_array(hlsl->arena, type, distances->vertices);
    distances->variable = new_variable(hlsl, namesake->at, namesake->name, type, &namesake->qualifiers);
    return distances->variable;
}
