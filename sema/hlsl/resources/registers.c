/* DXC's numbering of bindings: first vk::binding, then registers with their shifts, then all the rest in order. */
#include "sema/hlsl/resources/state.h"
#include "sema/slots.h"

static uint32_t letter_shift(const Settings *settings, char letter, uint32_t space)
{
    static const char letters[] = "BSTU";
    static const ResourceClass classes[] = {RESOURCE_UBO, RESOURCE_SAMPLER, RESOURCE_TEXTURE, RESOURCE_UAV};
    if (!letter)
        return 0;
    const char *found = strchr(letters, letter);
    assert(found);
    return binding_shift(settings, classes[found - letters], STAGE_COUNT, space);
}

/* The letter of the register that Direct3D would give it. */
static char natural_letter(const Symbol *resource)
{
    const Type *type = type_innermost(resource->type);
    if (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER)
        return 'S';
    if (type->kind == TYPE_BLOCK && resource->qualifiers->storage == STORAGE_UNIFORM)
        return 'B';
    bool is_storage = type->kind == TYPE_BLOCK || (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_STORAGE);
    return is_storage && !(resource->qualifiers->flags & QUAL_READONLY) ? 'U' : 'T';
}

/* A combined sampler goes where its texture does. */
static uint32_t resource_shift(const Settings *settings, const Symbol *resource, char letter, uint32_t space)
{
    return letter_shift(settings, letter && notes_of(resource->qualifiers)->is_combined ? 'T' : letter, space);
}

static uint32_t set_of(const Settings *settings, const Symbol *resource)
{
    const Qualifiers *qualifiers = resource->qualifiers;
    return layout_has(qualifiers, LAYOUT_SET) ? qualifiers->layout[LAYOUT_SET] : settings->hlsl.default_space;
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
        vector_each (index, &hlsl->resources->descriptors) {
            const Symbol *resource = hlsl->resources->descriptors.items[index];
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

/* The last -fvk-bind-register or -fvk-bind-globals that names the resource, or NULL. */
static const RegisterBinding *commanded_binding(Hlsl *hlsl, const Symbol *resource)
{
    const HlslSettings *settings = &hlsl->settings->hlsl;
    char letter = notes_of(resource->qualifiers)->register_class;
    const RegisterBinding *found = NULL;
    vector_each (index, &settings->register_bindings) {
        const RegisterBinding *stated = &settings->register_bindings.items[index];
        if (stated->letter ? stated->letter == letter && stated->space == set_of(hlsl->settings, resource) &&
                                 stated->number == resource->qualifiers->layout[LAYOUT_BINDING]
                           : resource == hlsl->resources->globals)
            found = stated;
    }
    return found;
}

static bool commands_registers(const HlslSettings *settings)
{
    vector_each (index, &settings->register_bindings) {
        if (settings->register_bindings.items[index].letter)
            return true;
    }
    return false;
}

static void assign_stated(Hlsl *hlsl, Slots *slots, Symbol *resource)
{
    const Notes *notes = notes_of(resource->qualifiers);
    const RegisterBinding *commanded = notes->has_vulkan_binding ? NULL : commanded_binding(hlsl, resource);
    if (!commanded && !notes->has_vulkan_binding && !notes->is_counter && commands_registers(&hlsl->settings->hlsl))
        report_error(hlsl->context, resource->at,
                     (resource->is_anonymous ? resource->type->record->name : resource->name)->text,
                     "with -fvk-bind-register, each resource needs a register that one names, and $Globals needs "
                     "-fvk-bind-globals");
    if (!commanded && !layout_has(resource->qualifiers, LAYOUT_BINDING))
        return;
    uint32_t set = commanded ? commanded->set : set_of(hlsl->settings, resource);
    uint32_t binding = commanded ? commanded->binding : resource->qualifiers->layout[LAYOUT_BINDING];
    if (!commanded && !notes->has_vulkan_binding)
        binding += resource_shift(hlsl->settings, resource, notes->register_class, set);
    slots_reserve(slots, set, binding, 1);
    bind(hlsl, resource, set, binding);
}

void assign_direct3d_bindings(Hlsl *hlsl)
{
    const Settings *settings = hlsl->settings;
    Slots slots = {.arena = hlsl->arena};
    vector_each (index, &hlsl->resources->descriptors)
        assign_stated(hlsl, &slots, hlsl->resources->descriptors.items[index]);
    vector_each (index, &hlsl->resources->descriptors) {
        Symbol *resource = hlsl->resources->descriptors.items[index];
        if (layout_has(resource->qualifiers, LAYOUT_BINDING))
            continue;
        uint32_t set = set_of(settings, resource);
        uint32_t first =
            settings->hlsl.shifts_unregistered ? resource_shift(settings, resource, natural_letter(resource), set) : 0;
        bind(hlsl, resource, set, slots_take(&slots, set, first, 1));
    }
    check_combined_samplers(hlsl);
}
