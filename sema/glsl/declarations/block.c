/* Interface blocks, and the types that `buffer_reference` and `buffer_type` blocks declare. */
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/relaxed.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/declarations/variables.h"

static void check_varying_block(Glsl *glsl, const Draft *block)
{
    bool is_input = block->qualifiers.storage == STORAGE_INPUT;
    bool is_per_task = block->qualifiers.flags & QUAL_PER_TASK;
    const char *feature = is_input ? "input block" : "output block";
    Stages stages = IN_TESC | IN_TESE | IN_GEOM | IN_MESH | (is_input ? IN_FRAG : IN_VERT | IN_TASK);
    glsl_require(glsl, block->at, 150, ALWAYS, ANY_OF(GL_ARB_separate_shader_objects), feature);
    glsl_require_stage(glsl, block->at, stages, feature);
    if (glsl->stage == (is_input ? STAGE_FRAGMENT : STAGE_VERTEX))
        glsl_require(glsl, block->at, ALWAYS, 320, ANY_OF(GL_EXT_shader_io_blocks, GL_OES_shader_io_blocks), feature);
    draft_forbid(glsl, block,
                 !is_per_task && !name_is_reserved(block->name) && type_contains(block->type, glsl_cannot_vary),
                 "an input or output cannot hold a bool, a bfloat16_t or a float of 8 bits or fewer");
    bool joins_task_and_mesh = glsl->stage == (is_input ? STAGE_MESH : STAGE_TASK);
    if (stage_is(glsl->stage, IN_TASK | IN_MESH))
        draft_forbid(glsl, block, joins_task_and_mesh != is_per_task,
                     "task outputs and mesh inputs, and nothing else, are taskNV");
}

static void check_storage(Glsl *glsl, const Draft *block)
{
    const Qualifiers *qualifiers = &block->qualifiers;
    uint32_t spirv_version = glsl->sema.settings->target.spirv_version;
    switch ((Storage)qualifiers->storage) {
    case STORAGE_UNIFORM:
        glsl_require(glsl, block->at, 140, 300, ANY_OF(GL_ARB_uniform_buffer_object), "uniform block");
        if (qualifiers->packing == PACKING_STD430 && !(qualifiers->flags & QUAL_PUSH_CONSTANT))
            glsl_require_extension(glsl, block->at, ANY_OF(GL_EXT_scalar_block_layout), "std430 uniform block");
        break;
    case STORAGE_BUFFER:
        glsl_require(glsl, block->at, 430, 310, ANY_OF(GL_ARB_shader_storage_buffer_object), "buffer block");
        break;
    case STORAGE_INPUT:
    case STORAGE_OUTPUT:
        check_varying_block(glsl, block);
        break;
    case STORAGE_SHARED:
        draft_forbid(glsl, block, spirv_version && spirv_version < SPIRV_1_4, "a shared block needs SPIR-V 1.4");
        glsl_require_extension(glsl, block->at, ANY_OF(GL_EXT_shared_memory_block), "shared block");
        break;
    default:
        draft_forbid(glsl, block,
                     !storage_is_heap(qualifiers->storage) && !storage_is_ray_data(qualifiers->storage) &&
                         qualifiers->storage != STORAGE_SPIRV,
                     "a block cannot have this storage");
    }
    draft_forbid(glsl, block,
                 qualifiers->flags & (QUAL_ANY_INTERPOLATION | QUAL_CENTROID | QUAL_SAMPLE | QUAL_INVARIANT),
                 "interpolation, centroid, sample and invariant apply to members, not to a block");
}

static bool is_forbidden_in_blocks(const Type *type)
{
    return type_is_opaque(type) || buffer_type_qualifiers(type) || type->kind == TYPE_COOPERATIVE_MATRIX ||
           type->kind == TYPE_COOPERATIVE_MATRIX_NV || type->kind == TYPE_COOPERATIVE_VECTOR;
}

static bool is_sampler(const Type *type)
{
    return type->kind == TYPE_IMAGE && (type->image.kind == IMAGE_SAMPLER || type->image.kind == IMAGE_COMBINED);
}

static bool lives_in_resource_heap(const Type *type)
{
    return buffer_type_qualifiers(type) ||
           (type_is_opaque(type) && !(type->kind == TYPE_IMAGE && type->image.kind == IMAGE_SAMPLER));
}

static bool may_end_unsized(const Glsl *glsl, Location at, Storage storage)
{
    if (storage == STORAGE_UNIFORM)
        return glsl_enabled(glsl, at, ANY_OF(GL_EXT_uniform_buffer_unsized_array));
    return storage == STORAGE_BUFFER || storage_is_heap(storage);
}

static void check_member_type(Glsl *glsl, const Draft *block, const Draft *member, bool is_last)
{
    Storage storage = block->qualifiers.storage;
    glsl_size_view_dimension(glsl, member, true);
    draft_forbid(glsl, member, type_contains(member->type, glsl_is_sub_byte),
                 "a block cannot hold floats that are narrower than a byte");
    if (member->type->kind == TYPE_ARRAY)
        glsl_check_array_sizes(glsl, member, is_last && may_end_unsized(glsl, member->at, storage));
    if (storage_is_heap(storage))
        draft_forbid(glsl, member,
                     type_contains(member->type, storage == STORAGE_SAMPLER_HEAP ? lives_in_resource_heap : is_sampler),
                     "a samplerheap holds the samplers, and a resourceheap all other descriptors");
    else if (!glsl_enabled(glsl, member->at, ANY_OF(GL_ARB_bindless_texture)))
        draft_forbid(glsl, member, type_contains(member->type, is_forbidden_in_blocks),
                     "a block cannot hold opaque or cooperative types");
}

static Draft member_draft(const Member *member)
{
    return (Draft){member->at, member->name, member->type, *member->qualifiers};
}

/* How an opaque member is reached: through its heap, or else by a bindless handle. */
static uint64_t handle_flag(Storage storage, const Type *type)
{
    if (storage_is_heap(storage))
        return QUAL_DESCRIPTOR_HEAP;
    if (type->kind != TYPE_IMAGE)
        return 0;
    return type->image.kind == IMAGE_STORAGE ? QUAL_BINDLESS_IMAGE : QUAL_BINDLESS_SAMPLER;
}

/* Gives each member the block's storage, and what else it inherits before any layout. */
static void settle_members(Glsl *glsl, const Draft *block, Record *record)
{
    const uint64_t inherited = QUAL_PER_PRIMITIVE | QUAL_PER_VIEW | QUAL_PER_TASK | QUAL_READONLY | QUAL_WRITEONLY |
                               QUAL_COHERENT | QUAL_VOLATILE | QUAL_NONTEMPORAL | QUAL_RESTRICT;
    Storage storage = block->qualifiers.storage;
    vector_each (index, &record->members) {
        Draft member = member_draft(&record->members.items[index]);
        Qualifiers *qualifiers = &member.qualifiers;
        glsl_settle_storage(glsl, member.at, qualifiers);
        bool is_descriptor = storage_is_heap(storage) && storage_is_memory(qualifiers->storage);
        draft_forbid(glsl, &member,
                     qualifiers->storage > STORAGE_GLOBAL && qualifiers->storage != storage && !is_descriptor,
                     "its storage differs from its block's");
        draft_forbid(glsl, &member, qualifiers->flags & (QUAL_NONUNIFORM | QUAL_PATCH),
                     "a member cannot be nonuniformEXT or patch");
        qualifiers->storage = is_descriptor ? qualifiers->storage : storage;
        qualifiers->flags |= (block->qualifiers.flags & inherited) | handle_flag(storage, type_innermost(member.type));
        glsl_check_invariant(glsl, member.at, qualifiers);
        draft_forbid(glsl, &member,
                     storage_is_memory(storage) && (qualifiers->flags & (QUAL_ANY_INTERPOLATION | QUAL_ANY_AUXILIARY)),
                     "a member of a uniform or buffer block takes no auxiliary or interpolation qualifier");
        if (layout_has(qualifiers, LAYOUT_OFFSET) && !glsl_for_spirv(glsl))
            glsl_require(glsl, member.at, 440, 300, ANY_OF(GL_ARB_enhanced_layouts), "offset on a member");
        check_member_type(glsl, block, &member, index + 1 == record->members.count);
        record->members.items[index].qualifiers = qualifiers_keep(glsl->arena, qualifiers);
    }
}

static void inherit_value(Qualifiers *heir, const Qualifiers *from, LayoutKey key)
{
    if (layout_has(from, key) && !layout_has(heir, key))
        layout_set(heir, key, from->layout[key]);
}

static void inherit_layout(Qualifiers *heir, const Qualifiers *from)
{
    heir->packing = heir->packing ? heir->packing : from->packing;
    heir->matrix = heir->matrix ? heir->matrix : from->matrix;
    heir->format = heir->format ? heir->format : from->format;
    inherit_value(heir, from, LAYOUT_STREAM);
    inherit_value(heir, from, LAYOUT_XFB_BUFFER);
    inherit_value(heir, from, LAYOUT_ALIGN);
    inherit_value(heir, from, LAYOUT_REFERENCE_ALIGN);
}

/* The block's qualifiers, with the defaults of its storage where it states none. */
static Qualifiers with_defaults(Glsl *glsl, const Qualifiers *block)
{
    const GlslDeclarations *state = glsl->declarations;
    LayoutDefaults defaults = {0};
    if (block->storage == STORAGE_UNIFORM)
        defaults = state->uniform_defaults;
    else if (block->storage == STORAGE_BUFFER)
        defaults = state->buffer_defaults;
    else if (block->storage == STORAGE_SHARED)
        defaults = state->shared_defaults;
    Qualifiers whole = *block;
    inherit_layout(&whole, &(Qualifiers){.packing = defaults.packing, .matrix = defaults.matrix});
    glsl_inherit_output_defaults(glsl, &whole);
    return whole;
}

static bool contradicts(const Qualifiers *member, const Qualifiers *block, LayoutKey key)
{
    return layout_has(member, key) && member->layout[key] != block->layout[key];
}

void glsl_check_member_stream(Glsl *glsl, const Draft *member, const Qualifiers *block)
{
    const Qualifiers *qualifiers = &member->qualifiers;
    draft_forbid(glsl, member,
                 contradicts(qualifiers, block, LAYOUT_STREAM) || contradicts(qualifiers, block, LAYOUT_XFB_BUFFER),
                 "its stream or xfb_buffer differs from its block's");
}

static void check_align(Glsl *glsl, const Draft *draft, const Qualifiers *block)
{
    bool is_placed = layout_has(&draft->qualifiers, LAYOUT_ALIGN) || layout_has(&draft->qualifiers, LAYOUT_OFFSET);
    bool is_explicit =
        block->packing == PACKING_STD140 || block->packing == PACKING_STD430 || block->packing == PACKING_SCALAR;
    draft_forbid(glsl, draft, is_placed && !is_explicit && !storage_is_heap(block->storage),
                 "offset and align need a std140, std430 or scalar block");
}

static void inherit_in_members(Glsl *glsl, const Qualifiers *block, Record *record)
{
    vector_each (index, &record->members) {
        Draft member = member_draft(&record->members.items[index]);
        Qualifiers *qualifiers = &member.qualifiers;
        glsl_check_member_stream(glsl, &member, block);
        draft_forbid(glsl, &member, qualifiers->packing && !storage_is_heap(block->storage),
                     "packing applies to a block, not to a member");
        if (layout_has(qualifiers, LAYOUT_LOCATION) &&
            !draft_forbid(glsl, &member, !storage_is_varying(block->storage),
                          "only members of input and output blocks have a location"))
            glsl_require(glsl, member.at, 440, 320,
                         ANY_OF(GL_ARB_enhanced_layouts, GL_EXT_shader_io_blocks, GL_OES_shader_io_blocks),
                         "location on a member");
        check_align(glsl, &member, block);
        inherit_layout(qualifiers, block);
        record->members.items[index].qualifiers = qualifiers_keep(glsl->arena, qualifiers);
    }
}

static bool states_offsets(const Record *record)
{
    vector_each (index, &record->members)
        if (layout_has(record->members.items[index].qualifiers, LAYOUT_OFFSET))
            return true;
    return false;
}

/* As in glslang, only a packing that the block itself states gives its members offsets in the tree. */
static void lay_out(Glsl *glsl, Draft *block, Record *record)
{
    Qualifiers *qualifiers = &block->qualifiers;
    if (!qualifiers->packing && (qualifiers->flags & (QUAL_PUSH_CONSTANT | QUAL_SHADER_RECORD | QUAL_PER_TASK)))
        qualifiers->packing = PACKING_STD430;
    Qualifiers whole = with_defaults(glsl, qualifiers);
    check_align(glsl, block, &whole);
    inherit_in_members(glsl, &whole, record);
    glsl_assign_locations(glsl, block, record);
    inherit_value(qualifiers, &whole, LAYOUT_XFB_BUFFER);
    glsl_assign_xfb_offsets(glsl, qualifiers, record);
    uint32_t earlier_errors = glsl->context->diagnostics.error_count;
    bool is_placed = glsl_for_spirv(glsl) && whole.packing && states_offsets(record);
    glsl_assign_offsets(glsl, qualifiers, record);
    if (is_placed && earlier_errors == glsl->context->diagnostics.error_count)
        glsl_settle_stated_offsets(glsl, &whole, record);
    glsl_spread_layout(glsl, qualifiers, record);
    vector_each (index, &record->members) {
        Draft member = member_draft(&record->members.items[index]);
        if (!storage_is_heap(qualifiers->storage))
            glsl_check_layout(glsl, &member);
        else if (member.qualifiers.format && type_innermost(member.type)->kind == TYPE_IMAGE)
            glsl_check_format(glsl, &member);
    }
    inherit_layout(qualifiers, &whole);
}

void glsl_name_anonymous(Glsl *glsl, Symbol *block)
{
    block->is_anonymous = true;
    block->name = name_format(glsl->context, "anon@%u", glsl->sema.unit->anonymous_count++);
}

Symbol *glsl_member_symbol(Glsl *glsl, Symbol *block, uint32_t index)
{
    assert(block->type->kind == TYPE_BLOCK && index < block->type->record->members.count);
    const Member *member = &block->type->record->members.items[index];
    Symbol *symbol =
        symbol_new(glsl->context, SYMBOL_MEMBER, member->at, member->name, member->type, member->qualifiers);
    symbol->container = block;
    symbol->member_index = index;
    symbol->is_builtin = block->is_builtin;
    return symbol;
}

static void bind_anonymous(Glsl *glsl, const Draft *block)
{
    Symbol *symbol = symbol_new(glsl->context, SYMBOL_VARIABLE, block->at, block->name, block->type,
                                qualifiers_keep(glsl->arena, &block->qualifiers));
    glsl_name_anonymous(glsl, symbol);
    const Record *record = block->type->record;
    vector_each (index, &record->members) {
        Name *name = record->members.items[index].name;
        if (!glsl_forbid(glsl, scope_find_here(&glsl->sema, name), block->at, name->text,
                         "redefinition, by a block with no instance name"))
            scope_bind(&glsl->sema, name, glsl_member_symbol(glsl, symbol, index));
    }
    glsl_add_linkage(glsl, symbol);
}

static bool reserve_block_name(Glsl *glsl, Location at, Name *name, Storage storage)
{
    const Symbol *earlier = scope_find_here(&glsl->sema, name);
    uint64_t *storages = &map_slot(glsl->arena, &glsl->declarations->block_names, map_key(name))->number;
    if (glsl_forbid(glsl, earlier && earlier->kind != SYMBOL_BLOCK_NAME, at, name->text, "redefinition") ||
        glsl_forbid(glsl, *storages & BIT(storage), at, name->text, "another block of this interface has the name"))
        return false;
    *storages |= BIT(storage);
    if (!earlier)
        scope_bind(&glsl->sema, name, symbol_new(glsl->context, SYMBOL_BLOCK_NAME, at, name, type_error(), TEMPORARY));
    return true;
}

static const Type *reference_to(Glsl *glsl, Record *record, const Qualifiers *qualifiers)
{
    Type *type = arena_clone(glsl->arena, type_bare(TYPE_REFERENCE));
    type->referent = arena_new(glsl->arena, Referent);
    type->referent->block = type_of_record(glsl->arena, TYPE_BLOCK, record);
    type->referent->qualifiers = qualifiers_keep(glsl->arena, qualifiers);
    return type;
}

const Type *glsl_declare_reference(Glsl *glsl, Location at, Name *name, const Qualifiers *qualifiers)
{
    const Symbol *earlier = scope_find_here(&glsl->sema, name);
    if (earlier) {
        bool is_forward = earlier->kind == SYMBOL_TYPE && earlier->type->kind == TYPE_REFERENCE &&
                          !earlier->type->referent->block->record->members.count;
        return glsl_forbid(glsl, !is_forward, at, name->text, "redefinition") ? NULL : earlier->type;
    }
    Record *record = arena_new(glsl->arena, Record);
    *record = (Record){.name = name, .at = at};
    const Type *type = reference_to(glsl, record, qualifiers);
    scope_bind(&glsl->sema, name, symbol_new(glsl->context, SYMBOL_TYPE, at, name, type, TEMPORARY));
    return type;
}

static bool complete_reference(Glsl *glsl, const Draft *block, const Record *record)
{
    const Type *type = glsl_declare_reference(glsl, block->at, record->name, &block->qualifiers);
    if (!type)
        return false;
    type->referent->block->record->members = record->members;
    /* The linker sizes the arrays of other blocks through their variables. */
    for (uint32_t index = 0; index + 1 < record->members.count; index++)
        if (type_is_unsized(record->members.items[index].type))
            vector_push(glsl->arena, &glsl->sema.unit->implied_extents, record->members.items[index].type->extent);
    type->referent->qualifiers = qualifiers_keep(glsl->arena, &block->qualifiers);
    return true;
}

/* A buffer_type block declares a struct, whose uses are descriptors in a heap. */
static void bind_buffer_type(Glsl *glsl, Draft *block, Record *record, bool has_instance)
{
    draft_forbid(glsl, block, has_instance || !storage_is_memory(block->qualifiers.storage),
                 "a buffer_type is a uniform or buffer block with no instance name");
    if (draft_forbid(glsl, block, glsl_name_is_taken(glsl, record->name), "redefinition"))
        return;
    block->qualifiers.flags |= QUAL_DESCRIPTOR_HEAP;
    record->extra = arena_clone(glsl->arena, &block->qualifiers);
    const Type *type = type_of_record(glsl->arena, TYPE_STRUCT, record);
    scope_bind(&glsl->sema, record->name,
               symbol_new(glsl->context, SYMBOL_TYPE, block->at, record->name, type, TEMPORARY));
}

static void bind_block(Glsl *glsl, Draft *block, Record *record, bool has_instance)
{
    if (block->qualifiers.flags & QUAL_BUFFER_TYPE) {
        bind_buffer_type(glsl, block, record, has_instance);
        return;
    }
    if (block->qualifiers.flags & QUAL_BUFFER_REFERENCE) {
        glsl_check_layout_storage(glsl, block->at, &block->qualifiers);
        if (!complete_reference(glsl, block, record) || !has_instance)
            return;
    } else if (!reserve_block_name(glsl, block->at, record->name, block->qualifiers.storage)) {
        return;
    }
    if (block->qualifiers.flags & QUAL_DESCRIPTOR_HEAP)
        block->qualifiers.builtin =
            block->qualifiers.storage == STORAGE_SAMPLER_HEAP ? BUILTIN_SAMPLER_HEAP : BUILTIN_RESOURCE_HEAP;
    glsl_shape_vertex_array(glsl, block);
    glsl_check_object_layout(glsl, block);
    if (has_instance)
        glsl_bind_variable(glsl, block);
    else
        bind_anonymous(glsl, block);
}

static void check_names(Glsl *glsl, const Draft *block, const Record *record)
{
    glsl_check_name(glsl, block->at, record->name);
    if (block->name != record->name)
        glsl_check_name(glsl, block->at, block->name);
    vector_each (index, &record->members)
        glsl_check_name(glsl, record->members.items[index].at, record->members.items[index].name);
}

/* The block with its members as they were written. */
static Draft read_block(Glsl *glsl, const Decl *declaration, const Declarator *instance)
{
    Written written;
    glsl_read_qualifiers(glsl, declaration->qualifiers, &written);
    Location at = declaration->first;
    glsl_settle_storage(glsl, at, &written.qualifiers);
    glsl_forbid_modes(glsl, at, &written);
    Record *record = glsl_record(glsl, declaration->record, true);
    Draft block = {at, instance ? instance->name : record->name, type_of_record(glsl->arena, TYPE_BLOCK, record),
                   written.qualifiers};
    if (glsl_is_relaxed(glsl))
        glsl_override_backing(glsl, record->name, &block.qualifiers);
    check_storage(glsl, &block);
    if (storage_is_heap(block.qualifiers.storage)) {
        block.qualifiers.flags |= QUAL_DESCRIPTOR_HEAP;
        draft_forbid(glsl, &block, instance && instance->arrays, "a heap block cannot be an array");
    }
    if (instance && instance->arrays) {
        block.type = glsl_array_type(glsl, block.type, instance->arrays);
        glsl_check_array_sizes(glsl, &block, block.qualifiers.flags & QUAL_DESCRIPTOR_HEAP);
        draft_forbid(glsl, &block, glsl_is_es(glsl) && instance->arrays->next,
                     "ESSL has no arrays of arrays of blocks");
    }
    return block;
}

const Type *glsl_inline_block(Glsl *glsl, const Decl *declaration)
{
    uint32_t depth = glsl->declarations->record_depth;
    if (!glsl_require_extension(glsl, declaration->first, ANY_OF(GL_EXT_structured_descriptor_heap),
                                "block within a block"))
        return type_error();
    glsl->declarations->record_depth = 0;
    Draft block = read_block(glsl, declaration, NULL);
    glsl->declarations->record_depth = depth;
    if (draft_forbid(glsl, &block, !(block.qualifiers.flags & QUAL_BUFFER_REFERENCE),
                     "a block within a block must be a buffer_reference"))
        return type_error();
    const Record *record = block.type->record;
    vector_each (index, &record->members) {
        Draft member = member_draft(&record->members.items[index]);
        check_member_type(glsl, &block, &member, index + 1 == record->members.count);
        draft_forbid(glsl, &member, layout_has(&member.qualifiers, LAYOUT_CONSTANT_ID), "a member has no constant_id");
    }
    /* glslang leaves its members as they were written, so only the block says how they are laid out. */
    Qualifiers whole = with_defaults(glsl, &block.qualifiers);
    return reference_to(glsl, block.type->record, &whole);
}

void glsl_declare_block(Glsl *glsl, const Decl *declaration)
{
    const Declarator *instance = declaration->declarators;
    Draft block = read_block(glsl, declaration, instance);
    Record *record = type_innermost(block.type)->record;
    settle_members(glsl, &block, record);
    if (name_is_reserved(record->name)) {
        glsl_redeclare_block(glsl, &block, record);
        return;
    }
    check_names(glsl, &block, record);
    lay_out(glsl, &block, record);
    bind_block(glsl, &block, record, instance != NULL);
}
