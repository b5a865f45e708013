/* Which layout qualifiers suit which storage and which type, and which ones a declaration cannot do without. */
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/types.h"

static void check_location_available(Glsl *glsl, Location at, Storage storage)
{
    if (storage_is_memory(storage)) {
        if (glsl_require(glsl, at, 330, ALWAYS, ANY_OF(GL_ARB_explicit_attrib_location), "uniform location"))
            glsl_require(glsl, at, 430, 310, ANY_OF(GL_ARB_explicit_uniform_location), "uniform location");
    } else if (storage_is_varying(storage)) {
        /* The two ends of the pipeline had locations before the stages between them. */
        bool is_input = storage == STORAGE_INPUT;
        const char *feature = is_input ? "input location" : "output location";
        if (glsl->stage == (is_input ? STAGE_VERTEX : STAGE_FRAGMENT))
            glsl_require(glsl, at, 330, 300, ANY_OF(GL_ARB_separate_shader_objects, GL_ARB_explicit_attrib_location),
                         feature);
        else if (glsl_require_stage(glsl, at, IN_ALL_STAGES & ~IN_COMP, feature))
            glsl_require(glsl, at, 410, 310, ANY_OF(GL_ARB_separate_shader_objects), feature);
    }
}

static bool has_descriptor(const Qualifiers *qualifiers)
{
    return layout_has(qualifiers, LAYOUT_SET) || layout_has(qualifiers, LAYOUT_BINDING);
}

static void check_block_kinds(Glsl *glsl, Location at, const Qualifiers *qualifiers)
{
    static const struct {
        uint64_t flag;
        char name[24];
        uint8_t storage; /* the one that it needs, if any */
        bool has_no_descriptor;
    } kinds[] = {
        {QUAL_PUSH_CONSTANT, "push_constant", STORAGE_UNIFORM, true},
        {QUAL_BUFFER_REFERENCE, "buffer_reference", STORAGE_BUFFER, false},
        {QUAL_SHADER_RECORD, "shaderRecordEXT", STORAGE_BUFFER, true},
        {QUAL_DESCRIPTOR_HEAP, "descriptor_heap", 0, true},
    };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (!(qualifiers->flags & kinds[index].flag))
            continue;
        if (kinds[index].storage && qualifiers->storage != kinds[index].storage)
            report_error(glsl->context, at, kinds[index].name, "only applies to a %s",
                         storage_name(kinds[index].storage));
        glsl_forbid(glsl, kinds[index].has_no_descriptor && has_descriptor(qualifiers), at, kinds[index].name,
                    "cannot have a set or a binding");
    }
    glsl_forbid(glsl,
                (qualifiers->flags & QUAL_DESCRIPTOR_HEAP) && !storage_is_memory(qualifiers->storage) &&
                    !storage_is_heap(qualifiers->storage),
                at, "descriptor_heap", "only applies to a uniform or a buffer");
    glsl_forbid(glsl, layout_has(qualifiers, LAYOUT_DESCRIPTOR_STRIDE) && !(qualifiers->flags & QUAL_DESCRIPTOR_HEAP),
                at, "descriptor_stride", "needs descriptor_heap too");
    glsl_forbid(glsl,
                (layout_has(qualifiers, LAYOUT_BANK) || layout_has(qualifiers, LAYOUT_MEMBER_OFFSET)) &&
                    !(qualifiers->flags & QUAL_PUSH_CONSTANT),
                at, layout_has(qualifiers, LAYOUT_BANK) ? "bank" : "member_offset", "needs push_constant too");
}

void glsl_check_layout_storage(Glsl *glsl, Location at, const Qualifiers *qualifiers)
{
    Storage storage = qualifiers->storage;
    bool has_location = layout_has(qualifiers, LAYOUT_LOCATION);
    bool is_output = storage == STORAGE_OUTPUT;
    if (!qualifiers_have_layout(qualifiers))
        return;
    if (storage == STORAGE_SHARED)
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_shared_memory_block), "layout of a shared variable");
    glsl_forbid(glsl, storage == STORAGE_HIT_ATTRIBUTE, at, "layout", "does not apply to a hit attribute");
    glsl_forbid(glsl, layout_has(qualifiers, LAYOUT_COMPONENT) && !has_location, at, "component",
                "needs a location too");
    if (has_location)
        check_location_available(glsl, at, storage);
    if (layout_has(qualifiers, LAYOUT_INDEX) &&
        !glsl_forbid(glsl, !is_output, at, "index", "only applies to an output"))
        glsl_forbid(glsl, !has_location, at, "index", "needs a location too");
    glsl_forbid(glsl, layout_has(qualifiers, LAYOUT_STREAM) && !is_output, at, "stream", "only applies to an output");
    bool has_xfb = layout_has(qualifiers, LAYOUT_XFB_BUFFER) || layout_has(qualifiers, LAYOUT_XFB_OFFSET) ||
                   layout_has(qualifiers, LAYOUT_XFB_STRIDE);
    glsl_forbid(glsl, has_xfb && !is_output, at, "layout", "transform feedback only applies to an output");

    bool is_bound = storage_is_memory(storage) || (qualifiers->flags & QUAL_PER_TASK);
    glsl_forbid(glsl, layout_has(qualifiers, LAYOUT_BINDING) && !is_bound && storage != STORAGE_TILE_IMAGE, at,
                "binding", "only applies to a uniform or a buffer");
    glsl_forbid(glsl,
                layout_has(qualifiers, LAYOUT_SET) && !is_bound && storage != STORAGE_TILE_IMAGE &&
                    storage != STORAGE_SPIRV,
                at, "set", "only applies to a uniform or a buffer");
    bool is_laid_out = qualifiers->matrix || qualifiers->packing || layout_has(qualifiers, LAYOUT_OFFSET) ||
                       layout_has(qualifiers, LAYOUT_ALIGN);
    glsl_forbid(glsl, is_laid_out && !is_bound && storage != STORAGE_SHARED && !storage_is_heap(storage), at, "layout",
                "packing, matrix order, offset and align only apply to a uniform or a buffer");
    glsl_forbid(glsl, qualifiers->heap_offset && !storage_is_heap(storage), at, "heap_offset",
                "only applies to a resourceheap or samplerheap block");
    glsl_forbid(glsl,
                layout_has(qualifiers, LAYOUT_DESCRIPTOR_SIZE) && !(qualifiers->flags & QUAL_DESCRIPTOR_HEAP) &&
                    !storage_is_heap(storage),
                at, "descriptor_size", "only applies to a descriptor in a heap block");
    check_block_kinds(glsl, at, qualifiers);
}

static void check_component(Glsl *glsl, const Draft *draft, const Type *type)
{
    uint32_t component = draft->qualifiers.layout[LAYOUT_COMPONENT];
    if (draft_forbid(glsl, draft, type->kind == TYPE_MATRIX || type_is_record(type),
                     "a matrix, a struct or a block cannot have a component"))
        return;
    uint32_t width = type_is_numeric(type) && scalar_bits(type->scalar) == 64 ? 2 : 1;
    if (!draft_forbid(glsl, draft, component + type->rows * width > 4, "overflows the 4 components of its location"))
        draft_forbid(glsl, draft, component % width != 0, "a 64-bit type must start at an even component");
}

static void check_location(Glsl *glsl, const Draft *draft, const Type *type)
{
    const Qualifiers *qualifiers = &draft->qualifiers;
    Storage storage = qualifiers->storage;
    if (storage == STORAGE_OUTPUT && glsl->stage == STAGE_FRAGMENT) {
        uint32_t count = draft->type->kind == TYPE_ARRAY ? MAX(draft->type->extent->size, 1) : 1;
        draft_forbid(glsl, draft,
                     (int64_t)qualifiers->layout[LAYOUT_LOCATION] + count > glsl_resources(glsl)->MaxDrawBuffers,
                     "its locations must be less than gl_MaxDrawBuffers");
    }
    if (layout_has(qualifiers, LAYOUT_COMPONENT))
        check_component(glsl, draft, type);
    if (storage_is_varying(storage)) {
        if (type->kind == TYPE_BLOCK)
            glsl_require(glsl, draft->at, 440, ALWAYS, ANY_OF(GL_ARB_enhanced_layouts), "location on a block");
        draft_forbid(glsl, draft, qualifiers->flags & QUAL_PER_TASK, "a taskNV block cannot have a location");
    } else if (storage_is_memory(storage)) {
        bool is_hit_record = qualifiers->flags & (QUAL_HIT_OBJECT_RECORD_NV | QUAL_HIT_OBJECT_RECORD_EXT);
        draft_forbid(glsl, draft, type->kind == TYPE_BLOCK && !is_hit_record,
                     "a uniform or buffer block cannot have a location");
    } else {
        bool is_located = storage_is_ray_data(storage) || storage == STORAGE_SPIRV || storage == STORAGE_TILE_IMAGE;
        draft_forbid(glsl, draft, !is_located, "only inputs, outputs and uniforms have a location");
    }
    glsl_claim_locations(glsl, draft);
}

static void check_binding(Glsl *glsl, const Draft *draft, const Type *type)
{
    const Resources *resources = glsl_resources(glsl);
    int64_t binding = draft->qualifiers.layout[LAYOUT_BINDING];
    bool is_bindable = type_is_opaque(type) || type->kind == TYPE_BLOCK || type->kind == TYPE_SPIRV;
    draft_forbid(glsl, draft, !is_bindable, "only blocks and opaque types have a binding");
    if (type->kind == TYPE_IMAGE && !glsl_for_vulkan(glsl))
        draft_forbid(glsl, draft, binding + glsl_element_count(draft->type) > resources->MaxCombinedTextureImageUnits,
                     "its bindings must be less than gl_MaxCombinedTextureImageUnits");
    if (type->kind == TYPE_ATOMIC_COUNTER && !glsl_is_relaxed(glsl))
        draft_forbid(glsl, draft, binding >= resources->MaxAtomicCounterBindings,
                     "its binding must be less than gl_MaxAtomicCounterBindings");
}

static bool needs_binding(const Glsl *glsl, const Qualifiers *qualifiers, const Type *type)
{
    const uint64_t unbound = QUAL_PUSH_CONSTANT | QUAL_SHADER_RECORD | QUAL_BUFFER_REFERENCE | QUAL_DESCRIPTOR_HEAP |
                             QUAL_BUFFER_TYPE | QUAL_HIT_OBJECT_RECORD_NV | QUAL_HIT_OBJECT_RECORD_EXT;
    if (glsl->sema.settings->auto_bindings)
        return false;
    if (type->kind == TYPE_ATOMIC_COUNTER)
        return true;
    if (!glsl_for_spirv(glsl) || !storage_is_memory(qualifiers->storage) || (qualifiers->flags & unbound))
        return false;
    return type->kind == TYPE_BLOCK ||
           (type->kind == TYPE_IMAGE && glsl_for_vulkan(glsl) && type->image.kind != IMAGE_ATTACHMENT);
}

void glsl_check_format(Glsl *glsl, const Draft *draft)
{
    const Type *type = type_innermost(draft->type);
    ImageFormat format = draft->qualifiers.format;
    uint64_t flags = draft->qualifiers.flags;
    bool is_image = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_STORAGE;
    if (!format) {
        if (is_image && !(flags & QUAL_WRITEONLY) && !glsl_enabled(glsl, draft->at, ANY_OF(GL_ARB_bindless_texture)))
            glsl_require(glsl, draft->at, NEVER, NEVER,
                         glsl_is_es(glsl) ? NULL : ANY_OF(GL_EXT_shader_image_load_formatted),
                         "a readable image with no format");
        return;
    }
    if (glsl_forbid(glsl, !is_image, draft->at, format_name(format), "only applies to an image"))
        return;
    Scalar scalar = format_scalar(format);
    if (scalar_is_float(scalar) != scalar_is_float(type->scalar) ||
        scalar_is_signed(scalar) != scalar_is_signed(type->scalar))
        report_error(glsl->context, draft->at, format_name(format), "does not apply to '%s'",
                     sema_spell(&glsl->sema, type));
    bool is_one_word = format == FORMAT_R32F || format == FORMAT_R32I || format == FORMAT_R32UI;
    glsl_forbid(glsl, glsl_is_es(glsl) && !is_one_word && !(flags & (QUAL_READONLY | QUAL_WRITEONLY)), draft->at,
                format_name(format), "an image of this format must be readonly or writeonly");
}

static void check_attachment(Glsl *glsl, const Draft *draft, const Type *type)
{
    bool is_subpass = type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SUBPASS;
    bool has_index = layout_has(&draft->qualifiers, LAYOUT_ATTACHMENT);
    draft_forbid(glsl, draft, has_index && !is_subpass, "only a subpass input has an input_attachment_index");
    if (!is_subpass)
        return;
    draft_forbid(glsl, draft, glsl_enabled(glsl, draft->at, ANY_OF(GL_EXT_shader_tile_image)),
                 "subpass inputs cannot be used with GL_EXT_shader_tile_image");
    draft_forbid(glsl, draft,
                 !has_index && (draft->type != type ||
                                !glsl_enabled(glsl, draft->at, ANY_OF(GL_EXT_optional_input_attachment_index))),
                 "a subpass input needs layout(input_attachment_index = N)");
}

static void check_tile_attachment(Glsl *glsl, const Draft *draft, const Type *type)
{
    bool is_flat = type->image.dimension == DIM_2D || type->image.kind == IMAGE_SAMPLER;
    if (type->kind == TYPE_IMAGE && (!is_flat || type->image.kind == IMAGE_SUBPASS))
        report_invalid_module(glsl->context, draft->at, draft->name->text,
                              "a tile attachment is a 2D image or texture");
}

static void check_heap(Glsl *glsl, const Draft *draft, const Type *type)
{
    draft_forbid(glsl, draft, type->kind == TYPE_IMAGE && type->image.kind == IMAGE_COMBINED,
                 "a descriptor heap cannot hold combined image samplers");
    draft_forbid(glsl, draft, draft->type->kind != TYPE_ARRAY, "a descriptor_heap variable must be an array");
}

void glsl_check_layout(Glsl *glsl, const Draft *draft)
{
    const Qualifiers *qualifiers = &draft->qualifiers;
    const Type *type = type_innermost(draft->type);
    if (type_is_error(type))
        return;
    glsl_check_layout_storage(glsl, draft->at, qualifiers);
    if (layout_has(qualifiers, LAYOUT_LOCATION))
        check_location(glsl, draft, type);
    if (layout_has(qualifiers, LAYOUT_XFB_BUFFER) && layout_has(qualifiers, LAYOUT_XFB_OFFSET))
        glsl_claim_xfb(glsl, draft);
    if (layout_has(qualifiers, LAYOUT_XFB_BUFFER) && layout_has(qualifiers, LAYOUT_XFB_STRIDE))
        glsl_set_xfb_stride(glsl, draft->at, qualifiers->layout[LAYOUT_XFB_BUFFER],
                            qualifiers->layout[LAYOUT_XFB_STRIDE]);
    if (layout_has(qualifiers, LAYOUT_BINDING))
        check_binding(glsl, draft, type);
    else
        draft_forbid(glsl, draft, needs_binding(glsl, qualifiers, type),
                     "needs layout(binding = N), or --auto-map-bindings");
    glsl_check_format(glsl, draft);
    check_attachment(glsl, draft, type);
    if (layout_has(qualifiers, LAYOUT_CONSTANT_ID))
        draft_forbid(glsl, draft, qualifiers->storage != STORAGE_CONST || draft->type->kind != TYPE_SCALAR,
                     "only a const scalar can have a constant_id");
    if (type->kind == TYPE_BLOCK) {
        draft_forbid(glsl, draft, layout_has(qualifiers, LAYOUT_OFFSET),
                     "an offset applies to members, not to a block");
        draft_forbid(glsl, draft, (qualifiers->flags & QUAL_PUSH_CONSTANT) && draft->type->kind == TYPE_ARRAY,
                     "a push_constant block cannot be an array");
    } else {
        draft_forbid(glsl, draft, qualifiers->flags & (QUAL_PUSH_CONSTANT | QUAL_BUFFER_REFERENCE | QUAL_SHADER_RECORD),
                     "its layout only applies to a block");
    }
}

static bool needs_location(const Glsl *glsl, const Qualifiers *qualifiers, const Type *type)
{
    if (!glsl_for_spirv(glsl) || glsl->sema.settings->auto_locations || !storage_is_varying(qualifiers->storage))
        return false;
    if (qualifiers->builtin || qualifiers->decorations || (qualifiers->flags & QUAL_PER_TASK) ||
        layout_has(qualifiers, LAYOUT_LOCATION))
        return false;
    if (type->kind != TYPE_BLOCK || !type->record->members.count)
        return true;
    const Qualifiers *first = type->record->members.items[0].qualifiers;
    return !layout_has(first, LAYOUT_LOCATION) && !first->builtin && !first->decorations;
}

void glsl_check_object_layout(Glsl *glsl, const Draft *draft)
{
    const Qualifiers *qualifiers = &draft->qualifiers;
    const Type *type = type_innermost(draft->type);
    glsl_check_layout(glsl, draft);
    draft_forbid(glsl, draft, needs_location(glsl, qualifiers, type),
                 "needs layout(location = N), or --auto-map-locations");
    if (glsl_for_spirv(glsl) && (qualifiers->flags & QUAL_TILE_ATTACHMENT))
        check_tile_attachment(glsl, draft, type);
    if ((qualifiers->flags & QUAL_DESCRIPTOR_HEAP) && !storage_is_heap(qualifiers->storage))
        check_heap(glsl, draft, type);
    if (glsl_for_vulkan(glsl) && storage_is_memory(qualifiers->storage) && draft->type != type &&
        draft->type->element != type && !(qualifiers->flags & QUAL_DESCRIPTOR_HEAP))
        report_invalid_module(glsl->context, draft->at, draft->name->text,
                              "Vulkan has no arrays of arrays of resources");
    if (!storage_is_memory(qualifiers->storage) || type->kind == TYPE_BLOCK)
        return;
    bool is_counter = type->kind == TYPE_ATOMIC_COUNTER;
    draft_forbid(glsl, draft,
                 qualifiers->matrix || qualifiers->packing || layout_has(qualifiers, LAYOUT_ALIGN) ||
                     (layout_has(qualifiers, LAYOUT_OFFSET) && !is_counter),
                 "packing, matrix order, offset and align only apply to blocks and their members");
    draft_forbid(glsl, draft, is_counter && layout_has(qualifiers, LAYOUT_LOCATION),
                 "an atomic counter cannot have a location");
}
