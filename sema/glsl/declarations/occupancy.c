/* Keeps declarations from overlapping: in locations, in transform feedback buffers and in atomic counter buffers. */
#include "ast/layout.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"

typedef struct OccupiedRange {
    uint64_t start;
    uint64_t end;
    uint64_t tag; /* what all that share a location must agree on */
} OccupiedRange;

/* Disjoint, and in order. */
typedef VECTOR(OccupiedRange) Ranges;

enum { SPACE_XFB = STORAGE_COUNT, SPACE_COUNTERS };

static Ranges *ranges_of(Glsl *glsl, uint32_t space, uint32_t part)
{
    MapValue *slot = map_slot(glsl->arena, &glsl->declarations->occupied, (uint64_t)space << 32 | part);
    if (!slot->pointer)
        slot->pointer = arena_new(glsl->arena, Ranges);
    return slot->pointer;
}

static uint32_t first_ending_after(const Ranges *ranges, uint64_t position)
{
    uint32_t low = 0;
    uint32_t high = ranges->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges->items[middle].end > position)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Adds the range, or else returns false and moves its start to the first position that is taken. */
static bool claim(Glsl *glsl, Ranges *ranges, OccupiedRange *range)
{
    uint32_t index = first_ending_after(ranges, range->start);
    if (index < ranges->count && ranges->items[index].start < range->end) {
        range->start = MAX(range->start, ranges->items[index].start);
        return false;
    }
    if (range->start < range->end)
        vector_insert(glsl->arena, ranges, index, *range);
    return true;
}

static bool agrees(const Ranges *ranges, OccupiedRange range)
{
    for (uint32_t index = first_ending_after(ranges, range.start);
         index < ranges->count && ranges->items[index].start < range.end; index++)
        if (ranges->items[index].tag != range.tag)
            return false;
    return true;
}

/* Incoming and outgoing ray data share their locations. */
static uint32_t location_space(Storage storage)
{
    if (storage == STORAGE_PAYLOAD_IN)
        return STORAGE_PAYLOAD;
    if (storage == STORAGE_CALLABLE_DATA_IN)
        return STORAGE_CALLABLE_DATA;
    return storage;
}

static uint64_t location_count(const Glsl *glsl, const Draft *draft)
{
    const Type *type = draft->type;
    if (storage_is_varying(draft->qualifiers.storage)) {
        if (type->kind == TYPE_ARRAY && layout_is_arrayed_io(&draft->qualifiers, glsl->stage))
            type = type->element;
        return layout_location_count(type, &draft->qualifiers, glsl_for_vulkan(glsl) ? STAGE_COUNT : glsl->stage);
    }
    bool counts_elements =
        storage_is_memory(draft->qualifiers.storage) || draft->qualifiers.storage == STORAGE_TILE_IMAGE;
    return counts_elements ? glsl_element_count(type) : 1;
}

enum { COMPONENTS = 4 };

/* A tile image reads the fragment output of its location, so the two have one basic type. */
static void check_tile_alias(Glsl *glsl, const Draft *draft, OccupiedRange range)
{
    Storage storage = draft->qualifiers.storage;
    if (storage != STORAGE_TILE_IMAGE && (storage != STORAGE_OUTPUT || glsl->stage != STAGE_FRAGMENT))
        return;
    const Ranges *others = ranges_of(glsl, storage == STORAGE_OUTPUT ? STORAGE_TILE_IMAGE : STORAGE_OUTPUT, 0);
    draft_forbid(glsl, draft, !agrees(others, range),
                 "a tile image and the output of its location must have the same basic type");
}

/* `components` has a bit for each that the range takes. */
static bool claim_components(Glsl *glsl, const Draft *draft, OccupiedRange range, uint32_t components)
{
    uint32_t space = location_space(draft->qualifiers.storage);
    uint32_t first = draft->qualifiers.layout[LAYOUT_INDEX] * COMPONENTS;
    bool is_alike = true;
    for (uint32_t component = 0; component < COMPONENTS; component++) {
        Ranges *ranges = ranges_of(glsl, space, first + component);
        if (!(components >> component & 1)) {
            is_alike = is_alike && agrees(ranges, range);
        } else if (!claim(glsl, ranges, &range)) {
            report_error(glsl->context, draft->at, draft->name->text, "location %u is already in use",
                         (uint32_t)range.start);
            return false;
        }
    }
    return !draft_forbid(glsl, draft, !is_alike,
                         "variables that share a location must have the same basic type and interpolation");
}

void glsl_claim_locations(Glsl *glsl, const Draft *draft)
{
    const Qualifiers *qualifiers = &draft->qualifiers;
    const Type *type = type_innermost(draft->type);
    Storage storage = qualifiers->storage;
    bool may_alias =
        storage == STORAGE_INPUT && glsl->stage == STAGE_VERTEX && !glsl_is_es(glsl) && !glsl_for_vulkan(glsl);
    if (may_alias || storage == STORAGE_SPIRV || storage < STORAGE_INPUT)
        return;
    uint64_t interpolation = qualifiers->flags & (QUAL_CENTROID | QUAL_SMOOTH | QUAL_FLAT | QUAL_SAMPLE | QUAL_PATCH);
    OccupiedRange range = {.start = qualifiers->layout[LAYOUT_LOCATION],
                           .tag = interpolation << 8 | scalar_bits(type->scalar) << 1 | scalar_is_float(type->scalar)};
    range.end = range.start + location_count(glsl, draft);
    check_tile_alias(glsl, draft, range);
    uint32_t width = COMPONENTS;
    if (storage_is_varying(storage) && (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR))
        width = type->rows * (scalar_bits(type->scalar) == 64 ? 2 : 1);
    if (width > COMPONENTS && range.end == range.start + 2) {
        /* A dvec3 leaves half of its second location free. */
        OccupiedRange second = {range.start + 1, range.end, range.tag};
        range.end--;
        if (claim_components(glsl, draft, range, (1U << COMPONENTS) - 1))
            claim_components(glsl, draft, second, (1U << (width - COMPONENTS)) - 1);
        return;
    }
    claim_components(glsl, draft, range, ((1U << width) - 1) << qualifiers->layout[LAYOUT_COMPONENT]);
}

void glsl_claim_xfb(Glsl *glsl, const Draft *draft)
{
    assert(layout_has(&draft->qualifiers, LAYOUT_XFB_BUFFER) && layout_has(&draft->qualifiers, LAYOUT_XFB_OFFSET));
    uint32_t buffer = draft->qualifiers.layout[LAYOUT_XFB_BUFFER];
    uint32_t offset = draft->qualifiers.layout[LAYOUT_XFB_OFFSET];
    if (draft_forbid(glsl, draft, type_is_unsized(draft->type), "an unsized array cannot have an xfb_offset"))
        return;
    Footprint footprint = layout_xfb_footprint(draft->type);
    OccupiedRange range = {.start = offset, .end = offset + MIN(footprint.size, UINT32_MAX)};
    if (!claim(glsl, ranges_of(glsl, SPACE_XFB, buffer), &range))
        report_error(glsl->context, draft->at, draft->name->text,
                     "offset %u of transform feedback buffer %u is already in use", (uint32_t)range.start, buffer);
    if (footprint.alignment && offset % footprint.alignment != 0)
        report_error(glsl->context, draft->at, draft->name->text, "its xfb_offset must be a multiple of %u",
                     footprint.alignment);
}

void glsl_claim_counter(Glsl *glsl, Draft *draft)
{
    enum { COUNTER_SIZE = 4 };
    Qualifiers *qualifiers = &draft->qualifiers;
    uint32_t binding = qualifiers->layout[LAYOUT_BINDING];
    if (type_innermost(draft->type)->kind != TYPE_ATOMIC_COUNTER || !layout_has(qualifiers, LAYOUT_BINDING) ||
        (int64_t)binding >= glsl_resources(glsl)->MaxAtomicCounterBindings)
        return;
    uint64_t *next = &map_slot(glsl->arena, &glsl->declarations->counter_offsets, binding)->number;
    OccupiedRange range = {.start = layout_has(qualifiers, LAYOUT_OFFSET) ? qualifiers->layout[LAYOUT_OFFSET] : *next};
    draft_forbid(glsl, draft, range.start % COUNTER_SIZE != 0, "an atomic counter's offset must be a multiple of 4");
    draft_forbid(glsl, draft, type_is_unsized(draft->type), "an array of atomic counters needs a size");
    layout_set(qualifiers, LAYOUT_OFFSET, (uint32_t)range.start);
    *next = range.end = range.start + COUNTER_SIZE * location_count(glsl, draft);
    if (!claim(glsl, ranges_of(glsl, SPACE_COUNTERS, binding), &range))
        report_error(glsl->context, draft->at, draft->name->text, "another atomic counter is at offset %u",
                     (uint32_t)range.start);
}
