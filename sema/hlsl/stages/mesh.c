/* A mesh shader's `vertices`, `primitives` and `indices`. Its invocations each write some elements, so these cannot be
   copied out at the end: when the unit is complete, each use of one is turned into a use of the stage's variables. */
#include "sema/hlsl/stages/state.h"

_Static_assert(ROLE_PRIMITIVES == ROLE_VERTICES + 1 && ROLE_INDICES == ROLE_VERTICES + 2,
               "Entry.mesh_outputs is indexed by role");

bool is_mesh_output(const Qualifiers *parameter)
{
    return role_is_mesh_output(notes_of(parameter)->role);
}

static BuiltIn index_builtin(const Modes *modes)
{
    if (modes->values[MODE_OUTPUT_PRIMITIVE] == PRIMITIVE_POINTS)
        return BUILTIN_PRIMITIVE_POINT_INDICES_EXT;
    return modes->values[MODE_OUTPUT_PRIMITIVE] == PRIMITIVE_LINES ? BUILTIN_PRIMITIVE_LINE_INDICES_EXT
                                                                   : BUILTIN_PRIMITIVE_TRIANGLE_INDICES_EXT;
}

Bundle *open_mesh_output(Hlsl *hlsl, Entry *entry, Location at, Name *name, const HlslDeclared *parameter)
{
    Modes *modes = &entry->point->modes;
    ParameterRole role = notes_of(&parameter->qualifiers)->role;
    assert(role_is_mesh_output(role));
    ModeKey key = role == ROLE_VERTICES ? MODE_VERTICES : MODE_PRIMITIVES;
    uint32_t size = parameter->type->kind == TYPE_ARRAY ? parameter->type->extent->size : 0;
    const char *problem = NULL;
    if (entry->stage != STAGE_MESH || size == 0)
        problem = "vertices, primitives and indices are sized arrays that a mesh shader writes";
    else if (hlsl->conventions.strict && !parameter_flows(parameter, OUTWARD))
        problem = "vertices, primitives and indices must be 'out'";
    else if (entry->mesh_outputs[role - ROLE_VERTICES])
        problem = "a mesh shader has one output of each kind";
    else if (mode_has(modes, key) && modes->values[key] != size)
        problem = "the primitives and the indices must have the same size";
    if (problem) {
        report_error(hlsl->context, at, name->text, "%s", problem);
        return NULL;
    }
    mode_set(modes, key, size);
    HlslDeclared element = *parameter;
    element.type = parameter->type->element;
    if (role == ROLE_INDICES)
        element.qualifiers.builtin = index_builtin(modes);
    else if (role == ROLE_PRIMITIVES)
        element.qualifiers.flags |= QUAL_PER_PRIMITIVE;
    entry->mesh_outputs[role - ROLE_VERTICES] = open_bundle(hlsl, entry, at, name, &element, OUTWARD, size);
    return entry->mesh_outputs[role - ROLE_VERTICES];
}

typedef struct Redirection {
    Hlsl *hlsl;
    Entry *entry;
} Redirection;

/* Where a chain of accesses leads: a port of one element, and the accesses that remain within it. */
typedef struct Reach {
    Transfer how;
    const Port *port; /* NULL after an error */
    Nodes remaining;  /* outermost first */
} Reach;

static bool names_mesh_output(Node *node)
{
    Node *base = node_base(node);
    return base->kind == NODE_SYMBOL && is_mesh_output(base->qualifiers);
}

static Reach follow(const Redirection *state, Node *node)
{
    Hlsl *hlsl = state->hlsl;
    Reach reach = {{hlsl, state->entry, .at = node->at}};
    for (; node_is_access(node); node = node->left)
        vector_push(hlsl->arena, &reach.remaining, node);
    reach.how.bundle = state->entry->mesh_outputs[notes_of(node->qualifiers)->role - ROLE_VERTICES];
    if (!reach.how.bundle || reach.remaining.count == 0 ||
        !type_equal(reach.how.bundle->root.type, node->type->element)) {
        report_error(hlsl->context, reach.how.at, node->symbol->name->text,
                     "a mesh output must be the entry point's, and be written one element at a time");
        return reach;
    }
    reach.how.vertex = vector_pop(&reach.remaining)->right;
    reach.port = &reach.how.bundle->root;
    while (reach.port->part_count && reach.remaining.count &&
           vector_last(&reach.remaining)->operation != OP_INDEX_INDIRECT)
        reach.port = &reach.port->parts[vector_pop(&reach.remaining)->right->values[0].natural];
    return reach;
}

static Node *with_remaining(const Reach *reach, Node *base)
{
    for (uint32_t index = reach->remaining.count; index-- > 0;) {
        Node *access = node_copy(reach->how.hlsl->arena, reach->remaining.items[index]);
        access->left = base;
        base = access;
    }
    return base;
}

/* The stores of those scalars of `copy` that the remaining accesses select. */
static void write_selected(const Reach *reach, Node *copy, Node *after)
{
    Hlsl *hlsl = reach->how.hlsl;
    uint32_t first = 0;
    for (uint32_t index = reach->remaining.count; index-- > 0;) {
        const Node *access = reach->remaining.items[index];
        if (access->operation == OP_INDEX_DIRECT) {
            uint32_t part = (uint32_t)access->right->values[0].natural;
            copy = part_of(hlsl, access->at, copy, part);
            first += part * type_scalar_count(copy->type);
        } else if (access->operation != OP_VECTOR_SWIZZLE || index > 0) {
            break;
        }
    }
    const Node *last = reach->remaining.items[0];
    bool is_swizzle = last->operation == OP_VECTOR_SWIZZLE && type_equal(last->left->type, copy->type);
    if (!reach->port->is_leaf || (!is_swizzle && copy->type->kind != TYPE_SCALAR)) {
        report_error(hlsl->context, last->at, reach->port->name->text,
                     "write this output whole, or by constant components");
        return;
    }
    if (!is_swizzle)
        node_append(hlsl->arena, after, write_scalar(&reach->how, reach->port, first, copy));
    for (uint32_t index = 0; is_swizzle && index < last->right->list.count; index++) {
        uint32_t component = (uint32_t)last->right->list.items[index]->values[0].natural;
        Node *scalar = part_of(hlsl, last->at, copy, component);
        node_append(hlsl->arena, after, write_scalar(&reach->how, reach->port, first + component, scalar));
    }
}

/* Points `*target` at the stage's variable or, where no one variable is the value, at a copy that `after` writes out.
 */
static void redirect(const Redirection *state, Node **target, Node **before, Node *after)
{
    Hlsl *hlsl = state->hlsl;
    Reach reach = follow(state, *target);
    if (!reach.port) {
        *target = node_error(hlsl->arena, reach.how.at);
        return;
    }
    Node *base = port_itself(&reach.how, reach.port);
    if (!base) {
        Node *vertex = wrapper_local(hlsl, "@element", reach.how.vertex->type);
        *before = *before ? *before : node_sequence(hlsl->arena, reach.how.at);
        node_append(hlsl->arena, *before, plain_store(hlsl, reach.how.at, vertex, reach.how.vertex));
        reach.how.vertex = vertex;
        base = wrapper_local(hlsl, "@output", reach.port->type);
        if (reach.remaining.count)
            write_selected(&reach, base, after);
        else
            node_append(hlsl->arena, after, transfer(&reach.how, reach.port, base));
    }
    *target = with_remaining(&reach, base);
}

/* Whether it writes the operand without reading it. */
static bool writes_operand(const Node *node, uint32_t index)
{
    if (node->kind == NODE_LIST && node->operation == OP_CALL)
        return node->function->parameters.items[index].qualifiers->storage == STORAGE_PARAMETER_OUT;
    return node->kind == NODE_BINARY && node->operation == OP_ASSIGN && index == 0;
}

/* The operation, with its written operands redirected and written back after it. */
static Node *redirect_writes(const Redirection *state, Node *node)
{
    Hlsl *hlsl = state->hlsl;
    Node *before = NULL;
    Node *after = NULL;
    for (uint32_t index = 0; index < node_child_count(node); index++) {
        Node **operand = node_child(node, index);
        if (!*operand || !writes_operand(node, index) || !names_mesh_output(*operand))
            continue;
        after = after ? after : node_sequence(hlsl->arena, node->at);
        redirect(state, operand, &before, after);
    }
    if (!before)
        return node;
    Node *value = node;
    if (node->type->kind != TYPE_VOID)
        value = held_value(hlsl, node->at, before, node);
    else
        node_append(hlsl->arena, before, node);
    node_append(hlsl->arena, before, after);
    return value == node ? before : hlsl_after(hlsl, before, value);
}

static void check_counts(const Redirection *state, const Node *call)
{
    const Modes *modes = &state->entry->point->modes;
    vector_each (index, &call->list) {
        ModeKey limit = index == 0 ? MODE_VERTICES : MODE_PRIMITIVES;
        const Node *count = call->list.items[index];
        if (count->kind == NODE_CONSTANT && count->values[0].natural > modes->values[limit])
            report_error(state->hlsl->context, call->at, "SetMeshOutputCounts", "the shader has room for only %u %s",
                         modes->values[limit], index == 0 ? "vertices" : "primitives");
    }
}

static bool redirect_children(void *opaque, Node *node)
{
    const Redirection *state = opaque;
    if (node->kind == NODE_LIST && node->operation == OP_SET_MESH_OUTPUTS)
        check_counts(state, node);
    for (uint32_t index = 0; index < node_child_count(node); index++) {
        Node **child = node_child(node, index);
        if (*child && names_mesh_output(*child))
            *child = sema_error(&state->hlsl->sema, (*child)->at, node_base(*child)->symbol->name->text,
                                "a mesh shader cannot read its outputs");
        else if (*child)
            *child = redirect_writes(state, *child);
    }
    return true;
}

void redirect_mesh_outputs(Hlsl *hlsl)
{
    vector_each (index, &hlsl->stages->mesh_writers) {
        Function *function = hlsl->stages->mesh_writers.items[index];
        Redirection state = {hlsl, only_caller(hlsl, function->at, function, STAGE_MESH, "mesh outputs")};
        if (state.entry && function->definition && !hlsl->context->diagnostics.error_count)
            node_walk(hlsl->context, function->definition, redirect_children, &state);
    }
}
