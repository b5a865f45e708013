/* Finds the unit's entry points, sorts out what their parameters are, and finishes the interface when the unit ends. */
#include "sema/hlsl/stages/state.h"

static Entry *add_entry(Hlsl *hlsl, Stage stage, const char *source_name, const char *name)
{
    Entry *entry = arena_new(hlsl->arena, Entry);
    entry->stage = stage;
    entry->source_name = name_of(hlsl->context, source_name);
    entry->point = unit_add_entry(hlsl->context, hlsl->sema.unit, stage, name);
    entry->locations.arena = hlsl->arena;
    if (stage == STAGE_FRAGMENT)
        entry->point->modes.flags |= MODE_ORIGIN_UPPER_LEFT;
    vector_push(hlsl->arena, &hlsl->stages->entries, entry);
    hlsl->stages->present |= 1U << stage;
    return entry;
}

static const char *source_entry_name(const Settings *settings)
{
    return settings->source_entry_name ? settings->source_entry_name : settings->entry_name;
}

void hlsl_stages_start(Hlsl *hlsl)
{
    const Settings *settings = hlsl->settings;
    hlsl->stages = arena_new(hlsl->arena, HlslStages);
    Stage stage = hlsl->sema.dialect->stage;
    vector_each (index, &settings->entries)
        add_entry(hlsl, settings->entries.items[index].stage, settings->entries.items[index].name,
                  settings->entries.items[index].name);
    if (settings->entries.count)
        return;
    const char *name = settings->entry_name ? settings->entry_name : "main";
    if (stage != STAGE_COUNT)
        add_entry(hlsl, stage, source_entry_name(settings) ? source_entry_name(settings) : name, name);
    else
        hlsl->stages->is_library = true;
}

/* In a library, a function with [shader("...")] is an entry point, unless another has been named. */
static void discover_entry(Hlsl *hlsl, const Decl *declaration, const Function *function)
{
    const char *named = source_entry_name(hlsl->settings);
    Stage stage = stage_attribute(hlsl, declaration->attributes);
    if (stage == STAGE_COUNT || (named && !hlsl->settings->hlsl.dxc && !name_is(function->name, named)))
        return;
    bool is_renamed = named && hlsl->settings->entry_name && name_is(function->name, named);
    add_entry(hlsl, stage, function->name->text, is_renamed ? hlsl->settings->entry_name : function->name->text);
}

/* Parameters. */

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

/* Returns the signature with all its annotations, and leaves the function's own plain. */
static EntrySignature split_signature(Hlsl *hlsl, const Decl *declaration, Function *function, EntrySignature given,
                                      Stage stage)
{
    uint32_t count = function->parameters.count;
    HlslDeclared *parameters = arena_duplicate(hlsl->arena, given.parameters, count * sizeof(HlslDeclared));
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

static Entry *entry_named(Hlsl *hlsl, const Function *function)
{
    HlslStages *stages = hlsl->stages;
    /* A library's entry points are added as they are defined. */
    uint32_t first = stages->is_library && stages->entries.count ? stages->entries.count - 1 : 0;
    for (uint32_t index = first; index < stages->entries.count; index++) {
        Entry *entry = stages->entries.items[index];
        if (entry->source_name == function->name && !entry->source)
            return entry;
    }
    return NULL;
}

Node *hlsl_prepare_definition(Hlsl *hlsl, const Decl *declaration, Function *function, const HlslDeclared *parameters,
                              const HlslDeclared *result)
{
    HlslStages *stages = hlsl->stages;
    if (stages->is_library)
        discover_entry(hlsl, declaration, function);
    Entry *entry = entry_named(hlsl, function);
    EntrySignature signature = split_signature(hlsl, declaration, function, (EntrySignature){parameters, *result},
                                               entry ? entry->stage : STAGE_COUNT);
    if (stages->is_library || (stages->present & IN_TESC))
        map_slot(hlsl->arena, &stages->signatures, map_key(function))->pointer = arena_clone(hlsl->arena, &signature);
    if (!entry)
        return NULL;
    entry->source = function;
    entry->signature = signature;
    entry->at = declaration->body->at;
    function->name = name_format(hlsl->context, "@%s", entry->point->name);
    function_mangle(hlsl->context, function);
    apply_entry_attributes(hlsl, entry, declaration->attributes);
    return wrap_entry(hlsl, entry);
}

void hlsl_append_parameter(Hlsl *hlsl, Node *parameters, Location at, Symbol *parameter)
{
    const Notes *notes = notes_of(parameter->qualifiers);
    if (notes->role == ROLE_CARRIER) {
        parameter->qualifiers = qualifiers_plain(notes->carrier, PRECISION_NONE);
        sema_add_linker_object(&hlsl->sema, parameter);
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
        else if (role == ROLE_CARRIER)
            report_error(hlsl->context, call->at, function->name->text,
                         "an entry point with a payload cannot be called");
        else if (argument->kind != NODE_SYMBOL || notes_of(argument->qualifiers)->role != role)
            report_error(hlsl->context, call->at, function->name->text,
                         "must be given the mesh output of the same kind");
    }
    call->list.count = kept;
}

/* Variables that intrinsics need. */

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
    if (!global || global->qualifiers->storage != STORAGE_GLOBAL)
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

Node *hlsl_carrier(Hlsl *hlsl, Location at, Storage storage, const Type *type)
{
    HlslStages *stages = hlsl->stages;
    Name *name = type_key(hlsl, type, storage);
    Symbol *variable = map_get(&stages->carriers, map_key(name)).pointer;
    if (!variable) {
        Qualifiers qualifiers = {.storage = storage};
        if (storage == STORAGE_PAYLOAD || storage == STORAGE_CALLABLE_DATA)
            layout_set(&qualifiers, LAYOUT_LOCATION, stages->carrier_count++);
        variable = sema_temporary(&hlsl->sema, at, "@payload", type, qualifiers_keep(hlsl->arena, &qualifiers));
        sema_add_linker_object(&hlsl->sema, variable);
        map_slot(hlsl->arena, &stages->carriers, map_key(name))->pointer = variable;
    }
    return node_symbol(hlsl->arena, at, variable);
}

/* The end of the unit. */

/* Brings each function's own list of parameters into line with its definition's, which has lost or gained some. */
static void restate_parameters(Hlsl *hlsl)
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

/* Rasterizer-ordered views need their accesses in a critical section, which may be the whole shader. */
static void add_interlock(Hlsl *hlsl, Entry *entry)
{
    mode_set(&entry->point->modes, MODE_INTERLOCK, INTERLOCK_PIXEL_ORDERED);
    Node *begin = node_list(hlsl->arena, entry->at, OP_BEGIN_INVOCATION_INTERLOCK, type_void(), NULL, 0);
    vector_insert(hlsl->arena, &entry->body->list, 0, begin);
    node_append(hlsl->arena, entry->body,
                node_list(hlsl->arena, entry->at, OP_END_INVOCATION_INTERLOCK, type_void(), NULL, 0));
}

static void check_stage_version(Hlsl *hlsl, const Entry *entry)
{
    uint32_t version = hlsl->settings->target.spirv_version;
    if (version && version < SPIRV_1_4 && stage_is(entry->stage, IN_TASK | IN_MESH))
        report_error(hlsl->context, entry->at, entry->source_name->text,
                     "a %s shader needs a target environment of Vulkan 1.2 or later", stage_name(entry->stage));
}

/* What DXC refuses of an entry point as a whole. */
static void check_entry(Hlsl *hlsl, const Entry *entry)
{
    const char *problem = NULL;
    if (entry->stage == STAGE_GEOMETRY && !mode_has(&entry->point->modes, MODE_INPUT_PRIMITIVE))
        problem = "a geometry shader needs an input primitive";
    else if (hlsl->settings->invert_y && !hlsl->stages->is_library &&
             !stage_is(entry->stage, IN_VERT | IN_TESE | IN_GEOM | IN_MESH))
        problem = "-fvk-invert-y applies only to vertex, domain, geometry and mesh shaders";
    else if (has_builtin_input(entry, BUILTIN_SAMPLE_MASK) && has_builtin_input(entry, BUILTIN_FRAG_FULLY_COVERED_NV))
        problem = "SV_Coverage and SV_InnerCoverage cannot both be inputs";
    if (problem)
        report_error(hlsl->context, entry->at, entry->source_name->text, "%s", problem);
}

static void finish_entry(Hlsl *hlsl, Entry *entry)
{
    if (!entry->source) {
        if (hlsl->settings->target.spirv_version && !hlsl->settings->no_link && !hlsl->context->diagnostics.error_count)
            report_error(hlsl->context, NO_LOCATION, entry->source_name->text, "the entry point is not defined");
        return;
    }
    check_stage_version(hlsl, entry);
    hlsl->sema.function = entry->point->function;
    if (entry->patch_function)
        call_patch_function(hlsl, entry);
    hlsl->sema.function = NULL;
    copy_wave_builtin(hlsl, entry, BUILTIN_SUBGROUP_SIZE);
    copy_wave_builtin(hlsl, entry, BUILTIN_SUBGROUP_INVOCATION_ID);
    if (entry->stage == STAGE_FRAGMENT && has_ordered_resource(hlsl))
        add_interlock(hlsl, entry);
    if (hlsl->settings->hlsl.maximal_reconvergence)
        entry->point->modes.flags |= MODE_MAXIMAL_RECONVERGENCE;
    if (hlsl->conventions.strict)
        check_entry(hlsl, entry);
    if (!hlsl->conventions.locations_as_declared && !hlsl->context->diagnostics.error_count)
        assign_direct3d_locations(hlsl, entry);
}

void hlsl_stages_finish(Hlsl *hlsl)
{
    HlslStages *stages = hlsl->stages;
    if (stages->entries.count == 0 && !hlsl->context->diagnostics.error_count)
        report_error(hlsl->context, NO_LOCATION, "",
                     "no function has a [shader(\"...\")] attribute, and no stage was given");
    vector_each (index, &stages->entries)
        finish_entry(hlsl, stages->entries.items[index]);
    finish_appends(hlsl);
    restate_parameters(hlsl);
    redirect_mesh_outputs(hlsl);
    pass_companions(hlsl);
    restate_parameters(hlsl);
}
