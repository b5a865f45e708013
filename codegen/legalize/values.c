/* Sets of values, computed by trying each operation on each combination of its operands. */
#include "codegen/legalize/values.h"

#include <math.h>

enum { MOST_VALUES = 64, MOST_OPERATORS = 8 };

/* `for (i = first; i < bound; i += step)`, with any comparison, whose body leaves the counter alone. */
typedef struct CountedLoop {
    struct CountedLoop *next; /* with the same counter */
    uint32_t body_start;      /* as Instruction.order */
    uint32_t body_end;
    Words counts;
} CountedLoop;

typedef union Number {
    uint32_t bits;
    int32_t integer;
    float real;
} Number;

typedef enum Domain { SIGNED, UNSIGNED, REAL } Domain;

static const struct {
    uint16_t opcode;
    uint8_t domain;
    bool if_less, if_equal, if_greater;
} comparisons[] = {
    {SpvOpINotEqual, SIGNED, true, false, true},           {SpvOpSLessThan, SIGNED, true, false, false},
    {SpvOpSLessThanEqual, SIGNED, true, true, false},      {SpvOpSGreaterThan, SIGNED, false, false, true},
    {SpvOpSGreaterThanEqual, SIGNED, false, true, true},   {SpvOpULessThan, UNSIGNED, true, false, false},
    {SpvOpULessThanEqual, UNSIGNED, true, true, false},    {SpvOpUGreaterThan, UNSIGNED, false, false, true},
    {SpvOpUGreaterThanEqual, UNSIGNED, false, true, true}, {SpvOpFOrdLessThan, REAL, true, false, false},
    {SpvOpFOrdLessThanEqual, REAL, true, true, false},     {SpvOpFOrdGreaterThan, REAL, false, false, true},
    {SpvOpFOrdGreaterThanEqual, REAL, false, true, true},
};

static double value_in(Domain domain, Number number)
{
    return domain == REAL ? (double)number.real : domain == SIGNED ? (double)number.integer : (double)number.bits;
}

static bool compare(uint32_t opcode, Number left, Number right, Number *result)
{
    for (size_t index = 0; index < COUNT_OF(comparisons); index++) {
        if (comparisons[index].opcode != opcode)
            continue;
        double difference = value_in(comparisons[index].domain, left) - value_in(comparisons[index].domain, right);
        result->bits = difference < 0   ? comparisons[index].if_less
                       : difference > 0 ? comparisons[index].if_greater
                                        : comparisons[index].if_equal;
        return true;
    }
    return false;
}

/* Only small multiples of a quarter are taken, on which every device's arithmetic is exact. */
static bool set_real(Number *result, double value)
{
    if (!(fabs(value) <= 1024) || value * 4 != floor(value * 4))
        return false;
    result->real = (float)value;
    return true;
}

static bool compute_real(uint32_t opcode, Number left, Number right, Number *result)
{
    switch (opcode) {
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return set_real(result, value_in(opcode == SpvOpConvertSToF ? SIGNED : UNSIGNED, left));
    case SpvOpConvertFToS:
        if (!(fabsf(left.real) <= 1024))
            return false;
        result->integer = (int32_t)left.real;
        return true;
    case SpvOpFNegate:
        return set_real(result, -left.real);
    case SpvOpFAdd:
        return set_real(result, (double)left.real + right.real);
    case SpvOpFSub:
        return set_real(result, (double)left.real - right.real);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
        return set_real(result, (double)left.real * right.real);
    default:
        return compare(opcode, left, right, result);
    }
}

static bool set_bits(Number *result, uint32_t bits)
{
    result->bits = bits;
    return true;
}

/* False for an operation that is not known, or whose signed and unsigned forms differ on these operands. */
static bool compute(uint32_t opcode, Number left, Number right, Number *result)
{
    bool divides = left.integer >= 0 && right.integer > 0;
    switch (opcode) {
    case SpvOpBitcast:
        return set_bits(result, left.bits);
    case SpvOpSNegate:
        return set_bits(result, 0 - left.bits);
    case SpvOpIAdd:
        return set_bits(result, left.bits + right.bits);
    case SpvOpISub:
        return set_bits(result, left.bits - right.bits);
    case SpvOpIMul:
        return set_bits(result, left.bits * right.bits);
    case SpvOpUDiv:
    case SpvOpSDiv:
        return divides && set_bits(result, left.bits / right.bits);
    case SpvOpUMod:
    case SpvOpSMod:
    case SpvOpSRem:
        return divides && set_bits(result, left.bits % right.bits);
    case SpvOpBitwiseAnd:
        return set_bits(result, left.bits & right.bits);
    case SpvOpShiftLeftLogical:
        return right.bits < 32 && set_bits(result, left.bits << right.bits);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return left.integer >= 0 && right.bits < 32 && set_bits(result, left.bits >> right.bits);
    default:
        return compute_real(opcode, left, right, result);
    }
}

static const CountedLoop *loop_counted_by(const Values *values, const Instruction *load)
{
    list_each (const CountedLoop, loop, map_get(&values->loops, load->operands[0]).constant)
        if (load->order > loop->body_start && load->order < loop->body_end)
            return loop;
    return NULL;
}

static bool add_values(Values *values, Choice *found, Id id, const Part *part, uint32_t depth);

static bool add_computed(Values *values, Choice *found, const Instruction *operation, const Part *part, uint32_t depth)
{
    Module *module = values->tracer.module;
    Choice operands[2] = {0};
    if (depth == MOST_OPERATORS || operation->opcode < SpvOpConvertFToU || operation->opcode > SpvOpBitwiseAnd ||
        operation->count > 2)
        return false;
    for (uint32_t index = 0; index < operation->count; index++) {
        Id operand = operation->operands[index];
        if (!add_values(values, &operands[index], operand,
                        module_part_count(module, type_of(module, operand)) ? part : NULL, depth + 1))
            return false;
    }
    if (operation->count == 1)
        choice_add(module, &operands[1], 0);
    vector_each (left, &operands[0].values) {
        vector_each (right, &operands[1].values) {
            Number result;
            if (!compute(operation->opcode, (Number){operands[0].values.items[left]},
                         (Number){operands[1].values.items[right]}, &result) ||
                choice_add(module, found, result.bits) >= MOST_VALUES)
                return false;
        }
    }
    return true;
}

static bool add_source(Values *values, Choice *found, Source source, uint32_t depth)
{
    Module *module = values->tracer.module;
    const Instruction *origin = definition_of(module, source.id);
    if (!origin || origin->opcode == SpvOpConstantNull)
        return choice_add(module, found, 0) < MOST_VALUES;
    if (origin->opcode == SpvOpConstant)
        return definition_of(module, origin->type)->operands[0] == 32 &&
               choice_add(module, found, origin->operands[0]) < MOST_VALUES;
    const CountedLoop *loop = origin->opcode == SpvOpLoad ? loop_counted_by(values, origin) : NULL;
    if (!loop)
        return add_computed(values, found, origin, source.part, depth);
    vector_each (index, &loop->counts)
        choice_add(module, found, loop->counts.items[index]);
    return found->values.count <= MOST_VALUES;
}

static bool add_values(Values *values, Choice *found, Id id, const Part *part, uint32_t depth)
{
    Sources sources = trace_value(&values->tracer, id, part);
    vector_each (index, &sources)
        if (!add_source(values, found, sources.items[index], depth))
            return false;
    return found->values.count;
}

bool values_find(Values *values, Choice *found, Id id, const Part *part)
{
    return add_values(values, found, id, part, 0);
}

static bool sole_value(Values *values, Id id, Number *number)
{
    Choice found = {0};
    return values_find(values, &found, id, NULL) && found.values.count == 1 && set_bits(number, found.values.items[0]);
}

/* The local that an operation's first of two operands is loaded from, whole; or 0. */
static Id left_variable(const Module *module, const Instruction *operation)
{
    const Instruction *load =
        operation->count == 2 && operation->is_id[0] ? definition_of(module, operation->operands[0]) : NULL;
    const Instruction *variable = load && load->opcode == SpvOpLoad ? definition_of(module, load->operands[0]) : NULL;
    return variable && variable->opcode == SpvOpVariable && variable->operands[0] == SpvStorageClassFunction
               ? variable->result
               : 0;
}

/* The instructions that make a loop a counted one. */
typedef struct LoopShape {
    const Instruction *entry; /* the branch to its header */
    const Instruction *test;  /* the branch out of it */
    const Instruction *continuing;
    const Instruction *merge;
    const Instruction *start; /* the stores to the counter */
    const Instruction *update;
} LoopShape;

static bool find_stores(const Values *values, Id counter, LoopShape *shape)
{
    list_each (const Write, write, tracer_writes(&values->tracer, counter)) {
        const Instruction *store = write->instruction;
        bool is_within = store->order > shape->entry->order && store->order < shape->merge->order;
        if (store->opcode != SpvOpStore || store->operands[0] != counter ||
            (is_within && (shape->update || store->run != shape->continuing->run)))
            return false;
        if (is_within)
            shape->update = store;
        else if (!shape->start && store->run == shape->entry->run)
            shape->start = store;
    }
    return shape->start && shape->update;
}

static void note_loop(Values *values, LoopShape shape)
{
    Module *module = values->tracer.module;
    const Instruction *comparison = definition_of(module, shape.test->operands[0]);
    Id counter = left_variable(module, comparison);
    if (!counter || !find_stores(values, counter, &shape))
        return;
    const Instruction *update = definition_of(module, shape.update->operands[1]);
    Number count, step, bound, goes_on;
    if (left_variable(module, update) != counter || !sole_value(values, update->operands[1], &step) ||
        !sole_value(values, shape.start->operands[1], &count) || !sole_value(values, comparison->operands[1], &bound))
        return;
    CountedLoop loop = {NULL, shape.test->order, shape.continuing->order};
    while (compare(comparison->opcode, count, bound, &goes_on) && loop.counts.count < MOST_VALUES) {
        if (!goes_on.bits) {
            MapValue *list = map_slot(module->arena, &values->loops, counter);
            loop.next = list->pointer;
            list->pointer = arena_clone(module->arena, &loop);
            return;
        }
        vector_push(module->arena, &loop.counts, count.bits);
        if (!compute(update->opcode, count, step, &count))
            return;
    }
}

/* The nearest instruction that ends a block, going from `index` by `step`. */
static const Instruction *nearest_branch(const Instructions *body, uint32_t index, int step)
{
    for (index += (uint32_t)step; index < body->count; index += (uint32_t)step)
        if (body->items[index]->opcode >= SpvOpBranch && body->items[index]->opcode <= SpvOpUnreachable)
            return body->items[index];
    return NULL;
}

/* A `for` is lowered as a header that only branches, and then a block with the test. */
static void find_loops(Values *values, const Instructions *body)
{
    const Module *module = values->tracer.module;
    vector_each (index, body) {
        const Instruction *header = body->items[index];
        if (header->opcode != SpvOpLoopMerge)
            continue;
        LoopShape shape = {nearest_branch(body, index, -1), nearest_branch(body, index + 1, 1),
                           definition_of(module, header->operands[1]), definition_of(module, header->operands[0])};
        if (shape.entry && shape.test && shape.test->opcode == SpvOpBranchConditional &&
            shape.test->operands[2] == shape.merge->result)
            note_loop(values, shape);
    }
}

static bool is_counter(const Tracer *tracer, const Instruction *load)
{
    return loop_counted_by((const Values *)tracer, load) != NULL;
}

void values_start(Values *values, Module *module)
{
    *values = (Values){tracer_start(module)};
    values->tracer.stops_at = is_counter;
    vector_each (index, &module->functions)
        find_loops(values, &module->functions.items[index]->body);
}
