/* The constants that a value of the source can be. For a resource the answer may name too many, which costs a case that
   is never taken, and never too few. */
#include "codegen/passes/rebuild/rebuild.h"

enum { MOST_CONSTANTS = 1025, MOST_DEPTH = 24, MOST_OPERANDS = 6, MOST_STEPS = 1 << 16 };

static void add_inflow(Rebuild *rebuild, Id to, Id from)
{
    Arena *arena = rebuild->ir->scratch;
    MapValue *slot = map_slot(arena, &rebuild->inflows, to);
    if (!slot->pointer)
        slot->pointer = arena_new(arena, Words);
    Words *inflows = slot->pointer;
    vector_push(arena, inflows, from);
}

static IrList inflows_of(const Rebuild *rebuild, Id id)
{
    const Words *inflows = map_get(&rebuild->inflows, id).pointer;
    return inflows ? (IrList){inflows->items, inflows->count} : IR_NONE;
}

static void note_call(Rebuild *rebuild, const IrValue *call)
{
    Ir *ir = rebuild->ir;
    const IrFunction *callee = ir_callee(ir, call->operands[0]);
    vector_each (index, &callee->parameters) {
        IrValue *argument = ir_operand(ir, call, 1 + index);
        add_inflow(rebuild, callee->parameters.items[index]->id, argument->id);
        if (ir_pointee(ir, argument))
            add_inflow(rebuild, ir_root(ir, argument)->id, callee->parameters.items[index]->id);
    }
}

/* What flows into each variable, parameter and function's result. */
void choices_prepare(Rebuild *rebuild)
{
    Ir *ir = rebuild->ir;
    vector_each (index, &rebuild->order) {
        const IrFunction *function = rebuild->order.items[index];
        ir_each_value(value, function)
        {
            if (value->opcode == SpvOpStore)
                add_inflow(rebuild, ir_root(ir, ir_operand(ir, value, 0))->id, value->operands[1]);
            else if (value->opcode == SpvOpFunctionCall)
                note_call(rebuild, value);
        }
        vector_each (at, &function->blocks)
            if (function->blocks.items[at]->exit->opcode == SpvOpReturnValue)
                add_inflow(rebuild, function->head->id, function->blocks.items[at]->exit->operands[0]);
    }
}

/* The operands that a value may be a copy of, or of part of. */
static IrList copied_operands(const IrValue *value)
{
    switch (value->opcode) {
    case SpvOpPhi:
    case SpvOpCompositeConstruct:
    case SpvOpConstantComposite:
        return ir_operands(value, 0);
    case SpvOpSelect:
    case SpvOpVariable:
        return ir_operands(value, 1);
    case SpvOpCompositeInsert:
        return (IrList){value->operands, 2};
    case SpvOpCompositeExtract:
    case SpvOpCopyLogical:
    case SpvOpLoad:
    case SpvOpAccessChain:
    case SpvOpFunctionCall:
    case IR_OP_SPILL:
        return (IrList){value->operands, 1};
    default:
        return IR_NONE;
    }
}

/* But for layouts, and for the format and the depth of an image. */
static bool have_one_shape(const Ir *ir, Id left_type, Id right_type)
{
    const IrValue *left = ir_value(ir, left_type), *right = ir_value(ir, right_type);
    if (left == right || left->opcode != right->opcode)
        return left == right;
    if (left->opcode == SpvOpTypeImage)
        return memcmp(left->operands, right->operands, 2 * sizeof(Id)) == 0 &&
               memcmp(left->operands + 3, right->operands + 3, 3 * sizeof(Id)) == 0;
    if (left->opcode == SpvOpTypeSampledImage || ir_is_array(ir, left_type))
        return ir_part_count(ir, left_type) == ir_part_count(ir, right_type) &&
               have_one_shape(ir, left->operands[0], right->operands[0]);
    if (left->opcode != SpvOpTypeStruct || left->count != right->count)
        return false;
    for (uint32_t index = 0; index < left->count; index++)
        if (!have_one_shape(ir, left->operands[index], right->operands[index]))
            return false;
    return true;
}

static bool names_variable(const Rebuild *rebuild, const IrValue *value)
{
    return value->opcode == SpvOpConstant && value->type == ir_uint_type(rebuild->ir) &&
           map_get(&rebuild->optimizer->copied, value->operands[0]).number;
}

static void push_unseen(Rebuild *rebuild, IrList ids)
{
    for (uint32_t index = 0; index < ids.count; index++) {
        IrValue *value = ir_value(rebuild->ir, ids.items[index]);
        if (!(value->flags & IR_VISITED))
            vector_push(rebuild->ir->scratch, &rebuild->seen, value);
        value->flags |= IR_VISITED;
    }
}

/* The constants that name variables, and the IR_OP_HANDLEs, that a value may be a copy of. Each answer is remembered,
   so a later search stops where an earlier one began. */
static const Words *origins_of(Rebuild *rebuild, Id start)
{
    Ir *ir = rebuild->ir;
    Words *origins = arena_new(ir->scratch, Words);
    push_unseen(rebuild, (IrList){&start, 1});
    vector_each (index, &rebuild->seen) {
        const IrValue *value = rebuild->seen.items[index];
        const Words *known = value->block ? map_get(&rebuild->choices, value->id).constant : NULL;
        if (value->opcode == IR_OP_HANDLE || names_variable(rebuild, value))
            vector_push(ir->scratch, origins, value->id);
        push_unseen(rebuild, known ? (IrList){known->items, known->count} : copied_operands(value));
        push_unseen(rebuild, known ? IR_NONE : inflows_of(rebuild, value->id));
    }
    while (rebuild->seen.count)
        vector_pop(&rebuild->seen)->flags &= ~IR_VISITED;
    map_slot(ir->scratch, &rebuild->choices, start)->constant = origins;
    return origins;
}

Words choices_of_resource(Rebuild *rebuild, const IrValue *resource)
{
    Ir *ir = rebuild->ir;
    const Words *origins = origins_of(rebuild, resource->operands[0]);
    Words constants = {0};
    vector_each (index, origins) {
        const IrValue *origin = ir_value(ir, origins->items[index]);
        if (origin->opcode == IR_OP_HANDLE)
            return (Words){0};
        Id type = ir_pointee(ir, ir_value(ir, origin->operands[0]));
        if (have_one_shape(ir, ir_is_array(ir, type) ? ir_part_type(ir, type, 0) : type, ir_pointee(ir, resource)))
            vector_push(ir->scratch, &constants, origin->id);
    }
    return constants;
}

typedef struct IrEnumeration {
    Rebuild *rebuild;
    uint32_t steps_left;
} IrEnumeration;

static bool add_constant(IrEnumeration *enumeration, Words *constants, Id id)
{
    Ir *ir = enumeration->rebuild->ir;
    if (!ir_is_constant(ir_value(ir, id)) || !enumeration->steps_left)
        return false;
    enumeration->steps_left--;
    vector_each (index, constants)
        if (constants->items[index] == id)
            return true;
    vector_push(ir->scratch, constants, id);
    return constants->count <= MOST_CONSTANTS;
}

static bool enumerate(IrEnumeration *enumeration, Words *constants, Id id, uint32_t depth);

static bool enumerate_each(IrEnumeration *enumeration, Words *constants, IrList ids, uint32_t depth)
{
    for (uint32_t index = 0; index < ids.count; index++)
        if (!enumerate(enumeration, constants, ids.items[index], depth + 1))
            return false;
    return ids.count > 0;
}

/* Any element may be read where an index is not a constant. */
static bool enumerate_elements(IrEnumeration *enumeration, Words *constants, const IrValue *chain, uint32_t depth)
{
    Ir *ir = enumeration->rebuild->ir;
    Words wholes = {0};
    if (!ir_is_chain(chain) || ir_operand(ir, chain, 0)->opcode != IR_OP_SPILL ||
        !enumerate(enumeration, &wholes, ir_operand(ir, chain, 0)->operands[0], depth + 1))
        return false;
    for (uint32_t at = 1; at < chain->count; at++) {
        Words parts = {0};
        uint32_t index = ir_index(ir, chain->operands[at]);
        vector_each (whole, &wholes) {
            for (uint32_t part = 0; part < ir_part_count(ir, ir_type_of(ir, wholes.items[whole])); part++)
                if ((index == part || index == IR_ANY_INDEX) &&
                    !add_constant(enumeration, &parts,
                                  ir_extract(&enumeration->rebuild->builder, wholes.items[whole], part)))
                    return false;
        }
        wholes = parts;
    }
    return enumerate_each(enumeration, constants, (IrList){wholes.items, wholes.count}, depth);
}

/* Folds the instruction for each combination of its operands' constants. */
static bool enumerate_results(IrEnumeration *enumeration, Words *constants, const IrValue *value, uint32_t depth)
{
    Ir *ir = enumeration->rebuild->ir;
    Words sets[MOST_OPERANDS] = {{0}};
    uint64_t combinations = 1;
    for (uint32_t index = 0; index < value->count; index++) {
        if (!ir_is_id(value->literals, index) || !ir_operand(ir, value, index)->type)
            vector_push(ir->scratch, &sets[index], value->operands[index]);
        else if (!enumerate(enumeration, &sets[index], value->operands[index], depth + 1) || !sets[index].count)
            return false;
        combinations = MIN(combinations * sets[index].count, MOST_STEPS + 1);
    }
    for (uint32_t combination = 0; combination < combinations; combination++) {
        Id operands[MOST_OPERANDS];
        for (uint32_t index = 0, rest = combination; index < value->count; rest /= sets[index++].count)
            operands[index] = sets[index].items[rest % sets[index].count];
        IrDraft draft = ir_draft_of(value);
        draft.operands.items = operands;
        if (!add_constant(enumeration, constants, ir_make(&enumeration->rebuild->builder, &draft)))
            return false;
    }
    return true;
}

static bool enumerate(IrEnumeration *enumeration, Words *constants, Id id, uint32_t depth)
{
    Ir *ir = enumeration->rebuild->ir;
    const IrValue *value = ir_value(ir, id);
    if (!value->block)
        return value->opcode == SpvOpUndef || add_constant(enumeration, constants, value->image);
    if (depth > MOST_DEPTH || !enumeration->steps_left)
        return false;
    enumeration->steps_left--;
    if (value->opcode == SpvOpPhi || value->opcode == SpvOpSelect) {
        bool chooses_whole = value->opcode == SpvOpPhi || ir_lane_count(ir, ir_operand(ir, value, 0)->type) == 1 ||
                             ir_smeared_scalar(ir, value->operands[0]);
        return chooses_whole && enumerate_each(enumeration, constants, copied_operands(value), depth);
    }
    if (value->opcode == SpvOpFunctionParameter || value->opcode == SpvOpFunctionCall) {
        Id holder = value->opcode == SpvOpFunctionCall ? value->operands[0] : id;
        return enumerate_each(enumeration, constants, inflows_of(enumeration->rebuild, holder), depth);
    }
    if (value->opcode == SpvOpLoad)
        return enumerate_elements(enumeration, constants, ir_operand(ir, value, 0), depth);
    return value->effect >= IR_GUARDED && value->count <= MOST_OPERANDS &&
           enumerate_results(enumeration, constants, value, depth);
}

Words choices_of_number(Rebuild *rebuild, Id value)
{
    Words constants = {0};
    return enumerate(&(IrEnumeration){rebuild, MOST_STEPS}, &constants, value, 0) ? constants : (Words){0};
}
