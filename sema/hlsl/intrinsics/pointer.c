/* Memory reached by its device address: vk::BufferPointer, vk::RawBufferLoad and vk::RawBufferStore. A pointer is a
   reference to a block whose one member is the pointee. */
#include "ast/layout.h"
#include "sema/hlsl/intrinsics/call.h"

enum { RAW_ALIGNMENT = 4 };

static const Type *pointee_of(const Type *pointer)
{
    return type_part(pointer->referent->block, 0);
}

static uint32_t alignment_of(const Type *pointer)
{
    return pointer->referent->qualifiers->layout[LAYOUT_REFERENCE_ALIGN];
}

/* That of the widest scalar within it. */
static uint32_t natural_alignment(const Type *type)
{
    return MAX(layout_footprint(type, (LayoutRules){.packing = PACKING_SCALAR}).alignment, 1);
}

static const Type *new_pointer(Hlsl *hlsl, Location at, Name *name, const Type *pointee, uint32_t alignment)
{
    Qualifiers draft = {.storage = STORAGE_BUFFER, .matrix = MATRIX_ROW_MAJOR};
    draft.packing = hlsl->settings->hlsl.layout == LAYOUT_SCALAR ? PACKING_SCALAR : PACKING_STD430;
    Record *record = hlsl_new_record(hlsl, at, name);
    Member member = {
        .name = name_of(hlsl->context, "@value"), .type = pointee, .qualifiers = qualifiers_keep(hlsl->arena, &draft)};
    vector_push(hlsl->arena, &record->members, member);
    draft.flags = QUAL_BUFFER_REFERENCE;
    layout_set(&draft, LAYOUT_REFERENCE_ALIGN, alignment);
    Referent referent = {type_of_record(hlsl->arena, TYPE_BLOCK, record), qualifiers_keep(hlsl->arena, &draft)};
    Type pointer = {.kind = TYPE_REFERENCE, .rows = 1, .columns = 1, .referent = arena_clone(hlsl->arena, &referent)};
    hlsl->sema.unit->uses_physical_storage = true;
    return arena_clone(hlsl->arena, &pointer);
}

const Type *hlsl_buffer_pointer(Hlsl *hlsl, Location at, const Type *pointee, uint32_t alignment)
{
    if (type_is_error(pointee))
        return pointee;
    if (pointee->kind == TYPE_VOID || type_contains_opaque(pointee))
        return sema_error(&hlsl->sema, at, "vk::BufferPointer", "cannot point at '%s'",
                          sema_spell(&hlsl->sema, pointee))
            ->type;
    if (alignment & (alignment - 1))
        return sema_error(&hlsl->sema, at, "vk::BufferPointer", "the alignment must be a power of two")->type;
    if (!alignment)
        alignment = natural_alignment(pointee);
    Name *name = name_format(hlsl->context, "vk::BufferPointer<%s, %u>", sema_spell(&hlsl->sema, pointee), alignment);
    const Type *pointer = map_get(&hlsl->intrinsics->pointers, map_key(name)).constant;
    if (!pointer || !type_equal(pointee_of(pointer), pointee)) {
        pointer = new_pointer(hlsl, at, name, pointee, alignment);
        map_slot(hlsl->arena, &hlsl->intrinsics->pointers, map_key(name))->constant = pointer;
    }
    return pointer;
}

static Node *dereference(IntrinsicCall *call, Node *pointer)
{
    const Member *member = &pointer->type->referent->block->record->members.items[0];
    Node *index = node_int(call->arena, call->at, 0);
    Node *value = node_binary(call->arena, call->at, OP_INDEX_MEMBER, member->type, pointer, index);
    value->qualifiers = member->qualifiers;
    return value;
}

static Node *expand_get(IntrinsicCall *call)
{
    return dereference(call, call->object);
}

static Node *point_at(IntrinsicCall *call, Node *address, const Type *pointee, uint32_t alignment)
{
    const Type *type = hlsl_buffer_pointer(call->hlsl, call->at, pointee, alignment);
    return node_unary(call->arena, call->at, OP_UINT64_TO_POINTER, type, address);
}

/* The pointee at the first argument, aligned as the argument at `alignment_position` says if there is one. */
static Node *raw_place(IntrinsicCall *call, const Type *type, uint32_t alignment_position)
{
    if (call->template_arguments)
        type = hlsl_type_argument(call->hlsl, call->at, call->template_arguments).type;
    uint32_t least = natural_alignment(type);
    uint64_t alignment = MAX(least, RAW_ALIGNMENT);
    if (alignment_position < call->count) {
        const Node *given = build_folded(call->sema, call->arguments[alignment_position]);
        alignment = given->kind == NODE_CONSTANT ? given->values[0].natural : 0;
    }
    if (!alignment || (alignment & (alignment - 1)))
        return call_error(call, "the alignment must be a constant power of two");
    if (alignment < least)
        return call_error(call, "'%s' needs an alignment of at least %u", sema_spell(call->sema, type), least);
    Node *pointer = point_at(call, call->arguments[0], type, (uint32_t)alignment);
    return node_is_error(pointer) ? pointer : dereference(call, pointer);
}

static Node *expand_raw_load(IntrinsicCall *call)
{
    return raw_place(call, type_scalar(SCALAR_UINT), 1);
}

static Node *expand_raw_store(IntrinsicCall *call)
{
    Node *place = raw_place(call, call->arguments[1]->type, 2);
    return node_is_error(place) ? place : call_assign(call, place, call->arguments[1]);
}

/* A derived struct begins with its base. */
static bool begins_with(const Type *type, const Type *base)
{
    if (type->kind != TYPE_STRUCT || base->kind != TYPE_STRUCT)
        return type_equal(type, base);
    return type_equal(type, base) || hlsl_derives_from(type, base);
}

/* The row's detail says whether the new pointee must be the old one or its base. */
static Node *expand_pointer_cast(IntrinsicCall *call)
{
    const TemplateArgument *target = call->template_arguments;
    const Type *source = call->arguments[0]->type;
    if (!target || source->kind != TYPE_REFERENCE)
        return call_error(call, "takes a <type> and a vk::BufferPointer");
    const Type *pointee = hlsl_type_argument(call->hlsl, call->at, target).type;
    int64_t alignment = alignment_of(source);
    if (type_is_error(pointee) ||
        (target->next && !hlsl_integer_argument(call->hlsl, call->at, target->next, &alignment)))
        return node_error(call->arena, call->at);
    if (alignment < 0 || alignment > alignment_of(source))
        return call_error(call, "cannot make a pointer more strictly aligned");
    if (call->row->detail && !begins_with(pointee_of(source), pointee))
        return call_error(call, "'%s' is not a base of '%s'", sema_spell(call->sema, pointee),
                          sema_spell(call->sema, pointee_of(source)));
    Node *address =
        node_unary(call->arena, call->at, OP_POINTER_TO_UINT64, type_scalar(SCALAR_UINT64), call->arguments[0]);
    return point_at(call, address, pointee, (uint32_t)alignment);
}

/* clang-format off */
const Intrinsic pointer_intrinsics[] = {
    INTRINSIC("vk::RawBufferLoad",            "any(ulong, [uint])",       .expand = expand_raw_load),
    INTRINSIC("vk::RawBufferStore",           "void(ulong, any, [uint])", .expand = expand_raw_store),
    INTRINSIC("vk::static_pointer_cast", "any(any)", .expand = expand_pointer_cast, .detail = true),
    INTRINSIC("vk::reinterpret_pointer_cast", "any(any)",                 .expand = expand_pointer_cast),
    {0},
};

const Intrinsic pointer_methods[] = {
    METHOD(OBJECT_POINTER, "Get", "any()", .expand = expand_get),
    {0},
};
/* clang-format on */
