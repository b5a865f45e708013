/* The methods and subscripts of structured, append and consume buffers. */
#include "sema/hlsl/intrinsics/call.h"

/* What is reached through a non-uniform buffer or index is non-uniform too. */
static const Qualifiers *access_qualifiers(IntrinsicCall *call, const Node *buffer)
{
    assert(hlsl_buffer_word(buffer->type));
    const Qualifiers *qualifiers = buffer->type->record->members.items[0].qualifiers;
    uint64_t flags = buffer->qualifiers->flags & QUAL_NONUNIFORM;
    return flags ? qualifiers_with_flags(call->arena, qualifiers, flags) : qualifiers;
}

static Node *buffer_data(IntrinsicCall *call, Node *buffer)
{
    Node *member = node_uint(call->arena, call->at, 0);
    Node *data = node_binary(call->arena, call->at, OP_INDEX_MEMBER, type_part(buffer->type, 0), buffer, member);
    data->qualifiers = access_qualifiers(call, buffer);
    return data;
}

Node *buffer_element(IntrinsicCall *call, Node *buffer, Operation indexing, Node *index)
{
    Node *data = buffer_data(call, buffer);
    Node *element = node_binary(call->arena, call->at, indexing, data->type->element, data, index);
    element->qualifiers = data->qualifiers;
    return element;
}

Node *buffer_index(IntrinsicCall *call, Node *index)
{
    if (!type_is_numeric(index->type))
        return call_error(call, "an index or address must be a number, not '%s'", sema_spell(call->sema, index->type));
    /* An index is a uint. glslang leaves an int as it is, which SPIR-V allows unless it is a negative constant. */
    bool stays_int = index->type->scalar == SCALAR_INT && !(index->kind == NODE_CONSTANT && index->values->integer < 0);
    return call_convert(call, index, type_scalar(stays_int ? SCALAR_INT : SCALAR_UINT));
}

Node *buffer_subscript(IntrinsicCall *call, Node *index)
{
    index = buffer_index(call, index);
    if (node_is_error(index))
        return index;
    /* A direct index is signed, so a larger one would be widened to 64 bits. */
    bool is_direct = index->kind == NODE_CONSTANT && index->values->integer <= INT32_MAX;
    return buffer_element(call, call->object, is_direct ? OP_INDEX_DIRECT : OP_INDEX_INDIRECT, index);
}

static Node *expand_load(IntrinsicCall *call)
{
    return buffer_subscript(call, call->arguments[0]);
}

/* A byte buffer's length is in bytes. */
static Node *expand_get_dimensions(IntrinsicCall *call)
{
    Node *data = buffer_data(call, call->object);
    Node *length = node_unary(call->arena, call->at, OP_ARRAY_LENGTH, type_scalar(SCALAR_UINT), data);
    if (object_class(call->object) & (OBJECT_BYTES | OBJECT_RW_BYTES))
        length = call_with_constant(call, OP_MULTIPLY, length, sizeof(uint32_t));
    call_run(call, call_assign(call, call->arguments[0], length));
    if (call->count > 1) {
        Node *stride = node_uint(call->arena, call->at, hlsl_buffer_stride(call->hlsl, call->object->type));
        call_run(call, call_assign(call, call->arguments[1], stride));
    }
    return NULL;
}

/* The row's detail is the step. An increment gives the count before it, and a decrement the count after. */
static Node *expand_count(IntrinsicCall *call)
{
    Node *counter = hlsl_buffer_counter(call->hlsl, call->at, call->object);
    if (node_is_error(counter))
        return counter;
    const Type *type = type_scalar(SCALAR_UINT);
    Node *step = node_uint(call->arena, call->at, (uint32_t)call->row->detail);
    Node *before = node_list(call->arena, call->at, OP_ATOMIC_ADD, type, NODES(counter, step));
    if (call->row->detail > 0)
        return before;
    return node_binary(call->arena, call->at, OP_ADD, type, before, node_int(call->arena, call->at, -1));
}

static Node *expand_counted_element(IntrinsicCall *call)
{
    call->object = call_share_place(call, call->object);
    Node *index = expand_count(call);
    return node_is_error(index) ? index : buffer_element(call, call->object, OP_INDEX_INDIRECT, index);
}

static Node *expand_append(IntrinsicCall *call)
{
    Node *element = expand_counted_element(call);
    return node_is_error(element) ? element : call_assign(call, element, call->arguments[0]);
}

enum {
    OBJECT_INDEXED = OBJECT_STRUCTURED | OBJECT_RW_STRUCTURED,
    OBJECT_OF_ELEMENTS = OBJECT_INDEXED | OBJECT_APPEND | OBJECT_CONSUME,
};

/* clang-format off */
const Intrinsic buffer_methods[] = {
    METHOD(OBJECT_INDEXED, "Load", "any(any)",                .expand = expand_load),
    METHOD(OBJECT_INDEXED, "Load", "any(any, target status)", .expand = expand_unsupported),

    METHOD(OBJECT_OF_ELEMENTS, "GetDimensions", "void(target uint, [target uint])", .expand = expand_get_dimensions),
    METHOD(OBJECT_BYTES | OBJECT_RW_BYTES, "GetDimensions", "void(target uint)",    .expand = expand_get_dimensions),

    METHOD(OBJECT_RW_STRUCTURED, "IncrementCounter", "uint()",    .expand = expand_count, .detail = 1),
    METHOD(OBJECT_RW_STRUCTURED, "DecrementCounter", "uint()",    .expand = expand_count, .detail = -1),
    METHOD(OBJECT_APPEND,        "Append",           "void(any)", .expand = expand_append, .detail = 1),
    METHOD(OBJECT_CONSUME,       "Consume",          "any()",     .expand = expand_counted_element, .detail = -1),
    {0},
};
/* clang-format on */
