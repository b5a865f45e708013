/* Blocks of memory that one compile leaves to the next, so that their pages are not faulted in again. Threads may
   share a pool. */
#ifndef SHC_SUPPORT_POOL_H
#define SHC_SUPPORT_POOL_H

#include "support/attributes.h"
#include "support/lock.h"

enum { POOL_CLASS_COUNT = 8 * 32 };

/* Start with `Pool pool = {.bound = bytes};`. */
typedef struct Pool {
    Lock lock;
    size_t bound;
    size_t held;
    struct PoolBlock *blocks[POOL_CLASS_COUNT];
} Pool;

/* Sizes are rounded up to one of eight steps in each power of two. A block that is to be given to a pool has to be
   allocated with this many bytes. */
size_t pool_capacity(size_t size);
/* A block for that size, with any contents; or NULL. */
void *pool_take(Pool *pool, size_t size);
/* Keeps the block, or past the bound frees it. */
void pool_give(Pool *pool, void *block, size_t size);
size_t pool_held(Pool *pool);
void pool_empty(Pool *pool);

#endif
