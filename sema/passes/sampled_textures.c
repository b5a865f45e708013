/* Rewrites a typed tree so that its textures are combined samplers and it has no separate samplers. */
#include "sema/passes/sampled_textures.h"

static bool holds(const Type *type, ImageKind kind)
{
    type = type_innermost(type);
    return type->kind == TYPE_IMAGE && type->image.kind == kind;
}

static const Type *upgraded(Sema *sema, const Type *type)
{
    if (!holds(type, IMAGE_TEXTURE))
        return type;
    Type *combined = arena_clone(sema->arena, type_innermost(type));
    combined->image.kind = IMAGE_COMBINED;
    return type_with_innermost(sema->arena, type, combined);
}

static void upgrade_parameters(Sema *sema, Function *function)
{
    uint32_t kept = 0;
    vector_each (index, &function->parameters) {
        Parameter parameter = function->parameters.items[index];
        parameter.type = upgraded(sema, parameter.type);
        if (!holds(parameter.type, IMAGE_SAMPLER))
            function->parameters.items[kept++] = parameter;
    }
    function->parameters.count = kept;
}

static void remove_samplers(Node *list)
{
    uint32_t kept = 0;
    vector_each (index, &list->list) {
        Node *item = list->list.items[index];
        if (holds(item->type, IMAGE_SAMPLER))
            continue;
        bool combines = item->kind == NODE_LIST && item->operation == OP_CONSTRUCT && item->list.count == 2 &&
                        item->type->kind == TYPE_IMAGE && holds(item->type, IMAGE_COMBINED);
        list->list.items[kept++] = combines ? item->list.items[0] : item;
    }
    list->list.count = kept;
}

static bool upgrade_node(void *state, Node *node)
{
    Sema *sema = state;
    node->type = upgraded(sema, node->type);
    if (node->kind == NODE_SYMBOL)
        node->symbol->type = upgraded(sema, node->symbol->type);
    else if (node->kind == NODE_LIST && (node->operation != OP_CONSTRUCT || node->type->kind == TYPE_IMAGE))
        remove_samplers(node);
    return true;
}

void sample_textures_automatically(Sema *sema)
{
    Unit *unit = sema->unit;
    vector_each (index, &unit->functions)
        upgrade_parameters(sema, unit->functions.items[index]);
    node_walk(sema->context, unit->root, upgrade_node, sema);
    node_walk(sema->context, unit->objects, upgrade_node, sema);
}
