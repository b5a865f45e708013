/* What a function's parameters are to a stage, and the ones that are not passed as the source declares them. */
#include "sema/hlsl/stages/state.h"

static void set_role(Hlsl *hlsl, HlslDeclared *parameter, ParameterRole role, Storage carrier)
{
    Notes *notes = notes_edit(hlsl, &parameter->qualifiers);
    notes->role = role;
    notes->carrier = carrier;
}

static void assign_role(Hlsl *hlsl, HlslDeclared *parameter, const Decl *syntax, uint32_t position, Stage stage)
{
    list_each (const QualifierSyntax, qualifier, syntax ? syntax->type->qualifiers : NULL) {
        if (qualifier->word == WORD_VERTICES)
            set_role(hlsl, parameter, ROLE_VERTICES, STORAGE_TEMPORARY);
        else if (qualifier->word == WORD_PRIMITIVES)
            set_role(hlsl, parameter, ROLE_PRIMITIVES, STORAGE_TEMPORARY);
        else if (qualifier->word == WORD_INDICES)
            set_role(hlsl, parameter, ROLE_INDICES, STORAGE_TEMPORARY);
        else if (qualifier->word == WORD_PAYLOAD && stage == STAGE_MESH)
            set_role(hlsl, parameter, ROLE_CARRIER, STORAGE_TASK_PAYLOAD);
    }
    if (position == 0 && stage_is(stage, IN_RAHIT | IN_RCHIT | IN_RMISS))
        set_role(hlsl, parameter, ROLE_CARRIER, STORAGE_PAYLOAD_IN);
    else if (position == 0 && stage == STAGE_CALLABLE)
        set_role(hlsl, parameter, ROLE_CARRIER, STORAGE_CALLABLE_DATA_IN);
    else if (position == 1 && stage_is(stage, IN_RAHIT | IN_RCHIT))
        set_role(hlsl, parameter, ROLE_HIT_ATTRIBUTES, STORAGE_TEMPORARY);
}

static const Qualifiers *parameter_qualifiers(Hlsl *hlsl, const Parameter *parameter, const HlslDeclared *declared)
{
    Storage storage = parameter->qualifiers->storage;
    if (notes_of(&declared->qualifiers)->role == ROLE_STREAM)
        storage = STORAGE_PARAMETER_OUT;
    else if (declared->qualifiers.storage == STORAGE_UNIFORM)
        storage = holds_resource(parameter->type) || hlsl->conventions.ignores_uniform_parameters ? STORAGE_PARAMETER_IN
                                                                                                  : STORAGE_UNIFORM;
    Qualifiers plain = value_qualifiers(parameter->type, &declared->qualifiers, storage);
    if (notes_of(&plain)->role == ROLE_NONE)
        plain.extra = NULL;
    if (declared->qualifiers.flags & QUAL_FLAT)
        notes_edit(hlsl, &plain)->is_flat = true;
    return qualifiers_keep(hlsl->arena, &plain);
}

EntrySignature split_signature(Hlsl *hlsl, Arena *arena, const Decl *declaration, Function *function,
                               EntrySignature given, Stage stage)
{
    uint32_t count = function->parameters.count;
    HlslDeclared *parameters = arena_duplicate(arena, given.parameters, count * sizeof(HlslDeclared));
    uint32_t written = 0;
    list_each (const Decl, parameter, declaration->parameters)
        written++;
    const Decl *syntax = declaration->parameters;
    bool writes_mesh = false;
    for (uint32_t index = 0; index < count; index++) {
        Parameter *parameter = &function->parameters.items[index];
        bool is_written = index + written >= count; /* a method's first parameter is its object */
        assign_role(hlsl, &parameters[index], is_written ? syntax : NULL, index, stage);
        syntax = is_written ? syntax->next : syntax;
        check_attribute_places(hlsl, parameter->at, &parameters[index].qualifiers, ON_PARAMETER);
        parameter->qualifiers = parameter_qualifiers(hlsl, parameter, &parameters[index]);
        writes_mesh |= is_mesh_output(parameter->qualifiers);
    }
    if (writes_mesh)
        vector_push(hlsl->arena, &hlsl->stages->mesh_writers, function);
    check_attribute_places(hlsl, function->at, &given.result.qualifiers, ON_FUNCTION);
    Qualifiers result = value_qualifiers(function->result, &given.result.qualifiers, STORAGE_TEMPORARY);
    result.extra = NULL;
    function->result_qualifiers = qualifiers_keep(hlsl->arena, &result);
    return (EntrySignature){parameters, given.result};
}

/* Ray shaders whose payloads have one type share the variable, so that one of them can call another. */
static void declare_payload(Hlsl *hlsl, Symbol *parameter)
{
    Name *key = type_key(hlsl, parameter->type, parameter->qualifiers->storage);
    const Symbol *earlier = map_get(&hlsl->stages->incoming_payloads, map_key(key)).constant;
    if (earlier && parameter->qualifiers->storage != STORAGE_INPUT) {
        parameter->id = earlier->id;
        return;
    }
    map_slot(hlsl->arena, &hlsl->stages->incoming_payloads, map_key(key))->constant = parameter;
    sema_add_linker_object(&hlsl->sema, parameter);
}

/* Whether the argument is the variable that the callee's parameter is an alias of. */
static bool is_aliased_by(const Node *argument, const Notes *parameter)
{
    if (argument->kind != NODE_SYMBOL)
        return false;
    if (parameter->role == ROLE_CARRIER)
        return argument->qualifiers->storage == parameter->carrier;
    return notes_of(argument->qualifiers)->role == parameter->role;
}

void hlsl_append_parameter(Hlsl *hlsl, Node *parameters, Location at, Symbol *parameter)
{
    const Notes *notes = notes_of(parameter->qualifiers);
    if (notes->role == ROLE_CARRIER) {
        parameter->qualifiers = qualifiers_plain(notes->carrier, PRECISION_NONE);
        if (notes->carrier == STORAGE_TASK_PAYLOAD && settings_use_nv_meshes(hlsl->settings))
            make_task_block(hlsl, parameter, STORAGE_INPUT);
        declare_payload(hlsl, parameter);
    } else if (!is_mesh_output(parameter->qualifiers)) {
        node_append(hlsl->arena, parameters, node_symbol(hlsl->arena, at, parameter));
    }
}

void hlsl_expand_arguments(Hlsl *hlsl, Node *call)
{
    const Function *function = call->function;
    uint32_t kept = 0;
    vector_each (index, &call->list) {
        Node *argument = call->list.items[index];
        const Qualifiers *qualifiers =
            index < function->parameters.count ? function->parameters.items[index].qualifiers : TEMPORARY;
        ParameterRole role = notes_of(qualifiers)->role;
        if (!role_is_aliased(role))
            call->list.items[kept++] = argument;
        else if (!is_aliased_by(argument, notes_of(qualifiers)))
            report_error(hlsl->context, call->at, function->name->text, "must be given the caller's own %s",
                         role == ROLE_CARRIER ? "payload" : "mesh output of the same kind");
    }
    call->list.count = kept;
}

void restate_parameters(Hlsl *hlsl)
{
    vector_each (index, &hlsl->sema.unit->functions) {
        Function *function = hlsl->sema.unit->functions.items[index];
        const Nodes *defined = function->definition ? &function->definition->list.items[0]->list : NULL;
        if (!defined || defined->count == function->parameters.count)
            continue;
        memset(&function->parameters, 0, sizeof function->parameters);
        vector_each (position, defined) {
            const Symbol *symbol = defined->items[position]->symbol;
            vector_push(hlsl->arena, &function->parameters,
                        (Parameter){symbol->name, symbol->type, symbol->qualifiers, symbol->at});
        }
    }
}
