/* Works backwards from each precise object through the assignments to it, wherever they stand, and makes what they
   read precise in turn. Members of a struct are told apart; elements and components are not. */
#include "sema/passes/precise.h"

/* A variable, or a member within one. Each exists once. */
typedef struct ObjectPath {
    const struct ObjectPath *parent;
    uint32_t symbol; /* its id */
    uint32_t member;
    uint32_t depth; /* 0 for the variable itself */
    Map members;
    bool is_behind_reference;
    bool is_precise;
} ObjectPath;

typedef struct Assignment {
    Node *node;
    struct Assignment *next;
} Assignment;

typedef struct Propagation {
    Context *context;
    Arena *arena;
    Map variables;   /* from a symbol's id to its Path */
    Map assignments; /* from a symbol's id to a list */
    VECTOR(ObjectPath *) waiting;
    Nodes returned; /* the values that must be precise: results of functions, and initial values of members */
    Map called;     /* the functions whose results are among those */
    bool is_hlsl;
    bool follows_values;
    bool in_precise_function;
    /* Only a member of the value at hand matters: that which `wanted` names below `wanted_from`. */
    const ObjectPath *wanted;
    uint32_t wanted_from;
} Propagation;

static bool is_precise(const Node *node)
{
    return node->qualifiers->flags & QUAL_PRECISE;
}

static void make_precise(const Propagation *propagation, Node *node)
{
    if (!is_precise(node))
        node->qualifiers = qualifiers_with_flags(propagation->arena, node->qualifiers, QUAL_PRECISE);
}

static bool is_step(Operation operation)
{
    return operation >= OP_POST_INCREMENT && operation <= OP_PRE_DECREMENT;
}

/* glslang leaves fma and mad unmarked. */
static bool is_arithmetic(const Propagation *propagation, Operation operation)
{
    return operation_is_arithmetic(operation) && (operation != OP_FMA || propagation->follows_values);
}

static ObjectPath *member_path(const Propagation *propagation, ObjectPath *parent, uint32_t member)
{
    MapValue *slot = map_slot(propagation->arena, &parent->members, member + 1);
    if (!slot->pointer) {
        ObjectPath path = {parent, parent->symbol, member, parent->depth + 1, {0}, parent->is_behind_reference, false};
        slot->pointer = arena_clone(propagation->arena, &path);
    }
    return slot->pointer;
}

/* From the variable outwards. */
static Nodes access_steps(const Propagation *propagation, Node *node)
{
    Nodes steps = {0};
    for (; node_is_access(node); node = node->left)
        vector_push(propagation->arena, &steps, node);
    vector_push(propagation->arena, &steps, node);
    for (uint32_t at = 0; at < steps.count / 2; at++) {
        Node *swapped = steps.items[at];
        steps.items[at] = steps.items[steps.count - 1 - at];
        steps.items[steps.count - 1 - at] = swapped;
    }
    return steps;
}

/* NULL for what is not part of a variable. With `precise`, also marks the steps that lie within that object. */
static ObjectPath *path_of(Propagation *propagation, Node *node, const ObjectPath *precise)
{
    if (node_base(node)->kind != NODE_SYMBOL)
        return NULL;
    Nodes steps = access_steps(propagation, node);
    uint32_t symbol = steps.items[0]->symbol->id;
    MapValue *slot = map_slot(propagation->arena, &propagation->variables, symbol + 1);
    if (!slot->pointer)
        slot->pointer = arena_clone(propagation->arena, &(ObjectPath){.symbol = symbol});
    ObjectPath *path = slot->pointer;
    vector_each (at, &steps) {
        Node *step = steps.items[at];
        if (at && step->operation == OP_INDEX_MEMBER) {
            path = member_path(propagation, path, step->right->values[0].natural);
            path->is_behind_reference |= step->left->type->kind == TYPE_REFERENCE;
        }
        if (precise && (path == precise || (at && is_precise(step->left))))
            make_precise(propagation, step);
    }
    return path;
}

static void add_precise(Propagation *propagation, ObjectPath *path)
{
    if (!path || path->is_precise)
        return;
    path->is_precise = true;
    vector_push(propagation->arena, &propagation->waiting, path);
}

static Node *target_of(const Node *node)
{
    if (node->kind == NODE_UNARY)
        return is_step(node->operation) ? node->operand : NULL;
    return node->kind == NODE_BINARY && operation_assigns(node->operation) ? node->left : NULL;
}

static bool lies_in_precise(const Node *node)
{
    while (!is_precise(node) && node_is_access(node))
        node = node->left;
    return is_precise(node);
}

static bool is_precise_member(const Member *member)
{
    return member->qualifiers->flags & QUAL_PRECISE;
}

/* `S s = {a * b + c, 0}` assigns to a precise member without naming it. */
static void collect_members(Propagation *propagation, const Node *node)
{
    for (uint32_t at = 0; at < MIN(node->list.count, node->type->record->members.count); at++)
        if (is_precise_member(&node->type->record->members.items[at]))
            vector_push(propagation->arena, &propagation->returned, node->list.items[at]);
}

static bool collect(void *state, Node *node)
{
    Propagation *propagation = state;
    if (node->kind == NODE_LIST && node->operation == OP_FUNCTION)
        propagation->in_precise_function = node->function->result_qualifiers->flags & QUAL_PRECISE;
    if (node->kind == NODE_BRANCH && node->operation == OP_RETURN && node->operand && propagation->in_precise_function)
        vector_push(propagation->arena, &propagation->returned, node->operand);
    if (propagation->follows_values && node->kind == NODE_LIST && node->operation == OP_CONSTRUCT &&
        node->type->kind == TYPE_STRUCT)
        collect_members(propagation, node);
    Node *target = target_of(node);
    ObjectPath *path = target ? path_of(propagation, target, NULL) : NULL;
    if (!path)
        return true;
    if (lies_in_precise(target))
        add_precise(propagation, path);
    /* In glslang's HLSL tree, an assignment of a constant to a precise member is marked too. */
    if (propagation->is_hlsl && is_precise(target) && node_is_access(target) && node->kind == NODE_BINARY &&
        node->right->kind == NODE_CONSTANT)
        make_precise(propagation, node);
    MapValue *slot = map_slot(propagation->arena, &propagation->assignments, path->symbol + 1);
    slot->pointer = arena_clone(propagation->arena, (&(Assignment){node, slot->pointer}));
    return true;
}

static const ObjectPath *ancestor(const ObjectPath *path, uint32_t depth)
{
    while (path->depth > depth)
        path = path->parent;
    return path;
}

static bool collect_returned(void *state, Node *node)
{
    Propagation *propagation = state;
    if (node->kind == NODE_BRANCH && node->operation == OP_RETURN && node->operand)
        vector_push(propagation->arena, &propagation->returned, node->operand);
    return true;
}

/* Direct3D inlines every call, so in HLSL what a function returns is as precise as what receives it. */
static void want_result(Propagation *propagation, const Function *function)
{
    if (function->definition && !map_slot(propagation->arena, &propagation->called, map_key(function))->number++)
        node_walk(propagation->context, function->definition, collect_returned, propagation);
}

static bool spread(void *state, Node *node);

static void spread_into(Propagation *propagation, Node *node, const ObjectPath *wanted, uint32_t wanted_from)
{
    const ObjectPath *outer = propagation->wanted;
    uint32_t outer_from = propagation->wanted_from;
    propagation->wanted = wanted && wanted->depth > wanted_from ? wanted : NULL;
    propagation->wanted_from = wanted_from;
    node_walk(propagation->context, node, spread, propagation);
    propagation->wanted = outer;
    propagation->wanted_from = outer_from;
}

static bool spread(void *state, Node *node)
{
    Propagation *propagation = state;
    const ObjectPath *wanted = propagation->wanted;
    if (propagation->follows_values && node_is_access(node) && node_base(node)->kind != NODE_SYMBOL) {
        spread_into(propagation, node_base(node), NULL, 0); /* (a * b + c).xyz */
        return false;
    }
    if (propagation->follows_values && node->kind == NODE_LIST && node->operation == OP_CALL)
        want_result(propagation, node->function);
    if (node->kind == NODE_SYMBOL || node_is_access(node)) {
        ObjectPath *path = path_of(propagation, node, NULL);
        if (!wanted)
            make_precise(propagation, node);
        for (uint32_t depth = propagation->wanted_from + 1; path && wanted && depth <= wanted->depth; depth++)
            path = member_path(propagation, path, ancestor(wanted, depth)->member);
        if (path && path->depth <= LIMIT_NESTING)
            add_precise(propagation, path);
        return false;
    }
    if (wanted && node->kind == NODE_LIST && node->operation == OP_CONSTRUCT && node->type->kind == TYPE_STRUCT) {
        uint32_t member = ancestor(wanted, propagation->wanted_from + 1)->member;
        if (member < node->list.count)
            spread_into(propagation, node->list.items[member], wanted, propagation->wanted_from + 1);
        return false;
    }

    bool is_int_operator = node->kind == NODE_BINARY && node->type->scalar == SCALAR_INT;
    if (node->kind >= NODE_UNARY && node->kind <= NODE_LIST && is_arithmetic(propagation, node->operation) &&
        !is_int_operator)
        make_precise(propagation, node);
    return true;
}

static void follow_assignment(Propagation *propagation, Node *assignment, const ObjectPath *precise)
{
    Node *target = target_of(assignment);
    const ObjectPath *assigned = path_of(propagation, target, precise);
    bool is_whole = is_precise(target) || ancestor(assigned, precise->depth) == precise;
    if (!is_whole && (ancestor(precise, assigned->depth) != assigned || precise->is_behind_reference))
        return;
    spread_into(propagation, assignment->kind == NODE_UNARY ? target : assignment->right, is_whole ? NULL : precise,
                assigned->depth);
    if (is_arithmetic(propagation, assignment->operation))
        make_precise(propagation, assignment);
}

static void propagate(Context *context, Unit *unit, bool follows_values)
{
    if (!unit->uses_precise)
        return;
    Propagation propagation = {.context = context,
                               .arena = &context->tree,
                               .is_hlsl = unit->language == LANGUAGE_HLSL,
                               .follows_values = follows_values};
    node_walk(context, unit->root, collect, &propagation);
    for (uint32_t done = 0; done < propagation.returned.count || propagation.waiting.count;) {
        if (done < propagation.returned.count) {
            spread_into(&propagation, propagation.returned.items[done++], NULL, 0);
            continue;
        }
        const ObjectPath *precise = vector_pop(&propagation.waiting);
        list_each (Assignment, assignment, map_get(&propagation.assignments, precise->symbol + 1).pointer)
            follow_assignment(&propagation, assignment->node, precise);
    }
}

void propagate_precise(Context *context, Unit *unit)
{
    propagate(context, unit, false);
}

void propagate_precise_through_values(Context *context, Unit *unit)
{
    propagate(context, unit, true);
}
