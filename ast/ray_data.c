/* Finds a ray payload, callable data or hit-object attribute by its location. */
#include "ast/ray_data.h"

static uint64_t key_of(Storage storage, uint32_t location)
{
    if (storage == STORAGE_PAYLOAD_IN)
        storage = STORAGE_PAYLOAD;
    else if (storage == STORAGE_CALLABLE_DATA_IN)
        storage = STORAGE_CALLABLE_DATA;
    return (uint64_t)storage << 32 | location;
}

const Node *ray_data_find(Arena *arena, RayData *data, const Unit *unit, Storage storage, uint32_t location)
{
    for (; data->indexed_count < unit->objects->list.count; data->indexed_count++) {
        const Node *object = unit->objects->list.items[data->indexed_count];
        const Qualifiers *qualifiers = object->qualifiers;
        if (!storage_is_ray_tracing(qualifiers->storage) || !layout_has(qualifiers, LAYOUT_LOCATION))
            continue;
        MapValue *slot =
            map_slot(arena, &data->objects, key_of(qualifiers->storage, qualifiers->layout[LAYOUT_LOCATION]));
        if (!slot->constant)
            slot->constant = object;
    }
    return map_get(&data->objects, key_of(storage, location)).constant;
}
