/* Growable arrays in an arena. A zeroed vector is empty; growing it moves its items. */
#ifndef SHC_SUPPORT_VECTOR_H
#define SHC_SUPPORT_VECTOR_H

#include "support/arena.h"

#define VECTOR(Element)                                                                                                \
    struct {                                                                                                           \
        Element *items; /* NOLINT(bugprone-macro-parentheses) */                                                       \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }

typedef VECTOR(uint32_t) Words;

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. */
#define vector_reserve(arena, vector, extra)                                                                           \
    (UNLIKELY((size_t)(vector)->count + (extra) > (vector)->capacity)                                                  \
         ? (void)((vector)->items = vector_grow(arena, (vector)->items, &(vector)->capacity,                           \
                                                (size_t)(vector)->count + (extra), sizeof *(vector)->items))           \
         : (void)0)

/* The value must not itself change the vector: compute such a value first. */
#define vector_push(arena, vector, ...)                                                                                \
    (vector_reserve(arena, vector, 1), (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

#define vector_insert(arena, vector, index, ...)                                                                       \
    (vector_reserve(arena, vector, 1),                                                                                 \
     (index) < (vector)->count ? memmove((vector)->items + (index) + 1, (vector)->items + (index),                     \
                                         ((vector)->count - (index)) * sizeof *(vector)->items)                        \
                               : NULL,                                                                                 \
     (vector)->items[index] = (__VA_ARGS__), (void)(vector)->count++)

#define vector_last(vector) ((vector)->items[(vector)->count - 1])
#define vector_pop(vector) ((vector)->items[--(vector)->count])
#define vector_each(index, vector) for (uint32_t index = 0; index < (vector)->count; index++) /* NOLINT */

#endif
