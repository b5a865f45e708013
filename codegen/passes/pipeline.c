/* The passes, in order. */
#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/ir/words.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/survey.h"

/* The budgets are in instructions. Inlining may also add one for each word that the module has. */
enum { MOST_ROUNDS = 4, MOST_REPAIR_ROUNDS = 10, INLINING_BUDGET = 200000, UNROLLING_BUDGET = 100000 };

static bool has_failed(const Optimizer *optimizer)
{
    return optimizer->failure || optimizer->ir.context->diagnostics.error_count > 0;
}

static void verify(const Optimizer *optimizer)
{
#ifndef NDEBUG
    const char *fault = has_failed(optimizer) ? NULL : ir_verify(&optimizer->ir);
    if (fault)
        report_fatal(optimizer->ir.context, NO_LOCATION, "", "internal error after round %u of the optimizer: %s",
                     optimizer->round, fault);
#else
    (void)optimizer;
#endif
}

static bool is_kept(const PassSettings *settings, SpvStorageClass storage)
{
    switch (storage) {
    case SpvStorageClassOutput:
        return true;
    case SpvStorageClassPrivate:
        return false;
    case SpvStorageClassWorkgroup:
        return !settings->optimizes;
    case SpvStorageClassPushConstant:
    case SpvStorageClassAtomicCounter:
        return settings->keeps_bindings;
    default:
        return ir_holds_descriptors(storage) ? settings->keeps_bindings : settings->keeps_interface;
    }
}

static void look_at_module(Optimizer *optimizer)
{
    Ir *ir = &optimizer->ir;
    const PassSettings *settings = optimizer->settings;
    vector_each (index, &ir->globals) {
        IrValue *global = ir->globals.items[index];
        if (global->opcode == SpvOpVariable && is_kept(settings, global->operands[0]))
            global->marks |= IR_KEPT;
    }
    vector_each (index, &ir->preamble) {
        const uint32_t *words = ir->preamble.items[index];
        if (reader_opcode(words) == SpvOpCapability && words[1] == SpvCapabilityShaderNonUniform)
            optimizer->spreads_non_uniform = settings->legalizes;
    }
    optimizer->inlining_budget = INLINING_BUDGET + ir->source->words.count;
    optimizer->unrolling_budget = UNROLLING_BUDGET;
}

static void run_round(Optimizer *optimizer)
{
    optimizer->has_progressed = optimizer->has_unresolved = false;
    if (!has_failed(optimizer))
        pass_rebuild(optimizer);
    verify(optimizer);
}

/* The first round has had to guess at what is dead and at what loops change, and has not yet seen how loads are used.
 */
static bool leaves_work(const Ir *ir)
{
    vector_each (index, &ir->functions) {
        const IrFunction *function = ir->functions.items[index];
        if (function->blocks.count > 1 || function->variables.count)
            return true;
        list_each (const IrValue, value, function->blocks.items[0]->first)
            if (value->opcode == SpvOpLoad && ir_is_aggregate(ir, value->type))
                return true;
    }
    return false;
}

static bool is_unresolved(const Optimizer *optimizer)
{
    return !has_failed(optimizer) && optimizer->has_unresolved && pass_has_unresolved(&optimizer->ir);
}

static void repair(Optimizer *optimizer)
{
    while (is_unresolved(optimizer) && optimizer->round < MOST_REPAIR_ROUNDS) {
        bool had_progressed = optimizer->has_progressed;
        if (!pass_request_unrolling(&optimizer->ir) && !had_progressed)
            break;
        run_round(optimizer);
        if (!optimizer->has_progressed)
            break;
    }
    if (is_unresolved(optimizer)) {
        optimizer->dispatches = true;
        run_round(optimizer);
        optimizer->dispatches = false;
    }
}

static void run_passes(Optimizer *optimizer)
{
    Ir *ir = &optimizer->ir;
    look_at_module(optimizer);
    run_round(optimizer);
    optimizer->has_progressed = !has_failed(optimizer) && leaves_work(ir);
    while (optimizer->has_progressed && optimizer->round < MOST_ROUNDS)
        run_round(optimizer);
    uint32_t rounds = optimizer->round;
    repair(optimizer);
    if (optimizer->round > rounds)
        run_round(optimizer);
    if (optimizer->settings->legalizes && !has_failed(optimizer))
        pass_report_unresolved(ir);
    if (has_failed(optimizer))
        return;
    if (optimizer->spreads_non_uniform)
        pass_spread_non_uniform(ir);
    vector_each (index, &ir->functions)
        pass_tidy(ir->functions.items[index]);
    verify(optimizer);
}

static const char *read_module(Optimizer *optimizer, Context *context, const Binary *binary)
{
    Ir *ir = &optimizer->ir;
    const char *why = ir_read(ir, context, &context->scratch, binary).why;
    if (!why && binary->has_inline_spirv)
        why = ir_verify_globals(ir);
    if (!why && binary->has_inline_spirv)
        why = ir_verify(ir);
    return why;
}

Binary binary_run_passes(Context *context, Binary *lowered, const PassSettings *settings)
{
    Binary copy = *lowered, *binary = &copy;
    Survey survey = {0};
    if (settings->legalizes) {
        Reader reader = reader_new(&context->scratch, binary);
        survey = survey_module(&reader);
        if (survey.has_bare_statics)
            zero_statics(context, &reader, binary);
    }
    if (!settings->optimizes && !survey.fault && !(settings->follows_qualifiers && survey.has_non_uniform))
        return copy;
    Optimizer optimizer = {.settings = settings};
    optimizer.failure = read_module(&optimizer, context, binary);
    if (!optimizer.failure)
        run_passes(&optimizer);
    if (!has_failed(&optimizer)) {
        bool *is_used = arena_array(&context->arena, bool, optimizer.ir.source_bound);
        copy = (Binary){.words = ir_write(&optimizer.ir, &context->arena, is_used, pass_fit_features)};
        lowered->is_used = is_used;
    } else if (optimizer.failure && survey.fault) {
        report_error(context, optimizer.failed_at, "", "cannot be made legal for Vulkan: %s", optimizer.failure);
    }
    arena_reset(&context->scratch);
    return copy;
}
