/* --emit-point-size: a vertex shader that does not name the point size starts by setting it to 1. */
#include "codegen/lower/access.h"
#include "codegen/lower/entry.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

typedef struct PointSizeSearch {
    const Lowering *lowering;
    bool is_named;
    const Symbol *block; /* an output block that has it as a member */
    uint32_t member;
} PointSizeSearch;

static bool search_node(void *state, Node *node)
{
    PointSizeSearch *search = state;
    search->is_named |= node->qualifiers->builtin == BUILTIN_POINT_SIZE;
    if (node->kind != NODE_SYMBOL || node->type->kind != TYPE_BLOCK || node->qualifiers->storage != STORAGE_OUTPUT)
        return true;
    vector_each (at, &node->type->record->members) {
        const Member *member = &node->type->record->members.items[at];
        if (member->qualifiers->builtin == BUILTIN_POINT_SIZE && member_is_emitted(search->lowering, member)) {
            search->block = node->symbol;
            search->member = at;
        }
    }
    return true;
}

static Access declare_point_size(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    Id id = emit_variable(builder, SpvStorageClassOutput, float_type(builder, 32), "gl_PointSize", 0);
    decorate_with(builder, id, SpvDecorationBuiltIn, SpvBuiltInPointSize);
    vector_push(builder->arena, &lowering->state->globals, id);
    vector_push(builder->arena, &lowering->state->current->globals, id);
    return access_of_pointer(id);
}

void lower_default_point_size(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    PointSizeSearch search = {.lowering = lowering};
    if (lowering->unit->entries.count == 1 && lowering->unit->objects) {
        node_walk(lowering->context, lowering->unit->objects, search_node, &search);
        search.is_named = false; /* declaring it does not set it */
    }
    Functions reached = reach_from_entry(lowering, lowering->entry);
    vector_each (at, &reached)
        if (reached.items[at]->definition)
            node_walk(lowering->context, reached.items[at]->definition, search_node, &search);
    if (search.is_named)
        return;
    Access target =
        search.block ? access_of_pointer(lower_symbol(lowering, search.block)) : declare_point_size(lowering);
    if (search.block)
        access_push_index(lowering, &target,
                          int_constant(builder, emitted_member_index(lowering, search.block->type, search.member)));
    access_write(lowering, &target, float_constant(builder, 1));
}
