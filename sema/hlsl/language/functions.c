/* Declarations and definitions of functions and methods. */
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/language/types.h"
#include "sema/hlsl/resources/resources.h"
#include "sema/hlsl/stages/stages.h"
#include "sema/overload.h"

HlslOverloads *hlsl_overloads_here(Hlsl *hlsl, Location at, Name *name)
{
    Symbol *symbol = hlsl_find_here(hlsl, name, NAME_FUNCTION);
    if (!symbol) {
        symbol = symbol_new(hlsl->context, SYMBOL_FUNCTION, at, name, type_void(), TEMPORARY);
        symbol->extra = arena_new(hlsl->arena, HlslOverloads);
        hlsl_bind(hlsl, at, name, symbol);
    }
    return symbol->extra;
}

Function *hlsl_defined_function(Hlsl *hlsl, const Name *name)
{
    const Symbol *symbol = hlsl_find_in(hlsl, &hlsl->language->global, name, NAME_FUNCTION);
    const HlslOverloads *overloads = symbol ? symbol->extra : NULL;
    for (uint32_t index = 0; overloads && index < overloads->signatures.count; index++)
        if (overloads->signatures.items[index]->definition)
            return overloads->signatures.items[index];
    return NULL;
}

static bool has_word(const TypeSyntax *type, QualifierWord word)
{
    list_each (const QualifierSyntax, qualifier, type->qualifiers)
        if (qualifier->word == word)
            return true;
    return false;
}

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
    HlslDeclared base = hlsl_declared_type(hlsl, syntax->type);
    HlslDeclared declared = hlsl_declarator_type(hlsl, &base, syntax->declarators);
    if (declared.qualifiers.storage == STORAGE_SHARED) /* `groupshared uint a[4]` names the caller's own variable */
        declared.qualifiers.flags |= QUAL_IN_PLACE;
    declared.qualifiers.storage = parameter_storage(hlsl, &declared);
    return declared;
}

static Node *default_value(Hlsl *hlsl, const Declarator *declarator, const Type *type)
{
    hlsl->language->needs_constant++;
    Node *value = hlsl_initializer_for(hlsl, declarator->at, declarator->initializer, type, TEMPORARY);
    hlsl->language->needs_constant--;
    value = build_folded(&hlsl->sema, value);
    if (value->kind == NODE_CONSTANT || node_is_error(value))
        return value;
    /* Every call shares these nodes, so they must hold no temporary. */
    if (hlsl->conventions.computed_defaults && !node_has_side_effects(&hlsl->sema, value))
        return value;
    return sema_error(&hlsl->sema, declarator->at, declarator->name ? declarator->name->text : "=",
                      "a default argument must be a constant");
}

static bool add_parameter(Hlsl *hlsl, Function *function, const Decl *syntax)
{
    const Declarator *declarator = syntax->declarators;
    HlslDeclared declared = parameter_type(hlsl, syntax);
    Parameter parameter = {.name = declarator->name, .type = declared.type, .at = declarator->at};
    const char *token = parameter.name ? parameter.name->text : "";
    if (declared.type->kind == TYPE_VOID)
        parameter.type = sema_error(&hlsl->sema, parameter.at, token, "a parameter cannot be void")->type;
    else if (type_is_unsized(declared.type) && !type_is_opaque(type_innermost(declared.type)))
        parameter.type = sema_error(&hlsl->sema, parameter.at, token, "an array parameter needs a size")->type;
    parameter.qualifiers = hlsl_private_qualifiers(hlsl, &declared, declared.qualifiers.storage);
    if (declarator->initializer)
        parameter.default_value = default_value(hlsl, declarator, parameter.type);
    vector_push(hlsl->arena, &function->parameters, parameter);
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

HlslFunction *hlsl_new_function(Hlsl *hlsl, const Decl *declaration, Name *name, HlslScope *owner)
{
    HlslDeclared result = hlsl_declared_type(hlsl, declaration->type);
    /* glslang shows `static` as the result's storage. */
    const Qualifiers *qualifiers =
        hlsl_private_qualifiers(hlsl, &result, result.is_static ? STORAGE_GLOBAL : STORAGE_TEMPORARY);
    Function *signature = function_new(hlsl->context, declaration->at, name, result.type, qualifiers);
    bool is_sound = true;
    list_each (const Decl, parameter, declaration->parameters)
        is_sound &= add_parameter(hlsl, signature, parameter);
    if (!is_sound)
        return NULL;
    function_mangle(hlsl->context, signature);
    if (declaration->attributes)
        hlsl_spirv_declare_function(hlsl, declaration, signature);

    HlslFunction *function = arena_new(hlsl->arena, HlslFunction);
    signature->extra = function;
    function->signature = signature;
    function->parameter_types = arena_array(hlsl->arena, const SourceType *, signature->parameters.count);
    vector_each (index, &signature->parameters) {
        const Parameter *parameter = &signature->parameters.items[index];
        function->parameter_types[index] = hlsl_source_type(hlsl, parameter->type, parameter->qualifiers->source);
    }
    function->owner = result.is_static ? NULL : owner;
    function->function = function->owner ? with_this(hlsl, signature, owner) : signature;
    return function;
}

static void check_defaults(Hlsl *hlsl, const Function *signature)
{
    for (uint32_t index = 1; index < signature->parameters.count; index++) {
        const Parameter *parameter = &signature->parameters.items[index];
        if (parameter[-1].default_value && !parameter->default_value)
            report_error(hlsl->context, parameter->at, parameter->name ? parameter->name->text : "",
                         "a parameter after one with a default needs a default too");
    }
}

/* A later declaration gives the parameters their names, and may add defaults. */
static void redeclare(Hlsl *hlsl, HlslFunction *function, const Function *later, const Path *last)
{
    Function *signature = function->signature;
    if (!type_equal(signature->result, later->result) && !type_is_error(later->result)) {
        report_error(hlsl->context, last->at, last->name->text, "overloads cannot differ only in their result type");
        report_note(hlsl->context, signature->at, "the earlier declaration is here");
    }
    vector_each (index, &later->parameters) {
        Parameter *parameter = &signature->parameters.items[index];
        Parameter merged = later->parameters.items[index];
        if (passes_out(parameter) != passes_out(&merged))
            report_error(hlsl->context, merged.at, last->name->text,
                         "parameter %u has another direction than in the earlier declaration", index + 1);
        if (!merged.default_value)
            merged.default_value = parameter->default_value;
        if (function->function->definition) {
            parameter->default_value = merged.default_value;
            continue;
        }
        *parameter = merged;
        function->function->parameters.items[index + (function->owner ? 1 : 0)] = merged;
    }
}

/* Operators on numbers, enums among them, never look for an overload. */
static void check_operator(Hlsl *hlsl, const Path *last, const Function *signature)
{
    if (!strpbrk(last->name->text, "+-*/%&|^~!<>="))
        return;
    vector_each (index, &signature->parameters)
        if (!type_is_numeric(signature->parameters.items[index].type))
            return;
    report_error(hlsl->context, last->at, last->name->text, "an operator on enums or numbers alone is unsupported");
}

/* What tells overloads apart: the types of the parameters, and which of them are passed out. */
static SourceFacts *signature_facts(Hlsl *hlsl, const HlslOverloads *overloads, const HlslFunction *function)
{
    const Function *signature = function->signature;
    const SourceType **parts = arena_array(&hlsl->context->scratch, const SourceType *, signature->parameters.count);
    vector_each (index, &signature->parameters) {
        parts[index] = function->parameter_types[index];
        if (passes_out(&signature->parameters.items[index]))
            parts[index] = source_term(hlsl, (SourceHead){.kind = SOURCE_LIST}, &function->parameter_types[index], 1);
    }
    return source_facts(hlsl,
                        source_term(hlsl, (SourceHead){SOURCE_LIST, overloads, 0}, parts, signature->parameters.count));
}

HlslFunction *hlsl_exact_overload(Hlsl *hlsl, const HlslOverloads *overloads, Node *const *arguments, uint32_t count)
{
    const SourceType **parts = arena_array(&hlsl->context->scratch, const SourceType *, count);
    for (uint32_t index = 0; index < count; index++)
        parts[index] = hlsl_type_of(hlsl, arguments[index]);
    const SourceType *key = source_find(hlsl, (SourceHead){SOURCE_LIST, overloads, 0}, parts, count);
    return key ? key->facts->meaning : NULL;
}

/* To glslang `half` and `min16float` are `float`, so `float f(half);` may be defined as `float f(float)`. */
static HlslFunction *loosely_declared(Hlsl *hlsl, const HlslFunction *fresh, const Decl *declaration)
{
    const Function *earlier = hlsl->conventions.strict ? NULL : overload_find(&hlsl->sema, fresh->signature->mangled);
    if (!earlier || earlier->parameters.count != fresh->signature->parameters.count)
        return NULL;
    HlslFunction *function = earlier->extra;
    if (declaration->body && (function->function->definition || function->waiting))
        return NULL;
    vector_each (index, &earlier->parameters) {
        const SourceType *ours = earlier->parameters.items[index].qualifiers->source;
        const SourceType *theirs = fresh->signature->parameters.items[index].qualifiers->source;
        bool are_scalars = (!ours || ours->kind == SOURCE_SCALAR) && (!theirs || theirs->kind == SOURCE_SCALAR);
        if (ours != theirs && !are_scalars)
            return NULL;
    }
    return function;
}

/* The linker and the debugger know a function by glslang's mangled name, which shows only tree types. An overload that
   would share one adds its source types. */
static void give_link_name(Hlsl *hlsl, HlslFunction *function)
{
    Function *signature = function->signature;
    if (overload_find(&hlsl->sema, signature->mangled)) {
        Text text = {.arena = &hlsl->context->scratch};
        text_append(&text, signature->mangled->text);
        source_append_arguments(hlsl, &text, function->parameter_types, signature->parameters.count);
        signature->mangled = function->function->mangled = name_of(hlsl->context, text_string(&text));
    }
    map_slot(hlsl->arena, &hlsl->sema.signatures, map_key(signature->mangled))->pointer = signature;
}

static HlslFunction *register_function(Hlsl *hlsl, const Decl *declaration, HlslScope *scope)
{
    const Path *last = path_last(declaration->path);
    Name *name = hlsl_scoped_name(hlsl, last->name);
    HlslFunction *fresh = hlsl_new_function(hlsl, declaration, name, scope->type ? scope : NULL);
    if (!fresh) {
        hlsl_overloads_here(hlsl, last->at, last->name);
        return NULL;
    }
    if (!scope->type && !scope->base)
        check_operator(hlsl, last, fresh->signature);
    HlslOverloads *overloads = hlsl_overloads_here(hlsl, last->at, last->name);
    if (declaration->path->next && scope->base && !scope->type) {
        const Symbol *member = hlsl_find_in(hlsl, scope->base, last->name, NAME_FUNCTION);
        overloads = member ? member->extra : overloads;
        map_slot(hlsl->arena, &scope->names[NAME_FUNCTION], map_key(last->name))->pointer = NULL;
    }
    SourceFacts *facts = signature_facts(hlsl, overloads, fresh);
    HlslFunction *function = facts->meaning ? facts->meaning : loosely_declared(hlsl, fresh, declaration);
    bool is_qualified = declaration->path->next;
    if (function && (is_qualified || !scope->type || function->owner == fresh->owner)) {
        redeclare(hlsl, function, fresh->signature, last);
    } else if (is_qualified) {
        report_error(hlsl->context, last->at, name->text, "no function with these parameters is declared there");
        return NULL;
    } else {
        function = fresh;
        function->is_instance = scope->template != NULL;
        give_link_name(hlsl, function);
        vector_push(hlsl->arena, &overloads->signatures, function->signature);
        vector_push(hlsl->arena, &hlsl->sema.unit->functions, function->function);
    }
    facts->meaning = function;
    index_function(hlsl->context, last->at, function->signature);
    check_defaults(hlsl, function->signature);
    return function;
}

/* A definition outside its struct sees the struct's names first, then those of the template that it stands in. */
static HlslScope *scope_of_definition(Hlsl *hlsl, HlslScope *owner)
{
    if (!owner->template)
        return owner;
    HlslScope *scope = hlsl_new_scope(hlsl, hlsl_frame(hlsl)->scope, owner->name);
    scope->base = owner;
    return scope;
}

HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Decl *declaration)
{
    HlslFrame outer = *hlsl_frame(hlsl);
    if (declaration->path->next) {
        HlslScope *owner = hlsl_path_scope(hlsl, declaration->path);
        if (!owner) {
            hlsl_report_unknown(hlsl, declaration->path, "struct or namespace");
            return NULL;
        }
        hlsl_enter(hlsl, scope_of_definition(hlsl, owner));
    }
    HlslScope *scope = hlsl_frame(hlsl)->scope;
    HlslFunction *function = register_function(hlsl, declaration, scope);
    hlsl_leave(hlsl, &outer);
    if (!function || !declaration->body)
        return function;
    if (function->function->definition || (function->waiting && !function->is_instance)) {
        report_error(hlsl->context, declaration->body->at, path_last(declaration->path)->name->text,
                     "the function is already defined");
        report_note(hlsl->context, function->function->at, "the earlier definition is here");
        return NULL;
    }
    function->waiting = declaration;
    function->waiting_scope = scope;
    return function;
}

/* Each parameter as it is written, with its semantics and attributes. The types are the signature's own. */
static HlslDeclared *annotated_parameters(Hlsl *hlsl, const HlslFunction *function, const Decl *declaration)
{
    Function *whole = function->function;
    HlslDeclared *parameters = arena_array(&hlsl->context->scratch, HlslDeclared, whole->parameters.count);
    uint32_t index = 0;
    if (function->owner)
        parameters[index++] = hlsl_plain(function->owner->type);
    list_each (const Decl, syntax, declaration->parameters) {
        parameters[index] = parameter_type(hlsl, syntax);
        whole->parameters.items[index].name = syntax->declarators->name; /* a specialization has its own */
        parameters[index].type = whole->parameters.items[index].type;
        hlsl_annotate(hlsl, &parameters[index++], syntax->attributes, syntax->declarators->annotations);
    }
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
    HlslDeclared result = defines_struct ? hlsl_plain(whole->result) : hlsl_declared_type(hlsl, declaration->type);
    result.type = whole->result;
    hlsl_annotate(hlsl, &result, declaration->attributes, declaration->annotations);
    whole->is_exported |= has_word(declaration->type, WORD_EXPORT) && hlsl->settings->no_link;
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
    bool has_returned = hlsl_frame(hlsl)->returns_value;
    hlsl_leave(hlsl, &outer);

    if (!has_returned && whole->result->kind != TYPE_VOID && !type_is_error(whole->result))
        report_error(hlsl->context, whole->at, path_last(declaration->path)->name->text,
                     "the function does not return a value");
    node_append(hlsl->arena, hlsl->sema.unit->root, definition);
    node_append(hlsl->arena, hlsl->sema.unit->root, wrapper);
}
