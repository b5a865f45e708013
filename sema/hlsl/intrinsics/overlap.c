/* Alias analysis for a byte buffer's Store2, Store3 and Store4. glslang evaluates the value again for each word, so in
   `b.Store2(4, b.Load2(0))` the second load sees the first store. shc keeps glslang's tree only where that cannot be.
 */
#include "sema/hlsl/intrinsics/call.h"

typedef struct BufferStore {
    const Node *buffer;
    const Node *address;
    uint32_t count;
} BufferStore;

static bool may_be_stored_buffer(const BufferStore *store, const Node *node)
{
    if (!hlsl_buffer_word(type_innermost(node->type)) || (node->qualifiers->flags & QUAL_READONLY))
        return false;
    bool both_global = store->buffer->kind == NODE_SYMBOL && node->qualifiers->storage == STORAGE_BUFFER &&
                       store->buffer->qualifiers->storage == STORAGE_BUFFER;
    return !both_global || node->symbol == store->buffer->symbol;
}

/* The address of a byte buffer's load, if the node is one and that is a constant; else NULL. */
static const Node *constant_address(const Node *node)
{
    const Node *index = NULL;
    if (node->operation == OP_SEQUENCE && node->list.count == 2 && byte_buffer_sets_index(node->list.items[0]))
        index = node->list.items[0]->right;
    else if (node->operation == OP_INDEX_INDIRECT && node->left->operation == OP_INDEX_MEMBER &&
             object_class(node->left->left) == OBJECT_RW_BYTES)
        index = node->right;
    return index && index->operation == OP_SHIFT_RIGHT && index->left->kind == NODE_CONSTANT ? index->left : NULL;
}

_Static_assert(OP_ADD < OP_XOR && OP_XOR + 1 == OP_EQUAL && OP_RADIANS < OP_SMOOTHSTEP &&
                   OP_FLOAT_BITS_TO_INT < OP_UINT_BITS_TO_FLOAT,
               "these ranges hold the operations that work by component");

static bool works_by_component(Operation operation)
{
    return operation == OP_NEGATE || operation == OP_BITWISE_NOT || operation == OP_CONVERT ||
           operation == OP_VECTOR_TIMES_SCALAR || (operation >= OP_ADD && operation <= OP_XOR) ||
           (operation >= OP_RADIANS && operation <= OP_SMOOTHSTEP) ||
           (operation >= OP_FLOAT_BITS_TO_INT && operation <= OP_UINT_BITS_TO_FLOAT);
}

/* `in_step` says that word n of the stored value depends only on component n of the node. */
static bool sees_store(const BufferStore *store, Node *node, bool in_step)
{
    if (node->kind == NODE_SYMBOL)
        return may_be_stored_buffer(store, node);
    in_step = in_step && node->type->kind == TYPE_VECTOR && node->type->rows >= store->count;
    const Node *address = store->address->kind == NODE_CONSTANT ? constant_address(node) : NULL;
    if (address) {
        int64_t distance = (address->values[0].integer >> 2) - (store->address->values[0].integer >> 2);
        bool lies_ahead = distance >= (in_step ? 0 : store->count - 1);
        bool lies_behind = distance + node->type->rows <= 0;
        if (lies_ahead || lies_behind)
            return false;
    }
    for (uint32_t index = 0; index < node_child_count(node); index++) {
        Node *child = *node_child(node, index);
        if (child && sees_store(store, child, in_step && works_by_component(node->operation)))
            return true;
    }
    return false;
}

bool store_changes_value(IntrinsicCall *call, Node *address, Node *value, uint32_t count)
{
    BufferStore store = {node_base(call->object), address, count};
    return sees_store(&store, value, true);
}
