/* The passes, in order. */
#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/ir/words.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/specialize.h"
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
        pass_tidy(ir, ir->functions.items[index]);
    verify(optimizer);
}

/* Returns false if the module is left alone. */
static bool read_module(Optimizer *optimizer, Context *context, const Binary *binary)
{
    Ir *ir = &optimizer->ir;
    const PassSettings *settings = optimizer->settings;
    IrFault fault = ir_read(ir, context, &context->scratch, binary);
    bool is_doubtful = settings->is_foreign || binary->has_inline_spirv;
    if (!fault.why && is_doubtful)
        fault = (IrFault){ir_verify_globals(ir), true};
    const char *wrong_value = !fault.why && settings->specialization_count ? fold_specializations(ir) : NULL;
    if (wrong_value)
        report_error(context, NO_LOCATION, "", "%s", wrong_value);
    else if (!fault.why && is_doubtful)
        fault = (IrFault){ir_verify(ir), true};
    if (fault.why && fault.is_malformed && settings->is_foreign)
        report_error(context, NO_LOCATION, "", "the module is malformed: %s", fault.why);
    optimizer->failure = fault.why;
    return !fault.why && !wrong_value;
}

static void rewrite(Optimizer *optimizer, Context *context, Binary *binary, const bool **is_used)
{
    if (!read_module(optimizer, context, binary))
        return;
    run_passes(optimizer);
    if (has_failed(optimizer))
        return;
    bool *used = arena_array(&context->arena, bool, optimizer->ir.source_bound);
    *binary = (Binary){.words = ir_write(&optimizer->ir, &context->arena, used, pass_fit_features)};
    *is_used = used;
}

/* Passing the limit on memory only leaves the module as it is. Returns why the compile must end, or 0. */
static Unwinding try_rewrite(Optimizer *optimizer, Context *context, Binary *binary, const bool **is_used)
{
    jmp_buf unwind;
    context->unwind = &unwind;
    switch (setjmp(unwind)) {
    case 0:
        rewrite(optimizer, context, binary, is_used);
        return 0;
    case UNWOUND_AT_MEMORY_LIMIT:
        optimizer->failure = "that needs more than the limit on memory";
        return 0;
    case UNWOUND_OUT_OF_MEMORY:
        return UNWOUND_OUT_OF_MEMORY;
    default:
        return UNWOUND_BY_ERROR;
    }
}

Binary binary_run_passes(Context *context, Binary *lowered, const PassSettings *settings)
{
    Binary binary = *lowered;
    Survey survey = {0};
    if (settings->specialization_count)
        binary.words = specialize_words(context, &binary.words, settings);
    if (settings->legalizes) {
        Reader reader = reader_new(&context->scratch, &binary);
        survey = survey_module(&reader);
        if (survey.has_bare_statics)
            zero_statics(context, &reader, &binary);
    }
    if (!settings->optimizes && !lowered->needs_inlining && !survey.fault &&
        !(settings->follows_qualifiers && survey.has_non_uniform))
        return binary;
    Optimizer optimizer = {.settings = settings};
    jmp_buf *outer = context->unwind;
    Unwinding unwinding = try_rewrite(&optimizer, context, &binary, &lowered->is_used);
    context->unwind = outer;
    if (unwinding)
        context_unwind(context, unwinding);
    arena_reset(&context->scratch);
    if (optimizer.failure && (survey.fault || lowered->needs_inlining))
        report_error(context, optimizer.failed_at, "", "cannot be made legal for Vulkan: %s", optimizer.failure);
    return binary;
}
