/* DXC's numbering of bindings: first vk::binding and the registers with their shifts, then the resources that state
   neither, in order of declaration, and last the descriptor heaps. */
#include "sema/hlsl/resources/state.h"
#include "sema/slots.h"

typedef struct Numbering {
    Hlsl *hlsl;
    const Settings *settings;
    Slots slots;
} Numbering;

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

/* A variable that was not flattened is a run of its own. */
static BindingRun run_of(Symbol *resource)
{
    const Variable *variable = resource->extra;
    return variable && variable->run.first ? variable->run : (BindingRun){resource, 0, 1};
}

static uint64_t descriptor_key(const Symbol *resource)
{
    const uint32_t *layout = resource->qualifiers->layout;
    return ((uint64_t)(layout[LAYOUT_SET] + 1) << 32) | layout[LAYOUT_BINDING];
}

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

/* Stated bindings. */

static bool names_resource(const Hlsl *hlsl, const RegisterBinding *flag, const Symbol *resource)
{
    const Notes *notes = notes_of(resource->qualifiers);
    if (!flag->letter)
        return resource == hlsl->resources->globals;
    uint32_t space = notes->register_space.is_stated ? notes->register_space.value : hlsl->settings->hlsl.default_space;
    return flag->letter == notes->register_class && flag->number == notes->register_number && flag->space == space;
}

/* The last -fvk-bind-register or -fvk-bind-globals that names the resource, or NULL. */
static const RegisterBinding *commanded_binding(const Hlsl *hlsl, const Symbol *resource)
{
    const HlslSettings *settings = &hlsl->settings->hlsl;
    for (uint32_t index = settings->register_bindings.count; index-- > 0;) {
        if (names_resource(hlsl, &settings->register_bindings.items[index], resource))
            return &settings->register_bindings.items[index];
    }
    return NULL;
}

static bool commands_registers(const HlslSettings *settings)
{
    vector_each (index, &settings->register_bindings) {
        if (settings->register_bindings.items[index].letter)
            return true;
    }
    return false;
}

/* The command line outranks vk::binding, which outranks the register. */
static DescriptorSlot stated_slot(Hlsl *hlsl, const Symbol *resource)
{
    const Notes *notes = notes_of(resource->qualifiers);
    const RegisterBinding *commanded = commanded_binding(hlsl, resource);
    if (commanded)
        return (DescriptorSlot){true, commanded->binding, commanded->set};
    if (!notes->has_vulkan_binding && !notes->is_counter && commands_registers(&hlsl->settings->hlsl))
        report_error(hlsl->context, resource->at,
                     (resource->is_anonymous ? resource->type->record->name : resource->name)->text,
                     "with -fvk-bind-register, each resource needs a register that one names, and $Globals needs "
                     "-fvk-bind-globals");
    DescriptorSlot slot = {layout_has(resource->qualifiers, LAYOUT_BINDING),
                           resource->qualifiers->layout[LAYOUT_BINDING], set_of(hlsl->settings, resource)};
    if (!notes->has_vulkan_binding)
        slot.binding += resource_shift(hlsl->settings, resource, notes->register_class, slot.set);
    return slot;
}

static void assign_stated(Numbering *numbering, Symbol *resource, uint32_t count)
{
    DescriptorSlot slot = stated_slot(numbering->hlsl, resource);
    if (!slot.is_stated)
        return;
    slots_reserve(&numbering->slots, slot.set, slot.binding, count);
    bind(numbering->hlsl, resource, slot.set, slot.binding);
}

/* The rest. */

static void assign_free(Numbering *numbering, Symbol *resource, uint32_t count)
{
    const Settings *settings = numbering->settings;
    if (layout_has(resource->qualifiers, LAYOUT_BINDING))
        return;
    uint32_t set = set_of(settings, resource);
    uint32_t first = 0;
    if (settings->hlsl.shifts_unregistered)
        first = resource_shift(settings, resource, natural_letter(resource), set);
    bind(numbering->hlsl, resource, set, slots_take(&numbering->slots, set, first, count));
}

static void follow_run(Hlsl *hlsl, Symbol *resource)
{
    BindingRun run = run_of(resource);
    const uint32_t *first = run.first->qualifiers->layout;
    if (run.first != resource)
        bind(hlsl, resource, first[LAYOUT_SET], first[LAYOUT_BINDING] + run.offset);
}

static void assign_runs(Numbering *numbering, void (*assign)(Numbering *, Symbol *first, uint32_t count))
{
    const HlslResources *resources = numbering->hlsl->resources;
    vector_each (index, &resources->descriptors) {
        Symbol *resource = resources->descriptors.items[index];
        BindingRun run = run_of(resource);
        if (run.first == resource && !notes_of(resource->qualifiers)->is_heap_view)
            assign(numbering, resource, run.count);
    }
}

/* A heap with no view takes no binding. */
static void assign_heap(Numbering *numbering, Heap heap)
{
    Hlsl *hlsl = numbering->hlsl;
    DescriptorSlot slot = numbering->settings->hlsl.heap_slots[heap];
    vector_each (index, &hlsl->resources->descriptors) {
        Symbol *view = hlsl->resources->descriptors.items[index];
        const Notes *notes = notes_of(view->qualifiers);
        if (!notes->is_heap_view || notes->heap != heap || (view->qualifiers->flags & QUAL_DESCRIPTOR_HEAP))
            continue;
        if (!slot.is_stated)
            slot = (DescriptorSlot){true, slots_take(&numbering->slots, 0, 0, 1), 0};
        bind(hlsl, view, slot.set, slot.binding);
    }
}

void assign_direct3d_bindings(Hlsl *hlsl)
{
    Numbering numbering = {hlsl, hlsl->settings, {.arena = hlsl->arena}};
    assign_runs(&numbering, assign_stated);
    assign_runs(&numbering, assign_free);
    vector_each (index, &hlsl->resources->descriptors)
        follow_run(hlsl, hlsl->resources->descriptors.items[index]);
    for (Heap heap = 0; heap < HEAP_COUNT; heap++)
        assign_heap(&numbering, heap);
    check_combined_samplers(hlsl);
}
