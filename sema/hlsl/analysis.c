/* The start and end of an HLSL unit's analysis, and the dispatch of its declarations. */
#include "sema/analysis.h"

#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/expressions/conversion.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/in_place.h"
#include "sema/hlsl/expressions/state.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/hlsl/templates/templates.h"
#include "sema/passes/precise.h"

Attempt hlsl_attempt(Hlsl *hlsl)
{
    const Diagnostics *diagnostics = &hlsl->context->diagnostics;
    return (Attempt){diagnostics->reported.count, diagnostics->error_count};
}

bool hlsl_attempt_failed(Hlsl *hlsl, Attempt attempt)
{
    Diagnostics *diagnostics = &hlsl->context->diagnostics;
    if (diagnostics->error_count == attempt.errors)
        return false;
    HlslLanguage *language = hlsl->language;
    for (uint32_t index = attempt.reported; language->hard_errors.count && index < diagnostics->reported.count; index++)
        if (map_get(&language->hard_errors, map_key(diagnostics->reported.items[index])).number)
            vector_push(hlsl->arena, &language->postponed, diagnostics->reported.items[index]);
    diagnostics->reported.count = attempt.reported;
    diagnostics->error_count = attempt.errors;
    diagnostics->latest = NULL;
    return true;
}

void hlsl_keep_errors(Hlsl *hlsl, Attempt attempt)
{
    const Diagnostics *diagnostics = &hlsl->context->diagnostics;
    for (uint32_t index = attempt.reported; index < diagnostics->reported.count; index++)
        if (diagnostics->reported.items[index]->severity == SEVERITY_ERROR)
            map_slot(hlsl->arena, &hlsl->language->hard_errors, map_key(diagnostics->reported.items[index]))->number =
                true;
}

static void report_postponed(Hlsl *hlsl)
{
    Diagnostics *diagnostics = &hlsl->context->diagnostics;
    vector_each (index, &hlsl->language->postponed)
        vector_push(&hlsl->context->arena, &diagnostics->reported, hlsl->language->postponed.items[index]);
    diagnostics->error_count += hlsl->language->postponed.count;
}

static void check_assertion(Hlsl *hlsl, const Decl *declaration)
{
    const Expr *message = declaration->condition->next;
    Node *condition = hlsl_constant(hlsl, declaration->condition);
    condition = hlsl_condition(hlsl, declaration->first, "static_assert", condition);
    if (node_is_error(condition))
        return;
    bool has_text = message && message->kind == EXPR_LITERAL && message->literal.scalar == SCALAR_NONE;
    if (condition->kind != NODE_CONSTANT)
        report_error(hlsl->context, declaration->first, "static_assert", "the condition is not a constant");
    else if (!condition->values->natural)
        report_error(hlsl->context, declaration->first, "static_assert", "failed: %s",
                     has_text ? message->literal.string : "the condition is false");
}

static void declare_function(Hlsl *hlsl, const Decl *declaration)
{
    if (hlsl_in_block(hlsl) && declaration->body) {
        report_error(hlsl->context, declaration->at, path_last(declaration->path)->name->text,
                     "a function cannot be defined inside another");
        return;
    }
    /* A prototype in a block declares a function of the enclosing namespace. */
    HlslScope *own = hlsl_frame(hlsl)->scope;
    while (hlsl_in_block(hlsl) && !hlsl_frame(hlsl)->scope->is_namespace)
        hlsl_frame(hlsl)->scope = hlsl_frame(hlsl)->scope->parent;
    HlslFunction *function = hlsl_declare_function(hlsl, declaration);
    hlsl_frame(hlsl)->scope = own;
    if (function && declaration->body && !own->head) /* under template<...>, it waits for a call */
        hlsl_define_waiting(hlsl, function);
}

static void declare_block(Hlsl *hlsl, const Decl *declaration)
{
    if (hlsl_in_block(hlsl)) {
        report_error(hlsl->context, declaration->first, "", "a cbuffer or tbuffer cannot be inside a function");
        return;
    }
    hlsl_declare_block(hlsl, declaration);
    hlsl_leak_members(hlsl, declaration);
}

Node *hlsl_declare(Hlsl *hlsl, const Decl *declaration)
{
    switch (declaration->kind) {
    case DECL_VARIABLES:
        return hlsl_declare_variables(hlsl, declaration);
    case DECL_FUNCTION:
        declare_function(hlsl, declaration);
        break;
    case DECL_BLOCK:
        declare_block(hlsl, declaration);
        break;
    case DECL_TYPEDEF:
        hlsl_declare_typedef(hlsl, declaration);
        break;
    case DECL_NAMESPACE:
        hlsl_declare_namespace(hlsl, declaration);
        break;
    case DECL_USING:
    case DECL_USING_NAMESPACE:
        hlsl_declare_using(hlsl, declaration);
        break;
    case DECL_TEMPLATE:
        hlsl_declare_template(hlsl, declaration);
        break;
    case DECL_INSTANTIATION:
        hlsl_declare_instantiation(hlsl, declaration);
        break;
    case DECL_STATIC_ASSERT:
        check_assertion(hlsl, declaration);
        break;
    default:
        break;
    }
    return NULL;
}

static void declare(void *state, const Decl *declaration)
{
    Hlsl *hlsl = state;
    hlsl->language->stack_start = stack_position();
    hlsl_declare(hlsl, declaration);
}

static void check_attribute(void *state, const Attribute *attribute)
{
    hlsl_check_attribute_name(state, attribute);
}

static void finish(void *state)
{
    Hlsl *hlsl = state;
    hlsl->language->stack_start = stack_position();
    hlsl_define_wanted(hlsl);
    report_postponed(hlsl);
    hlsl_drop_needless_write_backs(hlsl);
    hlsl_stages_finish(hlsl);
    hlsl_resources_finish(hlsl);
    hlsl_intrinsics_finish(hlsl);
    hlsl_spirv_finish(hlsl);
    if (hlsl->context->diagnostics.error_count)
        return;
    hlsl_place_arguments(hlsl);
    if (hlsl->conventions.precise_follows_values)
        propagate_precise_through_values(hlsl->context, hlsl->sema.unit);
    else
        propagate_precise(hlsl->context, hlsl->sema.unit);
}

DeclSink analyse_hlsl(Context *context, const Settings *settings, Unit *unit)
{
    Hlsl *hlsl = arena_new(&context->tree, Hlsl);
    sema_start(&hlsl->sema, context, settings, &hlsl_rules, unit);
    hlsl->context = context;
    hlsl->arena = &context->tree;
    hlsl->settings = settings;
    hlsl->conventions = hlsl_conventions(&settings->hlsl);

    HlslLanguage *language = arena_new(hlsl->arena, HlslLanguage);
    language->frame = (HlslFrame){.scope = &language->global, .floor = GLOBAL_DEPTH, .outer_floor = GLOBAL_DEPTH};
    language->global.is_namespace = true;
    language->literal.storage = STORAGE_CONST;
    hlsl->language = language;
    hlsl->expressions = arena_new(hlsl->arena, HlslExpressions);
    unit->uses_vulkan_memory_model = unit->uses_storage_buffer = settings->hlsl.vulkan_memory_model;

    hlsl_resources_start(hlsl);
    hlsl_stages_start(hlsl);
    hlsl_intrinsics_start(hlsl);
    return (DeclSink){declare, finish, hlsl, check_attribute};
}
