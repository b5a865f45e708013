#include "sema/hlsl/language/pattern_index.h"

/* A place is the numbers of the parts that lead to it, each plus one, a byte for each from the lowest on. */
enum { STEP_BITS = 8, LAST_STEP = 255, MOST_STEPS = 6, FEW_ITEMS = 4 };

typedef struct Anchor {
    uint64_t place;
    const SourceType *term; /* what must be there, or a SOURCE_TEMPLATE for any instance of it */
    uint32_t crowd;         /* how many items it has already */
} Anchor;

static SourceHead bucket_head(const PatternIndex *index, uint64_t place)
{
    return (SourceHead){SOURCE_LIST, index, (int64_t)place};
}

static const IndexedItems *find_bucket(Hlsl *hlsl, const PatternIndex *index, uint64_t place, const SourceType *term)
{
    const SourceType *key = source_find(hlsl, bucket_head(index, place), &term, 1);
    return key ? key->facts->meaning : NULL;
}

static void consider(Hlsl *hlsl, const PatternIndex *index, Anchor *best, uint64_t place, const SourceType *term)
{
    const IndexedItems *bucket = find_bucket(hlsl, index, place, term);
    uint32_t crowd = bucket ? bucket->count : 0;
    if (!best->term || crowd < best->crowd)
        *best = (Anchor){place, term, crowd};
}

/* It stays out of an array's element and of const, which deduction moves through one another. */
static void find_anchor(Hlsl *hlsl, const PatternIndex *index, Anchor *best, const SourceType *pattern, uint64_t place,
                        uint32_t steps)
{
    if (!pattern->is_dependent) {
        consider(hlsl, index, best, place, pattern);
        return;
    }
    if (pattern->kind == SOURCE_INSTANCE)
        consider(hlsl, index, best, place, source_leaf(hlsl, SOURCE_TEMPLATE, pattern->head, 0));
    bool is_rigid =
        pattern->kind != SOURCE_CONST && pattern->kind != SOURCE_DEPENDENT && pattern->kind != SOURCE_APPLIED;
    uint32_t count = is_rigid && steps < MOST_STEPS ? MIN(pattern->count, LAST_STEP) : 0;
    for (uint32_t part = pattern->kind == SOURCE_ARRAY; part < count; part++)
        find_anchor(hlsl, index, best, pattern->parts[part], place | (uint64_t)(part + 1) << (steps * STEP_BITS),
                    steps + 1);
}

static void add_place(Hlsl *hlsl, PatternIndex *index, uint64_t place)
{
    vector_each (each, &index->places)
        if (index->places.items[each] == place)
            return;
    vector_push(hlsl->arena, &index->places, place);
}

void pattern_index_add(Hlsl *hlsl, PatternIndex *index, const SourceType *const *patterns, uint32_t count, void *item)
{
    Anchor anchor = {0};
    for (uint32_t position = 0; index->unanchored.count >= FEW_ITEMS && position < MIN(count, LAST_STEP); position++)
        if (patterns[position])
            find_anchor(hlsl, index, &anchor, patterns[position], position + 1, 1);
    IndexedItems *bucket = &index->unanchored;
    if (anchor.term) {
        SourceFacts *facts = source_facts(hlsl, source_term(hlsl, bucket_head(index, anchor.place), &anchor.term, 1));
        if (!facts->meaning)
            facts->meaning = arena_new(hlsl->arena, IndexedItems);
        bucket = facts->meaning;
        add_place(hlsl, index, anchor.place);
    }
    vector_push(hlsl->arena, bucket, item);
}

static void append_items(Hlsl *hlsl, const IndexedItems *items, IndexedItems *found)
{
    for (uint32_t each = 0; items && each < items->count; each++)
        vector_push(&hlsl->context->scratch, found, items->items[each]);
}

/* NULL if the term has no such place. */
static const SourceType *term_at(const SourceType *term, uint64_t place)
{
    for (; term && place; place >>= STEP_BITS) {
        uint32_t part = (place & LAST_STEP) - 1;
        term = source_unqualified(term);
        term = part < term->count ? term->parts[part] : NULL;
    }
    return term;
}

void pattern_index_find_at(Hlsl *hlsl, const PatternIndex *index, uint32_t position, const SourceType *argument,
                           IndexedItems *found)
{
    vector_each (each, &index->places) {
        uint64_t place = index->places.items[each];
        const SourceType *term = (place & LAST_STEP) == position + 1 ? term_at(argument, place >> STEP_BITS) : NULL;
        if (term)
            append_items(hlsl, find_bucket(hlsl, index, place, term), found);
        if (term && term->kind == SOURCE_INSTANCE)
            append_items(hlsl, find_bucket(hlsl, index, place, source_leaf(hlsl, SOURCE_TEMPLATE, term->head, 0)),
                         found);
    }
}

void pattern_index_find(Hlsl *hlsl, const PatternIndex *index, const SourceType *const *arguments, uint32_t count,
                        IndexedItems *found)
{
    append_items(hlsl, &index->unanchored, found);
    for (uint32_t position = 0; position < count; position++)
        pattern_index_find_at(hlsl, index, position, arguments[position], found);
}
