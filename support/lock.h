/* A spin lock, for the few instructions in which threads that share a session change its tables. It needs no library
   beyond C's. A zeroed lock is free. */
#ifndef SHC_SUPPORT_LOCK_H
#define SHC_SUPPORT_LOCK_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct Lock {
    atomic_bool is_taken;
} Lock;

static inline void lock_take(Lock *lock)
{
    while (atomic_exchange_explicit(&lock->is_taken, true, memory_order_acquire))
        while (atomic_load_explicit(&lock->is_taken, memory_order_relaxed))
            continue;
}

static inline void lock_release(Lock *lock)
{
    atomic_store_explicit(&lock->is_taken, false, memory_order_release);
}

#endif
