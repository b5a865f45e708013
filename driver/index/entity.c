/* Makes the index's entities, and finds them again. */
#include "driver/index/state.h"

_Static_assert(offsetof(Entity, visible) == 0, "a shc_symbol is cast back to its Entity");

static uint64_t key_of(Location at, const Name *name)
{
    return (uint64_t)at << 32 | name->hash;
}

static const NameEntry *first_named(const NameEntry *entry, const Name *name)
{
    while (entry && entry->name != name)
        entry = entry->next;
    return entry;
}

NameEntry *name_map_add(Arena *arena, NameMap *names, Location at, const Name *name)
{
    NameEntry *entry = arena_new(arena, NameEntry);
    MapValue *slot = map_slot(arena, &names->map, key_of(at, name));
    *entry = (NameEntry){.next = slot->pointer, .name = name};
    return slot->pointer = entry;
}

const NameEntry *name_map_find(const NameMap *names, Location at, const Name *name)
{
    return first_named(map_get(&names->map, key_of(at, name)).constant, name);
}

const NameEntry *name_map_next(const NameEntry *entry)
{
    return first_named(entry->next, entry->name);
}

Entity *entity_at(const Index *index, Location at, const Name *name)
{
    const NameEntry *entry = name_map_find(&index->declared, at, name);
    return entry ? entry->entity : NULL;
}

void entity_add_key(Index *index, Entity *entity, Location at)
{
    if (!entity_at(index, at, entity->name))
        name_map_add(index->arena, &index->declared, at, entity->name)->entity = entity;
}

static Entity *entity_new(Index *index, shc_symbol_kind kind, const Name *name)
{
    Entity *entity = arena_new(index->arena, Entity);
    entity->name = name;
    entity->canonical = entity;
    entity->visible.kind = kind;
    entity->visible.name = name->text;
    entity->visible.first = entity->visible.definition = &entity->visible;
    return entity;
}

Entity *entity_builtin(Index *index, shc_symbol_kind kind, const Name *name)
{
    Entity *entity = entity_new(index, kind, name);
    entity->visible.is_builtin = true;
    return entity;
}

Entity *entity_declare(Index *index, shc_symbol_kind kind, const Name *name, Location at, Entity *parent)
{
    Entity *entity = entity_new(index, kind, name);
    entity->at = entity->first = entity->last = entity->head_last = at;
    entity->order = index->entities.count;
    entity->parent = parent;
    entity->visible.parent = parent ? &parent->visible : NULL;
    if (parent)
        vector_push(index->arena, &parent->children, entity);
    vector_push(index->arena, &index->entities, entity);
    entity_add_key(index, entity, at);
    MapValue *latest = map_slot(index->arena, &index->latest, map_key(name));
    entity->homonym = latest->pointer;
    latest->pointer = entity;
    return entity;
}

void entity_merge(Entity *one, Entity *other)
{
    Entity *earlier = one->canonical;
    Entity *later = other->canonical;
    if (earlier == later)
        return;
    if (later->order < earlier->order) {
        earlier = other->canonical;
        later = one->canonical;
    }
    Entity *last = later;
    for (Entity *moved = later; moved; moved = moved->redeclaration) {
        moved->canonical = earlier;
        last = moved;
    }
    last->redeclaration = earlier->redeclaration;
    earlier->redeclaration = later;
}

static shc_range extent_of(const Index *index, const Entity *entity)
{
    Spot start = index_written_spot(index, entity->first);
    if (entity->visible.kind == SHC_SYMBOL_MACRO)
        return index_range(index, start, index_directive_end(start) - start.offset);
    /* A declaration may end in another file than it starts in. */
    bool is_in_one_file = index_spot(index, entity->last).file == start.file;
    uint32_t end = index_token_end(index, is_in_one_file ? entity->last : entity->first);
    return index_range(index, start, MAX(end, start.offset) - start.offset);
}

static shc_range name_range_of(Index *index, const Entity *entity)
{
    Spots spots = {0};
    index_find_spellings(index, entity->at, entity->name, ACCESS_PLAIN, &spots);
    if (spots.count)
        return index_range(index, spots.items[0], entity->name->length);
    return index_range(index, index_written_spot(index, entity->at), 0);
}

void entity_publish(Index *index, Entity *entity)
{
    if (entity->at == NO_LOCATION)
        return;
    shc_symbol *visible = &entity->visible;
    shc_symbol *first = &entity->canonical->visible;
    visible->first = first;
    if (entity->has_body && !((const Entity *)first->definition)->has_body)
        first->definition = visible;
    visible->extent = extent_of(index, entity);
    visible->name_range = name_range_of(index, entity);
    visible->is_builtin |= !visible->extent.file;
}

const Name *index_bare_name(Index *index, const Name *name)
{
    if (!strpbrk(name->text, ":<") || strncmp(name->text, "operator", strlen("operator")) == 0)
        return name;
    size_t end = strcspn(name->text, "<");
    const char *operator_ = strstr(name->text, "::operator");
    if (operator_)
        return name_of(index->context, operator_ + strlen("::"));
    size_t start = end;
    while (start && name->text[start - 1] != ':')
        start--;
    return name_intern(index->context, name->text + start, end - start);
}
