/* Links the stages of a program: their common uniforms, and what each passes to the next. */
#include "ast/layout.h"
#include "sema/link/linker.h"

/* The graphics stages in the order in which data flows through them. */
static const uint8_t pipeline[] = {STAGE_VERTEX, STAGE_TESS_CONTROL, STAGE_TESS_EVALUATION, STAGE_GEOMETRY,
                                   STAGE_TASK,   STAGE_MESH,         STAGE_FRAGMENT};

static void name_stages(Linker *linker, Stage first, Stage second)
{
    linker->context->diagnostics.linking =
        arena_format(linker->arena, "%s and %s", stage_name(first), stage_name(second));
}

static bool is_uniform(const Symbol *object)
{
    return object->qualifiers->storage == STORAGE_UNIFORM || object->qualifiers->storage == STORAGE_BUFFER;
}

static uint64_t uniform_key(const Symbol *object)
{
    return map_key(object_name(object)) + (object_block(object) ? object->qualifiers->storage : 0);
}

typedef struct FirstUse {
    Symbol *object;
    Stage stage;
} FirstUse;

/* The first pass leaves in each uniform's first declaration what all know of it, and the second hands that on. */
static void match_uniforms(Linker *linker, Unit *unit, Map *uniforms, bool is_second_pass)
{
    vector_each (i, &unit->objects->list) {
        Symbol *object = object_at(unit, i);
        if (!is_uniform(object))
            continue;
        MapValue *slot = map_slot(linker->arena, uniforms, uniform_key(object));
        if (!slot->pointer)
            slot->pointer = arena_clone(linker->arena, (&(FirstUse){object, unit->dialect.stage}));
        const FirstUse *first = slot->pointer;
        if (first->stage == unit->dialect.stage)
            continue;
        name_stages(linker, first->stage, unit->dialect.stage);
        Declared earlier = declared_in(first->object, first->stage);
        if (!is_second_pass)
            link_warn_of_instance_names(linker, earlier, declared_in(object, unit->dialect.stage));
        if (!link_is_gathered_block(linker, object))
            link_match_objects(linker, earlier, declared_in(object, unit->dialect.stage), true);
        else if (is_second_pass)
            link_adopt_members(linker, unit, object, object_block(first->object));
        else
            link_gather_members(linker, object_block(first->object), object_block(object));
    }
}

static Declared per_vertex(const Symbol *object, Stage stage)
{
    bool is_arrayed = object->type->kind == TYPE_ARRAY && layout_is_arrayed_io(object->qualifiers, stage);
    return (Declared){object, is_arrayed ? object->type->element : object->type, stage};
}

/* The names and locations of one side of an interface. */
typedef struct Interface {
    Map names;
    Map locations;
} Interface;

enum { MAX_TRACKED_LOCATIONS = 4096 };

/* Calls `visit` with each location that the object takes, until it returns true. */
static bool any_location(Declared object, Stage stage, bool (*visit)(void *state, uint64_t location), void *state)
{
    const Qualifiers *qualifiers = object.symbol->qualifiers;
    const Record *block = object.type->kind == TYPE_BLOCK ? object.type->record : NULL;
    bool by_member = block && !layout_has(qualifiers, LAYOUT_LOCATION);
    for (uint32_t i = 0; i < (by_member ? block->members.count : 1); i++) {
        const Qualifiers *part = by_member ? block->members.items[i].qualifiers : qualifiers;
        if (!layout_has(part, LAYOUT_LOCATION))
            continue;
        uint32_t count = layout_location_count(by_member ? block->members.items[i].type : object.type, part, stage);
        for (uint32_t j = 0; j < MIN(count, MAX_TRACKED_LOCATIONS); j++)
            if (visit(state, (uint64_t)part->layout[LAYOUT_LOCATION] + j))
                return true;
    }
    return false;
}

typedef struct Marking {
    Arena *arena;
    Map *locations;
} Marking;

static bool mark_location(void *state, uint64_t location)
{
    Marking *marking = state;
    map_slot(marking->arena, marking->locations, location)->number = true;
    return false;
}

static bool is_marked(void *locations, uint64_t location)
{
    return map_get(locations, location).number;
}

static uint64_t interface_key(const Symbol *object)
{
    return map_key(object_name(object)) + (object_block(object) != NULL);
}

static Interface interface_of(Linker *linker, const Unit *unit, Storage storage, const Map *only)
{
    Interface interface = {0};
    Marking marking = {linker->arena, &interface.locations};
    vector_each (i, &unit->objects->list) {
        Symbol *object = object_at(unit, i);
        if (object->qualifiers->storage != storage || (only && !map_get(only, object->id).number))
            continue;
        map_slot(linker->arena, &interface.names, interface_key(object))->pointer = object;
        any_location(per_vertex(object, unit->dialect.stage), unit->dialect.stage, mark_location, &marking);
    }
    return interface;
}

static bool has_counterpart(Interface *interface, const Symbol *object, Stage stage)
{
    return map_get(&interface->names, interface_key(object)).pointer ||
           any_location(per_vertex(object, stage), stage, is_marked, &interface->locations);
}

typedef struct Uses {
    Arena *arena;
    Map symbols; /* by id */
    Nodes pending;
} Uses;

static bool note_use(void *state, Node *node)
{
    Uses *uses = state;
    if (node->kind == NODE_SYMBOL)
        map_slot(uses->arena, &uses->symbols, node->symbol->id)->number = true;
    if (node->kind != NODE_SELECTION || node->condition->kind != NODE_CONSTANT)
        return true;
    Node *taken = node->condition->values[0].natural ? node->then : node->otherwise;
    if (taken)
        vector_push(uses->arena, &uses->pending, taken);
    return false;
}

/* The variables that are named outside the branches that a constant condition rules out. */
static Map used_symbols(Linker *linker, const Unit *unit)
{
    Uses uses = {.arena = linker->arena};
    vector_push(uses.arena, &uses.pending, unit->root);
    while (uses.pending.count)
        node_walk(linker->context, vector_pop(&uses.pending), note_use, &uses);
    return uses.symbols;
}

static bool is_users(const Symbol *object, Storage storage)
{
    return object->qualifiers->storage == storage && !object->is_builtin && !object->qualifiers->builtin;
}

static void match_interfaces(Linker *linker, const Unit *producer, Unit *consumer, const Map *used)
{
    Interface outputs = interface_of(linker, producer, STORAGE_OUTPUT, NULL);
    Stage stage = consumer->dialect.stage;
    vector_each (i, &consumer->objects->list) {
        const Symbol *input = object_at(consumer, i);
        if (input->qualifiers->storage != STORAGE_INPUT)
            continue;
        const Symbol *output = map_get(&outputs.names, interface_key(input)).pointer;
        if (output)
            link_match_objects(linker, per_vertex(output, producer->dialect.stage), per_vertex(input, stage), true);
        else if (linker->settings->validate_io && is_users(input, STORAGE_INPUT) && map_get(used, input->id).number &&
                 !has_counterpart(&outputs, input, stage))
            link_error(linker, object_name(input)->text, "the input is read, but the stage before has no such output");
    }
}

static bool show_storage(void *state, Node *node)
{
    if (node->kind == NODE_SYMBOL && map_get(state, node->symbol->id).number)
        node->qualifiers = node->symbol->qualifiers;
    return true;
}

/* --lto: an input that is never read, and then an output that no input takes, become plain globals. */
static void make_private(Linker *linker, Unit *unit, Storage storage, const Map *used, Interface *wanted)
{
    Map changed = {0};
    vector_each (i, &unit->objects->list) {
        Symbol *object = object_at(unit, i);
        if (!is_users(object, storage) || object_block(object) || layout_has(object->qualifiers, LAYOUT_XFB_OFFSET) ||
            (used ? map_get(used, object->id).number : has_counterpart(wanted, object, unit->dialect.stage)))
            continue;
        object->qualifiers = qualifiers_plain(STORAGE_GLOBAL, object->qualifiers->precision);
        map_slot(linker->arena, &changed, object->id)->number = true;
    }
    node_walk(linker->context, unit->root, show_storage, &changed);
    node_walk(linker->context, unit->objects, show_storage, &changed);
}

static void link_neighbours(Linker *linker, Unit *producer, Unit *consumer)
{
    const Settings *settings = linker->settings;
    Map used = settings->validate_io || settings->link_time_optimization ? used_symbols(linker, consumer) : (Map){0};
    name_stages(linker, producer->dialect.stage, consumer->dialect.stage);
    match_interfaces(linker, producer, consumer, &used);
    /* A control shader's invocations read one another's outputs. */
    if (!settings->link_time_optimization || !stage_is(producer->dialect.stage, IN_VERT | IN_TESE | IN_GEOM))
        return;
    Interface inputs = interface_of(linker, consumer, STORAGE_INPUT, &used);
    make_private(linker, consumer, STORAGE_INPUT, &used, NULL);
    make_private(linker, producer, STORAGE_OUTPUT, NULL, &inputs);
}

static void link_across(Linker *linker, Program *program)
{
    uint32_t errors = linker->context->diagnostics.error_count;
    Map uniforms = {0};
    for (int pass = 0; pass < 2 && errors == linker->context->diagnostics.error_count; pass++)
        for (Stage stage = 0; stage < STAGE_COUNT; stage++)
            if (program->stages[stage])
                match_uniforms(linker, program->stages[stage], &uniforms, pass);
    Unit *producer = NULL;
    for (size_t i = 0; i < COUNT_OF(pipeline); i++) {
        Unit *unit = program->stages[pipeline[i]];
        if (unit && producer)
            link_neighbours(linker, producer, unit);
        producer = unit ? unit : producer;
    }
}

static void adopt_size(Extent *extent)
{
    if (!extent->size && !extent->runtime)
        extent->size = MAX(extent->implicit_size, 1);
}

/* How many vertices a per-vertex array has by the stage's layout, which another unit may have stated; or 0. */
static uint32_t vertex_count(const Unit *unit, const Qualifiers *qualifiers)
{
    const EntryPoint *entry = unit->entries.items[0];
    if (!layout_is_arrayed_io(qualifiers, entry->stage))
        return 0;
    if (entry->stage == STAGE_GEOMETRY)
        return primitive_vertex_count(entry->modes.values[MODE_INPUT_PRIMITIVE]);
    bool is_control_point = entry->stage == STAGE_TESS_CONTROL && qualifiers->storage == STORAGE_OUTPUT;
    return is_control_point ? entry->modes.values[MODE_VERTICES] : 0;
}

/* The last member of a buffer stays as long as the buffer is; in HLSL any variable may stand for a buffer. */
static void size_object(const Unit *unit, const Symbol *object)
{
    if (type_is_unsized(object->type) && unit->entries.count)
        object->type->extent->size = vertex_count(unit, object->qualifiers);
    if (type_is_unsized(object->type) && object->qualifiers->builtin == BUILTIN_SAMPLE_MASK)
        object->type->extent->runtime = false;
    if (object->type->kind == TYPE_ARRAY)
        adopt_size(object->type->extent);
    const Record *block = object_block(object);
    bool is_buffer = object->qualifiers->storage == STORAGE_BUFFER || unit->language == LANGUAGE_HLSL;
    for (uint32_t i = 0; block && i < block->members.count; i++) {
        bool is_open = i + 1 == block->members.count && is_buffer;
        const Type *type = block->members.items[i].type;
        for (; type->kind == TYPE_ARRAY && !is_open; type = type->element)
            adopt_size(type->extent);
    }
}

void link_program(Context *context, const Settings *settings, Program *program)
{
    Linker linker = {context, &context->arena, settings};
    uint32_t count = 0;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        count += program->stages[stage] != NULL;
    if (count > 1 && !settings->no_link) {
        const char *linking = context->diagnostics.linking;
        link_across(&linker, program);
        context->diagnostics.linking = linking;
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Unit *unit = program->stages[stage];
        for (uint32_t i = 0; unit && i < unit->objects->list.count; i++)
            size_object(unit, object_at(unit, i));
        for (uint32_t i = 0; unit && i < unit->implied_extents.count; i++)
            adopt_size(unit->implied_extents.items[i]);
    }
}
