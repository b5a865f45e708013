/* Lowers barriers and atomics. */
#include "codegen/lower/builtins/row.h"
#include "codegen/lower/state.h"

/* Why Vulkan does not allow the scope in this stage, or NULL. */
static const char *scope_fault(const Lowering *lowering, SpvScope scope, bool is_execution)
{
    Stage stage = lowering->entry->stage;
    bool has_patch_scope = stage == STAGE_TESS_CONTROL && (is_execution || lowering->vulkan_memory_model);
    if (scope == SpvScopeWorkgroup && !stage_is(stage, IN_WORKGROUP_STAGES) && !has_patch_scope)
        return "this stage has no workgroup scope";
    if (scope == SpvScopeShaderCallKHR && !stage_is(stage, IN_RAY_STAGES))
        return "only ray tracing stages have the shader call scope";
    bool has_subgroups = lowering->builder->version >= SPIRV_1_3 || lowering->settings->target.vulkan_version > 100;
    return scope == SpvScopeSubgroup && !is_execution && !has_subgroups ? "Vulkan 1.0 has no subgroup scope" : NULL;
}

static void check_stated_scope(const BuiltinCall *call, Id scope, bool is_execution)
{
    const Lowering *lowering = call->lowering;
    if (lowering->settings->target.client != CLIENT_VULKAN || is_spec_constant(call->builder, scope))
        return;
    const char *fault = scope_fault(lowering, constant_word(call->builder, scope), is_execution);
    if (fault)
        report_invalid_module(lowering->context, call->node->at, "", fault);
}

static void require_semantics(BuiltinCall *call, Id scope, uint32_t semantics)
{
    enum {
        OF_VULKAN_MODEL = SpvMemorySemanticsMakeAvailableMask | SpvMemorySemanticsMakeVisibleMask |
                          SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsVolatileMask,
    };
    Builder *builder = call->builder;
    bool needs_model = (semantics & OF_VULKAN_MODEL) || constant_word(builder, scope) == SpvScopeQueueFamily;
    if (needs_model) {
        require_capability(builder, SpvCapabilityVulkanMemoryModel);
        call->lowering->model_needed_at = call->node->at;
    }
    call->lowering->uses_device_scope |= constant_word(builder, scope) == SpvScopeDevice;
}

/* GLSL gives the storage classes and the ordering as two arguments. */
static Id joined_semantics(BuiltinCall *call, Id scope, const Id *operands)
{
    uint32_t semantics = constant_word(call->builder, operands[0]) | constant_word(call->builder, operands[1]);
    require_semantics(call, scope, semantics);
    return uint_constant(call->builder, semantics);
}

/* What GLSL's `coherent` reaches. */
static SpvScope widest_scope(const Lowering *lowering)
{
    return lowering->vulkan_memory_model ? SpvScopeQueueFamily : SpvScopeDevice;
}

/* Barriers. */

static Id lower_stated_barrier(BuiltinCall *call)
{
    Builder *builder = call->builder;
    uint32_t scope_count = call->count - 2;
    Id *operands = call->operands;
    for (uint32_t i = 0; i < scope_count; i++) {
        if (!is_spec_constant(builder, operands[i]))
            operands[i] = uint_constant(builder, constant_word(builder, operands[i]));
        require_semantics(call, operands[i], 0);
        check_stated_scope(call, operands[i], i + 1 < scope_count);
    }
    operands[scope_count] = joined_semantics(call, operands[scope_count - 1], operands + scope_count);
    emit_effect(builder, call->row->opcodes[0], operands, scope_count + 1);
    return 0;
}

static uint32_t barrier_order(Operation operation)
{
    if (operation == OP_CONTROL_BARRIER_ARRIVE)
        return SpvMemorySemanticsReleaseMask;
    return operation == OP_CONTROL_BARRIER_WAIT ? SpvMemorySemanticsAcquireMask : SpvMemorySemanticsAcquireReleaseMask;
}

Id lower_barrier_call(BuiltinCall *call)
{
    if (call->count)
        return lower_stated_barrier(call);
    Lowering *lowering = call->lowering;
    const FunctionRow *row = call->row;
    SpvScope scope = row->scope == SpvScopeDevice ? widest_scope(lowering) : row->scope;
    uint32_t semantics = row->detail | barrier_order(call->node->operation);
    if (call->node->operation == OP_BARRIER && lowering->entry->stage == STAGE_TESS_CONTROL) {
        scope = lowering->vulkan_memory_model ? SpvScopeWorkgroup : SpvScopeInvocation;
        semantics = lowering->vulkan_memory_model
                        ? SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsAcquireReleaseMask
                        : SpvMemorySemanticsMaskNone;
    }
    lowering->uses_device_scope |= scope == SpvScopeDevice;
    Operands operands = {0};
    if (row->opcodes[0] != SpvOpMemoryBarrier)
        add_operand(&operands, uint_constant(call->builder, scope == SpvScopeSubgroup ? scope : SpvScopeWorkgroup));
    add_operand(&operands, uint_constant(call->builder, scope));
    add_operand(&operands, uint_constant(call->builder, semantics));
    emit_effect(call->builder, row->opcodes[0], operands.words, operands.count);
    return 0;
}

/* Atomics. */

static void require_atomic_type(Builder *builder, SpvOp opcode, const Type *type)
{
    static const uint16_t additions[] = {SpvCapabilityAtomicFloat16AddEXT, SpvCapabilityAtomicFloat32AddEXT,
                                         SpvCapabilityAtomicFloat64AddEXT};
    static const uint16_t comparisons[] = {SpvCapabilityAtomicFloat16MinMaxEXT, SpvCapabilityAtomicFloat32MinMaxEXT,
                                           SpvCapabilityAtomicFloat64MinMaxEXT};
    _Static_assert(SCALAR_FLOAT == SCALAR_FLOAT16 + 1 && SCALAR_DOUBLE == SCALAR_FLOAT16 + 2, "they index the tables");
    Scalar scalar = type->scalar;
    if (scalar == SCALAR_FLOAT16 && type->rows > 1) {
        require_row_feature(builder, FEATURE_HALF_VECTOR_ATOMICS);
    } else if (scalar == SCALAR_INT64 || scalar == SCALAR_UINT64) {
        require_capability(builder, SpvCapabilityInt64Atomics);
    } else if (opcode == SpvOpAtomicFAddEXT) {
        require_extension(builder, "SPV_EXT_shader_atomic_float_add");
        if (scalar == SCALAR_FLOAT16)
            require_extension(builder, "SPV_EXT_shader_atomic_float16_add");
        assert(scalar >= SCALAR_FLOAT16 && scalar <= SCALAR_DOUBLE);
        require_capability(builder, additions[scalar - SCALAR_FLOAT16]);
    } else if (opcode == SpvOpAtomicFMinEXT || opcode == SpvOpAtomicFMaxEXT) {
        require_extension(builder, "SPV_EXT_shader_atomic_float_min_max");
        assert(scalar >= SCALAR_FLOAT16 && scalar <= SCALAR_DOUBLE);
        require_capability(builder, comparisons[scalar - SCALAR_FLOAT16]);
    }
}

static uint32_t atomic_value_count(SpvOp opcode)
{
    if (opcode == SpvOpAtomicCompareExchange)
        return 2;
    return opcode != SpvOpAtomicLoad && opcode != SpvOpAtomicIIncrement && opcode != SpvOpAtomicIDecrement;
}

/* glslang makes the default scope and semantics even for a call that states its own. */
Id emit_atomic(BuiltinCall *call, const Type *value, Id pointer, const Id *operands, uint32_t count)
{
    Builder *builder = call->builder;
    /* HLSL compares a signed value with a word of a byte buffer, which is unsigned. */
    const Type *given = count ? call->arguments[call->count - count]->type : value;
    SpvOp opcode = opcode_for(call->row, given->scalar);
    require_atomic_type(builder, opcode, value);
    uint32_t value_count = atomic_value_count(opcode);
    bool is_stated = count > value_count;
    bool is_volatile = call->lowering->vulkan_memory_model && (call->memory & QUAL_VOLATILE);
    Id scope = uint_constant(builder, widest_scope(call->lowering));
    Id semantics = uint_constant(builder, is_volatile ? SpvMemorySemanticsVolatileMask : 0);
    if (is_stated) {
        scope = operands[value_count];
        check_stated_scope(call, scope, false);
    }
    require_semantics(call, scope, 0);

    Operands words = {{pointer, scope}, 2};
    for (size_t i = 0; i < MAX(value_count, 1); i++)
        add_operand(&words, is_stated ? joined_semantics(call, scope, operands + value_count + 1 + 2 * i) : semantics);
    for (uint32_t i = value_count; i-- > 0;)
        add_operand(&words, given->scalar == value->scalar ? operands[i]
                                                           : emit(builder, SpvOpBitcast, call->type, &operands[i], 1));
    if (opcode != SpvOpAtomicStore)
        return emit(builder, opcode, call->type, words.words, words.count);
    emit_effect(builder, opcode, words.words, words.count);
    return 0;
}

static Id wide_block_type(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    Id array = define_global(builder, new_id(builder), SpvOpTypeRuntimeArray, 0, WORDS(uint_type(builder, 64)));
    decorate_with(builder, array, SpvDecorationArrayStride, sizeof(uint64_t));
    Id block = new_struct_type(builder, &array, 1, "wide_words");
    decorate_member_with(builder, block, 0, SpvDecorationOffset, 0);
    decorate(builder, block, uses_storage_buffers(lowering) ? SpvDecorationBlock : SpvDecorationBufferBlock);
    return block;
}

/* For HLSL's `bytes.InterlockedAdd64(...)`. No such cast is legal: passes/rebuild/wide_views.c replaces it. */
static Id widen_word_pointer(Lowering *lowering, Id word)
{
    Builder *builder = lowering->builder;
    SpvStorageClass storage = storage_class_of(builder, word);
    if (!builder->wide_block)
        builder->wide_block = wide_block_type(lowering);
    return emit(builder, SpvOpBitcast, pointer_type(builder, storage, uint_type(builder, 64)), &word, 1);
}

Id lower_atomic_call(BuiltinCall *call)
{
    const Type *value = call->node->type->kind == TYPE_VOID ? call->arguments[0]->type : call->node->type;
    Id pointer = call->operands[0];
    if (value->scalar == SCALAR_UINT64 && call->arguments[0]->type->scalar == SCALAR_UINT)
        pointer = widen_word_pointer(call->lowering, pointer);
    Id result = emit_atomic(call, value, pointer, call->operands + 1, call->count - 1);
    if (call->node->operation != OP_ATOMIC_COUNTER_DECREMENT)
        return result;
    /* GLSL's decrement returns the new value, and SPIR-V's the old one. */
    Id one = int_constant(call->builder, 1);
    return emit(call->builder, SpvOpISub, call->type, WORDS(result, one));
}
