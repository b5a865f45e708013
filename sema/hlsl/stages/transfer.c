/* The copies between a stage's variables and the values that its entry point works with. */
#include "sema/hlsl/stages/state.h"

enum { Y = 1, W = 3 };

static void append(const Transfer *how, Node *sequence, Node *statement)
{
    node_append(how->hlsl->arena, sequence, statement);
}

/* In glslang's tree an element of a stage's variable has all the variable's qualifiers. */
static Node *element(const Transfer *how, Node *array, Node *index)
{
    Operation operation = index->kind == NODE_CONSTANT ? OP_INDEX_DIRECT : OP_INDEX_INDIRECT;
    Node *node = node_binary(how->hlsl->arena, how->at, operation, type_part(array->type, 0), array, index);
    node->qualifiers = array->qualifiers;
    return node;
}

static Node *element_at(const Transfer *how, Node *array, uint32_t index)
{
    return element(how, array, node_int(how->hlsl->arena, how->at, (int32_t)index));
}

static Node *stage_side(const Transfer *how, const Port *port, Symbol *variable)
{
    Node *node = node_symbol(how->hlsl->arena, NO_LOCATION, variable);
    return port->is_arrayed && how->vertex ? element(how, node, how->vertex) : node;
}

static Node *converted(const Transfer *how, Node *value, const Type *type)
{
    if (type_equal(value->type, type))
        return value;
    if (value->type->kind == TYPE_VECTOR && value->type->scalar == type->scalar && type->rows < value->type->rows)
        return build_constructor(&how->hlsl->sema, NO_LOCATION, type, &value, 1);
    return hlsl_cast(how->hlsl, how->at, value, type);
}

static Node *copy(const Transfer *how, Node *stage, Node *value)
{
    Node *target = how->reads ? value : stage;
    return plain_store(how->hlsl, how->at, target, converted(how, how->reads ? stage : value, target->type));
}

/* Between an array of scalars, from `*next` on, and the scalars of the value. */
static void copy_scalars(const Transfer *how, Node *sequence, Node *array, uint32_t *next, Node *value)
{
    if (value->type->kind == TYPE_SCALAR) {
        append(how, sequence, copy(how, element_at(how, array, (*next)++), value));
        return;
    }
    for (uint32_t index = 0; index < type_part_count(value->type); index++)
        copy_scalars(how, sequence, array, next, part_of(how->hlsl, how->at, value, index));
}

static void copy_distances(const Transfer *how, Node *sequence, const Port *port, Node *value)
{
    Hlsl *hlsl = how->hlsl;
    Node *array = stage_side(how, port, declare_distances(hlsl, how->entry, how->bundle->direction, port));
    /* An unwritten distance would clip at random. */
    for (uint32_t index = port->first_distance - port->padding; index < port->first_distance && !how->reads; index++)
        append(how, sequence,
               copy(how, element_at(how, array, index),
                    node_scalar(hlsl->arena, how->at, constant_real(SCALAR_FLOAT, 0))));
    uint32_t next = port->first_distance;
    if (type_equal(array->type, value->type))
        append(how, sequence, copy(how, array, value));
    else
        copy_scalars(how, sequence, array, &next, value);
}

static Node *temporary(const Transfer *how, const char *name, const Type *type)
{
    return node_symbol(how->hlsl->arena, how->at, sema_temporary(&how->hlsl->sema, how->at, name, type, TEMPORARY));
}

static Node *copy_inverting_y(const Transfer *how, Node *stage, Node *value)
{
    Hlsl *hlsl = how->hlsl;
    Node *sequence = node_sequence(hlsl->arena, how->at);
    Node *position = temporary(how, "@position", stage->type);
    Node *y = element_at(how, position, Y);
    append(how, sequence, copy(how, position, value));
    append(how, sequence, plain_store(hlsl, how->at, y, build_unary(&hlsl->sema, how->at, OP_NEGATE, y)));
    append(how, sequence, copy(how, stage, position));
    return sequence;
}

static Node *reciprocal(const Transfer *how, Node *value)
{
    Node *one = node_scalar(how->hlsl->arena, how->at, constant_real(SCALAR_FLOAT, 1));
    return build_binary(&how->hlsl->sema, how->at, OP_DIVIDE, one, value);
}

/* Direct3D's SV_Position has w where FragCoord has 1/w. glslang builds a member and a parameter differently. */
static Node *copy_with_direct3d_w(const Transfer *how, const Port *port, Node *stage, Node *value)
{
    static const uint8_t xyz[] = {0, 1, 2};
    Hlsl *hlsl = how->hlsl;
    if (!port->is_member) {
        Node *parts[] = {build_swizzle(&hlsl->sema, how->at, stage, xyz, COUNT_OF(xyz)),
                         reciprocal(how, node_binary(hlsl->arena, how->at, OP_INDEX_DIRECT, type_scalar(SCALAR_FLOAT),
                                                     stage, node_int(hlsl->arena, how->at, W)))};
        return copy(how, build_constructor(&hlsl->sema, how->at, stage->type, parts, COUNT_OF(parts)), value);
    }
    Node *sequence = node_sequence(hlsl->arena, how->at);
    Node *position = temporary(how, "@fragcoord", stage->type);
    Node *w = element_at(how, position, W);
    w->qualifiers = stage->qualifiers;
    append(how, sequence, copy(how, stage, position));
    append(how, sequence, plain_store(hlsl, how->at, w, reciprocal(how, w)));
    append(how, sequence, copy(how, position, value));
    return sequence;
}

static bool inverts_y(const Transfer *how, const Port *port)
{
    return how->hlsl->settings->invert_y && port->qualifiers.builtin == BUILTIN_POSITION &&
           how->bundle->direction == OUTWARD && how->entry->stage != STAGE_TESS_CONTROL;
}

static bool inverts_w(const Transfer *how, const Port *port)
{
    return how->hlsl->settings->hlsl.dx_position_w && port->qualifiers.builtin == BUILTIN_FRAG_COORD;
}

/* Vulkan's vertex and instance indices start at the draw's base, and Direct3D's at zero. NULL if that is not asked for.
 */
static Node *draw_base(const Transfer *how, const Port *port)
{
    const HlslSettings *settings = &how->hlsl->settings->hlsl;
    bool is_vertex = port->qualifiers.builtin == BUILTIN_VERTEX_INDEX && settings->zero_based_vertex;
    bool is_instance = port->qualifiers.builtin == BUILTIN_INSTANCE_INDEX && settings->zero_based_instance;
    if (!is_vertex && !is_instance)
        return NULL;
    const Type *type = port->variable->type;
    Symbol *base = builtin_variable(how->hlsl, how->entry, is_vertex ? "@baseVertex" : "@baseInstance",
                                    is_vertex ? BUILTIN_BASE_VERTEX : BUILTIN_BASE_INSTANCE, type);
    return converted(how, node_symbol(how->hlsl->arena, how->at, base), type);
}

Node *port_itself(const Transfer *how, const Port *port)
{
    if (!port->variable || inverts_y(how, port) || inverts_w(how, port) || is_flat_indices(how->hlsl, port))
        return NULL;
    Node *stage = stage_side(how, port, port->variable);
    const Type *type = port->is_arrayed && !how->vertex ? stage->type->element : stage->type;
    return type_equal(type, port->type) ? stage : NULL;
}

Node *write_scalar(const Transfer *how, const Port *port, uint32_t index, Node *value)
{
    if (is_flat_indices(how->hlsl, port))
        return copy(how, flat_index(how, port, index), value);
    Symbol *variable = port->variable;
    if (is_distance(port->system))
        variable = declare_distances(how->hlsl, how->entry, OUTWARD, port);
    if (inverts_y(how, port) && index == Y)
        value = build_unary(&how->hlsl->sema, how->at, OP_NEGATE, value);
    Node *stage = stage_side(how, port, variable);
    index += port->first_distance;
    while (stage->type->kind != TYPE_SCALAR) {
        uint32_t size = type_scalar_count(type_part(stage->type, 0));
        stage = element_at(how, stage, index / size);
        index %= size;
    }
    return copy(how, stage, value);
}

static void copy_corners(const Transfer *how, Node *sequence, const Port *port, Node *value)
{
    for (uint32_t corner = 0; corner < port->system->components; corner++) {
        Node *index = value->type->kind == TYPE_SCALAR ? value : part_of(how->hlsl, how->at, value, corner);
        append(how, sequence, write_scalar(how, port, corner, index));
    }
}

static void copy_leaf(const Transfer *how, Node *sequence, const Port *port, Node *value)
{
    if (is_flat_indices(how->hlsl, port)) {
        copy_corners(how, sequence, port, value);
        return;
    }
    if (is_distance(port->system)) {
        Node *own = port->is_member ? node_sequence(how->hlsl->arena, NO_LOCATION) : sequence;
        copy_distances(how, own, port, value);
        if (own != sequence)
            append(how, sequence, own);
        return;
    }
    Node *stage = stage_side(how, port, port->variable);
    Node *base = draw_base(how, port);
    if (base)
        stage = build_binary(&how->hlsl->sema, how->at, OP_SUBTRACT, stage, base);
    uint32_t next = 0;
    if (inverts_y(how, port))
        append(how, sequence, copy_inverting_y(how, stage, value));
    else if (inverts_w(how, port))
        append(how, sequence, copy_with_direct3d_w(how, port, stage, value));
    else if (port->system && port->system->elements && (port->is_member || !type_equal(stage->type, value->type)))
        copy_scalars(how, sequence, stage, &next, value);
    else
        append(how, sequence, copy(how, stage, value));
}

static void copy_port(const Transfer *how, Node *sequence, const Port *port, Node *value)
{
    if (port->is_leaf)
        copy_leaf(how, sequence, port, value);
    for (uint32_t index = 0; index < port->part_count; index++)
        copy_port(how, sequence, &port->parts[index], part_of(how->hlsl, how->at, value, index));
}

/* Whether copying names the value exactly once. */
static bool is_one_copy(const Port *port)
{
    while (port->part_count == 1)
        port = port->parts;
    if (!port->is_leaf)
        return false;
    return !port->system || !port->system->elements || port->type->kind == TYPE_SCALAR;
}

static void copy_vertices(const Transfer *how, Node *sequence, const Port *port, Node *array)
{
    Node *whole = port->is_arrayed ? port_itself(how, port) : NULL;
    if (whole) {
        append(how, sequence, copy(how, whole, array));
        return;
    }
    Transfer one = *how;
    for (uint32_t index = 0; index < how->bundle->vertices; index++) {
        one.vertex = node_int(how->hlsl->arena, how->at, (int32_t)index);
        copy_port(&one, sequence, port, part_of(how->hlsl, how->at, array, index));
    }
}

Node *transfer(const Transfer *how, const Port *port, Node *value)
{
    Hlsl *hlsl = how->hlsl;
    if (hlsl->context->diagnostics.error_count)
        return NULL;
    Node *sequence = node_sequence(hlsl->arena, is_distance(port->system) ? NO_LOCATION : how->at);
    if (!port->is_leaf && port->part_count == 0)
        return value->kind == NODE_SYMBOL ? NULL : value;
    if (how->bundle->vertices && !how->vertex)
        copy_vertices(how, sequence, port, value);
    else
        copy_port(how, sequence, port,
                  how->reads || is_one_copy(port) ? value : held_value(hlsl, how->at, sequence, value));
    if (port->is_leaf && !is_distance(port->system) && sequence->list.count == 1)
        return sequence->list.items[0];
    return sequence->list.count ? sequence : NULL;
}
