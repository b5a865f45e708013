/* The signatures and bodies of functions and methods. */
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/hlsl/templates/templates.h"

/* glslang keeps a `const` parameter apart only where no `in` is written. */
static Storage parameter_storage(Hlsl *hlsl, const HlslDeclared *declared)
{
    Storage stated = declared->qualifiers.storage;
    bool is_object = type_is_opaque(type_innermost(declared->type));
    if (stated == STORAGE_UNIFORM && (is_object || hlsl->conventions.ignores_uniform_parameters))
        return STORAGE_PARAMETER_IN;
    if (stated == STORAGE_SHARED)
        return STORAGE_PARAMETER_INOUT;
    if (stated != STORAGE_TEMPORARY)
        return stated;
    return declared->is_const ? STORAGE_READ_ONLY : STORAGE_PARAMETER_IN;
}

static HlslDeclared parameter_type(Hlsl *hlsl, const Decl *syntax)
{
    HlslDeclared base;
    hlsl_read_type(hlsl, &base, syntax->type);
    HlslDeclared declared = hlsl_declarator_type(hlsl, &base, syntax->declarators);
    if (declared.qualifiers.storage == STORAGE_SHARED) /* `groupshared uint a[4]` names the caller's own variable */
        declared.qualifiers.flags |= QUAL_IN_PLACE;
    declared.qualifiers.storage = parameter_storage(hlsl, &declared);
    return declared;
}

/* The value if it is a constant or an error; else NULL. */
static Node *constant_default(Hlsl *hlsl, const Declarator *declarator, const Type *type)
{
    const Function *signature = hlsl_frame(hlsl)->signature;
    hlsl_frame(hlsl)->signature = NULL; /* a default cannot use a parameter */
    Unevaluated outer = hlsl_begin_unevaluated(hlsl);
    hlsl->language->needs_constant++;
    Node *value = hlsl_initializer_for(hlsl, declarator->at, declarator->initializer, type, TEMPORARY);
    hlsl->language->needs_constant--;
    hlsl_end_unevaluated(hlsl, outer);
    hlsl_frame(hlsl)->signature = signature;
    value = build_folded(&hlsl->sema, value);
    if (value->kind == NODE_CONSTANT || node_is_error(value))
        return value;
    if (hlsl->conventions.computed_defaults)
        return NULL;
    return sema_error(&hlsl->sema, declarator->at, declarator->name ? declarator->name->text : "=",
                      "a default argument must be a constant");
}

/* A template's default is checked only where it is used. So is a method's that names a later member. */
static void add_default(Hlsl *hlsl, HlslFunction *function, const Declarator *declarator, uint32_t count)
{
    uint32_t index = function->signature->parameters.count - 1;
    Parameter *parameter = &function->signature->parameters.items[index];
    const HlslScope *scope = hlsl_frame(hlsl)->scope;
    Attempt attempt = hlsl_attempt(hlsl);
    hlsl_complete_type(hlsl, declarator->at, scope->in_template ? type_void() : parameter->type);
    parameter->default_value = scope->in_template ? NULL : constant_default(hlsl, declarator, parameter->type);
    bool may_be_early = scope->type && hlsl->conventions.computed_defaults;
    if (parameter->default_value && !(may_be_early && hlsl_attempt_failed(hlsl, attempt)))
        return;
    parameter->default_value = node_error(hlsl->arena, declarator->at);
    if (!function->defaults)
        function->defaults = arena_array(hlsl->arena, DefaultArgument, count);
    function->defaults[index] = (DefaultArgument){declarator->initializer, hlsl_frozen_scope(hlsl)};
}

Node *hlsl_default_argument(Hlsl *hlsl, Location at, const HlslFunction *function, uint32_t index)
{
    DefaultArgument fallback = function->defaults[index];
    const Parameter *parameter = &function->signature->parameters.items[index];
    assert(fallback.expression);
    HlslFrame outer = hlsl_enter_apart(hlsl, fallback.scope);
    hlsl->sema.function = outer.caller;
    hlsl_frame(hlsl)->is_unevaluated = outer.is_unevaluated;
    hlsl_nest(hlsl, at);
    Node *value = hlsl_initializer_for(hlsl, parameter->at, fallback.expression, parameter->type, TEMPORARY);
    hlsl->language->nesting--;
    hlsl_leave(hlsl, &outer);
    return value;
}

static bool add_parameter(Hlsl *hlsl, HlslFunction *function, const Decl *syntax, uint32_t count)
{
    const Declarator *declarator = syntax->declarators;
    HlslDeclared declared = parameter_type(hlsl, syntax);
    Parameter parameter = {.name = declarator->name, .type = declared.type, .at = declarator->at};
    const char *token = parameter.name ? parameter.name->text : "";
    if (declared.type->kind == TYPE_VOID)
        parameter.type = sema_error(&hlsl->sema, parameter.at, token, "a parameter cannot be void")->type;
    else if (type_is_unsized(declared.type) && !type_is_opaque(type_innermost(declared.type)) &&
             type_innermost(declared.type)->kind != TYPE_BLOCK)
        parameter.type = sema_error(&hlsl->sema, parameter.at, token, "an array parameter needs a size")->type;
    parameter.qualifiers = hlsl_private_qualifiers(hlsl, &declared, declared.qualifiers.storage);
    function->parameter_types[function->signature->parameters.count] =
        hlsl_source_type(hlsl, parameter.type, parameter.qualifiers->source);
    vector_push(hlsl->arena, &function->signature->parameters, parameter);
    if (declarator->initializer)
        add_default(hlsl, function, declarator, count);
    return !type_is_error(parameter.type);
}

/* A method is its signature with the object before the other parameters. */
static Function *with_this(Hlsl *hlsl, const Function *signature, const HlslScope *owner)
{
    Function *method =
        function_new(hlsl->context, signature->at, signature->name, signature->result, signature->result_qualifiers);
    Parameter object = {.name = name_of(hlsl->context, "@this"), .type = owner->type, .qualifiers = TEMPORARY};
    vector_push(hlsl->arena, &method->parameters, object);
    vector_each (index, &signature->parameters)
        vector_push(hlsl->arena, &method->parameters, signature->parameters.items[index]);
    method->mangled = signature->mangled;
    method->spirv_opcode = signature->spirv_opcode;
    method->spirv_set = signature->spirv_set;
    method->extra = signature->extra;
    return method;
}

static HlslDeclared result_type(Hlsl *hlsl, const TypeSyntax *syntax)
{
    HlslDeclared result = hlsl_plain(type_void());
    if (hlsl_is_auto(syntax))
        hlsl_apply_words(hlsl, &result, syntax);
    else
        hlsl_read_type(hlsl, &result, syntax);
    return result;
}

HlslFunction *hlsl_new_function(Hlsl *hlsl, const Decl *declaration, Name *name, HlslScope *owner)
{
    HlslDeclared result = result_type(hlsl, declaration->type);
    /* glslang shows `static` as the result's storage. */
    const Qualifiers *qualifiers =
        hlsl_private_qualifiers(hlsl, &result, result.is_static ? STORAGE_GLOBAL : STORAGE_TEMPORARY);
    Function *signature = function_new(hlsl->context, declaration->at, name, result.type, qualifiers);
    HlslFunction *function = signature->extra = arena_new(hlsl->arena, HlslFunction);
    function->signature = signature;
    uint32_t count = 0;
    list_each (const Decl, parameter, declaration->parameters)
        count++;
    function->parameter_types = arena_array(hlsl->arena, const SourceType *, count);
    bool is_sound = true;
    signature->parameters.items = arena_array(hlsl->arena, Parameter, count);
    signature->parameters.capacity = count;
    hlsl_frame(hlsl)->signature = signature;
    list_each (const Decl, parameter, declaration->parameters)
        is_sound &= add_parameter(hlsl, function, parameter, count);
    hlsl_frame(hlsl)->signature = NULL;
    if (!is_sound)
        return NULL;
    function_mangle(hlsl->context, signature);
    if (declaration->attributes)
        hlsl_spirv_declare_function(hlsl, declaration, signature);
    function->deduces_result = function->lacks_result = hlsl_is_auto(declaration->type);
    function->scope = owner;
    function->owner = result.is_static ? NULL : owner;
    function->function = function->owner ? with_this(hlsl, signature, owner) : signature;
    return function;
}

static void complete_signature(Hlsl *hlsl, Location at, const Function *signature)
{
    hlsl_complete_type(hlsl, at, signature->result);
    vector_each (index, &signature->parameters)
        hlsl_complete_type(hlsl, at, signature->parameters.items[index].type);
}

bool hlsl_prepare_callee(Hlsl *hlsl, Location at, HlslFunction *function)
{
    if (function->function->definition && !function->lacks_result)
        return true;
    complete_signature(hlsl, at, function->signature);
    if (function->lacks_result && function->is_instance)
        hlsl_define_instance(hlsl, at, function);
    if (function->lacks_result)
        report_error(hlsl->context, at, function->signature->name->text,
                     "a function that returns 'auto' cannot be called before it is defined");
    return !function->lacks_result;
}

void hlsl_deduce_result(Hlsl *hlsl, HlslFunction *function, const Node *value)
{
    assert(function->lacks_result);
    HlslDeclared result = hlsl_lowered(hlsl, hlsl_type_of(hlsl, value));
    Function *whole = function->function;
    function->lacks_result = false;
    whole->definition->type = whole->result = function->signature->result = result.type;
    whole->definition->qualifiers = whole->result_qualifiers = function->signature->result_qualifiers =
        hlsl_private_qualifiers(hlsl, &result, whole->result_qualifiers->storage);
}

/* Each parameter as it is written, with its semantics and attributes. The types are the signature's own. */
static HlslDeclared *annotated_parameters(Hlsl *hlsl, const HlslFunction *function, const Decl *declaration)
{
    Function *whole = function->function;
    HlslDeclared *parameters = arena_array(&hlsl->context->scratch, HlslDeclared, whole->parameters.count);
    uint32_t index = 0;
    if (function->owner)
        parameters[index++] = hlsl_plain(function->owner->type);
    hlsl_frame(hlsl)->signature = whole;
    list_each (const Decl, syntax, declaration->parameters) {
        parameters[index] = parameter_type(hlsl, syntax);
        whole->parameters.items[index].name = syntax->declarators->name; /* a specialization has its own */
        if (function->is_instance && !passes_out(&whole->parameters.items[index]))
            whole->parameters.items[index].qualifiers = qualifiers_with_storage(
                hlsl->arena, whole->parameters.items[index].qualifiers, parameters[index].qualifiers.storage);
        parameters[index].type = whole->parameters.items[index].type;
        hlsl_annotate(hlsl, &parameters[index++], syntax->attributes, syntax->declarators->annotations);
    }
    hlsl_frame(hlsl)->signature = NULL;
    return parameters;
}

/* A prototype may name a struct that is defined later. A definition, and so every call, needs it whole. */
static void check_signature_complete(Hlsl *hlsl, Function *function)
{
    if (!hlsl_check_complete(hlsl, function->at, function->name->text, function->result))
        function->result = type_error();
    vector_each (index, &function->parameters) {
        Parameter *parameter = &function->parameters.items[index];
        if (!hlsl_check_complete(hlsl, parameter->at, parameter->name ? parameter->name->text : "", parameter->type))
            parameter->type = type_error();
    }
}

static NOINLINE Node *prepare(Hlsl *hlsl, HlslFunction *function, const Decl *declaration,
                              const HlslDeclared *parameters)
{
    Function *whole = function->function;
    bool defines_struct = declaration->type->record && declaration->type->record->has_body;
    HlslDeclared result = defines_struct ? hlsl_plain(whole->result) : result_type(hlsl, declaration->type);
    result.type = whole->result;
    hlsl_annotate(hlsl, &result, declaration->attributes, declaration->annotations);
    whole->is_exported |= hlsl_has_word(declaration->type, WORD_EXPORT) && hlsl->settings->no_link;
    list_each (const Attribute, attribute, declaration->attributes)
        if (hlsl->conventions.has_noinline && !attribute->space && name_is(attribute->name, "noinline"))
            whole->inlining = INLINE_NEVER;
    Storage shown = whole->result_qualifiers->storage;
    Node *wrapper = hlsl_prepare_definition(hlsl, declaration, whole, parameters, &result);
    whole->result_qualifiers = qualifiers_with_storage(hlsl->arena, whole->result_qualifiers, shown);
    hlsl_spirv_define_function(hlsl, declaration, whole, wrapper != NULL);
    return wrapper;
}

static Node *bind_parameters(Hlsl *hlsl, const HlslFunction *function, const HlslDeclared *declared)
{
    const Function *whole = function->function;
    Node *list = node_list(hlsl->arena, whole->at, OP_PARAMETERS, type_void(), NULL, 0);
    vector_each (index, &whole->parameters) {
        const Parameter *parameter = &whole->parameters.items[index];
        Name *name = parameter->name ? parameter->name : name_of(hlsl->context, "");
        Symbol *symbol =
            symbol_new(hlsl->context, SYMBOL_VARIABLE, parameter->at, name, parameter->type, parameter->qualifiers);
        if (function->owner && index == 0)
            hlsl_frame(hlsl)->this_ = symbol;
        else if (parameter->name)
            hlsl_bind(hlsl, parameter->at, name, symbol);
        if (declared[index].is_const && !passes_out(parameter))
            map_slot(hlsl->arena, &hlsl->language->read_only, map_key(symbol))->number = true;
        hlsl_append_parameter(hlsl, list, whole->at, symbol);
    }
    return list;
}

void hlsl_define_waiting(Hlsl *hlsl, HlslFunction *function)
{
    const Decl *declaration = function->waiting;
    Function *whole = function->function;
    function->waiting = NULL;
    whole->at = declaration->body->at;
    whole->end = declaration->body->last;

    complete_signature(hlsl, whole->at, function->signature);
    check_signature_complete(hlsl, whole);
    HlslFrame outer = hlsl_enter(hlsl, function->waiting_scope);
    const HlslDeclared *parameters = annotated_parameters(hlsl, function, declaration);
    Node *wrapper = prepare(hlsl, function, declaration, parameters);

    Node *definition = node_list(hlsl->arena, whole->at, OP_FUNCTION, whole->result, NULL, 0);
    definition->qualifiers = whole->result_qualifiers;
    definition->function = whole;
    whole->definition = definition;
    hlsl->sema.function = hlsl_frame(hlsl)->function = whole;
    scope_open(&hlsl->sema);
    node_append(hlsl->arena, definition, bind_parameters(hlsl, function, parameters));
    scope_open(&hlsl->sema); /* glslang lets the body's own variables hide the parameters */
    node_append(hlsl->arena, definition, hlsl_statements(hlsl, declaration->body));
    scope_close(&hlsl->sema);
    scope_close(&hlsl->sema);
    function->lacks_result = false;
    bool has_returned = hlsl_frame(hlsl)->returns_value;
    hlsl_leave(hlsl, &outer);

    if (!has_returned && whole->result->kind != TYPE_VOID && !type_is_error(whole->result))
        report_error(hlsl->context, whole->at, path_last(declaration->path)->name->text,
                     "the function does not return a value");
    node_append(hlsl->arena, hlsl->sema.unit->root, definition);
    node_append(hlsl->arena, hlsl->sema.unit->root, wrapper);
}
