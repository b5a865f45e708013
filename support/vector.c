#include "support/vector.h"

enum { FIRST_CAPACITY = 4 };

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    assert(item_size > 0 && needed > *capacity);
    size_t grown = MAX(needed, *capacity ? (size_t)*capacity * 2 : FIRST_CAPACITY);
    size_t size = grown > UINT32_MAX / item_size ? SIZE_MAX : grown * item_size; /* too much: the arena unwinds */
    items = arena_resize(arena, items, *capacity * item_size, size);
    *capacity = (uint32_t)grown;
    return items;
}
