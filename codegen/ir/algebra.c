/* Identities of arithmetic and logic. None makes more instructions than it replaces. Those that can change a float,
   as Vulkan allows, do not apply to `precise` instructions or under float controls. */
#include "codegen/ir/build.h"

/* An instruction with two operands, of which a constant is on the right if the order does not matter. */
typedef struct IrBinary {
    IrBuilder *builder;
    Ir *ir;
    uint32_t opcode;
    Id type;
    const IrValue *left;
    const IrValue *right;
    bool is_splat; /* the right one is a constant with `bits` in each component */
    uint64_t bits;
    uint64_t all_bits;
} IrBinary;

static bool is_commutative(uint32_t opcode)
{
    return opcode == SpvOpIAdd || opcode == SpvOpIMul || opcode == SpvOpFAdd || opcode == SpvOpFMul ||
           opcode == SpvOpDot || (opcode >= SpvOpLogicalEqual && opcode <= SpvOpLogicalAnd) || opcode == SpvOpIEqual ||
           opcode == SpvOpINotEqual || (opcode >= SpvOpBitwiseOr && opcode <= SpvOpBitwiseAnd);
}

/* Whether the operands need only have the right width, and may be signed or not. */
static bool ignores_signedness(uint32_t opcode)
{
    return opcode == SpvOpIAdd || opcode == SpvOpISub || opcode == SpvOpIMul ||
           (opcode >= SpvOpIEqual && opcode <= SpvOpSLessThanEqual) ||
           (opcode >= SpvOpShiftRightLogical && opcode <= SpvOpBitwiseAnd);
}

static bool is_integer(const Ir *ir, Id type)
{
    return ir_scalar_type(ir, type)->opcode == SpvOpTypeInt;
}

static Id without_sign_change(const Ir *ir, Id id)
{
    const IrValue *value = ir_value(ir, id);
    if (value->opcode != SpvOpBitcast)
        return id;
    Id from = ir_operand(ir, value, 0)->type;
    return is_integer(ir, from) && ir_lane_count(ir, from) == ir_lane_count(ir, value->type) ? value->operands[0] : id;
}

static Id binary(const IrBinary *in, uint32_t opcode, Id left, Id right)
{
    return ir_op(in->builder, opcode, in->type, IR_LIST(left, right));
}

/* The operand, which may differ from the result in signedness. */
static Id as_result(const IrBinary *in, const IrValue *operand)
{
    return operand->type == in->type ? operand->id : ir_op(in->builder, SpvOpBitcast, in->type, IR_LIST(operand->id));
}

static bool has_constant_right(const Ir *ir, const IrValue *value, uint32_t opcode)
{
    return value->opcode == opcode && !(value->marks & (IR_PRECISE | IR_DECORATED)) &&
           ir_is_constant(ir_operand(ir, value, 1));
}

/* (x + 1) + 2 is x + 3. */
static Id reassociate(const IrBinary *in)
{
    if (!ir_is_constant(in->right) || !has_constant_right(in->ir, in->left, in->opcode))
        return 0;
    uint32_t opcode = in->opcode == SpvOpVectorTimesScalar ? SpvOpFMul : in->opcode;
    Id constant =
        ir_fold_constants(in->ir, &(IrDraft){opcode, in->right->type, IR_LIST(in->left->operands[1], in->right->id)});
    return constant ? binary(in, in->opcode, in->left->operands[0], constant) : 0;
}

static Id simplify_sum(const IrBinary *in)
{
    const IrValue *left = in->left, *right = in->right;
    if (in->is_splat && !in->bits)
        return as_result(in, left);
    if (in->opcode == SpvOpIAdd) {
        if (left->opcode == SpvOpISub && left->operands[1] == right->id)
            return as_result(in, ir_operand(in->ir, left, 0));
        if (right->opcode == SpvOpISub && right->operands[1] == left->id)
            return as_result(in, ir_operand(in->ir, right, 0));
        return reassociate(in);
    }
    if (left == right)
        return ir_zero(in->ir, in->type);
    if (left->opcode == SpvOpIAdd && (left->operands[0] == right->id || left->operands[1] == right->id))
        return as_result(in, ir_operand(in->ir, left, left->operands[0] == right->id));
    if (!in->is_splat || !has_constant_right(in->ir, left, SpvOpIAdd))
        return 0;
    return binary(in, SpvOpIAdd, left->id, ir_splat(in->ir, in->type, -in->bits));
}

static Id simplify_shift(const IrBinary *in)
{
    uint64_t earlier;
    if (in->is_splat && !in->bits)
        return as_result(in, in->left);
    if (ir_splat_of(in->ir, in->left->id, &earlier) && !earlier)
        return ir_zero(in->ir, in->type);
    if (!in->is_splat || in->left->opcode != in->opcode || !ir_splat_of(in->ir, in->left->operands[1], &earlier))
        return 0;
    uint64_t width = ir_width(in->ir, in->type);
    if (in->bits >= width || earlier >= width - in->bits)
        return 0;
    return binary(in, in->opcode, in->left->operands[0], ir_splat(in->ir, in->right->type, in->bits + earlier));
}

/* Of bits, and of bools. */
static Id simplify_bitwise(const IrBinary *in)
{
    bool is_and = in->opcode == SpvOpBitwiseAnd || in->opcode == SpvOpLogicalAnd;
    bool is_xor = in->opcode == SpvOpBitwiseXor;
    if (in->left == in->right)
        return is_xor ? ir_zero(in->ir, in->type) : as_result(in, in->left);
    if (in->is_splat && in->bits == (is_and ? in->all_bits : 0))
        return as_result(in, in->left);
    if (in->is_splat && !is_xor && in->bits == (is_and ? 0 : in->all_bits))
        return as_result(in, in->right);
    return reassociate(in);
}

static Id negation(IrBuilder *builder, Id condition)
{
    return ir_op(builder, SpvOpLogicalNot, ir_type_of(builder->ir, condition), IR_LIST(condition));
}

/* (c ? 1 : 0) != 0 is c. */
static Id compare_selected(const IrBinary *in)
{
    Ir *ir = in->ir;
    const IrValue *select = in->left;
    if (select->opcode != SpvOpSelect || !ir_is_constant(in->right) || ir_operand(ir, select, 0)->type != in->type)
        return 0;
    Id answers[2];
    for (uint32_t side = 0; side < 2; side++) {
        answers[side] =
            ir_fold_constants(ir, &(IrDraft){in->opcode, in->type, IR_LIST(select->operands[1 + side], in->right->id)});
        if (!answers[side])
            return 0;
    }
    return ir_op(in->builder, SpvOpSelect, in->type, IR_LIST(select->operands[0], answers[0], answers[1]));
}

static Id simplify_comparison(const IrBinary *in)
{
    uint32_t opcode = in->opcode;
    if (in->left == in->right) {
        bool allows_equal = opcode == SpvOpIEqual || opcode == SpvOpUGreaterThanEqual ||
                            opcode == SpvOpSGreaterThanEqual || opcode == SpvOpULessThanEqual ||
                            opcode == SpvOpSLessThanEqual;
        return ir_splat(in->ir, in->type, allows_equal);
    }
    if (in->is_splat && !in->bits && (opcode == SpvOpULessThan || opcode == SpvOpUGreaterThanEqual))
        return ir_splat(in->ir, in->type, opcode == SpvOpUGreaterThanEqual);
    return compare_selected(in);
}

static Id simplify_integer(const IrBinary *in)
{
    bool is_zero = in->is_splat && in->bits == 0, is_one = in->is_splat && in->bits == 1;
    switch (in->opcode) {
    case SpvOpIAdd:
    case SpvOpISub:
        return simplify_sum(in);
    case SpvOpIMul:
        if (is_zero || is_one)
            return as_result(in, is_one ? in->left : in->right);
        return reassociate(in);
    case SpvOpUDiv:
    case SpvOpSDiv:
        return is_one ? as_result(in, in->left) : 0;
    case SpvOpUMod:
    case SpvOpSRem:
    case SpvOpSMod:
        return is_one ? ir_zero(in->ir, in->type) : 0;
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
    case SpvOpShiftLeftLogical:
        return simplify_shift(in);
    case SpvOpBitwiseOr:
    case SpvOpBitwiseXor:
    case SpvOpBitwiseAnd:
    case SpvOpLogicalOr:
    case SpvOpLogicalAnd:
        return simplify_bitwise(in);
    case SpvOpLogicalEqual:
    case SpvOpLogicalNotEqual:
        if (!in->is_splat)
            return 0;
        return is_one == (in->opcode == SpvOpLogicalEqual) ? in->left->id : negation(in->builder, in->left->id);
    default:
        return in->opcode >= SpvOpIEqual && in->opcode <= SpvOpSLessThanEqual ? simplify_comparison(in) : 0;
    }
}

static bool is_negation(const IrValue *value)
{
    return value->opcode == SpvOpFNegate && !(value->marks & (IR_PRECISE | IR_DECORATED));
}

static bool is_real(const Ir *ir, Id id, double real)
{
    uint64_t bits;
    return ir_splat_of(ir, id, &bits) && ir_real(bits, ir_width(ir, ir_type_of(ir, id))) == real;
}

static Id simplify_real_sum(const IrBinary *in)
{
    bool adds = in->opcode == SpvOpFAdd;
    if (is_real(in->ir, in->right->id, 0))
        return in->left->id;
    if (is_negation(in->right))
        return binary(in, adds ? SpvOpFSub : SpvOpFAdd, in->left->id, in->right->operands[0]);
    if (adds && is_negation(in->left))
        return binary(in, SpvOpFSub, in->right->id, in->left->operands[0]);
    return 0;
}

static Id simplify_product(const IrBinary *in)
{
    Ir *ir = in->ir;
    if (is_real(ir, in->right->id, 1))
        return in->left->id;
    if (is_real(ir, in->right->id, 0) || is_real(ir, in->left->id, 0))
        return ir_zero(ir, in->type);
    if (is_negation(in->left) && ir_is_constant(in->right)) {
        Id negated = ir_fold_constants(ir, &(IrDraft){SpvOpFNegate, in->right->type, IR_LIST(in->right->id)});
        return negated ? binary(in, in->opcode, in->left->operands[0], negated) : 0;
    }
    if (in->opcode == SpvOpFMul && ir_lane_count(ir, in->type) > 1) {
        Id right = ir_smeared_scalar(ir, in->right->id), left = ir_smeared_scalar(ir, in->left->id);
        if (right || left)
            return binary(in, SpvOpVectorTimesScalar, right ? in->left->id : in->right->id, right ? right : left);
    }
    return reassociate(in);
}

static Id simplify_real(const IrBinary *in)
{
    switch (in->opcode) {
    case SpvOpFAdd:
    case SpvOpFSub:
        return simplify_real_sum(in);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
        return simplify_product(in);
    case SpvOpFDiv:
        return is_real(in->ir, in->right->id, 1) ? in->left->id : 0;
    case SpvOpDot:
        return is_real(in->ir, in->right->id, 0) ? ir_zero(in->ir, in->type) : 0;
    default:
        return in->opcode >= SpvOpFOrdEqual && in->opcode <= SpvOpFUnordGreaterThanEqual ? compare_selected(in) : 0;
    }
}

static bool may_change_reals(const Ir *ir, const IrDraft *draft)
{
    return !(draft->marks & IR_PRECISE) && !ir->keeps_special_floats && !ir->has_other_rounding;
}

static Id simplify_binary(IrBuilder *builder, IrDraft *draft, Id room[2])
{
    Ir *ir = builder->ir;
    for (uint32_t side = 0; side < 2; side++) {
        Id operand = draft->operands.items[side];
        room[side] = ignores_signedness(draft->opcode) ? without_sign_change(ir, operand) : operand;
    }
    bool left_is_constant = ir_is_constant(ir_value(ir, room[0]));
    bool right_is_constant = ir_is_constant(ir_value(ir, room[1]));
    if (is_commutative(draft->opcode) &&
        (left_is_constant == right_is_constant ? room[0] > room[1] : left_is_constant)) {
        Id left = room[0];
        room[0] = room[1];
        room[1] = left;
    }
    draft->operands.items = room;
    IrBinary in = {builder, ir, draft->opcode, draft->type, ir_value(ir, room[0]), ir_value(ir, room[1])};
    if (!ir_type_is(ir, in.left->type, IR_NUMERIC) || !ir_type_is(ir, in.right->type, IR_NUMERIC))
        return 0;
    if (ir_scalar_type(ir, in.left->type)->opcode == SpvOpTypeFloat)
        return may_change_reals(ir, draft) ? simplify_real(&in) : 0;
    in.is_splat = ir_splat_of(ir, room[1], &in.bits);
    in.all_bits = ir_width_mask(ir_width(ir, in.right->type));
    return simplify_integer(&in);
}

/* The comparison that is true where this one is false; 0 for an opcode that is not one. */
static uint32_t opposite_comparison(uint32_t opcode)
{
    static const uint16_t pairs[][2] = {
        {SpvOpIEqual, SpvOpINotEqual},
        {SpvOpLogicalEqual, SpvOpLogicalNotEqual},
        {SpvOpUGreaterThan, SpvOpULessThanEqual},
        {SpvOpSGreaterThan, SpvOpSLessThanEqual},
        {SpvOpULessThan, SpvOpUGreaterThanEqual},
        {SpvOpSLessThan, SpvOpSGreaterThanEqual},
    };
    for (uint32_t index = 0; index < COUNT_OF(pairs); index++)
        if (pairs[index][0] == opcode || pairs[index][1] == opcode)
            return pairs[index][pairs[index][0] == opcode];
    return 0;
}

static Id simplify_bitcast(IrBuilder *builder, Id type, const IrValue *operand)
{
    Ir *ir = builder->ir;
    if (operand->type == type)
        return operand->id;
    if (operand->opcode != SpvOpBitcast || !ir_type_is(ir, ir_operand(ir, operand, 0)->type, IR_NUMERIC))
        return 0;
    return ir_op(builder, SpvOpBitcast, type, IR_LIST(operand->operands[0]));
}

static Id simplify_unary(IrBuilder *builder, const IrDraft *draft)
{
    Ir *ir = builder->ir;
    const IrValue *operand = ir_value(ir, draft->operands.items[0]);
    bool undoes = operand->opcode == draft->opcode && ir_operand(ir, operand, 0)->type == draft->type &&
                  !(operand->marks & IR_DECORATED);
    switch (draft->opcode) {
    case SpvOpBitcast:
        return simplify_bitcast(builder, draft->type, operand);
    case SpvOpLogicalNot:
        if (opposite_comparison(operand->opcode))
            return ir_op(builder, opposite_comparison(operand->opcode), draft->type, ir_operands(operand, 0));
        return undoes ? operand->operands[0] : 0;
    case SpvOpSNegate:
    case SpvOpFNegate:
    case SpvOpNot:
        return undoes ? operand->operands[0] : 0;
    case SpvOpUConvert:
    case SpvOpSConvert:
    case SpvOpFConvert: /* widened, and narrowed again */
        return undoes && ir_width(ir, operand->type) > ir_width(ir, draft->type) ? operand->operands[0] : 0;
    case SpvOpAny:
    case SpvOpAll:
        return ir_smeared_scalar(ir, operand->id);
    default:
        return 0;
    }
}

/* c ? x : false is c && x, and so on. */
static Id select_of_bools(IrBuilder *builder, Id type, const Id *operands)
{
    Ir *ir = builder->ir;
    Id condition = operands[0];
    uint64_t if_true = 1, if_false = 0;
    bool knows_true = operands[1] == condition || ir_splat_of(ir, operands[1], &if_true);
    bool knows_false = operands[2] == condition || ir_splat_of(ir, operands[2], &if_false);
    if (knows_true && knows_false && if_true == if_false)
        return ir_splat(ir, type, if_true);
    if (knows_true && knows_false)
        return if_true ? condition : negation(builder, condition);
    if (knows_true && if_true)
        return ir_op(builder, SpvOpLogicalOr, type, IR_LIST(condition, operands[2]));
    if (knows_false && !if_false)
        return ir_op(builder, SpvOpLogicalAnd, type, IR_LIST(condition, operands[1]));
    return 0;
}

static Id simplify_select(IrBuilder *builder, const IrDraft *draft)
{
    Ir *ir = builder->ir;
    const Id *operands = draft->operands.items;
    const IrValue *condition = ir_value(ir, operands[0]);
    uint64_t truth;
    if (ir_splat_of(ir, operands[0], &truth))
        return operands[truth ? 1 : 2];
    if (operands[1] == operands[2] || ir_opcode(ir, operands[2]) == SpvOpUndef)
        return operands[1];
    if (ir_opcode(ir, operands[1]) == SpvOpUndef)
        return operands[2];
    if (condition->opcode == SpvOpLogicalNot)
        return ir_op(builder, SpvOpSelect, draft->type, IR_LIST(condition->operands[0], operands[2], operands[1]));
    Id scalar = ir->version >= SPIRV_1_4 ? ir_smeared_scalar(ir, operands[0]) : 0;
    if (scalar)
        return ir_op(builder, SpvOpSelect, draft->type, IR_LIST(scalar, operands[1], operands[2]));
    return condition->type == draft->type ? select_of_bools(builder, draft->type, operands) : 0;
}

static Id simplify_extended(IrBuilder *builder, const IrDraft *draft)
{
    Ir *ir = builder->ir;
    const Id *operands = draft->operands.items + 2;
    uint32_t number = draft->operands.items[1];
    if (draft->operands.items[0] != ir->glsl_set || !may_change_reals(ir, draft))
        return 0;
    if (number == GLSLstd450FMix && (is_real(ir, operands[2], 0) || is_real(ir, operands[2], 1)))
        return operands[is_real(ir, operands[2], 1)];
    if (number == GLSLstd450Pow && is_real(ir, operands[1], 1))
        return operands[0];
    const IrValue *inner = ir_value(ir, operands[0]);
    bool is_idempotent = number == GLSLstd450FAbs || number == GLSLstd450Floor || number == GLSLstd450Ceil ||
                         number == GLSLstd450FClamp || number == GLSLstd450NClamp;
    if (!is_idempotent || !ir_is_extended(inner, ir->glsl_set, number))
        return 0;
    return memcmp(inner->operands + 3, operands + 1, (inner->count - 3U) * sizeof(Id)) == 0 ? inner->id : 0;
}

Id ir_simplify(IrBuilder *builder, IrDraft *draft, Id room[2])
{
    if (draft->opcode == SpvOpSelect)
        return simplify_select(builder, draft);
    if (!ir_type_is(builder->ir, draft->type, IR_NUMERIC))
        return 0;
    if (draft->opcode == SpvOpExtInst)
        return simplify_extended(builder, draft);
    if (draft->opcode < SpvOpConvertFToU || draft->opcode > SpvOpNot)
        return 0;
    return draft->operands.count == 1 ? simplify_unary(builder, draft) : simplify_binary(builder, draft, room);
}
