/* Finds the unit's entry points, and completes them when the unit ends. */
#include "sema/hlsl/stages/state.h"
#include "sema/link/liveness.h"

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
    const char *name = is_renamed ? hlsl->settings->entry_name : function->name->text;
    uint64_t *stages =
        &map_slot(hlsl->arena, &hlsl->stages->entry_names, map_key(name_of(hlsl->context, name)))->number;
    if (*stages & BIT(stage))
        report_error(hlsl->context, declaration->at, name, "another %s shader has this name", stage_name(stage));
    *stages |= BIT(stage);
    add_entry(hlsl, stage, function->name->text, name);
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

static bool is_marked_export(const Decl *declaration)
{
    list_each (const QualifierSyntax, qualifier, declaration->type->qualifiers) {
        if (qualifier->word == WORD_EXPORT)
            return true;
    }
    return false;
}

Node *hlsl_prepare_definition(Hlsl *hlsl, const Decl *declaration, Function *function, const HlslDeclared *parameters,
                              const HlslDeclared *result)
{
    HlslStages *stages = hlsl->stages;
    if (stages->is_library)
        discover_entry(hlsl, declaration, function);
    if (stages->is_library && is_marked_export(declaration))
        vector_push(hlsl->arena, &stages->exports, function);
    Entry *entry = entry_named(hlsl, function);
    bool is_listed = stages->is_library || (stages->present & IN_TESC);
    Arena *arena = entry || is_listed ? hlsl->arena : &hlsl->context->scratch;
    EntrySignature signature = split_signature(
        hlsl, arena, declaration, function, (EntrySignature){parameters, *result}, entry ? entry->stage : STAGE_COUNT);
    if (is_listed)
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

/* What an entry point reaches. */

bool entry_calls(Hlsl *hlsl, Entry *entry, const Function *function)
{
    if (!entry->called)
        entry->called = called_functions(hlsl->context, hlsl->sema.unit, entry->point);
    return !function || entry->called[function->id];
}

bool hlsl_entry_calls(Hlsl *hlsl, uint32_t entry, const Function *function)
{
    return entry_calls(hlsl, hlsl->stages->entries.items[entry], function);
}

bool entry_names(Hlsl *hlsl, Entry *entry, const Symbol *variable)
{
    if (!entry->named)
        entry->named = reached_symbols(hlsl->context, hlsl->sema.unit, entry->point);
    return entry->named[variable->id];
}

Entry *only_caller(Hlsl *hlsl, Location at, const Function *function, Stage stage, const char *what)
{
    Entry *found = NULL;
    vector_each (index, &hlsl->stages->entries) {
        Entry *entry = hlsl->stages->entries.items[index];
        if (entry->stage != stage || !entry->source || !entry_calls(hlsl, entry, function))
            continue;
        if (found) {
            report_error(hlsl->context, at, function ? function->name->text : "",
                         "a function that writes to %s cannot be shared by entry points: compile them apart", what);
            return NULL;
        }
        found = entry;
    }
    return found;
}

/* The end of the unit. */

static void check_stage_version(Hlsl *hlsl, const Entry *entry)
{
    uint32_t version = hlsl->settings->target.spirv_version;
    bool needs_ext_meshes = stage_is(entry->stage, IN_TASK | IN_MESH) && !settings_use_nv_meshes(hlsl->settings);
    if (version && version < SPIRV_1_4 && needs_ext_meshes)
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
    finish_dispatches(hlsl, entry);
    check_absent_inputs(hlsl, entry);
    if (hlsl->settings->hlsl.maximal_reconvergence)
        entry->point->modes.flags |= MODE_MAXIMAL_RECONVERGENCE;
    if (hlsl->conventions.strict)
        check_entry(hlsl, entry);
    if (!hlsl->conventions.locations_as_declared && !hlsl->context->diagnostics.error_count)
        assign_direct3d_locations(hlsl, entry);
}

/* Vulkan has no linking, so beside entry points for it `export` means nothing. A library with none is for a linker. It
   still needs an EntryPoint, with no function, to stand for the module. */
static void finish_library(Hlsl *hlsl)
{
    HlslStages *stages = hlsl->stages;
    if (stages->entries.count)
        return;
    vector_each (index, &stages->exports)
        stages->exports.items[index]->is_exported = true;
    if (stages->entries.count == 0 && stages->exports.count)
        unit_add_entry(hlsl->context, hlsl->sema.unit, STAGE_COMPUTE, "");
    else if (!hlsl->settings->is_fragment && !hlsl->context->diagnostics.error_count)
        report_error(hlsl->context, NO_LOCATION, "",
                     "no function has a [shader(\"...\")] attribute or is exported, and no stage was given");
}

void hlsl_stages_finish(Hlsl *hlsl)
{
    HlslStages *stages = hlsl->stages;
    if (stages->is_library)
        finish_library(hlsl);
    vector_each (index, &stages->entries)
        finish_entry(hlsl, stages->entries.items[index]);
    finish_streams(hlsl);
    restate_parameters(hlsl);
    redirect_mesh_outputs(hlsl);
    pass_companions(hlsl);
    restate_parameters(hlsl);
    if (hlsl->context->diagnostics.error_count)
        return;
    /* The tree is now whole, so it tells which variables each entry point names. */
    vector_each (index, &stages->entries) {
        copy_wave_builtins(hlsl, stages->entries.items[index]);
        lock_ordered_views(hlsl, stages->entries.items[index]);
    }
    drop_unreached_payloads(hlsl);
}
