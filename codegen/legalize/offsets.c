/* Vulkan takes only a constant texel offset, but in a gather. HLSL takes whatever becomes constant once calls are
   inlined and loops unrolled. So the values that each component can have are worked out, and switched over. */
#include "codegen/legalize/dispatch.h"
#include "codegen/legalize/passes.h"
#include "codegen/legalize/trace.h"

enum { MOST_DIMENSIONS = 3, MOST_VALUES = 64, MOST_OPERATORS = 8, COORDINATE = 1 };

/* `for (i = first; i < bound; i += step)`, with any comparison, and a counter that nothing else writes. */
typedef struct CountedLoop {
    uint32_t body_start; /* orders */
    uint32_t body_end;
    Words values;
} CountedLoop;

typedef struct Offsets {
    Tracer tracer; /* first, so that its callback finds the rest */
    Map loops;     /* by counter */
} Offsets;

static bool holds(uint32_t comparison, uint32_t left, uint32_t right, bool *is_known)
{
    static const struct {
        uint16_t opcode;
        bool is_signed, if_less, if_equal, if_greater;
    } comparisons[] = {
        {SpvOpINotEqual, false, true, false, true},       {SpvOpSLessThan, true, true, false, false},
        {SpvOpSLessThanEqual, true, true, true, false},   {SpvOpSGreaterThan, true, false, false, true},
        {SpvOpSGreaterThanEqual, true, false, true, true}, {SpvOpULessThan, false, true, false, false},
        {SpvOpULessThanEqual, false, true, true, false},  {SpvOpUGreaterThan, false, false, false, true},
        {SpvOpUGreaterThanEqual, false, false, true, true},
    };
    for (size_t index = 0; index < COUNT_OF(comparisons); index++) {
        uint32_t bias = comparisons[index].is_signed ? 1U << 31 : 0;
        if (comparisons[index].opcode == comparison)
            return left == right ? comparisons[index].if_equal
                   : (left ^ bias) < (right ^ bias) ? comparisons[index].if_less : comparisons[index].if_greater;
    }
    *is_known = false;
    return false;
}

static bool add_values(Offsets *offsets, Choice *values, Id id, const Part *part, uint32_t depth);

static bool sole_value(Offsets *offsets, Id id, uint32_t *value)
{
    Choice values = {0};
    if (!add_values(offsets, &values, id, NULL, 0) || values.values.count != 1)
        return false;
    *value = values.values.items[0];
    return true;
}

/* The variable that a value is loaded from, whole; or 0. */
static Id loaded_variable(const Module *module, Id value)
{
    const Instruction *load = definition_of(module, value);
    return load->opcode == SpvOpLoad && opcode_of(module, load->operands[0]) == SpvOpVariable ? load->operands[0] : 0;
}

/* `entry` is the branch into the loop, and `test` the one out of it. */
static void note_loop(Offsets *offsets, const Instruction *entry, const Instruction *merge, const Instruction *test)
{
    Module *module = offsets->tracer.module;
    const Instruction *comparison = definition_of(module, test->operands[0]);
    Id counter = comparison->count == 2 && comparison->is_id[0] ? loaded_variable(module, comparison->operands[0]) : 0;
    const Write *update = tracer_writes(&offsets->tracer, counter);
    const Write *start = update ? update->next : NULL;
    const Instruction *continuing = definition_of(module, merge->operands[1]);
    if (!start || start->next || start->instruction->opcode != SpvOpStore || update->instruction->opcode != SpvOpStore ||
        start->instruction->run != entry->run || update->instruction->run != continuing->run || test->operands[2] != merge->operands[0])
        return;
    const Instruction *sum = definition_of(module, update->instruction->operands[1]);
    uint32_t value, step, bound;
    if ((sum->opcode != SpvOpIAdd && sum->opcode != SpvOpISub) || loaded_variable(module, sum->operands[0]) != counter ||
        !sole_value(offsets, sum->operands[1], &step) || !sole_value(offsets, start->instruction->operands[1], &value) ||
        !sole_value(offsets, comparison->operands[1], &bound))
        return;
    CountedLoop loop = {test->order, continuing->order};
    bool is_known = true;
    for (; holds(comparison->opcode, value, bound, &is_known); value += sum->opcode == SpvOpIAdd ? step : 0 - step) {
        if (loop.values.count == MOST_VALUES)
            return;
        vector_push(module->arena, &loop.values, value);
    }
    if (is_known)
        map_slot(module->arena, &offsets->loops, counter)->pointer = arena_clone(module->arena, &loop);
}

/* The next instruction from `index` on, going by `step`, that ends a block. */
static const Instruction *nearest_branch(const Instructions *body, uint32_t *index, int step)
{
    for (*index += (uint32_t)step; *index < body->count; *index += (uint32_t)step)
        if (body->items[*index]->opcode >= SpvOpBranch && body->items[*index]->opcode <= SpvOpUnreachable)
            return body->items[*index];
    return NULL;
}

/* A `for` is lowered as a header that only branches, and then a block with the test. */
static void find_loops(Offsets *offsets, const Instructions *body)
{
    vector_each (index, body) {
        if (body->items[index]->opcode != SpvOpLoopMerge)
            continue;
        uint32_t before = index;
        uint32_t after = index + 1;
        const Instruction *entry = nearest_branch(body, &before, -1);
        const Instruction *test = nearest_branch(body, &after, 1);
        if (entry && test && test->opcode == SpvOpBranchConditional)
            note_loop(offsets, entry, body->items[index], test);
    }
}

static const CountedLoop *loop_counted_by(const Offsets *offsets, const Instruction *load)
{
    const CountedLoop *loop = map_get(&offsets->loops, load->operands[0]).constant;
    return loop && load->order > loop->body_start && load->order < loop->body_end ? loop : NULL;
}

static bool is_counter(const Tracer *tracer, const Instruction *load)
{
    return loop_counted_by((const Offsets *)tracer, load) != NULL;
}

static bool compute(uint32_t opcode, uint32_t left, uint32_t right, uint32_t *result)
{
    bool is_division = opcode == SpvOpUDiv || opcode == SpvOpUMod || opcode == SpvOpSDiv || opcode == SpvOpSRem || opcode == SpvOpSMod;
    /* Signed and unsigned division agree on operands that are not negative. */
    if (is_division && ((int32_t)left < 0 || (int32_t)right <= 0))
        return false;
    switch (opcode) {
    case SpvOpBitcast:
    case SpvOpSNegate:
        *result = opcode == SpvOpBitcast ? left : 0 - left;
        return true;
    case SpvOpIAdd:
    case SpvOpISub:
        *result = opcode == SpvOpIAdd ? left + right : left - right;
        return true;
    case SpvOpIMul:
    case SpvOpBitwiseAnd:
        *result = opcode == SpvOpIMul ? left * right : left & right;
        return true;
    case SpvOpShiftLeftLogical:
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        *result = opcode == SpvOpShiftLeftLogical ? left << (right & 31) : left >> (right & 31);
        return opcode != SpvOpShiftRightArithmetic || (int32_t)left >= 0;
    default:
        *result = !is_division ? 0 : opcode == SpvOpUDiv || opcode == SpvOpSDiv ? left / right : left % right;
        return is_division;
    }
}

static bool add_computed(Offsets *offsets, Choice *values, const Instruction *operation, const Part *part, uint32_t depth)
{
    Module *module = offsets->tracer.module;
    Choice operands[2] = {0};
    if (depth == MOST_OPERATORS || operation->count - 1 > 1 || !operation->is_id[operation->count - 1] ||
        operation->opcode < SpvOpBitcast || operation->opcode > SpvOpBitwiseAnd)
        return false;
    for (uint32_t index = 0; index < operation->count; index++)
        if (!add_values(offsets, &operands[index], operation->operands[index], part, depth + 1))
            return false;
    if (operation->count == 1)
        choice_add(module, &operands[1], 0);
    vector_each (left, &operands[0].values) {
        vector_each (right, &operands[1].values) {
            uint32_t result;
            if (!compute(operation->opcode, operands[0].values.items[left], operands[1].values.items[right], &result) ||
                choice_add(module, values, result) >= MOST_VALUES)
                return false;
        }
    }
    return true;
}

/* Adds all the values that an integer can have. False if they are not known, or not few. */
static bool add_values(Offsets *offsets, Choice *values, Id id, const Part *part, uint32_t depth)
{
    Module *module = offsets->tracer.module;
    Sources sources = trace_value(&offsets->tracer, id, part);
    vector_each (index, &sources) {
        const Instruction *source = definition_of(module, sources.items[index].id);
        const CountedLoop *loop = source && source->opcode == SpvOpLoad ? loop_counted_by(offsets, source) : NULL;
        if (!source || source->opcode == SpvOpConstantNull || source->opcode == SpvOpConstant)
            choice_add(module, values, source && source->count ? source->operands[0] : 0);
        else if (loop)
            vector_each (value, &loop->values)
                choice_add(module, values, loop->values.items[value]);
        else if (!add_computed(offsets, values, source, sources.items[index].part, depth))
            return false;
        if (values->values.count > MOST_VALUES)
            return false;
    }
    return values->values.count;
}

/* The operand that the Offset bit brings. */
static uint32_t offset_position(const Instruction *instruction)
{
    uint32_t position = offset_mask_position(instruction->opcode);
    uint32_t mask = instruction->operands[position];
    return position + 1 + !!(mask & SpvImageOperandsBiasMask) + !!(mask & SpvImageOperandsLodMask) +
           2 * !!(mask & SpvImageOperandsGradMask);
}

static void emit_constant_offset(void *state, const Dispatch *dispatch, Id result)
{
    Module *module = state;
    Instruction *copy = module_copy(module, dispatch->original, result);
    Id *offset = &copy->operands[offset_position(copy)];
    Id type = type_of(module, *offset);
    Id scalar = dispatch->count > 1 ? module_part_type(module, type, 0) : type;
    Id components[MOST_DIMENSIONS] = {0};
    for (uint32_t index = 0; index < dispatch->count; index++) {
        const Choice *choice = &dispatch->choices[index];
        components[index] = module_intern(module, SpvOpConstant, scalar, LIST(choice->values.items[choice->taken]));
    }
    *offset = dispatch->count > 1 ? module_intern(module, SpvOpConstantComposite, type, (IdList){components, dispatch->count})
                                  : components[0];
    copy->operands[offset_mask_position(copy->opcode)] ^= SpvImageOperandsOffsetMask | SpvImageOperandsConstOffsetMask;
    module_append(module, copy);
}

/* A fetch counts in texels, so any offset can simply be added. An array's layer takes none. */
static void add_to_coordinate(Module *module, const Instruction *fetch)
{
    uint32_t position = offset_position(fetch);
    Id offset = fetch->operands[position];
    Id type = type_of(module, fetch->operands[COORDINATE]);
    if (module_part_count(module, type) != module_part_count(module, type_of(module, offset))) {
        Id scalar = module_part_type(module, type, 0);
        Id zero = module_intern(module, SpvOpConstant, scalar, LIST(0));
        offset = module_emit(module, SpvOpCompositeConstruct, type, LIST(offset, zero));
    }
    Words operands = {0};
    for (uint32_t index = 0; index < fetch->count; index++)
        if (index != position)
            vector_push(module->arena, &operands, fetch->operands[index]);
    operands.items[COORDINATE] = module_emit(module, SpvOpIAdd, type, LIST(fetch->operands[COORDINATE], offset));
    operands.items[offset_mask_position(fetch->opcode)] &= ~(uint32_t)SpvImageOperandsOffsetMask;
    module_emit_as(module, fetch->result, fetch->opcode, fetch->type, (IdList){operands.items, operands.count});
}

static bool visit(void *state, Instruction *instruction)
{
    Offsets *offsets = state;
    Module *module = offsets->tracer.module;
    if (!has_variable_offset(module, instruction))
        return false;
    if (instruction->opcode == SpvOpImageFetch || instruction->opcode == SpvOpImageSparseFetch) {
        add_to_coordinate(module, instruction);
        return true;
    }
    Id offset = instruction->operands[offset_position(instruction)];
    Id type = type_of(module, offset);
    uint32_t count = MIN(module_part_count(module, type), MOST_DIMENSIONS);
    Choice choices[MOST_DIMENSIONS] = {0};
    for (uint32_t index = 0; index < MAX(count, 1); index++) {
        if (!add_values(offsets, &choices[index], offset, count ? tracer_part(&offsets->tracer, index, NULL) : NULL, 0)) {
            report_error(module->context, instruction->at, "",
                         "a texel offset must be made of constants and the counters of loops with constant bounds");
            return false;
        }
        choices[index].selector = count ? module_emit(module, SpvOpCompositeExtract, module_part_type(module, type, 0), LIST(offset, index)) : offset;
    }
    dispatch_emit(module, &(Dispatch){instruction, choices, MAX(count, 1), emit_constant_offset, module});
    return true;
}

void legalize_offsets(Module *module)
{
    Offsets offsets = {tracer_start(module)};
    offsets.tracer.stops_at = is_counter;
    vector_each (index, &module->functions)
        find_loops(&offsets, &module->functions.items[index]->body);
    module_rewrite(module, visit, &offsets);
}
