/* A hull shader's patch constant function. Vulkan has one function for both, so after every invocation has written its
   control point, the first calls it. */
#include "sema/hlsl/stages/state.h"

/* Far more than a device passes; it bounds the search of a struct that doubles at each level. */
enum { MOST_PATCH_SCALARS = 1 << 14 };

typedef struct PatchCall {
    Hlsl *hlsl;
    Entry *entry;
    Function *function;
    const EntrySignature *signature;
    Node *before;
    Node *after;
} PatchCall;

Node *hull_invocation(Hlsl *hlsl, Entry *entry)
{
    Symbol *variable = builtin_variable(hlsl, entry, "InvocationId", BUILTIN_INVOCATION_ID, type_scalar(SCALAR_UINT));
    return node_symbol(hlsl->arena, NO_LOCATION, variable);
}

static ParameterRole role_of(const HlslDeclared *parameter)
{
    return notes_of(&parameter->qualifiers)->role;
}

static Node *parameter_error(PatchCall *call, uint32_t index, const char *message)
{
    return sema_error(&call->hlsl->sema, call->function->parameters.items[index].at,
                      parameter_name(call->hlsl, call->function, index)->text, "%s", message);
}

/* Opens a bundle for a parameter, and returns what to pass for it. */
static Node *bundled_argument(PatchCall *call, uint32_t index, Direction direction, uint32_t vertices)
{
    Hlsl *hlsl = call->hlsl;
    HlslDeclared declared = call->signature->parameters[index];
    const Type *whole = declared.type;
    Name *name = parameter_name(hlsl, call->function, index);
    declared.type = vertices ? whole->element : whole;
    declared.qualifiers.flags |= direction == OUTWARD ? QUAL_PATCH : 0;
    Bundle *bundle = open_bundle(hlsl, call->entry, call->function->parameters.items[index].at, name, &declared,
                                 direction, vertices);
    vector_each (leaf, &bundle->leaves) {
        const SystemValue *system = bundle->leaves.items[leaf]->system;
        if (direction == INWARD && !vertices && (!system || system->builtin == BUILTIN_INVOCATION_ID))
            return parameter_error(call, index,
                                   "a patch constant function takes only patches and per-patch system values");
    }
    declare_bundle(hlsl, call->entry, bundle);
    Transfer how = {hlsl, call->entry, bundle, NO_LOCATION, NULL, direction == INWARD};
    Node *itself = port_itself(&how, &bundle->root);
    if (itself)
        return itself;
    Node *local = wrapper_local(hlsl, name->text, whole);
    node_append(hlsl->arena, direction == INWARD ? call->before : call->after, transfer(&how, &bundle->root, local));
    return local;
}

static Node *input_patch(PatchCall *call, uint32_t index)
{
    const Entry *entry = call->entry;
    const Type *type = call->signature->parameters[index].type;
    vector_each (own, &entry->source->parameters) {
        if (role_of(&entry->signature.parameters[own]) != ROLE_INPUT_PATCH)
            continue;
        if (type_equal(entry->arguments[own]->type, type))
            return entry->arguments[own];
        return parameter_error(call, index, "must have the type and size of the entry point's InputPatch");
    }
    return bundled_argument(call, index, INWARD, type->extent->size);
}

/* Read back from the outputs. glslang calls the entry point again for each point, with an input that it never sets. */
static Node *output_patch(PatchCall *call, uint32_t index)
{
    Hlsl *hlsl = call->hlsl;
    const Bundle *points = call->entry->control_points;
    const Type *type = call->signature->parameters[index].type;
    if (!points || !type_equal(points->root.type, type->element) || points->vertices != type->extent->size)
        return parameter_error(call, index, "must hold the entry point's result, once for each output control point");
    Node *patch = wrapper_local(hlsl, parameter_name(hlsl, call->function, index)->text, type);
    Transfer how = {hlsl, call->entry, points, NO_LOCATION, NULL, true};
    node_append(hlsl->arena, call->before, transfer(&how, &points->root, patch));
    return patch;
}

static Node *patch_argument(PatchCall *call, uint32_t index)
{
    const HlslDeclared *parameter = &call->signature->parameters[index];
    if (type_is_error(parameter->type))
        return node_error(call->hlsl->arena, NO_LOCATION);
    if (role_of(parameter) == ROLE_INPUT_PATCH)
        return input_patch(call, index);
    if (role_of(parameter) == ROLE_OUTPUT_PATCH)
        return output_patch(call, index);
    return bundled_argument(call, index, parameter_flows(parameter, OUTWARD) ? OUTWARD : INWARD, 0);
}

static void store_result(PatchCall *call, Node *value)
{
    Hlsl *hlsl = call->hlsl;
    HlslDeclared declared = call->signature->result;
    declared.qualifiers.flags |= QUAL_PATCH;
    Name *name = name_of(hlsl->context, "@patchConstantOutput");
    Bundle *bundle = open_bundle(hlsl, call->entry, call->function->at, name, &declared, OUTWARD, 0);
    declare_bundle(hlsl, call->entry, bundle);
    Node *result = wrapper_local(hlsl, "@patchConstantResult", declared.type);
    node_append(hlsl->arena, call->before, plain_store(hlsl, NO_LOCATION, result, value));
    Transfer how = {hlsl, call->entry, bundle, NO_LOCATION, NULL, false};
    node_append(hlsl->arena, call->before, transfer(&how, &bundle->root, result));
}

/* The statements that the first invocation runs. */
static Node *patch_statements(PatchCall *call)
{
    Hlsl *hlsl = call->hlsl;
    uint32_t count = call->function->parameters.count;
    Node **arguments = arena_array(hlsl->arena, Node *, count + 1);
    for (uint32_t index = 0; index < count; index++)
        arguments[index] = patch_argument(call, index);
    Node *value = build_call(&hlsl->sema, NO_LOCATION, call->function, arguments, count);
    if (call->function->result->kind == TYPE_VOID)
        node_append(hlsl->arena, call->before, value);
    else if (!node_is_error(value))
        store_result(call, value);
    vector_each (index, &call->after->list)
        node_append(hlsl->arena, call->before, call->after->list.items[index]);
    return call->before;
}

static bool holds_tessellation_factor(Hlsl *hlsl, const Type *type, const Qualifiers *qualifiers)
{
    if (name_is(semantic_of(hlsl, qualifiers->semantic).name, "SV_TESSFACTOR"))
        return true;
    bool is_searched =
        type->kind == TYPE_STRUCT && type_scalar_count(type) > 0 && type_scalar_count(type) <= MOST_PATCH_SCALARS;
    for (uint32_t index = 0; is_searched && index < type->record->members.count; index++) {
        const Member *member = annotated_member(type->record, index);
        if (holds_tessellation_factor(hlsl, member->type, member->qualifiers))
            return true;
    }
    return false;
}

static bool gives_tessellation_factor(Hlsl *hlsl, const Function *function, const EntrySignature *signature)
{
    vector_each (index, &function->parameters) {
        const HlslDeclared *parameter = &signature->parameters[index];
        if (parameter_flows(parameter, OUTWARD) &&
            holds_tessellation_factor(hlsl, parameter->type, &parameter->qualifiers))
            return true;
    }
    return holds_tessellation_factor(hlsl, signature->result.type, &signature->result.qualifiers);
}

static const EntrySignature *signature_of(const Hlsl *hlsl, const Function *function)
{
    return map_get(&hlsl->stages->signatures, map_key(function)).constant;
}

/* Of several overloads, the last that gives tessellation factors; if none does, the first. */
static Function *find_patch_function(Hlsl *hlsl, const Name *name)
{
    Function *found = NULL;
    vector_each (index, &hlsl->sema.unit->functions) {
        Function *function = hlsl->sema.unit->functions.items[index];
        const EntrySignature *signature = function->name == name ? signature_of(hlsl, function) : NULL;
        if (signature && (!found || gives_tessellation_factor(hlsl, function, signature)))
            found = function;
    }
    return found;
}

void call_patch_function(Hlsl *hlsl, Entry *entry)
{
    Arena *arena = hlsl->arena;
    Function *function = find_patch_function(hlsl, entry->patch_function);
    const EntrySignature *signature = function ? signature_of(hlsl, function) : NULL;
    if (!signature || function == entry->source) {
        report_error(hlsl->context, entry->at, entry->patch_function->text,
                     "the patch constant function is not defined");
        return;
    }
    /* The two functions may both name a system value. */
    entry->semantics = (Map){0};
    Node *invocation = hull_invocation(hlsl, entry);
    PatchCall call = {
        hlsl, entry, function, signature, node_sequence(arena, NO_LOCATION), node_sequence(arena, NO_LOCATION)};
    Node *statements = patch_statements(&call);
    /* glslang compares it with an int, whatever its own type. */
    Node *is_first = node_binary(arena, NO_LOCATION, OP_EQUAL, type_scalar(SCALAR_BOOL), invocation,
                                 node_int(arena, NO_LOCATION, 0));
    node_append(arena, entry->body, node_list(arena, NO_LOCATION, OP_BARRIER, type_void(), NULL, 0));
    node_append(arena, entry->body, node_selection(arena, NO_LOCATION, type_void(), is_first, statements, NULL));
}
