/* HLSL says on the sampler whether it compares, and SPIR-V on the image. Vulkan ignores what the image says, so all of
   this only keeps glslang's words. */
#include "sema/hlsl/resources/state.h"
#include "sema/link/liveness.h"

static const Type *with_shadow(Hlsl *hlsl, const Type *type, bool shadow)
{
    if (type->image.shadow == shadow)
        return type;
    Type *changed = arena_clone(hlsl->arena, type);
    changed->image.shadow = shadow;
    return changed;
}

/* glslang makes a texture a depth image if its first sampler compares. A texture that both kinds of sampler read gets a
   second variable, with the same binding. */
static Symbol *texture_variant(Hlsl *hlsl, Symbol *texture, bool shadow)
{
    Variable *variable = variable_of(hlsl, texture);
    if (variable->sampled[shadow])
        return variable->sampled[shadow];
    if (variable->sampled[!shadow]) {
        texture = sema_temporary(&hlsl->sema, texture->at, texture->name->text,
                                 with_shadow(hlsl, texture->type, shadow), texture->qualifiers);
        texture->extra = variable;
        sema_add_linker_object(&hlsl->sema, texture);
    }
    variable->sampled[shadow] = texture;
    return texture;
}

Node *hlsl_texture_for_sampler(Hlsl *hlsl, Node *texture, bool shadow)
{
    if (texture->type->kind != TYPE_IMAGE || !hlsl->conventions.depth_follows_sampler)
        return texture;
    Node *seen = node_copy(hlsl->arena, texture);
    seen->type = with_shadow(hlsl, texture->type, shadow);
    if (seen->kind == NODE_SYMBOL && seen->symbol->qualifiers->storage == STORAGE_UNIFORM)
        seen->symbol = texture_variant(hlsl, seen->symbol, shadow);
    return seen;
}

typedef struct FirstUses {
    Arena *arena;
    const bool *live;
    Map seen;
} FirstUses;

/* The variable has the type of its first use, which is plain if that is GetDimensions or the like. */
static bool take_first_use(void *state, Node *node)
{
    FirstUses *uses = state;
    if (node->kind == NODE_LIST && node->operation == OP_FUNCTION)
        return uses->live[node->function->id];
    const Variable *variable = node->kind == NODE_SYMBOL ? node->symbol->extra : NULL;
    if (variable && variable->sampled[true] == node->symbol &&
        !map_slot(uses->arena, &uses->seen, node->symbol->id + 1)->number++)
        node->symbol->type = node->type;
    return true;
}

void finish_textures(Hlsl *hlsl)
{
    Unit *unit = hlsl->sema.unit;
    bool has_depth_texture = false;
    vector_each (index, &unit->objects->list) {
        Node *object = unit->objects->list.items[index];
        const Variable *variable = object->symbol->extra;
        if (variable && variable->sampled[true] == object->symbol) {
            object->type = object->symbol->type = with_shadow(hlsl, object->type, true);
            has_depth_texture = true;
        }
    }
    if (has_depth_texture && !hlsl->context->diagnostics.error_count)
        node_walk(hlsl->context, unit->root, take_first_use,
                  &(FirstUses){hlsl->arena, live_symbols(hlsl->context, unit)});
}
