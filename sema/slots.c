/* Taken numbers are kept in a map, each with a link past the run that it is in, so a search skips whole runs. */
#include "sema/slots.h"

static uint64_t slot_key(uint32_t space, uint32_t number)
{
    return ((uint64_t)space + 1) << 32 | number;
}

bool slots_reserve(Slots *slots, uint32_t space, uint32_t first, uint32_t count)
{
    bool were_free = true;
    count = MIN(MIN(count, LONGEST_RUN), UINT32_MAX - first);
    for (uint32_t number = first; number < first + count; number++) {
        MapValue *slot = map_slot(slots->arena, &slots->taken, slot_key(space, number));
        were_free &= slot->number == 0;
        slot->number = MAX(slot->number, first + count);
    }
    return were_free;
}

static uint32_t next_free(Slots *slots, uint32_t space, uint32_t from)
{
    uint32_t number = from;
    for (uint64_t later = 0; (later = map_get(&slots->taken, slot_key(space, number)).number) != 0;)
        number = (uint32_t)later;
    if (number != from)
        map_slot(slots->arena, &slots->taken, slot_key(space, from))->number = number;
    return number;
}

uint32_t slots_take(Slots *slots, uint32_t space, uint32_t from, uint32_t count)
{
    uint32_t first = next_free(slots, space, from);
    for (uint32_t length = 1; length < MIN(count, LONGEST_RUN); length++) {
        if (map_get(&slots->taken, slot_key(space, first + length)).number) {
            first = next_free(slots, space, first + length);
            length = 0;
        }
    }
    slots_reserve(slots, space, first, count);
    return first;
}
