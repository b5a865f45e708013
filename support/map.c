#include "support/map.h"

/* A search for an absent key takes three times as long in a map that is three quarters full as in one that is half
   full. Only in a large one does the memory matter more. */
enum { FIRST_CAPACITY = 16, LARGE_CAPACITY = 4096 };

struct MapEntry {
    uint64_t key;
    MapValue value;
};

/* A key of zero marks a free entry, so that key itself has an entry of its own past the last. */
static MapEntry *find_entry(const Map *map, uint64_t key)
{
    assert(map->capacity && (map->capacity & (map->capacity - 1)) == 0);
    if (!key)
        return &map->entries[map->capacity];
    uint32_t mask = map->capacity - 1;
    uint32_t index = (uint32_t)(((key ^ (key >> 32)) * GOLDEN_RATIO) >> 32) & mask;
    while (map->entries[index].key && map->entries[index].key != key)
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->entries = arena_array(arena, MapEntry, (size_t)map->capacity + 1);
    for (uint32_t i = 0; old.entries && i <= old.capacity; i++)
        if (old.entries[i].key || i == old.capacity)
            *find_entry(map, old.entries[i].key) = old.entries[i];
}

MapValue map_get(const Map *map, uint64_t key)
{
    return map->capacity ? find_entry(map, key)->value : (MapValue){.number = 0};
}

MapValue *map_slot(Arena *arena, Map *map, uint64_t key)
{
    if (map->count >= map->capacity / 4 * (map->capacity < LARGE_CAPACITY ? 2 : 3))
        grow(arena, map);
    MapEntry *entry = find_entry(map, key);
    map->count += entry->key != key;
    entry->key = key;
    return &entry->value;
}

static uint64_t load32(const unsigned char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Takes eight bytes a step, and the last few by loads that overlap. */
uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t hash = size * GOLDEN_RATIO;
    for (; size > 8; size -= 8, at += 8)
        hash = hash_mix(hash, load32(at) | load32(at + 4) << 32);
    if (size >= 4)
        return hash_mix(hash_mix(hash, load32(at)), load32(at + size - 4));
    return size ? hash_mix(hash, at[0] | (uint64_t)at[size / 2] << 8 | (uint64_t)at[size - 1] << 16) : hash;
}
