/* A hash map from 64-bit keys to pointers or numbers. It cannot be iterated, which keeps output deterministic. */
#ifndef SHC_SUPPORT_MAP_H
#define SHC_SUPPORT_MAP_H

#include "support/arena.h"

typedef union MapValue {
    void *pointer;
    const void *constant;
    uint64_t number;
} MapValue;

typedef struct MapEntry MapEntry;

/* A zeroed map is empty. */
typedef struct Map {
    MapEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Map;

static inline uint64_t map_key(const void *pointer)
{
    return (uint64_t)(uintptr_t)pointer;
}

/* The key's value, which is zero for a key that is absent. */
MapValue map_get(const Map *map, uint64_t key);
/* The key's value, added as zero if absent. The pointer lasts until the next key is added. */
MapValue *map_slot(Arena *arena, Map *map, uint64_t key);

#define GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * GOLDEN_RATIO;
    return hash ^ (hash >> 32);
}

uint64_t hash_bytes(const void *bytes, size_t size);

#endif
