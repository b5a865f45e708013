/* Instructions that use resources, and the two that HLSL gives more freely than Vulkan takes them: a texel offset,
   which must be a constant, and an interpolant, which must be a pointer to an input. */
#include "codegen/passes/rebuild/rebuild.h"

enum { COORDINATE = 1, INTERPOLANT = 2, MOST_INTERPOLATION_OPERANDS = 4 };

static uint32_t offset_position(uint32_t opcode, IrList operands)
{
    uint32_t position = ir_image_mask_position(opcode);
    uint32_t mask = position && position < operands.count ? operands.items[position] : 0;
    if (!(mask & SpvImageOperandsOffsetMask) || (mask & SpvImageOperandsConstOffsetMask))
        return 0;
    return position + 1 + !!(mask & SpvImageOperandsBiasMask) + !!(mask & SpvImageOperandsLodMask) +
           2 * !!(mask & SpvImageOperandsGradMask);
}

uint32_t variable_offset_position(uint32_t opcode, IrList operands)
{
    bool is_gather = opcode == SpvOpImageGather || opcode == SpvOpImageDrefGather || opcode == SpvOpImageSparseGather ||
                     opcode == SpvOpImageSparseDrefGather;
    return is_gather ? 0 : offset_position(opcode, operands);
}

bool interpolates_value(const Ir *ir, uint32_t opcode, IrList operands)
{
    return opcode == SpvOpExtInst && operands.items[0] == ir->glsl_set &&
           ir_extended_effect(operands.items[1]) == IR_PINNED &&
           !ir_pointee(ir, ir_value(ir, operands.items[INTERPOLANT]));
}

/* A fetch counts in texels, so any offset can simply be added. An array's layer takes none. */
static void add_to_coordinate(Rebuild *rebuild, IrDraft *fetch, Id *operands, uint32_t position)
{
    Ir *ir = rebuild->ir;
    Id offset = operands[position];
    Id type = ir_type_of(ir, operands[COORDINATE]);
    uint32_t count = ir_lane_count(ir, type);
    if (count != ir_lane_count(ir, ir_type_of(ir, offset))) {
        Id scalar = ir_scalar_type(ir, ir_type_of(ir, offset))->id;
        Id zero = ir_zero(ir, scalar);
        offset = ir_construct(&rebuild->builder, ir_vector_type(ir, scalar, count), IR_LIST(offset, zero));
    }
    operands[COORDINATE] = ir_op(&rebuild->builder, SpvOpIAdd, type, IR_LIST(operands[COORDINATE], offset));
    operands[ir_image_mask_position(fetch->opcode)] &= ~(uint32_t)SpvImageOperandsOffsetMask;
    fetch->operands.count--;
    memmove(operands + position, operands + position + 1, (fetch->operands.count - position) * sizeof(Id));
}

static void fit_offset(Rebuild *rebuild, IrDraft *draft, Id *operands)
{
    Optimizer *optimizer = rebuild->optimizer;
    uint32_t position = offset_position(draft->opcode, draft->operands);
    if (!position || position >= draft->operands.count)
        return;
    if (ir_is_constant(ir_value(rebuild->ir, operands[position])))
        operands[ir_image_mask_position(draft->opcode)] ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
    else if (optimizer->dispatches && (draft->opcode == SpvOpImageFetch || draft->opcode == SpvOpImageSparseFetch))
        add_to_coordinate(rebuild, draft, operands, position);
    else if (optimizer->settings->legalizes && variable_offset_position(draft->opcode, draft->operands))
        optimizer->has_unresolved = true;
}

/* Interpolates the whole scalar or vector of the input that a component is from. 0 if it is from none. */
static Id interpolate_lane(Rebuild *rebuild, const IrDraft *call, IrLane lane)
{
    Ir *ir = rebuild->ir;
    const IrValue *scalar = ir_value(ir, lane.id);
    if (lane.lane == IR_WHOLE && scalar->opcode == SpvOpCompositeExtract &&
        ir_type_is(ir, ir_operand(ir, scalar, 0)->type, IR_NUMERIC))
        lane = (IrLane){scalar->operands[0], scalar->operands[1]};
    Id pointer = memory_address_of(rebuild, lane.id);
    if (ir_storage(ir, ir_value(ir, pointer)) != SpvStorageClassInput)
        return 0;
    Id operands[MOST_INTERPOLATION_OPERANDS];
    memcpy(operands, call->operands.items, call->operands.count * sizeof(Id));
    operands[INTERPOLANT] = pointer;
    IrDraft draft = *call;
    draft.type = ir_type_of(ir, lane.id);
    draft.operands.items = operands;
    Id whole = ir_share(&rebuild->builder, &draft);
    return lane.lane == IR_WHOLE ? whole : ir_extract(&rebuild->builder, whole, lane.lane);
}

static Id interpolate(Rebuild *rebuild, const IrDraft *call)
{
    Ir *ir = rebuild->ir;
    Id value = call->operands.items[INTERPOLANT];
    uint32_t count = ir_lane_count(ir, call->type);
    if (!ir_type_is(ir, call->type, IR_NUMERIC) || call->operands.count > MOST_INTERPOLATION_OPERANDS)
        return 0;
    if (count == 1)
        return interpolate_lane(rebuild, call, (IrLane){value, IR_WHOLE});
    Id parts[IR_MOST_LANES];
    for (uint32_t lane = 0; lane < count; lane++) {
        parts[lane] = interpolate_lane(rebuild, call, ir_trace_lane(ir, value, lane));
        if (!parts[lane])
            return 0;
    }
    return ir_construct(&rebuild->builder, call->type, (IrList){parts, count});
}

/* An image from SPV_EXT_descriptor_heap is known by its load, whose pointer is untyped. 0 for any other image. */
static Id heap_texel_pointer(Rebuild *rebuild, const Id *operands)
{
    Ir *ir = rebuild->ir;
    const IrValue *image = ir_value(ir, operands[0]);
    if (image->opcode != SpvOpLoad)
        return 0;
    Id type = ir_intern(ir, SpvOpTypeUntypedPointerKHR, 0, IR_LIST(SpvStorageClassImage), IR_IDS(0));
    return ir_op(&rebuild->builder, SpvOpUntypedImageTexelPointerEXT, type,
                 IR_LIST(image->type, image->operands[0], operands[1], operands[2]));
}

Id images_translate(Rebuild *rebuild, IrDraft *draft, Id *operands)
{
    Ir *ir = rebuild->ir;
    if (draft->opcode != SpvOpExtInst)
        fit_offset(rebuild, draft, operands);
    if (!rebuild->optimizer->settings->legalizes)
        return 0;
    if (interpolates_value(ir, draft->opcode, draft->operands)) {
        Id interpolated = interpolate(rebuild, draft);
        rebuild->optimizer->has_unresolved |= !interpolated;
        return interpolated;
    }
    for (uint32_t index = 0; index < draft->operands.count; index++)
        if (ir_is_id(draft->literals, index))
            operands[index] = resources_bind(rebuild, operands[index]);
    if (draft->opcode == SpvOpImageTexelPointer)
        return heap_texel_pointer(rebuild, operands);
    /* A texture has its variable's format. */
    if (draft->opcode == SpvOpSampledImage)
        draft->type = ir_intern(ir, SpvOpTypeSampledImage, 0, IR_LIST(ir_type_of(ir, operands[0])), 0);
    else if (draft->opcode == SpvOpImage)
        draft->type = ir_value(ir, ir_type_of(ir, operands[0]))->operands[0];
    return 0;
}
