/* DXC's numbering of bindings: first vk::binding, then registers with their shifts, then all the rest in order. */
#include "sema/bindings.h"
#include "sema/hlsl/boundary.h"

static uint32_t register_shift(const Settings *settings, const Notes *notes, uint32_t space)
{
    /* A combined sampler goes where its texture does. */
    char register_class = notes->is_combined && notes->register_class ? 'T' : notes->register_class;
    ResourceClass resource = register_class == 'B'   ? RESOURCE_UBO
                             : register_class == 'S' ? RESOURCE_SAMPLER
                             : register_class == 'T' ? RESOURCE_TEXTURE
                                                     : RESOURCE_UAV;
    return register_class ? binding_shift(settings, resource, STAGE_COUNT, space) : 0;
}

static void bind(Hlsl *hlsl, Symbol *resource, uint32_t set, uint32_t binding)
{
    Qualifiers draft = *resource->qualifiers;
    layout_set(&draft, LAYOUT_SET, set);
    layout_set(&draft, LAYOUT_BINDING, binding);
    resource->qualifiers = qualifiers_keep(hlsl->arena, &draft);
}

static uint64_t descriptor_key(const Symbol *resource)
{
    const uint32_t *layout = resource->qualifiers->layout;
    return ((uint64_t)(layout[LAYOUT_SET] + 1) << 32) | layout[LAYOUT_BINDING];
}

/* A texture and a sampler may alias one combined descriptor, so vk::combinedImageSampler needs only this check. */
static void check_combined_samplers(Hlsl *hlsl)
{
    Map textures = {0};
    for (int pass = 0; pass < 2; pass++) {
        vector_each (index, &hlsl->interface->resources) {
            const Symbol *resource = hlsl->interface->resources.items[index];
            if (!notes_of(resource->qualifiers)->is_combined)
                continue;
            if (type_innermost(resource->type)->image.kind != IMAGE_SAMPLER)
                map_slot(hlsl->arena, &textures, descriptor_key(resource))->number = true;
            else if (pass == 1 && !map_get(&textures, descriptor_key(resource)).number)
                report_error(hlsl->context, resource->at, resource->name->text,
                             "no texture with vk::combinedImageSampler has this sampler's set and binding");
        }
    }
}

void assign_direct3d_bindings(Hlsl *hlsl)
{
    Slots slots = {.arena = hlsl->arena};
    vector_each (index, &hlsl->interface->resources) {
        Symbol *resource = hlsl->interface->resources.items[index];
        const Qualifiers *qualifiers = resource->qualifiers;
        if (!layout_has(qualifiers, LAYOUT_BINDING))
            continue;
        uint32_t set = qualifiers->layout[LAYOUT_SET];
        uint32_t binding = qualifiers->layout[LAYOUT_BINDING];
        if (!notes_of(qualifiers)->has_vulkan_binding)
            binding += register_shift(hlsl->settings, notes_of(qualifiers), set);
        slots_reserve(&slots, set, binding, 1);
        bind(hlsl, resource, set, binding);
    }
    vector_each (index, &hlsl->interface->resources) {
        Symbol *resource = hlsl->interface->resources.items[index];
        uint32_t set = resource->qualifiers->layout[LAYOUT_SET];
        if (!layout_has(resource->qualifiers, LAYOUT_BINDING))
            bind(hlsl, resource, set, slots_take(&slots, set, 0, 1));
    }
    check_combined_samplers(hlsl);
}
