/* Finds the function that a GLSL call names, and builds calls of the shader's own functions. */
#include "sema/glsl/expressions/call.h"

#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/call_site.h"
#include "sema/glsl/expressions/expressions.h"
#include "sema/glsl/statements/statements.h"
#include "sema/overload.h"

void glsl_calls_start(Glsl *glsl)
{
    glsl->calls = arena_new(glsl->arena, GlslCalls);
}

bool reject_call(const CallSite *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(call->glsl->context, SEVERITY_ERROR, call->at, call->name->text, format, arguments);
    va_end(arguments);
    return false;
}

static Node *failed(const CallSite *call)
{
    return node_error(call->glsl->arena, call->at);
}

/* Calls of the shader's own functions. */

/* An image's format may differ only where it is just written, and one side states none. */
static bool check_format(const CallSite *call, const Qualifiers *argument, const Qualifiers *parameter)
{
    if (argument->format == parameter->format ||
        ((parameter->flags & QUAL_WRITEONLY) && (!argument->format || !parameter->format)))
        return true;
    report_error(call->glsl->context, call->arguments_at, "format", "image formats must match");
    return false;
}

static bool pass_to_parameter(CallSite *call, uint32_t index, const Function *function)
{
    const Parameter *parameter = &function->parameters.items[index];
    const Qualifiers *formal = parameter->qualifiers;
    Node **argument = &call->arguments[index];
    if (function->spirv_opcode < 0 &&
        !glsl_check_not_sampler_constructor(call->glsl, call->at, call->name->text, *argument))
        return false;
    if (!call_pass_argument(call, index, parameter->type, formal->storage, formal->flags))
        return false;
    if (function->spirv_opcode < 0)
        return check_format(call, (*argument)->qualifiers, formal);
    if ((formal->flags & QUAL_SPIRV_LITERAL) && !qualifiers_folded((*argument)->qualifiers))
        return reject_call(call, "argument %u is a spirv_literal, and must be a compile-time constant", index + 1);
    uint64_t passing = formal->flags & (QUAL_SPIRV_BY_REFERENCE | QUAL_SPIRV_LITERAL);
    if (passing)
        (*argument)->qualifiers = qualifiers_with_flags(call->glsl->arena, (*argument)->qualifiers, passing);
    return true;
}

/* A function that stands for an instruction takes its precision and its place as a built-in one does. */
static void treat_as_builtin(const CallSite *call, const Function *function, Node *node)
{
    if (call->count == 1)
        node->at = call->arguments[0]->at;
    if (!call->glsl->obeys_precision)
        return;
    Precision operation = PRECISION_NONE;
    for (uint32_t i = 0; i < call->count; i++) {
        operation = MAX(operation, call->arguments[i]->qualifiers->precision);
        operation = MAX(operation, function->parameters.items[i].qualifiers->precision);
    }
    Precision declared = function->result_qualifiers->precision;
    Precision result = function->result->scalar == SCALAR_BOOL ? PRECISION_NONE : operation;
    call_set_precision(call->glsl, node, operation, declared ? declared : result);
}

static bool converts_output(const Parameter *parameter, const Node *argument)
{
    Storage direction = parameter->qualifiers->storage;
    return (direction == STORAGE_PARAMETER_OUT || direction == STORAGE_PARAMETER_INOUT) &&
           !type_equal(parameter->type, argument->type);
}

static Node *call_user_function(CallSite *call, Function *function)
{
    assert(call->count == function->parameters.count);
    index_function(call->glsl->context, call->named_at, function);
    bool passed = true;
    uint32_t staged_end = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        passed &= pass_to_parameter(call, i, function);
        if (converts_output(&function->parameters.items[i], call->arguments[i]))
            staged_end = i + 1;
    }
    if (!passed)
        return failed(call);
    Staging staging = {0};
    if (staged_end)
        call_fix_arguments(call, &staging, function, staged_end - 1);
    for (uint32_t i = 0; i < staged_end; i++) {
        const Parameter *parameter = &function->parameters.items[i];
        if (converts_output(parameter, call->arguments[i]))
            call_stage_output(call, &staging, i, parameter->type, parameter->qualifiers->precision);
    }
    Node *node = build_call(&call->glsl->sema, call->at, function, call->arguments, call->count);
    if (function->spirv_opcode >= 0)
        treat_as_builtin(call, function, node);
    return call_unstage(call, &staging, node);
}

/* Overloads. */

/* Before 4.00 no conversion is better than another. */
static bool ranks_conversions(const Glsl *glsl, Location at)
{
    if (dialect_is_es(glsl->dialect))
        return !glsl_enabled(glsl, at, ANY_OF(GL_EXT_shader_implicit_conversions));
    return glsl->dialect->version >= 400 ||
           glsl_enabled(glsl, at, ANY_OF(GL_ARB_gpu_shader5, GL_ARB_gpu_shader_fp64, GL_NV_gpu_shader5));
}

static OverloadChoice choose(const CallSite *call, const Candidates *candidates)
{
    Sema *sema = &call->glsl->sema;
    OverloadChoice choice =
        overload_choose(sema, call->at, candidates->items, candidates->count, call->arguments, call->count);
    if (!choice.function || ranks_conversions(call->glsl, call->at))
        return choice;
    vector_each (i, candidates)
        if (candidates->items[i] != choice.function)
            choice.is_ambiguous |=
                overload_choose(sema, call->at, &candidates->items[i], 1, call->arguments, call->count).function !=
                NULL;
    return choice;
}

static Node *report_unresolved(const CallSite *call, OverloadChoice choice, const Candidates *candidates)
{
    return overload_report(&call->glsl->sema, call->at, call->name, choice, candidates->items, candidates->count,
                           call->arguments, call->count);
}

/* The shader's own overloads come first; the built-in ones count only if none of those is viable. */
static Node *call_with_conversions(CallSite *call, const Symbol *symbol, const Family *family)
{
    Arena *scratch = &call->glsl->context->scratch;
    Candidates own = {0};
    for (Function *function = symbol ? symbol->overloads : NULL; function; function = function->next)
        vector_push(scratch, &own, function);
    OverloadChoice choice = choose(call, &own);
    if (choice.function && !choice.is_ambiguous)
        return call_user_function(call, choice.function);
    if (choice.function || !family)
        return report_unresolved(call, choice, &own);

    Candidates builtins = {0};
    signature_gather(call->glsl, call->at, family, call->arguments, call->count, &builtins);
    choice = choose(call, &builtins);
    if (choice.is_ambiguous)
        return report_unresolved(call, choice, &builtins);
    if (!choice.function) {
        Node *error = report_unresolved(call, choice, &own);
        glsl_note_nearest_overloads(call->glsl, call->at, family, call->arguments, call->count);
        return error;
    }
    call->builtin = *(BuiltinMatch *)choice.function->extra;
    return build_builtin_call(call);
}

static bool match_builtin(Glsl *glsl, const Family *family, Node *const *arguments, uint32_t count, BuiltinMatch *match)
{
    vector_reserve(glsl->arena, &glsl->calls->formals, count + 1);
    match->formals = glsl->calls->formals.items;
    return family && signature_match_exactly(glsl, family, arguments, count, match);
}

static Node *report_unknown(const CallSite *call, bool exists_elsewhere)
{
    if (exists_elsewhere) {
        reject_call(call, "no matching overloaded function: this built-in is not in this version, stage or target");
    } else {
        reject_call(call, "no matching overloaded function: none of this name is declared");
        scope_suggest(&call->glsl->sema, call->name);
    }
    return failed(call);
}

static Node *resolve(CallSite *call)
{
    Glsl *glsl = call->glsl;
    const Symbol *symbol = scope_find(glsl_function_key(glsl, call->name));
    if (symbol && symbol->kind != SYMBOL_FUNCTION) {
        if (symbol->kind == SYMBOL_BLOCK_NAME)
            reject_call(call, "a block cannot be called as a function");
        else if (!symbol->type || !type_is_error(symbol->type))
            reject_call(call, "a variable cannot be called as a function");
        return failed(call);
    }
    Function *function = symbol ? overload_exact(&glsl->sema, symbol, call->arguments, call->count) : NULL;
    if (function)
        return call_user_function(call, function);
    const Family *family = signature_family(call->name);
    if (match_builtin(glsl, family, call->arguments, call->count, &call->builtin))
        return build_builtin_call(call);
    if (!symbol && (!family || !signature_family_is_visible(glsl, family)))
        return report_unknown(call, family != NULL);
    return call_with_conversions(call, symbol, family);
}

/* The built-ins of cooperative matrices take a function by its name. */
static Node *analyse_argument(Glsl *glsl, const Expr *argument)
{
    Symbol *symbol = argument->kind == EXPR_NAME ? scope_find(argument->name) : NULL;
    const bool *requested = glsl->dialect->requested;
    bool takes_functions = requested[GL_NV_cooperative_matrix2] || requested[GL_EXT_cooperative_matrix_maintenance1];
    if (!symbol || symbol->kind != SYMBOL_FUNCTION || !takes_functions)
        return glsl_expression(glsl, argument);
    if (symbol->overloads->next)
        return sema_error(&glsl->sema, argument->at, symbol->name->text,
                          "an overloaded function cannot be an argument");
    if (glsl->sema.function)
        vector_push(glsl->arena, &glsl->sema.function->calls, (Call){symbol->overloads, argument->at});
    Symbol *passed = sema_temporary(&glsl->sema, argument->at, symbol->name->text, type_bare(TYPE_FUNCTION), TEMPORARY);
    passed->kind = SYMBOL_FUNCTION;
    passed->overloads = symbol->overloads;
    return node_symbol(glsl->arena, argument->at, passed);
}

Node *glsl_call(Glsl *glsl, const Expr *call)
{
    assert(call->kind == EXPR_CALL && call->callee->kind == EXPR_NAME);
    CallSite *site = arena_new(&glsl->context->scratch, CallSite);
    site->glsl = glsl;
    site->name = call->callee->name;
    site->named_at = call->callee->at;
    site->at = call->last;
    site->arguments = arena_array(&glsl->context->scratch, Node *, call->argument_count);
    bool has_error = false;
    for (const Expr *argument = call->arguments; argument; argument = argument->next) {
        Node *node = analyse_argument(glsl, argument);
        has_error |= node_is_error(node);
        if (argument->next || !site->count)
            site->arguments_at = argument->last;
        site->arguments[site->count++] = node;
    }
    Node *result = has_error ? failed(site) : resolve(site);
    index_call(glsl->context, call, site->arguments, result);
    return result;
}

Location glsl_first_derivative(const Glsl *glsl)
{
    return glsl->calls->first_derivative;
}

bool glsl_names_builtin_function(Glsl *glsl, const Name *name)
{
    const Family *family = signature_family(name);
    return family && signature_family_is_visible(glsl, family);
}

bool glsl_redeclares_builtin_function(Glsl *glsl, const Function *function)
{
    const Family *family = signature_family(function->name);
    if (!family)
        return false;
    Arena *scratch = &glsl->context->scratch;
    uint32_t count = function->parameters.count;
    Node **arguments = arena_array(scratch, Node *, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = node_constant(scratch, NO_LOCATION, function->parameters.items[i].type, NULL);
    BuiltinMatch match;
    return match_builtin(glsl, family, arguments, count, &match);
}
