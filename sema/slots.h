/* Allocates binding and location numbers: tracks which are taken, and finds the first free run. */
#ifndef SHC_SEMA_SLOTS_H
#define SHC_SEMA_SLOTS_H

#include "support/map.h"

/* No device has an array of descriptors or locations this long, and the rest of a longer one is not tracked. */
enum { LONGEST_RUN = 1 << 16 };

/* Which numbers are taken, in any number of separate spaces. Start with `Slots slots = {.arena = arena};`. */
typedef struct Slots {
    Arena *arena;
    Map taken; /* for each taken number, a later one before which none is free */
} Slots;

/* Returns whether they were all free. */
bool slots_reserve(Slots *slots, uint32_t space, uint32_t first, uint32_t count);
/* Reserves the first run of `count` free numbers from `from` on, and returns its start. */
uint32_t slots_take(Slots *slots, uint32_t space, uint32_t from, uint32_t count);

#endif
