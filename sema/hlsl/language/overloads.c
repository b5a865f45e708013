/* Declares functions: adds each to its name's overloads, or finds the earlier declaration that it repeats. */
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/language/lookup.h"
#include "sema/hlsl/language/names.h"
#include "sema/hlsl/templates/templates.h"
#include "sema/overload.h"

static bool is_operator_name(const Name *name)
{
    return name->length > strlen("operator") && strchr("+-*/%&|^~!<>=", name->text[strlen("operator")]);
}

HlslOverloads *hlsl_overloads_in(Hlsl *hlsl, HlslScope *scope, Location at, Name *name)
{
    MapValue *slot = map_slot(hlsl->arena, &scope->names[NAME_FUNCTION], map_key(name));
    Symbol *symbol = slot->pointer;
    if (!symbol) {
        symbol = slot->pointer = symbol_new(hlsl->context, SYMBOL_FUNCTION, at, name, type_void(), TEMPORARY);
        symbol->extra = arena_new(hlsl->arena, HlslOverloads);
        index_symbol(hlsl->context, at, name, symbol);
        if (scope->type && name_is(name, "operator()"))
            hlsl->language->call_operator = name;
        hlsl->language->has_free_operators |= !scope->type && is_operator_name(name);
    }
    return symbol->extra;
}

/* Numbers convert to one another, so only structs, enums and arrays can rule an overload out at a glance. */
static void index_overload(Hlsl *hlsl, PatternIndex *index, const SourceType *const *types, uint32_t required,
                           void *item)
{
    const SourceType **patterns = arena_array(&hlsl->context->scratch, const SourceType *, required);
    for (uint32_t position = 0; position < required; position++) {
        const SourceType *type = types[position];
        bool is_sized_array = type->kind == SOURCE_ARRAY && type->count > 1;
        if (source_is_struct(type) || type->kind == SOURCE_ENUM || is_sized_array)
            patterns[position] = type;
    }
    pattern_index_add(hlsl, index, patterns, required, item);
}

void hlsl_add_overload(Hlsl *hlsl, HlslOverloads *overloads, HlslFunction *function)
{
    Function *signature = function->signature;
    uint32_t required = 0;
    while (required < signature->parameters.count && !signature->parameters.items[required].default_value)
        required++;
    vector_push(hlsl->arena, &overloads->signatures, signature);
    index_overload(hlsl, &overloads->signature_index, function->parameter_types, required, signature);
}

void hlsl_add_template_overload(Hlsl *hlsl, HlslOverloads *overloads, HlslTemplate *template)
{
    uint32_t required = 0;
    const SourceType *const *patterns = hlsl_template_patterns(template, &required);
    vector_push(hlsl->arena, &overloads->templates, template);
    index_overload(hlsl, &overloads->template_index, patterns, required, template);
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

static void check_defaults(Hlsl *hlsl, const Function *signature)
{
    for (uint32_t index = 1; index < signature->parameters.count; index++) {
        const Parameter *parameter = &signature->parameters.items[index];
        if (parameter[-1].default_value && !parameter->default_value)
            report_error(hlsl->context, parameter->at, parameter->name ? parameter->name->text : "",
                         "a parameter after one with a default needs a default too");
    }
}

static bool have_one_result(Hlsl *hlsl, const Function *one, const Function *other)
{
    if (!hlsl->conventions.strict)
        return type_equal(one->result, other->result);
    return hlsl_source_type(hlsl, one->result, one->result_qualifiers->source) ==
           hlsl_source_type(hlsl, other->result, other->result_qualifiers->source);
}

/* A later declaration gives the parameters their names, and may add defaults. */
static void redeclare(Hlsl *hlsl, HlslFunction *function, const HlslFunction *again, const Path *last)
{
    const Function *later = again->signature;
    Function *signature = function->signature;
    if (!again->deduces_result && !type_is_error(later->result) && !have_one_result(hlsl, signature, later)) {
        report_error(hlsl->context, last->at, last->name->text, "overloads cannot differ only in their result type");
        report_note(hlsl->context, signature->at, "the earlier declaration is here");
    }
    vector_each (index, &later->parameters) {
        Parameter *parameter = &signature->parameters.items[index];
        Parameter merged = later->parameters.items[index];
        if (passes_out(parameter) != passes_out(&merged))
            report_error(hlsl->context, merged.at, last->name->text,
                         "parameter %u has another direction than in the earlier declaration", index + 1);
        if (merged.default_value && !function->defaults)
            function->defaults = again->defaults;
        else if (merged.default_value)
            function->defaults[index] = again->defaults ? again->defaults[index] : (DefaultArgument){0};
        else
            merged.default_value = parameter->default_value;
        if (function->function->definition) {
            parameter->default_value = merged.default_value;
            continue;
        }
        *parameter = merged;
        function->function->parameters.items[index + (function->owner ? 1 : 0)] = merged;
    }
}

static void check_operator(Hlsl *hlsl, const Path *last, const HlslFunction *function)
{
    if (!is_operator_name(last->name))
        return;
    vector_each (index, &function->signature->parameters)
        if (function->parameter_types[index]->kind == SOURCE_ENUM ||
            !source_component(function->parameter_types[index]))
            return;
    report_error(hlsl->context, last->at, last->name->text,
                 "an operator needs a parameter that is a struct or an enum");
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
    HlslOverloads *overloads = hlsl_overloads_in(hlsl, scope, last->at, last->name);
    overloads->has_error |= !fresh;
    if (!fresh)
        return NULL;
    if (!scope->type)
        check_operator(hlsl, last, fresh);
    SourceFacts *facts = signature_facts(hlsl, overloads, fresh);
    HlslFunction *function = facts->meaning ? facts->meaning : loosely_declared(hlsl, fresh, declaration);
    bool is_qualified = declaration->path->next;
    if (function && (is_qualified || !scope->type || function->owner == fresh->owner)) {
        redeclare(hlsl, function, fresh, last);
    } else if (is_qualified) {
        report_error(hlsl->context, last->at, name->text, "no function with these parameters is declared there");
        return NULL;
    } else {
        function = fresh;
        function->is_instance = scope->type && scope->in_template;
        if (function->is_instance)
            vector_push(hlsl->arena, &scope->methods, function);
        give_link_name(hlsl, function);
        hlsl_add_overload(hlsl, overloads, function);
        vector_push(hlsl->arena, &hlsl->sema.unit->functions, function->function);
    }
    facts->meaning = function;
    index_function(hlsl->context, last->at, function->signature);
    check_defaults(hlsl, function->signature);
    return function;
}

/* `template<> void S<int>::f() {}` replaces the body that the template gives, whichever of them is read first. */
static bool add_body(Hlsl *hlsl, HlslFunction *function, const Decl *declaration, HlslScope *scope)
{
    const TemplateHead *head = hlsl_frame(hlsl)->scope->head;
    bool specializes = head && !head->count;
    if (function->is_specialized && !specializes)
        return true;
    bool replaces = specializes && !function->is_specialized;
    if (function->function->definition || (function->waiting && !replaces)) {
        report_error(hlsl->context, declaration->body->at, path_last(declaration->path)->name->text,
                     "the function is already defined");
        report_note(hlsl->context, function->function->at, "the earlier definition is here");
        return false;
    }
    function->is_specialized = specializes;
    function->waiting = declaration;
    function->waiting_scope = scope;
    return true;
}

HlslFunction *hlsl_declare_function(Hlsl *hlsl, const Decl *declaration)
{
    HlslFrame *frame = hlsl_frame(hlsl);
    bool is_qualified = declaration->path->next;
    HlslScope *owner = is_qualified ? hlsl_owner_scope(hlsl, declaration->path) : frame->scope;
    if (!owner)
        return NULL;
    HlslScope *outer = frame->scope;
    HlslScope *scope = frame->scope = is_qualified ? hlsl_definition_scope(hlsl, owner) : owner;
    HlslFunction *function = register_function(hlsl, declaration, owner);
    frame->scope = outer;
    return function && (!declaration->body || add_body(hlsl, function, declaration, scope)) ? function : NULL;
}

void hlsl_specialize_function(Hlsl *hlsl, HlslFunction *function, const Decl *declaration)
{
    assert(function->template);
    function->is_specialized = true;
    if (declaration->body) {
        function->waiting = declaration;
        function->waiting_scope = hlsl_frozen_scope(hlsl);
        function->signature->spirv_opcode = -1;
    }
    if (declaration->attributes)
        hlsl_spirv_declare_function(hlsl, declaration, function->signature);
    function->function->spirv_opcode = function->signature->spirv_opcode;
    function->function->spirv_set = function->signature->spirv_set;
}
