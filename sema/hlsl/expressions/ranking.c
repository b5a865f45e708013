/* Ranks a call's candidates by the conversions that their arguments need. */
#include "sema/hlsl/expressions/ranking.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/language/templates.h"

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

static uint64_t total_cost(const RankedCall *call, const Function *function)
{
    uint64_t cost = 0;
    for (uint32_t index = 0; index < call->count; index++)
        cost += hlsl_conversion_cost(call->hlsl, call->arguments[index], function->parameters.items[index].type);
    return cost;
}

/* Where each overload is better for some argument, DXC takes the one whose conversions cost least in all. */
static bool beats(const RankedCall *call, const Function *function, const Function *rival)
{
    bool wins = wins_an_argument(call, function, rival);
    bool loses = wins_an_argument(call, rival, function);
    if (wins != loses)
        return wins;
    if (call->hlsl->conventions.strict && total_cost(call, function) != total_cost(call, rival))
        return total_cost(call, function) < total_cost(call, rival);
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
