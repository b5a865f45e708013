/* Which variables an expression may write, through the functions that it calls too. */
#include "codegen/lower/body.h"
#include "codegen/lower/entry.h"

/* A set of global variables. Each that some function writes is given a bit, and past 63 of them they share bits, which
   errs on the safe side. */
typedef uint64_t Globals;
#define ALL_PHYSICAL_STORAGE BIT(63)

typedef enum Progress { UNSEEN, WAITING, KNOWN } Progress;

typedef struct Effects {
    Lowering *lowering;
    uint8_t *progress; /* by Function.id */
    Globals *sets;     /* by Function.id, what it writes; by Symbol.id, its own bit */
    uint32_t *stamps;  /* by Symbol.id: the search that last found it written */
    uint32_t stamp;
    uint32_t bit_count;
    Globals written;
    Functions waiting;
    Functions called;
} Effects;

/* The variable that an lvalue is a part of, or NULL. `is_physical` says whether it goes through a buffer reference. */
static const Symbol *root_of(const Node *node, bool *is_physical)
{
    *is_physical = false;
    for (; node_is_access(node); node = node->left)
        *is_physical |= node->left->type->kind == TYPE_REFERENCE;
    return node->kind == NODE_SYMBOL ? node->symbol : NULL;
}

static void note_write(Effects *effects, const Node *target)
{
    bool is_physical = false;
    const Symbol *symbol = root_of(target, &is_physical);
    if (is_physical)
        effects->written |= ALL_PHYSICAL_STORAGE;
    if (is_physical || !symbol)
        return;
    if (effects->stamp)
        effects->stamps[symbol->id] = effects->stamp;
    Storage storage = symbol->qualifiers->storage;
    _Static_assert(STORAGE_COUNT - STORAGE_PARAMETER_IN == 4, "the storages of parameters come last");
    bool is_local = storage == STORAGE_TEMPORARY || storage >= STORAGE_PARAMETER_IN;
    if (is_local)
        return;
    if (!effects->sets[symbol->id])
        effects->sets[symbol->id] = BIT(effects->bit_count++ % 63);
    effects->written |= effects->sets[symbol->id];
}

static bool writes_operand(const Node *node, uint32_t index)
{
    if (node->operation == OP_CALL) {
        const Parameter *parameter = &node->function->parameters.items[index];
        Storage storage = parameter->qualifiers->storage;
        return storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT ||
               name_is(parameter->name, "@this");
    }
    if (is_function_operation(node->operation))
        return function_writes_operand(node, index);
    return index == 0 && (operation_assigns(node->operation) || is_step_operation(node->operation));
}

static bool note_node(void *state, Node *node)
{
    Effects *effects = state;
    if (node->kind != NODE_UNARY && node->kind != NODE_BINARY && node->kind != NODE_LIST)
        return true;
    if (node->operation == OP_CALL && node->function->definition)
        vector_push(effects->lowering->builder->arena, &effects->called, node->function);
    uint32_t count = node_child_count(node);
    for (uint32_t at = 0; at < count; at++)
        if (writes_operand(node, at))
            note_write(effects, *node_child(node, at));
    return true;
}

/* Callees before callers, with a stack of its own since a chain of calls may be long. */
static Globals function_effects(Effects *effects, const Function *root)
{
    Arena *arena = effects->lowering->builder->arena;
    vector_push(arena, &effects->waiting, root);
    while (effects->waiting.count) {
        const Function *function = vector_last(&effects->waiting);
        if (effects->progress[function->id] == UNSEEN && function->definition) {
            effects->progress[function->id] = WAITING;
            vector_each (at, &function->calls)
                if (effects->progress[function->calls.items[at].callee->id] == UNSEEN)
                    vector_push(arena, &effects->waiting, function->calls.items[at].callee);
            continue;
        }
        effects->waiting.count--;
        if (effects->progress[function->id] != WAITING)
            continue;
        Effects inner = *effects;
        inner.written = inner.stamp = 0;
        inner.called = (Functions){0};
        node_walk(effects->lowering->context, function->definition, note_node, &inner);
        vector_each (at, &inner.called)
            inner.written |= effects->sets[inner.called.items[at]->id];
        effects->bit_count = inner.bit_count;
        effects->sets[function->id] = inner.written;
        effects->progress[function->id] = KNOWN;
    }
    return effects->sets[root->id];
}

static Effects *start_search(Lowering *lowering)
{
    Effects *effects = lowering->state->effects;
    if (!effects) {
        Arena *arena = lowering->builder->arena;
        uint32_t count = lowering->context->symbol_count + 1;
        effects = lowering->state->effects = arena_new(arena, Effects);
        effects->lowering = lowering;
        effects->progress = arena_array(arena, uint8_t, count);
        effects->sets = arena_array(arena, Globals, count);
        effects->stamps = arena_array(arena, uint32_t, count);
    }
    effects->stamp++;
    effects->written = 0;
    return effects;
}

static bool is_written(const Effects *effects, const Node *argument)
{
    bool is_physical = false;
    const Symbol *symbol = root_of(argument, &is_physical);
    if (is_physical)
        return effects->written & ALL_PHYSICAL_STORAGE;
    return symbol && (effects->stamps[symbol->id] == effects->stamp || (effects->sets[symbol->id] & effects->written));
}

void find_changed_arguments(Lowering *lowering, const Node *call, bool *is_changed)
{
    Effects *effects = NULL;
    for (uint32_t at = call->list.count; at--;) {
        Node *argument = call->list.items[at];
        is_changed[at] = effects && is_written(effects, argument);
        if (!at || argument->kind == NODE_SYMBOL || argument->kind == NODE_CONSTANT)
            continue;
        if (!effects)
            effects = start_search(lowering);
        node_walk(lowering->context, argument, note_node, effects);
        while (effects->called.count)
            effects->written |= function_effects(effects, vector_pop(&effects->called));
    }
}
