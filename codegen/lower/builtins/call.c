/* Lowers a built-in function by its row of ast/functions.def: evaluates the arguments, and emits the one instruction
   of a regular function or hands an irregular one to its handler. */
#include "codegen/lower/builtins/row.h"

#include <limits.h>

#define CORE(opcode) .opcodes = {opcode, opcode, opcode, opcode}
#define CORE_BY(...) .opcodes = {__VA_ARGS__}
#define EXTENDED(id, ...) .set = SET_##id, .opcodes = {__VA_ARGS__}
#define STD(number) .set = SET_STD, CORE(number)
#define STD_BY(...) .set = SET_STD, CORE_BY(__VA_ARGS__)
#define BY(id) .handler = HANDLER_##id
#define NEEDS(id) .feature = FEATURE_##id
#define POINTERS(mask) .pointers = (mask)
#define WIDENS .widens = true
#define SCOPED(value) .scope = (value)
#define STORES .stores = true
#define COMMITTED .committed = true, POINTERS(ARG0)
#define PAYLOAD(storage) .payload = STORAGE_##storage
#define WITH(flags) .detail = (flags)
#define SAMPLING(flags) .handler = HANDLER_SAMPLE, WITH(flags)
#define PATTERN(mode) (PATTERNED | (mode) << GATHER_MODE_SHIFT)
#define MEMORY_BARRIER(memory, what)                                                                                   \
    .handler = HANDLER_BARRIER, .scope = SpvScope##memory, .detail = ORDERS_##what, CORE(SpvOpMemoryBarrier)
#define CONTROL_BARRIER(memory, what)                                                                                  \
    .handler = HANDLER_BARRIER, .scope = SpvScope##memory, .detail = ORDERS_##what, CORE(SpvOpControlBarrier)
#define GROUP(operation) .has_group = true, .detail = SpvGroupOperation##operation
#define DIRECTION(value) .has_direction = true, .detail = (value)
#define ACROSS_SUBGROUP(operation, real, signed_, unsigned_, logical)                                                  \
    .handler = HANDLER_SUBGROUP, GROUP(operation),                                                                     \
    CORE_BY(SpvOpGroupNonUniform##real, SpvOpGroupNonUniform##signed_, SpvOpGroupNonUniform##unsigned_,                \
            SpvOpGroupNonUniform##logical)
#define GROUP_ADD(operation) ACROSS_SUBGROUP(operation, FAdd, IAdd, IAdd, LogicalOr)
#define GROUP_MUL(operation) ACROSS_SUBGROUP(operation, FMul, IMul, IMul, LogicalAnd)
#define GROUP_MIN(operation) ACROSS_SUBGROUP(operation, FMin, SMin, UMin, LogicalAnd)
#define GROUP_MAX(operation) ACROSS_SUBGROUP(operation, FMax, SMax, UMax, LogicalOr)
#define GROUP_AND(operation) ACROSS_SUBGROUP(operation, BitwiseAnd, BitwiseAnd, BitwiseAnd, LogicalAnd)
#define GROUP_OR(operation) ACROSS_SUBGROUP(operation, BitwiseOr, BitwiseOr, BitwiseOr, LogicalOr)
#define GROUP_XOR(operation) ACROSS_SUBGROUP(operation, BitwiseXor, BitwiseXor, BitwiseXor, LogicalXor)

static const FunctionRow rows[] = {
#define OPERATION(id, name, ...) {__VA_ARGS__},
#include "ast/functions.def"
#undef OPERATION
};

enum { FIRST_FUNCTION = OPERATION_COUNT - sizeof rows / sizeof *rows, MAX_EXTENSION_NAME = 44 };

/* An output argument that is written to a local variable, and stored from there after the call. */
typedef struct StagedOutput {
    struct StagedOutput *next;
    Access access;
    const Node *node;
    Id variable;
} StagedOutput;

void require_row_feature(Builder *builder, Feature feature)
{
    static const struct {
        uint16_t capabilities[2];
        char extension[MAX_EXTENSION_NAME];
    } features[] = {
#define FEATURE(id, first, second, extension) [FEATURE_##id] = {{first, second}, extension},
#include "codegen/lower/builtins/features.def"
#undef FEATURE
    };
    for (uint32_t i = 0; i < 2 && features[feature].capabilities[i]; i++)
        require_capability(builder, features[feature].capabilities[i]);
    if (features[feature].extension[0])
        require_extension(builder, features[feature].extension);
}

SpvOp opcode_for(const FunctionRow *row, Scalar scalar)
{
    if (scalar_is_integer(scalar))
        return row->opcodes[scalar_is_signed(scalar) ? 1 : 2];
    return row->opcodes[scalar == SCALAR_BOOL ? 3 : 0];
}

Id result_shape(BuiltinCall *call, Scalar scalar)
{
    const Type *type = call->node->type;
    if (type->kind == TYPE_MATRIX)
        type = type_scalar_or_vector(scalar, type->rows);
    return lower_type(call->lowering, type_with_scalar(call->builder->arena, type, scalar), TEMPORARY);
}

/* Arguments. */

/* No pointer names a swizzle. glslang stores any other output with no memory operands, which will not do for memory
   that needs an alignment or a scope. */
static bool needs_stand_in(const BuiltinCall *call, const Access *access, uint32_t index)
{
    Handler handler = call->row->handler;
    if (!access_has_pointer(access))
        return !access->is_value;
    bool is_output = handler == HANDLER_SPLIT || handler == HANDLER_SAMPLE || handler == HANDLER_IMAGE_READ ||
                     handler == HANDLER_SATURATED_CONVERT || (call->row->stores && index + 1 == call->count);
    return is_output && (access->alignment || memory_access_mask(call->lowering, call->memory));
}

static Id stand_in_for(BuiltinCall *call, const Access *access, const Node *argument)
{
    StagedOutput *output = arena_new(call->builder->arena, StagedOutput);
    output->access = *access;
    output->node = argument;
    Id type = lower_type(call->lowering, argument->type, TEMPORARY);
    output->variable = emit_variable(call->builder, SpvStorageClassFunction, type, "swizzleTemp", 0);
    StagedOutput **end = &call->outputs;
    while (*end)
        end = &(*end)->next;
    *end = output;
    return output->variable;
}

/* For these glslang leaves an argument's load at the argument's own line. */
static bool is_on_image(Operation operation)
{
    _Static_assert(OP_IMAGE_SIZE < OP_IMAGE_ATOMIC_STORE && OP_IMAGE_ATOMIC_STORE < OP_TEXTURE_QUERY_LOD &&
                       OP_TEXTURE_QUERY_LOD < OP_SPARSE_TEXELS_RESIDENT,
                   "images come first, and then textures");
    return operation >= OP_IMAGE_SIZE && operation <= OP_SPARSE_TEXELS_RESIDENT;
}

void evaluate_argument(BuiltinCall *call, uint32_t index, bool as_pointer)
{
    Lowering *lowering = call->lowering;
    const Node *argument = call->arguments[index];
    Access access;
    lower_access(lowering, argument, &access);
    if (!as_pointer) {
        if (!is_on_image(call->node->operation))
            lower_set_location(lowering, call->node->at);
        call->operands[index] = access_load(lowering, &access, argument);
        return;
    }
    call->memory = access.memory | memory_of(argument);
    if (!needs_stand_in(call, &access, index)) {
        Id pointer = access_pointer(lowering, &access);
        call->operands[index] = mark(call->builder, pointer, nonuniform_marks(lowering, access.memory));
    } else {
        call->operands[index] = stand_in_for(call, &access, argument);
    }
}

/* glslang makes the location's constant too, although the instruction takes the variable. */
static void evaluate_payload(BuiltinCall *call, uint32_t index)
{
    Lowering *lowering = call->lowering;
    const Node *argument = call->arguments[index];
    if (argument->kind != NODE_CONSTANT) {
        evaluate_argument(call, index, true);
        return;
    }
    lower_value(lowering, argument);

    const Node *variable = ray_data_find(call->builder->arena, &function_state(lowering)->ray_data, lowering->unit,
                                         call->row->payload, (uint32_t)argument->values[0].integer);
    if (!variable)
        report_fatal(lowering->context, argument->at, "",
                     "no variable of this stage has the location that the call names");
    Access access;
    lower_access(lowering, variable, &access);
    call->operands[index] = access_pointer(lowering, &access);
}

static uint32_t payload_index(const BuiltinCall *call)
{
    enum { ATTRIBUTE_OF_QUERY = 3 };
    return call->node->operation == OP_HIT_OBJECT_RECORD_FROM_QUERY_EXT ? ATTRIBUTE_OF_QUERY : call->count - 1;
}

void evaluate_arguments(BuiltinCall *call, uint32_t pointers)
{
    for (uint32_t i = 0; i < call->count; i++, pointers >>= 1) {
        if (call->row->payload && i == payload_index(call))
            evaluate_payload(call, i);
        else
            evaluate_argument(call, i, pointers & 1);
        if (call->row->committed && i == 1)
            call->operands[1] = int_constant(call->builder, call->arguments[1]->values[0].natural != 0);
    }
    lower_set_location(call->lowering, call->node->at);
}

/* Regular functions. */

static Id instruction_set(BuiltinCall *call)
{
    static const char names[][MAX_EXTENSION_NAME] = {
        [SET_DEBUG_PRINTF] = "NonSemantic.DebugPrintf",
        [SET_DEBUG_BREAK] = "NonSemantic.DebugBreak",
        [SET_AMD_BALLOT] = "SPV_AMD_shader_ballot",
        [SET_AMD_GCN] = "SPV_AMD_gcn_shader",
        [SET_AMD_TRINARY] = "SPV_AMD_shader_trinary_minmax",
        [SET_AMD_VERTEX] = "SPV_AMD_shader_explicit_vertex_parameter",
    };
    InstructionSet set = call->row->set;
    if (set == SET_STD)
        return call->lowering->glsl_std;
    /* glslang declares no extension for AMD's other sets, and the validator asks for none. */
    if (set == SET_DEBUG_PRINTF || set == SET_DEBUG_BREAK)
        require_extension(call->builder, "SPV_KHR_non_semantic_info");
    else if (set == SET_AMD_VERTEX)
        require_extension(call->builder, names[set]);
    return import_set(call->builder, names[set]);
}

/* --nan-clamp asks for the forms that prefer a number to a NaN. */
static uint32_t nan_aware(uint32_t number)
{
    if (number == GLSLstd450FMin)
        return GLSLstd450NMin;
    if (number == GLSLstd450FMax)
        return GLSLstd450NMax;
    return number == GLSLstd450FClamp ? GLSLstd450NClamp : number;
}

Id emit_row(BuiltinCall *call, Scalar scalar)
{
    Builder *builder = call->builder;
    uint32_t opcode = opcode_for(call->row, scalar);
    if (call->row->set != SET_CORE) {
        if (call->lowering->settings->nan_clamp && call->row->set == SET_STD)
            opcode = nan_aware(opcode);
        Id set = instruction_set(call);
        return emit_extended(builder, call->type, set, opcode, call->operands, call->count);
    }
    if (opcode_of(builder, call->type) != SpvOpTypeVoid)
        return emit(builder, opcode, call->type, call->operands, call->count);
    emit_effect(builder, opcode, call->operands, call->count);
    return 0;
}

static void widen_operands(BuiltinCall *call)
{
    Builder *builder = call->builder;
    Id vector = 0;
    for (uint32_t i = 0; i < call->count && !vector; i++)
        if (!is_scalar_value(builder, call->operands[i]))
            vector = call->operands[i];
    for (uint32_t i = 0; vector && i < call->count; i++)
        emit_matching_sizes(builder, operation_precision(call->node), &vector, &call->operands[i]);
}

static bool stores_result(const BuiltinCall *call)
{
    return call->row->stores && call->node->type->kind == TYPE_VOID;
}

static Id store_result(BuiltinCall *call)
{
    const Node *target = call->arguments[--call->count];
    Id pointer = call->operands[call->count];
    SpvStorageClass storage = storage_class_of(call->builder, pointer);
    bool has_layout = storage != SpvStorageClassFunction && storage != SpvStorageClassPrivate;
    call->type =
        has_layout ? lower_type(call->lowering, target->type, TEMPORARY) : pointee_type(call->builder, pointer);
    Id value = emit_row(call, SCALAR_NONE);
    Access access = access_of_pointer(pointer);
    access_store(call->lowering, &access, target, value);
    return 0;
}

Id lower_plain_call(BuiltinCall *call)
{
    const FunctionRow *row = call->row;
    if (stores_result(call))
        return store_result(call);
    if (row->widens)
        widen_operands(call);
    if (row->scope)
        call->operands[call->count++] = uint_constant(call->builder, row->scope);
    const Node *first = row->scope || !call->count ? call->node : call->arguments[0];
    Id result = emit_row(call, first->type->scalar);
    if (!result || call->node->type->kind == TYPE_VOID)
        return 0;
    Marks marks = operation_precision(call->node) | contraction_marks(call->lowering, call->node);
    if (call->node->kind == NODE_UNARY)
        marks |= nonuniform_marks(call->lowering, call->node->qualifiers->flags);
    return mark(call->builder, result, marks);
}

/* Such functions are visible only when nothing is lowered. */
Id lower_nothing_call(BuiltinCall *call)
{
    report_fatal(call->lowering->context, call->node->at, "", "this built-in function has no form in SPIR-V");
}

/* HLSL applies to matrices the functions that SPIR-V has only for vectors. */
static bool works_by_column(const BuiltinCall *call)
{
    Operation operation = call->node->operation;
    return call->node->type->kind == TYPE_MATRIX && call->arguments[0]->type->kind == TYPE_MATRIX &&
           operation != OP_TRANSPOSE && operation != OP_INVERSE && !call->row->pointers;
}

static Id lower_by_column(BuiltinCall *call, Id (*handler)(BuiltinCall *))
{
    Builder *builder = call->builder;
    Id columns[MAX_COMPONENTS];
    Id *operands = arena_array(builder->arena, Id, call->count + OPERAND_ROOM);
    for (uint32_t column = 0; column < call->node->type->columns; column++) {
        BuiltinCall part = *call;
        part.operands = operands;
        part.type = part_type(builder, call->type, 0);
        for (uint32_t i = 0; i < call->count; i++) {
            Id whole = call->operands[i];
            operands[i] = whole;
            if (call->arguments[i]->type->kind == TYPE_MATRIX)
                operands[i] = emit_extract(builder, part_type(builder, type_of(builder, whole), 0), whole, column);
        }
        columns[column] = handler(&part);
    }
    return emit_composite(builder, call->type, columns, call->node->type->columns);
}

static uint32_t pointer_arguments(const FunctionRow *row)
{
    return row->handler == HANDLER_ATOMIC ? ARG0 : row->pointers;
}

static const FunctionRow *row_of(const Node *node)
{
    assert((int)node->operation >= FIRST_FUNCTION);
    return &rows[node->operation - FIRST_FUNCTION];
}

bool function_writes_operand(const Node *node, uint32_t index)
{
    const FunctionRow *row = row_of(node);
    bool is_output_last = (row->stores && node->type->kind == TYPE_VOID) || row->payload;
    if (row->handler == HANDLER_SAMPLE || row->handler == HANDLER_IMAGE_READ)
        return row->detail & (SPARSE | FOOTPRINT);
    if (row->handler >= FIRST_WRITING_HANDLER || (is_output_last && index + 1 == node->list.count))
        return true;
    return index < CHAR_BIT && ((pointer_arguments(row) >> index) & 1);
}

/* Ray flags follow the acceleration structure. One of them needs a capability, even where it is only a number. */
static void require_ray_flags(const BuiltinCall *call)
{
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *flags = call->arguments[i];
        bool are_known =
            call->arguments[i - 1]->type->kind == TYPE_ACCELERATION_STRUCTURE && flags->kind == NODE_CONSTANT;
        if (are_known && flags->type->scalar == SCALAR_UINT &&
            (flags->values[0].natural & SpvRayFlagsForceOpacityMicromap2StateEXTMask))
            require_row_feature(call->builder, FEATURE_OPACITY_MICROMAP);
    }
}

static Id dispatch(BuiltinCall *call)
{
#define HANDLER_FUNCTION(id, name) lower_##name##_call,
    static Id (*const handlers[])(BuiltinCall *) = {VALUE_HANDLERS(HANDLER_FUNCTION) NODE_HANDLERS(HANDLER_FUNCTION)};
#undef HANDLER_FUNCTION
    const FunctionRow *row = call->row;
    if (row->handler >= FIRST_NODE_HANDLER)
        return handlers[row->handler](call);
    uint32_t pointers = pointer_arguments(row);
    evaluate_arguments(call, stores_result(call) ? pointers | 1U << (call->count - 1) : pointers);
    call->type = lower_node_type(call->lowering, call->node);
    return works_by_column(call) ? lower_by_column(call, handlers[row->handler]) : handlers[row->handler](call);
}

Id lower_function(Lowering *lowering, const Node *node)
{
    enum { USUAL_COUNT = 8 };
    Id usual_operands[USUAL_COUNT + OPERAND_ROOM];
    BuiltinCall call = {
        .lowering = lowering,
        .builder = lowering->builder,
        .node = node,
        .row = row_of(node),
        .arguments = node->kind == NODE_LIST ? node->list.items : &node->operand,
        .count = node->kind == NODE_LIST ? node->list.count : 1,
        .operands = usual_operands,
    };
    Node *pair[2];
    if (node->kind == NODE_BINARY) {
        pair[0] = node->left;
        pair[1] = node->right;
        call.arguments = pair;
        call.count = 2;
    }
    if (call.count > USUAL_COUNT)
        call.operands = arena_array(call.builder->arena, Id, call.count + OPERAND_ROOM);
    if (call.row->feature)
        require_row_feature(call.builder, call.row->feature);
    if (call.row->payload || node->operation == OP_RAY_QUERY_INITIALIZE)
        require_ray_flags(&call);
    Id result = dispatch(&call);
    for (StagedOutput *output = call.outputs; output; output = output->next)
        access_store(lowering, &output->access, output->node, emit_load(call.builder, output->variable));
    return result;
}
