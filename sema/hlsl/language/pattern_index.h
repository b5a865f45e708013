/* Finds, among the patterns of many specializations or overloads, the few that could fit given arguments, so that
   choosing one does not take time in proportion to their number.

   Each item is filed under one anchor: a place in its pattern that only one term or template can fill, such as the 7
   of S<Tag<7>, T>. A search looks at each place that has anchors. */
#ifndef SHC_SEMA_HLSL_LANGUAGE_PATTERN_INDEX_H
#define SHC_SEMA_HLSL_LANGUAGE_PATTERN_INDEX_H

#include "sema/hlsl/hlsl.h"

typedef VECTOR(void *) IndexedItems;

/* A zeroed one is empty. */
typedef struct PatternIndex {
    IndexedItems unanchored;
    VECTOR(uint64_t) places;
} PatternIndex;

/* A NULL among the patterns fits anything. */
void pattern_index_add(Hlsl *hlsl, PatternIndex *index, const SourceType *const *patterns, uint32_t count, void *item);
/* Appends to `found`, in the scratch arena, all the items that may fit. */
void pattern_index_find(Hlsl *hlsl, const PatternIndex *index, const SourceType *const *arguments, uint32_t count,
                        IndexedItems *found);
/* Appends those that are anchored within one of the arguments, for a term that it may be converted to. */
void pattern_index_find_at(Hlsl *hlsl, const PatternIndex *index, uint32_t position, const SourceType *argument,
                           IndexedItems *found);

#endif
