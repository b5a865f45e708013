#include "ast/layout.h"

enum { VEC4_ALIGNMENT = 16, REFERENCE_SIZE = 8 };
#define TOO_LARGE (UINT64_C(1) << 62)

static uint64_t align_up(uint64_t offset, uint32_t alignment)
{
    return MIN((offset + alignment - 1) / alignment * alignment, TOO_LARGE);
}

static uint64_t times(uint64_t size, uint32_t count)
{
    return count && size > TOO_LARGE / count ? TOO_LARGE : size * count;
}

static bool is_std140(LayoutRules rules)
{
    return rules.packing != PACKING_STD430 && rules.packing != PACKING_SCALAR;
}

LayoutRules layout_rules(const Settings *settings, const Qualifiers *block)
{
    return (LayoutRules){
        .packing = block->packing,
        .row_major = block->matrix == MATRIX_ROW_MAJOR,
        .relaxed = settings->hlsl.offsets || settings->language == LANGUAGE_HLSL,
    };
}

LayoutRules layout_rules_within(LayoutRules outer, const Member *member)
{
    if (member->qualifiers->matrix)
        outer.row_major = member->qualifiers->matrix == MATRIX_ROW_MAJOR;
    return outer;
}

static Footprint vector_footprint(Scalar scalar, uint32_t count, LayoutRules rules)
{
    uint32_t size = scalar_bits(scalar) / 8;
    uint32_t aligned_count = rules.packing == PACKING_SCALAR ? 1 : count > 2 ? 4 : MAX(count, 1);
    return (Footprint){.size = (uint64_t)size * count, .alignment = size * aligned_count};
}

static Footprint array_footprint(Footprint element, uint32_t count, LayoutRules rules)
{
    uint32_t alignment = is_std140(rules) ? MAX(element.alignment, VEC4_ALIGNMENT) : element.alignment;
    uint64_t stride = align_up(element.size, alignment);
    uint64_t last = rules.packing == PACKING_SCALAR ? element.size : stride;
    return (Footprint){.size = times(stride, MAX(count, 1) - 1) + last, .alignment = alignment, .stride = stride};
}

/* glslang places the members of a nested struct by the plain rules when it sizes that struct. */
static Footprint record_footprint(const Record *record, LayoutRules rules)
{
    Footprint whole = {.alignment = is_std140(rules) ? VEC4_ALIGNMENT : 1};
    const Type *previous = NULL;
    Footprint part = {0};
    vector_each (i, &record->members) {
        const Member *member = &record->members.items[i];
        if (member->type != previous || member->qualifiers->matrix)
            part = layout_footprint(member->type, layout_rules_within(rules, member));
        previous = member->qualifiers->matrix ? NULL : member->type;
        whole.alignment = MAX(whole.alignment, part.alignment);
        whole.size = align_up(whole.size, part.alignment) + part.size;
        if (whole.size > UINT32_MAX)
            return (Footprint){.size = TOO_LARGE, .alignment = whole.alignment};
    }
    if (rules.packing != PACKING_SCALAR)
        whole.size = align_up(whole.size, whole.alignment);
    return whole;
}

Footprint layout_footprint(const Type *type, LayoutRules rules)
{
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_LONG_VECTOR:
        return vector_footprint(type->scalar, type_part_count(type), rules);
    case TYPE_MATRIX:
        return array_footprint(vector_footprint(type->scalar, rules.row_major ? type->columns : type->rows, rules),
                               rules.row_major ? type->rows : type->columns, rules);
    case TYPE_ARRAY:
        return array_footprint(layout_footprint(type->element, rules), type->extent->size, rules);
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return record_footprint(type->record, rules);
    case TYPE_REFERENCE:
    case TYPE_IMAGE:
        return (Footprint){.size = REFERENCE_SIZE, .alignment = REFERENCE_SIZE};
    default:
        return (Footprint){.size = 4, .alignment = 4};
    }
}

static bool straddles(uint64_t offset, uint64_t size)
{
    if (size > VEC4_ALIGNMENT)
        return offset % VEC4_ALIGNMENT != 0;
    return offset / VEC4_ALIGNMENT != (offset + size - 1) / VEC4_ALIGNMENT;
}

uint64_t layout_place_member(const Member *member, LayoutRules outer, uint64_t *end)
{
    const Type *type = member->type;
    Footprint part = layout_footprint(type, layout_rules_within(outer, member));
    bool is_vector = type->kind == TYPE_VECTOR && outer.packing != PACKING_SCALAR;
    if (is_vector && outer.relaxed && scalar_bits(type->scalar) <= 32)
        part.alignment = scalar_bits(type->scalar) / 8;
    uint64_t offset = align_up(*end, part.alignment);
    if (is_vector && straddles(offset, part.size))
        offset = align_up(offset, VEC4_ALIGNMENT);
    if (layout_has(member->qualifiers, LAYOUT_OFFSET))
        offset = member->qualifiers->layout[LAYOUT_OFFSET];
    *end = MIN(offset + part.size, TOO_LARGE);
    return offset;
}

bool layout_is_arrayed_io(const Qualifiers *qualifiers, Stage stage)
{
    bool is_input = qualifiers->storage == STORAGE_INPUT, is_output = qualifiers->storage == STORAGE_OUTPUT;
    switch (stage) {
    case STAGE_GEOMETRY:
        return is_input;
    case STAGE_TESS_CONTROL:
        return (is_input || is_output) && !(qualifiers->flags & QUAL_PATCH);
    case STAGE_TESS_EVALUATION:
        return is_input && !(qualifiers->flags & QUAL_PATCH);
    case STAGE_FRAGMENT:
        return is_input && (qualifiers->flags & (QUAL_PER_VERTEX_NV | QUAL_PER_VERTEX_EXT));
    case STAGE_MESH:
        return is_output && !(qualifiers->flags & QUAL_PER_TASK);
    default:
        return false;
    }
}

/* Past this, a count is too large for any use, and is not worked out further. */
enum { MANY_LOCATIONS = 1 << 24 };

static uint32_t count_times(uint32_t count, uint32_t factor)
{
    return (uint32_t)MIN((uint64_t)count * MAX(factor, 1), MANY_LOCATIONS);
}

uint32_t layout_location_count(const Type *type, const Qualifiers *qualifiers, Stage stage)
{
    if (type->kind == TYPE_ARRAY && (qualifiers->flags & QUAL_PER_VIEW))
        return layout_location_count(type->element, qualifiers_plain(qualifiers->storage, PRECISION_NONE), stage);
    if (type->kind == TYPE_ARRAY)
        return count_times(layout_location_count(type->element, qualifiers, stage), type->extent->size);
    if (type_is_record(type)) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < type->record->members.count && count < MANY_LOCATIONS; i++) {
            const Member *member = &type->record->members.items[i];
            count += layout_location_count(member->type, member->qualifiers, stage);
        }
        return count;
    }
    bool is_attribute = stage == STAGE_VERTEX && qualifiers->storage == STORAGE_INPUT;
    bool is_wide = type_is_numeric(type) && scalar_bits(type->scalar) == 64 && type->rows > 2;
    return (is_wide && !is_attribute ? 2 : 1) * (type->kind == TYPE_MATRIX ? type->columns : 1);
}

uint32_t layout_uniform_location_count(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return count_times(layout_uniform_location_count(type->element), type->extent->size);
    if (!type_is_record(type))
        return 1;
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->record->members.count && count < MANY_LOCATIONS; i++)
        count += layout_uniform_location_count(type->record->members.items[i].type);
    return count;
}

Footprint layout_xfb_footprint(const Type *type)
{
    if (type->kind == TYPE_ARRAY) {
        Footprint element = layout_xfb_footprint(type->element);
        return (Footprint){times(element.size, MAX(type->extent->size, 1)), element.alignment, element.size};
    }
    if (!type_is_record(type))
        return vector_footprint(type->scalar, type_scalar_count(type), (LayoutRules){.packing = PACKING_SCALAR});
    Footprint whole = {.alignment = 1};
    for (uint32_t i = 0; i < type->record->members.count && whole.size < MANY_LOCATIONS; i++) {
        Footprint part = layout_xfb_footprint(type->record->members.items[i].type);
        whole.alignment = MAX(whole.alignment, part.alignment);
        whole.size = align_up(whole.size, part.alignment) + part.size;
    }
    whole.size = align_up(whole.size, whole.alignment);
    return whole;
}
