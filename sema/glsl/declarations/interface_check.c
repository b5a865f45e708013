/* Which types and qualifiers each storage class allows, stage by stage. */
#include "sema/glsl/declarations/types.h"

static bool is_array(const Type *type)
{
    return type->kind == TYPE_ARRAY;
}

bool glsl_cannot_vary(const Type *type)
{
    return type_is_numeric(type) && (type->scalar == SCALAR_BOOL || type->scalar > SCALAR_DOUBLE);
}

bool glsl_is_sub_byte(const Type *type)
{
    return scalar_is_microscaling(type->scalar) && scalar_bits(type->scalar) < 8;
}

static bool is_reference(const Type *type)
{
    return type->kind == TYPE_REFERENCE;
}

static bool cannot_be_interpolated(const Type *type)
{
    return type_is_numeric(type) && (scalar_is_integer(type->scalar) || type->scalar == SCALAR_DOUBLE);
}

static bool is_too_long_to_vary(const Type *type)
{
    return type_plain(type)->kind == TYPE_LONG_VECTOR && type->parameters->values.items[0].size > MAX_COMPONENTS;
}

static bool is_bindless(const Glsl *glsl, Location at)
{
    return glsl_enabled(glsl, at, ANY_OF(GL_ARB_bindless_texture));
}

static bool forbid_type(Glsl *glsl, Location at, bool condition, const Type *type, const char *role)
{
    if (condition)
        report_error(glsl->context, at, sema_spell(&glsl->sema, type), "cannot be the type of %s", role);
    return condition;
}

static void check_varying_struct(Glsl *glsl, Location at, const Type *type)
{
    glsl_require(glsl, at, 150, 300, NULL, "struct as an input or output");
    vector_each (index, &type->record->members) {
        const Type *member = type->record->members.items[index].type;
        if (glsl_is_es(glsl) && forbid_type(glsl, at, member->kind == TYPE_STRUCT || is_array(member), type,
                                            "an input or output in ESSL, since it holds a struct or an array"))
            return;
    }
}

static void check_vertex_input(Glsl *glsl, Location at, const Type *type, uint64_t flags)
{
    if (forbid_type(glsl, at, type->kind == TYPE_STRUCT, type, "a vertex input"))
        return;
    if (type->scalar == SCALAR_DOUBLE)
        glsl_require(glsl, at, 410, NEVER, ANY_OF(GL_ARB_vertex_attrib_64bit, GL_NV_gpu_shader5),
                     "double as a vertex input");
    glsl_forbid(glsl, flags & (QUAL_ANY_AUXILIARY | QUAL_ANY_INTERPOLATION | QUAL_ANY_MEMORY | QUAL_INVARIANT), at,
                "in", "a vertex input takes no auxiliary, interpolation, memory or invariant qualifier");
}

static void check_fragment_output(Glsl *glsl, Location at, const Type *type, uint64_t flags)
{
    bool is_wide = type_is_numeric(type) && scalar_bits(type->scalar) == 64;
    forbid_type(glsl, at, type->kind == TYPE_STRUCT || type->kind == TYPE_MATRIX || is_wide, type, "a fragment output");
    glsl_forbid(glsl, flags & (QUAL_ANY_AUXILIARY | QUAL_ANY_INTERPOLATION), at, "out",
                "a fragment output takes no auxiliary or interpolation qualifier");
}

static void check_varying(Glsl *glsl, Location at, const Type *type, const Qualifiers *qualifiers)
{
    const uint64_t not_interpolated =
        QUAL_FLAT | QUAL_EXPLICIT_INTERPOLATION | QUAL_PER_VERTEX_NV | QUAL_PER_VERTEX_EXT;
    uint64_t flags = qualifiers->flags;
    bool is_input = qualifiers->storage == STORAGE_INPUT;
    const char *word = storage_name(qualifiers->storage);
    Stage stage = glsl->stage;
    if (forbid_type(glsl, at, type_contains(type, glsl_cannot_vary), type, "an input or output") ||
        glsl_forbid(glsl, stage == STAGE_COMPUTE, at, word, "a compute shader has no inputs or outputs of its own"))
        return;
    if (glsl_for_spirv(glsl) && type_contains(type, is_too_long_to_vary))
        report_invalid_module(glsl->context, at, word, "an input or output has at most four components");
    if (cannot_be_interpolated(type))
        glsl_require(glsl, at, 130, 300, NULL, "integer as an input or output");
    bool is_interpolated = is_input ? stage == STAGE_FRAGMENT : stage == STAGE_VERTEX && glsl->dialect->version == 300;
    if (is_interpolated && !(flags & not_interpolated) && type_contains(type, cannot_be_interpolated))
        report_error(glsl->context, at, sema_spell(&glsl->sema, type),
                     "cannot be interpolated: qualify it with 'flat'");
    if (flags & QUAL_PATCH) {
        glsl_forbid(glsl, flags & QUAL_ANY_INTERPOLATION, at, "patch", "cannot have an interpolation qualifier");
        glsl_forbid(glsl, stage == (is_input ? STAGE_TESS_CONTROL : STAGE_TESS_EVALUATION), at, "patch",
                    "only applies to tessellation control outputs and evaluation inputs");
    }
    if (is_input && stage == STAGE_VERTEX)
        check_vertex_input(glsl, at, type, flags);
    else if (!is_input && stage == STAGE_FRAGMENT)
        check_fragment_output(glsl, at, type, flags);
    else if (type->kind == TYPE_STRUCT && (stage == STAGE_VERTEX || stage == STAGE_FRAGMENT))
        check_varying_struct(glsl, at, type);
}

void glsl_check_global(Glsl *glsl, Location at, const Type *type, const Qualifiers *qualifiers)
{
    Storage storage = qualifiers->storage;
    type = type_innermost(type);
    if (type_is_error(type))
        return;
    bool is_memory = (type->kind == TYPE_IMAGE && type->image.kind == IMAGE_STORAGE) || storage == STORAGE_BUFFER ||
                     is_reference(type) || type->kind == TYPE_TENSOR;
    bool takes_nonprivate = storage == STORAGE_UNIFORM || storage == STORAGE_SHARED;
    if ((qualifiers->flags & QUAL_ANY_MEMORY & ~(takes_nonprivate ? QUAL_NONPRIVATE : 0)) && !is_memory)
        report_error(glsl->context, at, sema_spell(&glsl->sema, type), "cannot have a memory qualifier");
    glsl_forbid(glsl, storage == STORAGE_BUFFER || storage_is_heap(storage), at, storage_name(storage),
                "only applies to a block");
    if (storage > STORAGE_CONST && !storage_is_varying(storage))
        forbid_type(glsl, at, type_contains(type, glsl_is_sub_byte), type,
                    "a variable with a storage qualifier, since it is narrower than a byte");
    if (storage_is_varying(storage))
        check_varying(glsl, at, type, qualifiers);
}

static bool is_image(const Type *type)
{
    return type->kind == TYPE_IMAGE;
}

static bool lives_in_uniforms(const Type *type)
{
    return is_image(type) || type->kind == TYPE_ATOMIC_COUNTER || type->kind == TYPE_ACCELERATION_STRUCTURE ||
           type->kind == TYPE_TENSOR;
}

static bool is_transparent(const Type *type)
{
    return type_is_numeric(type) || is_reference(type) || type_is_cooperative(type);
}

static bool is_cooperative_matrix(const Type *type)
{
    return type->kind == TYPE_COOPERATIVE_MATRIX || type->kind == TYPE_COOPERATIVE_MATRIX_NV;
}

static bool is_buffer_type(const Type *type)
{
    return buffer_type_qualifiers(type) != NULL;
}

static bool is_hit_object(const Type *type)
{
    return type->kind == TYPE_HIT_OBJECT_NV || type->kind == TYPE_HIT_OBJECT_EXT;
}

static void check_uniform(Glsl *glsl, const Draft *draft)
{
    if (!glsl_for_spirv(glsl) || glsl_is_relaxed(glsl) || !type_contains(draft->type, is_transparent))
        return;
    if (glsl_for_vulkan(glsl))
        draft_forbid(glsl, draft, true, "Vulkan needs a uniform of this type to be in a block; -R gathers loose ones");
    else
        draft_forbid(glsl, draft,
                     !layout_has(&draft->qualifiers, LAYOUT_LOCATION) && !glsl->sema.settings->auto_locations,
                     "needs layout(location = N), or --auto-map-locations");
}

void glsl_check_residence(Glsl *glsl, const Draft *draft)
{
    Storage storage = draft->qualifiers.storage;
    const Type *type = type_innermost(draft->type);
    bool is_attachment = is_image(type) && type->image.kind == IMAGE_ATTACHMENT;
    if (is_attachment || storage == STORAGE_TILE_IMAGE) {
        draft_forbid(glsl, draft, is_attachment != (storage == STORAGE_TILE_IMAGE),
                     "attachments, and nothing else, are tileImageEXT");
        draft_forbid(glsl, draft, is_attachment && !layout_has(&draft->qualifiers, LAYOUT_LOCATION),
                     "needs layout(location = N)");
    } else if (storage == STORAGE_UNIFORM) {
        check_uniform(glsl, draft);
    } else if (!type_is_numeric(type) && type_contains(type, lives_in_uniforms)) {
        draft_forbid(glsl, draft, !(is_bindless(glsl, draft->at) && type_contains(type, is_image)),
                     "an opaque type can only be a uniform or a parameter");
    }
    if (!storage_is_memory(storage))
        glsl_check_small_types(glsl, draft->at, type);
    if (type_is_numeric(type))
        return;
    if (glsl_for_vulkan(glsl) && !glsl_is_relaxed(glsl) && type->kind == TYPE_STRUCT && type_contains_opaque(type))
        report_invalid_module(glsl->context, draft->at, draft->name->text,
                              "in Vulkan a struct cannot hold an opaque type");
    draft_forbid(glsl, draft, type_contains(type, is_buffer_type), "only a resourceheap block can hold a buffer_type");
    bool is_private = storage == STORAGE_TEMPORARY || storage == STORAGE_GLOBAL;
    draft_forbid(glsl, draft, type_contains(type, is_hit_object) && (!is_private || !is_hit_object(type)),
                 "a hit object takes no storage qualifier, and cannot be in a struct");
    draft_forbid(glsl, draft, type->kind == TYPE_RAY_QUERY && !is_private, "a ray query takes no storage qualifier");
    draft_forbid(glsl, draft, storage == STORAGE_CONST && type_contains(type, is_reference),
                 "a buffer reference cannot be const");
    draft_forbid(glsl, draft, storage == STORAGE_SHARED && type_contains(type, is_cooperative_matrix),
                 "a cooperative matrix cannot be shared");
    draft_forbid(glsl, draft, storage_is_varying(storage) && type_contains(type, is_reference),
                 "a buffer reference cannot be an input or output; pass it as a uvec2 or a uint64_t");
    if (glsl_is_es(glsl) && storage == STORAGE_INPUT && type->kind == TYPE_STRUCT && glsl->stage != STAGE_FRAGMENT)
        check_varying_struct(glsl, draft->at, type);
    glsl->sema.unit->uses_storage_buffer |= type->kind == TYPE_TENSOR;
    if (type_is_cooperative(type) && type->kind != TYPE_LONG_VECTOR)
        glsl->sema.unit->uses_vulkan_memory_model = glsl->sema.unit->uses_storage_buffer = true;
}

void glsl_check_array(Glsl *glsl, const Draft *draft)
{
    assert(is_array(draft->type));
    Storage storage = draft->qualifiers.storage;
    const Type *element = draft->type->element;
    if (storage == STORAGE_CONST)
        glsl_require(glsl, draft->at, 120, 300, ANY_OF(GL_3DL_array_objects), "const array");
    if (storage == STORAGE_INPUT && glsl->stage == STAGE_VERTEX)
        glsl_require(glsl, draft->at, 150, NEVER, NULL, "array as a vertex input");
    bool is_rasterized = (storage == STORAGE_OUTPUT && glsl->stage == STAGE_VERTEX) ||
                         (storage_is_varying(storage) && glsl->stage == STAGE_FRAGMENT);
    if (glsl_is_es(glsl) && is_rasterized)
        draft_forbid(glsl, draft, is_array(element) || element->kind == TYPE_STRUCT,
                     "in ESSL this cannot be an array of arrays or of structs");
}

void glsl_check_array_sizes(Glsl *glsl, const Draft *draft, bool may_be_unsized)
{
    assert(is_array(draft->type));
    Storage storage = draft->qualifiers.storage;
    bool may_specialize = storage <= STORAGE_CONST || storage == STORAGE_SHARED;
    for (const Type *inner = draft->type->element; is_array(inner); inner = inner->element) {
        if (draft_forbid(glsl, draft, type_is_unsized(inner), "only an array's outermost dimension can be unsized"))
            inner->extent->size = 1;
        draft_forbid(glsl, draft, inner->extent->specialized && !may_specialize,
                     "only this array's outermost dimension can be a specialization constant");
    }
    if (!glsl_is_es(glsl) || may_be_unsized)
        return;
    bool has_implied_size =
        glsl->stage == STAGE_GEOMETRY || glsl->stage == STAGE_TESS_CONTROL || glsl->stage == STAGE_TESS_EVALUATION;
    if (storage == STORAGE_OUTPUT)
        has_implied_size = glsl->stage == STAGE_MESH || glsl->stage == STAGE_TESS_CONTROL;
    has_implied_size = has_implied_size || (draft->qualifiers.flags & (QUAL_PER_VERTEX_NV | QUAL_PER_VERTEX_EXT));
    if (!storage_is_varying(storage) || !has_implied_size || (draft->qualifiers.flags & QUAL_PATCH))
        glsl_require_sizes(glsl, draft->at, draft->type);
}
