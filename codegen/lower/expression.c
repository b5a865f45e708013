/* The walk over the tree: sends each node to what lowers it, and lowers assignments and operators. */
#include "codegen/lower/access.h"
#include "codegen/lower/body.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/heap.h"
#include "codegen/lower/inline_spirv.h"
#include "codegen/lower/variable.h"

/* Sema adds conversions and sequences to what the parser has bounded, and a specialization constant leads on to those
   that it is made from. */
enum { MAX_DEPTH = 3 * LIMIT_NESTING };

static const uint16_t assigned_operations[] = {
#define ASSIGNS(operation) [OP_##operation##_ASSIGN - OP_ASSIGN] = OP_##operation
    ASSIGNS(ADD),
    ASSIGNS(SUBTRACT),
    ASSIGNS(MULTIPLY),
    ASSIGNS(VECTOR_TIMES_MATRIX),
    ASSIGNS(VECTOR_TIMES_SCALAR),
    ASSIGNS(MATRIX_TIMES_SCALAR),
    ASSIGNS(MATRIX_TIMES_MATRIX),
    ASSIGNS(DIVIDE),
    ASSIGNS(MOD),
    ASSIGNS(REMAINDER),
    ASSIGNS(AND),
    ASSIGNS(OR),
    ASSIGNS(XOR),
    ASSIGNS(SHIFT_LEFT),
    ASSIGNS(SHIFT_RIGHT),
#undef ASSIGNS
};

void lower_set_location(Lowering *lowering, Location at)
{
    if (!at)
        return;
    lowering->builder->at = at;
    if (UNLIKELY(lowering->state->debug))
        debug_set_position(lowering, at);
}

Marks contraction_marks(const Lowering *lowering, const Node *node)
{
    if (UNLIKELY(lowering->settings->hlsl.ieee_strict))
        return scalar_is_float(node->type->scalar) && operation_is_arithmetic(node->operation) ? MARK_NO_CONTRACTION
                                                                                               : 0;
    bool may_be_precise = lowering->unit->uses_precise || node->operation == OP_FMA; /* HLSL's mad is by itself */
    return may_be_precise && (node->qualifiers->flags & QUAL_PRECISE) ? MARK_NO_CONTRACTION : 0;
}

static inline Marks operation_marks(Lowering *lowering, const Node *node)
{
    Marks marks = operation_precision(node);
    if (UNLIKELY(node->qualifiers->flags || lowering->settings->hlsl.ieee_strict))
        marks |= contraction_marks(lowering, node) | nonuniform_marks(lowering, node->qualifiers->flags);
    return marks;
}

static Id apply_operator(Lowering *lowering, const Node *node, const Node *first, Id left, Id right)
{
    if (node->kind == NODE_LIST)
        lower_set_location(lowering, node->at);
    _Static_assert(TYPE_ARRAY == TYPE_MATRIX + 1, "the numeric kinds come first");
    if (first->type->kind >= TYPE_ARRAY)
        check_piecewise(lowering, first->type);
    Id type = lower_node_type(lowering, node);
    return lower_binary_operator(lowering, node->operation, operation_marks(lowering, node), type, first->type->scalar,
                                 left, right);
}

static NOINLINE Id assign_computed(Lowering *lowering, const Node *node, const Access *target, Id right)
{
    assert(operation_assigns(node->operation) && node->operation != OP_ASSIGN);
    Access source = *target; /* glslang emits the access chain for the load, and again for the store */
    Id left = access_load(lowering, &source, node->left);
    Marks marks = operation_marks(lowering, node) & ~MARK_NONUNIFORM;
    marks |= nonuniform_marks(lowering, target->memory | node->right->qualifiers->flags);
    return lower_binary_operator(lowering, assigned_operations[node->operation - OP_ASSIGN], marks,
                                 lower_node_type(lowering, node), node->type->scalar, left, right);
}

static Id lower_assignment(Lowering *lowering, const Node *node, Access *target)
{
    Id value = lower_value(lowering, node->right);
    lower_set_location(lowering, node->at);
    if (node->operation != OP_ASSIGN)
        value = assign_computed(lowering, node, target, value);
    if (value)
        access_store(lowering, target, node->left, value);
    return value;
}

static bool is_trivial_leaf(const Node *node)
{
    if (node->kind != NODE_SYMBOL)
        return node->kind == NODE_CONSTANT;
    return (BIT(node->qualifiers->storage) &
            (BIT(STORAGE_TEMPORARY) | BIT(STORAGE_GLOBAL) | BIT(STORAGE_PARAMETER_IN) | BIT(STORAGE_PARAMETER_INOUT) |
             BIT(STORAGE_CONST) | BIT(STORAGE_READ_ONLY) | BIT(STORAGE_UNIFORM))) != 0;
}

/* Whether glslang evaluates this right operand of && or || without a branch. */
static bool is_trivial(const Node *node)
{
    Operation operation = node->operation;
    if (node->type->rows > 1 || is_trivial_leaf(node))
        return true;
    if (node->kind == NODE_UNARY)
        return is_trivial_leaf(node->operand) &&
               (operation == OP_LOGICAL_NOT || operation == OP_CONVERT || operation == OP_ANY || operation == OP_ALL);
    if (node->kind != NODE_BINARY || !is_trivial_leaf(node->left) || !is_trivial_leaf(node->right))
        return false;
    return is_comparing_operation(operation) || operation == OP_INDEX_DIRECT || operation == OP_INDEX_MEMBER ||
           operation == OP_LOGICAL_XOR;
}

static bool short_circuits(const Lowering *lowering, const Node *node)
{
    return (node->operation == OP_LOGICAL_AND || node->operation == OP_LOGICAL_OR) && !(node->flags & NODE_EAGER) &&
           !lowering->builder->specializing && !is_trivial(node->right);
}

/* `access` holds the left operand, and then the result. */
static void finish_binary(Lowering *lowering, const Node *node, Access *access)
{
    if (node->kind == NODE_LIST) {
        for (uint32_t at = 1; at < node->list.count; at++)
            lower_access(lowering, node->list.items[at], access);
    } else if (node_is_access(node)) {
        lower_access_step(lowering, node, access);
        if (UNLIKELY(access->heap))
            heap_follow(lowering, node, access);
    } else if (node->operation == OP_COMMA) {
        lower_access(lowering, node->right, access);
    } else if (operation_assigns(node->operation)) {
        access_set_value(access, lower_assignment(lowering, node, access));
    } else {
        Id left = access_load(lowering, access, node->left);
        access_set_value(access, short_circuits(lowering, node) ? lower_short_circuit(lowering, node, left)
                                                                : apply_operator(lowering, node, node->left, left,
                                                                                 lower_value(lowering, node->right)));
    }
}

static NOINLINE Id step_by_one(Lowering *lowering, const Node *node, Access *operand)
{
    Operation operation = node->operation;
    Scalar scalar = node->type->scalar;
    Id before = access_load(lowering, operand, node->operand);
    bool is_whole = is_cooperative_matrix_type(lowering->builder, type_of(lowering->builder, before));
    Scalar of_one = scalar_is_integer(scalar) && !is_whole ? scalar_integer(scalar_bits(scalar), true) : scalar;
    Id one = lower_scalar_constant(lowering, constant_convert(constant_bool(true), of_one));
    Id type = lower_node_type(lowering, node);
    if (is_whole)
        one = composite_constant(lowering->builder, type, &one, 1);
    bool adds = operation == OP_PRE_INCREMENT || operation == OP_POST_INCREMENT;
    Id after = lower_binary_operator(lowering, adds ? OP_ADD : OP_SUBTRACT, operation_marks(lowering, node), type,
                                     scalar, before, one);
    access_store(lowering, operand, node->operand, after);
    return operation == OP_PRE_INCREMENT || operation == OP_PRE_DECREMENT ? after : before;
}

static Id lower_unary(Lowering *lowering, const Node *node, const Node *operand, Access *access)
{
    lower_access(lowering, operand, access);
    if (is_step_operation(node->operation))
        return step_by_one(lowering, node, access);
    if (node->operation == OP_DECLARE)
        return 0;
    Id value = access_load(lowering, access, operand);
    Id type = lower_node_type(lowering, node);
    Marks marks = operation_marks(lowering, node);
    if (node->operation == OP_CONVERT)
        return lower_conversion(lowering, marks, type, node->type->scalar, operand->type->scalar, value);
    return lower_unary_operator(lowering, node->operation, marks, type, operand->type->scalar, value);
}

/* A unary or list node, or a built-in function of any kind. */
static Id lower_operation(Lowering *lowering, const Node *node, Access *scratch)
{
    lower_set_location(lowering, node->at);
    if (is_function_operation(node->operation))
        return lower_function(lowering, node);
    switch (node->operation) {
    case OP_CONSTRUCT:
        return lower_construct(lowering, node);
    case OP_CALL:
        return lower_call(lowering, node);
    case OP_SPIRV_INSTRUCTION:
        return lower_spirv_instruction(lowering, node);
    case OP_ARRAY_LENGTH:
        return lower_array_length(lowering, node);
    default:
        break;
    }
    if (node->kind == NODE_UNARY || node->list.count == 1)
        return lower_unary(lowering, node, node->kind == NODE_UNARY ? node->operand : node->list.items[0], scratch);
    Id left = lower_value(lowering, node->list.items[0]);
    return apply_operator(lowering, node, node->list.items[0], left, lower_value(lowering, node->list.items[1]));
}

/* Nodes lie in the order of the source, but each after its operands, so the processor cannot foresee the walk. In a
   long shader they have left the cache since they were made. */
static inline void prefetch_after(const Node *statement)
{
    enum { LINE = 64, DISTANCE = 2048, LENGTH = 512 };
    UNROLLED for (uintptr_t offset = DISTANCE; offset < DISTANCE + LENGTH; offset += LINE)
        PREFETCH((const void *)((uintptr_t)statement + offset)); /* NOLINT(performance-no-int-to-ptr) */
}

static void lower_sequence(Lowering *lowering, const Node *node, Access *access)
{
    bool is_described = node->operation == OP_SCOPE && lowering->settings->debug_info;
    if (is_described)
        debug_enter_block(lowering, node);
    vector_each (at, &node->list) {
        if (!node->list.items[at])
            continue;
        prefetch_after(node->list.items[at]);
        lower_access(lowering, node->list.items[at], access);
    }
    if (is_described)
        debug_leave_block(lowering);
}

/* No such cast is legal. Legalization makes it a pointer into the counter of the buffer that the operand is. */
static Access counter_access(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    Id buffer = lower_value(lowering, node->operand);
    Id type = pointer_type(builder, SpvStorageClassUniform, lower_node_type(lowering, node));
    return access_of_pointer(emit(builder, SpvOpBitcast, type, &buffer, 1));
}

static void lower_leftmost(Lowering *lowering, const Node *node, Access *access)
{
    if (UNLIKELY(node->kind == NODE_UNARY && node->operation == OP_COUNTER)) {
        *access = counter_access(lowering, node);
        return;
    }
    *access = (Access){.is_value = true};
    switch (node->kind) {
    case NODE_SYMBOL:
        lower_set_location(lowering, node->at);
        lower_symbol_access(lowering, node, access);
        break;
    case NODE_CONSTANT:
        access->base = lower_constant(lowering, node->type, node->values);
        break;
    case NODE_SELECTION:
        lower_selection(lowering, node, access);
        break;
    case NODE_SWITCH:
        lower_switch(lowering, node);
        break;
    case NODE_LOOP:
        lower_loop(lowering, node);
        break;
    case NODE_BRANCH:
        lower_branch(lowering, node);
        break;
    default:
        if (node->operation == OP_SEQUENCE || node->operation == OP_SCOPE || node->operation == OP_NONE ||
            node->operation == OP_COMMA)
            lower_sequence(lowering, node, access);
        else
            access_set_value(access, lower_operation(lowering, node, access));
    }
}

static inline const Node *left_operand(const Node *node)
{
    if (node->kind == NODE_BINARY)
        return is_function_operation(node->operation) ? NULL : node->left;
    return node->kind == NODE_LIST && node->operation == OP_COMMA && node->list.count ? node->list.items[0] : NULL;
}

void lower_access(Lowering *lowering, const Node *node, Access *access)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    uint32_t outer = state->operators.count;
    bool was_specializing = builder->specializing;
    if (UNLIKELY(++state->depth > MAX_DEPTH))
        report_fatal(
            lowering->context, builder->at, "",
            "an expression, with the conversions and specialization constants in it, nests deeper than the limit of %d",
            MAX_DEPTH);
    for (const Node *left; true; node = left) {
        if (UNLIKELY(node->qualifiers->flags & QUAL_SPEC_CONSTANT) && node->operation != OP_COMMA)
            builder->specializing = true;
        left = left_operand(node);
        if (!left)
            break;
        lower_set_location(lowering, node->at);
        if (short_circuits(lowering, node))
            bool_type(builder); /* glslang declares it before the operands */
        vector_push(builder->arena, &state->operators, (PendingOperator){node, builder->specializing});
    }
    lower_leftmost(lowering, node, access);
    while (state->operators.count > outer) {
        PendingOperator pending = vector_pop(&state->operators);
        builder->specializing = pending.is_specializing;
        finish_binary(lowering, pending.node, access);
    }
    builder->specializing = was_specializing;
    state->depth--;
}

/* The commonest expression by far, which needs no Access: a local variable of floats or integers that is declared. */
static inline Id plain_local(const Lowering *lowering, const Node *node)
{
    if (node->kind != NODE_SYMBOL || node->qualifiers->flags || node->type->scalar == SCALAR_BOOL ||
        (node->type->kind != TYPE_SCALAR && node->type->kind != TYPE_VECTOR))
        return 0;
    Id id = lowering->state->symbol_ids[node->symbol->id];
    return lowering->builder->ids.items[id].home == HOME_LOCAL_VARIABLE ? id : 0;
}

Id lower_value(Lowering *lowering, const Node *node)
{
    Id local = plain_local(lowering, node);
    if (local) {
        lower_set_location(lowering, node->at);
        return mark(lowering->builder, emit_load(lowering->builder, local), result_precision(node));
    }
    if (node->kind == NODE_CONSTANT)
        return lower_constant(lowering, node->type, node->values);
    Access access;
    lower_access(lowering, node, &access);
    return node->type->kind == TYPE_VOID ? 0 : access_load(lowering, &access, node);
}

void lower_statement(Lowering *lowering, const Node *node)
{
    Access ignored;
    if (node)
        lower_access(lowering, node, &ignored);
}
