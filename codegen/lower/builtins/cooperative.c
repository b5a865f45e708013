/* Lowers the functions on cooperative matrices and vectors, and on tensors. */
#include "codegen/lower/builtins/row.h"
#include "codegen/spirv/grammar.h"

/* An array argument, and the offset after it, as the pointer that an instruction takes. */
typedef struct Buffer {
    Id pointer;
    uint32_t mask; /* the memory operands */
    uint32_t alignment;
    Id scope;
} Buffer;

static bool find_effect(void *state, Node *node)
{
    Operation operation = node->operation;
    bool *found = state;
    _Static_assert(OP_SMOOTHSTEP + 1 == OP_MODF, "modf is the first function with a side effect");
    *found |= operation == OP_CALL || operation == OP_SPIRV_INSTRUCTION || operation_assigns(operation) ||
              is_step_operation(operation) || operation >= OP_MODF;
    return !*found;
}

/* glslang evaluates the element twice, side effects and all. */
static void repeat_if_harmless(BuiltinCall *call, Node *element)
{
    bool has_effect = false;
    node_walk(call->lowering->context, element, find_effect, &has_effect);
    Access unused;
    if (!has_effect)
        lower_access(call->lowering, element, &unused);
}

/* A matrix is at an element of the array; other instructions take the array itself, and the offset apart. */
static Buffer evaluate_buffer(BuiltinCall *call, uint32_t index, bool takes_element, bool writes)
{
    enum { MATRIX_ALIGNMENT = 16 };
    Lowering *lowering = call->lowering;
    Access access;
    lower_access(lowering, call->arguments[index], &access);
    access.memory |= memory_of(call->arguments[index]);
    uint32_t alignment = access.alignment; /* the element must be as aligned as the array */
    if (takes_element) {
        evaluate_argument(call, index + 1, false);
        access_push_index(lowering, &access, call->operands[index + 1]);
    }
    Buffer buffer = {.mask = memory_access_mask(lowering, access.memory)};
    buffer.mask &=
        ~(uint32_t)(writes ? SpvMemoryAccessMakePointerVisibleMask : SpvMemoryAccessMakePointerAvailableMask);
    if (buffer.mask & (SpvMemoryAccessMakePointerVisibleMask | SpvMemoryAccessMakePointerAvailableMask))
        buffer.scope = uint_constant(call->builder, memory_scope(lowering, access.memory));
    buffer.pointer = access_pointer(lowering, &access);
    mark(call->builder, buffer.pointer, nonuniform_marks(lowering, access.memory));
    if (takes_element)
        repeat_if_harmless(call, call->arguments[index + 1]);
    if (storage_class_of(call->builder, buffer.pointer) == SpvStorageClassPhysicalStorageBuffer) {
        buffer.mask |= SpvMemoryAccessAlignedMask;
        buffer.alignment = alignment ? alignment & -alignment : MATRIX_ALIGNMENT;
    }
    return buffer;
}

static void add_memory_operands(Operands *operands, const Buffer *buffer)
{
    add_operand(operands, buffer->mask);
    if (buffer->alignment)
        add_operand(operands, buffer->alignment);
    if (buffer->scope)
        add_operand(operands, buffer->scope);
}

static void evaluate_from(BuiltinCall *call, uint32_t first)
{
    for (uint32_t i = first; i < call->count; i++) {
        if (call->arguments[i]->type->kind == TYPE_FUNCTION)
            call->operands[i] = lower_function_id(call->lowering, call->arguments[i]->symbol->overloads);
        else
            evaluate_argument(call, i, false);
    }
    lower_set_location(call->lowering, call->node->at);
}

static bool is_load(const BuiltinCall *call)
{
    return grammar_has_result(call->row->opcodes[0]);
}

/* An instruction with a result stores it through the first argument. */
static Id emit_into_first(BuiltinCall *call, const uint32_t *words, uint32_t count)
{
    Builder *builder = call->builder;
    SpvOp opcode = call->row->opcodes[0];
    if (is_load(call))
        emit_store(builder, call->operands[0],
                   emit(builder, opcode, pointee_type(builder, call->operands[0]), words, count));
    else
        emit_effect(builder, opcode, words, count);
    return 0;
}

/* Matrices. */

Id lower_matrix_access_call(BuiltinCall *call)
{
    enum { STRIDE = 3, LAYOUT = 4, FIRST_ARM_LAYOUT = 4202, LAST_ARM_LAYOUT = 4203 };
    Builder *builder = call->builder;
    evaluate_argument(call, 0, is_load(call));
    Buffer buffer = evaluate_buffer(call, 1, true, !is_load(call));
    evaluate_from(call, STRIDE);
    Operands operands = {{buffer.pointer}, 1};
    if (!is_load(call))
        add_operand(&operands, call->operands[0]);
    bool is_nv = call->arguments[0]->type->kind == TYPE_COOPERATIVE_MATRIX_NV;
    add_operand(&operands, call->operands[is_nv ? STRIDE : LAYOUT]);
    add_operand(&operands, call->operands[is_nv ? LAYOUT : STRIDE]);
    add_memory_operands(&operands, &buffer);
    const Node *layout = call->arguments[LAYOUT];
    if (layout->kind == NODE_CONSTANT && layout->values[0].integer >= FIRST_ARM_LAYOUT &&
        layout->values[0].integer <= LAST_ARM_LAYOUT) {
        require_extension(builder, "SPV_ARM_cooperative_matrix_layouts");
        require_capability(builder, SpvCapabilityCooperativeMatrixLayoutsARM);
    }
    return emit_into_first(call, operands.words, operands.count);
}

static uint32_t tensor_addressing(BuiltinCall *call, uint32_t first)
{
    enum { VIEW = 1, DECODE = 2, DECODE_VECTOR = 4 };
    uint32_t mask = 0;
    for (uint32_t i = first; i < call->count; i++) {
        if (call->arguments[i]->type->kind == TYPE_TENSOR_VIEW)
            mask |= VIEW;
        else
            mask |= mask & DECODE ? DECODE_VECTOR : DECODE;
    }
    if (mask & DECODE)
        require_capability(call->builder, SpvCapabilityCooperativeMatrixBlockLoadsNV);
    if (mask & DECODE_VECTOR)
        require_row_feature(call->builder, FEATURE_DECODE_VECTOR);
    return mask;
}

Id lower_matrix_tensor_access_call(BuiltinCall *call)
{
    enum { LAYOUT = 3 };
    evaluate_argument(call, 0, is_load(call));
    Buffer buffer = evaluate_buffer(call, 1, true, !is_load(call));
    evaluate_from(call, LAYOUT);
    Id matrix = is_load(call) ? emit_load(call->builder, call->operands[0]) : call->operands[0];
    Operands operands = {{buffer.pointer, matrix, call->operands[LAYOUT]}, 3};
    add_memory_operands(&operands, &buffer);
    add_operand(&operands, tensor_addressing(call, LAYOUT + 1));
    for (uint32_t i = LAYOUT + 1; i < call->count; i++)
        add_operand(&operands, call->operands[i]);
    return emit_into_first(call, operands.words, operands.count);
}

static bool is_signed_argument(const BuiltinCall *call, uint32_t index)
{
    return scalar_is_signed(call->arguments[index]->type->scalar);
}

Id lower_matrix_mul_add_call(BuiltinCall *call)
{
    enum { MATRIX_COUNT = 3, RESULT_IS_SIGNED = 8 };
    uint32_t mask = call->count > MATRIX_COUNT ? (uint32_t)call->arguments[MATRIX_COUNT]->values[0].natural : 0;
    for (uint32_t i = 0; i < MATRIX_COUNT; i++)
        mask |= (uint32_t)is_signed_argument(call, i) << i;
    mask |= is_signed_argument(call, MATRIX_COUNT - 1) ? RESULT_IS_SIGNED : 0;
    call->operands[MATRIX_COUNT] = mask;
    return emit(call->builder, call->row->opcodes[0], call->type, call->operands, MATRIX_COUNT + (mask != 0));
}

/* With the maintenance extension a transpose is a decorated conversion. */
static void transpose_by_conversion(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Id type = pointee_type(builder, call->operands[0]);
    Scalar to = call->arguments[0]->type->scalar;
    Scalar from = call->arguments[1]->type->scalar;
    Id result = to == from ? emit(builder, SpvOpCooperativeMatrixConvertNV, type, &call->operands[1], 1)
                           : lower_conversion(call->lowering, 0, type, to, from, call->operands[1]);
    decorate(builder, result, SpvDecorationCooperativeMatrixTransposeEXT);
    emit_store(builder, call->operands[0], result);
}

/* NV's extension and the maintenance one share these functions. As in glslang, the latter wins if both are on. */
Id lower_into_first_call(BuiltinCall *call)
{
    Operation operation = call->node->operation;
    bool is_maintained = lowering_requested(call->lowering, GL_EXT_cooperative_matrix_maintenance1);
    evaluate_argument(call, 0, true);
    evaluate_from(call, 1);
    if (operation == OP_COOP_MAT_REDUCE) {
        require_row_feature(call->builder, is_maintained ? FEATURE_MATRIX_REDUCTIONS_EXT : FEATURE_MATRIX_REDUCTIONS);
        call->operands[2] = (uint32_t)call->arguments[2]->values[0].natural;
    } else if (operation == OP_COOP_MAT_PER_ELEMENT) {
        require_row_feature(call->builder, is_maintained ? FEATURE_MATRIX_PER_ELEMENT_EXT : FEATURE_MATRIX_PER_ELEMENT);
    } else {
        require_row_feature(call->builder, is_maintained ? FEATURE_MATRIX_CONVERSIONS_EXT : FEATURE_MATRIX_CONVERSIONS);
    }
    if (operation != OP_COOP_MAT_TRANSPOSE || !is_maintained)
        return emit_into_first(call, call->operands + 1, call->count - 1);
    transpose_by_conversion(call);
    return 0;
}

/* The arguments have gone into the type. */
Id lower_create_call(BuiltinCall *call)
{
    evaluate_from(call, 0);
    return emit(call->builder, call->row->opcodes[0], lower_node_type(call->lowering, call->node), NULL, 0);
}

/* Vectors. */

Id lower_vector_access_call(BuiltinCall *call)
{
    evaluate_argument(call, 0, is_load(call));
    Buffer buffer = evaluate_buffer(call, 1, false, !is_load(call));
    evaluate_from(call, 2);
    Operands operands = {{buffer.pointer, call->operands[2]}, 2};
    if (!is_load(call))
        add_operand(&operands, call->operands[0]);
    add_memory_operands(&operands, &buffer);
    return emit_into_first(call, operands.words, operands.count);
}

static void evaluate_with_arrays_in_place(BuiltinCall *call, uint32_t pointers)
{
    for (uint32_t i = 0; i < call->count; i++)
        pointers |= (uint32_t)(call->arguments[i]->type->kind == TYPE_ARRAY) << i;
    evaluate_arguments(call, pointers);
}

Id lower_vector_product_call(BuiltinCall *call)
{
    enum { INPUT_IS_SIGNED = 2, RESULT_IS_SIGNED = 8 };
    evaluate_with_arrays_in_place(call, ARG0);
    uint32_t mask =
        (is_signed_argument(call, 0) ? RESULT_IS_SIGNED : 0) | (is_signed_argument(call, 1) ? INPUT_IS_SIGNED : 0);
    call->operands[call->count] = mask;
    return emit_into_first(call, call->operands + 1, call->count - (mask == 0));
}

Id lower_vector_training_call(BuiltinCall *call)
{
    enum { FIRST, SECOND, BUFFER, OFFSET_IN_BUFFER, STRIDE, LAYOUT, INTERPRETATION };
    evaluate_with_arrays_in_place(call, 0);
    const Id *given = call->operands;
    if (call->node->operation == OP_COOP_VEC_REDUCE_SUM_ACCUMULATE)
        return emit_into_first(call, WORDS(given[1], given[2], given[0]));
    return emit_into_first(call, WORDS(given[BUFFER], given[OFFSET_IN_BUFFER], given[FIRST], given[SECOND],
                                       given[LAYOUT], given[INTERPRETATION], given[STRIDE]));
}

/* Tensors. */

Id lower_tensor_access_call(BuiltinCall *call)
{
    enum { DATA = 2, MASK = 3 };
    Lowering *lowering = call->lowering;
    Operands operands = {0};
    Access target;
    for (uint32_t i = 0; i < call->count; i++) {
        if (i == DATA && is_load(call)) {
            lower_access(lowering, call->arguments[DATA], &target);
            continue;
        }
        evaluate_argument(call, i, false);
        uint32_t word = i == MASK ? (uint32_t)call->arguments[i]->values[0].natural : call->operands[i];
        if (word)
            add_operand(&operands, word);
    }
    if (!is_load(call))
        return emit_into_first(call, operands.words, operands.count);
    Id type = lower_type(lowering, call->arguments[DATA]->type, TEMPORARY);
    Id data = emit(call->builder, call->row->opcodes[0], type, operands.words, operands.count);
    access_store(lowering, &target, call->arguments[DATA], data);
    return 0;
}
