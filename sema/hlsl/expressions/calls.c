/* What a call names: a function, a method, an overloaded operator, a type or an intrinsic; and which overload. */
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/ranking.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/templates.h"
#include "sema/hlsl/language/types.h"

typedef VECTOR(Function *) Candidates;

typedef struct CallOperands {
    Location at;
    const Path *step; /* the function's own name, with any template arguments */
    Node *object;     /* what stands before the dot, or NULL */
    Node **arguments;
    uint32_t count;
    Candidates candidates;
} CallOperands;

static OverloadChoice choose(Hlsl *hlsl, const Symbol *symbol, CallOperands *site)
{
    const HlslOverloads *overloads = symbol->extra;
    Arena *scratch = &hlsl->context->scratch;
    bool takes_functions = !site->step->has_arguments;
    const HlslFunction *exact = NULL;
    if (takes_functions && overloads->signatures.count + overloads->templates.count > 1)
        exact = hlsl_exact_overload(hlsl, overloads, site->arguments, site->count);
    if (exact)
        return (OverloadChoice){.function = exact->signature};
    for (uint32_t index = 0; takes_functions && index < overloads->signatures.count; index++)
        vector_push(scratch, &site->candidates, overloads->signatures.items[index]);
    vector_each (index, &overloads->templates) {
        Function *instance = hlsl_instantiate_signature(hlsl, site->step, overloads->templates.items[index],
                                                        site->arguments, site->count);
        if (instance)
            vector_push(scratch, &site->candidates, instance);
    }
    return hlsl_best_overload(hlsl, site->at, site->candidates.items, site->candidates.count, site->arguments,
                              site->count);
}

/* sin(h) is a half. */
static Node *call_intrinsic(Hlsl *hlsl, const Expr *call, const Name *name, Node **arguments, uint32_t count)
{
    const SourceType *type = hlsl_shared_component(hlsl, arguments, count);
    Node *result = hlsl_call_intrinsic(hlsl, call, name, arguments, count);
    bool has_own_type =
        !type_is_numeric(result->type) || (call->callee->kind == EXPR_PATH && result->qualifiers->source);
    return has_own_type ? result : hlsl_typed(hlsl, result, type);
}

/* Texture2D<half4>::Sample gives halves, and so does Load<half4>. */
static Node *call_builtin_method(Hlsl *hlsl, const Expr *call, const CallOperands *site)
{
    const SourceType *type = source_content(site->object->qualifiers->source);
    Node *result = hlsl_call_method(hlsl, call, site->object, site->step, site->arguments, site->count);
    if (site->step->arguments && !node_is_error(result))
        type = hlsl_type_argument(hlsl, site->at, site->step->arguments).qualifiers.source;
    return hlsl_typed(hlsl, result, type);
}

static Node *call_chosen(Hlsl *hlsl, const CallOperands *site, OverloadChoice choice)
{
    if (!choice.function || choice.is_ambiguous)
        return overload_report(&hlsl->sema, site->at, site->step->name, choice, site->candidates.items,
                               site->candidates.count, site->arguments, site->count);
    HlslFunction *callee = choice.function->extra;
    index_function(hlsl->context, site->step->at, callee->signature);
    if (callee->owner && callee->owner->is_interface)
        return sema_error(&hlsl->sema, site->at, site->step->name->text, "a call through an interface is unsupported");
    if (!callee->owner) {
        Node *call = hlsl_pass_arguments(hlsl, site->at, callee, NULL, site->arguments, site->count);
        bool object_has_effect = site->object && node_has_side_effects(&hlsl->sema, site->object);
        return object_has_effect ? build_comma(&hlsl->sema, site->at, site->object, call) : call;
    }
    /* glslang gives an implied `this` no line. */
    Node *object = site->object ? site->object : hlsl_this(hlsl, NO_LOCATION);
    object = object ? hlsl_base_part(hlsl, site->at, object, callee->owner) : NULL;
    if (!object)
        return sema_error(&hlsl->sema, site->at, site->step->name->text, "a method that is not static needs an object");
    return hlsl_pass_arguments(hlsl, site->at, callee, object, site->arguments, site->count);
}

static Node *call_overloads(Hlsl *hlsl, const Symbol *symbol, CallOperands *site)
{
    const HlslOverloads *overloads = symbol->extra;
    if (!overloads->signatures.count && !overloads->templates.count) /* its declaration had an error */
        return node_error(hlsl->arena, site->at);
    return call_chosen(hlsl, site, choose(hlsl, symbol, site));
}

/* A function that is not in scope is still found in the namespace of an argument's struct. */
static const Symbol *find_beside_arguments(Hlsl *hlsl, const Name *name, Node *const *arguments, uint32_t count)
{
    const Symbol *symbol = NULL;
    for (uint32_t index = 0; !symbol && index < count; index++) {
        HlslScope *scope = hlsl_struct_scope(arguments[index]->type);
        while (scope && !scope->is_namespace)
            scope = scope->parent;
        symbol = hlsl_find_in(hlsl, scope, name, NAME_FUNCTION);
    }
    return symbol;
}

Node *hlsl_call_operator(Hlsl *hlsl, Location at, const char *token, Node **operands, uint32_t count)
{
    Path step = {.name = name_format(hlsl->context, "operator%s", token), .at = at};
    HlslScope *scope = hlsl_struct_scope(operands[0]->type);
    const Symbol *symbol = scope ? hlsl_find_in(hlsl, scope, step.name, NAME_FUNCTION) : NULL;
    if (symbol)
        return call_overloads(hlsl, symbol, &(CallOperands){at, &step, operands[0], operands + 1, count - 1, {0}});
    for (scope = hlsl_frame(hlsl)->scope; scope && !symbol; scope = scope->parent)
        if (!scope->type && !scope->base)
            symbol = hlsl_find_in(hlsl, scope, step.name, NAME_FUNCTION);
    if (!symbol)
        symbol = find_beside_arguments(hlsl, step.name, operands, count);
    return symbol ? call_overloads(hlsl, symbol, &(CallOperands){at, &step, NULL, operands, count, {0}}) : NULL;
}

/* Whether the function fits so well that an intrinsic of its name could not fit better. */
static bool fits_closely(const Function *function, const CallOperands *site)
{
    for (uint32_t index = 0; index < site->count; index++) {
        const Type *wanted = function->parameters.items[index].type;
        const Node *argument = site->arguments[index];
        bool is_promotion = argument->type->kind == wanted->kind && argument->type->rows == wanted->rows &&
                            wanted->scalar == SCALAR_FLOAT && scalar_is_integer(argument->type->scalar) &&
                            argument->kind == NODE_CONSTANT;
        if (type_is_numeric(wanted) && wanted != argument->type && !is_promotion)
            return false;
    }
    return true;
}

/* A shader's function overloads the intrinsic of its name, and does not hide it. */
static Node *call_function_or_intrinsic(Hlsl *hlsl, const Expr *call, const Symbol *symbol, const Name *name,
                                        CallOperands *site)
{
    OverloadChoice choice = choose(hlsl, symbol, site);
    if (!choice.function)
        return call_intrinsic(hlsl, call, name, site->arguments, site->count);
    if (!choice.is_ambiguous && fits_closely(choice.function, site))
        return call_chosen(hlsl, site, choice);
    Attempt attempt = hlsl_attempt(hlsl);
    Node **arguments = arena_duplicate(&hlsl->context->scratch, site->arguments, site->count * sizeof(Node *));
    Node *intrinsic = call_intrinsic(hlsl, call, name, arguments, site->count);
    return hlsl_attempt_failed(hlsl, attempt) ? call_chosen(hlsl, site, choice) : intrinsic;
}

static Node *call_object(Hlsl *hlsl, Node *object, const CallOperands *site)
{
    Node **operands = arena_array(&hlsl->context->scratch, Node *, site->count + 1);
    operands[0] = object;
    memcpy((void *)(operands + 1), (const void *)site->arguments, site->count * sizeof(Node *));
    Node *call = node_is_error(object) ? object : hlsl_call_operator(hlsl, site->at, "()", operands, site->count + 1);
    return call
               ? call
               : sema_error(&hlsl->sema, site->at, "(", "'%s' cannot be called", sema_spell(&hlsl->sema, object->type));
}

static bool is_callable_variable(Hlsl *hlsl, const Symbol *variable)
{
    HlslScope *scope = variable ? hlsl_struct_scope(variable->type) : NULL;
    return scope && hlsl_find_in(hlsl, scope, name_of(hlsl->context, "operator()"), NAME_FUNCTION);
}

static Node *call_named(Hlsl *hlsl, const Expr *call, const Path *path, CallOperands *site)
{
    uint32_t errors = hlsl->context->diagnostics.error_count;
    const Symbol *symbol = hlsl_find_path(hlsl, path, NAME_FUNCTION);
    if (errors != hlsl->context->diagnostics.error_count)
        return node_error(hlsl->arena, site->at);
    const Name *name = hlsl_path_name(hlsl, path);
    if (!path->next && path->name->binding && is_callable_variable(hlsl, hlsl_find(hlsl, name, NAME_VALUE)))
        return call_object(hlsl, hlsl_operand(hlsl, call->callee), site);
    if (hlsl_is_intrinsic(hlsl, name))
        return symbol ? call_function_or_intrinsic(hlsl, call, symbol, name, site)
                      : call_intrinsic(hlsl, call, name, site->arguments, site->count);
    if (!symbol && !path->next)
        symbol = find_beside_arguments(hlsl, name, site->arguments, site->count);
    if (symbol)
        return call_overloads(hlsl, symbol, site);
    if (hlsl_find_path(hlsl, path, NAME_VALUE))
        return call_object(hlsl, hlsl_operand(hlsl, call->callee), site);
    if (name_is(name, "vk::BufferPointer") || hlsl_find_path(hlsl, path, NAME_TYPE))
        return hlsl_construct(hlsl, call->last, hlsl_named_type(hlsl, path).type, site->arguments, site->count);
    return hlsl_report_unknown(hlsl, path, "function");
}

static Node *call_method(Hlsl *hlsl, const Expr *call, CallOperands *site)
{
    const Path *path = call->callee->member;
    Node *object = site->object;
    if (hlsl_is_object(hlsl, object))
        return call_builtin_method(hlsl, call, site);
    HlslScope *scope = path->next ? hlsl_path_scope(hlsl, path) : hlsl_struct_scope(object->type);
    const Symbol *symbol = scope ? hlsl_find_in(hlsl, scope, site->step->name, NAME_FUNCTION) : NULL;
    if (symbol)
        return call_overloads(hlsl, symbol, site);
    if (scope && hlsl_find_in(hlsl, scope, site->step->name, NAME_VALUE))
        return call_object(hlsl, hlsl_member(hlsl, object, path), site);
    return sema_error(&hlsl->sema, site->at, site->step->name->text, "'%s' has no such method",
                      sema_spell(&hlsl->sema, object->type));
}

static NOINLINE Node *resolve(Hlsl *hlsl, const Expr *call, Node *object, Node **arguments)
{
    const Expr *callee = call->callee;
    Path single = {.name = callee->name, .at = callee->at};
    CallOperands site = {.at = call->at, .arguments = arguments, .count = call->argument_count};
    if (callee->kind != EXPR_NAME && callee->kind != EXPR_PATH && callee->kind != EXPR_MEMBER)
        return call_object(hlsl, object, &site);
    const Path *path = callee->kind == EXPR_NAME ? &single : callee->kind == EXPR_PATH ? callee->path : callee->member;
    site.step = path_last(path);
    site.at = site.step->at;
    site.object = object;
    return object ? call_method(hlsl, call, &site) : call_named(hlsl, call, path, &site);
}

Node *hlsl_call(Hlsl *hlsl, const Expr *call)
{
    const Expr *callee = call->callee;
    Node *object = NULL;
    if (callee->kind != EXPR_NAME && callee->kind != EXPR_PATH)
        object = hlsl_operand(hlsl, callee->kind == EXPR_MEMBER ? callee->object : callee);
    if (callee->kind == EXPR_MEMBER)
        index_member(hlsl->context, object, callee->member);
    Node **arguments = hlsl_operands(hlsl, call->arguments, call->argument_count);
    for (uint32_t index = 0; index < call->argument_count; index++)
        if (node_is_error(arguments[index]))
            return arguments[index];
    Node *result = object && node_is_error(object) ? object : resolve(hlsl, call, object, arguments);
    index_call(hlsl->context, call, arguments, result);
    return result;
}
