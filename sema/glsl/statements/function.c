/* The prototypes and definitions of a GLSL shader's own functions. */
#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/call.h"
#include "sema/glsl/statements/body.h"
#include "sema/overload.h"

static bool is_array(const Type *type)
{
    return type->kind == TYPE_ARRAY;
}

/* --source-entrypoint names the function that goes into the module under the entry point's name. */
static Name *declared_name(Glsl *glsl, Name *written)
{
    const char *source_name = glsl->sema.settings->source_entry_name;
    return source_name && name_is(written, source_name) ? name_of(glsl->context, glsl->entry->name) : written;
}

static NOINLINE Function *read_signature(Glsl *glsl, const Decl *declaration)
{
    Name *name = declared_name(glsl, declaration->path->name);
    Function *function = function_new(glsl->context, declaration->at, name, type_void(), TEMPORARY);
    glsl_function_result(glsl, declaration->type, function);
    if (!type_is_numeric(function->result) && type_contains(function->result, is_array))
        glsl_require(glsl, declaration->at, 120, 300, ANY_OF(GL_3DL_array_objects), "an array as a function's result");
    list_each (const Decl, syntax, declaration->parameters) {
        Parameter parameter = glsl_parameter(glsl, syntax);
        vector_push(glsl->arena, &function->parameters, parameter);
    }
    function_mangle(glsl->context, function);
    return function;
}

static void check_redeclaration(Glsl *glsl, const Function *earlier, const Function *function)
{
    assert(earlier->parameters.count == function->parameters.count);
    Location at = function->at;
    const char *name = function->name->text;
    if (!type_equal(earlier->result, function->result) && !type_is_error(function->result) &&
        !type_is_error(earlier->result))
        report_error(glsl->context, at, name, "was declared with the result '%s'; overloads must differ in parameters",
                     sema_spell(&glsl->sema, earlier->result));
    if (earlier->spirv_opcode != function->spirv_opcode)
        report_error(glsl->context, at, name, "was declared with another spirv_instruction");
    vector_each (i, &function->parameters) {
        const Qualifiers *before = earlier->parameters.items[i].qualifiers;
        const Qualifiers *now = function->parameters.items[i].qualifiers;
        if (before->storage != now->storage || before->precision != now->precision)
            report_error(glsl->context, at, name, "parameter %u was declared with another %s qualifier", i + 1,
                         before->storage != now->storage ? "storage" : "precision");
    }
}

static void check_against_builtins(Glsl *glsl, const Function *function)
{
    if (!dialect_is_es(glsl->dialect))
        return;
    if (glsl->dialect->version >= 300 ? glsl_names_builtin_function(glsl, function->name)
                                      : glsl_redeclares_builtin_function(glsl, function))
        report_error(glsl->context, function->at, function->name->text, "ESSL cannot redeclare a built-in function");
}

Name *glsl_function_key(Glsl *glsl, Name *name)
{
    return glsl->dialect->version == 110 ? name_format(glsl->context, "%s()", name->text) : name;
}

/* The symbol that holds the name's overloads. A prototype in a body brings them all back from behind a variable. */
static Symbol *function_symbol(Glsl *glsl, const Function *function)
{
    Sema *sema = &glsl->sema;
    Name *name = glsl_function_key(glsl, function->name);
    Symbol *here = scope_find_here(sema, name);
    bool has_failed = here && here->kind != SYMBOL_BLOCK_NAME && here->type && type_is_error(here->type);
    bool collides = here && here->kind != SYMBOL_FUNCTION && !has_failed;
    if (collides)
        report_error(glsl->context, function->at, name->text, "the name is already declared, and not as a function");
    MapValue *known = map_slot(glsl->arena, &glsl->body->function_symbols, map_key(name));
    if (!known->pointer)
        known->pointer = symbol_new(glsl->context, SYMBOL_FUNCTION, function->at, name, type_void(), TEMPORARY);
    if (!collides)
        scope_bind(sema, name, known->pointer);
    return known->pointer;
}

/* Gives the one Function that all declarations of the signature share. */
static Function *declare(Glsl *glsl, const Decl *declaration, Function *function)
{
    Sema *sema = &glsl->sema;
    check_against_builtins(glsl, function);
    Symbol *symbol = function_symbol(glsl, function);
    Function *earlier = overload_find(sema, function->mangled);
    if (earlier) {
        check_redeclaration(glsl, earlier, function);
    } else {
        overload_add(sema, symbol, function);
        vector_push(glsl->arena, &sema->unit->functions, function);
    }
    function = earlier ? earlier : function;
    if (!declaration->body && !dialect_since(glsl->dialect, 110, 300) &&
        map_slot(glsl->arena, &glsl->body->prototyped, map_key(function))->number++)
        report_error(glsl->context, declaration->at, function->name->text, "ESSL 100 allows a function one prototype");
    glsl_function_attributes(glsl, declaration->attributes, function);
    return function;
}

static Node *declare_parameters(Glsl *glsl, const Function *function)
{
    Sema *sema = &glsl->sema;
    Node *list = node_list(glsl->arena, function->at, OP_PARAMETERS, type_void(), NULL, 0);
    vector_each (i, &function->parameters) {
        const Parameter *parameter = &function->parameters.items[i];
        Name *name = parameter->name ? parameter->name : name_of(glsl->context, "");
        Symbol *symbol =
            symbol_new(glsl->context, SYMBOL_VARIABLE, parameter->at, name, parameter->type, parameter->qualifiers);
        if (parameter->name && scope_find_here(sema, name))
            report_error(glsl->context, function->at, name->text, "redefinition");
        else if (parameter->name)
            scope_bind(sema, name, symbol);
        node_append(glsl->arena, list, node_symbol(glsl->arena, function->at, symbol));
    }
    return list;
}

static void define_entry_point(Glsl *glsl, Function *function)
{
    if (function->parameters.count)
        report_error(glsl->context, function->at, function->name->text, "the entry point takes no parameters");
    if (function->result->kind != TYPE_VOID && !type_is_error(function->result))
        report_error(glsl->context, function->at, function->name->text, "the entry point cannot return a value");
    glsl->entry->function = function;
}

static Node *define(Glsl *glsl, const Stmt *body, Function *function)
{
    Node *definition = node_list(glsl->arena, function->at, OP_FUNCTION, function->result, NULL, 0);
    definition->qualifiers = function->result_qualifiers;
    definition->function = function;
    function->definition = definition;
    function->end = body->last;
    if (name_is(function->name, glsl->entry->name))
        define_entry_point(glsl, function);

    glsl->sema.function = function;
    glsl->body->returns_value = false;
    glsl->body->entry_has_returned = false;
    glsl_open_scope(glsl);
    node_append(glsl->arena, definition, declare_parameters(glsl, function));
    /* In ESSL 100 alone, a local may hide a parameter. */
    bool nests = !dialect_since(glsl->dialect, 110, 300);
    if (nests)
        glsl_open_scope(glsl);
    node_append(glsl->arena, definition, glsl_statement_list(glsl, body));
    if (nests)
        glsl_close_scope(glsl);
    glsl_close_scope(glsl);
    glsl->sema.function = NULL;

    if (!glsl->body->returns_value && function->result->kind != TYPE_VOID && !type_is_error(function->result))
        report_error(glsl->context, function->at, function->name->text, "the function does not return a value");
    return definition;
}

Node *glsl_declare_function(Glsl *glsl, const Decl *declaration)
{
    if (glsl->sema.function)
        glsl_require(glsl, declaration->at, 110, 0, NULL, "a function declaration in a function");
    Function *written = read_signature(glsl, declaration);
    Function *function = declare(glsl, declaration, written);
    index_function(glsl->context, declaration->path->at, function);
    if (!declaration->body)
        return NULL;
    if (function->definition) {
        report_error(glsl->context, declaration->at, function->name->text, "the function already has a body");
        report_note(glsl->context, function->at, "it was defined here");
        function = written;
    } else if (!type_equal(function->result, written->result)) {
        function = written;
    }
    function->at = written->at;
    function->parameters = written->parameters;
    function->result_qualifiers = written->result_qualifiers;
    return define(glsl, declaration->body, function);
}
