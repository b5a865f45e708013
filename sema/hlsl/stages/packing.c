/* -pack-optimized: inputs and outputs share the four components of a location. Each takes the lowest place that has
   room, so two stages agree if they declare the same things in the same order. */
#include "sema/hlsl/stages/state.h"

/* The use so far of one location. Vulkan lets only values of one scalar type and one interpolation share it. */
typedef struct PackedLocation {
    uint32_t used; /* components, from 0 on */
    Scalar scalar;
    uint64_t flags;
} PackedLocation;

typedef VECTOR(PackedLocation) PackedLocations;

/* What the port needs of each of its locations. A matrix and a 64-bit value take them whole. */
static PackedLocation needs_of(const Port *port)
{
    const Type *type = type_innermost(port->variable->type);
    bool is_whole = type->kind == TYPE_MATRIX || scalar_bits(type->scalar) == 64;
    uint64_t flags = port->qualifiers.flags & (QUAL_PATCH | QUAL_PER_PRIMITIVE);
    if (scalar_is_float(type->scalar))
        flags |= port->stated_interpolation & ~QUAL_SMOOTH;
    return (PackedLocation){is_whole ? MAX_COMPONENTS : type->rows, type->scalar, flags};
}

/* The first component that is free in all `count` locations; MAX_COMPONENTS if the port cannot share them. */
static uint32_t free_component(const PackedLocations *locations, uint32_t first, uint32_t count, PackedLocation needs)
{
    uint32_t component = 0;
    for (uint32_t index = first; index < MIN(first + count, locations->count); index++) {
        const PackedLocation *location = &locations->items[index];
        if (location->scalar != needs.scalar || location->flags != needs.flags || location->used == MAX_COMPONENTS)
            return MAX_COMPONENTS;
        component = MAX(component, location->used);
    }
    return component;
}

static void pack_port(Hlsl *hlsl, PackedLocations *locations, Port *port)
{
    PackedLocation needs = needs_of(port);
    uint32_t count = port_location_count(port);
    uint32_t first = 0;
    while (free_component(locations, first, count, needs) + needs.used > MAX_COMPONENTS)
        first++;
    uint32_t component = free_component(locations, first, count, needs);
    needs.used += component;
    for (uint32_t index = first; index < first + count; index++) {
        if (index == locations->count)
            vector_push(&hlsl->context->scratch, locations, needs);
        locations->items[index] = needs;
    }
    layout_set(&port->qualifiers, LAYOUT_LOCATION, first);
    if (component)
        layout_set(&port->qualifiers, LAYOUT_COMPONENT, component);
}

void pack_ports(Hlsl *hlsl, const Entry *entry, Direction direction)
{
    const Ports *ports = &entry->located[direction];
    /* Vertex attributes and render targets have a location each. */
    bool faces_application = entry->stage == (direction == INWARD ? STAGE_VERTEX : STAGE_FRAGMENT);
    if (faces_application || entry->stream_count > 1 || hlsl->context->diagnostics.error_count)
        return;
    PackedLocations locations = {0};
    vector_each (index, ports) {
        if (!layout_has(&ports->items[index]->qualifiers, LAYOUT_LOCATION))
            pack_port(hlsl, &locations, ports->items[index]);
    }
}
