/* Struct and block types with the decorations of their members. A record becomes one SPIR-V struct for each layout
   that it is used in. */
#include "codegen/lower/decorations.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

enum { MAX_STRUCT_DEPTH = 255 }; /* one of SPIR-V's universal limits */

#define INHERITED_FLAGS                                                                                                \
    (QUAL_INVARIANT | QUAL_FLAT | QUAL_CENTROID | QUAL_NOPERSPECTIVE | QUAL_EXPLICIT_INTERPOLATION |                   \
     QUAL_PER_PRIMITIVE | QUAL_PER_VIEW | QUAL_PER_TASK | QUAL_PATCH | QUAL_SAMPLE | QUAL_ANY_MEMORY |                 \
     QUAL_NONUNIFORM)

/* The built-in blocks have members for extensions that the shader may not have asked for. */
bool member_is_emitted(const Lowering *lowering, const Member *member)
{
    if (member->hidden)
        return false;
    if (!member->qualifiers->builtin || lowering_is_hlsl(lowering))
        return true;
    bool is_mesh = lowering->entry->stage == STAGE_MESH;
    switch (member->qualifiers->builtin) {
    case BUILTIN_SECONDARY_POSITION_NV:
    case BUILTIN_SECONDARY_VIEWPORT_MASK_NV:
        return lowering_requested(lowering, GL_NV_stereo_view_rendering);
    case BUILTIN_PRIMITIVE_SHADING_RATE_KHR:
        return !is_mesh || lowering_requested(lowering, GL_EXT_fragment_shading_rate);
    case BUILTIN_VIEWPORT_MASK_NV:
        return is_mesh || lowering_requested(lowering, GL_NV_viewport_array2);
    case BUILTIN_POSITION_PER_VIEW_NV:
    case BUILTIN_VIEWPORT_MASK_PER_VIEW_NV:
        return is_mesh || lowering_requested(lowering, GL_NVX_multiview_per_view_attributes);
    default:
        return true;
    }
}

/* HLSL buffers of one element type have a Record each, for its name, and share their members. */
static uint64_t record_key(const Record *record)
{
    return record->members.count ? map_key(record->members.items) : map_key(record);
}

uint32_t emitted_member_index(const Lowering *lowering, const Type *type, uint32_t index)
{
    if (!lowering->state->member_indices.count)
        return index;
    const uint32_t *indices = map_get(&lowering->state->member_indices, record_key(type->record)).constant;
    return indices ? indices[index] : index;
}

static void note_member_indices(Lowering *lowering, const Record *record)
{
    Arena *arena = lowering->builder->arena;
    uint32_t *indices = arena_array(arena, uint32_t, record->members.count);
    uint32_t next = 0;
    vector_each (at, &record->members) {
        indices[at] = next;
        next += member_is_emitted(lowering, &record->members.items[at]);
    }
    map_slot(arena, &lowering->state->member_indices, record_key(record))->constant = indices;
}

static uint64_t setting_flags(TypeSetting setting)
{
    return setting.qualifiers->flags | setting.inherited;
}

TypeSetting member_setting(const Type *type, uint32_t index, TypeSetting outer)
{
    const Qualifiers *own = type->record->members.items[index].qualifiers;
    return (TypeSetting){
        .qualifiers = own,
        .inherited = setting_flags(outer) & INHERITED_FLAGS,
        .packing = outer.packing,
        .matrix = own->matrix ? own->matrix : outer.matrix,
        .relaxed = outer.relaxed,
        .struct_types = outer.struct_types,
        .in_heap = outer.in_heap,
        .is_last_in_buffer =
            (outer.qualifiers->storage == STORAGE_BUFFER || outer.in_heap) && index + 1 == type->record->members.count,
    };
}

static void decorate_member_layout(Lowering *lowering, Decorated target, const Member *member, TypeSetting outer,
                                   uint64_t *end)
{
    Builder *builder = lowering->builder;
    LayoutRules rules = setting_rules(lowering, outer);
    if (!outer.in_heap || !holds_descriptors(lowering, target.id)) {
        uint32_t offset = checked_size(lowering, layout_place_member(member, rules, end));
        if (!layout_has(member->qualifiers, LAYOUT_XFB_OFFSET))
            decorate_target_with(builder, target, SpvDecorationOffset, offset);
        note_offset(lowering, target.id, target.member, offset);
    }

    const Type *matrix = type_innermost(member->type);
    if (opcode_of(builder, innermost_type_of(builder, part_type(builder, target.id, target.member))) != SpvOpTypeMatrix)
        return;
    rules = layout_rules_within(rules, member);
    uint32_t stride = layout_footprint(matrix, rules).stride;
    decorate_target(builder, target, rules.row_major ? SpvDecorationRowMajor : SpvDecorationColMajor);
    decorate_target_with(builder, target, SpvDecorationMatrixStride, stride);
    note_offset(lowering, target.id, target.member, stride);
}

static void decorate_struct_member(Lowering *lowering, Decorated target, const Type *type, const Member *member,
                                   TypeSetting outer)
{
    Builder *builder = lowering->builder;
    const Qualifiers *own = member->qualifiers;
    Storage storage = outer.qualifiers->storage;
    uint64_t flags = own->flags | (setting_flags(outer) & INHERITED_FLAGS);
    if (precision_marks(own->precision))
        decorate_target(builder, target, SpvDecorationRelaxedPrecision);
    if ((storage == STORAGE_INPUT || storage == STORAGE_OUTPUT) &&
        (type->kind == TYPE_BLOCK || lowering_is_hlsl(lowering)))
        decorate_interpolation(lowering, target, flags);
    if (flags & QUAL_INVARIANT)
        decorate_target(builder, target, SpvDecorationInvariant);
    if (type->kind == TYPE_BLOCK && storage == STORAGE_BUFFER && !(outer.qualifiers->flags & QUAL_BUFFER_TYPE))
        decorate_memory(lowering, target, flags);
    if (layout_has(own, LAYOUT_LOCATION))
        decorate_target_with(builder, target, SpvDecorationLocation, own->layout[LAYOUT_LOCATION]);
    if (layout_has(own, LAYOUT_COMPONENT))
        decorate_target_with(builder, target, SpvDecorationComponent, own->layout[LAYOUT_COMPONENT]);
    if (layout_has(own, LAYOUT_XFB_OFFSET))
        decorate_target_with(builder, target, SpvDecorationOffset, own->layout[LAYOUT_XFB_OFFSET]);
    uint32_t builtin = lower_builtin(lowering, own->builtin, true);
    if (builtin != NO_SPIRV_BUILTIN)
        decorate_target_with(builder, target, SpvDecorationBuiltIn, builtin);
    if (nonuniform_marks(lowering, own->flags))
        decorate_target(builder, target, SpvDecorationNonUniform);
    decorate_extensions(lowering, target, own);
}

static void decorate_struct(Lowering *lowering, Id id, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    Decorated target = {id, 0};
    uint64_t end = 0;
    vector_each (at, &type->record->members) {
        const Member *member = &type->record->members.items[at];
        if (!member_is_emitted(lowering, member))
            continue;
        if (!setting.in_heap || !holds_descriptors(lowering, id))
            name_member(builder, id, target.member,
                        joined_name(builder->arena, member->module_name, member->name->text));
        decorate_struct_member(lowering, target, type, member, setting);
        if (setting.packing)
            decorate_member_layout(lowering, target, member, setting, &end);
        target.member++;
    }
    Storage storage = setting.qualifiers->storage;
    if (type->kind != TYPE_BLOCK || storage == STORAGE_TASK_PAYLOAD)
        return;
    if (setting.in_heap && holds_descriptors(lowering, id) &&
        opcode_of(builder, part_type(builder, id, target.member - 1)) != SpvOpTypeRuntimeArray)
        return;
    /* A copy of a ConstantBuffer is a plain struct. glslang leaves that to its optimizer. */
    if (lowering_is_hlsl(lowering) && !setting.packing)
        return;
    if (layout_has(setting.qualifiers, LAYOUT_BANK))
        decorate_with(builder, id, SpvDecorationBankNV, setting.qualifiers->layout[LAYOUT_BANK]);
    bool is_old_buffer = storage == STORAGE_BUFFER && !uses_storage_buffers(lowering);
    decorate(builder, id, is_old_buffer ? SpvDecorationBufferBlock : SpvDecorationBlock);
}

static bool holds_references(const Member *member)
{
    return type_innermost(member->type)->kind == TYPE_REFERENCE;
}

/* A struct with the structs in it written out, as every consumer of the module will walk it. */
typedef struct Bulk {
    uint32_t members;
    uint32_t depth;
} Bulk;

static void check_bulk(Lowering *lowering, Id id, const Record *record)
{
    Builder *builder = lowering->builder;
    Map *bulks = &lowering->state->struct_bulks;
    uint32_t count = part_count(builder, id);
    Bulk bulk = {count, 1};
    for (uint32_t at = 0; at < count; at++) {
        const Bulk *inner = map_get(bulks, innermost_type_of(builder, part_type(builder, id, at))).constant;
        if (!inner)
            continue;
        bulk.members += inner->members;
        bulk.depth = MAX(bulk.depth, inner->depth + 1);
        if (bulk.members > LIMIT_OBJECT_SCALARS)
            report_fatal(lowering->context, record->at, record->name->text,
                         "with the structs in it, it passes the limit of %d members", LIMIT_OBJECT_SCALARS);
    }
    if (bulk.depth > MAX_STRUCT_DEPTH)
        builder_refuse(builder, "nested structs", MAX_STRUCT_DEPTH);
    map_slot(builder->arena, bulks, id)->pointer = arena_clone(builder->arena, &bulk);
}

/* Direct3D lets the next member start in the padding of a matrix's last column. Vulkan allows that only after an array.
   Moves `end` past the member. */
static bool shares_last_column(const Lowering *lowering, const Type *type, uint32_t index, TypeSetting setting,
                               uint64_t *end)
{
    const Member *member = &type->record->members.items[index];
    const Type *matrix = type_innermost(member->type);
    LayoutRules rules = setting_rules(lowering, setting);
    uint64_t offset = layout_place_member(member, rules, end);
    LayoutRules within = layout_rules_within(rules, member);
    if (matrix->kind != TYPE_MATRIX || within.row_major)
        return false;
    uint64_t stride = layout_footprint(matrix, within).stride;
    uint64_t padded_size = type_scalar_count(member->type) / matrix->rows * stride;
    /* In Direct3D's own layout, what follows a struct can share its last register too. */
    if (index + 1 == type->record->members.count)
        return rules.direct3d && type->kind == TYPE_STRUCT && *end - offset < padded_size;
    uint64_t after = *end;
    uint64_t next = layout_place_member(member + 1, rules, &after);
    return next > offset && next - offset < padded_size;
}

static Id make_struct(Lowering *lowering, const Type *type, TypeSetting setting)
{
    const Record *record = type->record;
    uint32_t start = operands_mark(lowering);
    bool packs_tightly = setting.packing == PACKING_STD140 && setting.relaxed;
    uint64_t end = 0;
    vector_each (at, &record->members) {
        const Member *member = &record->members.items[at];
        if (!member_is_emitted(lowering, member))
            continue;
        TypeSetting inner = member_setting(type, at, setting);
        inner.defers_referent = holds_references(member);
        inner.as_columns = packs_tightly && shares_last_column(lowering, type, at, setting, &end);
        push_operand(lowering, lower_type_within(lowering, member->type, inner));
    }
    Words members = pop_operands(lowering, start);
    if (members.count != record->members.count)
        note_member_indices(lowering, record);
    bool has_descriptors = false;
    for (uint32_t at = 0; setting.in_heap && at < members.count; at++)
        has_descriptors |= holds_descriptors(lowering, members.items[at]);
    const char *name =
        joined_name(lowering->builder->arena, record->module_name, record->name ? record->name->text : "");
    Id id = has_descriptors ? descriptor_struct_type(lowering, type, members, setting)
                            : new_struct_type(lowering->builder, members.items, members.count, name);
    if (!setting.packing && type->kind != TYPE_BLOCK)
        offer_result_struct(lowering->builder, id);
    check_bulk(lowering, id, record);
    decorate_struct(lowering, id, type, setting);
    return id;
}

/* A structured buffer in a local, a static, a struct or a result has no layout of its own. Legalization binds it to the
   real one index for index, so it needs that one's layout if the layout decides the shape of a matrix in it. */
static bool borrows_layout(const Lowering *lowering, const Type *type, TypeSetting setting)
{
    if (setting.packing || type->kind != TYPE_BLOCK || !lowering_is_hlsl(lowering) || type->record->members.count != 1)
        return false;
    const Type *data = type->record->members.items[0].type;
    return type_is_unsized(data) && type_contains(data, type_is_array_of_rows);
}

Id lower_struct_type(Lowering *lowering, const Type *type, TypeSetting setting)
{
    if (setting.in_heap && (setting.qualifiers->flags & (QUAL_DESCRIPTOR_HEAP | QUAL_BUFFER_TYPE)) &&
        !storage_is_heap(setting.qualifiers->storage))
        return buffer_descriptor_type(lowering, setting.qualifiers);
    bool borrows = borrows_layout(lowering, type, setting);
    if (borrows) {
        const Qualifiers *data = type->record->members.items[0].qualifiers;
        setting.packing = data->packing;
        setting.relaxed = layout_rules(lowering->settings, data).relaxed;
    }
    /* These two decorate the members, so such a struct is not shared with other uses of its record. */
    bool is_invariant = setting_flags(setting) & QUAL_INVARIANT;
    bool is_located = type->kind == TYPE_BLOCK && layout_has(setting.qualifiers, LAYOUT_LOCATION);
    uint64_t key = record_key(type->record) << 9 | borrows << 8 | setting.in_heap << 7 | setting.packing << 4 |
                   setting.matrix << 2 | is_invariant << 1 | is_located;
    Map *known = setting.struct_types ? setting.struct_types : &lowering->state->struct_types;
    Id id = map_get(known, key).number;
    if (id)
        return id;
    id = make_struct(lowering, type, setting);
    map_slot(lowering->builder->arena, known, key)->number = id;

    /* What a member refers to may in turn hold this struct. */
    vector_each (at, &type->record->members) {
        const Member *member = &type->record->members.items[at];
        if (holds_references(member) && !is_referent_followed(lowering, type_innermost(member->type)->referent))
            lower_type_within(lowering, member->type, member_setting(type, at, setting));
    }
    return id;
}
