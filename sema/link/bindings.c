/* Gives each stage's variables their bindings and locations, with glslang's numbering: stage by stage, in order of
   declaration, after those that state their own. With --map-by-name the stages share one numbering, in which a name
   keeps its number. */
#include <stdlib.h>

#include "ast/layout.h"
#include "sema/link/link.h"
#include "sema/link/liveness.h"
#include "sema/slots.h"

enum { MOST_LOCATIONS = LONGEST_RUN };

typedef VECTOR(Symbol *) Symbols;

typedef struct NameNumbers {
    Slots slots;
    Map by_name; /* one more than the number that each name was given */
} NameNumbers;

typedef struct Mapping {
    Context *context;
    const Settings *settings;
    const Unit *unit;
    Stage stage;
    Symbols symbols;
    NameNumbers *bindings;
    const bool *live;
} Mapping;

static void state(Mapping *mapping, Symbol *symbol, LayoutKey key, uint32_t value)
{
    symbol->qualifiers = qualifiers_with_layout(&mapping->context->arena, symbol->qualifiers, key, value);
}

/* Between stages, a block goes by its own name and not by its instance's. */
static MapValue *number_of_name(Mapping *mapping, NameNumbers *numbering, const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    bool is_named_as_block = mapping->settings->maps_by_name && type->kind == TYPE_BLOCK && type->record->name;
    return map_slot(&mapping->context->arena, &numbering->by_name,
                    map_key(is_named_as_block ? type->record->name : symbol->name));
}

/* Bindings. */

static ResourceClass image_class(Image image, const Qualifiers *qualifiers, bool by_register)
{
    if (image.kind == IMAGE_SAMPLER)
        return RESOURCE_SAMPLER;
    if (image.kind == IMAGE_COMBINED && !by_register)
        return RESOURCE_COMBINED_SAMPLER;
    if (image.kind != IMAGE_STORAGE)
        return RESOURCE_TEXTURE;
    if (!by_register)
        return RESOURCE_IMAGE;
    return qualifiers->flags & QUAL_READONLY ? RESOURCE_TEXTURE : RESOURCE_UAV;
}

/* RESOURCE_CLASS_COUNT for what takes no descriptor. */
static ResourceClass resource_class(const Settings *settings, const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    const Qualifiers *qualifiers = symbol->qualifiers;
    bool by_register = settings->hlsl.iomap;
    if (type->kind == TYPE_IMAGE)
        return image_class(type->image, qualifiers, by_register);
    if (type->kind == TYPE_ACCELERATION_STRUCTURE)
        return RESOURCE_ACCELERATION_STRUCTURE;
    if (type->kind == TYPE_TENSOR)
        return RESOURCE_IMAGE;
    if (qualifiers->storage != STORAGE_BUFFER)
        return type_is_record(type) ? RESOURCE_UBO : RESOURCE_CLASS_COUNT;
    if (!by_register)
        return RESOURCE_SSBO;
    return qualifiers->flags & QUAL_READONLY ? RESOURCE_TEXTURE : RESOURCE_UAV;
}

/* In OpenGL each element of an array has a binding. */
static uint32_t binding_count(const Settings *settings, const Type *type)
{
    uint64_t count = 1;
    for (; settings->target.client == CLIENT_OPENGL && type->kind == TYPE_ARRAY; type = type->element)
        count = MIN(count * MAX(type->extent->size, 1), LONGEST_RUN);
    return (uint32_t)count;
}

static void assign_set(Mapping *mapping, Symbol *symbol)
{
    if (layout_has(symbol->qualifiers, LAYOUT_SET))
        return;
    uint32_t set = 0;
    vector_each (index, &mapping->settings->binding_overrides) {
        const BindingOverride *override = &mapping->settings->binding_overrides.items[index];
        if (!override->name && stage_flag_applies(override->stage, mapping->stage))
            set = override->set;
    }
    state(mapping, symbol, LAYOUT_SET, set);
}

static bool is_live(Mapping *mapping, const Symbol *symbol)
{
    if (!mapping->live)
        mapping->live = live_symbols(mapping->context, mapping->unit);
    return mapping->live[symbol->id];
}

static void assign_binding(Mapping *mapping, Symbol *symbol)
{
    const Settings *settings = mapping->settings;
    ResourceClass resource = resource_class(settings, symbol);
    /* A shift for a set applies only where the shader itself states that set. */
    uint32_t base = binding_shift(settings, resource, mapping->stage, symbol->qualifiers->layout[LAYOUT_SET]);
    assign_set(mapping, symbol);
    if (resource == RESOURCE_CLASS_COUNT)
        return;
    uint32_t space = symbol->qualifiers->layout[LAYOUT_SET];
    if (settings->bindings_per_resource_type)
        space = (space * RESOURCE_CLASS_COUNT) + resource;
    uint32_t count = binding_count(settings, symbol->type);
    if (layout_has(symbol->qualifiers, LAYOUT_BINDING)) {
        uint32_t binding = base + symbol->qualifiers->layout[LAYOUT_BINDING];
        slots_reserve(&mapping->bindings->slots, space, binding, count);
        if (settings->maps_by_name)
            number_of_name(mapping, mapping->bindings, symbol)->number = 1 + (uint64_t)binding;
        state(mapping, symbol, LAYOUT_BINDING, binding);
    } else if (settings->auto_bindings && is_live(mapping, symbol)) {
        /* The plain and the depth form of an HLSL texture have one name, and must have one binding. */
        MapValue *twin = number_of_name(mapping, mapping->bindings, symbol);
        if (!twin->number || (symbol->is_anonymous && !settings->maps_by_name))
            twin->number = 1 + (uint64_t)slots_take(&mapping->bindings->slots, space, base, count);
        state(mapping, symbol, LAYOUT_BINDING, (uint32_t)(twin->number - 1));
    }
}

/* Locations. */

static bool needs_location(const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    if (layout_has(symbol->qualifiers, LAYOUT_LOCATION) || symbol->qualifiers->builtin != BUILTIN_NONE ||
        symbol->qualifiers->decorations)
        return false;
    if (!type_is_record(type))
        return true;
    return type->record->members.count && type->record->members.items[0].qualifiers->builtin == BUILTIN_NONE;
}

static uint32_t location_count(const Mapping *mapping, const Symbol *symbol)
{
    const Type *type = symbol->type;
    if (type->kind == TYPE_ARRAY && layout_is_arrayed_io(symbol->qualifiers, mapping->stage))
        type = type->element;
    /* glslang gives a dvec4 attribute one location, as OpenGL does. */
    bool is_vulkan = mapping->settings->target.client == CLIENT_VULKAN;
    return layout_location_count(type, symbol->qualifiers, is_vulkan ? STAGE_COUNT : mapping->stage);
}

/* The lowest location that the variable or one of its members states; UINT32_MAX if none does. */
static uint32_t lowest_location(const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    if (layout_has(symbol->qualifiers, LAYOUT_LOCATION))
        return symbol->qualifiers->layout[LAYOUT_LOCATION];
    uint32_t lowest = UINT32_MAX;
    for (uint32_t index = 0; type->kind == TYPE_BLOCK && index < type->record->members.count; index++)
        if (layout_has(type->record->members.items[index].qualifiers, LAYOUT_LOCATION))
            lowest = MIN(lowest, type->record->members.items[index].qualifiers->layout[LAYOUT_LOCATION]);
    return lowest;
}

/* As in glslang, automatic locations take no account of stated ones. */
static void assign_locations(Mapping *mapping, const Symbols *symbols, Storage storage)
{
    uint32_t next = 0;
    uint32_t lowest_stated = UINT32_MAX;
    vector_each (index, symbols)
        if (symbols->items[index]->qualifiers->storage == storage)
            lowest_stated = MIN(lowest_stated, lowest_location(symbols->items[index]));
    vector_each (index, symbols) {
        Symbol *symbol = symbols->items[index];
        if (symbol->qualifiers->storage != storage || !needs_location(symbol))
            continue;
        bool has_located_members = lowest_location(symbol) != UINT32_MAX;
        uint32_t first = next;
        state(mapping, symbol, LAYOUT_LOCATION, first);
        next += location_count(mapping, symbol);
        const char *name = symbol->is_anonymous ? symbol->type->record->name->text : symbol->name->text;
        if (next > MOST_LOCATIONS)
            report_fatal(mapping->context, symbol->at, name, "its locations pass the limit of %d", MOST_LOCATIONS);
        if (has_located_members)
            report_invalid_module(mapping->context, symbol->at, name,
                                  "it gets an automatic location although its members have their own");
        else if (first <= lowest_stated && lowest_stated < next)
            report_invalid_module(mapping->context, symbol->at, name,
                                  "its automatic location is one that another variable states");
    }
}

static bool uniform_takes_location(const Settings *settings, const Symbol *symbol)
{
    TypeKind kind = type_innermost(symbol->type)->kind;
    return kind != TYPE_BLOCK && kind != TYPE_ATOMIC_COUNTER && kind != TYPE_TENSOR && kind != TYPE_SPIRV &&
           (settings->target.client == CLIENT_OPENGL || !type_contains_opaque(symbol->type));
}

static void assign_uniform_location(Mapping *mapping, Symbol *symbol, uint32_t *next)
{
    const Settings *settings = mapping->settings;
    if (!needs_location(symbol) || !uniform_takes_location(settings, symbol))
        return;
    vector_each (index, &settings->uniform_locations) {
        if (name_is(symbol->name, settings->uniform_locations.items[index].name)) {
            state(mapping, symbol, LAYOUT_LOCATION, settings->uniform_locations.items[index].location);
            return;
        }
    }
    state(mapping, symbol, LAYOUT_LOCATION, *next);
    *next += layout_uniform_location_count(symbol->type);
}

static bool is_uniform(const Symbol *symbol)
{
    const Qualifiers *qualifiers = symbol->qualifiers;
    return (qualifiers->storage == STORAGE_UNIFORM || qualifiers->storage == STORAGE_BUFFER) &&
           !(qualifiers->flags & (QUAL_PUSH_CONSTANT | QUAL_SHADER_RECORD));
}

static int priority(const Symbol *symbol)
{
    return (2 * layout_has(symbol->qualifiers, LAYOUT_BINDING)) + layout_has(symbol->qualifiers, LAYOUT_SET);
}

static int compare_symbols(const void *left, const void *right)
{
    const Symbol *first = *(Symbol *const *)left;
    const Symbol *second = *(Symbol *const *)right;
    if (priority(first) != priority(second))
        return priority(second) - priority(first);
    return (first->id > second->id) - (first->id < second->id);
}

static Symbols sorted_symbols(Context *context, const Unit *unit)
{
    Symbols symbols = {0};
    const Nodes *objects = &unit->objects->list;
    vector_each (index, objects) {
        if (objects->items[index]->kind == NODE_SYMBOL)
            vector_push(&context->arena, &symbols, objects->items[index]->symbol);
    }
    if (symbols.count > 1)
        qsort((void *)symbols.items, symbols.count, sizeof(Symbol *), compare_symbols);
    return symbols;
}

static void map_stage(Mapping *mapping)
{
    const Symbols *symbols = &mapping->symbols;
    uint32_t next_uniform = mapping->settings->uniform_base;
    vector_each (index, symbols) {
        if (!is_uniform(symbols->items[index]))
            continue;
        assign_binding(mapping, symbols->items[index]);
        if (mapping->settings->auto_locations)
            assign_uniform_location(mapping, symbols->items[index], &next_uniform);
    }
    if (mapping->settings->auto_locations) {
        assign_locations(mapping, symbols, STORAGE_INPUT);
        assign_locations(mapping, symbols, STORAGE_OUTPUT);
    }
}

/* Mapping by name. */

/* Records a stated location, or gives the one that the name has in another stage, or else the first that is free. */
static void share_location(Mapping *mapping, NameNumbers *locations, Symbol *symbol, bool takes_stated)
{
    uint32_t stated = lowest_location(symbol);
    if (takes_stated ? stated == UINT32_MAX : stated != UINT32_MAX || !needs_location(symbol))
        return;
    uint32_t count = is_uniform(symbol) ? layout_uniform_location_count(symbol->type) : location_count(mapping, symbol);
    count = MIN(count, MOST_LOCATIONS);
    MapValue *known = number_of_name(mapping, locations, symbol);
    if (takes_stated) {
        slots_reserve(&locations->slots, 0, stated, count);
        known->number = 1 + (uint64_t)stated;
        return;
    }
    if (!known->number)
        known->number = 1 + (uint64_t)slots_take(&locations->slots, 0, 0, count);
    state(mapping, symbol, LAYOUT_LOCATION, (uint32_t)(known->number - 1));
}

/* Maps the variables that state their numbers, or else the others. `boundaries` has the locations of the stage's
   inputs, and then those of its outputs, which are the next stage's inputs. */
static void share_numbers(Mapping *mapping, NameNumbers *uniforms, NameNumbers boundaries[2], bool takes_stated)
{
    vector_each (index, &mapping->symbols) {
        Symbol *symbol = mapping->symbols.items[index];
        Storage storage = symbol->qualifiers->storage;
        if (is_uniform(symbol) && layout_has(symbol->qualifiers, LAYOUT_BINDING) == takes_stated)
            assign_binding(mapping, symbol);
        if (!mapping->settings->auto_locations)
            continue;
        if (is_uniform(symbol) && uniform_takes_location(mapping->settings, symbol))
            share_location(mapping, uniforms, symbol, takes_stated);
        else if (storage == STORAGE_INPUT || storage == STORAGE_OUTPUT)
            share_location(mapping, &boundaries[storage == STORAGE_OUTPUT], symbol, takes_stated);
    }
}

static void map_by_name(Context *context, Mapping *stages, uint32_t count)
{
    NameNumbers uniforms = {{&context->arena}}, boundaries[STAGE_COUNT + 1];
    for (uint32_t index = 0; index <= count; index++)
        boundaries[index] = uniforms;
    for (uint32_t index = 0; index < count; index++)
        share_numbers(&stages[index], &uniforms, &boundaries[index], true);
    for (uint32_t index = 0; index < count; index++)
        share_numbers(&stages[index], &uniforms, &boundaries[index], false);
}

/* Task and mesh shaders come last among the Stages, but before the fragment shader in a pipeline. */
static Stage stage_in_pipeline(uint32_t position)
{
    _Static_assert(STAGE_TASK + 2 == STAGE_COUNT, "the two are the last");
    return (Stage)((position + STAGE_TASK) % STAGE_COUNT);
}

void link_map_interface(Context *context, const Settings *settings, Program *program)
{
    bool is_asked = settings->auto_bindings || settings->auto_locations || settings->shifts.count ||
                    settings->binding_overrides.count;
    if (!is_asked || settings->hlsl.dxc)
        return;
    Mapping stages[STAGE_COUNT];
    NameNumbers bindings[STAGE_COUNT];
    uint32_t count = 0;
    for (uint32_t position = 0; position < STAGE_COUNT; position++) {
        Stage stage = stage_in_pipeline(position);
        const Unit *unit = program->stages[stage];
        if (!unit)
            continue;
        bindings[count] = (NameNumbers){{&context->arena}};
        NameNumbers *numbering = &bindings[settings->maps_by_name ? 0 : count];
        stages[count++] = (Mapping){context, settings, unit, stage, sorted_symbols(context, unit), numbering};
    }
    if (settings->maps_by_name)
        map_by_name(context, stages, count);
    for (uint32_t index = 0; index < count; index++) {
        if (!settings->maps_by_name)
            map_stage(&stages[index]);
        link_update_aliases(program->stages[stages[index].stage]);
    }
}
