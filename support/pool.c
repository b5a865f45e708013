#include "support/pool.h"

#include <stdlib.h>

typedef struct PoolBlock {
    struct PoolBlock *next;
} PoolBlock;

typedef struct SizeClass {
    size_t index;
    size_t capacity;
} SizeClass;

static SizeClass class_of(size_t size)
{
    assert(size > 8 && size <= UINT32_MAX / 2);
    size_t shift = 0;
    while ((size - 1) >> shift >= 16)
        shift++;
    size_t steps = (size - 1) >> shift; /* 8 to 15 */
    return (SizeClass){8 * shift + steps - 8, (steps + 1) << shift};
}

size_t pool_capacity(size_t size)
{
    return class_of(size).capacity;
}

void *pool_take(Pool *pool, size_t size)
{
    SizeClass class_ = class_of(size);
    lock_take(&pool->lock);
    PoolBlock *block = pool->blocks[class_.index];
    if (block) {
        pool->blocks[class_.index] = block->next;
        pool->held -= class_.capacity;
    }
    lock_release(&pool->lock);
    return block;
}

void pool_give(Pool *pool, void *block, size_t size)
{
    SizeClass class_ = class_of(size);
    lock_take(&pool->lock);
    bool fits = class_.capacity <= pool->bound - pool->held;
    if (fits) {
        ((PoolBlock *)block)->next = pool->blocks[class_.index];
        pool->blocks[class_.index] = block;
        pool->held += class_.capacity;
    }
    lock_release(&pool->lock);
    if (!fits)
        free(block);
}

size_t pool_held(Pool *pool)
{
    lock_take(&pool->lock);
    size_t held = pool->held;
    lock_release(&pool->lock);
    return held;
}

void pool_empty(Pool *pool)
{
    for (size_t index = 0; index < POOL_CLASS_COUNT; index++) {
        while (pool->blocks[index]) {
            PoolBlock *block = pool->blocks[index];
            pool->blocks[index] = block->next;
            free(block);
        }
    }
    pool->held = 0;
}
