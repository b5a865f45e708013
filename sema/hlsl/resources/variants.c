/* The forms that one HLSL struct takes: plain in variables, laid out in buffers, and as the members of a block. */
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/resources/state.h"

/* What hlsl_close_struct learns of a struct, and the variants that have been made of it. */
struct HlslRecordInterface {
    Member *annotated;         /* the members as they were declared */
    const Type *in_memory;     /* made on first need */
    Record *as_block[2][2][2]; /* by storage, packing and majorness */
    bool holds_resource;
    bool has_layout; /* some member, at any depth, states an offset or a matrix order */
};

static struct HlslRecordInterface *interface_of(const Record *record)
{
    const HlslRecord *extra = record->extra;
    return extra ? extra->interface : NULL;
}

/* NULL unless the type is a complete struct, or an array of one. */
static struct HlslRecordInterface *struct_within(const Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_STRUCT ? interface_of(type->record) : NULL;
}

Name *type_key(Hlsl *hlsl, const Type *type, uint32_t detail)
{
    Text key = {.arena = &hlsl->context->scratch};
    for (; type->kind == TYPE_ARRAY; type = type->element)
        text_format(&key, "[%u]", type->extent->size);
    if (type->kind == TYPE_STRUCT)
        text_format(&key, "%p", type->record->extra);
    else
        type_mangle(&key, type);
    text_format(&key, " %u", detail);
    return name_of(hlsl->context, text_string(&key));
}

bool is_resource(const Type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_BLOCK || type->kind == TYPE_IMAGE || type->kind == TYPE_ACCELERATION_STRUCTURE;
}

bool holds_resource(const Type *type)
{
    const struct HlslRecordInterface *inner = struct_within(type);
    return inner ? inner->holds_resource : is_resource(type);
}

const Member *annotated_member(const Record *record, uint32_t index)
{
    assert(index < record->members.count);
    const struct HlslRecordInterface *interface = interface_of(record);
    return interface ? &interface->annotated[index] : &record->members.items[index];
}

static bool states_layout(const Qualifiers *qualifiers)
{
    return qualifiers->matrix != MATRIX_NONE || layout_has(qualifiers, LAYOUT_OFFSET) ||
           layout_has(qualifiers, LAYOUT_ALIGN) || qualifiers->decorations;
}

static void copy_layout(Qualifiers *draft, const Qualifiers *from, LayoutKey key)
{
    if (layout_has(from, key))
        layout_set(draft, key, from->layout[key]);
}

static void copy_memory_layout(Qualifiers *draft, const Qualifiers *from)
{
    if (from->matrix != MATRIX_NONE)
        draft->matrix = from->matrix;
    copy_layout(draft, from, LAYOUT_OFFSET);
    copy_layout(draft, from, LAYOUT_ALIGN);
    draft->decorations = from->decorations;
}

Storage block_storage(const Type *type, const Qualifiers *qualifiers)
{
    const Record *record = type_innermost(type)->record;
    bool has_buffer_member = record->members.count && record->members.items[0].qualifiers->storage == STORAGE_BUFFER;
    return qualifiers->packing == PACKING_STD430 || has_buffer_member ? STORAGE_BUFFER : STORAGE_UNIFORM;
}

Qualifiers value_qualifiers(const Type *type, const Qualifiers *annotated, Storage storage)
{
    Qualifiers plain = {
        .flags = annotated->flags & (QUAL_PRECISE | QUAL_ANY_MEMORY | QUAL_IN_PLACE),
        .storage = storage,
        .precision = annotated->precision,
        .format = annotated->format,
        .source = annotated->source,
        .extra = annotated->extra,
    };
    if (type_innermost(type)->kind == TYPE_BLOCK) {
        plain.packing = annotated->packing;
        plain.matrix = annotated->matrix;
        plain.storage = block_storage(type, annotated);
    }
    return plain;
}

static MatrixLayout command_line_majorness(const Hlsl *hlsl)
{
    return hlsl->settings->hlsl.row_major ? MATRIX_COLUMN_MAJOR : MATRIX_ROW_MAJOR;
}

MatrixLayout hlsl_pragma_majorness(Hlsl *hlsl, Location at)
{
    MatrixLayout spelt = dialect_at(hlsl->sema.dialect, at)->pack_matrix;
    if (spelt == MATRIX_NONE)
        return MATRIX_NONE;
    return spelt == MATRIX_ROW_MAJOR ? MATRIX_COLUMN_MAJOR : MATRIX_ROW_MAJOR;
}

MatrixLayout default_majorness(Hlsl *hlsl, Location at)
{
    MatrixLayout layout = hlsl_pragma_majorness(hlsl, at);
    return layout != MATRIX_NONE ? layout : command_line_majorness(hlsl);
}

typedef struct EarlyMember {
    struct EarlyMember *next;
    Member *member;
} EarlyMember;

void lay_out_when_complete(Hlsl *hlsl, Member *member)
{
    const Type *inner = type_innermost(member->type);
    if (inner->kind != TYPE_STRUCT || struct_within(inner))
        return;
    MapValue *first = map_slot(hlsl->arena, &hlsl->resources->early_members, map_key(inner->record));
    EarlyMember early = {first->pointer, member};
    first->pointer = arena_clone(hlsl->arena, &early);
}

void hlsl_close_struct(Hlsl *hlsl, Record *record)
{
    struct HlslRecordInterface *interface = arena_new(hlsl->arena, struct HlslRecordInterface);
    assert(record->extra);
    interface->annotated = arena_duplicate(hlsl->arena, record->members.items, record->members.count * sizeof(Member));
    vector_each (index, &record->members) {
        Member *member = &interface->annotated[index];
        check_attribute_places(hlsl, member->at, member->qualifiers, ON_MEMBER);
        if (type_innermost(member->type)->kind == TYPE_MATRIX && member->qualifiers->matrix == MATRIX_NONE) {
            Qualifiers draft = *member->qualifiers;
            draft.matrix = hlsl_pragma_majorness(hlsl, member->at);
            member->qualifiers = qualifiers_keep(hlsl->arena, &draft);
        }
        const struct HlslRecordInterface *inner = struct_within(member->type);
        interface->holds_resource |= holds_resource(member->type);
        interface->has_layout |= states_layout(member->qualifiers) || (inner && inner->has_layout);
        Qualifiers plain = value_qualifiers(member->type, member->qualifiers, STORAGE_TEMPORARY);
        plain.extra = NULL;
        plain.decorations = hlsl_spirv_needs(hlsl, member->qualifiers->decorations);
        record->members.items[index].qualifiers = qualifiers_keep(hlsl->arena, &plain);
    }
    ((HlslRecord *)record->extra)->interface = interface;
    list_each (const EarlyMember, early, map_get(&hlsl->resources->early_members, map_key(record)).constant)
        early->member->type = type_in_memory(hlsl, early->member->type);
}

/* A record like the struct's, with room for its members but none yet. */
static Record *empty_variant(Hlsl *hlsl, const Record *record)
{
    Record *variant = arena_new(hlsl->arena, Record);
    *variant = (Record){.name = record->name, .at = record->at, .extra = record->extra};
    vector_reserve(hlsl->arena, &variant->members, record->members.count);
    return variant;
}

const Type *type_in_memory(Hlsl *hlsl, const Type *type)
{
    struct HlslRecordInterface *interface = struct_within(type);
    if (!interface || !interface->has_layout)
        return type;
    if (!interface->in_memory) {
        const Record *record = type_innermost(type)->record;
        Record *variant = empty_variant(hlsl, record);
        vector_each (index, &record->members) {
            Member member = record->members.items[index];
            Qualifiers draft = *member.qualifiers;
            copy_memory_layout(&draft, interface->annotated[index].qualifiers);
            member.qualifiers = qualifiers_keep(hlsl->arena, &draft);
            member.type = type_in_memory(hlsl, member.type);
            vector_push(hlsl->arena, &variant->members, member);
        }
        interface->in_memory = type_of_record(hlsl->arena, TYPE_STRUCT, variant);
    }
    return type_with_innermost(hlsl->arena, type, interface->in_memory);
}

Qualifiers block_qualifiers(Hlsl *hlsl, Location at, Storage storage)
{
    return (Qualifiers){
        .storage = storage,
        .packing = storage == STORAGE_BUFFER ? PACKING_STD430 : PACKING_STD140,
        .matrix = default_majorness(hlsl, at),
    };
}

Qualifiers constant_block_qualifiers(Hlsl *hlsl, Location at, bool is_texture_buffer)
{
    Qualifiers qualifiers = block_qualifiers(hlsl, at, is_texture_buffer ? STORAGE_BUFFER : STORAGE_UNIFORM);
    if (is_texture_buffer)
        qualifiers.flags = QUAL_READONLY;
    /* Direct3D packs a tbuffer as it does a cbuffer. */
    if (hlsl->settings->hlsl.layout == LAYOUT_DX)
        qualifiers.packing = PACKING_STD140;
    return qualifiers;
}

MatrixLayout hlsl_member_majorness(const Record *record, uint32_t index)
{
    return annotated_member(record, index)->qualifiers->matrix;
}

Member block_member(Hlsl *hlsl, const Member *annotated, const Qualifiers *block)
{
    Qualifiers draft = {
        .storage = block->storage,
        .packing = block->packing,
        .matrix = block->matrix,
        .precision = annotated->qualifiers->precision,
        .source = annotated->qualifiers->source,
        .flags = annotated->qualifiers->flags & QUAL_PRECISE,
    };
    if (hlsl->conventions.matrix_order_at_member) {
        bool is_matrix = type_innermost(annotated->type)->kind == TYPE_MATRIX;
        draft.matrix = is_matrix ? default_majorness(hlsl, annotated->at) : command_line_majorness(hlsl);
    }
    copy_memory_layout(&draft, annotated->qualifiers);
    Member member = *annotated;
    member.type = type_in_memory(hlsl, member.type);
    member.qualifiers = qualifiers_keep(hlsl->arena, &draft);
    return member;
}

const Type *block_of_struct(Hlsl *hlsl, const Type *type, const Qualifiers *block)
{
    struct HlslRecordInterface *interface = interface_of(type->record);
    if (!interface)
        return type_error();
    Record **shared = &interface->as_block[block->storage == STORAGE_BUFFER][block->packing == PACKING_STD430]
                                          [block->matrix == MATRIX_ROW_MAJOR];
    if (!*shared) {
        Record *variant = empty_variant(hlsl, type->record);
        vector_each (index, &type->record->members) {
            Member member = block_member(hlsl, &interface->annotated[index], block);
            vector_push(hlsl->arena, &variant->members, member);
        }
        *shared = variant;
    }
    return type_of_record(hlsl->arena, TYPE_BLOCK, *shared);
}

const Type *block_named(Hlsl *hlsl, const Type *type, Name *name)
{
    assert(type_innermost(type)->kind == TYPE_BLOCK);
    Record *record = arena_clone(hlsl->arena, type_innermost(type)->record);
    record->name = name;
    return type_with_innermost(hlsl->arena, type, type_of_record(hlsl->arena, TYPE_BLOCK, record));
}
