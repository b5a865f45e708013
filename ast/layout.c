/* Sizes, offsets and location counts, under the rules of GLSL, of glslang's HLSL and of DXC. */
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
    BufferLayout chosen = settings->hlsl.layout;
    LayoutRules rules = {
        .packing = block->packing,
        .row_major = block->matrix == MATRIX_ROW_MAJOR,
        .relaxed = (settings->hlsl.offsets || settings->language == LANGUAGE_HLSL) && chosen != LAYOUT_GL,
        .dxc = settings->hlsl.dxc,
        .direct3d = chosen == LAYOUT_DX,
    };
    if (chosen == LAYOUT_SCALAR || (chosen == LAYOUT_DX && !is_std140(rules)))
        rules.packing = PACKING_SCALAR;
    return rules;
}

static bool has_registers(LayoutRules rules)
{
    return rules.direct3d && is_std140(rules);
}

LayoutRules layout_rules_within(LayoutRules outer, const Member *member)
{
    if (member->qualifiers->matrix)
        outer.row_major = member->qualifiers->matrix == MATRIX_ROW_MAJOR;
    return outer;
}

static Footprint vector_footprint(Scalar scalar, uint32_t count, LayoutRules rules)
{
    uint32_t size = MAX(scalar_bits(scalar) / 8, 1);
    uint32_t aligned_count = rules.packing == PACKING_SCALAR || has_registers(rules) ? 1
                             : count > 2                                             ? 4
                                                                                     : MAX(count, 1);
    return (Footprint){.size = (uint64_t)size * count, .alignment = size * aligned_count};
}

static Footprint array_footprint(Footprint element, uint32_t count, LayoutRules rules)
{
    uint32_t alignment = is_std140(rules) ? MAX(element.alignment, VEC4_ALIGNMENT) : element.alignment;
    uint64_t stride = align_up(MAX(element.size, rules.dxc ? 1 : 0), alignment);
    uint64_t last = rules.packing == PACKING_SCALAR || has_registers(rules) ? element.size : stride;
    return (Footprint){.size = times(stride, MAX(count, 1) - 1) + last, .alignment = alignment, .stride = stride};
}

/* The components of each vector that a matrix is stored as. */
static uint32_t stored_length(const Type *matrix, LayoutRules rules)
{
    return rules.row_major ? matrix->columns : matrix->rows;
}

/* glslang counts a matrix that is stored as one vector; DXC any with one row or column, outside registers. */
bool layout_lies_as_vector(const Type *type, LayoutRules rules)
{
    if (type->kind != TYPE_MATRIX)
        return type->kind == TYPE_VECTOR;
    if (rules.dxc && !has_registers(rules))
        return type->rows == 1 || type->columns == 1;
    return (rules.row_major ? type->rows : type->columns) == 1;
}

static bool straddles(uint64_t offset, uint64_t size)
{
    if (size > VEC4_ALIGNMENT)
        return offset % VEC4_ALIGNMENT != 0;
    return offset / VEC4_ALIGNMENT != (offset + size - 1) / VEC4_ALIGNMENT;
}

/* As Direct3D does, glslang lets a member follow in the last register of a matrix or an array, though not of structs.
   It takes that register to hold four components of any width, which would make doubles overlap. */
static uint64_t reusable_padding(const Type *type, LayoutRules rules)
{
    const Type *inner = type_innermost(type);
    if (!type_is_numeric(inner) || (inner == type && type->kind != TYPE_MATRIX))
        return 0;
    uint64_t width = scalar_bits(inner->scalar) / 8;
    uint64_t length = inner->kind == TYPE_MATRIX ? stored_length(inner, rules) : inner->rows;
    return MIN(width * (MAX_COMPONENTS - length), align_up(width * length, VEC4_ALIGNMENT) - (width * length));
}

/* The first offset from `from` on that suits the member. `rules` are those within it. */
static uint64_t next_fit(const Member *member, Footprint part, LayoutRules rules, uint64_t from)
{
    const Type *type = member->type;
    bool is_vector = layout_lies_as_vector(type, rules) && rules.packing != PACKING_SCALAR;
    if (is_vector && rules.relaxed && scalar_bits(type->scalar) <= 32)
        part.alignment = scalar_bits(type->scalar) / 8;
    uint64_t offset = align_up(from, MAX(part.alignment, member->qualifiers->layout[LAYOUT_ALIGN]));
    return is_vector && straddles(offset, part.size) ? align_up(offset, VEC4_ALIGNMENT) : offset;
}

/* Places a member whose footprint is known. */
static uint64_t place(const Member *member, Footprint part, LayoutRules rules, uint64_t *end)
{
    const Qualifiers *own = member->qualifiers;
    if (rules.relaxed && !rules.dxc && is_std140(rules))
        part.size -= reusable_padding(member->type, rules);
    bool is_stated = layout_has(own, LAYOUT_OFFSET);
    uint64_t offset = is_stated ? own->layout[LAYOUT_OFFSET] : *end;
    /* glslang moves a misaligned packoffset up. */
    if (!is_stated || layout_has(own, LAYOUT_ALIGN) || (rules.relaxed && !rules.dxc))
        offset = next_fit(member, part, rules, offset);
    *end = MIN(offset + part.size, TOO_LARGE);
    return offset;
}

/* The structs that were measured last, which keeps the time linear where each level holds the one before it twice. */
enum { REMEMBERED = 16 };

typedef struct Measured {
    struct {
        const Record *record;
        bool row_major;
        Footprint footprint;
    } recent[REMEMBERED];
    uint32_t count;
} Measured;

static Footprint measure(const Type *type, LayoutRules rules, Measured *measured);

/* glslang places the members of a nested struct by the plain rules when it sizes that struct. */
static Footprint record_footprint(const Record *record, LayoutRules rules, Measured *measured)
{
    Footprint whole = {.alignment = is_std140(rules) ? VEC4_ALIGNMENT : 1};
    uint64_t end = 0;
    vector_each (i, &record->members) {
        const Member *member = &record->members.items[i];
        LayoutRules within = layout_rules_within(rules, member);
        Footprint part = measure(member->type, within, measured);
        whole.alignment = MAX(whole.alignment, part.alignment);
        if (rules.dxc || (rules.relaxed && layout_has(member->qualifiers, LAYOUT_OFFSET)))
            place(member, part, within, &end);
        else
            end = align_up(end, part.alignment) + part.size;
        whole.size = MAX(whole.size, end);
        if (whole.size > UINT32_MAX)
            return (Footprint){.size = TOO_LARGE, .alignment = whole.alignment};
    }
    if (rules.dxc ? !has_registers(rules) : rules.packing != PACKING_SCALAR)
        whole.size = align_up(whole.size, whole.alignment);
    return whole;
}

static Footprint remembered_footprint(const Record *record, LayoutRules rules, Measured *measured)
{
    for (uint32_t i = 0; i < MIN(measured->count, REMEMBERED); i++) {
        if (measured->recent[i].record == record && measured->recent[i].row_major == rules.row_major)
            return measured->recent[i].footprint;
    }
    Footprint footprint = record_footprint(record, rules, measured);
    uint32_t slot = measured->count++ % REMEMBERED;
    measured->recent[slot].record = record;
    measured->recent[slot].row_major = rules.row_major;
    measured->recent[slot].footprint = footprint;
    return footprint;
}

static Footprint matrix_footprint(const Type *type, LayoutRules rules)
{
    uint32_t count = (uint32_t)type->rows * type->columns;
    uint32_t length = stored_length(type, rules);
    Footprint part = vector_footprint(type->scalar, length, rules);
    if (!rules.dxc || !layout_lies_as_vector(type, rules))
        return array_footprint(part, count / length, rules);
    Footprint whole = vector_footprint(type->scalar, count, rules);
    whole.stride = align_up(part.size, part.alignment);
    return whole;
}

static Footprint measure(const Type *type, LayoutRules rules, Measured *measured)
{
    switch (type->kind) {
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_LONG_VECTOR:
        return vector_footprint(type->scalar, type_part_count(type), rules);
    case TYPE_MATRIX:
        return matrix_footprint(type, rules);
    case TYPE_ARRAY:
        return array_footprint(measure(type->element, rules, measured), type->extent->size, rules);
    case TYPE_STRUCT:
    case TYPE_BLOCK:
        return remembered_footprint(type->record, rules, measured);
    case TYPE_SPIRV:
        if (type->parameters->spirv_alignment)
            return (Footprint){.size = type->parameters->spirv_size, .alignment = type->parameters->spirv_alignment};
        return (Footprint){.size = 4, .alignment = 4};
    case TYPE_REFERENCE:
    case TYPE_IMAGE:
        return (Footprint){.size = REFERENCE_SIZE, .alignment = REFERENCE_SIZE};
    default:
        return (Footprint){.size = 4, .alignment = 4};
    }
}

Footprint layout_footprint(const Type *type, LayoutRules rules)
{
    Measured measured;
    measured.count = 0;
    return measure(type, rules, &measured);
}

uint64_t layout_place_member(const Member *member, LayoutRules outer, uint64_t *end)
{
    LayoutRules rules = layout_rules_within(outer, member);
    Footprint part = layout_footprint(member->type, rules);
    /* glslang lays out $Global, whose members alone are uniforms with no packing, by std140 proper. */
    if (!rules.dxc && member->qualifiers->storage == STORAGE_UNIFORM && member->qualifiers->packing == PACKING_NONE)
        rules.relaxed = false;
    return place(member, part, rules, end);
}

uint64_t layout_next_fit(const Member *member, LayoutRules outer, uint64_t from)
{
    Qualifiers unplaced = *member->qualifiers;
    layout_clear(&unplaced, LAYOUT_OFFSET);
    Member natural = *member;
    natural.qualifiers = &unplaced;
    return layout_place_member(&natural, outer, &from);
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
