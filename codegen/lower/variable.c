/* Variables: their storage classes, their declarations and their decorations. Each is declared where it is first
   named, and one that nothing names with the linker objects, last. */
#include "codegen/lower/variable.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/decorations.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/inline_spirv.h"

enum { MAX_GLOBAL_VARIABLES = 65535 };

static SpvStorageClass uniform_storage_class(Lowering *lowering, const Type *innermost, const Qualifiers *qualifiers)
{
    if (qualifiers->flags & QUAL_SHADER_RECORD)
        return SpvStorageClassShaderRecordBufferKHR;
    if (qualifiers->storage == STORAGE_BUFFER && uses_storage_buffers(lowering)) {
        require_extension_before(lowering->builder, "SPV_KHR_storage_buffer_storage_class", SPIRV_1_3);
        return SpvStorageClassStorageBuffer;
    }
    if (qualifiers->flags & QUAL_PUSH_CONSTANT)
        return SpvStorageClassPushConstant;
    return innermost->kind == TYPE_BLOCK ? SpvStorageClassUniform : SpvStorageClassUniformConstant;
}

SpvStorageClass lower_storage_class(Lowering *lowering, const Type *type, const Qualifiers *qualifiers)
{
    static const SpvStorageClass classes[STORAGE_COUNT] = {
        [STORAGE_GLOBAL] = SpvStorageClassPrivate,
        [STORAGE_INPUT] = SpvStorageClassInput,
        [STORAGE_OUTPUT] = SpvStorageClassOutput,
        [STORAGE_SHARED] = SpvStorageClassWorkgroup,
        [STORAGE_PAYLOAD] = SpvStorageClassRayPayloadKHR,
        [STORAGE_PAYLOAD_IN] = SpvStorageClassIncomingRayPayloadKHR,
        [STORAGE_HIT_ATTRIBUTE] = SpvStorageClassHitAttributeKHR,
        [STORAGE_CALLABLE_DATA] = SpvStorageClassCallableDataKHR,
        [STORAGE_CALLABLE_DATA_IN] = SpvStorageClassIncomingCallableDataKHR,
        [STORAGE_HIT_OBJECT_ATTRIBUTE_NV] = SpvStorageClassHitObjectAttributeNV,
        [STORAGE_HIT_OBJECT_ATTRIBUTE_EXT] = SpvStorageClassHitObjectAttributeEXT,
        [STORAGE_TASK_PAYLOAD] = SpvStorageClassTaskPayloadWorkgroupEXT,
        [STORAGE_TILE_IMAGE] = SpvStorageClassTileImageEXT,
    };
    Builder *builder = lowering->builder;
    const Type *innermost = type_innermost(type);
    Storage storage = qualifiers->storage;
    if (innermost->kind == TYPE_RAY_QUERY || innermost->kind == TYPE_HIT_OBJECT_NV ||
        innermost->kind == TYPE_HIT_OBJECT_EXT)
        return SpvStorageClassPrivate;
    if (storage == STORAGE_SPIRV) {
        require_stated(lowering, qualifiers->decorations);
        require_for_enumerant(lowering, KIND_StorageClass, qualifiers->spirv_storage_class);
        return qualifiers->spirv_storage_class;
    }
    if (storage == STORAGE_TILE_IMAGE || (innermost->kind == TYPE_IMAGE && innermost->image.kind == IMAGE_ATTACHMENT)) {
        require_feature(builder, SpvCapabilityTileImageColorReadAccessEXT, "SPV_EXT_shader_tile_image");
        return SpvStorageClassTileImageEXT;
    }
    if (storage == STORAGE_HIT_OBJECT_ATTRIBUTE_NV)
        require_feature(builder, SpvCapabilityShaderInvocationReorderNV, "SPV_NV_shader_invocation_reorder");
    if (storage == STORAGE_HIT_OBJECT_ATTRIBUTE_EXT)
        require_feature(builder, SpvCapabilityShaderInvocationReorderEXT, "SPV_EXT_shader_invocation_reorder");
    if ((qualifiers->flags & QUAL_TILE_ATTACHMENT) && storage != STORAGE_INPUT && storage != STORAGE_OUTPUT) {
        require_feature(builder, SpvCapabilityTileShadingQCOM, "SPV_QCOM_tile_shading");
        return SpvStorageClassTileAttachmentQCOM;
    }
    if (innermost->kind == TYPE_ATOMIC_COUNTER)
        return SpvStorageClassAtomicCounter;
    /* HLSL keeps resources in locals and statics too, until legalization. */
    bool may_be_handle = !type_is_numeric(innermost) && (!lowering_is_hlsl(lowering) || storage == STORAGE_UNIFORM);
    if (may_be_handle && storage != STORAGE_INPUT && storage != STORAGE_OUTPUT && type_contains_opaque(type))
        return SpvStorageClassUniformConstant;
    if (storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER)
        return uniform_storage_class(lowering, innermost, qualifiers);
    if (storage == STORAGE_SHARED && innermost->kind == TYPE_BLOCK)
        require_feature(builder, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR,
                        "SPV_KHR_workgroup_memory_explicit_layout");
    return classes[storage] ? classes[storage] : SpvStorageClassFunction;
}

/* The capability that lets a variable hold 16-bit or 8-bit values, or SpvCapabilityMax if it takes arithmetic. */
static SpvCapability narrow_storage(SpvStorageClass storage, const Symbol *symbol, bool is_8_bit)
{
    switch (storage) {
    case SpvStorageClassInput:
    case SpvStorageClassOutput:
        return is_8_bit ? SpvCapabilityMax : SpvCapabilityStorageInputOutput16;
    case SpvStorageClassPushConstant:
        return is_8_bit ? SpvCapabilityStoragePushConstant8 : SpvCapabilityStoragePushConstant16;
    case SpvStorageClassUniform:
        if (is_8_bit)
            return SpvCapabilityUniformAndStorageBuffer8BitAccess;
        return symbol->qualifiers->storage == STORAGE_BUFFER ? SpvCapabilityStorageUniformBufferBlock16
                                                             : SpvCapabilityStorageUniform16;
    case SpvStorageClassStorageBuffer:
        return is_8_bit ? SpvCapabilityStorageBuffer8BitAccess : SpvCapabilityStorageUniformBufferBlock16;
    case SpvStorageClassWorkgroup:
        if (type_innermost(symbol->type)->kind != TYPE_BLOCK)
            return SpvCapabilityMax;
        return is_8_bit ? SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR
                        : SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR;
    default:
        return SpvCapabilityMax;
    }
}

static void require_narrow_width(Builder *builder, SpvStorageClass storage, const Symbol *symbol, Contents contents)
{
    if (!contents)
        return;
    bool is_8_bit = contents & HOLDS_8_BITS;
    SpvCapability capability = narrow_storage(storage, symbol, is_8_bit);
    if (capability == SpvCapabilityMax) {
        require_arithmetic(builder, contents);
        return;
    }
    require_capability(builder, capability);
    if (storage != SpvStorageClassWorkgroup)
        require_extension_before(builder, is_8_bit ? "SPV_KHR_8bit_storage" : "SPV_KHR_16bit_storage",
                                 is_8_bit ? SPIRV_1_5 : SPIRV_1_3);
}

void require_narrow_storage(Builder *builder, SpvStorageClass storage, const Symbol *symbol, Id type)
{
    require_narrow_width(builder, storage, symbol, contents_of(builder, type) & (HOLDS_INT16 | HOLDS_FLOAT16));
    require_narrow_width(builder, storage, symbol, contents_of(builder, type) & HOLDS_INT8);
}

static bool is_descriptor(const Symbol *symbol)
{
    const Type *type = type_innermost(symbol->type);
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (qualifiers->storage != STORAGE_UNIFORM && qualifiers->storage != STORAGE_BUFFER)
        return false;
    if (type->kind == TYPE_BLOCK)
        return !(qualifiers->flags & (QUAL_SHADER_RECORD | QUAL_PUSH_CONSTANT));
    return type->kind == TYPE_IMAGE || type->kind == TYPE_ACCELERATION_STRUCTURE || type->kind == TYPE_TENSOR;
}

static void decorate_layout(Builder *builder, Id id, const Qualifiers *qualifiers, LayoutKey key,
                            SpvDecoration decoration)
{
    if (layout_has(qualifiers, key))
        decorate_with(builder, id, decoration, qualifiers->layout[key]);
}

static void decorate_transform_feedback(Lowering *lowering, Id id, const Symbol *symbol)
{
    const Qualifiers *qualifiers = symbol->qualifiers;
    Builder *builder = lowering->builder;
    const Modes *modes = &lowering->entry->modes;
    if (layout_has(qualifiers, LAYOUT_STREAM) && (modes->flags & MODE_MULTIPLE_STREAMS)) {
        require_capability(builder, SpvCapabilityGeometryStreams);
        decorate_layout(builder, id, qualifiers, LAYOUT_STREAM, SpvDecorationStream);
    }
    if (!(modes->flags & MODE_XFB))
        return;
    decorate_layout(builder, id, qualifiers, LAYOUT_XFB_OFFSET, SpvDecorationOffset);

    if (!layout_has(qualifiers, LAYOUT_XFB_BUFFER) && !(symbol->is_builtin && qualifiers->storage == STORAGE_OUTPUT))
        return;
    uint32_t buffer = qualifiers->layout[LAYOUT_XFB_BUFFER];
    decorate_with(builder, id, SpvDecorationXfbBuffer, buffer);
    if (buffer < MAX_XFB_BUFFERS)
        decorate_with(builder, id, SpvDecorationXfbStride, modes->xfb_strides[buffer]);
}

/* These can change while a ray tracing shader runs, since it may be moved to another subgroup or processor. */
bool is_volatile_builtin(const Lowering *lowering, uint32_t builtin)
{
    if (builtin == SpvBuiltInHelperInvocation)
        return lowering->builder->version >= SPIRV_1_6;
    if (builtin == SpvBuiltInRayTmaxKHR)
        return lowering->entry->stage == STAGE_INTERSECTION && !lowering_requested(lowering, GL_NV_ray_tracing);
    bool of_subgroup = builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInSubgroupLocalInvocationId ||
                       (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask) ||
                       builtin == SpvBuiltInSMIDNV || builtin == SpvBuiltInWarpIDNV;
    return of_subgroup && stage_is(lowering->entry->stage, IN_RAY_STAGES & ~IN_RAHIT);
}

static void decorate_builtin(Lowering *lowering, Id id, const Qualifiers *qualifiers)
{
    Builder *builder = lowering->builder;
    uint32_t builtin = lower_builtin(lowering, qualifiers->builtin, false);
    if (builtin == NO_SPIRV_BUILTIN || (builtin == SpvBuiltInWorkgroupSize && builder->version >= SPIRV_1_6))
        return;
    decorate_with(builder, id, SpvDecorationBuiltIn, builtin);
    if (!lowering->vulkan_memory_model && is_volatile_builtin(lowering, builtin)) {
        decorate(builder, id, SpvDecorationVolatile);
        lowering->state->decorates_coherence = true;
        if (builtin != SpvBuiltInHelperInvocation)
            decorate(builder, id, SpvDecorationCoherent);
    }
    if (builtin == SpvBuiltInSampleMask && (lowering->entry->modes.flags & MODE_OVERRIDE_COVERAGE)) {
        require_feature(builder, SpvCapabilitySampleMaskOverrideCoverageNV, "SPV_NV_sample_mask_override_coverage");
        decorate(builder, id, SpvDecorationOverrideCoverageNV);
    }
}

/* Only OpenGL locates uniforms. With KHR_ray_tracing, a location only ties a payload to the calls that name it. */
static bool keeps_location(const Lowering *lowering, Storage storage)
{
    if (storage == STORAGE_UNIFORM)
        return lowering->settings->target.client != CLIENT_VULKAN;
    _Static_assert(STORAGE_HIT_OBJECT_ATTRIBUTE_EXT - STORAGE_PAYLOAD == 6, "the ray stages' storages are adjacent");
    bool is_ray_data = storage >= STORAGE_PAYLOAD && storage <= STORAGE_HIT_OBJECT_ATTRIBUTE_EXT;
    if (lowering_is_hlsl(lowering))
        return !is_ray_data || settings_use_nv_rays(lowering->settings);
    return !is_ray_data || !lowering_requested(lowering, GL_EXT_ray_tracing);
}

static void decorate_interface(Lowering *lowering, Id id, const Symbol *symbol)
{
    Builder *builder = lowering->builder;
    const Qualifiers *qualifiers = symbol->qualifiers;
    Decorated target = {id, -1};
    Storage storage = qualifiers->storage;
    TypeKind kind = type_innermost(symbol->type)->kind;
    if (kind != TYPE_BLOCK) {
        decorate_builtin(lowering, id, qualifiers);
        if (storage == STORAGE_INPUT || storage == STORAGE_OUTPUT || storage == STORAGE_SPIRV)
            decorate_interpolation(lowering, target, qualifiers->flags);
        decorate_layout(builder, id, qualifiers, LAYOUT_COMPONENT, SpvDecorationComponent);
        decorate_layout(builder, id, qualifiers, LAYOUT_INDEX, SpvDecorationIndex);
        decorate_layout(builder, id, qualifiers, LAYOUT_CONSTANT_ID, SpvDecorationSpecId);
        decorate_layout(builder, id, qualifiers, LAYOUT_OFFSET, SpvDecorationOffset);
    }
    bool is_inline_builtin = lowering_is_hlsl(lowering) && annotated_builtin(qualifiers) != NO_SPIRV_BUILTIN;
    if (keeps_location(lowering, storage) && !is_inline_builtin)
        decorate_layout(builder, id, qualifiers, LAYOUT_LOCATION, SpvDecorationLocation);
    if (qualifiers->builtin == BUILTIN_FRAG_DATA && !layout_has(qualifiers, LAYOUT_LOCATION) &&
        lowering->settings->target.client == CLIENT_VULKAN)
        report_invalid_module(lowering->context, builder->at, symbol->name->text, "Vulkan has no such built-in");
    if (qualifiers->flags & QUAL_INVARIANT)
        decorate(builder, id, SpvDecorationInvariant);
    if (layout_has(qualifiers, LAYOUT_SET) || is_descriptor(symbol))
        decorate_with(builder, id, SpvDecorationDescriptorSet, qualifiers->layout[LAYOUT_SET]);
    if (layout_has(qualifiers, LAYOUT_BINDING) || is_descriptor(symbol))
        decorate_with(builder, id, SpvDecorationBinding, qualifiers->layout[LAYOUT_BINDING]);
    decorate_layout(builder, id, qualifiers, LAYOUT_ATTACHMENT, SpvDecorationInputAttachmentIndex);
    decorate_transform_feedback(lowering, id, symbol);
    if (layout_has(qualifiers, LAYOUT_BANK) || layout_has(qualifiers, LAYOUT_MEMBER_OFFSET))
        require_feature(builder, SpvCapabilityPushConstantBanksNV, "SPV_NV_push_constant_bank");
    decorate_layout(builder, id, qualifiers, LAYOUT_BANK, SpvDecorationBankNV);
    decorate_layout(builder, id, qualifiers, LAYOUT_MEMBER_OFFSET, SpvDecorationMemberOffsetNV);
    /* A local or static that holds an HLSL buffer is not itself that memory. */
    bool is_copy = storage == STORAGE_TEMPORARY || storage == STORAGE_GLOBAL;
    bool is_texture = kind == TYPE_IMAGE && type_innermost(symbol->type)->image.kind != IMAGE_STORAGE;
    uint64_t undecorated = is_texture ? QUAL_READONLY | QUAL_WRITEONLY : 0;
    if (kind == TYPE_REFERENCE)
        undecorated = undecorated_reference_flags(builder);
    if (kind == TYPE_REFERENCE || (!is_copy && (kind == TYPE_IMAGE || kind == TYPE_TENSOR || kind == TYPE_BLOCK)))
        decorate_memory(lowering, target, qualifiers->flags & ~undecorated);
    if (qualifiers->flags & (QUAL_PER_VERTEX_NV | QUAL_PER_VERTEX_EXT)) {
        require_feature(builder, SpvCapabilityFragmentBarycentricKHR,
                        qualifiers->flags & QUAL_PER_VERTEX_NV ? "SPV_NV_fragment_shader_barycentric"
                                                               : "SPV_KHR_fragment_shader_barycentric");
        decorate(builder, id, SpvDecorationPerVertexKHR);
    }
    decorate_extensions(lowering, target, qualifiers);
}

static bool is_reference_or_array(const Builder *builder, Id type)
{
    return (contents_of(builder, type) & HOLDS_REFERENCE) &&
           opcode_of(builder, innermost_type_of(builder, type)) != SpvOpTypeStruct;
}

Id lower_temporary(Lowering *lowering, Marks marks, Id type, const char *name, Id initializer)
{
    Builder *builder = lowering->builder;
    Id id = emit_variable(builder, SpvStorageClassFunction, type, name, initializer);
    if (contents_of(builder, type) & HOLDS_REFERENCE)
        decorate(builder, id, SpvDecorationAliasedPointer);
    return mark(builder, id, marks);
}

/* Whether OpConstantNull cannot have the type. */
static bool has_no_null(const Type *type)
{
    _Static_assert(TYPE_TENSOR_LAYOUT == TYPE_LONG_VECTOR + 1, "the tensor and inline types come last");
    return type_is_opaque(type) || type->kind >= TYPE_TENSOR_LAYOUT;
}

static Id initial_value(Lowering *lowering, const Symbol *symbol, SpvStorageClass storage, Id type)
{
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (qualifiers->storage == STORAGE_UNIFORM && symbol->value && storage == SpvStorageClassUniformConstant)
        return lower_constant(lowering, symbol->type, symbol->value);
    const Constant *initial = map_get(&lowering->state->initial_values, symbol->id + 1).constant;
    if (initial)
        return lower_constant(lowering, symbol->type, initial);
    bool zeroed =
        lowering->settings->zero_initialize &&
        (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate || storage == SpvStorageClassOutput) &&
        !type_contains(symbol->type, has_no_null) && !(contents_of(lowering->builder, type) & HOLDS_REFERENCE) &&
        type_innermost(symbol->type)->kind != TYPE_BLOCK;
    return zeroed || (qualifiers->flags & QUAL_NULL_INITIALIZED) ? null_constant(lowering->builder, type) : 0;
}

static void note_global(Lowering *lowering, const Symbol *symbol, Id id)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    const Type *type = type_innermost(symbol->type);
    if (state->globals.count == MAX_GLOBAL_VARIABLES)
        builder_refuse(builder, "global variables", MAX_GLOBAL_VARIABLES);
    /* glslang leaves an empty struct out of the interface. */
    if (!type_is_record(type) || type->record->members.count || builder->version >= SPIRV_1_4)
        vector_push(builder->arena, &state->globals, id);
    if (symbol->qualifiers->storage == STORAGE_SHARED && type->kind == TYPE_BLOCK)
        vector_push(builder->arena, &state->shared_blocks, id);
}

static Id declare_variable(Lowering *lowering, const Symbol *symbol)
{
    Builder *builder = lowering->builder;
    SpvStorageClass storage = lower_storage_class(lowering, symbol->type, symbol->qualifiers);
    Id type = symbol->qualifiers->builtin ? builtin_forced_type(lowering, symbol) : 0;
    if (type)
        lower_type(lowering, symbol->type, TEMPORARY);
    else
        type = lower_type(lowering, symbol->type, symbol->qualifiers);
    require_narrow_storage(builder, storage, symbol, type);
    Id initializer = initial_value(lowering, symbol, storage, type);
    const char *name = joined_name(builder->arena, symbol->module_name, symbol->is_anonymous ? "" : symbol->name->text);
    Id id = emit_variable(builder, storage, type, name, initializer);
    if (storage != SpvStorageClassFunction)
        note_global(lowering, symbol, id);
    if (storage == SpvStorageClassFunction ? contents_of(builder, type) & HOLDS_REFERENCE
                                           : is_reference_or_array(builder, type))
        decorate(builder, id,
                 symbol->qualifiers->flags & QUAL_RESTRICT ? SpvDecorationRestrictPointer
                                                           : SpvDecorationAliasedPointer);
    return id;
}

/* An entry point has each built-in input once, whatever names it goes by: an extension's, or a transform's transposed
   one. HLSL's system values have variables in each entry point. */
static Id declare_or_share(Lowering *lowering, const Symbol *symbol)
{
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (qualifiers->storage != STORAGE_INPUT)
        return declare_variable(lowering, symbol);
    uint32_t builtin = lowering_is_hlsl(lowering) ? annotated_builtin(qualifiers) : NO_SPIRV_BUILTIN;
    if (qualifiers->builtin)
        builtin = lower_builtin(lowering, qualifiers->builtin, false);
    bool is_transform = builtin == SpvBuiltInObjectToWorldKHR || builtin == SpvBuiltInWorldToObjectKHR;
    bool is_per_entry = lowering_is_hlsl(lowering) && lowering->unit->entries.count > 1 && !is_transform;
    if (builtin == NO_SPIRV_BUILTIN || is_per_entry)
        return declare_variable(lowering, symbol);
    Map *inputs = &lowering->state->builtin_inputs;
    Id id = map_get(inputs, builtin + 1).number;
    Id forced = id && qualifiers->builtin ? builtin_forced_type(lowering, symbol) : 0;
    if (id && part_type(lowering->builder, type_of(lowering->builder, id), 0) ==
                  (forced ? forced : lower_type(lowering, symbol->type, qualifiers)))
        return id;
    id = declare_variable(lowering, symbol);
    map_slot(lowering->builder->arena, inputs, builtin + 1)->number = id;
    return id;
}

static Id declare_symbol(Lowering *lowering, const Symbol *symbol)
{
    Builder *builder = lowering->builder;
    const Qualifiers *qualifiers = symbol->qualifiers;
    if (UNLIKELY(is_heap_variable(qualifiers)))
        return lowering->state->symbol_ids[symbol->id] = declare_heap(lowering, symbol);
    Location user = builder->at;
    builder->at = symbol->at ? symbol->at : user;
    Id id = qualifiers_constant(qualifiers) ? lower_constant_symbol(lowering, symbol) : 0;
    if (!id)
        id = declare_or_share(lowering, symbol);
    lowering->state->symbol_ids[symbol->id] = id;
    if (type_innermost(symbol->type)->kind != TYPE_BLOCK)
        mark(builder, id, precision_marks(qualifiers->precision));
    if (qualifiers != qualifiers_plain(qualifiers->storage, qualifiers->precision) || symbol->is_builtin ||
        is_descriptor(symbol))
        decorate_interface(lowering, id, symbol);
    if (lowering->state->debug)
        debug_variable(lowering, symbol, id);
    builder->at = user;
    return id;
}

Id lower_symbol(Lowering *lowering, const Symbol *symbol)
{
    LoweringState *state = lowering->state;
    Id id = state->symbol_ids[symbol->id];
    if (UNLIKELY(!id))
        id = declare_symbol(lowering, symbol);
    if (UNLIKELY(lists_used_globals(lowering)) && state->current &&
        lowering->builder->ids.items[id].home == HOME_GLOBALS)
        vector_push(lowering->builder->arena, &state->current->globals, id);
    return id;
}

void lower_symbol_access(Lowering *lowering, const Node *node, Access *access)
{
    Builder *builder = lowering->builder;
    const Symbol *symbol = node->symbol;
    if (UNLIKELY(symbol->kind == SYMBOL_FUNCTION)) {
        access_set_value(access, lower_function_id(lowering, symbol->overloads));
        return;
    }
    bool is_first_use = !lowering->state->symbol_ids[symbol->id];
    Id id = lower_symbol(lowering, symbol);
    /* A variable with no precision of its own, such as a built-in, takes that of its first use. */
    if (is_first_use && type_is_numeric(type_innermost(node->type)))
        mark(builder, id, result_precision(node));
    if (UNLIKELY(symbol->qualifiers->builtin == BUILTIN_FRAG_DEPTH) && is_first_use &&
        !(lowering->entry->modes.flags & MODE_DEPTH_REPLACING))
        report_invalid_module(lowering->context, node->at, symbol->name->text, "it is read but never written");
    Id type = type_of(builder, id);
    if (UNLIKELY(opcode_of(builder, id) == SpvOpUntypedVariableKHR)) {
        heap_start_access(lowering, node, id, access);
        return;
    }
    /* A reference that is a constant or a parameter passed by value is a pointer, but not one to the variable. */
    bool is_pointer = type && opcode_of(builder, type) == SpvOpTypePointer &&
                      storage_class_of(builder, id) != SpvStorageClassPhysicalStorageBuffer;
    if (UNLIKELY(symbol->qualifiers->builtin) && builtin_forced_type(lowering, symbol))
        access_set_value(access, builtin_load_forced(lowering, symbol, id));
    else
        *access = (Access){.base = id, .is_value = !is_pointer};
}
