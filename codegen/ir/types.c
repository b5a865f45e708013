#include "codegen/ir/types.h"

enum { MANY_LEAVES = 1 << 24 };
/* An aggregate has these traits if any part has. */
enum { INHERITED_TRAITS = IR_COOPERATIVE | IR_HOLDS_ADDRESS | IR_HOLDS_RESOURCE };

static void describe_array(const Ir *ir, IrValue *array)
{
    const IrValue *element = ir_operand(ir, array, 0);
    uint32_t count = ir_part_count(ir, array->id);
    array->flags = element->flags & (INHERITED_TRAITS | (count ? IR_DATA : 0));
    array->marks |= element->marks & (IR_VOLATILE | IR_BUFFER_BLOCK);
    array->number = MIN((uint64_t)count * element->number, MANY_LEAVES);
    if (array->opcode == SpvOpTypeRuntimeArray && !(element->flags & IR_HOLDS_RESOURCE))
        array->flags |= IR_IS_RESOURCE | IR_HOLDS_RESOURCE | IR_IS_BUFFER_ARRAY;
    else if (array->opcode == SpvOpTypeRuntimeArray && (element->flags & IR_IS_RESOURCE))
        array->flags |= IR_IS_RESOURCE | IR_IS_UNSIZED;
}

static void describe_struct(const Ir *ir, IrValue *type)
{
    bool is_data = true;
    type->number = 0;
    for (uint32_t index = 0; index < type->count; index++) {
        const IrValue *member = ir_operand(ir, type, index);
        bool is_pointer = member->opcode == SpvOpNop || member->opcode == SpvOpTypePointer; /* perhaps declared ahead */
        is_data &= is_pointer || (member->flags & IR_DATA);
        type->flags |= is_pointer ? IR_HOLDS_ADDRESS : member->flags & INHERITED_TRAITS;
        type->marks |= member->marks & IR_VOLATILE;
        type->number = MIN(type->number + MAX(member->number, 1), MANY_LEAVES);
    }
    type->number = MAX(type->number, 1);
    if (is_data)
        type->flags |= IR_DATA;
    if (type->count && ir_type_is(ir, type->operands[type->count - 1], IR_IS_BUFFER_ARRAY))
        type->flags = type->count == 1 ? IR_IS_RESOURCE | IR_HOLDS_RESOURCE | IR_IS_BUFFER : 0;
}

/* A narrow type that only a storage capability allows cannot be computed with, and so has no traits. */
static uint32_t scalar_traits(const IrValue *type, uint32_t widths)
{
    uint32_t width = type->operands[0];
    if (type->opcode == SpvOpTypeFloat && type->count > 1)
        return IR_DATA;
    return (width & widths) && !(width & (width - 1)) ? IR_NUMERIC | IR_DATA : 0;
}

static bool is_short_vector(const Ir *ir, const IrValue *vector)
{
    return ir_operand(ir, vector, 0)->opcode <= SpvOpTypeFloat && vector->operands[1] > 1 &&
           vector->operands[1] <= IR_MOST_LANES;
}

static uint32_t traits_of(const Ir *ir, const IrValue *type)
{
    switch (type->opcode) {
    case SpvOpTypeBool:
        return IR_NUMERIC | IR_DATA;
    case SpvOpTypeInt:
        return scalar_traits(type, ir->integer_widths);
    case SpvOpTypeFloat:
        return scalar_traits(type, ir->float_widths);
    case SpvOpTypeVector:
        return is_short_vector(ir, type) ? ir_operand(ir, type, 0)->flags : 0;
    case SpvOpTypeMatrix:
        return ir_operand(ir, type, 0)->flags & IR_DATA;
    case SpvOpTypePointer:
        return type->operands[0] == SpvStorageClassPhysicalStorageBuffer ? IR_DATA | IR_HOLDS_ADDRESS : 0;
    case SpvOpTypeImage:
    case SpvOpTypeSampler:
    case SpvOpTypeSampledImage:
    case SpvOpTypeAccelerationStructureKHR:
        return IR_IS_RESOURCE | IR_HOLDS_RESOURCE;
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
    case SpvOpTypeTensorLayoutNV:
    case SpvOpTypeTensorViewNV:
        return IR_DATA | IR_COOPERATIVE;
    default:
        return 0;
    }
}

void ir_add_global(Ir *ir, IrValue *global)
{
    global->image = global->id;
    vector_push(ir->arena, &ir->globals, global);
    if (global->type)
        return;
    global->number = 1;
    if (ir_is_array(ir, global->id))
        describe_array(ir, global);
    else if (global->opcode == SpvOpTypeStruct)
        describe_struct(ir, global);
    else
        global->flags = traits_of(ir, global);
}

static bool is_interned(const IrValue *global)
{
    uint32_t opcode = global->opcode;
    bool is_unique_type = (opcode >= SpvOpTypeVoid && opcode <= SpvOpTypeSampledImage) || opcode == SpvOpTypePointer ||
                          opcode == SpvOpTypeFunction;
    return !(global->marks & IR_DECORATED) && (is_unique_type || opcode == SpvOpUndef || ir_is_constant(global));
}

void ir_adopt_global(Ir *ir, IrValue *global)
{
    ir_add_global(ir, global);
    if (!is_interned(global))
        return;
    if (global->opcode == SpvOpConstantNull && ir_type_is(ir, global->type, IR_NUMERIC)) {
        global->image = ir_zero(ir, global->type);
        return;
    }
    IrDraft draft = ir_draft_of(global);
    IrSlot *slot = ir_table_slot(ir, &ir->interned, &draft);
    if (!slot->id)
        slot->id = global->id;
    else if (global->type)
        global->image = slot->id;
}

Id ir_intern(Ir *ir, uint32_t opcode, Id type, IrList operands, uint32_t literals)
{
    IrDraft draft = {opcode, type, operands, literals, .effect = IR_PURE};
    IrSlot *slot = ir_table_slot(ir, &ir->interned, &draft);
    if (!slot->id) {
        IrValue *global = ir_new_value(ir, &draft);
        slot->id = global->id;
        ir_add_global(ir, global);
    }
    return slot->id;
}

Id ir_uint_type(Ir *ir)
{
    return ir_intern(ir, SpvOpTypeInt, 0, IR_LIST(32, 0), IR_IDS(0));
}

Id ir_vector_type(Ir *ir, Id scalar, uint32_t lanes)
{
    return lanes > 1 ? ir_intern(ir, SpvOpTypeVector, 0, IR_LIST(scalar, lanes), IR_IDS(1)) : scalar;
}

Id ir_bool_type(Ir *ir, uint32_t lanes)
{
    return ir_vector_type(ir, ir_intern(ir, SpvOpTypeBool, 0, IR_NONE, 0), lanes);
}

Id ir_pointer_type(Ir *ir, SpvStorageClass storage, Id pointee)
{
    return ir_intern(ir, SpvOpTypePointer, 0, IR_LIST(storage, pointee), 1);
}

Id ir_part_type(const Ir *ir, Id type, uint32_t index)
{
    const IrValue *whole = ir_value(ir, type);
    switch (whole->opcode) {
    case SpvOpTypeStruct:
        return index < whole->count ? whole->operands[index] : 0;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
    case SpvOpTypeCooperativeVectorNV:
        return whole->operands[0];
    default:
        return 0;
    }
}

uint32_t ir_part_count(const Ir *ir, Id type)
{
    const IrValue *whole = ir_value(ir, type);
    if (whole->opcode == SpvOpTypeStruct)
        return whole->count;
    if (whole->opcode == SpvOpTypeVector || whole->opcode == SpvOpTypeMatrix)
        return whole->operands[1];
    uint32_t length = whole->opcode == SpvOpTypeArray ? ir_index(ir, whole->operands[1]) : IR_ANY_INDEX;
    return length == IR_ANY_INDEX ? 0 : length;
}

/* A signed literal that is narrower than a word is sign-extended. */
static Id scalar_constant(Ir *ir, const IrValue *type, uint64_t bits)
{
    if (type->opcode == SpvOpTypeBool)
        return ir_intern(ir, bits & 1 ? SpvOpConstantTrue : SpvOpConstantFalse, type->id, IR_NONE, 0);
    uint32_t width = type->operands[0];
    bits &= ir_width_mask(width);
    if (type->opcode == SpvOpTypeInt && type->operands[1])
        bits = (uint64_t)ir_signed(bits, width);
    const uint32_t words[] = {(uint32_t)bits, bits >> 32};
    return ir_intern(ir, SpvOpConstant, type->id, (IrList){words, width > 32 ? 2 : 1}, IR_IDS(0));
}

Id ir_constant(Ir *ir, Id type, const IrLanes *lanes)
{
    assert(ir_type_is(ir, type, IR_NUMERIC) && lanes->count == ir_lane_count(ir, type));
    const IrValue *scalar = ir_scalar_type(ir, type);
    Id parts[IR_MOST_LANES] = {0};
    for (uint32_t lane = 0; lane < lanes->count; lane++)
        parts[lane] = scalar_constant(ir, scalar, lanes->bits[lane]);
    return scalar->id == type ? parts[0]
                              : ir_intern(ir, SpvOpConstantComposite, type, (IrList){parts, lanes->count}, 0);
}

Id ir_splat(Ir *ir, Id type, uint64_t bits)
{
    return ir_constant(ir, type, &(IrLanes){ir_lane_count(ir, type), {bits, bits, bits, bits}});
}

Id ir_uint(Ir *ir, uint32_t value)
{
    return ir_intern(ir, SpvOpConstant, ir_uint_type(ir), IR_LIST(value), IR_IDS(0));
}

Id ir_bool(Ir *ir, bool value)
{
    return ir_splat(ir, ir_bool_type(ir, 1), value);
}

Id ir_undefined(Ir *ir, Id type)
{
    return ir_intern(ir, SpvOpUndef, type, IR_NONE, 0);
}

/* A pointer to physical storage has no null. */
Id ir_zero(Ir *ir, Id type)
{
    if (ir_type_is(ir, type, IR_NUMERIC))
        return ir_splat(ir, type, 0);
    return ir_intern(ir, ir_type_is(ir, type, IR_HOLDS_ADDRESS) ? SpvOpUndef : SpvOpConstantNull, type, IR_NONE, 0);
}

static bool scalar_bits(const Ir *ir, const IrValue *value, uint64_t *bits)
{
    *bits = value->opcode == SpvOpConstantTrue;
    if (value->opcode == SpvOpConstant) {
        uint64_t high = value->count > 1 ? value->operands[1] : 0;
        *bits = (high << 32 | value->operands[0]) & ir_width_mask(ir_value(ir, value->type)->operands[0]);
    }
    return ir_is_constant(value);
}

bool ir_lanes_of(const Ir *ir, Id id, IrLanes *lanes)
{
    const IrValue *value = ir_value(ir, id);
    if (!ir_is_constant(value) || !ir_type_is(ir, value->type, IR_NUMERIC))
        return false;
    lanes->count = ir_lane_count(ir, value->type);
    for (uint32_t lane = 0; lane < lanes->count; lane++) {
        const IrValue *part = value->opcode == SpvOpConstantComposite ? ir_operand(ir, value, lane) : value;
        if (!scalar_bits(ir, part, &lanes->bits[lane]))
            return false;
    }
    return true;
}

bool ir_splat_of(const Ir *ir, Id value, uint64_t *bits)
{
    IrLanes lanes = {0};
    if (!ir_lanes_of(ir, value, &lanes))
        return false;
    for (uint32_t lane = 1; lane < lanes.count; lane++)
        if (lanes.bits[lane] != lanes.bits[0])
            return false;
    *bits = lanes.bits[0];
    return true;
}

uint32_t ir_index(const Ir *ir, Id index)
{
    uint64_t bits;
    return scalar_bits(ir, ir_value(ir, index), &bits) ? MIN(bits, IR_ANY_INDEX - 1) : IR_ANY_INDEX;
}
