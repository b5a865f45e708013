/* Structs, arrays and matrices. A variable that is written in parts holds a construction of them, so reading a part
   finds it at once, and the construction is dead unless the whole is used. */
#include "codegen/ir/build.h"

/* How far back a chain of insertions is searched, and how deep one extraction goes. */
enum { MOST_INSERTIONS = 64, MOST_INDICES = 8, MOST_CONSTRUCTED_PARTS = 256 };

static Id plain_extract(IrBuilder *builder, Id type, IrList operands)
{
    return ir_share(builder, &(IrDraft){SpvOpCompositeExtract, type, operands, IR_IDS(1), .effect = IR_PURE});
}

static Id extract_further(IrBuilder *builder, Id type, const IrValue *extract, uint32_t index)
{
    Id operands[MOST_INDICES + 1];
    memcpy(operands, extract->operands, extract->count * sizeof(Id));
    operands[extract->count] = index;
    return plain_extract(builder, type, (IrList){operands, extract->count + 1U});
}

static Id copy_logical(IrBuilder *builder, Id value, Id type)
{
    return ir_make(builder, &(IrDraft){SpvOpCopyLogical, type, IR_LIST(value), .effect = IR_PURE});
}

Id ir_extract(IrBuilder *builder, Id composite, uint32_t index)
{
    Ir *ir = builder->ir;
    const IrValue *whole = ir_value(ir, composite);
    const IrValue *whole_type = ir_value(ir, whole->type);
    Id type = ir_part_type(ir, whole->type, index);
    if (whole_type->flags & IR_NUMERIC)
        return ir_extract_lane(builder, composite, index);
    if (!ir_is_aggregate(ir, whole->type) && whole_type->opcode != SpvOpTypeMatrix)
        return plain_extract(builder, type, IR_LIST(composite, index));
    for (uint32_t step = 0; whole->opcode == SpvOpCompositeInsert && step < MOST_INSERTIONS; step++) {
        if (whole->operands[2] == index && whole->count == 3)
            return whole->operands[0];
        if (whole->operands[2] == index)
            break;
        whole = ir_operand(ir, whole, 1);
    }
    switch (whole->opcode) {
    case SpvOpCompositeConstruct:
        return whole->operands[index];
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return ir_operand(ir, whole, index)->image;
    case SpvOpConstantNull:
        return ir_zero(ir, type);
    case SpvOpUndef:
        return ir_undefined(ir, type);
    case SpvOpCopyLogical:
        return copy_logical(builder, ir_extract(builder, whole->operands[0], index), type);
    default:
        if (whole->opcode == SpvOpCompositeExtract && whole->count <= MOST_INDICES)
            return extract_further(builder, type, whole, index);
        return plain_extract(builder, type, IR_LIST(whole->id, index));
    }
}

/* Whether the part is `whole[index]`, where `first` is `whole[0]`. */
static bool is_sibling(const IrValue *first, const IrValue *part, uint32_t index)
{
    if (part->opcode != SpvOpCompositeExtract || part->count != first->count ||
        part->operands[part->count - 1] != index)
        return false;
    return memcmp(part->operands, first->operands, (part->count - 1U) * sizeof(Id)) == 0;
}

/* The composite whose parts these all are, in order; or 0. */
static Id common_whole(IrBuilder *builder, Id type, IrList parts)
{
    Ir *ir = builder->ir;
    const IrValue *first = ir_value(ir, parts.items[0]);
    for (uint32_t index = 0; index < parts.count; index++)
        if (!is_sibling(first, ir_value(ir, parts.items[index]), index))
            return 0;
    Id whole_type = ir_operand(ir, first, 0)->type;
    for (uint32_t at = 1; at + 1 < first->count; at++)
        whole_type = ir_part_type(ir, whole_type, first->operands[at]);
    bool is_copy = ir->version >= SPIRV_1_4 && ir_is_aggregate(ir, type) &&
                   ir_opcode(ir, type) == ir_opcode(ir, whole_type) && ir_part_count(ir, whole_type) == parts.count &&
                   (ir_opcode(ir, type) == SpvOpTypeStruct ||
                    ir_value(ir, type)->operands[1] == ir_value(ir, whole_type)->operands[1]);
    if (whole_type != type && !is_copy)
        return 0;
    Id whole = first->operands[0];
    if (first->count > 2)
        whole = plain_extract(builder, whole_type, (IrList){first->operands, first->count - 1U});
    return whole_type == type
               ? whole
               : ir_share(builder, &(IrDraft){SpvOpCopyLogical, type, IR_LIST(whole), .effect = IR_PURE});
}

static Id simplify_construct(IrBuilder *builder, Id type, IrList parts)
{
    Ir *ir = builder->ir;
    if (!parts.count || !ir_type_is(ir, type, IR_DATA) || parts.count != ir_part_count(ir, type))
        return 0;
    uint32_t constants = 0, undefined = 0;
    while (constants < parts.count && ir_is_constant(ir_value(ir, parts.items[constants])))
        constants++;
    if (constants == parts.count)
        return ir_intern(ir, SpvOpConstantComposite, type, parts, 0);
    while (undefined < parts.count && ir_opcode(ir, parts.items[undefined]) == SpvOpUndef)
        undefined++;
    return undefined == parts.count ? ir_undefined(ir, type) : common_whole(builder, type, parts);
}

Id ir_construct(IrBuilder *builder, Id type, IrList parts)
{
    return ir_make(builder, &(IrDraft){SpvOpCompositeConstruct, type, parts, .effect = IR_PURE});
}

static Id *parts_of(IrBuilder *builder, Id composite, uint32_t count)
{
    Ir *ir = builder->ir;
    const IrValue *whole = ir_value(ir, composite);
    if (whole->opcode == SpvOpCompositeConstruct)
        return arena_duplicate(ir->scratch, whole->operands, count * sizeof(Id));
    Id *parts = arena_array(ir->scratch, Id, count);
    for (uint32_t index = 0; index < count; index++)
        parts[index] = ir_extract(builder, composite, index);
    return parts;
}

Id ir_insert(IrBuilder *builder, Id composite, uint32_t index, Id part)
{
    Ir *ir = builder->ir;
    Id type = ir_type_of(ir, composite);
    uint32_t count = ir_part_count(ir, type);
    if (ir_opcode(ir, type) == SpvOpTypeVector || !count || count > MOST_CONSTRUCTED_PARTS)
        return ir_make(builder, &(IrDraft){SpvOpCompositeInsert, type, IR_LIST(part, composite, index), IR_IDS(2),
                                           .effect = IR_PURE});
    Id *parts = parts_of(builder, composite, count);
    parts[index] = part;
    return ir_construct(builder, type, (IrList){parts, count});
}

static Id simplify_copy(IrBuilder *builder, Id id, Id type)
{
    Ir *ir = builder->ir;
    const IrValue *value = ir_value(ir, id);
    if (value->type == type)
        return id;
    if (!ir_type_is(ir, type, IR_DATA))
        return 0;
    if (value->opcode == SpvOpCopyLogical)
        return copy_logical(builder, value->operands[0], type);
    if (value->opcode == SpvOpUndef)
        return ir_undefined(ir, type);
    if (value->opcode == SpvOpConstantNull)
        return ir_zero(ir, type);
    bool has_parts = value->opcode == SpvOpCompositeConstruct || value->opcode == SpvOpConstantComposite;
    if (!has_parts || ir_value(ir, type)->number > MOST_CONSTRUCTED_PARTS)
        return 0;
    Id *parts = parts_of(builder, id, value->count);
    for (uint32_t index = 0; index < value->count; index++)
        parts[index] = copy_logical(builder, parts[index], ir_part_type(ir, type, index));
    return ir_construct(builder, type, (IrList){parts, value->count});
}

static Id simplify_dynamic(IrBuilder *builder, const IrDraft *draft)
{
    Ir *ir = builder->ir;
    const Id *operands = draft->operands.items;
    Id vector_type = ir_type_of(ir, operands[0]);
    uint32_t index = ir_index(ir, operands[draft->operands.count - 1]);
    if (!ir_type_is(ir, vector_type, IR_NUMERIC) || index >= ir_lane_count(ir, vector_type))
        return 0;
    if (draft->opcode == SpvOpVectorExtractDynamic)
        return ir_extract(builder, operands[0], index);
    return ir_insert(builder, operands[0], index, operands[1]);
}

static Id simplify_extract(IrBuilder *builder, IrList operands)
{
    Id part = operands.items[0];
    if (!ir_type_is(builder->ir, ir_type_of(builder->ir, part), IR_DATA))
        return 0;
    for (uint32_t at = 1; at < operands.count; at++)
        part = ir_extract(builder, part, operands.items[at]);
    return part;
}

Id ir_simplify_composite(IrBuilder *builder, const IrDraft *draft)
{
    switch (draft->opcode) {
    case SpvOpCopyObject:
    case SpvOpCopyLogical:
        return simplify_copy(builder, draft->operands.items[0], draft->type);
    case SpvOpCompositeExtract:
        return simplify_extract(builder, draft->operands);
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic:
        return simplify_dynamic(builder, draft);
    default:
        if (ir_type_is(builder->ir, draft->type, IR_NUMERIC))
            return ir_simplify_vector(builder, draft);
        return draft->opcode == SpvOpCompositeConstruct ? simplify_construct(builder, draft->type, draft->operands) : 0;
    }
}

/* A buffer keeps a bool as an integer. */
static Id convert_numeric(IrBuilder *builder, Id value, Id type)
{
    Ir *ir = builder->ir;
    Id from = ir_type_of(ir, value);
    uint32_t from_kind = ir_scalar_type(ir, from)->opcode, to_kind = ir_scalar_type(ir, type)->opcode;
    if (ir_lane_count(ir, from) != ir_lane_count(ir, type))
        return 0;
    if (from_kind == SpvOpTypeInt && to_kind == SpvOpTypeBool)
        return ir_op(builder, SpvOpINotEqual, type, IR_LIST(value, ir_zero(ir, from)));
    if (from_kind != SpvOpTypeBool || to_kind != SpvOpTypeInt)
        return 0;
    Id one = ir_splat(ir, type, 1);
    return ir_op(builder, SpvOpSelect, type, IR_LIST(value, one, ir_zero(ir, type)));
}

Id ir_convert(IrBuilder *builder, Id value, Id type)
{
    Ir *ir = builder->ir;
    Id from = ir_type_of(ir, value);
    if (from == type)
        return value;
    if (ir_type_is(ir, from, IR_NUMERIC) && ir_type_is(ir, type, IR_NUMERIC))
        return convert_numeric(builder, value, type);
    uint32_t count = ir_part_count(ir, type);
    if (count != ir_part_count(ir, from) || count > UINT16_MAX - 3 ||
        (!count && ir_opcode(ir, type) != SpvOpTypeStruct))
        return 0;
    Id *parts = arena_array(ir->scratch, Id, count);
    for (uint32_t index = 0; index < count; index++) {
        parts[index] = ir_convert(builder, ir_extract(builder, value, index), ir_part_type(ir, type, index));
        if (!parts[index])
            return 0;
    }
    return ir_construct(builder, type, (IrList){parts, count});
}

/* Before SPIR-V 1.4, OpSelect takes no composite but a vector, with as many conditions. */
Id ir_select(IrBuilder *builder, Id condition, Id if_true, Id if_false)
{
    Ir *ir = builder->ir;
    Id type = ir_type_of(ir, if_true);
    uint32_t count = ir_part_count(ir, type);
    if (ir->version >= SPIRV_1_4 || !count)
        return ir_op(builder, SpvOpSelect, type, IR_LIST(condition, if_true, if_false));
    Id *parts = arena_array(ir->scratch, Id, count);
    bool is_vector = ir_opcode(ir, type) == SpvOpTypeVector;
    for (uint32_t index = 0; index < count; index++) {
        Id chosen = is_vector ? 0 : ir_extract(builder, if_true, index);
        parts[index] =
            is_vector ? condition : ir_select(builder, condition, chosen, ir_extract(builder, if_false, index));
    }
    Id made = ir_construct(builder, is_vector ? ir_bool_type(ir, count) : type, (IrList){parts, count});
    return is_vector ? ir_op(builder, SpvOpSelect, type, IR_LIST(made, if_true, if_false)) : made;
}
