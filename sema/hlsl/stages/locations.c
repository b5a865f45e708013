/* Numbers the inputs and outputs of an HLSL stage. */
#include <stdlib.h>

#include "sema/hlsl/stages/state.h"

/* The second source of dual-source blending has locations of its own. */
static uint32_t location_space(Direction direction, const Port *port)
{
    return direction + (2 * port->qualifiers.layout[LAYOUT_INDEX]);
}

static void reserve_stated(Hlsl *hlsl, Entry *entry, Direction direction, const Port *port)
{
    uint32_t location = port->qualifiers.layout[LAYOUT_LOCATION];
    uint32_t count = port_location_count(port);
    bool were_free = slots_reserve(&entry->locations, location_space(direction, port), location, count);
    if (!were_free && !layout_has(&port->qualifiers, LAYOUT_COMPONENT))
        report_error(hlsl->context, port->at, port->name->text, "%s location %u overlaps another",
                     direction == INWARD ? "input" : "output", location);
    /* glslang puts a pixel shader's other outputs after its render targets. */
    if (entry->stage == STAGE_FRAGMENT && direction == OUTWARD && hlsl->conventions.locations_as_declared)
        entry->next_location[OUTWARD] = MAX(entry->next_location[OUTWARD], location + count);
}

void reserve_locations(Hlsl *hlsl, Entry *entry, const Bundle *bundle)
{
    vector_each (index, &bundle->leaves) {
        const Port *port = bundle->leaves.items[index];
        if (layout_has(&port->qualifiers, LAYOUT_LOCATION))
            reserve_stated(hlsl, entry, bundle->direction, port);
    }
}

void locate_port(Entry *entry, Direction direction, Port *port)
{
    if (layout_has(&port->qualifiers, LAYOUT_LOCATION))
        return;
    uint32_t count = port_location_count(port);
    uint32_t location =
        slots_take(&entry->locations, location_space(direction, port), entry->next_location[direction], count);
    entry->next_location[direction] = location + count;
    layout_set(&port->qualifiers, LAYOUT_LOCATION, location);
}

/* DXC compares the semantics as they were written, index and all. */
static int compare_semantics(const void *left, const void *right)
{
    const Port *first = *(Port *const *)left;
    const Port *second = *(Port *const *)right;
    int order = strcmp(first->qualifiers.semantic->text, second->qualifiers.semantic->text);
    return order ? order : (first->variable->id > second->variable->id) - (first->variable->id < second->variable->id);
}

static void check_all_or_none(Hlsl *hlsl, const Ports *ports, bool are_targets)
{
    const Port *stated = NULL;
    const Port *unstated = NULL;
    vector_each (index, ports) {
        const Port *port = ports->items[index];
        bool has_location = layout_has(&port->qualifiers, LAYOUT_LOCATION);
        *(has_location ? &stated : &unstated) = port;
        const uint32_t *layout = port->qualifiers.layout;
        bool can_blend = are_targets && has_location && layout[LAYOUT_LOCATION] == 0 && layout[LAYOUT_INDEX] <= 1;
        if (layout_has(&port->qualifiers, LAYOUT_INDEX) && !can_blend)
            report_error(hlsl->context, port->at, port->name->text,
                         "vk::index is 0 or 1, and goes with vk::location(0) on the output of a pixel shader");
    }
    if (stated && unstated && !are_targets)
        report_error(hlsl->context, unstated->at, unstated->name->text,
                     "needs a vk::location, since '%s' has one: state all or none", stated->name->text);
}

static void assign_direction(Hlsl *hlsl, Entry *entry, Direction direction)
{
    Ports *ports = &entry->located[direction];
    check_all_or_none(hlsl, ports, entry->stage == STAGE_FRAGMENT && direction == OUTWARD);
    /* A hull and a domain shader declare control points and patch constants in no common order. */
    bool joins_patches = entry->stage == (direction == OUTWARD ? STAGE_TESS_CONTROL : STAGE_TESS_EVALUATION);
    if (ports->count > 1 && (joins_patches || hlsl->settings->hlsl.alphabetical_locations))
        qsort((void *)ports->items, ports->count, sizeof(Port *), compare_semantics);
    if (hlsl->settings->hlsl.packs_locations)
        pack_ports(hlsl, entry, direction);
    vector_each (index, ports) {
        Port *port = ports->items[index];
        if (!layout_has(&port->qualifiers, LAYOUT_LOCATION) && is_render_target(hlsl, port->semantic)) {
            layout_set(&port->qualifiers, LAYOUT_LOCATION, port->semantic.index);
            reserve_stated(hlsl, entry, direction, port);
        }
    }
    vector_each (index, ports) {
        Port *port = ports->items[index];
        locate_port(entry, direction, port);
        port->variable->qualifiers = qualifiers_keep(hlsl->arena, &port->qualifiers);
    }
}

void assign_direct3d_locations(Hlsl *hlsl, Entry *entry)
{
    assign_direction(hlsl, entry, INWARD);
    assign_direction(hlsl, entry, OUTWARD);
}
