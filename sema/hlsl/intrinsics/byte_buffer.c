/* The loads and stores of byte address buffers, which are arrays of 32-bit words. */
#include "ast/layout.h"
#include "sema/hlsl/intrinsics/call.h"

enum { WORD_BYTES = 4, WORD_BITS = 32, HALF_MASK = 0xffff };

static const char index_name[] = "byteAddrTemp";

/* A signed address is shifted as one, as glslang does; a valid address is below 2^31 either way. */
static Node *word_index(IntrinsicCall *call, Node *address)
{
    Node *two = node_int(call->arena, call->at, 2);
    return node_binary(call->arena, call->at, OP_SHIFT_RIGHT, type_scalar(SCALAR_INT), address, two);
}

Node *byte_buffer_word(IntrinsicCall *call, Node *address)
{
    address = buffer_index(call, address);
    if (node_is_error(address))
        return address;
    return buffer_element(call, call->object, OP_INDEX_INDIRECT, word_index(call, address));
}

static Node *word_after(IntrinsicCall *call, Node *first, uint32_t distance)
{
    Node *index = distance ? call_with_constant(call, OP_ADD, first, distance) : first;
    return buffer_element(call, call->object, OP_INDEX_INDIRECT, index);
}

/* The sequences of these loads and stores, and the constructor of a load, have no location in glslang's tree. */
static Node *start_words(IntrinsicCall *call, Node *address)
{
    Node *first = call_save(call, index_name, word_index(call, address));
    call->before->at = NO_LOCATION;
    return first;
}

static Node *load_words(IntrinsicCall *call, Node *address)
{
    call->object = call_share_place(call, call->object);
    Node *first = start_words(call, address);
    Node *words = node_list(call->arena, NO_LOCATION, OP_CONSTRUCT, call->result, NULL, 0);
    words->flags |= NODE_NAMED_AS_FLOAT;
    for (uint32_t index = 0; index < call->result->rows; index++) {
        Node *word = word_after(call, first, index);
        word->qualifiers = TEMPORARY;
        node_append(call->arena, words, word);
    }
    return words;
}

bool byte_buffer_sets_index(const Node *node)
{
    return node->operation == OP_ASSIGN && node->left->kind == NODE_SYMBOL &&
           name_is(node->left->symbol->name, index_name);
}

/* glslang takes each word from a copy of the whole value, and converts it there. */
static Node *store_words(IntrinsicCall *call, Node *address, Node *value, uint32_t count)
{
    if (count > 1) {
        call->object = call_share_place(call, call->object);
        if (value->type->kind != TYPE_VECTOR || value->type->rows < count)
            value = call_convert(call, value, type_vector(SCALAR_UINT, count));
        if (node_is_error(value))
            return value;
        if (!call_may_repeat(call, value) || store_changes_value(call, address, value, count)) {
            address = call_share(call, address);
            value = call_hold(call, value);
        }
    }
    Node *first = start_words(call, address);
    for (uint32_t index = 0; index < count; index++) {
        Node *word = value;
        if (count > 1) {
            Node *position = node_int(call->arena, call->at, (int32_t)index);
            word = node_binary(call->arena, call->at, OP_INDEX_DIRECT, type_part(value->type, 0), value, position);
            word->qualifiers = qualifiers_constant(value->qualifiers) ? CONSTANT : value->qualifiers;
        }
        call_run(call, call_assign(call, word_after(call, first, index), word));
    }
    return NULL;
}

/* A Load<T> or Store<T>, which moves a value scalar by scalar, each aligned to its own size. */
typedef struct ByteTransfer {
    IntrinsicCall *call;
    Node *address;
    LayoutRules rules;
    MatrixLayout stated; /* by the member that is being moved, in SPIR-V's sense */
} ByteTransfer;

static Node *address_at(const ByteTransfer *transfer, uint64_t offset)
{
    return offset ? call_with_constant(transfer->call, OP_ADD, transfer->address, (int64_t)offset) : transfer->address;
}

static Node *word_at(const ByteTransfer *transfer, uint64_t offset)
{
    IntrinsicCall *call = transfer->call;
    Node *index = call_with_constant(call, OP_SHIFT_RIGHT, address_at(transfer, offset), 2);
    return buffer_element(call, call->object, OP_INDEX_INDIRECT, index);
}

/* How far up its word a 16-bit value lies. */
static Node *half_shift(const ByteTransfer *transfer, uint64_t offset)
{
    IntrinsicCall *call = transfer->call;
    return call_with_constant(call, OP_SHIFT_LEFT, call_with_constant(call, OP_AND, address_at(transfer, offset), 2),
                              3);
}

static Node *reinterpret(IntrinsicCall *call, Node *value, Scalar scalar)
{
    bool has_float = scalar_is_float(scalar) || scalar_is_float(value->type->scalar);
    return has_float ? call_bit_cast(call, value, scalar) : call_as(call, value, scalar);
}

static Node *load_scalar(const ByteTransfer *transfer, const Type *type, uint64_t offset)
{
    IntrinsicCall *call = transfer->call;
    Node *bits = word_at(transfer, offset);
    if (scalar_bits(type->scalar) < WORD_BITS) {
        bits = call_as(call, call_binary(call, OP_SHIFT_RIGHT, bits, half_shift(transfer, offset)), SCALAR_UINT16);
    } else if (scalar_bits(type->scalar) > WORD_BITS) {
        Node *high = word_at(transfer, offset + WORD_BYTES);
        Node *words = call_assemble(call, type_vector(SCALAR_UINT, 2), NODES(bits, high));
        Operation join = type->scalar == SCALAR_DOUBLE ? OP_UINT64_BITS_TO_DOUBLE : OP_PACK_UINT_2X32;
        return node_unary(call->arena, call->at, join, type, words);
    }
    return reinterpret(call, bits, type->scalar);
}

/* Atomically, since another thread may own the other half of the word. */
static void store_half(const ByteTransfer *transfer, Node *value, uint64_t offset)
{
    IntrinsicCall *call = transfer->call;
    const Type *word = type_scalar(SCALAR_UINT);
    Node *shift = call_hold(call, half_shift(transfer, offset));
    Node *mask = call_binary(call, OP_SHIFT_LEFT, node_uint(call->arena, call->at, HALF_MASK), shift);
    Node *kept = build_unary(call->sema, call->at, OP_BITWISE_NOT, mask);
    Node *bits =
        call_binary(call, OP_SHIFT_LEFT, call_as(call, reinterpret(call, value, SCALAR_UINT16), SCALAR_UINT), shift);
    call_run(call, node_list(call->arena, call->at, OP_ATOMIC_AND, word, NODES(word_at(transfer, offset), kept)));
    call_run(call, node_list(call->arena, call->at, OP_ATOMIC_OR, word, NODES(word_at(transfer, offset), bits)));
}

static void store_scalar(const ByteTransfer *transfer, Node *value, uint64_t offset)
{
    IntrinsicCall *call = transfer->call;
    uint32_t bits = scalar_bits(value->type->scalar);
    if (bits < WORD_BITS) {
        store_half(transfer, value, offset);
        return;
    }
    Node *words = bits == WORD_BITS ? reinterpret(call, value, SCALAR_UINT)
                                    : call_hold(call, node_unary(call->arena, call->at, OP_UNPACK_UINT_2X32,
                                                                 type_vector(SCALAR_UINT, 2), value));
    for (uint32_t index = 0; index < bits / WORD_BITS; index++)
        call_run(call, call_store(call, word_at(transfer, offset + index * WORD_BYTES), call_part(call, words, index)));
}

/* Where a matrix's element lies: column by column, unless its member or the options ask for rows. */
static uint64_t element_offset(const ByteTransfer *transfer, const Type *matrix, uint32_t row, uint32_t column)
{
    const HlslSettings *settings = &transfer->call->hlsl->settings->hlsl;
    bool by_rows = transfer->stated ? transfer->stated == MATRIX_COLUMN_MAJOR
                                    : settings->row_major || settings->legacy_matrix_order;
    uint32_t position = by_rows ? row * matrix->rows + column : column * matrix->columns + row;
    return position * (scalar_bits(matrix->scalar) / 8);
}

/* Where a component, element or member lies. `end` is that of the member before. */
static uint64_t part_offset(const ByteTransfer *transfer, const Type *type, uint32_t index, uint64_t *end)
{
    if (type_is_record(type))
        return layout_place_member(&type->record->members.items[index], transfer->rules, end);
    if (type->kind == TYPE_ARRAY)
        return index * layout_footprint(type, transfer->rules).stride;
    return index * (scalar_bits(type->scalar) / 8);
}

static ByteTransfer part_transfer(const ByteTransfer *transfer, const Type *type, uint32_t index)
{
    ByteTransfer part = *transfer;
    if (type->kind == TYPE_STRUCT)
        part.stated = hlsl_member_majorness(type->record, index);
    return part;
}

static Node *load_value(const ByteTransfer *transfer, const Type *type, uint64_t offset)
{
    if (type->kind == TYPE_SCALAR)
        return load_scalar(transfer, type, offset);
    bool is_matrix = type->kind == TYPE_MATRIX;
    uint32_t count = is_matrix ? type->rows * type->columns : type_part_count(type);
    Node **parts = arena_array(&transfer->call->hlsl->context->scratch, Node *, count);
    uint64_t end = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint64_t place = is_matrix ? element_offset(transfer, type, index / type->rows, index % type->rows)
                                   : part_offset(transfer, type, index, &end);
        const Type *part = type_is_numeric(type) ? type_scalar(type->scalar) : type_part(type, index);
        ByteTransfer inner = part_transfer(transfer, type, index);
        parts[index] = load_value(&inner, part, offset + place);
    }
    return call_assemble(transfer->call, type, parts, count);
}

static void store_value(const ByteTransfer *transfer, Node *value, uint64_t offset)
{
    const Type *type = value->type;
    if (type->kind == TYPE_SCALAR) {
        store_scalar(transfer, value, offset);
        return;
    }
    uint64_t end = 0;
    for (uint32_t index = 0; index < type_part_count(type); index++) {
        Node *part = call_part(transfer->call, value, index);
        ByteTransfer inner = part_transfer(transfer, type, index);
        if (type->kind != TYPE_MATRIX)
            store_value(&inner, part, offset + part_offset(transfer, type, index, &end));
        else
            for (uint32_t column = 0; column < type->rows; column++)
                store_scalar(transfer, call_part(transfer->call, part, column),
                             offset + element_offset(transfer, type, index, column));
    }
}

static bool is_not_data(const Type *type)
{
    return !type_is_numeric(type) && type->kind != TYPE_STRUCT && (type->kind != TYPE_ARRAY || type_is_unsized(type));
}

static bool start_transfer(ByteTransfer *transfer, IntrinsicCall *call, Node *address, const Type *type)
{
    if (type_is_error(type))
        return false;
    if (type_contains(type, is_not_data)) {
        call_error(call, "a byte address buffer holds only numbers, not '%s'", sema_spell(call->sema, type));
        return false;
    }
    call->object = call_share_place(call, call->object);
    *transfer = (ByteTransfer){call, call_hold(call, call_as(call, address, SCALAR_UINT)), hlsl_packed_rules()};
    return sema_check_object_size(call->sema, call->at, type);
}

static Node *expand_load(IntrinsicCall *call)
{
    Node *address = buffer_index(call, call->arguments[0]);
    if (node_is_error(address))
        return address;
    if (!call->template_arguments)
        return call->result->kind == TYPE_SCALAR ? byte_buffer_word(call, address) : load_words(call, address);
    const Type *type = hlsl_type_argument(call->hlsl, call->at, call->template_arguments).type;
    ByteTransfer transfer;
    return start_transfer(&transfer, call, address, type) ? load_value(&transfer, type, 0)
                                                          : node_error(call->arena, call->at);
}

/* DXC takes the type of Store<T> from the value; to glslang, the value is a uint. */
static bool stores_own_type(const IntrinsicCall *call, Node *value)
{
    if (!type_is_numeric(value->type))
        return true;
    return call->hlsl->conventions.deduces_stored_type && value->type != type_scalar(SCALAR_UINT);
}

/* The row's detail is the number of words. */
static Node *expand_store(IntrinsicCall *call)
{
    Node *address = buffer_index(call, call->arguments[0]);
    Node *value = call->arguments[1];
    if (node_is_error(address))
        return address;
    if (call->row->detail > 1 || (!call->template_arguments && !stores_own_type(call, value)))
        return store_words(call, address, value, call->row->detail);
    const Type *type = value->type;
    if (call->template_arguments)
        type = hlsl_type_argument(call->hlsl, call->at, call->template_arguments).type;
    ByteTransfer transfer;
    if (!start_transfer(&transfer, call, address, type))
        return node_error(call->arena, call->at);
    if (!type_equal(type, value->type))
        value = call_convert(call, value, type);
    if (node_is_error(value))
        return value;
    store_value(&transfer, call_hold(call, value), 0);
    return call->before ? NULL : node_sequence(call->arena, call->at);
}

/* clang-format off */
#define LOAD(name, signature) \
    METHOD(OBJECT_BYTES | OBJECT_RW_BYTES, name, signature, .expand = expand_load), \
    METHOD(OBJECT_BYTES | OBJECT_RW_BYTES, name, "any(any, target status)", .expand = expand_unsupported)

const Intrinsic byte_buffer_methods[] = {
    LOAD("Load",  "uint(any)"),
    LOAD("Load2", "uint2(any)"),
    LOAD("Load3", "uint3(any)"),
    LOAD("Load4", "uint4(any)"),
    METHOD(OBJECT_RW_BYTES, "Store",  "void(any, any)", .expand = expand_store, .detail = 1),
    METHOD(OBJECT_RW_BYTES, "Store2", "void(any, any)", .expand = expand_store, .detail = 2),
    METHOD(OBJECT_RW_BYTES, "Store3", "void(any, any)", .expand = expand_store, .detail = 3),
    METHOD(OBJECT_RW_BYTES, "Store4", "void(any, any)", .expand = expand_store, .detail = 4),
    {0},
};
/* clang-format on */
