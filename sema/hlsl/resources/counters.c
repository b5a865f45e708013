/* The counters of RW, append and consume structured buffers. Each is a block of its own, in the module only if it may
   be used. Where a buffer reaches the use through a variable, a parameter or a result, legalization finds its counter.
 */
#include "sema/hlsl/resources/state.h"

static bool has_counter(const Type *type)
{
    const HlslWord *word = hlsl_buffer_word(type_innermost(type));
    return word && word->class_ != HLSL_BYTE_BUFFER && (word->writable || word->class_ != HLSL_STRUCTURED_BUFFER);
}

static Qualifiers counter_qualifiers(void)
{
    return (Qualifiers){.storage = STORAGE_BUFFER, .packing = PACKING_STD430, .matrix = MATRIX_ROW_MAJOR};
}

static const Type *counter_block(Hlsl *hlsl)
{
    HlslResources *resources = hlsl->resources;
    if (!resources->counter_record) {
        Qualifiers qualifiers = counter_qualifiers();
        Member count = {name_of(hlsl->context, "@count"), type_scalar(SCALAR_UINT),
                        qualifiers_keep(hlsl->arena, &qualifiers), NO_LOCATION};
        resources->counter_record = hlsl_new_record(hlsl, NO_LOCATION, name_of(hlsl->context, ""));
        vector_push(hlsl->arena, &resources->counter_record->members, count);
    }
    return type_of_record(hlsl->arena, TYPE_BLOCK, resources->counter_record);
}

static Symbol *new_counter(Hlsl *hlsl, Symbol *buffer, const Qualifiers *qualifiers)
{
    Name *name = name_format(hlsl->context, "%s@count", buffer->name->text);
    const Type *type = type_with_innermost(hlsl->arena, buffer->type, block_named(hlsl, counter_block(hlsl), name));
    Symbol *counter =
        symbol_new(hlsl->context, SYMBOL_VARIABLE, buffer->at, name, type, qualifiers_keep(hlsl->arena, qualifiers));
    variable_of(hlsl, buffer)->counter = counter;
    return counter;
}

static Symbol *counter_of(const Symbol *buffer)
{
    const Variable *variable = buffer->extra;
    return variable ? variable->counter : NULL;
}

static void mark_used(Hlsl *hlsl, Symbol *buffer)
{
    Variable *variable = variable_of(hlsl, buffer);
    if (variable->uses_counter)
        return;
    variable->uses_counter = true;
    vector_push(hlsl->arena, &hlsl->resources->descriptors, variable->counter);
    vector_push(hlsl->arena, &hlsl->sema.unit->counters, (CounterBuffer){buffer, variable->counter});
}

void declare_counter(Hlsl *hlsl, Symbol *buffer)
{
    if (!has_counter(buffer->type))
        return;
    Qualifiers qualifiers = counter_qualifiers();
    Stated binding = notes_of(buffer->qualifiers)->counter_binding;
    bool as_dxc = hlsl->conventions.automatic_bindings;
    if (as_dxc)
        notes_edit(hlsl, &qualifiers)->is_counter = true;
    if (binding.is_stated) {
        layout_set(&qualifiers, LAYOUT_BINDING, binding.value);
        notes_edit(hlsl, &qualifiers)->has_vulkan_binding = true;
    }
    if ((binding.is_stated || as_dxc) && layout_has(buffer->qualifiers, LAYOUT_SET))
        layout_set(&qualifiers, LAYOUT_SET, buffer->qualifiers->layout[LAYOUT_SET]);
    sema_add_linker_object(&hlsl->sema, new_counter(hlsl, buffer, &qualifiers));
    variable_of(hlsl, buffer)->is_bound = true;
    /* DXC numbers these counters with their buffers, and an RWStructuredBuffer's where it is first used. */
    if (as_dxc && hlsl_buffer_word(type_innermost(buffer->type))->class_ != HLSL_STRUCTURED_BUFFER)
        mark_used(hlsl, buffer);
}

static bool is_element(const Node *node)
{
    return node->kind == NODE_BINARY && (node->operation == OP_INDEX_DIRECT || node->operation == OP_INDEX_INDIRECT);
}

static Node *without_indices(Node *node)
{
    while (is_element(node))
        node = node->left;
    return node;
}

static bool is_bound_buffer(Node *node)
{
    node = without_indices(node);
    return node->kind == NODE_SYMBOL && node->symbol->extra && ((const Variable *)node->symbol->extra)->is_bound;
}

/* The counter block of a variable that has one, or of an element of it. */
static Node *counter_beside(Hlsl *hlsl, Location at, Node *buffer)
{
    if (!is_element(buffer))
        return node_symbol(hlsl->arena, at, counter_of(buffer->symbol));
    Node *array = counter_beside(hlsl, at, buffer->left);
    Node *element = node_binary(hlsl->arena, at, buffer->operation, array->type->element, array, buffer->right);
    element->qualifiers =
        qualifiers_with_flags(hlsl->arena, array->qualifiers, buffer->qualifiers->flags & QUAL_NONUNIFORM);
    return element;
}

Node *hlsl_buffer_counter(Hlsl *hlsl, Location at, Node *buffer)
{
    if (!has_counter(buffer->type))
        return sema_error(&hlsl->sema, at, "", "only RW, append and consume structured buffers have a counter");
    const Type *type = type_scalar(SCALAR_UINT);
    if (is_bound_buffer(buffer)) {
        mark_used(hlsl, without_indices(buffer)->symbol);
        Node *block = counter_beside(hlsl, at, buffer);
        return node_binary(hlsl->arena, at, OP_INDEX_MEMBER, type, block, node_int(hlsl->arena, at, 0));
    }
    vector_push(hlsl->arena, &hlsl->resources->counted_copies, buffer->type);
    return node_unary(hlsl->arena, at, OP_COUNTER, type, buffer);
}

/* How often each buffer is named, less how often that is only to reach its data. */
typedef struct BufferCopies {
    Hlsl *hlsl;
    Map counts;
    VECTOR(Symbol *) named; /* in order */
} BufferCopies;

static bool count_copies(void *state, Node *node)
{
    BufferCopies *copies = state;
    Arena *scratch = &copies->hlsl->context->scratch;
    if (node->kind == NODE_SYMBOL && is_bound_buffer(node)) {
        map_slot(scratch, &copies->counts, node->symbol->id)->number++;
        vector_push(scratch, &copies->named, node->symbol);
    } else if (node->kind == NODE_BINARY && node->operation == OP_INDEX_MEMBER && is_bound_buffer(node->left)) {
        map_slot(scratch, &copies->counts, without_indices(node->left)->symbol->id)->number--;
    }
    return node != copies->hlsl->sema.unit->objects;
}

static bool has_counted_copies(const Hlsl *hlsl, const Type *buffer)
{
    vector_each (index, &hlsl->resources->counted_copies) {
        const Type *copy = type_innermost(hlsl->resources->counted_copies.items[index]);
        if (hlsl_buffer_word(copy)->class_ == hlsl_buffer_word(buffer)->class_ &&
            type_equal(copy->record->members.items[0].type->element, buffer->record->members.items[0].type->element))
            return true;
    }
    return false;
}

/* A counter needs its binding before it is known which buffer a copy is. So, much as with DXC, a buffer that is copied
   gets one if the counter of any copy of its type is used. */
static void mark_copied_buffers(Hlsl *hlsl)
{
    BufferCopies copies = {hlsl};
    node_walk(hlsl->context, hlsl->sema.unit->root, count_copies, &copies);
    vector_each (index, &copies.named) {
        Symbol *buffer = copies.named.items[index];
        if (map_get(&copies.counts, buffer->id).number && has_counted_copies(hlsl, type_innermost(buffer->type)))
            mark_used(hlsl, buffer);
    }
}

void finish_counters(Hlsl *hlsl)
{
    if (!hlsl->resources->counter_record)
        return;
    if (hlsl->resources->counted_copies.count && !hlsl->context->diagnostics.error_count)
        mark_copied_buffers(hlsl);
    /* Each counter follows its buffer. */
    Nodes *objects = &hlsl->sema.unit->objects->list;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < objects->count; index++) {
        const Variable *variable = objects->items[index]->symbol->extra;
        objects->items[kept++] = objects->items[index];
        if (variable && variable->counter && !variable->uses_counter)
            index++;
    }
    objects->count = kept;
}
