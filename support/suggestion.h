/* Picks the known word that a mistyped one most likely meant. */
#ifndef SHC_SUPPORT_SUGGESTION_H
#define SHC_SUPPORT_SUGGESTION_H

#include "support/attributes.h"

/* Start with `Suggestion suggestion = {.typed = word};`. */
typedef struct Suggestion {
    const char *typed;
    const char *best; /* NULL until a candidate is near enough */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
