/* Constructions, insertions and shuffles all say where each component of a vector comes from. They are reduced to that,
   and the cheapest instruction that says the same is made. */
#include "codegen/ir/build.h"

enum { MOST_STEPS = 16, UNDEFINED_LANE = -1 };

static IrLane lane_of_scalar(const Ir *ir, Id id)
{
    const IrValue *scalar = ir_value(ir, id);
    if (scalar->opcode == SpvOpUndef)
        return (IrLane){0};
    bool is_component = scalar->opcode == SpvOpCompositeExtract && scalar->count == 2 &&
                        ir_type_is(ir, ir_operand(ir, scalar, 0)->type, IR_NUMERIC);
    return is_component ? (IrLane){scalar->operands[0], scalar->operands[1]} : (IrLane){id, IR_WHOLE};
}

/* One step back, through an instruction with these operands. */
static IrLane source_of_lane(const Ir *ir, uint32_t opcode, const uint32_t *operands, uint32_t lane)
{
    if (opcode == SpvOpCompositeInsert)
        return lane == operands[2] ? (IrLane){operands[0], IR_WHOLE} : (IrLane){operands[1], lane};
    if (opcode == SpvOpVectorShuffle) {
        lane = operands[2 + lane];
        if (lane == (uint32_t)UNDEFINED_LANE)
            return (IrLane){0};
    }
    for (;; operands++) {
        uint32_t count = ir_lane_count(ir, ir_type_of(ir, *operands));
        if (lane < count)
            return (IrLane){*operands, count > 1 ? lane : IR_WHOLE};
        lane -= count;
    }
}

static bool arranges_lanes(const IrValue *value)
{
    return value->opcode == SpvOpVectorShuffle || value->opcode == SpvOpCompositeConstruct ||
           value->opcode == SpvOpCompositeInsert || value->opcode == SpvOpConstantComposite;
}

/* A scalar that is itself a component of a vector is left as the scalar. */
IrLane ir_trace_lane(const Ir *ir, Id vector, uint32_t lane)
{
    IrLane traced = {vector, lane};
    for (uint32_t step = 0; traced.id && step < MOST_STEPS; step++) {
        const IrValue *value = ir_value(ir, traced.id);
        if (value->opcode == SpvOpUndef)
            return (IrLane){0};
        if (traced.lane == IR_WHOLE || !arranges_lanes(value))
            break;
        traced = source_of_lane(ir, value->opcode, value->operands, traced.lane);
    }
    return traced;
}

static Id scalar_of_lane(IrBuilder *builder, Id type, IrLane lane)
{
    Ir *ir = builder->ir;
    if (!lane.id)
        return ir_undefined(ir, type);
    const IrValue *value = ir_value(ir, lane.id);
    if (lane.lane == IR_WHOLE)
        return ir_is_constant(value) ? value->image : lane.id;
    if (value->opcode == SpvOpConstantNull)
        return ir_zero(ir, type);
    if (value->opcode == SpvOpConstantComposite || value->opcode == SpvOpSpecConstantComposite)
        return ir_operand(ir, value, lane.lane)->image;
    return ir_share(builder,
                    &(IrDraft){SpvOpCompositeExtract, type, IR_LIST(lane.id, lane.lane), IR_IDS(1), .effect = IR_PURE});
}

Id ir_extract_lane(IrBuilder *builder, Id vector, uint32_t lane)
{
    Id type = ir_scalar_type(builder->ir, ir_type_of(builder->ir, vector))->id;
    return scalar_of_lane(builder, type, ir_trace_lane(builder->ir, vector, lane));
}

Id ir_smeared_scalar(const Ir *ir, Id vector)
{
    const IrValue *value = ir_value(ir, vector);
    bool is_construction = value->opcode == SpvOpCompositeConstruct || value->opcode == SpvOpConstantComposite;
    if (!is_construction || value->count != ir_lane_count(ir, value->type))
        return 0;
    for (uint32_t index = 1; index < value->count; index++)
        if (value->operands[index] != value->operands[0])
            return 0;
    return value->operands[0];
}

/* The components of a vector that is to be made. */
typedef struct IrArrangement {
    Id type;
    Id scalar_type;
    uint32_t count;
    IrLane lanes[IR_MOST_LANES];
} IrArrangement;

static bool is_constant_lane(const Ir *ir, IrLane lane)
{
    return lane.id && ir_is_constant(ir_value(ir, lane.id));
}

/* The constant components, with zero in place of each of the others. */
static Id constant_lanes(IrBuilder *builder, const IrArrangement *vector)
{
    Ir *ir = builder->ir;
    Id parts[IR_MOST_LANES];
    for (uint32_t index = 0; index < vector->count; index++)
        parts[index] = is_constant_lane(ir, vector->lanes[index])
                           ? scalar_of_lane(builder, vector->scalar_type, vector->lanes[index])
                           : ir_zero(ir, vector->scalar_type);
    return ir_intern(ir, SpvOpConstantComposite, vector->type, (IrList){parts, vector->count}, 0);
}

/* If the components come from at most two vectors, of which the constants make up one. */
static Id as_shuffle(IrBuilder *builder, const IrArrangement *vector)
{
    Ir *ir = builder->ir;
    uint32_t operands[2 + IR_MOST_LANES] = {0};
    Id constants = 0;
    bool is_identity = true;
    for (uint32_t index = 0; index < vector->count; index++) {
        IrLane lane = vector->lanes[index];
        if (is_constant_lane(ir, lane)) {
            constants = constants ? constants : constant_lanes(builder, vector);
            lane = (IrLane){constants, index};
        } else if (lane.lane == IR_WHOLE) {
            lane = lane_of_scalar(ir, lane.id);
        }
        if (!lane.id)
            continue;
        uint32_t side = operands[0] && operands[0] != lane.id;
        if (lane.lane == IR_WHOLE || (side && operands[1] && operands[1] != lane.id))
            return 0;
        operands[side] = lane.id;
        operands[2 + index] = lane.lane + (side ? ir_lane_count(ir, ir_type_of(ir, operands[0])) : 0);
        is_identity &= !side && lane.lane == index;
    }
    if (!operands[0])
        return ir_undefined(ir, vector->type);
    if (is_identity && ir_type_of(ir, operands[0]) == vector->type)
        return operands[0];
    operands[1] = operands[1] ? operands[1] : operands[0];
    return ir_share(builder, &(IrDraft){SpvOpVectorShuffle,
                                        vector->type,
                                        {operands, 2 + vector->count},
                                        IR_IDS(2),
                                        .effect = IR_PURE,
                                        .marks = builder->marks & IR_RELAXED});
}

/* How many components from `first` on are those of one whole vector, in order; or 0. */
static uint32_t whole_vector_at(const Ir *ir, const IrLane *lanes, uint32_t first, uint32_t count)
{
    IrLane head = lanes[first].lane == IR_WHOLE ? lane_of_scalar(ir, lanes[first].id) : lanes[first];
    uint32_t length = head.id && head.lane == 0 ? ir_lane_count(ir, ir_type_of(ir, head.id)) : 0;
    for (uint32_t index = 1; index < length; index++) {
        IrLane lane = first + index < count ? lanes[first + index] : (IrLane){0};
        lane = lane.lane == IR_WHOLE ? lane_of_scalar(ir, lane.id) : lane;
        if (lane.id != head.id || lane.lane != index)
            return 0;
    }
    return length;
}

/* If the components are scalars and whole vectors, so that none has to be extracted. */
static Id as_construction(IrBuilder *builder, const IrArrangement *vector)
{
    Ir *ir = builder->ir;
    Id parts[IR_MOST_LANES];
    uint32_t count = 0;
    for (uint32_t index = 0; index < vector->count;) {
        IrLane lane = vector->lanes[index];
        uint32_t length = whole_vector_at(ir, vector->lanes, index, vector->count);
        if (length)
            parts[count++] = lane.lane == IR_WHOLE ? lane_of_scalar(ir, lane.id).id : lane.id;
        else if (!lane.id || lane.lane == IR_WHOLE || is_constant_lane(ir, lane))
            parts[count++] = scalar_of_lane(builder, vector->scalar_type, lane);
        else
            return 0;
        index += MAX(length, 1);
    }
    return ir_share(builder, &(IrDraft){SpvOpCompositeConstruct,
                                        vector->type,
                                        {parts, count},
                                        .effect = IR_PURE,
                                        .marks = builder->marks & IR_RELAXED});
}

/* If all the components but one scalar are where they were in another vector. */
static Id as_insertion(IrBuilder *builder, const IrArrangement *vector)
{
    Ir *ir = builder->ir;
    uint32_t operands[3] = {0};
    for (uint32_t index = 0; index < vector->count; index++) {
        IrLane lane = vector->lanes[index];
        IrLane component = lane.lane == IR_WHOLE ? lane_of_scalar(ir, lane.id) : lane;
        bool stays = component.id && component.lane == index && ir_type_of(ir, component.id) == vector->type &&
                     (!operands[1] || operands[1] == component.id);
        if (stays) {
            operands[1] = component.id;
        } else if (lane.lane == IR_WHOLE && !operands[0]) {
            operands[0] = lane.id;
            operands[2] = index;
        } else if (lane.id) {
            return 0;
        }
    }
    if (!operands[0] || !operands[1])
        return 0;
    return ir_share(builder, &(IrDraft){SpvOpCompositeInsert,
                                        vector->type,
                                        {operands, 3},
                                        IR_IDS(2),
                                        .effect = IR_PURE,
                                        .marks = builder->marks & IR_RELAXED});
}

static Id arrange(IrBuilder *builder, const IrArrangement *vector)
{
    Id made = as_shuffle(builder, vector);
    made = made ? made : as_insertion(builder, vector);
    return made ? made : as_construction(builder, vector);
}

Id ir_simplify_vector(IrBuilder *builder, const IrDraft *draft)
{
    Ir *ir = builder->ir;
    for (uint32_t index = 0; index < draft->operands.count && ir_is_id(draft->literals, index); index++)
        if (!ir_type_is(ir, ir_type_of(ir, draft->operands.items[index]), IR_NUMERIC))
            return 0;
    IrArrangement near = {draft->type, ir_scalar_type(ir, draft->type)->id, ir_lane_count(ir, draft->type)};
    IrArrangement far = near;
    bool differ = false;
    for (uint32_t index = 0; index < near.count; index++) {
        IrLane lane = near.lanes[index] = source_of_lane(ir, draft->opcode, draft->operands.items, index);
        far.lanes[index] = ir_trace_lane(ir, lane.id, lane.lane);
        differ |= far.lanes[index].id != lane.id;
    }
    Id made = arrange(builder, &far);
    return made || !differ ? made : arrange(builder, &near);
}
