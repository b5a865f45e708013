/* Lowers a whole unit, in the order that gives glslang's ids: the entry points, the signatures of all functions, the
   initializers of globals, the bodies, and last the variables that nothing named. */
#include "codegen/codegen.h"
#include "codegen/lower/body.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/entry.h"
#include "codegen/lower/initializers.h"
#include "codegen/lower/type.h"
#include "codegen/lower/variable.h"

static void reach(Arena *arena, Functions *reached, bool *is_reached, const Function *function)
{
    if (!function || is_reached[function->id])
        return;
    is_reached[function->id] = true;
    vector_push(arena, reached, function);
}

Functions reach_from_entry(Lowering *lowering, const EntryPoint *entry)
{
    Arena *arena = lowering->builder->arena;
    bool *is_reached = arena_array(arena, bool, lowering->context->symbol_count + 1);
    Functions reached = {0};
    reach(arena, &reached, is_reached, entry->function);
    vector_each (at, &lowering->unit->initializer_calls)
        reach(arena, &reached, is_reached, lowering->unit->initializer_calls.items[at].callee);
    vector_each (index, &reached) {
        const Function *function = reached.items[index];
        vector_each (at, &function->calls)
            reach(arena, &reached, is_reached, function->calls.items[at].callee);
    }
    return reached;
}

static void require_unit_features(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const Unit *unit = lowering->unit;
    builder->replicates = unit->uses_replicated_composites;
    /* HLSL has no #extension to say so: there, only a pointer in the code that is lowered needs it. */
    if (unit->uses_physical_storage && !lowering_is_hlsl(lowering))
        require_physical_storage(builder);
    if (unit->uses_vulkan_memory_model)
        require_capability(builder, SpvCapabilityVulkanMemoryModel);
    if (unit->uses_opacity_micromaps)
        require_feature(builder, SpvCapabilityRayTracingOpacityMicromapEXT, "SPV_EXT_opacity_micromap");
    if (unit->uses_variable_pointers)
        require_capability(builder, SpvCapabilityVariablePointers);
    vector_each (at, &unit->spirv_extensions)
        require_extension(builder, unit->spirv_extensions.items[at]);
    vector_each (at, &unit->spirv_capabilities)
        require_capability(builder, unit->spirv_capabilities.items[at]);
}

static bool has_entry_function(const Lowering *lowering, const EntryPoint *entry)
{
    return !lowering->settings->no_link && entry->function;
}

static void declare_entry(Lowering *lowering, const EntryPoint *entry)
{
    Builder *builder = lowering->builder;
    if (!has_entry_function(lowering, entry)) {
        require_capability(builder, SpvCapabilityShader);
        require_capability(builder, SpvCapabilityLinkage);
        return;
    }
    Callable *callable = arena_new(builder->arena, Callable);
    callable->function = entry->function;
    callable->entry = lowering->entry = entry;
    callable->routine = routine_new(builder, void_type(builder), NULL, 0);
    lowering->state->callables[entry->function->id] = callable;
    name_id(builder, callable->routine->id, entry->name);
    lower_entry_modes(lowering, entry, callable->routine->id);
}

static bool is_definition(const Node *node)
{
    return node->kind == NODE_LIST && node->operation == OP_FUNCTION;
}

static size_t bytes_in_functions(const Unit *unit)
{
    size_t bytes = 0;
    vector_each (at, &unit->root->list) {
        const Node *node = unit->root->list.items[at];
        if (is_definition(node) && node->function->end > node->at)
            bytes += node->function->end - node->at;
    }
    return bytes;
}

static void declare_functions(Lowering *lowering)
{
    const Unit *unit = lowering->unit;
    Callable **callables = lowering->state->callables;
    vector_each (at, &unit->root->list) {
        const Node *node = unit->root->list.items[at];
        if (!is_definition(node))
            continue;
        lower_set_location(lowering, node->at);
        if (!callables[node->function->id])
            declare_function(lowering, node);
    }
    for (uint32_t index = 0; unit->entries.count > 1 && index < unit->entries.count; index++) {
        Functions reached = reach_from_entry(lowering, unit->entries.items[index]);
        vector_each (at, &reached) {
            Callable *callable = callables[reached.items[at]->id];
            if (callable && !callable->entry)
                callable->entry = unit->entries.items[index];
        }
    }
}

static void enter_callable(Lowering *lowering, Callable *callable)
{
    lowering->state->current = callable;
    lowering->entry = callable->entry ? callable->entry : lowering->unit->entries.items[0];
    lowering->indices.count = 0;
    vector_push(lowering->builder->arena, &lowering->indices, (IndexLink){0});
    routine_enter(lowering->builder, callable->routine);
}

/* Code that is lowered again, for another entry point or another layout, declares its locals again. */
static bool forget_local(void *state, Node *node)
{
    const Lowering *lowering = state;
    Id *id = node->kind == NODE_SYMBOL ? &lowering->state->symbol_ids[node->symbol->id] : NULL;
    if (id && lowering->builder->ids.items[*id].home == HOME_LOCAL_VARIABLE)
        *id = 0;
    return true;
}

/* With no entry point to run them, only initializers that a declaration can hold are possible. */
static bool note_initial_value(void *state, Node *node)
{
    Lowering *lowering = state;
    if (node->kind == NODE_LIST && node->operation == OP_SEQUENCE)
        return true;
    if (!is_initializer(node))
        return false;
    if (node->operation == OP_ASSIGN && node->left->kind == NODE_SYMBOL && node->right->kind == NODE_CONSTANT)
        map_slot(lowering->builder->arena, &lowering->state->initial_values, node->left->symbol->id + 1)->constant =
            node->right->values;
    else
        report_error(lowering->context, node->at, "=",
                     "in a module with no entry point, a global's initializer must be constant");
    return false;
}

static void initialize_globals(Lowering *lowering, const EntryPoint *entry)
{
    Nodes items = initializers_of(lowering, entry);
    enter_callable(lowering, lowering->state->callables[entry->function->id]);
    if (lowering->state->debug)
        debug_enter_function(lowering, entry->function->definition);
    vector_each (at, &items)
        lower_statement(lowering, items.items[at]);
    for (uint32_t at = 0; lowering->unit->entries.count > 1 && at < items.count; at++)
        node_walk(lowering->context, items.items[at], forget_local, lowering);
    if (lowering->settings->emit_point_size && entry->stage == STAGE_VERTEX)
        lower_default_point_size(lowering);
}

static void define_function(Lowering *lowering, Callable *callable, const Node *definition)
{
    enter_callable(lowering, callable);
    if (lowering->state->debug)
        debug_enter_function(lowering, definition);
    lower_set_location(lowering, definition->at);
    for (uint32_t at = 1; at < definition->list.count; at++)
        lower_statement(lowering, definition->list.items[at]);
    if (definition->list.count > 1) /* glslang has no closing brace for an empty body */
        lower_set_location(lowering, definition->function->end);
    routine_finish(lowering->builder);
}

/* The body of a variant may ask for more variants. */
static void define_functions(Lowering *lowering)
{
    LoweringState *state = lowering->state;
    vector_each (at, &lowering->unit->root->list) {
        const Node *node = lowering->unit->root->list.items[at];
        if (is_definition(node))
            define_function(lowering, state->callables[node->function->id], node);
    }
    vector_each (at, &state->variants) {
        Callable *variant = state->variants.items[at];
        const Node *definition = variant->definition;
        vector_each (index, &definition->list)
            node_walk(lowering->context, definition->list.items[index], forget_local, lowering);
        bind_parameters(lowering, variant);
        if (state->debug)
            debug_declare_function(lowering, variant, definition->at);
        define_function(lowering, variant, definition);
    }
}

static void declare_unused(Lowering *lowering)
{
    const Unit *unit = lowering->unit;
    lowering->state->current = NULL;
    lowering->entry = unit->entries.items[0];
    for (uint32_t at = 0; unit->objects && at < unit->objects->list.count; at++) {
        Access ignored;
        const Node *node = unit->objects->list.items[at];
        if (node->type->kind == TYPE_STRING)
            continue;
        if (node->kind == NODE_SYMBOL &&
            (lowering->builder->routine || node->qualifiers->storage != STORAGE_TEMPORARY)) {
            lowering->builder->specializing = node->qualifiers->flags & QUAL_SPEC_CONSTANT;
            lower_symbol(lowering, node->symbol);
            lowering->builder->specializing = false;
        } else if (node->kind == NODE_CONSTANT) {
            lower_access(lowering, node, &ignored);
        }
    }
}

/* spirv-val wants a counter to be declared before the buffer that names it, which glslang does not see to. */
static void declare_counters(Lowering *lowering)
{
    if (lowering->settings->hlsl.functionality1)
        vector_each (at, &lowering->unit->counters)
            lower_symbol(lowering, lowering->unit->counters.items[at].counter);
}

static Words counter_pairs(const Lowering *lowering)
{
    Words pairs = {0};
    const Id *ids = lowering->state->symbol_ids;
    vector_each (at, &lowering->unit->counters) {
        const CounterBuffer *pair = &lowering->unit->counters.items[at];
        if (!ids[pair->buffer->id] || !ids[pair->counter->id])
            continue;
        vector_push(&lowering->context->arena, &pairs, ids[pair->buffer->id]);
        vector_push(&lowering->context->arena, &pairs, ids[pair->counter->id]);
    }
    return pairs;
}

static Words coherent_scopes(Lowering *lowering)
{
    Words pairs = {0};
    if (!lowering->vulkan_memory_model || !lowering_is_hlsl(lowering))
        return pairs;
    vector_each (at, &lowering->unit->objects->list) {
        const Node *object = lowering->unit->objects->list.items[at];
        Id id = lowering->state->symbol_ids[object->symbol->id];
        Memory memory = memory_of(object);
        if (!id || !(memory & QUAL_ANY_COHERENT) || (memory & MEMORY_IMAGE))
            continue;
        vector_push(&lowering->context->arena, &pairs, id);
        vector_push(&lowering->context->arena, &pairs, memory_scope(lowering, memory));
    }
    return pairs;
}

static Words combined_variables(const Lowering *lowering)
{
    Words variables = {0};
    vector_each (at, &lowering->unit->objects->list) {
        const Symbol *symbol = lowering->unit->objects->list.items[at]->symbol;
        if ((symbol->qualifiers->flags & QUAL_COMBINED) && lowering->state->symbol_ids[symbol->id])
            vector_push(&lowering->context->arena, &variables, lowering->state->symbol_ids[symbol->id]);
    }
    return variables;
}

static void link_counters(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    Words pairs = counter_pairs(lowering);
    for (uint32_t at = 0; at < pairs.count; at += 2) {
        require_extension(builder, "SPV_GOOGLE_hlsl_functionality1");
        append_words(builder, SECTION_DECORATIONS, SpvOpDecorateId,
                     WORDS(pairs.items[at], SpvDecorationHlslCounterBufferGOOGLE, pairs.items[at + 1]));
    }
}

static void check_extension_versions(const Builder *builder)
{
    static const struct {
        char name[40];
        uint32_t since;
    } extensions[] = {
        {"SPV_EXT_descriptor_heap", SPIRV_1_2},
        {"SPV_EXT_mesh_shader", SPIRV_1_4},
        {"SPV_EXT_shader_invocation_reorder", SPIRV_1_4},
        {"SPV_KHR_opacity_micromap", SPIRV_1_2},
        {"SPV_KHR_vulkan_memory_model", SPIRV_1_3},
        {"SPV_NV_cluster_acceleration_structure", SPIRV_1_4},
        {"SPV_NV_linear_swept_spheres", SPIRV_1_4},
        {"SPV_NV_shader_invocation_reorder", SPIRV_1_4},
        {"SPV_QCOM_cooperative_matrix_conversion", SPIRV_1_3},
        {"SPV_QCOM_image_processing", SPIRV_1_4},
        {"SPV_QCOM_image_processing2", SPIRV_1_4},
    };
    vector_each (at, &builder->extensions)
        for (size_t index = 0; index < COUNT_OF(extensions); index++)
            if (builder->version < extensions[index].since &&
                strcmp(builder->extensions.items[at], extensions[index].name) == 0)
                report_invalid_module(builder->context, NO_LOCATION, extensions[index].name,
                                      arena_format(builder->arena, "it needs a target with SPIR-V 1.%u",
                                                   extensions[index].since >> 8 & 0xFF));
}

/* The pragma asks for it, and so do a scope or semantics that no other model has. */
static void state_vulkan_memory_model(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    builder->memory_model = SpvMemoryModelVulkan;
    require_extension_before(builder, "SPV_KHR_vulkan_memory_model", SPIRV_1_5);
    if (lowering->uses_device_scope)
        require_capability(builder, SpvCapabilityVulkanMemoryModelDeviceScope);
    if (lowering->state->decorates_coherence)
        report_invalid_module(lowering->context, lowering->model_needed_at, "",
                              "beside coherent or volatile memory, this needs #pragma use_vulkan_memory_model");
}

static void finish_unit(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const LoweringState *state = lowering->state;
    const Unit *unit = lowering->unit;
    if (lowering->settings->hlsl.functionality1)
        link_counters(lowering);
    /* With descriptor heaps, every access is taken as non-uniform. */
    for (Id id = 0; (state->heaps[0] || state->heaps[1]) && id < builder->ids.count; id++)
        builder->ids.items[id].marks &= ~MARK_NONUNIFORM;
    /* Shared blocks all lie over the same memory. */
    for (uint32_t at = 0; state->shared_blocks.count > 1 && at < state->shared_blocks.count; at++)
        decorate(builder, state->shared_blocks.items[at], SpvDecorationAliased);
    if (has_capability(builder, SpvCapabilityVulkanMemoryModel))
        state_vulkan_memory_model(lowering);
    vector_each (at, &unit->entries) {
        const EntryPoint *entry = unit->entries.items[at];
        if (has_entry_function(lowering, entry))
            lower_entry_point(lowering, entry, state->callables[entry->function->id]);
    }
    describe_source(lowering);
    check_extension_versions(builder);
}

Binary codegen_lower(Context *context, const Settings *settings, const Unit *unit, Sequel sequel)
{
    Builder builder;
    builder_start(&builder, context, settings->target.spirv_version,
                  unit->language == LANGUAGE_HLSL && sequel.has_passes);
    builder_expect(&builder, bytes_in_functions(unit));
    LoweringState state = {
        .symbol_ids = arena_array(builder.arena, Id, context->symbol_count + 1),
        .callables = arena_array(builder.arena, Callable *, context->symbol_count + 1),
    };
    Lowering lowering = {
        .builder = &builder,
        .context = context,
        .settings = settings,
        .unit = unit,
        .entry = unit->entries.items[0],
        .vulkan_memory_model = unit->uses_vulkan_memory_model,
        .state = &state,
    };
    vector_reserve(builder.arena, &state.operands, 64);
    vector_push(builder.arena, &lowering.indices, (IndexLink){0});
    if (settings->debug_lines || settings->debug_info)
        debug_start(&lowering);
    lowering.glsl_std = import_set(&builder, "GLSL.std.450");
    require_unit_features(&lowering);

    vector_each (at, &unit->entries)
        declare_entry(&lowering, unit->entries.items[at]);
    declare_functions(&lowering);
    if (state.debug)
        debug_declare_functions(&lowering);
    declare_counters(&lowering);
    if (!has_entry_function(&lowering, lowering.entry))
        node_walk(context, unit->root, note_initial_value, &lowering);
    vector_each (at, &unit->entries)
        if (has_entry_function(&lowering, unit->entries.items[at]))
            initialize_globals(&lowering, unit->entries.items[at]);
    define_functions(&lowering);
    declare_unused(&lowering);
    finish_unit(&lowering);
    Words scopes = coherent_scopes(&lowering), counters = counter_pairs(&lowering);
    Words combined = combined_variables(&lowering);
    if (!sequel.needs_tree)
        arena_release(&context->tree);
    Binary binary = builder_finish(&builder);
    binary.coherent_scopes = scopes;
    binary.counters = counters;
    binary.combined_variables = combined;
    binary.needs_inlining = state.needs_inlining;
    return binary;
}
