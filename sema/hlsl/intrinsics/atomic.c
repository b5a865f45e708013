/* The Interlocked functions, on group-shared memory, buffers and texels, and the same methods of byte buffers. */
#include "sema/hlsl/intrinsics/call.h"

/* A row's detail. */
enum { TAKES_INTEGERS, TAKES_FLOATS, TAKES_WIDE_INTEGERS };

/* How many values the operation takes after its target. */
static uint32_t operand_count(const IntrinsicCall *call)
{
    return call->row->operation == OP_ATOMIC_COMP_SWAP ? 2 : 1;
}

static Operation image_operation(Operation operation)
{
    static const uint16_t pairs[][2] = {
        {OP_ATOMIC_ADD, OP_IMAGE_ATOMIC_ADD},
        {OP_ATOMIC_MIN, OP_IMAGE_ATOMIC_MIN},
        {OP_ATOMIC_MAX, OP_IMAGE_ATOMIC_MAX},
        {OP_ATOMIC_AND, OP_IMAGE_ATOMIC_AND},
        {OP_ATOMIC_OR, OP_IMAGE_ATOMIC_OR},
        {OP_ATOMIC_XOR, OP_IMAGE_ATOMIC_XOR},
        {OP_ATOMIC_EXCHANGE, OP_IMAGE_ATOMIC_EXCHANGE},
    };
    for (uint32_t index = 0; index < COUNT_OF(pairs); index++)
        if (pairs[index][0] == operation)
            return pairs[index][1];
    return OP_IMAGE_ATOMIC_COMP_SWAP;
}

/* The argument that follows the operands, if there is one, gets the original value. */
static Node *give_original(IntrinsicCall *call, Node *original)
{
    uint32_t position = 1 + operand_count(call);
    return position < call->count ? call_assign(call, call->arguments[position], original) : original;
}

/* A parameter is a copy, even of such memory, unless it is declared groupshared. Legalization checks what `this` is. */
static bool is_shared_memory(Node *target)
{
    for (; node_is_access(target); target = target->left)
        if (target->left->type->kind == TYPE_REFERENCE || hlsl_buffer_word(target->left->type))
            return true;
    Storage storage = target->qualifiers->storage;
    return storage == STORAGE_SHARED || storage == STORAGE_BUFFER || storage == STORAGE_TASK_PAYLOAD ||
           (target->qualifiers->flags & QUAL_IN_PLACE) ||
           (target->kind == NODE_SYMBOL && name_is(target->symbol->name, "@this"));
}

/* HLSL exchanges floats. glslang also adds and compares them, with Vulkan's extensions. */
static bool takes_floats(const IntrinsicCall *call)
{
    Operation operation = call->row->operation;
    bool is_arithmetic = operation == OP_ATOMIC_ADD || operation == OP_ATOMIC_MIN || operation == OP_ATOMIC_MAX;
    return operation == OP_ATOMIC_EXCHANGE || (is_arithmetic && !call->hlsl->conventions.strict);
}

static bool check_target(IntrinsicCall *call, Node *target)
{
    /* A narrow or bool texel is converted when it is loaded, and cannot be so for an atomic. */
    bool is_loaded_type = hlsl_is_texel(target) && texel_load(target)->type->scalar == target->type->scalar;
    const Type *type = is_loaded_type ? texel_load(target)->type : target->type;
    bool is_integer = scalar_is_integer(type->scalar) && scalar_bits(type->scalar) >= 32;
    bool is_float = type->scalar == SCALAR_FLOAT && takes_floats(call);
    if (!type_is_numeric(type) || type->kind == TYPE_MATRIX || type->rows != 1 || !(is_integer || is_float))
        call_error(call, "the destination must be one 32-bit or 64-bit integer, not '%s'",
                   sema_spell(call->sema, type));
    else if (!hlsl_is_texel(target) && !is_shared_memory(target))
        call_error(call,
                   "the destination must be groupshared, or in a writable buffer or texture, and not a parameter");
    else
        return true;
    return false;
}

static Node *expand_interlocked(IntrinsicCall *call)
{
    Node *target = call->arguments[0];
    if (!check_target(call, target))
        return node_error(call->arena, call->at);
    const Type *type = type_scalar(target->type->scalar);
    Operation operation = call->row->operation;
    Node *atomic = node_list(call->arena, call->at, operation, type, &target, 1);
    if (hlsl_is_texel(target)) {
        const Nodes *address = &texel_load(target)->list;
        atomic = node_list(call->arena, call->at, image_operation(operation), type, address->items, address->count);
        /* Unlike a load, an atomic takes no components to spare. */
        Node **coordinate = &atomic->list.items[1];
        uint32_t size = image_coordinate_count(address->items[0]->type);
        *coordinate = call_convert(call, *coordinate, type_scalar_or_vector((*coordinate)->type->scalar, size));
    }
    for (uint32_t index = 1; index <= operand_count(call); index++) {
        Node *operand = call_convert(call, call->arguments[index], type);
        if (node_is_error(operand))
            return operand;
        node_append(call->arena, atomic, operand);
    }
    return give_original(call, atomic);
}

/* Min and Max compare as signed numbers when the operand is one. */
static Node *word_operand(IntrinsicCall *call, Node *operand)
{
    if (call->row->detail == TAKES_FLOATS)
        return call_bit_cast(call, operand, SCALAR_UINT);
    bool compares = call->row->operation == OP_ATOMIC_MIN || call->row->operation == OP_ATOMIC_MAX;
    bool is_literal = operand->kind == NODE_CONSTANT && operand->values[0].integer >= 0;
    bool is_signed = compares && !is_literal && !scalar_is_unsigned(operand->type->scalar);
    if (call->row->detail == TAKES_WIDE_INTEGERS)
        return call_as(call, operand, is_signed ? SCALAR_INT64 : SCALAR_UINT64);
    return is_signed ? operand : call_as(call, operand, SCALAR_UINT);
}

/* A 64-bit atomic names its first word, and legalization widens the pointer. */
static Node *expand_word_interlocked(IntrinsicCall *call)
{
    Node *word = byte_buffer_word(call, call->arguments[0]);
    if (node_is_error(word))
        return word;
    const Type *type = call->row->detail == TAKES_WIDE_INTEGERS ? type_scalar(SCALAR_UINT64) : word->type;
    Node *atomic = node_list(call->arena, call->at, call->row->operation, type, &word, 1);
    for (uint32_t index = 1; index <= operand_count(call); index++)
        node_append(call->arena, atomic, word_operand(call, call->arguments[index]));
    return give_original(call, call->row->detail == TAKES_FLOATS ? call_bit_cast(call, atomic, SCALAR_FLOAT) : atomic);
}

/* clang-format off */
#define FUNCTION(name, parameters, operation) \
    INTRINSIC("Interlocked" name, "any(target any, " parameters ")", 0, operation, expand_interlocked)
#define WORD(name, parameters, operation, detail_) \
    METHOD(OBJECT_RW_BYTES, "Interlocked" name, "any(any, " parameters ")", INTEGERS32 | WHOLE_MATRIX, operation, \
           expand_word_interlocked, .detail = (detail_))
#define WIDE(name, parameters, operation) \
    METHOD(OBJECT_RW_BYTES, "Interlocked" name "64", "any(any, " parameters ")", INTEGERS | WHOLE_MATRIX, operation, \
           expand_word_interlocked, .detail = TAKES_WIDE_INTEGERS)

const Intrinsic atomic_intrinsics[] = {
    FUNCTION("Add",             "any, [target any]",    OP_ATOMIC_ADD),
    FUNCTION("Min",             "any, [target any]",    OP_ATOMIC_MIN),
    FUNCTION("Max",             "any, [target any]",    OP_ATOMIC_MAX),
    FUNCTION("And",             "any, [target any]",    OP_ATOMIC_AND),
    FUNCTION("Or",              "any, [target any]",    OP_ATOMIC_OR),
    FUNCTION("Xor",             "any, [target any]",    OP_ATOMIC_XOR),
    FUNCTION("Exchange",        "any, [target any]",    OP_ATOMIC_EXCHANGE),
    FUNCTION("CompareExchange", "any, any, target any", OP_ATOMIC_COMP_SWAP),
    FUNCTION("CompareStore",    "any, any",             OP_ATOMIC_COMP_SWAP),

    INTRINSIC("InterlockedCompareExchangeFloatBitwise", "any(...)", .expand = expand_unsupported),
    INTRINSIC("InterlockedCompareStoreFloatBitwise",    "any(...)", .expand = expand_unsupported),
    {0},
};

const Intrinsic atomic_methods[] = {
    WORD("Add",                         "S, [target uint]",           OP_ATOMIC_ADD,       TAKES_INTEGERS),
    WORD("Min",                         "S, [target uint]",           OP_ATOMIC_MIN,       TAKES_INTEGERS),
    WORD("Max",                         "S, [target uint]",           OP_ATOMIC_MAX,       TAKES_INTEGERS),
    WORD("And",                         "S, [target uint]",           OP_ATOMIC_AND,       TAKES_INTEGERS),
    WORD("Or",                          "S, [target uint]",           OP_ATOMIC_OR,        TAKES_INTEGERS),
    WORD("Xor",                         "S, [target uint]",           OP_ATOMIC_XOR,       TAKES_INTEGERS),
    WORD("Exchange",                    "S, [target uint]",           OP_ATOMIC_EXCHANGE,  TAKES_INTEGERS),
    WORD("CompareExchange",             "S, S, target uint",          OP_ATOMIC_COMP_SWAP, TAKES_INTEGERS),
    WORD("CompareStore",                "S, S",                       OP_ATOMIC_COMP_SWAP, TAKES_INTEGERS),
    WORD("ExchangeFloat",               "float, target float",        OP_ATOMIC_EXCHANGE,  TAKES_FLOATS),
    WORD("CompareExchangeFloatBitwise", "float, float, target float", OP_ATOMIC_COMP_SWAP, TAKES_FLOATS),
    WORD("CompareStoreFloatBitwise",    "float, float",               OP_ATOMIC_COMP_SWAP, TAKES_FLOATS),

    WIDE("Add",             "S, [target ulong]",  OP_ATOMIC_ADD),
    WIDE("Min",             "S, [target ulong]",  OP_ATOMIC_MIN),
    WIDE("Max",             "S, [target ulong]",  OP_ATOMIC_MAX),
    WIDE("And",             "S, [target ulong]",  OP_ATOMIC_AND),
    WIDE("Or",              "S, [target ulong]",  OP_ATOMIC_OR),
    WIDE("Xor",             "S, [target ulong]",  OP_ATOMIC_XOR),
    WIDE("Exchange",        "S, [target ulong]",  OP_ATOMIC_EXCHANGE),
    WIDE("CompareExchange", "S, S, target ulong", OP_ATOMIC_COMP_SWAP),
    WIDE("CompareStore",    "S, S",               OP_ATOMIC_COMP_SWAP),
    {0},
};
/* clang-format on */
