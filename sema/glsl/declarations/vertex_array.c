/* Inputs and outputs with an element for each vertex, primitive or view, and the sizes that the stage gives them. */
#include "ast/layout.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/types.h"

static bool is_sized_by_layout(const Glsl *glsl, const Type *type, const Qualifiers *qualifiers)
{
    bool is_patch_input = qualifiers->storage == STORAGE_INPUT && stage_is(glsl->stage, IN_TESC | IN_TESE);
    return type->kind == TYPE_ARRAY && !is_patch_input && layout_is_arrayed_io(qualifiers, glsl->stage);
}

bool glsl_is_vertex_array(const Glsl *glsl, const Node *array)
{
    return array->kind == NODE_SYMBOL && is_sized_by_layout(glsl, array->type, array->qualifiers);
}

/* 0 until the layout has been stated. */
static uint32_t implied_size(const Glsl *glsl, const Qualifiers *qualifiers)
{
    const uint32_t *modes = glsl->entry->modes.values;
    BuiltIn builtin = qualifiers->builtin;
    if (glsl->stage == STAGE_GEOMETRY)
        return primitive_vertex_count(modes[MODE_INPUT_PRIMITIVE]);
    if (glsl->stage == STAGE_FRAGMENT)
        return 3;
    if (builtin == BUILTIN_PRIMITIVE_INDICES_NV)
        return modes[MODE_PRIMITIVES] * primitive_vertex_count(modes[MODE_OUTPUT_PRIMITIVE]);
    bool is_indices = builtin_is_primitive_indices(builtin);
    return modes[is_indices || (qualifiers->flags & QUAL_PER_PRIMITIVE) ? MODE_PRIMITIVES : MODE_VERTICES];
}

void glsl_fit_vertex_array(Glsl *glsl, Location at, const Symbol *symbol)
{
    if (!is_sized_by_layout(glsl, symbol->type, symbol->qualifiers))
        return;
    uint32_t size = implied_size(glsl, symbol->qualifiers);
    Extent *extent = symbol->type->extent;
    if (!extent->size)
        extent->size = size;
    else if (size && (glsl->stage == STAGE_FRAGMENT ? extent->size > size : extent->size != size))
        report_error(glsl->context, at, symbol->name->text, "has %u elements, but the stage's layout gives it %u",
                     extent->size, size);
}

void glsl_fit_vertex_arrays(Glsl *glsl, Location at)
{
    GlslDeclarations *state = glsl->declarations;
    vector_each (index, &state->vertex_arrays)
        glsl_fit_vertex_array(glsl, at, state->vertex_arrays.items[index]);
    state->vertex_arrays.count = 0;
}

void glsl_track_vertex_array(Glsl *glsl, Symbol *symbol)
{
    if (is_sized_by_layout(glsl, symbol->type, symbol->qualifiers))
        vector_push(glsl->arena, &glsl->declarations->vertex_arrays, symbol);
}

void glsl_use_array(Glsl *glsl, Location at, Node *array)
{
    if (type_is_unsized(array->type) && glsl_is_vertex_array(glsl, array))
        glsl_fit_vertex_array(glsl, at, array->symbol);
}

void glsl_shape_vertex_array(Glsl *glsl, const Draft *draft)
{
    const Qualifiers *qualifiers = &draft->qualifiers;
    if (type_is_error(draft->type) || !layout_is_arrayed_io(qualifiers, glsl->stage))
        return;
    if (draft->type->kind != TYPE_ARRAY) {
        draft_forbid(glsl, draft, !(qualifiers->flags & QUAL_PASSTHROUGH),
                     "must be an array in this stage, with an element for each vertex");
    } else if (!is_sized_by_layout(glsl, draft->type, qualifiers)) {
        Extent *extent = draft->type->extent;
        uint32_t size = (uint32_t)glsl_resources(glsl)->MaxPatchVertices;
        draft_forbid(glsl, draft, extent->size && extent->size != size,
                     "must be unsized, or have gl_MaxPatchVertices elements");
        extent->size = size;
    }
}

void glsl_size_view_dimension(Glsl *glsl, const Draft *draft, bool is_member)
{
    if (!(draft->qualifiers.flags & QUAL_PER_VIEW))
        return;
    const Type *views = is_member || draft->type->kind != TYPE_ARRAY ? draft->type : draft->type->element;
    if (draft_forbid(glsl, draft, views->kind != TYPE_ARRAY, "a perviewNV output needs a dimension for its views"))
        return;
    uint32_t size = (uint32_t)glsl_resources(glsl)->MaxMeshViewCountNV;
    if (!draft_forbid(glsl, draft, views->extent->size && views->extent->size != size,
                      "its dimension for views must be unsized, or gl_MaxMeshViewCountNV"))
        views->extent->size = size;
}
