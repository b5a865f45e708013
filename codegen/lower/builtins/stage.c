/* Lowers the built-ins that belong to a stage or end an invocation. */
#include "codegen/lower/builtins/row.h"

/* Core SPIR-V has derivatives only of 32-bit floats. For GLSL, glslang relies on AMD's extension instead. */
Id lower_derivative_call(BuiltinCall *call)
{
    const Type *type = call->node->type;
    Builder *builder = call->builder;
    if (type->scalar != SCALAR_FLOAT16)
        return lower_plain_call(call);
    if (call->lowering->unit->language == LANGUAGE_GLSL) {
        require_extension(builder, "SPV_AMD_gpu_shader_half_float");
        return lower_plain_call(call);
    }
    Id narrow_type = call->type;
    call->type = result_shape(call, SCALAR_FLOAT);
    call->operands[0] = emit(builder, SpvOpFConvert, call->type, WORDS(call->operands[0]));
    Id derivative = lower_plain_call(call);
    return emit(builder, SpvOpFConvert, narrow_type, WORDS(derivative));
}

/* No pointer names a swizzle, so the whole vector is interpolated and the result is swizzled. HLSL's interpolant is
   passed by value, and legalization traces that back to its input. */
Id lower_interpolate_call(BuiltinCall *call)
{
    Lowering *lowering = call->lowering;
    Node *const *given = call->arguments;
    Node *arguments[] = {given[0], call->count > 1 ? given[1] : NULL};
    uint8_t components[MAX_COMPONENTS] = {0, 1, 2, 3};
    uint32_t size = call->node->type->rows;
    for (; arguments[0]->operation == OP_VECTOR_SWIZZLE; arguments[0] = arguments[0]->left)
        for (uint32_t i = 0; i < size; i++)
            components[i] = (uint8_t)arguments[0]->right->list.items[components[i]]->values[0].integer;
    call->arguments = arguments;
    evaluate_arguments(call, lowering->unit->language == LANGUAGE_HLSL ? 0 : ARG0);
    call->type = lower_node_type(lowering, arguments[0] == given[0] ? call->node : arguments[0]);
    if (call->node->type->scalar == SCALAR_FLOAT16)
        require_extension(call->builder, "SPV_AMD_gpu_shader_half_float");
    Id result = lower_plain_call(call);
    call->arguments = given;
    if (arguments[0] == given[0])
        return result;
    Id type = lower_node_type(lowering, call->node);
    return emit_swizzle(call->builder, operation_precision(call->node), type, result, components, size);
}

static const Node *task_payload(const Unit *unit)
{
    vector_each (i, &unit->objects->list)
        if (unit->objects->list.items[i]->qualifiers->storage == STORAGE_TASK_PAYLOAD)
            return unit->objects->list.items[i];
    return NULL;
}

/* GLSL passes its one payload variable without naming it. */
Id lower_emit_mesh_tasks_call(BuiltinCall *call)
{
    Lowering *lowering = call->lowering;
    const Node *payload = lowering->unit->language == LANGUAGE_GLSL ? task_payload(lowering->unit) : NULL;
    if (payload) {
        Access access;
        lower_access(lowering, payload, &access);
        call->operands[call->count++] = access_pointer(lowering, &access);
    }
    emit_terminator(call->builder, SpvOpEmitMeshTasksEXT, call->operands, call->count);
    return 0;
}

/* An abort's message is a struct of its text and the other arguments, given with a twin that has the layout. */

typedef struct MessageText {
    Id value;
    Id laid_out_type;
    uint32_t size;
} MessageText;

static MessageText message_text(Builder *builder, const char *text)
{
    size_t length = strlen(text);
    uint32_t word_count = (uint32_t)(length / sizeof(uint32_t) + 1);
    uint32_t *words = arena_array(builder->arena, uint32_t, word_count);
    for (size_t i = 0; i < length; i++)
        words[i / 4] |= (uint32_t)(uint8_t)text[i] << (i % 4 * 8);
    MessageText message = {.size = word_count * 4};
    require_capability(builder, SpvCapabilityInt8);
    require_extension(builder, "SPV_KHR_constant_data");
    Id byte = int_type(builder, 8);
    Id size = uint_constant(builder, message.size);
    Id type = array_type(builder, byte, size, 0);
    message.laid_out_type = array_type(builder, byte, size, 1);
    decorate(builder, type, SpvDecorationUTFEncodedKHR);
    decorate(builder, message.laid_out_type, SpvDecorationUTFEncodedKHR);
    message.value = define_global(builder, new_id(builder), SpvOpConstantDataKHR, type, words, word_count);
    return message;
}

Id lower_abort_call(BuiltinCall *call)
{
    Builder *builder = call->builder;
    MessageText text = message_text(builder, call->count ? call->arguments[0]->values[0].string : "");
    uint32_t count = MAX(call->count, 1);
    Id *types = arena_array(builder->arena, Id, count);
    call->operands[0] = text.value;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            evaluate_argument(call, i, false);
        types[i] = type_of(builder, call->operands[i]);
    }
    Id value_type = new_struct_type(builder, types, count, "abortMessageValueType");
    types[0] = text.laid_out_type;
    Id laid_out_type = new_struct_type(builder, types, count, "abortMessageLoadType");
    decorate_member_with(builder, laid_out_type, 0, SpvDecorationOffset, 0);
    for (uint32_t i = 1, offset = text.size; i < count; i++) {
        const Type *type = call->arguments[i]->type;
        uint32_t alignment = scalar_bits(type->scalar) / 8;
        offset = (offset + alignment - 1) / alignment * alignment;
        decorate_member_with(builder, laid_out_type, i, SpvDecorationOffset, offset);
        offset += alignment * type->rows;
    }
    Id message = emit_composite(builder, value_type, call->operands, count);
    emit_terminator(builder, SpvOpAbortKHR, WORDS(laid_out_type, message));
    return 0;
}
