/* GL_EXT_vulkan_glsl_relaxed (-R): loose uniforms and atomic counters become members of blocks that Vulkan allows. */
#include "sema/glsl/declarations/relaxed.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/declarations/variables.h"

void glsl_override_backing(Glsl *glsl, const Name *block_name, Qualifiers *qualifiers)
{
    const Settings *settings = glsl->sema.settings;
    vector_each (index, &settings->block_backings) {
        const BlockBacking *override = &settings->block_backings.items[index];
        if (!name_is(block_name, override->name) || !storage_is_memory(qualifiers->storage))
            continue;
        qualifiers->storage = override->backing == BACKING_BUFFER ? STORAGE_BUFFER : STORAGE_UNIFORM;
        qualifiers->flags &= ~QUAL_PUSH_CONSTANT;
        if (override->backing == BACKING_UNIFORM && qualifiers->packing == PACKING_STD430)
            qualifiers->packing = PACKING_STD140;
        if (override->backing == BACKING_PUSH_CONSTANT) {
            qualifiers->flags |= QUAL_PUSH_CONSTANT;
            layout_clear(qualifiers, LAYOUT_SET);
            layout_clear(qualifiers, LAYOUT_BINDING);
        }
    }
}

/* The block of that name, made now with these qualifiers if it is new. */
static Symbol *implicit_block(Glsl *glsl, Location at, Name *name, Qualifiers qualifiers)
{
    MapValue *slot = map_slot(glsl->arena, &glsl->declarations->implicit_blocks, map_key(name));
    if (slot->pointer)
        return slot->pointer;
    Record *record = arena_new(glsl->arena, Record);
    *record = (Record){.name = name, .at = at};
    qualifiers.matrix = MATRIX_COLUMN_MAJOR;
    qualifiers.flags |= QUAL_IMPLICIT_BLOCK;
    glsl_override_backing(glsl, name, &qualifiers);
    Symbol *block =
        symbol_new(glsl->context, SYMBOL_VARIABLE, at, name, type_of_record(glsl->arena, TYPE_BLOCK, record),
                   qualifiers_keep(glsl->arena, &qualifiers));
    glsl_check_layout(glsl, &(Draft){at, name, block->type, qualifiers});
    glsl_name_anonymous(glsl, block);
    glsl_add_linkage(glsl, block);
    return slot->pointer = block;
}

static Symbol *uniform_block(Glsl *glsl, Location at)
{
    const ImplicitBlock *setting = &glsl->sema.settings->default_uniform_block;
    Qualifiers qualifiers = {.storage = STORAGE_UNIFORM, .packing = PACKING_STD140};
    if (setting->name) {
        layout_set(&qualifiers, LAYOUT_SET, setting->set);
        layout_set(&qualifiers, LAYOUT_BINDING, setting->binding);
    }
    return implicit_block(glsl, at, name_of(glsl->context, setting->name ? setting->name : "gl_DefaultUniformBlock"),
                          qualifiers);
}

static Symbol *counter_block(Glsl *glsl, const Draft *counter)
{
    const Settings *settings = glsl->sema.settings;
    const ImplicitBlock *setting = &settings->atomic_counter_block;
    uint32_t binding = counter->qualifiers.layout[LAYOUT_BINDING];
    Qualifiers qualifiers = {.storage = STORAGE_BUFFER, .packing = PACKING_STD430};
    if (setting->name)
        layout_set(&qualifiers, LAYOUT_SET, setting->set);
    if (!settings->auto_bindings)
        layout_set(&qualifiers, LAYOUT_BINDING, binding);
    Name *name = name_format(glsl->context, "%s_%u", setting->name ? setting->name : "gl_AtomicCounterBlock", binding);
    return implicit_block(glsl, counter->at, name, qualifiers);
}

static void add_member(Glsl *glsl, Symbol *block, Draft *draft)
{
    if (draft_forbid(glsl, draft, glsl_name_is_taken(glsl, draft->name), "redefinition"))
        return;
    Record *record = block->type->record;
    layout_clear(&draft->qualifiers, LAYOUT_LOCATION);
    layout_clear(&draft->qualifiers, LAYOUT_BINDING);
    layout_clear(&draft->qualifiers, LAYOUT_SET);
    draft->qualifiers.storage = block->qualifiers->storage;
    Member member = {draft->name, draft->type, qualifiers_keep(glsl->arena, &draft->qualifiers), draft->at};
    vector_push(glsl->arena, &record->members, member);
    scope_bind(&glsl->sema, draft->name, glsl_member_symbol(glsl, block, record->members.count - 1));
}

bool glsl_relax_uniform(Glsl *glsl, Draft *draft, bool has_initializer)
{
    const Type *type = type_innermost(draft->type);
    bool is_counter = type->kind == TYPE_ATOMIC_COUNTER;
    if (draft->qualifiers.storage != STORAGE_UNIFORM || type_is_error(type) || (type_is_opaque(type) && !is_counter))
        return false;
    if (layout_has(&draft->qualifiers, LAYOUT_LOCATION))
        report_warning(glsl->context, draft->at, draft->name->text, "a loose uniform's location is ignored");
    if (has_initializer)
        report_warning(glsl->context, draft->at, draft->name->text, "a loose uniform's initializer is ignored");
    draft_forbid(glsl, draft, !is_counter && layout_has(&draft->qualifiers, LAYOUT_BINDING),
                 "only blocks and opaque types have a binding");
    if (draft->type->kind == TYPE_ARRAY)
        glsl_check_array_sizes(glsl, draft, false);
    if (is_counter) {
        draft->type = type_with_innermost(glsl->arena, draft->type, type_scalar(SCALAR_UINT));
        draft->qualifiers.flags |= QUAL_COHERENT | QUAL_VOLATILE;
    }
    glsl_split_uniform(glsl, draft);
    add_member(glsl, is_counter ? counter_block(glsl, draft) : uniform_block(glsl, draft->at), draft);
    return true;
}
