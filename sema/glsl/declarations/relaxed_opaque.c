/* Under relaxed Vulkan rules a uniform struct may hold samplers and images, which Vulkan cannot keep in a struct. Each
   becomes a variable of its own, such as "light.shadows[1]", and so does each in a parameter. Expressions are analysed
   as written; when the unit ends, those that reach such a member are replaced. */
#include "sema/glsl/declarations/relaxed.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/declarations/variables.h"

typedef VECTOR(Symbol *) Symbols;

/* Declares the parts of one variable. */
typedef struct Splitting {
    Glsl *glsl;
    Location at;
    Storage storage;
    Symbols parts;
} Splitting;

static bool is_split(const Type *type)
{
    return type_innermost(type)->kind == TYPE_STRUCT && type_contains_opaque(type);
}

/* Arrays of structs and of opaque types are split by element. */
static void split(Splitting *splitting, const char *path, const Type *type, const Qualifiers *qualifiers)
{
    Glsl *glsl = splitting->glsl;
    if (!type_contains_opaque(type))
        return;
    if (type->kind == TYPE_ARRAY) {
        for (uint32_t index = 0; index < type->extent->size; index++)
            split(splitting, arena_format(glsl->arena, "%s[%u]", path, index), type->element, qualifiers);
    } else if (type->kind == TYPE_STRUCT) {
        vector_each (index, &type->record->members) {
            const Member *member = &type->record->members.items[index];
            split(splitting, arena_format(glsl->arena, "%s.%s", path, member->name->text), member->type,
                  member->qualifiers);
        }
    } else {
        Symbol *part = sema_temporary(&glsl->sema, splitting->at, path, type,
                                      qualifiers_plain(splitting->storage, qualifiers->precision));
        vector_push(glsl->arena, &splitting->parts, part);
    }
}

/* Records the parts as the variable's, in the order of its members. */
static Symbols split_variable(Glsl *glsl, const void *key, const Draft *draft)
{
    Splitting splitting = {glsl, draft->at, draft->qualifiers.storage};
    if (sema_check_object_size(&glsl->sema, draft->at, draft->type))
        split(&splitting, draft->name ? draft->name->text : "", draft->type, &draft->qualifiers);
    Symbols *parts = arena_clone(glsl->arena, &splitting.parts);
    map_slot(glsl->arena, &glsl->declarations->opaque_parts, map_key(key))->pointer = parts;
    return *parts;
}

void glsl_split_uniform(Glsl *glsl, const Draft *draft)
{
    if (!is_split(draft->type))
        return;
    Symbols parts = split_variable(glsl, draft->name, draft);
    vector_each (index, &parts)
        glsl_add_linkage(glsl, parts.items[index]);
}

/* How many parts a value of the type has. */
static uint32_t part_count(const Type *type)
{
    if (!type_contains_opaque(type))
        return 0;
    if (type->kind == TYPE_ARRAY)
        return type->extent->size * part_count(type->element);
    uint32_t count = type->kind != TYPE_STRUCT;
    for (uint32_t index = 0; type->kind == TYPE_STRUCT && index < type->record->members.count; index++)
        count += part_count(type->record->members.items[index].type);
    return count;
}

/* The parts from the first that the access reaches on; NULL if it does not start at a split variable. */
static Symbol **find_parts(Glsl *glsl, Node *node)
{
    const Map *variables = &glsl->declarations->opaque_parts;
    uint64_t skipped = 0;
    const Node *unknown_index = NULL;
    const Symbols *parts = NULL;
    for (; !parts && node_is_access(node); node = node->left) {
        const Type *type = node->left->type;
        uint32_t index = node->right->kind == NODE_CONSTANT ? (uint32_t)node->right->values[0].natural : 0;
        if (type->kind == TYPE_BLOCK) {
            if (!(node->left->qualifiers->flags & QUAL_IMPLICIT_BLOCK))
                return NULL;
            parts = map_get(variables, map_key(type->record->members.items[index].name)).pointer;
        } else if (type->kind == TYPE_ARRAY) {
            unknown_index = node->right->kind == NODE_CONSTANT ? unknown_index : node;
            skipped += (uint64_t)index * part_count(type->element);
        } else {
            for (uint32_t earlier = 0; earlier < index; earlier++)
                skipped += part_count(type_part(type, earlier));
        }
    }
    if (!parts && node->kind == NODE_SYMBOL)
        parts = map_get(variables, map_key(node->symbol)).pointer;
    if (!parts || skipped >= parts->count)
        return NULL;
    if (unknown_index)
        report_error(glsl->context, unknown_index->at, "[", "an opaque member of a struct needs a constant index");
    return parts->items + skipped;
}

static void split_arguments(Glsl *glsl, Node *call)
{
    Nodes arguments = {0};
    vector_each (index, &call->list) {
        Node *argument = call->list.items[index];
        vector_push(glsl->arena, &arguments, argument);
        Symbol **parts = is_split(argument->type) ? find_parts(glsl, argument) : NULL;
        for (uint32_t part = 0, count = parts ? part_count(argument->type) : 0; part < count; part++) {
            Node *added = node_symbol(glsl->arena, argument->at, parts[part]);
            parts[part]->is_referenced = true;
            vector_push(glsl->arena, &arguments, added);
        }
    }
    call->list = arguments;
}

/* Gives the function a parameter for each part, and its definition, if it has one, their symbols. */
static void split_parameters(Glsl *glsl, Function *function)
{
    Node *list = function->definition ? function->definition->list.items[0] : NULL;
    Function original = *function;
    Nodes named = list ? list->list : (Nodes){0};
    Nodes nodes = {0};
    uint32_t next = 0;
    memset(&function->parameters, 0, sizeof function->parameters);
    vector_each (index, &original.parameters) {
        Parameter parameter = original.parameters.items[index];
        Node *node = next < named.count ? named.items[next++] : NULL;
        vector_push(glsl->arena, &function->parameters, parameter);
        vector_push(glsl->arena, &nodes, node);
        if (!is_split(parameter.type))
            continue;
        Draft draft = {parameter.at, parameter.name, parameter.type,
                       *qualifiers_plain(STORAGE_PARAMETER_IN, PRECISION_NONE)};
        Symbols parts = split_variable(glsl, node ? (void *)node->symbol : function, &draft);
        vector_each (part, &parts) {
            Symbol *symbol = parts.items[part];
            node = node_symbol(glsl->arena, parameter.at, symbol);
            vector_push(glsl->arena, &function->parameters,
                        (Parameter){symbol->name, symbol->type, symbol->qualifiers, parameter.at});
            vector_push(glsl->arena, &nodes, node);
        }
    }
    if (list)
        list->list = nodes;
    function_mangle(glsl->context, function);
}

static bool replace_accesses(void *state, Node *node)
{
    Glsl *glsl = state;
    if (node->kind == NODE_LIST && node->operation == OP_CALL)
        split_arguments(glsl, node);
    for (uint32_t index = 0; index < node_child_count(node); index++) {
        Node **child = node_child(node, index);
        bool is_opaque = *child && node_is_access(*child) && type_is_opaque(type_innermost((*child)->type));
        Symbol **part = is_opaque ? find_parts(glsl, *child) : NULL;
        if (!part || glsl_forbid(glsl, (*child)->type->kind == TYPE_ARRAY, (*child)->at, ".",
                                 "an opaque array in a struct can only be used an element at a time"))
            continue;
        (*part)->is_referenced = true;
        *child = node_symbol(glsl->arena, (*child)->operation == OP_INDEX_MEMBER ? NO_LOCATION : (*child)->at, *part);
    }
    return true;
}

/* Leaves an int where each opaque member was, so that the others keep their indices. */
static void hollow(Glsl *glsl, const Type *type)
{
    if (!is_split(type))
        return;
    Record *record = type_innermost(type)->record;
    vector_each (index, &record->members) {
        Member *member = &record->members.items[index];
        hollow(glsl, member->type);
        if (type_is_opaque(type_innermost(member->type))) {
            member->type = type_with_innermost(glsl->arena, member->type, type_scalar(SCALAR_INT));
            member->name = name_format(glsl->context, "/*%s*/", member->name->text);
            record->searched_members = NULL;
        }
    }
}

static bool has_split_parameter(const Function *function)
{
    vector_each (index, &function->parameters)
        if (is_split(function->parameters.items[index].type))
            return true;
    return false;
}

void glsl_split_opaque_members(Glsl *glsl)
{
    Unit *unit = glsl->sema.unit;
    vector_each (index, &unit->functions)
        if (has_split_parameter(unit->functions.items[index]))
            split_parameters(glsl, unit->functions.items[index]);
    if (!glsl->declarations->opaque_parts.count)
        return;
    node_walk(glsl->context, unit->root, replace_accesses, glsl);
    vector_each (index, &unit->functions)
        vector_each (parameter, &unit->functions.items[index]->parameters)
            hollow(glsl, unit->functions.items[index]->parameters.items[parameter].type);
    vector_each (index, &unit->objects->list) {
        const Symbol *symbol = unit->objects->list.items[index]->symbol;
        for (uint32_t member = 0;
             (symbol->qualifiers->flags & QUAL_IMPLICIT_BLOCK) && member < type_part_count(symbol->type); member++)
            hollow(glsl, type_part(symbol->type, member));
    }
}
