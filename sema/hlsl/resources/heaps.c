/* ResourceDescriptorHeap and SamplerDescriptorHeap. `heap[i]` is a descriptor, which holds only the index and has no
   resource type yet. Converting it to one indexes a view: an unsized array of that type. The views of a heap all share
   one binding, which the application makes a mutable descriptor type. */
#include "sema/hlsl/resources/state.h"
#include "sema/link/liveness.h"

/* The source cannot spell the names of these types, so they identify them. */
static const struct {
    char variable[24];
    char type[16];
    char descriptor[16];
} heap_names[] = {
    [HEAP_RESOURCES] = {"ResourceDescriptorHeap", ".ResourceHeap", ".Resource"},
    [HEAP_SAMPLERS] = {"SamplerDescriptorHeap", ".SamplerHeap", ".Sampler"},
};

static bool is_struct_named(const Type *type, const char *name)
{
    return type->kind == TYPE_STRUCT && name_is(type->record->name, name);
}

/* A heap and a descriptor are both `struct { uint index; }`. */
static const Type *index_holder(Hlsl *hlsl, const char *name)
{
    Record *record = hlsl_new_record(hlsl, NO_LOCATION, name_of(hlsl->context, name));
    vector_push(hlsl->arena, &record->members,
                (Member){name_of(hlsl->context, "index"), type_scalar(SCALAR_UINT), TEMPORARY});
    hlsl_close_struct(hlsl, record);
    return type_of_record(hlsl->arena, TYPE_STRUCT, record);
}

Symbol *hlsl_heap_symbol(Hlsl *hlsl, Name *name)
{
    for (Heap heap = 0; hlsl->conventions.has_heaps && heap < COUNT_OF(heap_names); heap++) {
        if (!name_is(name, heap_names[heap].variable))
            continue;
        const Type *type = index_holder(hlsl, heap_names[heap].type);
        Symbol *symbol = symbol_new(hlsl->context, SYMBOL_VARIABLE, NO_LOCATION, name, type, CONSTANT);
        symbol->value = node_uint(hlsl->arena, NO_LOCATION, 0)->values;
        hlsl->resources->descriptor_types[heap] = index_holder(hlsl, heap_names[heap].descriptor);
        return symbol;
    }
    return NULL;
}

bool hlsl_is_heap(const Type *type)
{
    return is_struct_named(type, heap_names[HEAP_RESOURCES].type) ||
           is_struct_named(type, heap_names[HEAP_SAMPLERS].type);
}

bool hlsl_is_descriptor(const Type *type)
{
    return is_struct_named(type, heap_names[HEAP_RESOURCES].descriptor) ||
           is_struct_named(type, heap_names[HEAP_SAMPLERS].descriptor);
}

Node *hlsl_heap_descriptor(Hlsl *hlsl, Location at, const Node *heap, Node *index)
{
    assert(hlsl_is_heap(heap->type));
    Node *number = hlsl_convert(hlsl, at, index, type_scalar(SCALAR_UINT));
    if (!number)
        return sema_error(&hlsl->sema, at, "[", "an index must be a scalar, not '%s'",
                          sema_spell(&hlsl->sema, index->type));
    Heap which = is_struct_named(heap->type, heap_names[HEAP_SAMPLERS].type) ? HEAP_SAMPLERS : HEAP_RESOURCES;
    return node_list(hlsl->arena, at, OP_CONSTRUCT, hlsl->resources->descriptor_types[which], &number, 1);
}

static Heap heap_holding(const Type *resource)
{
    return resource->kind == TYPE_IMAGE && resource->image.kind == IMAGE_SAMPLER ? HEAP_SAMPLERS : HEAP_RESOURCES;
}

bool hlsl_descriptor_converts(const Type *from, const Type *to)
{
    return to->kind != TYPE_ARRAY && is_resource(to) && is_struct_named(from, heap_names[heap_holding(to)].descriptor);
}

static Notes *note_view(Hlsl *hlsl, Qualifiers *draft, Heap heap)
{
    Notes *notes = notes_edit(hlsl, draft);
    notes->is_heap_view = true;
    notes->heap = heap;
    return notes;
}

/* Those of a global of the type, with the coherence and format of the variable that receives the resource. */
static Qualifiers view_qualifiers(Hlsl *hlsl, Location at, const Type *type, const Qualifiers *receiver)
{
    Qualifiers qualifiers = resource_qualifiers(hlsl, at, type);
    qualifiers.flags |= receiver->flags & QUAL_ANY_COHERENT;
    if (receiver->format != FORMAT_NONE)
        qualifiers.format = receiver->format;
    if (hlsl->settings->hlsl.untyped_heaps)
        qualifiers.flags |= QUAL_DESCRIPTOR_HEAP;
    note_view(hlsl, &qualifiers, heap_holding(type))->is_ordered |= notes_of(receiver)->is_ordered;
    return qualifiers;
}

/* Equal for resources that have one SPIR-V type and the same decorations. */
static Name *view_key(Hlsl *hlsl, const Type *type, const Qualifiers *qualifiers)
{
    const Image *image = &type->image;
    const void *members = type->kind == TYPE_BLOCK ? type->record->members.items : NULL;
    return name_format(hlsl->context, "%d %p %d %d %d %d %d %d %x %d", type->kind, members, type->scalar, image->kind,
                       image->dimension, image->arrayed, image->multisampled, qualifiers->format,
                       (uint32_t)(qualifiers->flags & QUAL_ANY_MEMORY), notes_of(qualifiers)->is_ordered);
}

static Symbol *declare_view(Hlsl *hlsl, Location at, const Type *type, const Qualifiers *qualifiers)
{
    HlslDeclared declared = {.type = type_array(hlsl->arena, type, 0), .qualifiers = *qualifiers};
    declared.type->extent->runtime = true;
    Name *name = name_of(hlsl->context, heap_names[heap_holding(type)].variable);
    Symbol *view = declare_supplied(hlsl, at, name, &declared);
    Symbol *counters = variable_of(hlsl, view)->counter;
    if (counters) {
        Qualifiers draft = *counters->qualifiers;
        note_view(hlsl, &draft, HEAP_COUNTERS);
        counters->qualifiers = qualifiers_keep(hlsl->arena, &draft);
    }
    vector_push(hlsl->arena, &hlsl->resources->heap_views, view);
    return view;
}

static Node *view_element(Hlsl *hlsl, Location at, Node *index, const Type *type, const Qualifiers *receiver)
{
    Qualifiers qualifiers = view_qualifiers(hlsl, at, type, receiver);
    uint64_t key = map_key(view_key(hlsl, type, &qualifiers));
    Symbol *view = map_get(&hlsl->resources->views_by_key, key).pointer;
    if (!view) {
        view = declare_view(hlsl, at, type, &qualifiers);
        map_slot(hlsl->arena, &hlsl->resources->views_by_key, key)->pointer = view;
    }
    Node *element = build_index(&hlsl->sema, at, node_symbol(hlsl->arena, at, view), index);
    if (!node_is_error(element))
        element->type = type;
    return element;
}

static bool is_view_element(const Node *node)
{
    return node_is_access(node) && node->left->kind == NODE_SYMBOL && notes_of(node->left->qualifiers)->is_heap_view;
}

Node *hlsl_heap_resource(Hlsl *hlsl, Location at, Node *node, const Type *to, const Qualifiers *receiver)
{
    if (hlsl_descriptor_converts(node->type, to)) {
        bool is_subscript = node->kind == NODE_LIST && node->operation == OP_CONSTRUCT;
        Node *index = is_subscript ? node->list.items[0] : build_member(&hlsl->sema, at, node, 0);
        return view_element(hlsl, at, index, to, receiver);
    }
    /* globallycoherent RWBuffer<uint> b = (RWBuffer<uint>)ResourceDescriptorHeap[i]; */
    if ((receiver->flags & QUAL_ANY_COHERENT) && is_view_element(node) && type_equal(node->type, to))
        return view_element(hlsl, at, node->right, to, receiver);
    return NULL;
}

void drop_unreached_views(Hlsl *hlsl)
{
    HlslResources *resources = hlsl->resources;
    Unit *unit = hlsl->sema.unit;
    if (resources->heap_views.count == 0 || hlsl->context->diagnostics.error_count)
        return;
    const bool *is_reached = reached_symbols(hlsl->context, unit, NULL);
    bool *is_dropped = arena_array(&hlsl->context->scratch, bool, hlsl->context->symbol_count + 1);
    vector_each (index, &resources->heap_views) {
        Symbol *view = resources->heap_views.items[index];
        const Symbol *counters = variable_of(hlsl, view)->counter;
        is_dropped[view->id] = !is_reached[view->id];
        if (counters)
            is_dropped[counters->id] = is_dropped[view->id];
    }
    drop_objects(unit, is_dropped);
    uint32_t kept = 0;
    vector_each (index, &resources->descriptors) {
        if (!is_dropped[resources->descriptors.items[index]->id])
            resources->descriptors.items[kept++] = resources->descriptors.items[index];
    }
    resources->descriptors.count = kept;
}
