/* Bump allocation. Memory is zeroed, never NULL and freed all at once; running out unwinds the compile. */
#ifndef SHC_SUPPORT_ARENA_H
#define SHC_SUPPORT_ARENA_H

#include <string.h>

#include "support/attributes.h"

typedef struct Context Context;
typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    char *next; /* [next, end) is free and already zero */
    char *end;
    ArenaChunk *current;
    ArenaChunk *chunks;
    Context *context;
} Arena;

enum { ARENA_ALIGNMENT = 8 };

void *arena_allocate_slowly(Arena *arena, size_t size);

static inline void *arena_allocate(Arena *arena, size_t size)
{
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
        return arena_allocate_slowly(arena, size);
    void *memory = arena->next;
    arena->next += (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    return memory;
}

static inline void *arena_allocate_array(Arena *arena, size_t count, size_t size)
{
    return arena_allocate(arena, count > SIZE_MAX / size ? SIZE_MAX : count * size);
}

static inline void *arena_duplicate(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

#define arena_new(arena, Element) ((Element *)arena_allocate(arena, sizeof(Element)))
#define arena_array(arena, Element, count) ((Element *)arena_allocate_array(arena, count, sizeof(Element)))
#define arena_clone(arena, pointer) arena_duplicate(arena, pointer, sizeof *(pointer))

/* Makes room for `size` bytes where `old_size` were, and keeps the contents. The old pointer is dead after it. */
void *arena_resize(Arena *arena, void *memory, size_t old_size, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Forgets every allocation, and keeps one chunk for reuse. */
void arena_reset(Arena *arena);
/* The same, but keeps none that is huge. */
void arena_trim(Arena *arena);
void arena_release(Arena *arena);

#endif
