/* Merges the units of one stage into the first: their modes, objects, types, functions and trees. */
#include "sema/link/linker.h"

typedef struct Merger {
    Linker *linker;
    Unit *unit;
    Map objects;   /* by object_key */
    Map owners;    /* the object that has each global name, as its own or as a member's */
    Map locations; /* the input or output that starts at each */
    Map functions; /* the one to call, by mangled name */
    Map structs;   /* the first Type of each name */
    Map replaced;  /* what stands for a later unit's Symbol, Extent or Record */
} Merger;

static void merge_modes(Linker *linker, Modes *modes, const Modes *other)
{
    for (ModeKey key = 0; key < MODE_KEY_COUNT; key++) {
        if (mode_has(other, key) && mode_has(modes, key) && modes->values[key] != other->values[key])
            link_error(linker, "layout", "contradictory %s", mode_name(key));
        else if (mode_has(other, key))
            mode_set(modes, key, other->values[key]);
    }
    for (uint32_t i = 0; i < MAX_XFB_BUFFERS; i++) {
        if (modes->xfb_strides[i] && other->xfb_strides[i] && modes->xfb_strides[i] != other->xfb_strides[i])
            link_error(linker, "layout", "contradictory xfb_stride for buffer %u", i);
        modes->xfb_strides[i] = MAX(modes->xfb_strides[i], other->xfb_strides[i]);
    }
    if ((modes->flags & other->flags & MODE_FRAG_COORD_REDECLARED) &&
        ((modes->flags ^ other->flags) & (MODE_ORIGIN_UPPER_LEFT | MODE_PIXEL_CENTER_INTEGER)))
        link_error(linker, "gl_FragCoord", "contradictory redeclarations");
    modes->flags |= other->flags;
    modes->blend_equations |= other->blend_equations;
    SpirvAnnotation **last = &modes->spirv;
    while (*last)
        last = &(*last)->next;
    *last = other->spirv;
}

static void merge_facts(Linker *linker, Unit *unit, const Unit *other)
{
    unit->dialect.version = MAX(unit->dialect.version, other->dialect.version);
    if (other->dialect.profile == PROFILE_COMPATIBILITY)
        unit->dialect.profile = PROFILE_COMPATIBILITY;
    for (size_t i = 0; i < EXTENSION_COUNT; i++)
        unit->dialect.requested[i] |= other->dialect.requested[i];
    for (size_t i = 0; i < PRAGMA_COUNT; i++)
        unit->dialect.pragmas[i] = MAX(unit->dialect.pragmas[i], other->dialect.pragmas[i]);
    unit->uses_precise |= other->uses_precise;
    unit->uses_storage_buffer |= other->uses_storage_buffer;
    unit->uses_vulkan_memory_model |= other->uses_vulkan_memory_model;
    unit->uses_variable_pointers |= other->uses_variable_pointers;
    unit->uses_opacity_micromaps |= other->uses_opacity_micromaps;
    for (Extension extension = NO_EXTENSION; extension < EXTENSION_COUNT; extension++)
        unit->used_extensions[extension] |= other->used_extensions[extension];
    if (!unit->micromap_switch)
        unit->micromap_switch = other->micromap_switch;
    unit->uses_replicated_composites |= other->uses_replicated_composites;
    unit->uses_physical_storage |= other->uses_physical_storage;

#define APPEND_ALL(field)                                                                                              \
    vector_each (i, &other->field)                                                                                     \
    vector_push(linker->arena, &unit->field, other->field.items[i])
    APPEND_ALL(root->list);
    APPEND_ALL(functions);
    APPEND_ALL(initializer_calls);
    APPEND_ALL(counters);
    APPEND_ALL(spirv_extensions);
    APPEND_ALL(spirv_capabilities);
    APPEND_ALL(implied_extents);
#undef APPEND_ALL
}

/* Blocks of one name may stand in each interface. */
static uint64_t object_key(const Symbol *object)
{
    return map_key(object_name(object)) +
           (object_block(object) ? (uint64_t)(object->qualifiers->storage + 1) << 56 : 0);
}

static void claim_name(Merger *merger, const Name *name, Symbol *object)
{
    MapValue *owner = map_slot(merger->linker->arena, &merger->owners, map_key(name));
    const Symbol *earlier = owner->pointer;
    bool both_instances =
        earlier && object_block(earlier) && object_block(object) && !earlier->is_anonymous && !object->is_anonymous;
    if (earlier && !object->is_builtin && !both_instances)
        link_error(merger->linker, name->text, "the name stands for different globals in two shaders");
    owner->pointer = object;
}

/* Each unit has checked its own locations, so only a collision between two units is left to find. */
static void claim_location(Merger *merger, Symbol *object)
{
    const Qualifiers *qualifiers = object->qualifiers;
    bool is_input = qualifiers->storage == STORAGE_INPUT && merger->unit->dialect.stage != STAGE_VERTEX;
    if (!layout_has(qualifiers, LAYOUT_LOCATION) || (!is_input && qualifiers->storage != STORAGE_OUTPUT))
        return;
    uint32_t slot[] = {is_input, qualifiers->layout[LAYOUT_LOCATION], qualifiers->layout[LAYOUT_COMPONENT],
                       qualifiers->layout[LAYOUT_INDEX]};
    MapValue *owner = map_slot(merger->linker->arena, &merger->locations, hash_bytes(slot, sizeof slot));
    if (owner->pointer)
        link_error(merger->linker, object_name(object)->text, "has the location of '%s' in another shader",
                   object_name(owner->pointer)->text);
    owner->pointer = object;
}

static void add_object(Merger *merger, Symbol *object)
{
    map_slot(merger->linker->arena, &merger->objects, object_key(object))->pointer = object;
    claim_location(merger, object);
    const Record *block = object->is_anonymous ? object_block(object) : NULL;
    if (!block)
        claim_name(merger, object->name, object);
    for (uint32_t i = 0; block && i < block->members.count; i++)
        claim_name(merger, block->members.items[i].name, object);
}

static void replace(Merger *merger, const void *later, void *first)
{
    map_slot(merger->linker->arena, &merger->replaced, map_key(later))->pointer = first;
}

/* The two types have been matched. */
static void replace_parts(Merger *merger, const Type *later, const Type *first)
{
    for (; later->kind == TYPE_ARRAY; later = later->element, first = first->element)
        replace(merger, later->extent, first->extent);
    if (later->kind != TYPE_BLOCK)
        return;
    replace(merger, later->record, (void *)first);
    vector_each (i, &later->record->members)
        if (!later->record->members.items[i].hidden && !first->record->members.items[i].hidden)
            replace_parts(merger, later->record->members.items[i].type, first->record->members.items[i].type);
}

/* What one declaration states and the other leaves out. */
static void complete_object(Linker *linker, Symbol *object, const Symbol *later)
{
    static const uint8_t keys[] = {LAYOUT_LOCATION, LAYOUT_BINDING, LAYOUT_SET};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!layout_has(object->qualifiers, keys[i]) && layout_has(later->qualifiers, keys[i]))
            object->qualifiers =
                qualifiers_with_layout(linker->arena, object->qualifiers, keys[i], later->qualifiers->layout[keys[i]]);
    if (!object->value)
        object->value = later->value;
    object->is_referenced |= later->is_referenced;
}

static void merge_object(Merger *merger, Unit *other, Symbol *object, Symbol *later)
{
    Linker *linker = merger->linker;
    Stage stage = merger->unit->dialect.stage;
    link_warn_of_instance_names(linker, declared_in(object, stage), declared_in(later, stage));
    if (link_is_gathered_block(linker, object)) {
        link_gather_members(linker, object_block(object), object_block(later));
        link_adopt_members(linker, other, later, object_block(object));
    } else if (!link_match_objects(linker, declared_in(object, stage), declared_in(later, stage), false)) {
        return;
    }
    complete_object(linker, object, later);
    replace_parts(merger, later->type, object->type);
    if (later->name == object->name) {
        replace(merger, later, object);
        return;
    }
    /* The tree goes on showing the name that each unit used. */
    later->id = object->id;
    later->type = object->type;
    vector_push(linker->arena, &merger->unit->aliases, (Alias){later, object});
}

static void merge_objects(Merger *merger, Unit *other)
{
    vector_each (i, &other->objects->list) {
        Symbol *later = object_at(other, i);
        Symbol *object = map_get(&merger->objects, object_key(later)).pointer;
        if (object) {
            merge_object(merger, other, object, later);
        } else {
            add_object(merger, later);
            node_append(merger->linker->arena, merger->unit->objects, other->objects->list.items[i]);
        }
    }
}

static const Type *shared_type(Merger *merger, const Type *type);

/* Equal structs become one, so that a value can pass from one unit's function to another's. */
static const Type *shared_record(Merger *merger, const Type *type)
{
    Record *record = type->record;
    const Type *shared = map_get(&merger->replaced, map_key(record)).constant;
    if (shared)
        return shared;
    shared = type->kind == TYPE_STRUCT ? map_get(&merger->structs, map_key(record->name)).constant : NULL;
    if (!shared && type->kind == TYPE_STRUCT)
        map_slot(merger->linker->arena, &merger->structs, map_key(record->name))->constant = type;
    if (!shared || !type_equal(shared, type))
        shared = type;
    replace(merger, record, (void *)shared);
    for (uint32_t i = 0; shared == type && i < record->members.count; i++)
        record->members.items[i].type = shared_type(merger, record->members.items[i].type);
    return shared;
}

static const Type *shared_type(Merger *merger, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return type_is_record(type) ? shared_record(merger, type) : type;
    const Type *element = shared_type(merger, type->element);
    Extent *extent = map_get(&merger->replaced, map_key(type->extent)).pointer;
    if (!extent && element == type->element)
        return type;
    return type_array_of_extent(merger->linker->arena, element, extent ? extent : type->extent);
}

static Function *shared_function(const Merger *merger, Function *function)
{
    Function *shared = map_get(&merger->functions, map_key(function->mangled)).pointer;
    return shared ? shared : function;
}

/* Most built-in variables are in no unit's list of objects. */
static bool merge_builtin(void *state, Node *node)
{
    Merger *merger = state;
    if (node->kind != NODE_SYMBOL || !node->symbol->is_builtin)
        return true;
    Symbol *later = node->symbol;
    Symbol *object = map_get(&merger->objects, object_key(later)).pointer;
    if (!object)
        add_object(merger, later);
    else if (object->id != later->id && !map_get(&merger->replaced, map_key(later)).pointer)
        merge_object(merger, merger->unit, object, later);
    return true;
}

static bool share_node(void *state, Node *node)
{
    Merger *merger = state;
    node->type = shared_type(merger, node->type);
    if (node->operation == OP_CALL)
        node->function = shared_function(merger, node->function);
    if (node->kind != NODE_SYMBOL)
        return true;
    Symbol *object = map_get(&merger->replaced, map_key(node->symbol)).pointer;
    if (object)
        node->symbol = object;
    node->symbol->type = shared_type(merger, node->symbol->type);
    return true;
}

static void choose_functions(Merger *merger)
{
    vector_each (i, &merger->unit->functions) {
        Function *function = merger->unit->functions.items[i];
        MapValue *slot = map_slot(merger->linker->arena, &merger->functions, map_key(function->mangled));
        const Function *earlier = slot->pointer;
        if (earlier && earlier->definition && function->definition)
            link_error(merger->linker, function->name->text, "the function has a body in more than one shader");
        else if (earlier && !type_equal(earlier->result, function->result))
            link_error(merger->linker, function->name->text, "the function's result differs between shaders");
        if (!earlier || function->definition)
            slot->pointer = function;
    }
}

static void share_everything(Merger *merger)
{
    Unit *unit = merger->unit;
    node_walk(merger->linker->context, unit->objects, share_node, merger);
    node_walk(merger->linker->context, unit->root, share_node, merger);
    vector_each (i, &unit->initializer_calls)
        unit->initializer_calls.items[i].callee = shared_function(merger, unit->initializer_calls.items[i].callee);
    vector_each (i, &unit->functions) {
        Function *function = unit->functions.items[i];
        function->result = shared_type(merger, function->result);
        vector_each (j, &function->parameters)
            function->parameters.items[j].type = shared_type(merger, function->parameters.items[j].type);
        vector_each (j, &function->calls)
            function->calls.items[j].callee = shared_function(merger, function->calls.items[j].callee);
    }
}

void link_merge_units(Linker *linker, Unit *unit, Unit **others, uint32_t count)
{
    Merger merger = {.linker = linker, .unit = unit};
    vector_each (i, &unit->objects->list)
        add_object(&merger, object_at(unit, i));
    for (uint32_t i = 0; i < count; i++) {
        Unit *other = others[i];
        if (other->language != unit->language || unit->entries.count != 1 || other->entries.count != 1) {
            link_error(linker, "", "the shaders of one stage must have one language and one entry point");
            return;
        }
        EntryPoint *entry = unit->entries.items[0];
        merge_modes(linker, &entry->modes, &other->entries.items[0]->modes);
        if (!entry->function)
            entry->function = other->entries.items[0]->function;
        merge_objects(&merger, other);
        merge_facts(linker, unit, other);
    }
    node_walk(linker->context, unit->root, merge_builtin, &merger);
    choose_functions(&merger);
    share_everything(&merger);
    vector_each (i, &unit->objects->list)
        unit->objects->list.items[i]->qualifiers = object_at(unit, i)->qualifiers;
    link_update_aliases(unit);
}

void link_update_aliases(Unit *unit)
{
    vector_each (i, &unit->aliases)
        unit->aliases.items[i].symbol->qualifiers = unit->aliases.items[i].object->qualifiers;
}
