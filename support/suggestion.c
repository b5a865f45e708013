#include "support/suggestion.h"

#include <string.h>

enum { LONGEST_WORD = 63 };

/* Insertions, deletions, substitutions and swaps of neighbours each cost one. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
    uint8_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= to_length; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= from_length; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= to_length; j++) {
            int cost = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost = MIN(cost, two_above[j - 2] + 1);
            row[j] = (uint8_t)cost;
        }
    }
    return rows[from_length % 3][to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t typed_length = strlen(suggestion->typed), length = strlen(candidate);
    size_t allowed = typed_length / 3;
    if (MAX(typed_length, length) > LONGEST_WORD || MAX(typed_length, length) - MIN(typed_length, length) > allowed)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    if (distance == 0 || distance > allowed)
        return;
    /* Ties go by spelling, so that the order of the candidates does not matter. */
    if (!suggestion->best || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
