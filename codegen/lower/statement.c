/* Control flow: selections, switches, loops and jumps. */
#include "codegen/lower/access.h"
#include "codegen/lower/body.h"
#include "codegen/lower/debug/debug.h"
#include "codegen/lower/variable.h"

enum { MAX_CONTROL_DEPTH = 1023 };

/* Counts the constructs that are open. */
static void enter_construct(Lowering *lowering)
{
    if (++lowering->state->control_depth > MAX_CONTROL_DEPTH)
        builder_refuse(lowering->builder, "nested branches and loops", MAX_CONTROL_DEPTH);
}

static uint32_t selection_control(const Node *node)
{
    if (node->flags & NODE_FLATTEN)
        return SpvSelectionControlFlattenMask;
    return node->flags & NODE_DONT_FLATTEN ? SpvSelectionControlDontFlattenMask : SpvSelectionControlMaskNone;
}

Id lower_short_circuit(Lowering *lowering, const Node *node, Id left)
{
    Builder *builder = lowering->builder;
    Id boolean = bool_type(builder);
    Id condition = node->operation == OP_LOGICAL_OR ? emit(builder, SpvOpLogicalNot, boolean, &left, 1) : left;
    enter_construct(lowering);
    Selection selection = selection_begin(builder, condition, SpvSelectionControlMaskNone);
    Id right = lower_value(lowering, node->right);
    Id right_label = block_label(builder, builder->block);
    selection_end(builder, &selection);
    lowering->state->control_depth--;
    return emit_unplaced(builder, SpvOpPhi, boolean,
                         WORDS(left, block_label(builder, selection.header), right, right_label));
}

/* Whether OpSelect cannot take the type. */
static bool resists_select(const Type *type)
{
    _Static_assert(TYPE_COOPERATIVE_MATRIX == TYPE_FUNCTION + 1, "the cooperative, tensor and inline types come last");
    return type_is_opaque(type) || (type->kind >= TYPE_COOPERATIVE_MATRIX && type->kind != TYPE_LONG_VECTOR);
}

static bool fits_select(const Lowering *lowering, const Type *type)
{
    if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR || type->kind == TYPE_REFERENCE)
        return true;
    return type->kind != TYPE_VOID && lowering->builder->version >= SPIRV_1_4 && !type_contains(type, resists_select);
}

static bool is_cheap(const Node *node)
{
    return node->kind == NODE_SYMBOL || qualifiers_constant(node->qualifiers);
}

static bool evaluates_both(const Lowering *lowering, const Node *node)
{
    if (!node->then || !node->otherwise || node->type->kind == TYPE_VOID)
        return false;
    return (node->flags & NODE_EAGER) || lowering->builder->specializing ||
           (fits_select(lowering, node->type) && is_cheap(node->then) && is_cheap(node->otherwise));
}

static void store_result(Lowering *lowering, const Node *node, Id variable, Id value)
{
    Access target = access_of_pointer(variable);
    access_store(lowering, &target, node, value);
}

static NOINLINE void select_between(Lowering *lowering, const Node *node, Id condition, Access *access)
{
    Builder *builder = lowering->builder;
    Id type = lower_node_type(lowering, node);
    Id chosen = lower_value(lowering, node->then);
    Id other = lower_value(lowering, node->otherwise);
    lower_set_location(lowering, node->at);
    if (fits_select(lowering, node->type) || builder->specializing) {
        if (builder->version < SPIRV_1_4 && node->type->kind == TYPE_VECTOR && is_scalar_value(builder, condition))
            condition = emit_smear(builder, 0, condition, with_component_type(builder, type, bool_type(builder)));
        chosen = convert_layout(lowering, chosen, type);
        other = convert_layout(lowering, other, type);
        access_set_value(access, emit(builder, SpvOpSelect, type, WORDS(condition, chosen, other)));
        return;
    }
    Id result = lower_temporary(lowering, result_precision(node), type, NULL, 0);
    Selection selection = selection_begin(builder, condition, selection_control(node));
    store_result(lowering, node, result, chosen);
    selection_else(builder, &selection);
    store_result(lowering, node, result, other);
    selection_end(builder, &selection);
    *access = access_of_pointer(result);
}

static void finish_side(Lowering *lowering, const PendingSelection *pending, const Node *side, Access *access)
{
    if (side && pending->result)
        store_result(lowering, pending->node, pending->result, access_load(lowering, access, side));
}

/* Lowers all of a selection but its `otherwise`, which it returns. It leaves a selection pending if it has branched. */
static const Node *begin_selection(Lowering *lowering, const Node *node, Access *access)
{
    Builder *builder = lowering->builder;
    Id condition = lower_value(lowering, node->condition);
    if (evaluates_both(lowering, node)) {
        select_between(lowering, node, condition, access);
        return NULL;
    }
    PendingSelection pending = {.node = node};
    if (node->type->kind != TYPE_VOID)
        pending.result = lower_temporary(lowering, result_precision(node), lower_node_type(lowering, node), NULL, 0);
    enter_construct(lowering);
    pending.selection = selection_begin(builder, condition, selection_control(node));
    if (node->then)
        lower_access(lowering, node->then, access);
    finish_side(lowering, &pending, node->then, access);
    if (node->otherwise)
        selection_else(builder, &pending.selection);
    vector_push(builder->arena, &lowering->state->selections, pending);
    return node->otherwise;
}

void lower_selection(Lowering *lowering, const Node *node, Access *access)
{
    LoweringState *state = lowering->state;
    uint32_t outer = state->selections.count;
    do
        node = begin_selection(lowering, node, access);
    while (node && node->kind == NODE_SELECTION && !(node->qualifiers->flags & QUAL_SPEC_CONSTANT));
    if (node)
        lower_access(lowering, node, access);
    while (state->selections.count > outer) {
        PendingSelection pending = vector_pop(&state->selections);
        finish_side(lowering, &pending, pending.node->otherwise, access);
        selection_end(lowering->builder, &pending.selection);
        state->control_depth--;
        *access = access_of_pointer(pending.result);
    }
}

static bool is_label(const Node *node)
{
    return node->kind == NODE_BRANCH && (node->operation == OP_CASE || node->operation == OP_DEFAULT);
}

static void push_case(Builder *builder, Words *cases, Id selector, const Node *label, BlockIndex target)
{
    uint64_t value = label->operand->values[0].natural;
    vector_push(builder->arena, cases, (uint32_t)value);
    if (scalar_width(builder, type_of(builder, selector)) > 32)
        vector_push(builder->arena, cases, value >> 32);
    vector_push(builder->arena, cases, target);
}

/* Makes a block for each run of statements, and for labels that have none after them; these are consecutive, and the
   merge block, which is returned, follows them. */
static NOINLINE BlockIndex begin_switch(Lowering *lowering, const Node *node, const Nodes *items, Id selector)
{
    Builder *builder = lowering->builder;
    Words cases = {0};
    BlockIndex fallback = 0;
    BlockIndex segment = 0;
    vector_each (at, items) {
        const Node *item = items->items[at];
        if (!segment)
            segment = block_new(builder);
        if (!is_label(item))
            segment = 0;
        else if (item->operation == OP_CASE)
            push_case(builder, &cases, selector, item, segment);
        else
            fallback = segment;
    }
    BlockIndex merge = block_new(builder);
    emit_switch(builder, selector, selection_control(node), merge, fallback ? fallback : merge, &cases);
    return merge;
}

/* glslang ends the last run with a `break` that the source does not have, and so uses up a block. */
static void break_implicitly(Builder *builder, BlockIndex merge)
{
    emit_branch(builder, merge);
    block_enter(builder, block_new(builder));
}

void lower_switch(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    const Nodes *items = node->then ? &node->then->list : &(Nodes){0};
    Id selector = lower_value(lowering, node->condition);
    BlockIndex first = builder->blocks.count;
    BlockIndex segment = first;
    BlockIndex outer_break = state->break_target;
    BlockIndex merge = state->break_target = begin_switch(lowering, node, items, selector);
    enter_construct(lowering);
    vector_each (at, items) {
        const Node *item = items->items[at];
        if (is_label(item) && at + 1 < items->count)
            continue;
        if (segment != first)
            emit_branch(builder, segment);
        block_enter(builder, segment++);
        if (is_label(item))
            break_implicitly(builder, merge);
        else
            lower_statement(lowering, item);
    }
    if (segment != first)
        break_implicitly(builder, merge);
    block_enter(builder, merge);
    state->control_depth--;
    state->break_target = outer_break;
}

static NOINLINE void begin_loop(Builder *builder, const Loop *loop, BlockIndex merge, BlockIndex continue_target)
{
    static const struct {
        uint32_t mask;
        uint32_t since;
        bool has_value;
    } controls[LOOP_HINT_COUNT] = {
        [LOOP_UNROLL] = {SpvLoopControlUnrollMask, SPIRV_1_0, false},
        [LOOP_DONT_UNROLL] = {SpvLoopControlDontUnrollMask, SPIRV_1_0, false},
        [LOOP_DEPENDENCY_INFINITE] = {SpvLoopControlDependencyInfiniteMask, SPIRV_1_0, false},
        [LOOP_DEPENDENCY_LENGTH] = {SpvLoopControlDependencyLengthMask, SPIRV_1_0, true},
        [LOOP_MIN_ITERATIONS] = {SpvLoopControlMinIterationsMask, SPIRV_1_4, true},
        [LOOP_MAX_ITERATIONS] = {SpvLoopControlMaxIterationsMask, SPIRV_1_4, true},
        [LOOP_ITERATION_MULTIPLE] = {SpvLoopControlIterationMultipleMask, SPIRV_1_4, true},
        [LOOP_PEEL_COUNT] = {SpvLoopControlPeelCountMask, SPIRV_1_4, true},
        [LOOP_PARTIAL_COUNT] = {SpvLoopControlPartialCountMask, SPIRV_1_4, true},
        [LOOP_WAIT_QUEUES] = {SpvLoopControlMultipleWaitQueuesQCOMMask, SPIRV_1_0, true},
    };
    uint32_t operands[1 + LOOP_HINT_COUNT] = {0};
    uint32_t count = 1;
    for (LoopHint hint = 0; hint < LOOP_HINT_COUNT; hint++) {
        if (!((loop->hints >> hint) & 1) || builder->version < controls[hint].since)
            continue;
        operands[0] |= controls[hint].mask;
        if (controls[hint].has_value)
            operands[count++] = loop->hint_values[hint];
    }
    if (loop->hints & BIT(LOOP_WAIT_QUEUES))
        require_feature(builder, SpvCapabilityMultipleWaitQueuesQCOM, "SPV_QCOM_multiple_wait_queues");
    emit_loop_merge(builder, merge, continue_target, operands, count);
}

void lower_loop(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    LoweringState *state = lowering->state;
    const Loop *loop = node->loop;
    BlockIndex outer_break = state->break_target;
    BlockIndex outer_continue = state->continue_target;
    BlockIndex head = block_new(builder);
    BlockIndex body = block_new(builder);
    BlockIndex merge = state->break_target = block_new(builder);
    state->continue_target = block_new(builder);
    enter_construct(lowering);
    emit_branch(builder, head);
    block_enter(builder, head);
    lower_set_location(lowering, node->at);
    begin_loop(builder, loop, merge, state->continue_target);
    if (loop->tests_first && loop->test) {
        BlockIndex test = block_new(builder);
        emit_branch(builder, test);
        block_enter(builder, test);
        emit_conditional_branch(builder, lower_value(lowering, loop->test), body, merge);
    } else {
        emit_branch(builder, body);
    }
    block_enter(builder, body);
    lower_statement(lowering, loop->body);
    emit_branch(builder, state->continue_target);
    block_enter(builder, state->continue_target);
    lower_statement(lowering, loop->step);
    if (!loop->tests_first && loop->test)
        emit_conditional_branch(builder, lower_value(lowering, loop->test), head, merge);
    else
        emit_branch(builder, head);
    block_enter(builder, merge);
    state->control_depth--;
    state->break_target = outer_break;
    state->continue_target = outer_continue;
}

static void lower_return(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    Id type = builder->routine->result_type;
    Id value = node->operand ? lower_value(lowering, node->operand) : 0;
    if (!value || opcode_of(builder, type) == SpvOpTypeVoid) {
        emit_terminator(builder, SpvOpReturn, NULL, 0);
        return;
    }
    Marks precision = precision_marks(lowering->state->current->function->result_qualifiers->precision);
    if (type_of(builder, value) != type || result_precision(node->operand) != precision) {
        Id copy = lower_temporary(lowering, precision, type, NULL, 0);
        store_result(lowering, node->operand, copy, value);
        value = mark(builder, emit_load(builder, copy), precision);
    }
    emit_terminator(builder, SpvOpReturnValue, &value, 1);
}

static void lower_demote(Builder *builder)
{
    emit_effect(builder, SpvOpDemoteToHelperInvocation, NULL, 0);
    require_capability(builder, SpvCapabilityDemoteToHelperInvocation);
}

static void lower_discard(Lowering *lowering)
{
    Builder *builder = lowering->builder;
    const char *extension = "SPV_EXT_demote_to_helper_invocation";
    bool is_hlsl = lowering_is_hlsl(lowering);
    if (builder->version >= SPIRV_1_6 && !is_hlsl && lowering->settings->discard_is_terminate) {
        emit_terminator(builder, SpvOpTerminateInvocation, NULL, 0);
    } else if (builder->version >= SPIRV_1_6 || settings_name_extension(lowering->settings, extension)) {
        lower_demote(builder);
        require_extension_before(builder, extension, SPIRV_1_6);
    } else {
        /* HLSL's critical section is the whole shader, whose end a killed invocation never reaches. */
        if (is_hlsl && mode_has(&lowering->entry->modes, MODE_INTERLOCK))
            emit_effect(builder, SpvOpEndInvocationInterlockEXT, NULL, 0);
        emit_terminator(builder, SpvOpKill, NULL, 0);
    }
}

void lower_branch(Lowering *lowering, const Node *node)
{
    Builder *builder = lowering->builder;
    lower_set_location(lowering, node->at);
    switch (node->operation) {
    case OP_RETURN:
        lower_return(lowering, node);
        break;
    case OP_BREAK:
        emit_jump(builder, lowering->state->break_target);
        break;
    case OP_CONTINUE:
        emit_jump(builder, lowering->state->continue_target);
        break;
    case OP_KILL:
        lower_discard(lowering);
        break;
    case OP_DEMOTE:
        lower_demote(builder);
        require_extension(builder, "SPV_EXT_demote_to_helper_invocation");
        break;
    case OP_TERMINATE_INVOCATION:
        require_extension(builder, "SPV_KHR_terminate_invocation");
        emit_terminator(builder, SpvOpTerminateInvocation, NULL, 0);
        break;
    case OP_TERMINATE_RAY:
        emit_terminator(builder, SpvOpTerminateRayKHR, NULL, 0);
        break;
    case OP_IGNORE_INTERSECTION:
        emit_terminator(builder, SpvOpIgnoreIntersectionKHR, NULL, 0);
        break;
    default:
        report_error(lowering->context, node->at, "case", "a label must stand directly in its switch");
    }
}
