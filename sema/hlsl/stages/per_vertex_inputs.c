/* GetAttributeAtVertex. A parameter that it reads gets a companion, an array of its value at the three vertices, which
   each caller passes on from its own companions and the wrapper fills from per-vertex inputs. */
#include "sema/hlsl/stages/state.h"

enum { TRIANGLE = 3 };

static bool is_member_access(const Node *node)
{
    return node->operation == OP_INDEX_MEMBER;
}

/* Whether it is a parameter, or a part of one, with `nointerpolation` somewhere on the way. */
static bool is_uninterpolated(const Node *node)
{
    bool is_flat = false;
    for (; node_is_access(node); node = node->left) {
        if (is_member_access(node)) {
            uint32_t index = (uint32_t)node->right->values[0].natural;
            is_flat |= (annotated_member(node->left->type->record, index)->qualifiers->flags & QUAL_FLAT) != 0;
        }
    }
    return node->kind == NODE_SYMBOL && (is_flat || notes_of(node->qualifiers)->is_flat);
}

static bool is_parameter(const Function *function, const Node *node)
{
    const Node *parameters = function && node->kind == NODE_SYMBOL ? function->definition->list.items[0] : NULL;
    for (uint32_t index = 0; parameters && index < parameters->list.count; index++) {
        if (parameters->list.items[index]->symbol == node->symbol)
            return true;
    }
    return false;
}

/* The same accesses, on the companion of their parameter. */
static Node *at_vertex(Hlsl *hlsl, Function *function, Node *node, Node *vertex)
{
    if (node_is_access(node)) {
        Node *access = node_copy(hlsl->arena, node);
        access->left = at_vertex(hlsl, function, node->left, vertex);
        return access;
    }
    assert(node->kind == NODE_SYMBOL);
    Symbol *array = map_get(&hlsl->stages->companion_arrays, map_key(node->symbol)).pointer;
    if (!array) {
        array = sema_temporary(&hlsl->sema, node->at, "@vertices", type_array(hlsl->arena, node->type, TRIANGLE),
                               qualifiers_plain(STORAGE_PARAMETER_IN, PRECISION_NONE));
        map_slot(hlsl->arena, &hlsl->stages->companion_arrays, map_key(node->symbol))->pointer = array;
        vector_push(hlsl->arena, &hlsl->stages->companions, (Companion){function, node->symbol, array});
    }
    return build_index(&hlsl->sema, node->at, node_symbol(hlsl->arena, node->at, array), vertex);
}

static Node *not_an_input(Hlsl *hlsl, Location at)
{
    return sema_error(&hlsl->sema, at, "GetAttributeAtVertex",
                      "the attribute must be a nointerpolation input, passed as a parameter");
}

Node *hlsl_attribute_at_vertex(Hlsl *hlsl, Location at, Node *attribute, Node *vertex)
{
    if (!is_parameter(hlsl->sema.function, node_base(attribute)) || !is_uninterpolated(attribute))
        return not_an_input(hlsl, at);
    return at_vertex(hlsl, hlsl->sema.function, attribute, vertex);
}

/* The wrapper's own reads of an input that has become an array take its first vertex. */
static bool read_first_vertex(void *state, Node *node)
{
    Hlsl *hlsl = state;
    for (uint32_t index = 0; index < node_child_count(node); index++) {
        Node **child = node_child(node, index);
        if (*child && (*child)->kind == NODE_SYMBOL &&
            ((*child)->symbol->qualifiers->flags & ~(*child)->qualifiers->flags & QUAL_PER_VERTEX_EXT))
            *child = part_of(hlsl, NO_LOCATION, node_symbol(hlsl->arena, NO_LOCATION, (*child)->symbol), 0);
    }
    return true;
}

static Node *read_vertices(Hlsl *hlsl, Entry *entry, Bundle *bundle)
{
    vector_each (index, &bundle->leaves) {
        Port *port = bundle->leaves.items[index];
        if (port->system || !(port->qualifiers.flags & QUAL_FLAT))
            continue;
        port->is_arrayed = true;
        port->qualifiers.flags |= QUAL_PER_VERTEX_EXT;
        port->variable->qualifiers = qualifiers_keep(hlsl->arena, &port->qualifiers);
        port->variable->type = type_array(hlsl->arena, port->variable->type, TRIANGLE);
    }
    node_walk(hlsl->context, entry->body, read_first_vertex, hlsl);
    bundle->vertices = TRIANGLE;
    Node *all = wrapper_local(hlsl, "@vertices", type_array(hlsl->arena, bundle->root.type, TRIANGLE));
    Node *reads = transfer(&(Transfer){hlsl, entry, bundle, entry->at, NULL, true}, &bundle->root, all);
    if (reads)
        vector_insert(hlsl->arena, &entry->body->list, 0, reads);
    return all;
}

static Node *companion_argument(Hlsl *hlsl, Function *caller, Node *argument, const Symbol *parameter,
                                uint32_t position)
{
    vector_each (index, &hlsl->stages->entries) {
        Entry *entry = hlsl->stages->entries.items[index];
        if (entry->point->function != caller)
            continue;
        if (entry->stage == STAGE_FRAGMENT && entry->inputs[position])
            return read_vertices(hlsl, entry, entry->inputs[position]);
        return sema_error(&hlsl->sema, parameter->at, "GetAttributeAtVertex",
                          "only a pixel shader's inputs have vertices");
    }
    if (!is_parameter(caller, node_base(argument)) ||
        (notes_of(parameter->qualifiers)->is_flat && !is_uninterpolated(argument)))
        return not_an_input(hlsl, argument->at);
    Node *values[TRIANGLE];
    for (int32_t vertex = 0; vertex < TRIANGLE; vertex++)
        values[vertex] = at_vertex(hlsl, caller, argument, node_int(hlsl->arena, argument->at, vertex));
    return build_constructor(&hlsl->sema, argument->at, type_array(hlsl->arena, argument->type, TRIANGLE), values,
                             TRIANGLE);
}

typedef struct CompanionCall {
    struct CompanionCall *next;
    Function *caller;
    Node *call;
} CompanionCall;

typedef struct CallSites {
    Arena *arena;
    Function *function;
    Map by_callee;
} CallSites;

static bool note_call(void *state, Node *node)
{
    CallSites *sites = state;
    if (node->kind == NODE_LIST && node->operation == OP_FUNCTION)
        sites->function = node->function;
    if (node->kind == NODE_LIST && node->operation == OP_CALL) {
        MapValue *first = map_slot(sites->arena, &sites->by_callee, map_key(node->function));
        CompanionCall site = {first->pointer, sites->function, node};
        first->pointer = arena_clone(sites->arena, &site);
    }
    return true;
}

void pass_companions(Hlsl *hlsl)
{
    if (hlsl->stages->companions.count == 0 || hlsl->context->diagnostics.error_count)
        return;
    CallSites sites = {hlsl->arena};
    node_walk(hlsl->context, hlsl->sema.unit->root, note_call, &sites);
    vector_each (index, &hlsl->stages->companions) {
        Companion companion = hlsl->stages->companions.items[index];
        Node *parameters = companion.function->definition->list.items[0];
        uint32_t position = 0;
        while (parameters->list.items[position]->symbol != companion.parameter)
            position++;
        node_append(hlsl->arena, parameters, node_symbol(hlsl->arena, parameters->at, companion.array));
        list_each (CompanionCall, site, map_get(&sites.by_callee, map_key(companion.function)).pointer) {
            Node *argument =
                companion_argument(hlsl, site->caller, site->call->list.items[position], companion.parameter, position);
            node_append(hlsl->arena, site->call, argument);
        }
    }
}
