#include "codegen/lower/initializers.h"

/* Entry points times initializers. */
enum { MOST_COPIES = 4096 };

typedef struct NamedGlobals {
    Context *context;
    bool *is_named; /* by id; functions too */
    Nodes pending;
} NamedGlobals;

static bool note_name(void *state, Node *node)
{
    NamedGlobals *named = state;
    if (node->kind == NODE_SYMBOL) {
        named->is_named[node->symbol->id] = true;
    } else if (node->kind == NODE_LIST && node->operation == OP_CALL && !named->is_named[node->function->id]) {
        named->is_named[node->function->id] = true;
        vector_push(&named->context->scratch, &named->pending, node->function->definition);
    }
    return true;
}

static void note_names(NamedGlobals *named, Node *root)
{
    node_walk(named->context, root, note_name, named);
    while (named->pending.count)
        node_walk(named->context, vector_pop(&named->pending), note_name, named);
}

static bool note_effect(void *state, Node *node)
{
    bool is_operation = node->kind == NODE_UNARY || node->kind == NODE_BINARY || node->kind == NODE_LIST;
    Operation operation = node->operation;
    *(bool *)state |= is_operation &&
                      (operation == OP_CALL || operation == OP_SPIRV_INSTRUCTION || is_function_operation(operation) ||
                       operation_assigns(operation) || is_step_operation(operation));
    return true;
}

static bool is_needed(const NamedGlobals *named, const Node *initializer)
{
    if (initializer->kind == NODE_LIST && initializer->operation == OP_SEQUENCE && initializer->list.count == 1)
        initializer = initializer->list.items[0];
    if (initializer->kind != NODE_BINARY || initializer->operation != OP_ASSIGN ||
        initializer->left->kind != NODE_SYMBOL || named->is_named[initializer->left->symbol->id])
        return true;
    bool has_effect = initializer->left->symbol->qualifiers->storage != STORAGE_GLOBAL;
    node_walk(named->context, initializer->right, note_effect, &has_effect);
    return has_effect;
}

/* A needed initializer may name the globals before it. */
static Nodes needed_initializers(Lowering *lowering, const EntryPoint *entry, const Nodes *all)
{
    Context *context = lowering->context;
    NamedGlobals named = {context, arena_array(&context->scratch, bool, context->symbol_count + 1)};
    Nodes needed = {0};
    note_names(&named, entry->function->definition);
    for (uint32_t at = all->count; at--;) {
        if (!is_needed(&named, all->items[at]))
            continue;
        note_names(&named, all->items[at]);
        vector_push(&context->scratch, &needed, all->items[at]);
    }
    for (uint32_t at = 0; at < needed.count / 2; at++) {
        Node *last = needed.items[needed.count - 1 - at];
        needed.items[needed.count - 1 - at] = needed.items[at];
        needed.items[at] = last;
    }
    return needed;
}

Nodes initializers_of(Lowering *lowering, const EntryPoint *entry)
{
    const Nodes *items = &lowering->unit->root->list;
    Nodes all = {0};
    vector_each (at, items)
        if (is_initializer(items->items[at]))
            vector_push(&lowering->context->scratch, &all, items->items[at]);
    uint64_t entry_count = lowering->unit->entries.count;
    return entry_count > 1 && entry_count * all.count > MOST_COPIES ? needed_initializers(lowering, entry, &all) : all;
}
