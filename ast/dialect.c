/* Finds the state of #extension and #pragma at a location. */
#include "ast/dialect.h"

const DialectState *dialect_at(const Dialect *dialect, Location at)
{
    const DialectState *states = dialect->states.items;
    uint32_t high = dialect->states.count - 1;
    if (at == NO_LOCATION || at >= states[high].from)
        return &states[high];
    uint32_t low = 0;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (states[middle].from <= at)
            low = middle;
        else
            high = middle;
    }
    return &states[low];
}
