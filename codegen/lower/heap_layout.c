/* The layout of what a descriptor heap holds. Only the device knows how large a descriptor is, so offsets and strides
   are specialization constant expressions. Everything else is laid out as in a scalar block. */
#include "codegen/lower/constant.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/type.h"

/* The operands of these functions are ids. */
static Id compute(Lowering *lowering, SpvOp opcode, Id type, const Id *operands, uint32_t count)
{
    Builder *builder = lowering->builder;
    bool was_specializing = builder->specializing;
    builder->specializing = true;
    Id id = emit(builder, opcode, type, operands, count);
    builder->specializing = was_specializing;
    return id;
}

static Id compute_size(Lowering *lowering, SpvOp opcode, Id left, Id right)
{
    return compute(lowering, opcode, uint_type(lowering->builder, 32), WORDS(left, right));
}

static Id align_up(Lowering *lowering, Id offset, Id alignment)
{
    Id excess = compute_size(lowering, SpvOpUMod, offset, alignment);
    Id missing = compute_size(lowering, SpvOpISub, alignment, excess);
    return compute_size(lowering, SpvOpIAdd, offset, compute_size(lowering, SpvOpUMod, missing, alignment));
}

/* What is known of a struct or array type that holds descriptors. */
typedef struct HeapShape {
    Id last_offset; /* of a struct; an array's stride */
    Id size;
    Id alignment;
} HeapShape;

static HeapShape *shape_of(const Lowering *lowering, Id type)
{
    return map_get(&lowering->state->heap_shapes, type).pointer;
}

static bool is_descriptor_type(const Builder *builder, Id type)
{
    SpvOp opcode = opcode_of(builder, type);
    return opcode == SpvOpTypeBufferEXT || opcode == SpvOpTypeImage || opcode == SpvOpTypeSampler ||
           opcode == SpvOpTypeSampledImage || opcode == SpvOpTypeAccelerationStructureKHR ||
           opcode == SpvOpTypeTensorARM;
}

bool holds_descriptors(const Lowering *lowering, Id type)
{
    return is_descriptor_type(lowering->builder, type) || shape_of(lowering, type);
}

static Id descriptor_size(Lowering *lowering, Id type, const Qualifiers *qualifiers)
{
    Builder *builder = lowering->builder;
    if (layout_has(qualifiers, LAYOUT_DESCRIPTOR_SIZE))
        return uint_constant(builder, qualifiers->layout[LAYOUT_DESCRIPTOR_SIZE]);
    return intern_global(builder, SpvOpConstantSizeOfEXT, uint_type(builder, 32), &type, 1);
}

static Id alignment_of(Lowering *lowering, Id id, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    HeapShape *shape = shape_of(lowering, id);
    if (is_descriptor_type(builder, id))
        return descriptor_size(lowering, id, setting.qualifiers);
    if (!shape)
        return uint_constant(builder, layout_footprint(type, setting_rules(lowering, setting)).alignment);
    if (type->kind == TYPE_ARRAY)
        return alignment_of(lowering, part_type(builder, id, 0), type->element, setting);
    if (shape->alignment)
        return shape->alignment;
    vector_each (at, &type->record->members) {
        Id own =
            alignment_of(lowering, part_type(builder, id, at), type_part(type, at), member_setting(type, at, setting));
        if (shape->alignment && shape->alignment != own) {
            Id is_greater = compute(lowering, SpvOpUGreaterThan, bool_type(builder), WORDS(shape->alignment, own));
            own = compute(lowering, SpvOpSelect, uint_type(builder, 32), WORDS(is_greater, shape->alignment, own));
        }
        shape->alignment = own;
    }
    return shape->alignment;
}

static Id size_of(Lowering *lowering, Id id, const Type *type, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    HeapShape *shape = shape_of(lowering, id);
    if (is_descriptor_type(builder, id))
        return descriptor_size(lowering, id, setting.qualifiers);
    if (!shape)
        return uint_constant(builder,
                             checked_size(lowering, layout_footprint(type, setting_rules(lowering, setting)).size));
    if (shape->size)
        return shape->size;
    if (type->kind == TYPE_ARRAY)
        return shape->size =
                   compute_size(lowering, SpvOpIMul, shape->last_offset, lower_extent(lowering, type->extent));
    uint32_t last = type->record->members.count - 1;
    Id size =
        size_of(lowering, part_type(builder, id, last), type_part(type, last), member_setting(type, last, setting));
    Id end = compute_size(lowering, SpvOpIAdd, shape->last_offset, size);
    return shape->size = align_up(lowering, end, alignment_of(lowering, id, type, setting));
}

static void note_shape(Lowering *lowering, Id type, Id last_offset)
{
    Arena *arena = lowering->builder->arena;
    map_slot(arena, &lowering->state->heap_shapes, type)->pointer =
        arena_clone(arena, &(HeapShape){.last_offset = last_offset});
}

Id descriptor_array_type(Lowering *lowering, const Type *type, Id element, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    const Qualifiers *qualifiers = setting.qualifiers;
    Id stride = layout_has(qualifiers, LAYOUT_DESCRIPTOR_STRIDE) && type->element->kind != TYPE_ARRAY
                    ? uint_constant(builder, qualifiers->layout[LAYOUT_DESCRIPTOR_STRIDE])
                    : size_of(lowering, element, type->element, setting);
    /* The heap does not end where the greatest constant index does. */
    bool is_sized = type->extent->size && !type->extent->implicit_size;
    const Id operands[] = {element, is_sized ? lower_extent(lowering, type->extent) : 0};
    Id array = define_global(builder, new_id(builder), is_sized ? SpvOpTypeArray : SpvOpTypeRuntimeArray, 0, operands,
                             is_sized ? 2 : 1);
    append_words(builder, SECTION_DECORATIONS, SpvOpDecorateId, WORDS(array, SpvDecorationArrayStrideIdEXT, stride));
    note_shape(lowering, array, stride);
    return array;
}

Id descriptor_struct_type(Lowering *lowering, const Type *type, Words popped, TypeSetting setting)
{
    Builder *builder = lowering->builder;
    const Id *members = arena_duplicate(builder->arena, popped.items, popped.count * sizeof(Id));
    Id *offsets = arena_array(builder->arena, Id, popped.count);
    vector_each (at, &popped) {
        const Qualifiers *own = type->record->members.items[at].qualifiers;
        if (!at || layout_has(own, LAYOUT_OFFSET)) {
            offsets[at] = uint_constant(builder, own->layout[LAYOUT_OFFSET]);
            continue;
        }
        Id size = size_of(lowering, members[at - 1], type_part(type, at - 1), member_setting(type, at - 1, setting));
        Id end = compute_size(lowering, SpvOpIAdd, offsets[at - 1], size);
        Id alignment = alignment_of(lowering, members[at], type_part(type, at), member_setting(type, at, setting));
        offsets[at] = align_up(lowering, end, alignment);
    }
    Id id = new_struct_type(builder, members, popped.count, type->record->name->text);
    vector_each (at, &popped)
        append_words(builder, SECTION_DECORATIONS, SpvOpMemberDecorateIdEXT,
                     WORDS(id, at, SpvDecorationOffsetIdEXT, offsets[at]));
    note_shape(lowering, id, offsets[popped.count - 1]);
    return id;
}
