/* The counters of RW, append and consume structured buffers. Each is a block of its own, in the module only if it is
   used. A buffer may reach the use through variables, parameters, members and results; which counter goes with it is
   worked out when the unit ends. */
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
    Node *index = node_int(hlsl->arena, at, 0);
    Node *count = node_binary(hlsl->arena, at, OP_INDEX_MEMBER, type_scalar(SCALAR_UINT), NULL, index);
    if (is_bound_buffer(buffer)) {
        mark_used(hlsl, without_indices(buffer)->symbol);
        count->left = counter_beside(hlsl, at, buffer);
    } else {
        Qualifiers qualifiers = counter_qualifiers();
        Symbol *unknown =
            sema_temporary(&hlsl->sema, at, "@count", counter_block(hlsl), qualifiers_keep(hlsl->arena, &qualifiers));
        count->left = node_symbol(hlsl->arena, at, unknown);
        hlsl->resources->has_indirect_counter = true;
    }
    vector_push(hlsl->arena, &hlsl->resources->counter_uses,
                (CounterUse){count, is_bound_buffer(buffer) ? NULL : buffer});
    return count;
}

/* Following buffers to their counters. A holder is a variable, a parameter, a struct's member or a function's result;
   most are only ever given one buffer. */

typedef struct Flow {
    Node *site; /* the assignment, call, constructor or return that gives the holder a buffer */
    Node *value;
} Flow;

typedef struct Holder {
    VECTOR(Flow) flows;
    Function *owner; /* if it is a parameter */
} Holder;

typedef struct Tracing {
    Hlsl *hlsl;
    Map holders;
    Function *function;
    VECTOR(Symbol *) pending;
    bool assigns_counter;
} Tracing;

static const void *member_key(const Type *type, uint32_t index)
{
    return annotated_member(type->record, index);
}

/* What identifies the holder that a node reads or writes; NULL if it is none. */
static const void *holder_key(Node *node)
{
    node = without_indices(node);
    if (node->kind == NODE_SYMBOL)
        return node->symbol;
    if (node->kind == NODE_BINARY && node->operation == OP_INDEX_MEMBER)
        return member_key(node->left->type, (uint32_t)node->right->values[0].natural);
    return node->kind == NODE_LIST && node->operation == OP_CALL ? node->function : NULL;
}

static Holder *holder_at(Tracing *tracing, const void *key)
{
    MapValue *slot = map_slot(tracing->hlsl->arena, &tracing->holders, map_key(key));
    if (!slot->pointer)
        slot->pointer = arena_new(tracing->hlsl->arena, Holder);
    return slot->pointer;
}

static void add_flow(Tracing *tracing, const void *key, Node *site, Node *value)
{
    if (key && has_counter(value->type))
        vector_push(tracing->hlsl->arena, &holder_at(tracing, key)->flows, (Flow){site, value});
}

static void note_parameters(Tracing *tracing, Node *parameters)
{
    vector_each (index, &parameters->list) {
        if (has_counter(parameters->list.items[index]->type))
            holder_at(tracing, parameters->list.items[index]->symbol)->owner = tracing->function;
    }
}

static void note_arguments(Tracing *tracing, Node *call)
{
    if (!call->function->definition)
        return;
    Node *parameters = call->function->definition->list.items[0];
    for (uint32_t index = 0; index < MIN(call->list.count, parameters->list.count); index++) {
        Node *parameter = parameters->list.items[index];
        add_flow(tracing, parameter->symbol, call, call->list.items[index]);
    }
}

static bool note_flows(void *state, Node *node)
{
    Tracing *tracing = state;
    if (node->kind == NODE_BINARY && node->operation == OP_ASSIGN) {
        add_flow(tracing, holder_key(node->left), node, node->right);
    } else if (node->kind == NODE_BRANCH && node->operation == OP_RETURN && node->operand) {
        add_flow(tracing, tracing->function, node, node->operand);
    } else if (node->kind == NODE_LIST && node->operation == OP_FUNCTION) {
        tracing->function = node->function;
        note_parameters(tracing, node->list.items[0]);
    } else if (node->kind == NODE_LIST && node->operation == OP_CALL) {
        note_arguments(tracing, node);
    } else if (node->kind == NODE_LIST && node->operation == OP_CONSTRUCT && node->type->kind == TYPE_STRUCT) {
        vector_each (index, &node->list)
            add_flow(tracing, member_key(node->type, index), node, node->list.items[index]);
    }
    return true;
}

/* The value of a comma, a sequence or an assignment is that of its last operand. */
static Node *final_value(Node *node)
{
    for (;;) {
        if (node->kind == NODE_LIST && (node->operation == OP_COMMA || node->operation == OP_SEQUENCE) &&
            node->list.count)
            node = vector_last(&node->list);
        else if (node->kind == NODE_BINARY && node->operation == OP_ASSIGN)
            node = node->left;
        else
            return node;
    }
}

static bool has_constant_indices(const Node *node)
{
    while (node->kind == NODE_BINARY && node->operation == OP_INDEX_DIRECT)
        node = node->left;
    return node->kind == NODE_SYMBOL;
}

static bool same_buffer(const Node *left, const Node *right)
{
    for (; is_element(left) && is_element(right); left = left->left, right = right->left) {
        if (left->right->values[0].natural != right->right->values[0].natural)
            return false;
    }
    return left->kind == NODE_SYMBOL && right->kind == NODE_SYMBOL && left->symbol == right->symbol;
}

/* The one bound buffer that can ever reach the node, or NULL. */
static Node *only_origin(Tracing *tracing, Node *start)
{
    Arena *scratch = &tracing->hlsl->context->scratch;
    Map seen = {0};
    Nodes stack = {0};
    Node *origin = NULL;
    vector_push(scratch, &stack, start);
    while (stack.count) {
        Node *node = final_value(vector_pop(&stack));
        if (is_bound_buffer(node)) {
            if (!has_constant_indices(node) || (origin && !same_buffer(origin, node)))
                return NULL;
            origin = node;
            continue;
        }
        const void *key = holder_key(node);
        if (!key || is_element(node))
            return NULL;
        if (map_slot(scratch, &seen, map_key(key))->number++)
            continue;
        const Holder *holder = holder_at(tracing, key);
        vector_each (index, &holder->flows)
            vector_push(scratch, &stack, holder->flows.items[index].value);
    }
    return origin;
}

static Node *trace_counter(Tracing *tracing, Location at, Node *buffer)
{
    Hlsl *hlsl = tracing->hlsl;
    buffer = final_value(buffer);
    Node *origin = is_bound_buffer(buffer) ? buffer : only_origin(tracing, buffer);
    Node *base = without_indices(origin ? origin : buffer);
    if (base->kind != NODE_SYMBOL || node_has_side_effects(&hlsl->sema, origin ? origin : buffer))
        return sema_error(&hlsl->sema, at, "",
                          "cannot tell which buffer's counter this uses: name the buffer or pass it");
    if (origin) {
        mark_used(hlsl, base->symbol);
        return counter_beside(hlsl, at, origin);
    }
    if (!counter_of(base->symbol)) {
        new_counter(hlsl, base->symbol, base->qualifiers);
        vector_push(hlsl->arena, &tracing->pending, base->symbol);
    }
    return counter_beside(hlsl, at, buffer);
}

static void add_parameter(Hlsl *hlsl, Function *function, Symbol *symbol)
{
    node_append(hlsl->arena, function->definition->list.items[0], node_symbol(hlsl->arena, symbol->at, symbol));
    vector_push(hlsl->arena, &function->parameters,
                (Parameter){symbol->name, symbol->type, symbol->qualifiers, symbol->at});
}

/* A variable or parameter that several buffers reach has a counter of its own, which is set wherever it is. */
static void pass_counter(Tracing *tracing, Symbol *variable)
{
    Hlsl *hlsl = tracing->hlsl;
    const Holder *holder = holder_at(tracing, variable);
    if (holder->owner)
        add_parameter(hlsl, holder->owner, counter_of(variable));
    else if (holder->flows.count == 0)
        report_error(hlsl->context, variable->at, variable->name->text,
                     "its counter is used, but no buffer is assigned to it");
    vector_each (index, &holder->flows) {
        Node *site = holder->flows.items[index].site;
        Node *counter = trace_counter(tracing, site->at, holder->flows.items[index].value);
        if (site->operation == OP_CALL) {
            node_append(hlsl->arena, site, counter);
            continue;
        }
        tracing->assigns_counter = true;
        Node *prelude = node_sequence(hlsl->arena, site->at);
        node_append(hlsl->arena, prelude,
                    plain_store(hlsl, site->at, counter_beside(hlsl, site->at, site->left), counter));
        site->right = hlsl_after(hlsl, prelude, site->right);
    }
}

/* Assigning a block copies its contents, unless it ends in an unsized array: then legalization makes it an alias. */
static void make_counters_unsized(Hlsl *hlsl)
{
    Member *member = &hlsl->resources->counter_record->members.items[0];
    member->type = type_array(hlsl->arena, member->type, 0);
    vector_each (index, &hlsl->resources->counter_uses) {
        Node *count = hlsl->resources->counter_uses.items[index].counter;
        Node *array = node_copy(hlsl->arena, count);
        array->type = member->type;
        array->qualifiers = member->qualifiers;
        count->operation = OP_INDEX_DIRECT;
        count->left = array;
    }
}

static void trace_counters(Hlsl *hlsl)
{
    Tracing tracing = {.hlsl = hlsl};
    node_walk(hlsl->context, hlsl->sema.unit->root, note_flows, &tracing);
    vector_each (index, &hlsl->resources->counter_uses) {
        CounterUse use = hlsl->resources->counter_uses.items[index];
        if (use.buffer)
            use.counter->left = trace_counter(&tracing, use.counter->at, use.buffer);
    }
    vector_each (index, &tracing.pending)
        pass_counter(&tracing, tracing.pending.items[index]);
    if (tracing.assigns_counter)
        make_counters_unsized(hlsl);
}

void finish_counters(Hlsl *hlsl)
{
    if (!hlsl->resources->counter_record)
        return;
    if (hlsl->resources->has_indirect_counter && !hlsl->context->diagnostics.error_count)
        trace_counters(hlsl);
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
