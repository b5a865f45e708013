/* Decides for each out and inout argument between a pointer to it and a copy. */
#include "sema/hlsl/expressions/in_place.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/resources/resources.h"

typedef enum ArgumentHome {
    HOME_OF_LOCAL,     /* a copy of a part cannot be told from a pointer, and needs no legalization */
    HOME_OF_PARAMETER, /* as a local, unless some caller may have bound it to shared memory */
    HOME_OF_SHARED,    /* other invocations or stages see it */
    HOME_OF_OTHER,     /* static, output, or behind a vk::BufferPointer, whose accesses need an alignment */
} ArgumentHome;

/* A set of the shared variables that are passed; past 62 of them they share bits, which errs on the safe side. */
typedef uint64_t SharedSet;
enum { SHARED_BITS = 62 };
#define SOME_BUFFER BIT(SHARED_BITS)        /* a writable buffer */
#define UNKNOWN_BUFFER BIT(SHARED_BITS + 1) /* one that is not named by its own global, and so may be any */

typedef struct Placement {
    Hlsl *hlsl;
    Map bits; /* Symbol to SharedSet */
    uint32_t shared_count;
    SharedSet *reached; /* by Function.id */
    SharedSet named;    /* by the function being walked */
    Map bound_buffers;  /* the Symbols that are linker objects */
} Placement;

static bool is_output_parameter(const Node *node)
{
    Storage storage = node->qualifiers->storage;
    return node->kind == NODE_SYMBOL && (storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT);
}

static bool is_in_buffer(const Node *lvalue)
{
    for (; node_is_access(lvalue); lvalue = lvalue->left)
        if (lvalue->left->type->kind == TYPE_BLOCK)
            return true;
    return false;
}

static bool is_behind_pointer(const Node *lvalue)
{
    for (; node_is_access(lvalue); lvalue = lvalue->left)
        if (lvalue->left->type->kind == TYPE_REFERENCE)
            return true;
    return false;
}

static ArgumentHome home_of(Node *argument)
{
    const Node *base = node_base(argument);
    if (base->kind != NODE_SYMBOL || is_behind_pointer(argument))
        return HOME_OF_OTHER;
    Storage storage = base->symbol->qualifiers->storage;
    if (is_in_buffer(argument) || storage == STORAGE_SHARED || storage == STORAGE_TASK_PAYLOAD ||
        storage == STORAGE_PAYLOAD_IN || storage == STORAGE_CALLABLE_DATA_IN)
        return HOME_OF_SHARED;
    if (is_output_parameter(base) || name_is(base->symbol->name, "@this"))
        return HOME_OF_PARAMETER;
    return hlsl_is_local(storage) ? HOME_OF_LOCAL : HOME_OF_OTHER;
}

static uint32_t argument_count(const Node *call)
{
    return MIN(call->list.count, call->function->parameters.count);
}

static bool is_output(const Node *call, uint32_t index)
{
    return passes_out(&call->function->parameters.items[index]);
}

bool hlsl_object_goes_in_place(Hlsl *hlsl, Node *object)
{
    const Node *base = node_base(object);
    if (base->kind != NODE_SYMBOL || object->type->kind != TYPE_STRUCT || hlsl_is_flattened(hlsl, object) ||
        !hlsl_is_writable(hlsl, object))
        return false;
    ArgumentHome home = home_of(object);
    return home == HOME_OF_SHARED || home == HOME_OF_PARAMETER ||
           (base->qualifiers->storage == STORAGE_GLOBAL && !is_behind_pointer(object));
}

/* Parameters whose address is taken. */

bool hlsl_require_in_place(Hlsl *hlsl, Node *node)
{
    const Node *base = node_base(node);
    if (!hlsl->conventions.in_place_arguments || !is_output_parameter(base))
        return false;
    map_slot(hlsl->arena, &hlsl->expressions->addressed_parameters, map_key(base->symbol))->number = true;
    return true;
}

static bool needs_address(const Hlsl *hlsl, const Node *call, uint32_t index)
{
    const Function *callee = call->function;
    if (callee->parameters.items[index].qualifiers->flags & QUAL_IN_PLACE)
        return true;
    const Nodes *parameters = callee->definition ? &callee->definition->list.items[0]->list : NULL;
    return parameters && index < parameters->count &&
           map_get(&hlsl->expressions->addressed_parameters, map_key(parameters->items[index]->symbol)).number;
}

/* Goes to and fro, since a callee mostly stands before its callers, and an instance of a template after them. */
static uint32_t in_sweep(uint32_t sweep, uint32_t position, uint32_t count)
{
    return sweep % 2 ? count - 1 - position : position;
}

/* A parameter that is handed on to one that needs an address needs one too. */
static void spread_addresses(Hlsl *hlsl)
{
    const Nodes *calls = &hlsl->expressions->output_calls;
    const Map *needing = &hlsl->expressions->addressed_parameters;
    for (uint32_t sweep = 0, known = 0; known != needing->count; sweep++) {
        known = needing->count;
        vector_each (position, calls) {
            const Node *call = calls->items[in_sweep(sweep, position, calls->count)];
            for (uint32_t index = 0; index < argument_count(call); index++)
                if (is_output(call, index) && needs_address(hlsl, call, index))
                    hlsl_require_in_place(hlsl, call->list.items[index]);
        }
    }
}

/* What a call can reach. */

static bool is_bound_buffer(const Placement *placement, const Node *node)
{
    return node->kind == NODE_SYMBOL && map_get(&placement->bound_buffers, map_key(node->symbol)).number;
}

static void number_shared_arguments(Placement *placement, const Node *call)
{
    for (uint32_t index = 0; index < argument_count(call); index++) {
        Node *argument = call->list.items[index];
        if (!is_output(call, index) || home_of(argument) != HOME_OF_SHARED)
            continue;
        MapValue *bit = map_slot(placement->hlsl->arena, &placement->bits, map_key(node_base(argument)->symbol));
        if (!bit->number)
            bit->number = BIT(placement->shared_count++ % SHARED_BITS);
    }
}

static bool note_named(void *state, Node *node)
{
    Placement *placement = state;
    if (node->kind == NODE_SYMBOL)
        placement->named |= map_get(&placement->bits, map_key(node->symbol)).number;
    bool is_writable = node->qualifiers->storage != STORAGE_UNIFORM && !(node->qualifiers->flags & QUAL_READONLY);
    if (node->type->kind == TYPE_BLOCK && is_writable)
        placement->named |= is_bound_buffer(placement, node_base(node)) ? SOME_BUFFER : SOME_BUFFER | UNKNOWN_BUFFER;
    return true;
}

static void find_reached(Placement *placement)
{
    Hlsl *hlsl = placement->hlsl;
    const Unit *unit = hlsl->sema.unit;
    const Nodes *root = &unit->root->list;
    SharedSet *reached = placement->reached = arena_array(hlsl->arena, SharedSet, hlsl->context->symbol_count + 1);
    vector_each (index, &unit->objects->list) {
        const Symbol *symbol = unit->objects->list.items[index]->symbol;
        if (symbol->qualifiers->storage == STORAGE_BUFFER)
            map_slot(hlsl->arena, &placement->bound_buffers, map_key(symbol))->number = true;
    }
    vector_each (index, root) {
        if (root->items[index]->operation != OP_FUNCTION)
            continue;
        placement->named = 0;
        node_walk(hlsl->context, root->items[index], note_named, placement);
        reached[root->items[index]->function->id] = placement->named;
    }
    for (uint32_t sweep = 0, has_grown = true; has_grown; sweep++) {
        has_grown = false;
        vector_each (position, root) {
            const Node *node = root->items[in_sweep(sweep, position, root->count)];
            for (uint32_t at = 0; node->operation == OP_FUNCTION && at < node->function->calls.count; at++) {
                SharedSet more = reached[node->function->calls.items[at].callee->id] & ~reached[node->function->id];
                reached[node->function->id] |= more;
                has_grown |= more != 0;
            }
        }
    }
}

static bool callee_reaches(const Placement *placement, const Node *call, Node *argument)
{
    const Node *base = node_base(argument);
    SharedSet ways = map_get(&placement->bits, map_key(base->symbol)).number;
    if (is_in_buffer(argument))
        ways |= is_bound_buffer(placement, base) ? UNKNOWN_BUFFER : SOME_BUFFER;
    return placement->reached[call->function->id] & ways;
}

static uint32_t access_depth(const Node *node)
{
    uint32_t depth = 0;
    for (; node_is_access(node); node = node->left)
        depth++;
    return depth;
}

/* `s.a` and `s.b` cannot overlap, nor `a[0]` and `a[1]`; `a[i]` and `a[j]` may. */
static bool may_overlap(const Placement *placement, Node *one, Node *other)
{
    const Node *base = node_base(one);
    const Node *other_base = node_base(other);
    if (base->kind != NODE_SYMBOL || other_base->kind != NODE_SYMBOL)
        return false;
    if (base->symbol != other_base->symbol)
        return is_in_buffer(one) && is_in_buffer(other) &&
               !(is_bound_buffer(placement, base) && is_bound_buffer(placement, other_base));
    uint32_t depth = access_depth(one);
    uint32_t other_depth = access_depth(other);
    for (; depth > other_depth; depth--)
        one = one->left;
    for (; other_depth > depth; other_depth--)
        other = other->left;
    for (; node_is_access(one); one = one->left, other = other->left) {
        bool selects_directly = one->right->kind == NODE_CONSTANT && other->right->kind == NODE_CONSTANT &&
                                one->left->type == other->left->type && one->left->operation != OP_VECTOR_SWIZZLE &&
                                other->left->operation != OP_VECTOR_SWIZZLE;
        if (selects_directly && one->right->values->natural != other->right->values->natural)
            return false;
    }
    return true;
}

static bool overlaps_another(const Placement *placement, const Node *call, uint32_t index)
{
    for (uint32_t other = 0; other < argument_count(call); other++) {
        bool is_pointer = is_output(call, other) || name_is(call->function->parameters.items[other].name, "@this");
        if (other != index && is_pointer && may_overlap(placement, call->list.items[index], call->list.items[other]))
            return true;
    }
    return false;
}

static bool goes_in_place(const Placement *placement, const Node *call, uint32_t index)
{
    Node *argument = call->list.items[index];
    if (needs_address(placement->hlsl, call, index))
        return true;
    ArgumentHome home = home_of(argument);
    if (home == HOME_OF_OTHER || overlaps_another(placement, call, index))
        return false;
    if (home == HOME_OF_SHARED)
        return !callee_reaches(placement, call, argument);
    bool may_be_shared = placement->shared_count || placement->hlsl->sema.unit->passes_objects_in_place;
    return argument->kind == NODE_SYMBOL || (home == HOME_OF_PARAMETER && may_be_shared);
}

/* A resource is only ever a copy that legalization follows. */
static bool is_resource_type(const Type *type)
{
    return type_is_opaque(type) || type->kind == TYPE_BLOCK;
}

static void place_arguments(const Placement *placement, const Node *call)
{
    Arena *arena = placement->hlsl->arena;
    for (uint32_t index = 0; index < argument_count(call); index++) {
        Node **argument = &call->list.items[index];
        if (!is_output(call, index) || type_contains((*argument)->type, is_resource_type))
            continue;
        uint64_t flags = goes_in_place(placement, call, index) ? QUAL_IN_PLACE | QUAL_KEEPS_VALUE : QUAL_KEEPS_VALUE;
        *argument = node_copy(arena, *argument);
        (*argument)->qualifiers = qualifiers_with_flags(arena, (*argument)->qualifiers, flags);
    }
}

void hlsl_place_arguments(Hlsl *hlsl)
{
    const Nodes *calls = &hlsl->expressions->output_calls;
    Placement placement = {.hlsl = hlsl};
    spread_addresses(hlsl);
    vector_each (index, calls)
        number_shared_arguments(&placement, calls->items[index]);
    if (placement.shared_count)
        find_reached(&placement);
    vector_each (index, calls)
        place_arguments(&placement, calls->items[index]);
}
