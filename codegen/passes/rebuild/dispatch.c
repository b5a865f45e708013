/* Where a resource's variable or a texel offset is still chosen at run time, the instruction that uses it becomes a
   switch, with a copy for each constant that it can be. */
#include "codegen/passes/rebuild/rebuild.h"

enum { MOST_CHOICES = 8, LIMIT_CASES = 1024, BITS_OF_OFFSET = 10 };

typedef struct IrChoice {
    IrValue *selector; /* in the source */
    Words constants;
} IrChoice;

typedef struct IrDispatch {
    const IrValue *source;
    IrChoice choices[MOST_CHOICES];
    uint32_t count;
    IrCell *result;
} IrDispatch;

static bool is_unbound(const IrValue *value)
{
    return value->block && (value->flags & IR_UNBOUND);
}

static bool has_unbound_operand(const Ir *ir, const IrValue *value)
{
    for (uint32_t index = 0; index < value->count; index++)
        if (ir_is_id(value->literals, index) && is_unbound(ir_operand(ir, value, index)))
            return true;
    return false;
}

static bool needs_constant_offset(const IrValue *value)
{
    return value->opcode != SpvOpImageFetch && value->opcode != SpvOpImageSparseFetch &&
           variable_offset_position(value->opcode, ir_operands(value, 0));
}

/* Pointers and images cannot pass through a phi, so they are made again in each case. */
void dispatch_prepare(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    choices_prepare(rebuild);
    vector_each (index, &rebuild->order) {
        ir_each_value(value, rebuild->order.items[index])
        {
            bool is_derived = ir_type_is(ir, value->type, IR_IS_RESOURCE) ||
                              (ir_pointee(ir, value) && !ir_type_is(ir, value->type, IR_DATA));
            bool uses_unbound = value->opcode == IR_OP_RESOURCE || has_unbound_operand(ir, value);
            if (uses_unbound && is_derived)
                value->flags |= IR_UNBOUND | IR_REMADE;
            else if (uses_unbound || needs_constant_offset(value))
                value->flags |= IR_DISPATCHED;
        }
    }
}

static bool is_chosen(Rebuild *rebuild, const IrDispatch *dispatch, const IrValue *selector)
{
    for (uint32_t index = 0; index < dispatch->count; index++)
        if (dispatch->choices[index].selector == selector)
            return true;
    return dispatch->count == MOST_CHOICES || !selector->block ||
           ir_is_constant(ir_value(rebuild->ir, rebuild_lookup(rebuild, selector->id)));
}

static void find_resources(Rebuild *rebuild, IrDispatch *dispatch, const IrValue *user)
{
    Ir *ir = rebuild->ir;
    if (user->opcode == IR_OP_RESOURCE && !is_chosen(rebuild, dispatch, ir_operand(ir, user, 0)))
        dispatch->choices[dispatch->count++] = (IrChoice){ir_operand(ir, user, 0), choices_of_resource(rebuild, user)};
    for (uint32_t index = 0; index < user->count; index++)
        if (ir_is_id(user->literals, index) && is_unbound(ir_operand(ir, user, index)))
            find_resources(rebuild, dispatch, ir_operand(ir, user, index));
}

/* An integer that tells the values of a selector apart. */
static Id key_of(Rebuild *rebuild, Id value)
{
    Ir *ir = rebuild->ir;
    IrBuilder *builder = &rebuild->builder;
    Id type = ir_type_of(ir, value);
    uint32_t count = ir_lane_count(ir, type);
    Id scalar = ir_scalar_type(ir, type)->id;
    Id key = count > 1 ? ir_extract(builder, value, 0) : value;
    for (uint32_t lane = 1; lane < count; lane++) {
        Id scale = ir_splat(ir, scalar, BIT(BITS_OF_OFFSET));
        Id scaled = ir_op(builder, SpvOpIMul, scalar, IR_LIST(key, scale));
        key = ir_op(builder, SpvOpIAdd, scalar, IR_LIST(scaled, ir_extract(builder, value, lane)));
    }
    return key;
}

static void emit_choices(Rebuild *rebuild, IrDispatch *dispatch, uint32_t first);

static void emit_case(Rebuild *rebuild, IrDispatch *dispatch, uint32_t first, Id constant)
{
    IrValue *selector = dispatch->choices[first].selector;
    IrValue saved = *selector;
    selector->flags &= ~IR_CARRIED;
    selector->image = constant;
    emit_choices(rebuild, dispatch, first + 1);
    selector->flags = saved.flags;
    selector->image = saved.image;
}

/* The first constant is the default. */
static IrBlock *end_with_switch(Rebuild *rebuild, const IrChoice *choice)
{
    Ir *ir = rebuild->ir;
    uint32_t count = choice->constants.count;
    uint32_t *operands = arena_array(ir->scratch, uint32_t, 2 * count);
    operands[0] = key_of(rebuild, rebuild_lookup(rebuild, choice->selector->id));
    for (uint32_t index = 1; index < count; index++) {
        operands[2 * index - 1] = ir_value(ir, key_of(rebuild, choice->constants.items[index]))->operands[0];
        operands[2 * index] = index;
    }
    rebuild_leave_header(rebuild);
    return rebuild_end_block(rebuild,
                             ir_new_value(ir, &(IrDraft){SpvOpSwitch, 0, {operands, 2 * count - 1}, IR_IDS(1)}), count);
}

static void emit_choices(Rebuild *rebuild, IrDispatch *dispatch, uint32_t first)
{
    if (first == dispatch->count) {
        Id made = rebuild_translate(rebuild, dispatch->source);
        if (dispatch->result->kind == CELL_VALUE)
            cell_set(rebuild, dispatch->result, made);
        return;
    }
    const Words *constants = &dispatch->choices[first].constants;
    if (constants->count < 2) {
        if (constants->count)
            emit_case(rebuild, dispatch, first, constants->items[0]);
        else
            emit_choices(rebuild, dispatch, first + 1);
        return;
    }
    IrBlock *header = end_with_switch(rebuild, &dispatch->choices[first]);
    IrLabel merge = {0};
    construct_open(rebuild, SCOPE_SWITCH, header, &merge);
    const IrWrite *state = rebuild->state;
    vector_each (index, constants) {
        cells_restore(rebuild, state);
        rebuild_start_block(rebuild, header, index);
        emit_case(rebuild, dispatch, first, constants->items[index]);
        label_jump(rebuild, &merge);
    }
    label_arrive(rebuild, &merge);
}

Id dispatch_translate(Rebuild *rebuild, const IrValue *source)
{
    Ir *ir = rebuild->ir;
    IrDispatch dispatch = {source, .result = arena_new(ir->scratch, IrCell)};
    find_resources(rebuild, &dispatch, source);
    IrValue *offset = needs_constant_offset(source)
                          ? ir_operand(ir, source, variable_offset_position(source->opcode, ir_operands(source, 0)))
                          : NULL;
    if (offset && !is_chosen(rebuild, &dispatch, offset))
        dispatch.choices[dispatch.count++] = (IrChoice){offset, choices_of_number(rebuild, offset->id)};
    uint64_t cases = 1;
    for (uint32_t index = 0; index < dispatch.count; index++) {
        cases *= MAX(dispatch.choices[index].constants.count, 1);
        if (cases > LIMIT_CASES)
            report_fatal(ir->context, ir_location(ir, source->origin), "",
                         "the resources or offsets here can be combined in more than the limit of %d ways",
                         LIMIT_CASES);
    }
    if (source->type && ir_opcode(ir, source->type) != SpvOpTypeVoid)
        *dispatch.result = (IrCell){.type = source->type, .kind = CELL_VALUE};
    emit_choices(rebuild, &dispatch, 0);
    dispatch.result->kind = CELL_UNUSED;
    return dispatch.result->held;
}
