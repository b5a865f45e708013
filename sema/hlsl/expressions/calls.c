/* What a call names: a function, a method, an overloaded operator, a type or an intrinsic; and which overload. */
#include "sema/hlsl/expressions/calls.h"
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/access.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/candidates.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/templates/templates.h"

typedef struct CallOperands {
    Location at;
    const Path *step; /* the function's own name, with any template arguments */
    Node *object;     /* what stands before the dot, or NULL */
    Node **arguments;
    uint32_t count;
} CallOperands;

static TemplateCall template_call(const CallOperands *site, bool is_lenient)
{
    return (TemplateCall){site->step, site->arguments, site->count, is_lenient};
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

/* Adds the default arguments that are analysed at each call, and any constant ones before those. */
static bool add_defaults(Hlsl *hlsl, CallOperands *site, const HlslFunction *callee)
{
    uint32_t count = callee->signature->parameters.count;
    Node **all = arena_array(&hlsl->context->scratch, Node *, count);
    for (uint32_t index = 0; index < count; index++) {
        if (index < site->count)
            all[index] = site->arguments[index];
        else if (callee->defaults[index].expression)
            all[index] = hlsl_default_argument(hlsl, site->at, callee, index);
        else
            all[index] = node_copy(hlsl->arena, callee->signature->parameters.items[index].default_value);
        if (node_is_error(all[index]))
            return false;
    }
    site->arguments = all;
    site->count = count;
    return true;
}

static Node *call_function(Hlsl *hlsl, CallOperands *site, HlslFunction *callee)
{
    index_function(hlsl->context, site->step->at, callee->signature);
    if (callee->owner && callee->owner->is_interface)
        return sema_error(&hlsl->sema, site->at, site->step->name->text, "a call through an interface is unsupported");
    for (uint32_t index = site->count; index < callee->signature->parameters.count; index++)
        if (!callee->signature->parameters.items[index].default_value)
            return sema_error(&hlsl->sema, site->at, site->step->name->text, "parameter %u has no default", index + 1);
    if (!hlsl_prepare_callee(hlsl, site->at, callee) || (callee->defaults && !add_defaults(hlsl, site, callee)))
        return node_error(hlsl->arena, site->at);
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

static bool has_faulty_declaration(const FoundFunctions *found)
{
    vector_each (index, &found->sets)
        if (found->sets.items[index].overloads->has_error)
            return true;
    return false;
}

static Node *call_chosen(Hlsl *hlsl, CallOperands *site, const FoundFunctions *found, const Candidates *candidates)
{
    if (candidates->choice.function && !candidates->choice.is_ambiguous)
        return call_function(hlsl, site, candidates->choice.function->extra);
    if (has_faulty_declaration(found))
        return node_error(hlsl->arena, site->at);
    TemplateCall call = template_call(site, false);
    return hlsl_report_candidates(hlsl, site->at, candidates, &call);
}

/* Where C++ finds no function, and that is no answer that a template is asking for, it tries again leniently. */
static Candidates choose(Hlsl *hlsl, const FoundFunctions *found, const CallOperands *site)
{
    TemplateCall call = template_call(site, false);
    Candidates candidates = hlsl_choose_function(hlsl, found, &call);
    call.is_lenient = true;
    if (candidates.choice.function || hlsl_frame(hlsl)->is_substituting)
        return candidates;
    return hlsl_choose_function(hlsl, found, &call);
}

static Node *call_overloads(Hlsl *hlsl, const FoundFunctions *found, CallOperands *site)
{
    Candidates candidates = choose(hlsl, found, site);
    return call_chosen(hlsl, site, found, &candidates);
}

Node *hlsl_call_operator(Hlsl *hlsl, Location at, const char *token, Node **operands, uint32_t count)
{
    Path step = {.name = name_format(hlsl->context, "operator%s", token), .at = at};
    FoundFunctions members = hlsl_find_functions_in(hlsl, hlsl_struct_scope(operands[0]->type), step.name);
    FoundFunctions others = hlsl_find_free_functions(hlsl, step.name);
    hlsl_add_associated(hlsl, &others, step.name, operands, count);
    CallOperands method = {at, &step, operands[0], operands + 1, count - 1};
    if (members.sets.count && (!others.sets.count || choose(hlsl, &members, &method).choice.function))
        return call_overloads(hlsl, &members, &method);
    return others.sets.count ? call_overloads(hlsl, &others, &(CallOperands){at, &step, NULL, operands, count}) : NULL;
}

static bool is_enum(const Node *node)
{
    const SourceType *source = node->qualifiers->source;
    return source && source->kind == SOURCE_ENUM && node->type->kind == TYPE_SCALAR;
}

/* An integer may be passed as an enum, but that must not take `a | 1` from the built-in operator. */
static bool takes_own_enums(const HlslFunction *function, Node *const *operands, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        const SourceType *wanted = function->parameter_types[index];
        if (wanted->kind == SOURCE_ENUM && wanted != operands[index]->qualifiers->source)
            return false;
    }
    return true;
}

Node *hlsl_call_enum_operator(Hlsl *hlsl, Location at, Operation operation, Node **operands, uint32_t count)
{
    if (!hlsl->language->has_free_operators || !(is_enum(operands[0]) || is_enum(operands[count - 1])))
        return NULL;
    Path step = {.name = name_format(hlsl->context, "operator%s", hlsl_operator_token(operation)), .at = at};
    FoundFunctions found = hlsl_find_free_functions(hlsl, step.name);
    hlsl_add_associated(hlsl, &found, step.name, operands, count);
    CallOperands site = {at, &step, NULL, operands, count};
    TemplateCall call = template_call(&site, false);
    OverloadChoice choice = hlsl_choose_function(hlsl, &found, &call).choice;
    if (!choice.function || choice.is_ambiguous || !takes_own_enums(choice.function->extra, operands, count))
        return NULL;
    return call_function(hlsl, &site, choice.function->extra);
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

/* A function that is no member overloads the intrinsic of its name, and does not hide it. */
static Node *call_function_or_intrinsic(Hlsl *hlsl, const Expr *call, const FoundFunctions *found, const Name *name,
                                        CallOperands *site)
{
    Candidates candidates = choose(hlsl, found, site);
    OverloadChoice choice = candidates.choice;
    bool only_declares_it = strncmp(name->text, "__builtin_", strlen("__builtin_")) == 0;
    if (!choice.function || only_declares_it)
        return call_intrinsic(hlsl, call, name, site->arguments, site->count);
    bool may_win = !hlsl->conventions.intrinsics_win || site->step->has_arguments;
    if (may_win && !choice.is_ambiguous && fits_closely(choice.function, site))
        return call_chosen(hlsl, site, found, &candidates);
    Attempt attempt = hlsl_attempt(hlsl);
    Node **arguments = arena_duplicate(&hlsl->context->scratch, site->arguments, site->count * sizeof(Node *));
    Node *intrinsic = call_intrinsic(hlsl, call, name, arguments, site->count);
    return hlsl_attempt_failed(hlsl, attempt) ? call_chosen(hlsl, site, found, &candidates) : intrinsic;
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

/* T::type(x), which the parser could not tell from a call. */
static NOINLINE Node *construct_named(Hlsl *hlsl, const Expr *call, const Path *path, const CallOperands *site)
{
    HlslDeclared declared = hlsl_named_type(hlsl, path);
    hlsl_complete_type(hlsl, site->at, declared.type);
    Node *value = hlsl_construct(hlsl, call->last, declared.type, site->arguments, site->count);
    return hlsl_typed(hlsl, hlsl_settled(hlsl, value), declared.qualifiers.source);
}

static FoundFunctions functions_for_call(Hlsl *hlsl, const Path *path, const CallOperands *site, bool is_lenient)
{
    FoundFunctions found = is_lenient ? hlsl_find_any_functions(hlsl, path) : hlsl_find_functions(hlsl, path);
    if (!path->next && !found.are_members && !found.variable)
        hlsl_add_associated(hlsl, &found, path->name, site->arguments, site->count);
    return found;
}

/* A template may call what two-phase lookup hides from it, if nothing else fits. */
static Node *call_found(Hlsl *hlsl, const Path *path, const FoundFunctions *found, CallOperands *site)
{
    Candidates candidates = choose(hlsl, found, site);
    const HlslFrame *frame = hlsl_frame(hlsl);
    if (candidates.choice.function || !frame->scope->in_template || frame->is_substituting)
        return found->sets.count ? call_chosen(hlsl, site, found, &candidates) : NULL;
    FoundFunctions hidden = functions_for_call(hlsl, path, site, true);
    return hidden.sets.count ? call_overloads(hlsl, &hidden, site) : NULL;
}

static Node *call_named(Hlsl *hlsl, const Expr *call, const Path *path, CallOperands *site)
{
    uint32_t errors = hlsl->context->diagnostics.error_count;
    FoundFunctions found = functions_for_call(hlsl, path, site, false);
    if (errors != hlsl->context->diagnostics.error_count)
        return node_error(hlsl->arena, site->at);
    if (found.variable)
        return call_object(hlsl, hlsl_operand(hlsl, call->callee), site);
    const Name *name = hlsl_path_name(hlsl, path);
    if (!found.are_members && hlsl_is_intrinsic(hlsl, name))
        return found.sets.count ? call_function_or_intrinsic(hlsl, call, &found, name, site)
                                : call_intrinsic(hlsl, call, name, site->arguments, site->count);
    Node *result = call_found(hlsl, path, &found, site);
    if (result)
        return result;
    if (hlsl_find_path(hlsl, path, NAME_VALUE))
        return call_object(hlsl, hlsl_operand(hlsl, call->callee), site);
    if (name_is(name, "vk::BufferPointer") || hlsl_find_path(hlsl, path, NAME_TYPE))
        return construct_named(hlsl, call, path, site);
    return hlsl_report_unknown(hlsl, path, "function");
}

static Node *call_method(Hlsl *hlsl, const Expr *call, CallOperands *site)
{
    const Path *path = call->callee->member;
    Node *object = site->object;
    if (hlsl_is_object(hlsl, object))
        return call_builtin_method(hlsl, call, site);
    HlslScope *scope = path->next ? hlsl_path_scope(hlsl, path) : hlsl_struct_scope(object->type);
    FoundFunctions found = hlsl_find_functions_in(hlsl, scope, site->step->name);
    if (found.sets.count)
        return call_overloads(hlsl, &found, site);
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
