/* Ranks a call's candidates by the conversions that their arguments need. */
#include "sema/hlsl/expressions/ranking.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/templates/templates.h"

typedef struct RankedCall {
    Hlsl *hlsl;
    Location at;
    Node *const *arguments;
    uint32_t count;
} RankedCall;

static const SourceType *parameter_type(const Function *function, uint32_t index)
{
    return ((const HlslFunction *)function->extra)->parameter_types[index];
}

static bool is_viable(const RankedCall *call, Function *function)
{
    return overload_choose(&call->hlsl->sema, call->at, &function, 1, call->arguments, call->count).function;
}

/* An enum's parameter takes anything but that enum last. */
static bool is_foreign_enum(const SourceType *given, const SourceType *wanted)
{
    const SourceType *component = source_component(wanted);
    return component && component->kind == SOURCE_ENUM && component != source_component(given);
}

/* Of two parameters with one tree type, the argument's own component is best, and then `float` before `half`. */
static bool has_nearer_component(const SourceType *given, const SourceType *ours, const SourceType *theirs)
{
    const SourceType *own = source_component(given);
    if (!own || !source_component(ours) || !source_component(theirs) || source_component(theirs) == own)
        return false;
    return source_component(ours) == own || source_scalar_of(ours) < source_scalar_of(theirs);
}

static bool suits_better(const RankedCall *call, uint32_t index, const Function *function, const Function *rival)
{
    const SourceType *given = hlsl_type_of(call->hlsl, call->arguments[index]);
    const SourceType *ours = parameter_type(function, index);
    const SourceType *theirs = parameter_type(rival, index);
    if (ours == theirs || given == theirs)
        return false;
    if (given == ours)
        return true;
    if (is_foreign_enum(given, ours) != is_foreign_enum(given, theirs))
        return is_foreign_enum(given, theirs);
    const Type *to = function->parameters.items[index].type;
    const Type *other = rival->parameters.items[index].type;
    if (to == other)
        return has_nearer_component(given, ours, theirs);
    return hlsl_rules.converts_better(&call->hlsl->sema, call->arguments[index]->type, to, other);
}

static bool wins_an_argument(const RankedCall *call, const Function *function, const Function *rival)
{
    for (uint32_t index = 0; index < call->count; index++)
        if (suits_better(call, index, function, rival))
            return true;
    return false;
}

/* The ranks of an implicit conversion, best first. Each is a digit of a cost, so the costs of a call's arguments add
   up, and no number of lesser conversions outweighs a greater one. */
typedef enum ConversionRank {
    RANK_REGROUPING, /* float1 to float; an enum to its integer */
    RANK_LITERAL,    /* the 1 in f(1) to a float */
    RANK_SPLAT,
    RANK_PROMOTION,   /* half to float; int to int64_t */
    RANK_SIGN,        /* int to uint */
    RANK_NARROWING,   /* float to half or to int; anything to bool; a struct to its base */
    RANK_WIDENING,    /* int to float; bool to int */
    RANK_TRUNCATION,  /* float4 to float2 */
    RANK_ELEMENTWISE, /* a struct to another; an integer to an enum */
} ConversionRank;

static uint64_t cost_of(ConversionRank rank)
{
    enum { DIGIT_BITS = 7 };
    return BIT(rank * DIGIT_BITS);
}

typedef enum ScalarFamily { FAMILY_BOOL, FAMILY_INTEGER, FAMILY_FLOAT } ScalarFamily;

static const struct {
    uint8_t family; /* ScalarFamily */
    uint8_t width;  /* orders the scalars of one family */
    bool is_unsigned;
} scalar_ranks[SOURCE_SCALAR_COUNT] = {
    [SOURCE_BOOL] = {FAMILY_BOOL, 1, false},           [SOURCE_MIN12INT] = {FAMILY_INTEGER, 12, false},
    [SOURCE_MIN16INT] = {FAMILY_INTEGER, 15, false},   [SOURCE_MIN16UINT] = {FAMILY_INTEGER, 15, true},
    [SOURCE_INT16] = {FAMILY_INTEGER, 16, false},      [SOURCE_UINT16] = {FAMILY_INTEGER, 16, true},
    [SOURCE_INT] = {FAMILY_INTEGER, 32, false},        [SOURCE_UINT] = {FAMILY_INTEGER, 32, true},
    [SOURCE_INT8_PACKED] = {FAMILY_INTEGER, 32, true}, [SOURCE_UINT8_PACKED] = {FAMILY_INTEGER, 32, true},
    [SOURCE_INT64] = {FAMILY_INTEGER, 64, false},      [SOURCE_UINT64] = {FAMILY_INTEGER, 64, true},
    [SOURCE_MIN10FLOAT] = {FAMILY_FLOAT, 10, false},   [SOURCE_MIN16FLOAT] = {FAMILY_FLOAT, 15, false},
    [SOURCE_HALF] = {FAMILY_FLOAT, 16, false},         [SOURCE_FLOAT16] = {FAMILY_FLOAT, 16, false},
    [SOURCE_FLOAT] = {FAMILY_FLOAT, 32, false},        [SOURCE_DOUBLE] = {FAMILY_FLOAT, 64, false},
};

static uint64_t scalar_cost(SourceScalar from, SourceScalar to, bool is_literal)
{
    if (scalar_ranks[to].family < scalar_ranks[from].family)
        return cost_of(RANK_NARROWING);
    if (scalar_ranks[to].family > scalar_ranks[from].family)
        return cost_of(is_literal ? RANK_LITERAL : RANK_WIDENING);
    if (from == to || is_literal)
        return 0;
    if (scalar_ranks[to].width < scalar_ranks[from].width)
        return cost_of(RANK_NARROWING);
    if (scalar_ranks[to].is_unsigned == scalar_ranks[from].is_unsigned)
        return cost_of(RANK_PROMOTION);
    return cost_of(RANK_SIGN) + (scalar_ranks[to].width > scalar_ranks[from].width ? cost_of(RANK_PROMOTION) : 0);
}

static uint64_t shape_cost(ShapeChange change)
{
    if (change == SHAPE_SAME)
        return 0;
    if (change == SHAPE_REGROUPED)
        return cost_of(RANK_REGROUPING);
    return cost_of(change == SHAPE_SPLAT ? RANK_SPLAT : RANK_TRUNCATION);
}

/* A type in both its forms. */
typedef struct RankedType {
    const Type *tree;
    const SourceType *source;
} RankedType;

static uint64_t conversion_cost(RankedType from, RankedType to, bool is_literal)
{
    if (from.source == to.source)
        return 0;
    if (!type_is_numeric(from.tree) || !type_is_numeric(to.tree)) {
        if (type_equal(from.tree, to.tree))
            return cost_of(RANK_PROMOTION);
        return cost_of(hlsl_converts(from.tree, to.tree) ? RANK_NARROWING : RANK_ELEMENTWISE);
    }
    uint64_t cost = shape_cost(hlsl_shape_change(from.tree, to.tree));
    if (is_foreign_enum(from.source, to.source))
        return cost + cost_of(RANK_ELEMENTWISE);
    if (is_foreign_enum(to.source, from.source))
        cost += cost_of(RANK_REGROUPING);
    return cost + scalar_cost(source_scalar_of(from.source), source_scalar_of(to.source), is_literal);
}

static uint64_t total_cost(const RankedCall *call, const Function *function)
{
    uint64_t cost = 0;
    for (uint32_t index = 0; index < call->count; index++) {
        const Node *node = call->arguments[index];
        const Parameter *parameter = &function->parameters.items[index];
        RankedType given = {node->type, hlsl_type_of(call->hlsl, node)};
        RankedType wanted = {parameter->type, parameter_type(function, index)};
        bool is_base = hlsl_derives_from(given.tree, wanted.tree);
        if (parameter->qualifiers->storage != STORAGE_PARAMETER_OUT || is_base)
            cost += conversion_cost(given, wanted, hlsl_is_literal(call->hlsl, node));
        if (passes_out(parameter) && !is_base)
            cost += conversion_cost(wanted, given, false);
    }
    return cost;
}

/* C++'s rule is to be no worse for any argument, and better for one. DXC first takes the least cost in all. */
static bool beats(const RankedCall *call, const Function *function, const Function *rival)
{
    if (call->hlsl->conventions.sums_conversion_ranks) {
        uint64_t cost = total_cost(call, function);
        uint64_t rival_cost = total_cost(call, rival);
        if (cost != rival_cost)
            return cost < rival_cost;
    }
    bool wins = wins_an_argument(call, function, rival);
    bool loses = wins_an_argument(call, rival, function);
    if (wins != loses)
        return wins;
    return hlsl_is_preferred(call->hlsl, function->extra, rival->extra, call->count);
}

OverloadChoice hlsl_best_overload(Hlsl *hlsl, Location at, Function *const *candidates, uint32_t candidate_count,
                                  Node *const *arguments, uint32_t count)
{
    RankedCall call = {hlsl, at, arguments, count};
    OverloadChoice choice = {0};
    uint32_t viable_count = 0;
    for (uint32_t index = 0; index < candidate_count; index++)
        if (is_viable(&call, candidates[index]) &&
            (!viable_count++ || beats(&call, candidates[index], choice.function)))
            choice.function = candidates[index];
    for (uint32_t index = 0; viable_count > 1 && index < candidate_count && !choice.is_ambiguous; index++)
        choice.is_ambiguous = candidates[index] != choice.function && is_viable(&call, candidates[index]) &&
                              !beats(&call, choice.function, candidates[index]);
    return choice;
}
