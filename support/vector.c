#include "support/vector.h"

enum { FIRST_CAPACITY = 4 };
/* Between these sizes a vector grows fourfold. Its pages cost nothing until they are used, while each move costs a copy
   and leaves a hole. */
enum { MEDIUM_SIZE = 32 * 1024, HUGE_SIZE = 2 * 1024 * 1024 };

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size)
{
    assert(item_size > 0 && needed > *capacity);
    if (!*capacity && needed <= FIRST_CAPACITY) {
        items = arena_allocate(arena, FIRST_CAPACITY * item_size);
        *capacity = FIRST_CAPACITY;
        return items;
    }
    size_t old_size = *capacity * item_size, factor = old_size >= MEDIUM_SIZE && old_size < HUGE_SIZE ? 4 : 2;
    size_t grown = MAX(needed, *capacity * factor);
    bool fits = grown <= UINT32_MAX && (uint64_t)grown * item_size <= UINT32_MAX;
    size_t size = fits ? grown * item_size : SIZE_MAX; /* too much: the arena unwinds */
    items = arena_resize(arena, items, old_size, size);
    *capacity = (uint32_t)grown;
    return items;
}
