/* The built-in inputs that intrinsics read. Unlike a system value, one of these belongs to no single entry point. */
#include "sema/hlsl/stages/state.h"

static const Qualifiers *builtin_qualifiers(Hlsl *hlsl, Stages stages, BuiltIn builtin, const Type *type)
{
    Qualifiers qualifiers = {.storage = STORAGE_INPUT, .builtin = builtin};
    if (stages == IN_FRAG && scalar_is_integer(type->scalar))
        qualifiers.flags = QUAL_FLAT;
    return qualifiers_keep(hlsl->arena, &qualifiers);
}

static bool is_wave_builtin(BuiltIn builtin)
{
    return builtin == BUILTIN_SUBGROUP_SIZE || builtin == BUILTIN_SUBGROUP_INVOCATION_ID;
}

/* A pixel shader's integer input must be flat and a vertex shader's must not, so where entry points may share a
   function, it reads a global that each of them fills from an input of its own. */
static void copy_wave_builtin(Hlsl *hlsl, Entry *entry, BuiltIn builtin)
{
    Symbol *global = map_get(&hlsl->stages->builtin_inputs, builtin).pointer;
    if (!global || global->qualifiers->storage != STORAGE_GLOBAL || !entry_names(hlsl, entry, global))
        return;
    Symbol *input = sema_temporary(&hlsl->sema, entry->at, global->name->text, global->type,
                                   builtin_qualifiers(hlsl, 1U << entry->stage, builtin, global->type));
    Node *target = node_symbol(hlsl->arena, entry->at, global);
    Node *store = plain_store(hlsl, entry->at, target, node_symbol(hlsl->arena, entry->at, input));
    vector_insert(hlsl->arena, &entry->body->list, 0, store);
}

Node *hlsl_builtin_input(Hlsl *hlsl, Location at, const char *name, BuiltIn builtin, const Type *type)
{
    Symbol *variable = map_get(&hlsl->stages->builtin_inputs, builtin).pointer;
    if (!variable) {
        const Qualifiers *qualifiers = builtin_qualifiers(hlsl, hlsl->stages->present, builtin, type);
        if (is_wave_builtin(builtin) && (hlsl->stages->is_library || hlsl->stages->entries.count > 1))
            qualifiers = qualifiers_plain(STORAGE_GLOBAL, PRECISION_NONE);
        variable = sema_temporary(&hlsl->sema, at, name, type, qualifiers);
        map_slot(hlsl->arena, &hlsl->stages->builtin_inputs, builtin)->pointer = variable;
    }
    return node_symbol(hlsl->arena, at, variable);
}

void copy_wave_builtins(Hlsl *hlsl, Entry *entry)
{
    copy_wave_builtin(hlsl, entry, BUILTIN_SUBGROUP_SIZE);
    copy_wave_builtin(hlsl, entry, BUILTIN_SUBGROUP_INVOCATION_ID);
}

static bool find_point_size(void *state, Node *node)
{
    Node **found = state;
    if (node->kind == NODE_BINARY && node->operation == OP_INDEX_MEMBER && node->left->type->kind == TYPE_STRUCT) {
        const Member *member = annotated_member(node->left->type->record, (uint32_t)node->right->values[0].natural);
        if (member->qualifiers->builtin == BUILTIN_POINT_SIZE)
            *found = node;
    }
    return !*found;
}

static bool is_named_parameter(const Function *function, const Name *name)
{
    const Nodes *parameters = &function->definition->list.items[0]->list;
    vector_each (index, parameters) {
        if (parameters->items[index]->symbol->name == name)
            return parameters->items[index]->symbol->is_referenced;
    }
    return false;
}

void check_absent_inputs(Hlsl *hlsl, Entry *entry)
{
    const Port *port = entry->absent_input;
    if (!port || !entry->source->definition)
        return;
    Node *use = NULL;
    vector_each (index, &hlsl->sema.unit->functions) {
        const Function *function = hlsl->sema.unit->functions.items[index];
        if (function->definition && function != entry->point->function && entry_calls(hlsl, entry, function))
            node_walk(hlsl->context, function->definition, find_point_size, (void *)&use);
    }
    if (use || (!port->is_member && is_named_parameter(entry->source, port->name)))
        report_error(hlsl->context, use ? use->at : port->at, port->name->text, "a pixel shader cannot read PointSize");
}
