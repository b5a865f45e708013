/* Gives the members of a block their locations and offsets, and the structs in it their layouts. */
#include "ast/layout.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/state.h"
#include "sema/overlap.h"

static void set_member_layout(Glsl *glsl, Member *member, LayoutKey key, uint64_t value)
{
    if (value > INT32_MAX)
        report_fatal(glsl->context, member->at, member->name->text, "lies beyond the limit of a block's size");
    member->qualifiers = qualifiers_with_layout(glsl->arena, member->qualifiers, key, (uint32_t)value);
}

static uint32_t dimension_count(const Type *type)
{
    uint32_t count = 0;
    for (; type->kind == TYPE_ARRAY; type = type->element)
        count++;
    return count;
}

void glsl_assign_locations(Glsl *glsl, Draft *block, Record *record)
{
    Qualifiers *qualifiers = &block->qualifiers;
    uint32_t located = 0;
    vector_each (index, &record->members)
        located += layout_has(record->members.items[index].qualifiers, LAYOUT_LOCATION);
    if (!located || !storage_is_varying(qualifiers->storage))
        return;
    draft_forbid(glsl, block, dimension_count(block->type) > layout_is_arrayed_io(qualifiers, glsl->stage),
                 "the members of an array of blocks cannot have locations");
    if (draft_forbid(glsl, block, located < record->members.count && !layout_has(qualifiers, LAYOUT_LOCATION),
                     "needs a location, since only some of its members have one"))
        return;
    draft_forbid(glsl, block, layout_has(qualifiers, LAYOUT_COMPONENT) || layout_has(qualifiers, LAYOUT_INDEX),
                 "a block cannot have a component or an index");
    uint64_t next = qualifiers->layout[LAYOUT_LOCATION];
    layout_clear(qualifiers, LAYOUT_LOCATION);
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        if (!layout_has(member->qualifiers, LAYOUT_LOCATION))
            set_member_layout(glsl, member, LAYOUT_LOCATION, next);
        next = (uint64_t)member->qualifiers->layout[LAYOUT_LOCATION] +
               layout_location_count(member->type, member->qualifiers, glsl->stage);
    }
}

static uint64_t round_up(uint64_t value, uint64_t alignment)
{
    return alignment ? (value + alignment - 1) / alignment * alignment : value;
}

void glsl_assign_xfb_offsets(Glsl *glsl, Qualifiers *block, Record *record)
{
    if (!layout_has(block, LAYOUT_XFB_BUFFER) || !layout_has(block, LAYOUT_XFB_OFFSET))
        return;
    uint64_t next = block->layout[LAYOUT_XFB_OFFSET];
    layout_clear(block, LAYOUT_XFB_OFFSET);
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        Footprint footprint = layout_xfb_footprint(member->type);
        if (!layout_has(member->qualifiers, LAYOUT_XFB_OFFSET))
            set_member_layout(glsl, member, LAYOUT_XFB_OFFSET, round_up(next, footprint.alignment));
        next = member->qualifiers->layout[LAYOUT_XFB_OFFSET] + MIN(footprint.size, UINT32_MAX);
    }
}

/* Where a member that states its offset starts looking for its place. */
static uint64_t stated_offset(Glsl *glsl, const Member *member, uint32_t alignment, uint64_t end)
{
    uint32_t offset = member->qualifiers->layout[LAYOUT_OFFSET];
    if (alignment && offset % alignment != 0)
        report_error(glsl->context, member->at, member->name->text,
                     "its offset %u is not a multiple of its alignment, %u", offset, alignment);
    /* SPIR-V allows members in any order. */
    if (glsl_for_spirv(glsl))
        return offset;
    glsl_forbid(glsl, offset < end, member->at, member->name->text, "its offset lies within an earlier member");
    return MAX(offset, end);
}

void glsl_assign_offsets(Glsl *glsl, const Qualifiers *block, Record *record)
{
    bool is_memory =
        storage_is_memory(block->storage) || block->storage == STORAGE_SHARED || (block->flags & QUAL_PER_TASK);
    if (!is_memory || !block->packing || block->packing == PACKING_SHARED || block->packing == PACKING_PACKED)
        return;
    LayoutRules rules = {.packing = block->packing, .row_major = block->matrix == MATRIX_ROW_MAJOR};
    uint64_t end = 0;
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        Footprint footprint = layout_footprint(member->type, layout_rules_within(rules, member));
        if (layout_has(member->qualifiers, LAYOUT_OFFSET))
            end = stated_offset(glsl, member, footprint.alignment, end);
        end = round_up(end, MAX(footprint.alignment, member->qualifiers->layout[LAYOUT_ALIGN]));
        set_member_layout(glsl, member, LAYOUT_OFFSET, end);
        /* A later index may lengthen it, so what follows is placed only when the module is made. */
        if (type_is_unsized(member->type) && glsl_for_spirv(glsl))
            return;
        end += MIN(footprint.size, UINT32_MAX);
    }
}

/* Where the packing is only the default, glslang moves a member up from a misaligned offset. */
static void align_stated_offset(Glsl *glsl, Member *member, LayoutRules rules)
{
    uint32_t offset = member->qualifiers->layout[LAYOUT_OFFSET];
    uint64_t aligned = layout_next_fit(member, rules, offset);
    if (aligned == offset)
        return;
    if (glsl_is_pedantic(glsl))
        report_error(glsl->context, member->at, member->name->text,
                     "its offset %u is misaligned; the next that fits is %u", offset, (uint32_t)aligned);
    set_member_layout(glsl, member, LAYOUT_OFFSET, aligned);
}

void glsl_settle_stated_offsets(Glsl *glsl, const Qualifiers *block, Record *record)
{
    LayoutRules rules = layout_rules(glsl->sema.settings, block);
    vector_each (index, &record->members)
        if (layout_has(record->members.items[index].qualifiers, LAYOUT_OFFSET))
            align_stated_offset(glsl, &record->members.items[index], rules);
    report_overlaps(glsl->context, SEVERITY_ERROR, record, rules);
}

static bool takes_matrix_layout(const Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_MATRIX || type->kind == TYPE_STRUCT;
}

static bool takes_packing(const Type *type)
{
    return type->kind == TYPE_ARRAY || takes_matrix_layout(type);
}

static const Type *with_layout(Glsl *glsl, const Type *type, Packing packing, MatrixLayout matrix);

static const Type *copy_struct(Glsl *glsl, const Record *original, Packing packing, MatrixLayout matrix)
{
    Record *record = arena_new(glsl->arena, Record);
    *record = (Record){.name = original->name, .members = original->members, .at = original->at};
    record->members.items =
        arena_duplicate(glsl->arena, original->members.items, original->members.count * sizeof(Member));
    record->members.capacity = record->members.count;
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        if (!takes_packing(member->type))
            continue;
        Qualifiers *qualifiers = arena_clone(glsl->arena, member->qualifiers);
        qualifiers->packing = packing;
        qualifiers->matrix = takes_matrix_layout(member->type) ? matrix : MATRIX_NONE;
        member->qualifiers = qualifiers;
        member->type = with_layout(glsl, member->type, packing, matrix);
    }
    return type_of_record(glsl->arena, TYPE_STRUCT, record);
}

/* glslang's tree shows a block's layout on those members of its structs that the layout affects. It makes one copy of
   a struct for each different result, and each copy is a type of its own in the module. */
static const Type *struct_with_layout(Glsl *glsl, const Type *type, Packing packing, MatrixLayout matrix)
{
    const Record *record = type->record;
    Map *variants = &glsl->declarations->record_variants;
    _Static_assert(PACKING_SCALAR < 8 && MATRIX_COLUMN_MAJOR < 4, "both fit below the address in the key");
    uint64_t key = map_key(record) << 5 | packing << 2 | matrix;
    const Type *variant = map_get(variants, key).constant;
    if (variant)
        return variant;
    Packing shown_packing = PACKING_NONE;
    MatrixLayout shown_matrix = MATRIX_NONE;
    vector_each (index, &record->members) {
        shown_packing = takes_packing(record->members.items[index].type) ? packing : shown_packing;
        shown_matrix = takes_matrix_layout(record->members.items[index].type) ? matrix : shown_matrix;
    }
    if (shown_packing != packing || shown_matrix != matrix)
        variant = struct_with_layout(glsl, type, shown_packing, shown_matrix);
    else
        variant = packing || matrix ? copy_struct(glsl, record, packing, matrix) : type;
    map_slot(glsl->arena, variants, key)->constant = variant;
    return variant;
}

static const Type *with_layout(Glsl *glsl, const Type *type, Packing packing, MatrixLayout matrix)
{
    const Type *innermost = type_innermost(type);
    if (innermost->kind != TYPE_STRUCT || buffer_type_qualifiers(innermost))
        return type;
    return type_with_innermost(glsl->arena, type, struct_with_layout(glsl, innermost, packing, matrix));
}

void glsl_spread_layout(Glsl *glsl, const Qualifiers *block, Record *record)
{
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        member->type = with_layout(glsl, member->type, block->packing, member->qualifiers->matrix);
    }
}
