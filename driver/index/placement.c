/* Gives variables their sets, bindings and locations, and members their offsets, by the rules that codegen uses. */
#include "ast/layout.h"
#include "driver/index/state.h"

typedef struct Placer {
    Index *index;
    Map visited; /* a Record to a bit for each of the rules that it has been laid out by */
    const char *block;
} Placer;

static const shc_placement nowhere = {
    .set = SHC_UNSET,
    .binding = SHC_UNSET,
    .location = SHC_UNSET,
    .constant_id = SHC_UNSET,
    .offset = SHC_UNSET,
    .size = SHC_UNSET,
    .stride = SHC_UNSET,
};

static uint32_t stated(const Qualifiers *qualifiers, LayoutKey key)
{
    return layout_has(qualifiers, key) ? qualifiers->layout[key] : SHC_UNSET;
}

static uint32_t saturated(uint64_t bytes)
{
    return (uint32_t)MIN(bytes, SHC_UNSET);
}

/* Does nothing if there is no entity, or if it is already known to lie so. */
static void add_placement(Index *index, Entity *entity, shc_placement placement)
{
    if (!entity)
        return;
    const shc_placement **link = &entity->canonical->description.placement;
    for (; *link; link = &((shc_placement *)*link)->next)
        if ((*link)->offset == placement.offset && (*link)->size == placement.size)
            return;
    *link = arena_clone(index->arena, &placement);
}

static Entity *entity_of(Index *index, Location at, const Name *name)
{
    return entity_at(index, at, index_bare_name(index, name));
}

/* Shifts and automatic bindings are applied only to a program that links. Until then a stated binding may be wrong. */
static bool knows_bindings(const Index *index)
{
    const Settings *settings = index->settings;
    bool is_linked =
        index->query->kind == SHC_QUERY_INDEX && !index->query->is_fragment && !index->context->diagnostics.error_count;
    return is_linked ||
           !(settings->shifts.count || settings->binding_overrides.count || settings->hlsl.register_bindings.count);
}

static shc_placement placement_of(const Index *index, const Qualifiers *qualifiers)
{
    shc_placement placement = nowhere;
    placement.location = stated(qualifiers, LAYOUT_LOCATION);
    placement.constant_id = stated(qualifiers, LAYOUT_CONSTANT_ID);
    if (!knows_bindings(index))
        return placement;
    placement.binding = stated(qualifiers, LAYOUT_BINDING);
    placement.set = stated(qualifiers, LAYOUT_SET);
    if (placement.binding != SHC_UNSET && placement.set == SHC_UNSET && index->settings->target.client == CLIENT_VULKAN)
        placement.set = 0;
    return placement;
}

static void place_struct(Placer *placer, const Type *type, LayoutRules rules);

/* `binding` is what the members have in common. Returns it with the record's size. */
static shc_placement place_members(Placer *placer, const Record *record, LayoutRules rules, shc_placement binding)
{
    shc_placement whole = binding;
    uint64_t end = 0;
    uint64_t size = 0;
    vector_each (i, &record->members) {
        const Member *member = &record->members.items[i];
        LayoutRules within = layout_rules_within(rules, member);
        uint64_t offset = layout_place_member(member, rules, &end);
        shc_placement placement = binding;
        placement.block = placer->block;
        placement.offset = saturated(offset);
        Footprint footprint = layout_footprint(member->type, within);
        placement.size = type_is_unsized(member->type) ? 0 : saturated(footprint.size);
        placement.stride = member->type->kind == TYPE_ARRAY ? saturated(footprint.stride) : SHC_UNSET;
        whole.stride = type_is_unsized(member->type) ? placement.stride : SHC_UNSET;
        size = MAX(size, offset + placement.size);
        Entity *field = entity_of(placer->index, member->at, member->name);
        /* The fields of a ConstantBuffer<T> are T's, which other buffers may share. */
        if (field && field->parent && field->parent->visible.kind == SHC_SYMBOL_STRUCT)
            placement.set = placement.binding = SHC_UNSET;
        add_placement(placer->index, field, placement);
        place_struct(placer, type_innermost(member->type), within);
    }
    whole.size = saturated(size);
    return whole;
}

static void place_struct(Placer *placer, const Type *type, LayoutRules rules)
{
    if (type->kind != TYPE_STRUCT)
        return;
    uint64_t *visited = &map_slot(placer->index->arena, &placer->visited, map_key(type->record))->number;
    uint64_t way = BIT(rules.packing * 4U + rules.row_major * 2U + rules.relaxed);
    if (*visited & way)
        return;
    *visited |= way;
    place_members(placer, type->record, rules, nowhere);
    shc_placement placement = nowhere;
    placement.block = placer->block;
    placement.size = saturated(layout_footprint(type, rules).size);
    add_placement(placer->index, entity_of(placer->index, type->record->at, type->record->name), placement);
}

static shc_placement place_block(Placer *placer, const Record *record, const Qualifiers *qualifiers)
{
    Index *index = placer->index;
    shc_placement placement = placement_of(index, qualifiers);
    if (qualifiers->storage == STORAGE_UNIFORM || qualifiers->storage == STORAGE_BUFFER) {
        placement = place_members(placer, record, layout_rules(index->settings, qualifiers), placement);
    } else {
        vector_each (i, &record->members) {
            const Member *member = &record->members.items[i];
            add_placement(index, entity_of(index, member->at, member->name), placement_of(index, member->qualifiers));
        }
    }
    Entity *block = entity_of(index, record->at, record->name);
    if (block && block->visible.kind == SHC_SYMBOL_BLOCK)
        add_placement(index, block, placement);
    return placement;
}

static bool is_faulty(const Type *type)
{
    return type_is_error(type) || type->kind == TYPE_VOID;
}

static void place_symbol(Placer *placer, Entity *entity, const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (symbol->kind == SYMBOL_TYPE && type->kind == TYPE_REFERENCE && type->referent->block) {
        qualifiers = type->referent->qualifiers;
        type = type->referent->block;
    } else if (symbol->kind != SYMBOL_VARIABLE) {
        return;
    }
    shc_placement placement = placement_of(placer->index, qualifiers);
    if (type->kind == TYPE_BLOCK && !type_contains(type, is_faulty)) {
        placer->block = (symbol->is_anonymous ? type->record->name : symbol->name)->text;
        placement = place_block(placer, type->record, qualifiers);
    }
    if ((placement.set & placement.binding & placement.location & placement.constant_id & placement.size) != SHC_UNSET)
        add_placement(placer->index, entity, placement);
}

void index_place(Index *index)
{
    Placer placer = {.index = index};
    Map containers = {0};
    vector_each (i, &index->entities) {
        Entity *entity = index->entities.items[i];
        const Symbol *symbol = entity->symbol;
        if (!symbol || !symbol->type || entity->visible.is_local)
            continue;
        if (symbol->kind != SYMBOL_MEMBER)
            place_symbol(&placer, entity, symbol);
        else if (symbol->container && !map_slot(index->arena, &containers, map_key(symbol->container))->number++)
            place_symbol(&placer, NULL, symbol->container);
    }
}
