/* Finds an intrinsic or a method by name, through a hash index of the tables that is built once a shader has
   made enough calls to repay it. */
#include "sema/hlsl/intrinsics/call.h"

#include "support/suggestion.h"

static const Intrinsic *const function_tables[] = {
    math_intrinsics,           matrix_intrinsics,  bit_intrinsics,    stage_intrinsics,
    atomic_intrinsics,         wave_intrinsics,    ray_intrinsics,    pointer_intrinsics,
    legacy_texture_intrinsics, barrier_intrinsics, vulkan_intrinsics, NULL,
};

static const Intrinsic *const method_tables[] = {
    texture_methods, buffer_methods,    byte_buffer_methods, atomic_methods,
    stream_methods,  ray_query_methods, pointer_methods,     NULL,
};

enum { BUCKET_COUNT = 128, LOOKUPS_WITHOUT_INDEX = 8 };

typedef struct IndexedRow {
    const Intrinsic *row;
    const struct IndexedRow *next; /* an earlier row of the tables */
} IndexedRow;

struct IntrinsicIndex {
    const IndexedRow *buckets[BUCKET_COUNT];
};

/* Reads two characters only, since each compile that builds the index pays for every row. */
static uint32_t bucket_of(const char *name, uint32_t length)
{
    assert(length > 0);
    return ((uint32_t)name[0] * 31 + (uint32_t)name[length - 1] * 7 + length * 17) % BUCKET_COUNT;
}

static NOINLINE const IntrinsicIndex *build_index_of(Arena *arena, const Intrinsic *const *tables)
{
    IntrinsicIndex *index = arena_new(arena, IntrinsicIndex);
    for (const Intrinsic *const *table = tables; *table; table++) {
        for (const Intrinsic *row = *table; row->name; row++) {
            const IndexedRow **bucket = &index->buckets[bucket_of(row->name, row->name_length)];
            IndexedRow *entry = arena_new(arena, IndexedRow);
            *entry = (IndexedRow){row, *bucket};
            *bucket = entry;
        }
    }
    return index;
}

bool intrinsic_is(const Intrinsic *row, const Name *name)
{
    return row->name_length == name->length && memcmp(row->name, name->text, name->length) == 0;
}

static const Intrinsic *scan_tables(const Intrinsic *const *tables, const Name *name, Object object)
{
    for (const Intrinsic *const *table = tables; *table; table++)
        for (const Intrinsic *row = *table; row->name_length; row++)
            if (row->name_length == name->length && row->name[0] == name->text[0] &&
                (row->objects & object) == object && intrinsic_is(row, name))
                return row;
    return NULL;
}

static const Intrinsic *search(Hlsl *hlsl, const Name *name, Object object)
{
    if (!name->length)
        return NULL;
    const IntrinsicIndex **index = object ? &hlsl->intrinsics->methods : &hlsl->intrinsics->functions;
    const Intrinsic *const *tables = object ? method_tables : function_tables;
    if (!*index && hlsl->intrinsics->lookup_count++ < LOOKUPS_WITHOUT_INDEX)
        return scan_tables(tables, name, object);
    if (!*index)
        *index = build_index_of(hlsl->arena, tables);
    const Intrinsic *first = NULL;
    list_each (const IndexedRow, entry, (*index)->buckets[bucket_of(name->text, name->length)])
        if ((entry->row->objects & object) == object && intrinsic_is(entry->row, name))
            first = entry->row;
    return first;
}

const Intrinsic *intrinsic_find(Hlsl *hlsl, const Name *name, Object object)
{
    if (object)
        return search(hlsl, name, object);
    MapValue *known = map_slot(hlsl->arena, &hlsl->intrinsics->named, map_key(name));
    if (!known->constant)
        known->constant = search(hlsl, name, object);
    return known->constant;
}

const char *intrinsic_nearest_method(const char *typed, Object object)
{
    Suggestion suggestion = {.typed = typed};
    for (const Intrinsic *const *table = method_tables; *table; table++)
        for (const Intrinsic *row = *table; row->name; row++)
            if (row->objects & object)
                suggestion_consider(&suggestion, row->name);
    return suggestion.best;
}

void intrinsic_list(Vocabulary *vocabulary, Object object)
{
    for (const Intrinsic *const *table = object ? method_tables : function_tables; *table; table++)
        for (const Intrinsic *row = *table; row->name; row++)
            if ((row->objects & object) == object && row->expand != expand_unsupported &&
                vocabulary_wants(vocabulary, row->name))
                vocabulary_add(vocabulary, TERM_FUNCTION, row->name,
                               intrinsic_prototype(vocabulary->arena, row, vocabulary->object));
}
