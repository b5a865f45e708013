#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */

#include "support/arena.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

#include "support/context.h"
#include "support/pool.h"

/* Chunks after the first are large, so that a compile seldom calls malloc, but are zeroed only a step ahead of their
   use, so that a small one touches few pages. A large allocation has a chunk to itself, which resizing gives back. */
enum { FIRST_CHUNK_SIZE = 24 * 1024, CHUNK_SIZE = 256 * 1024, ZEROING_STEP = 2048, LARGE_SIZE = 128 * 1024 };

/* AddressSanitizer cannot see into a chunk, so it is told where allocations end and which ones are dead. */
#if defined(__SANITIZE_ADDRESS__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif
#ifdef SANITIZED
#include <sanitizer/asan_interface.h>
enum { GUARD_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { GUARD_SIZE = 0 };
#endif

struct ArenaChunk {
    ArenaChunk *next;
    ArenaChunk **link; /* what points at this chunk */
    size_t size;
    uint64_t bytes[];
};

/* A third of a long compile would go on page faults, and one huge page costs as much as a few dozen small ones. So an
   arena that has outgrown its second chunk takes its memory in chunks of several, and starts at the first whole one. */
enum { HUGE_PAGE_SIZE = 2 * 1024 * 1024, HUGE_CHUNK_SIZE = 8 * HUGE_PAGE_SIZE };

static size_t bytes_to_huge_page(const void *memory)
{
    return (HUGE_PAGE_SIZE - (uintptr_t)memory % HUGE_PAGE_SIZE) % HUGE_PAGE_SIZE;
}

static void ask_for_huge_pages(char *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t skipped = bytes_to_huge_page(memory);
    if (size >= skipped + HUGE_PAGE_SIZE)
        madvise(memory + skipped, (size - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

static size_t next_chunk_size(const Arena *arena, size_t needed)
{
    if (!arena->current && needed <= FIRST_CHUNK_SIZE)
        return FIRST_CHUNK_SIZE;
    return arena->current && arena->current->size >= CHUNK_SIZE ? HUGE_CHUNK_SIZE : CHUNK_SIZE;
}

static void *allocate_chunk(Pool *pool, size_t size, bool zeroed)
{
    void *memory = pool ? pool_take(pool, size) : NULL;
    if (memory) {
        ASAN_UNPOISON_MEMORY_REGION(memory, size);
        return zeroed ? memset(memory, 0, size) : memory;
    }
    size_t capacity = pool ? pool_capacity(size) : size;
    memory = zeroed ? calloc(1, capacity) : malloc(capacity);
    if (memory)
        ask_for_huge_pages(memory, size);
    return memory;
}

static ArenaChunk *add_chunk(Arena *arena, size_t size, bool zeroed)
{
    Context *context = arena->context;
    if (size > ((size_t)LIMIT_MEMORY_MIB << 20) - context->bytes_held)
        context_unwind(context, UNWOUND_AT_MEMORY_LIMIT);
    ArenaChunk *chunk = allocate_chunk(context->pool, sizeof *chunk + size, zeroed);
    if (!chunk)
        context_unwind(context, UNWOUND_OUT_OF_MEMORY);
    *chunk = (ArenaChunk){.next = arena->chunks, .link = &arena->chunks, .size = size};
    if (chunk->next)
        chunk->next->link = &chunk->next;
    arena->chunks = chunk;
    context->bytes_held += size;
    return chunk;
}

static void remove_chunk(Arena *arena, ArenaChunk *chunk)
{
    *chunk->link = chunk->next;
    if (chunk->next)
        chunk->next->link = chunk->link;
    arena->context->bytes_held -= chunk->size;
    if (!arena->context->pool) {
        free(chunk);
        return;
    }
    ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
    pool_give(arena->context->pool, chunk, sizeof *chunk + chunk->size);
}

static void use_chunk(Arena *arena, ArenaChunk *chunk)
{
    arena->current = chunk;
    size_t skipped = chunk->size == HUGE_CHUNK_SIZE ? bytes_to_huge_page(chunk->bytes) : 0;
    arena->next = arena->end = (char *)chunk->bytes + skipped;
}

void *arena_allocate_slowly(Arena *arena, size_t size)
{
    if (size >= LARGE_SIZE)
        return add_chunk(arena, size, true)->bytes;
    size_t padded = (size + GUARD_SIZE + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    size_t needed = padded + (GUARD_SIZE ? 0 : ZEROING_STEP); /* with guards, every allocation comes this way */
    const ArenaChunk *current = arena->current;
    if (!current || needed > (size_t)((const char *)current->bytes + current->size - arena->next))
        use_chunk(arena, add_chunk(arena, next_chunk_size(arena, needed), false));
    char *memory = arena->next;
    ASAN_UNPOISON_MEMORY_REGION(memory, needed);
    memset(arena->end, 0, (size_t)(memory + needed - arena->end));
    ASAN_POISON_MEMORY_REGION(memory + size, padded - size);
    arena->next = memory + padded;
    arena->end = memory + needed;
    return memory;
}

void *arena_resize(Arena *arena, void *memory, size_t old_size, size_t size)
{
    void *moved = arena_allocate(arena, size);
    if (old_size)
        memcpy(moved, memory, MIN(old_size, size));
    if (old_size >= LARGE_SIZE)
        remove_chunk(arena, (ArenaChunk *)((char *)memory - offsetof(ArenaChunk, bytes)));
    else
        ASAN_POISON_MEMORY_REGION(memory, old_size);
    return moved;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    text_string(&text);
    return text.bytes;
}

static void remove_chunks_but(Arena *arena, const ArenaChunk *kept)
{
    for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        if (chunk != kept)
            remove_chunk(arena, chunk);
    }
}

void arena_reset(Arena *arena)
{
    remove_chunks_but(arena, arena->current);
    if (!arena->current)
        return;
    ASAN_POISON_MEMORY_REGION(arena->current->bytes, (size_t)(arena->next - (char *)arena->current->bytes));
    use_chunk(arena, arena->current);
}

void arena_trim(Arena *arena)
{
    if (arena->current && arena->current->size == HUGE_CHUNK_SIZE)
        arena_release(arena);
    else
        arena_reset(arena);
}

void arena_release(Arena *arena)
{
    remove_chunks_but(arena, NULL);
    *arena = (Arena){.context = arena->context};
}
