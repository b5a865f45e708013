/* Finds the operands whose order of evaluation can show, from what each reads and writes. */
#include "sema/hlsl/order.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/intrinsics/intrinsics.h"

/* Sets of variables. All that outlive a function are one member, and locals share the other bits by their ids, which
   errs on the safe side. */
typedef struct Accesses {
    uint64_t reads;
    uint64_t writes;
} Accesses;

enum { LOCAL_BITS = 63, MOST_FOLLOWED_CALLS = 16 };
#define GLOBALS BIT(LOCAL_BITS)

typedef struct AccessSearch {
    Hlsl *hlsl;
    Accesses found;
    uint32_t call_depth;
} AccessSearch;

static uint64_t variable_bit(const Node *node)
{
    if (node->kind != NODE_SYMBOL)
        return 0;
    Storage storage = node->qualifiers->storage;
    if (storage == STORAGE_UNIFORM || storage == STORAGE_CONST || storage == STORAGE_READ_ONLY)
        return 0;
    uint64_t bit = hlsl_is_local(storage) ? BIT(node->symbol->id % LOCAL_BITS) : GLOBALS;
    TypeKind kind = type_innermost(node->type)->kind;
    if (kind == TYPE_BLOCK && (node->qualifiers->flags & QUAL_READONLY) && storage == STORAGE_BUFFER)
        return 0;
    return kind == TYPE_BLOCK || kind == TYPE_REFERENCE ? bit | GLOBALS : bit;
}

/* A buffer or a pointer within a local struct leads out of it. */
static uint64_t written_bits(const Node *target)
{
    uint64_t bits = 0;
    for (; node_is_access(target); target = target->left)
        if (target->left->type->kind == TYPE_BLOCK || target->left->type->kind == TYPE_REFERENCE)
            bits = GLOBALS;
    return bits | variable_bit(target);
}

static Accesses accesses_of(Hlsl *hlsl, Node *node, uint32_t call_depth);

/* A function that is not complete yet, or is too far down the calls, may do anything. */
static Accesses function_accesses(Hlsl *hlsl, const Function *function, uint32_t call_depth)
{
    Map *known = &hlsl->expressions->function_accesses;
    const Accesses *earlier = map_get(known, map_key(function)).constant;
    if (earlier)
        return *earlier;
    bool is_complete = function->definition && function->definition->list.count > 1;
    if (!is_complete || call_depth > MOST_FOLLOWED_CALLS)
        return (Accesses){GLOBALS, GLOBALS};
    Accesses *kept = arena_clone(hlsl->arena, (&(Accesses){GLOBALS, GLOBALS}));
    map_slot(hlsl->arena, known, map_key(function))->pointer = kept;
    Accesses all = accesses_of(hlsl, function->definition->list.items[1], call_depth + 1);
    *kept = (Accesses){all.reads & GLOBALS, all.writes & GLOBALS};
    return *kept;
}

static void add_accesses(Accesses *sum, Accesses more)
{
    sum->reads |= more.reads;
    sum->writes |= more.writes;
}

static void note_call(AccessSearch *search, const Node *call)
{
    add_accesses(&search->found, function_accesses(search->hlsl, call->function, search->call_depth));
    for (uint32_t index = 0; index < MIN(call->list.count, call->function->parameters.count); index++) {
        const Parameter *parameter = &call->function->parameters.items[index];
        if (passes_out(parameter) || name_is(parameter->name, "@this") || parameter->type->kind == TYPE_RAY_QUERY)
            search->found.writes |= written_bits(call->list.items[index]);
    }
}

static bool note_accesses(void *state, Node *node)
{
    AccessSearch *search = state;
    Accesses *found = &search->found;
    found->reads |= variable_bit(node);
    if (node->operation == OP_IMAGE_LOAD || node->type->kind == TYPE_BLOCK || node->type->kind == TYPE_REFERENCE)
        found->reads |= node->kind == NODE_SYMBOL ? 0 : GLOBALS;
    if (node->operation == OP_KILL || node->operation == OP_DEMOTE)
        found->writes |= GLOBALS;
    if (node->kind == NODE_SYMBOL || node->kind == NODE_CONSTANT || !operation_has_side_effects(node->operation))
        return true;
    if (node->operation == OP_CALL) {
        note_call(search, node);
    } else if (operation_assigns(node->operation)) {
        found->writes |= written_bits(node->left);
    } else {
        bool is_step = node->operation >= OP_POST_INCREMENT && node->operation <= OP_PRE_DECREMENT;
        found->writes |= is_step ? 0 : GLOBALS;
        for (uint32_t index = 0; index < node_child_count(node); index++)
            found->writes |= written_bits(*node_child(node, index));
    }
    return true;
}

static Accesses accesses_of(Hlsl *hlsl, Node *node, uint32_t call_depth)
{
    AccessSearch search = {.hlsl = hlsl, .call_depth = call_depth};
    node_walk(hlsl->context, node, note_accesses, &search);
    return search.found;
}

/* What finding an lvalue's address takes: its subscripts, and the pointer or the chosen buffer that it starts from. */
static Accesses address_accesses(Hlsl *hlsl, Node *lvalue)
{
    Accesses sum = {0};
    const HlslPlace *place = hlsl_place_of(hlsl, lvalue);
    for (lvalue = place ? place->base : lvalue; node_is_access(lvalue); lvalue = lvalue->left)
        if (lvalue->operation == OP_INDEX_INDIRECT)
            add_accesses(&sum, accesses_of(hlsl, lvalue->right, 0));
    if (lvalue->kind == NODE_LIST && hlsl_is_texel(lvalue)) {
        vector_each (index, &lvalue->list)
            add_accesses(&sum, accesses_of(hlsl, lvalue->list.items[index], 0));
    } else if (lvalue->kind != NODE_SYMBOL) {
        add_accesses(&sum, accesses_of(hlsl, lvalue, 0));
    } else if (lvalue->type->kind == TYPE_BLOCK && lvalue->qualifiers->storage == STORAGE_GLOBAL) {
        sum.reads |= GLOBALS;
    }
    return sum;
}

static bool conflict(Accesses one, Accesses other)
{
    return (one.writes & (other.reads | other.writes)) || (other.writes & one.reads);
}

void hlsl_note_write(Hlsl *hlsl)
{
    hlsl->expressions->has_writes = true;
}

static bool is_lvalue(OrderedOperands operands, uint32_t index)
{
    return operands.lvalues & BIT(MIN(index, LAST_LVALUE_BIT));
}

/* Resources stay where they are, as lvalues do. */
static bool can_be_held(const Node *operand)
{
    TypeKind kind = type_innermost(operand->type)->kind;
    return type_is_numeric(type_innermost(operand->type)) || kind == TYPE_STRUCT || kind == TYPE_REFERENCE;
}

/* What the call does once its operands are evaluated, which a write-back's subscripts must not see. */
static Accesses call_accesses(Hlsl *hlsl, OrderedOperands operands)
{
    Accesses sum = {0};
    if (operands.callee)
        sum.writes = function_accesses(hlsl, operands.callee, 0).writes;
    for (uint32_t index = 0; index < operands.count; index++)
        if (is_lvalue(operands, index))
            sum.writes |= written_bits(operands.items[index]) & ~(operands.callee ? 0 : GLOBALS);
    return sum;
}

static bool has_subscripted_lvalue(Hlsl *hlsl, OrderedOperands operands)
{
    for (uint32_t index = 0; index < operands.count; index++)
        if (is_lvalue(operands, index) && address_accesses(hlsl, operands.items[index]).reads)
            return true;
    return false;
}

void hlsl_order_operands(Hlsl *hlsl, OrderedOperands operands, Node **prelude)
{
    if (!hlsl->conventions.ordered_operands)
        return;
    bool writes_back = operands.lvalues && has_subscripted_lvalue(hlsl, operands);
    if (!writes_back && (!hlsl->expressions->has_writes || operands.count < 2))
        return;
    Accesses of_call = writes_back ? call_accesses(hlsl, operands) : (Accesses){0};
    Accesses later = {0};
    bool *goes_first = arena_array(&hlsl->context->scratch, bool, operands.count);
    for (uint32_t index = operands.count; index--;) {
        Node *operand = operands.items[index];
        Accesses whole = accesses_of(hlsl, operand, 0);
        bool stays = is_lvalue(operands, index) || !can_be_held(operand);
        Accesses own = stays ? address_accesses(hlsl, operand) : whole;
        goes_first[index] = conflict(own, later) || (is_lvalue(operands, index) && (own.reads & of_call.writes));
        add_accesses(&later, whole);
    }
    for (uint32_t index = 0; index < operands.count; index++) {
        Node **operand = &operands.items[index];
        if (!goes_first[index])
            continue;
        if (is_lvalue(operands, index) || !can_be_held(*operand))
            *operand = hlsl_pinned_target(hlsl, hlsl_target(hlsl, *operand, prelude), prelude);
        else
            *operand = hlsl_hold_operand(hlsl, *operand, prelude);
    }
}

Node *hlsl_value_before_target(Hlsl *hlsl, Node *target, Node *value, Node **prelude)
{
    if (!hlsl->conventions.ordered_operands || !hlsl->expressions->has_writes || target->kind == NODE_SYMBOL ||
        value->kind == NODE_CONSTANT)
        return value;
    Accesses address = address_accesses(hlsl, target);
    if (!(address.reads | address.writes) || !conflict(address, accesses_of(hlsl, value, 0)))
        return value;
    return hlsl_hold_operand(hlsl, value, prelude);
}
