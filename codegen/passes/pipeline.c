/* The passes, in order. */
#include "codegen/ir/flow.h"
#include "codegen/ir/types.h"
#include "codegen/ir/words.h"
#include "codegen/passes/descriptors.h"
#include "codegen/passes/passes.h"
#include "codegen/passes/specialize.h"
#include "codegen/passes/survey.h"

enum { MOST_ROUNDS = 4, MOST_REPAIR_ROUNDS = 10 };
/* Another round is worth it if it may save this share of the instructions. */
enum { WORTHWHILE_SHARE = 64 };
/* The first and the last grow by one for each word that the module has. */
enum { INLINING_BUDGET = 200000, UNROLLING_BUDGET = 100000, PHI_BUDGET = 50000 };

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

static bool has_capability(const Ir *ir, SpvCapability capability)
{
    vector_each (index, &ir->preamble)
        if (reader_opcode(ir->preamble.items[index]) == SpvOpCapability && ir->preamble.items[index][1] == capability)
            return true;
    return false;
}

/* Whether a variable stays even if nothing uses it. */
static bool is_kept(const Optimizer *optimizer, SpvStorageClass storage)
{
    const PassSettings *settings = optimizer->settings;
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
    case SpvStorageClassRayPayloadKHR: /* NVIDIA's instructions name these by their locations */
    case SpvStorageClassIncomingRayPayloadKHR:
    case SpvStorageClassCallableDataKHR:
    case SpvStorageClassIncomingCallableDataKHR:
        return settings->keeps_interface || has_capability(&optimizer->ir, SpvCapabilityRayTracingNV);
    default:
        return ir_holds_descriptors(storage) ? settings->keeps_bindings : settings->keeps_interface;
    }
}

static void look_at_module(Optimizer *optimizer)
{
    Ir *ir = &optimizer->ir;
    vector_each (index, &ir->globals) {
        IrValue *global = ir->globals.items[index];
        if (global->opcode == SpvOpVariable && is_kept(optimizer, global->operands[0]))
            global->marks |= IR_KEPT;
    }
    optimizer->spreads_non_uniform =
        optimizer->settings->legalizes && has_capability(ir, SpvCapabilityShaderNonUniform);
    optimizer->inlining_budget = optimizer->is_cautious ? 0 : INLINING_BUDGET + ir->source->words.count;
    optimizer->unrolling_budget = UNROLLING_BUDGET;
}

static void run_round(Optimizer *optimizer)
{
    optimizer->gains = 0;
    optimizer->has_unresolved = false;
    optimizer->phi_budget = PHI_BUDGET + optimizer->ir.source->words.count;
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

static bool is_round_worthwhile(const Optimizer *optimizer)
{
    if (has_failed(optimizer) || !optimizer->gains || optimizer->round >= MOST_ROUNDS)
        return false;
    uint32_t size = 0;
    vector_each (index, &optimizer->ir.functions) {
        const IrBlocks *blocks = &optimizer->ir.functions.items[index]->blocks;
        vector_each (block, blocks)
            size += blocks->items[block]->size + 1;
    }
    return optimizer->gains >= size / WORTHWHILE_SHARE;
}

static bool is_unresolved(const Optimizer *optimizer)
{
    return !has_failed(optimizer) && optimizer->has_unresolved && pass_has_unresolved(&optimizer->ir);
}

static void repair(Optimizer *optimizer)
{
    while (is_unresolved(optimizer) && optimizer->round < MOST_REPAIR_ROUNDS) {
        if (!pass_request_unrolling(&optimizer->ir) && !optimizer->gains)
            break;
        run_round(optimizer);
        if (!optimizer->gains)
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
    optimizer->gains = 0;
    if (!has_failed(optimizer) && leaves_work(ir))
        run_round(optimizer);
    while (is_round_worthwhile(optimizer))
        run_round(optimizer);
    uint32_t rounds = optimizer->round;
    repair(optimizer);
    bool has_combined = !has_failed(optimizer) && pass_combine_samplers(ir);
    if (optimizer->round > rounds || has_combined)
        run_round(optimizer);
    if (optimizer->needs_repair && !has_failed(optimizer))
        pass_report_unresolved(ir);
    if (has_failed(optimizer))
        return;
    if (optimizer->settings->legalizes)
        pass_format_atomic_images(ir);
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
    optimizer->ir.scratch = &optimizer->scratch;
    run_passes(optimizer);
    if (has_failed(optimizer))
        return;
    bool *used = arena_array(&context->arena, bool, optimizer->ir.source_bound);
    Words words = ir_write(&optimizer->ir, &context->arena, used, pass_fit_features);
    pass_use_both_halves(&optimizer->ir, used);
    *binary = (Binary){.words = words};
    *is_used = used;
}

/* Passing the limit on memory only ends the attempt. Returns why the compile must end, or 0. */
static Unwinding catch_unwinding(Optimizer *optimizer, Context *context, Binary *binary, const bool **is_used)
{
    jmp_buf unwind;
    context->unwind = &unwind;
    switch (setjmp(unwind)) {
    case 0:
        rewrite(optimizer, context, binary, is_used);
        return 0;
    case UNWOUND_AT_MEMORY_LIMIT:
        optimizer->failure = "that needs more than the limit on memory";
        optimizer->is_over_budget = true;
        return 0;
    case UNWOUND_OUT_OF_MEMORY:
        return UNWOUND_OUT_OF_MEMORY;
    default:
        return UNWOUND_BY_ERROR;
    }
}

static void attempt(Optimizer *optimizer, Context *context, Binary *binary, const bool **is_used)
{
    jmp_buf *outer = context->unwind;
    optimizer->scratch = (Arena){.context = context};
    Unwinding unwinding = catch_unwinding(optimizer, context, binary, is_used);
    context->unwind = outer;
    arena_release(&optimizer->scratch);
    if (unwinding)
        context_unwind(context, unwinding);
    arena_reset(&context->scratch);
}

/* A call saves copies of a body, and costs its arguments' memory and what folding would have found. Which is more shows
   only in the result. */
static void try_keeping_functions(const Optimizer *first, Binary source, Binary *best, const bool **is_used)
{
    Optimizer optimizer = {
        .settings = first->settings, .needs_repair = first->needs_repair, .keeps_shared_functions = true};
    const bool *used = NULL;
    attempt(&optimizer, first->ir.context, &source, &used);
    if (used && source.words.count < best->words.count) {
        *best = source;
        *is_used = used;
    }
}

/* The second survey is a safety net: a fault that the passes have not mended, they should have reported. */
static void check_repair(const Optimizer *optimizer, Context *context, const Binary *binary)
{
    const char *fault = optimizer->failure;
    if (!fault && optimizer->settings->legalizes) {
        Reader reader = reader_new(&context->scratch, binary);
        fault = survey_module(&reader).fault;
    }
    if (fault)
        report_error(context, optimizer->failed_at, "", "cannot be made legal for Vulkan: %s", fault);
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
    bool needs_repair = survey.fault || lowered->needs_inlining || lowered->combined_variables.count;
    if (!settings->optimizes && !needs_repair && !(settings->follows_qualifiers && survey.has_non_uniform))
        return binary;
    Optimizer optimizer = {.settings = settings, .needs_repair = needs_repair};
    Binary source = binary;
    attempt(&optimizer, context, &binary, &lowered->is_used);
    if (settings->prefers_size && !has_failed(&optimizer))
        try_keeping_functions(&optimizer, source, &binary, &lowered->is_used);
    if (optimizer.is_over_budget) {
        optimizer = (Optimizer){.settings = settings, .needs_repair = needs_repair, .is_cautious = true};
        attempt(&optimizer, context, &binary, &lowered->is_used);
    }
    if (needs_repair && !context->diagnostics.error_count)
        check_repair(&optimizer, context, &binary);
    return binary;
}
