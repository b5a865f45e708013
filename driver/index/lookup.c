/* Scopes and members, for completion and for the names that sema did not resolve. Sema's own scopes are gone by then,
   and cannot be iterated. */
#include "driver/index/state.h"

static bool is_scope(const Entity *entity)
{
    switch (entity->visible.kind) {
    case SHC_SYMBOL_FUNCTION:
    case SHC_SYMBOL_METHOD:
    case SHC_SYMBOL_STRUCT:
    case SHC_SYMBOL_BLOCK:
    case SHC_SYMBOL_ENUM:
    case SHC_SYMBOL_NAMESPACE:
        return true;
    default:
        return false;
    }
}

Entity *index_enclosing(const Index *index, Location at)
{
    for (uint32_t i = index->entities.count; i--;) {
        Entity *entity = index->entities.items[i];
        if (is_scope(entity) && entity->first <= at && at <= entity->last)
            return entity;
    }
    return NULL;
}

/* A struct's base, or the namespace that an alias stands for; NULL if there is none. */
static const Entity *base_of(const Index *index, const Entity *entity)
{
    for (entity = entity->canonical; entity && !entity->base;)
        entity = entity->redeclaration;
    const Entity *base = entity ? index->uses.items[entity->base - 1].meaning : NULL;
    /* A base comes first, which also keeps the chain finite. */
    return base && base->canonical->order < entity->canonical->order ? base->canonical : NULL;
}

static bool is_open(const Index *index, const Entity *scope, const Entity *within, Location at)
{
    /* A method that is defined outside its struct was first declared inside it. */
    for (; within; within = within->canonical->parent)
        for (const Entity *searched = within->canonical; searched; searched = base_of(index, searched))
            if (searched == scope)
                return true;
    vector_each (i, &index->usings) {
        const UsingRange *directive = &index->usings.items[i];
        const NameUse *use = &index->uses.items[directive->use];
        bool is_in_force = use->at <= at && (!directive->end || at <= directive->end);
        if (is_in_force && use->meaning && use->meaning->canonical == scope)
            return true;
    }
    return false;
}

bool index_is_visible(const Index *index, const Entity *entity, const Entity *within, Location at)
{
    if (entity->canonical != entity)
        return false;
    if (entity->scope_end)
        return entity->at <= at && at <= entity->scope_end;
    const Entity *member = entity;
    while (member->parent && member->parent->is_transparent)
        member = member->parent;
    if (member->scope_end)
        return entity->at <= at && at <= member->scope_end;
    const Entity *scope = member->parent;
    bool is_declared_yet = entity->at <= at || (scope && scope->visible.kind == SHC_SYMBOL_STRUCT);
    if (!is_declared_yet || (scope && scope->visible.kind == SHC_SYMBOL_BLOCK))
        return false;
    return !scope || is_open(index, scope->canonical, within, at);
}

static uint32_t depth_of(const Entity *entity)
{
    uint32_t depth = entity->scope_end ? 1 : 0;
    for (entity = entity->parent; entity; entity = entity->parent)
        depth += !entity->is_transparent;
    return depth;
}

Entity *index_look_up(const Index *index, const Name *name, const Entity *within, Location at)
{
    Entity *best = NULL;
    for (Entity *entity = map_get(&index->latest, map_key(name)).pointer; entity; entity = entity->homonym)
        if (index_is_visible(index, entity, within, at) && (!best || depth_of(entity) > depth_of(best)))
            best = entity;
    return best;
}

static void add_children(Index *index, const Entity *scope, const Name *name, Entities *members)
{
    vector_each (i, &scope->children) {
        Entity *child = scope->children.items[i];
        if (child->canonical == child && !child->scope_end && child->name->length && (!name || child->name == name))
            vector_push(index->arena, members, child);
        if (child->is_transparent)
            add_children(index, child, name, members);
    }
}

void index_scope_members(Index *index, const Entity *scope, const Name *name, Entities *members)
{
    if (scope->visible.kind == SHC_SYMBOL_TYPE && scope->symbol && scope->symbol->type)
        index_type_members(index, scope->symbol->type, name, members);
    for (scope = scope->canonical; scope; scope = base_of(index, scope))
        for (const Entity *part = scope; part; part = part->redeclaration)
            add_children(index, part, name, members);
}

static Entity *declaration_of_member(Index *index, const Member *member)
{
    Entity *entity = entity_at(index, member->at, index_bare_name(index, member->name));
    return entity && entity->visible.kind == SHC_SYMBOL_FIELD ? entity : NULL;
}

/* A record may be a copy of a struct, made for a buffer's layout or a template's instance, but its members keep their
   locations. */
static const Entity *declaration_of_record(Index *index, const Record *record)
{
    vector_each (i, &record->members) {
        const Entity *field = declaration_of_member(index, &record->members.items[i]);
        if (field)
            return field->parent;
    }
    const Name *name = index_bare_name(index, record->name);
    const Entity *entity = entity_at(index, record->at, name);
    if (!entity && record->at != NO_LOCATION)
        entity = index_look_up(index, name, NULL, record->at);
    for (entity = entity ? entity->canonical : NULL; entity && !entity->has_body;)
        entity = entity->redeclaration;
    return entity && entity->visible.kind == SHC_SYMBOL_STRUCT ? entity : NULL;
}

static Entity *builtin_member(Index *index, const Member *member)
{
    Entity *entity = map_get(&index->builtins, map_key(member)).pointer;
    if (!entity) {
        entity = entity_builtin(index, SHC_SYMBOL_FIELD, member->name);
        entity->type = member->type;
        map_slot(index->arena, &index->builtins, map_key(member))->pointer = entity;
    }
    return entity;
}

static void add_builtin_members(Index *index, const Record *record, const Name *name, Entities *members)
{
    vector_each (i, &record->members) {
        const Member *member = &record->members.items[i];
        if (member->hidden || strchr(member->name->text, '@') || (name && member->name != name))
            continue;
        Entity *entity = builtin_member(index, member);
        vector_push(index->arena, members, entity);
    }
}

void index_type_members(Index *index, const Type *type, const Name *name, Entities *members)
{
    if (type->kind == TYPE_REFERENCE)
        type = type->referent->block;
    if (!type || !type_is_record(type))
        return;
    const Record *record = type->record;
    const Entity *declaration = declaration_of_record(index, record);
    if (!declaration) {
        add_builtin_members(index, record, name, members);
        return;
    }
    add_children(index, declaration, name, members);
    /* An HLSL struct holds its base as a first member that has no declaration. */
    const Member *first = record->members.count ? &record->members.items[0] : NULL;
    if (first && type_is_record(first->type) && !declaration_of_member(index, first))
        index_type_members(index, first->type, name, members);
}

static const Entity *meaning_of(const Index *index, UseNumber use)
{
    return use ? index->uses.items[use - 1].meaning : NULL;
}

void index_members_for_use(Index *index, const NameUse *use, const Name *name, Entities *members)
{
    const Entity *scope = meaning_of(index, use->owner);
    /* From a variable to its type, through any aliases. Each is named before what it declares. */
    while (use->is_member && scope && scope->type_use && meaning_of(index, scope->type_use) &&
           meaning_of(index, scope->type_use)->at < scope->at)
        scope = meaning_of(index, scope->type_use);
    if (use->is_member && !use->owner && use->within) /* this.member */
        scope = use->within->canonical->parent;
    if (scope && (!use->is_member || scope->visible.kind == SHC_SYMBOL_STRUCT))
        index_scope_members(index, scope, name, members);
}
