/* Statements and their attributes. A statement that comes to nothing gives NULL. */
#include "sema/hlsl/dispatch.h"
#include "sema/hlsl/expressions/expressions.h"
#include "sema/hlsl/expressions/operators.h"
#include "sema/hlsl/inline_spirv.h"
#include "sema/hlsl/intrinsics/intrinsics.h"
#include "sema/hlsl/language/definitions.h"
#include "sema/hlsl/language/names.h"

/* A switch whose labels are being read. */
typedef struct Cases {
    Node *body;
    Node *run; /* the statements since the last label, or NULL */
    Scalar scalar;
    Map values;
    bool has_default;
} Cases;

static Node *statement(Hlsl *hlsl, const Stmt *syntax);

/* Returns the scope to give to close_block, since a `using` in the block may change it. */
static HlslScope *open_block(Hlsl *hlsl)
{
    scope_open(&hlsl->sema);
    return hlsl_frame(hlsl)->scope;
}

static void close_block(Hlsl *hlsl, HlslScope *scope)
{
    scope_close(&hlsl->sema);
    hlsl_frame(hlsl)->scope = scope;
}

static bool has_attribute(const Stmt *syntax, const char *name)
{
    list_each (const Attribute, attribute, syntax->attributes)
        if (!attribute->space && attribute->name && text_equal_ignoring_case(attribute->name->text, name))
            return true;
    return false;
}

static void apply_branch_attributes(const Stmt *syntax, Node *node)
{
    if (has_attribute(syntax, "flatten"))
        node->flags |= NODE_FLATTEN;
    if (has_attribute(syntax, "branch"))
        node->flags |= NODE_DONT_FLATTEN;
}

static void append_statement(Hlsl *hlsl, Node **sequence, Node *item)
{
    if (!item)
        return;
    if (!*sequence)
        *sequence = node_sequence(hlsl->arena, NO_LOCATION);
    node_append(hlsl->arena, *sequence, item);
}

Node *hlsl_statements(Hlsl *hlsl, const Stmt *compound)
{
    Node *sequence = NULL;
    list_each (const Stmt, item, compound->body)
        append_statement(hlsl, &sequence, statement(hlsl, item));
    if (sequence)
        sequence->end = compound->last;
    return sequence;
}

static Node *scoped_statement(Hlsl *hlsl, const Stmt *syntax)
{
    if (!syntax)
        return NULL;
    HlslScope *scope = open_block(hlsl);
    Node *node = syntax->kind == STMT_COMPOUND ? hlsl_statements(hlsl, syntax) : statement(hlsl, syntax);
    close_block(hlsl, scope);
    if (node && syntax->kind == STMT_COMPOUND && hlsl->settings->debug_info) {
        node->operation = OP_SCOPE;
        node->at = syntax->at;
    }
    return node;
}

/* An expression whose value is not used. */
static Node *effect(Hlsl *hlsl, const Expr *expression)
{
    Node *node = hlsl_expression(hlsl, expression);
    /* An assignment that takes several steps ends by reading its value back from a temporary. */
    bool ends_in_read = node->operation == OP_COMMA && vector_last(&node->list)->kind == NODE_SYMBOL;
    if (expression->kind == EXPR_ASSIGN && ends_in_read)
        return node_list(hlsl->arena, NO_LOCATION, OP_SEQUENCE, type_void(), node->list.items, node->list.count - 1);
    return node;
}

/* What an if, a loop or a switch tests: an expression, or the initialization of the variable that it declares. */
static Node *tested_value(Hlsl *hlsl, const Stmt *syntax)
{
    if (!syntax->declaration)
        return hlsl_expression(hlsl, syntax->expression);
    Node *initializers = hlsl_declare(hlsl, syntax->declaration);
    const Declarator *declarator = syntax->declaration->declarators;
    Symbol *variable = declarator ? hlsl_find_here(hlsl, declarator->name, NAME_VALUE) : NULL;
    if (!variable || type_is_error(variable->type))
        return node_error(hlsl->arena, syntax->at);
    if (initializers && initializers->list.count == 1 && initializers->list.items[0]->operation == OP_ASSIGN)
        return initializers->list.items[0];
    return hlsl_after(hlsl, initializers, build_reference(&hlsl->sema, declarator->at, variable));
}

/* DXC removes a branch that a constant rules out before it checks what the stage allows, and shaders that serve
   several stages rely on that. */
static Node *branch_statement(Hlsl *hlsl, const Stmt *syntax, bool is_ruled_out)
{
    Function *function = hlsl->sema.function;
    uint32_t needs = hlsl_stage_need_count(hlsl);
    uint32_t calls = function->calls.count;
    uint32_t statics = hlsl->sema.unit->root->list.count;
    Node *branch = scoped_statement(hlsl, syntax);
    if (!is_ruled_out || !hlsl->conventions.strict || statics != hlsl->sema.unit->root->list.count)
        return branch;
    hlsl_forget_stage_needs(hlsl, needs);
    function->calls.count = calls;
    return NULL;
}

static Node *if_statement(Hlsl *hlsl, const Stmt *syntax)
{
    HlslScope *scope = hlsl_frame(hlsl)->scope;
    uint32_t opened = 0;
    Node *first = NULL;
    Node **place = &first;
    bool is_decided = false;
    for (; syntax && syntax->kind == STMT_IF; syntax = syntax->otherwise) {
        if (syntax->declaration) {
            open_block(hlsl);
            opened++;
        }
        Node *condition = hlsl_condition(hlsl, syntax->at, "if", tested_value(hlsl, syntax));
        bool is_constant = condition->kind == NODE_CONSTANT;
        Node *then = branch_statement(hlsl, syntax->body, is_decided || (is_constant && !condition->values->natural));
        is_decided |= is_constant && condition->values->natural;
        *place = node_selection(hlsl->arena, syntax->at, type_void(), condition, then, NULL);
        apply_branch_attributes(syntax, *place);
        place = &(*place)->otherwise;
    }
    *place = branch_statement(hlsl, syntax, is_decided);
    for (; opened; opened--)
        close_block(hlsl, scope);
    return first;
}

static Node *loop_test(Hlsl *hlsl, const Stmt *syntax)
{
    if (!syntax->expression && !syntax->declaration)
        return NULL;
    return hlsl_condition(hlsl, syntax->at, syntax->kind == STMT_FOR ? "for" : "while", tested_value(hlsl, syntax));
}

/* glslang adds a for loop to the sequence that its first statement made, if that made one. */
static Node *after_start(Hlsl *hlsl, Location at, Node *start, Node *loop)
{
    Node *sequence = start;
    if (!start || start->kind != NODE_LIST || start->operation != OP_SEQUENCE) {
        sequence = node_sequence(hlsl->arena, start && start->kind != NODE_LIST ? at : NO_LOCATION);
        node_append(hlsl->arena, sequence, start);
    }
    node_append(hlsl->arena, sequence, loop);
    return sequence;
}

/* Before HLSL 2021, DXC keeps the variables of a for in the block around it, where they hide any of their names. */
static void close_loop(Hlsl *hlsl, HlslScope *scope, const Stmt *start)
{
    VECTOR(Symbol *) kept = {0};
    const Decl *declaration = start && hlsl->conventions.leaks_loop_variables ? start->declaration : NULL;
    list_each (const Declarator, declarator, declaration ? declaration->declarators : NULL) {
        Symbol *variable = hlsl_find_here(hlsl, declarator->name, NAME_VALUE);
        if (variable)
            vector_push(&hlsl->context->scratch, &kept, variable);
    }
    close_block(hlsl, scope);
    vector_each (index, &kept) {
        Symbol *variable = kept.items[index];
        scope_bind(&hlsl->sema, variable->name, variable);
        map_slot(hlsl->arena, &hlsl->language->leaked, map_key(variable))->number = true;
    }
}

static Node *loop_statement(Hlsl *hlsl, const Stmt *syntax)
{
    HlslScope *scope = open_block(hlsl);
    bool tests_first = syntax->kind != STMT_DO;
    Node *start = syntax->start ? statement(hlsl, syntax->start) : NULL;
    Node *test = tests_first ? loop_test(hlsl, syntax) : NULL;
    Node *step = syntax->step ? effect(hlsl, syntax->step) : NULL;
    hlsl_frame(hlsl)->loop_depth++;
    Node *body = scoped_statement(hlsl, syntax->body);
    hlsl_frame(hlsl)->loop_depth--;
    if (!tests_first)
        test = loop_test(hlsl, syntax);
    close_loop(hlsl, scope, syntax->start);

    Node *loop = node_loop(hlsl->arena, syntax->at, test, body, step, tests_first);
    if (has_attribute(syntax, "unroll"))
        loop->loop->hints |= 1U << LOOP_UNROLL;
    else if (has_attribute(syntax, "loop") ||
             (hlsl->conventions.fastopt_keeps_loop && has_attribute(syntax, "fastopt")))
        loop->loop->hints |= 1U << LOOP_DONT_UNROLL;
    return syntax->kind == STMT_FOR ? after_start(hlsl, syntax->at, start, loop) : loop;
}

static Node *case_value(Hlsl *hlsl, Cases *cases, const Stmt *label)
{
    Node *value = hlsl_constant(hlsl, label->expression);
    if (node_is_error(value))
        return value;
    if (value->kind != NODE_CONSTANT || !is_single_component(value->type) || scalar_is_float(value->type->scalar))
        return sema_error(&hlsl->sema, label->at, "case", "the value must be an integer constant");
    Constant converted = constant_convert(*value->values, cases->scalar);
    MapValue *seen = map_slot(&hlsl->context->scratch, &cases->values, converted.natural);
    if (seen->number)
        report_error(hlsl->context, label->at, "case", "this value already has a label");
    seen->number = true;
    /* glslang leaves an int label on a uint switch as it is. */
    bool keeps_type = scalar_is_integer(value->type->scalar) && scalar_bits(value->type->scalar) == 32 &&
                      scalar_bits(cases->scalar) == 32;
    return keeps_type ? value : node_scalar(hlsl->arena, value->at, converted);
}

static void add_label(Hlsl *hlsl, Cases *cases, const Stmt *label)
{
    node_append(hlsl->arena, cases->body, cases->run);
    cases->run = NULL;
    if (label->kind == STMT_CASE) {
        node_append(hlsl->arena, cases->body,
                    node_branch(hlsl->arena, label->at, OP_CASE, case_value(hlsl, cases, label)));
        return;
    }
    if (cases->has_default)
        report_error(hlsl->context, label->at, "default", "the switch already has a default label");
    cases->has_default = true;
    node_append(hlsl->arena, cases->body, node_branch(hlsl->arena, label->at, OP_DEFAULT, NULL));
}

static bool is_label(const Stmt *syntax)
{
    return syntax->kind == STMT_CASE || syntax->kind == STMT_DEFAULT;
}

static bool holds_label(const Stmt *syntax)
{
    list_each (const Stmt, item, syntax->kind == STMT_COMPOUND ? syntax->body : NULL)
        if (is_label(item))
            return true;
    return false;
}

/* Braces around a label only limit the scope of names. */
static void read_cases(Hlsl *hlsl, Cases *cases, const Stmt *compound)
{
    HlslScope *scope = open_block(hlsl);
    list_each (const Stmt, item, compound->kind == STMT_COMPOUND ? compound->body : compound) {
        if (is_label(item)) {
            add_label(hlsl, cases, item);
        } else if (holds_label(item)) {
            read_cases(hlsl, cases, item);
        } else {
            Node *node = statement(hlsl, item);
            if (cases->body->list.count) /* what stands before the first label never runs */
                append_statement(hlsl, &cases->run, node);
        }
    }
    close_block(hlsl, scope);
}

static Node *switch_value(Hlsl *hlsl, const Stmt *syntax)
{
    Node *value = tested_value(hlsl, syntax);
    if (node_is_error(value))
        return value;
    if (!is_single_component(value->type))
        return sema_error(&hlsl->sema, syntax->at, "switch", "the value must be a scalar, not '%s'",
                          sema_spell(&hlsl->sema, value->type));
    Scalar scalar = scalar_is_integer(value->type->scalar) ? value->type->scalar : SCALAR_INT;
    return hlsl_convert(hlsl, syntax->at, value, type_scalar(scalar));
}

static NOINLINE Node *switch_statement(Hlsl *hlsl, const Stmt *syntax)
{
    Arena *arena = hlsl->arena;
    HlslScope *scope = open_block(hlsl);
    Node *value = switch_value(hlsl, syntax);
    Cases cases = {.body = node_sequence(arena, syntax->at)};
    cases.scalar = node_is_error(value) ? SCALAR_INT : value->type->scalar;
    hlsl_frame(hlsl)->switch_depth++;
    read_cases(hlsl, &cases, syntax->body);
    hlsl_frame(hlsl)->switch_depth--;
    close_block(hlsl, scope);
    if (!cases.body->list.count)
        return value;
    if (!cases.run) {
        cases.run = node_sequence(arena, syntax->at);
        node_append(arena, cases.run, node_branch(arena, syntax->at, OP_BREAK, NULL));
    }
    node_append(arena, cases.body, cases.run);
    Node *node = node_switch(arena, syntax->at, value, cases.body);
    apply_branch_attributes(syntax, node);
    return node;
}

static Node *return_statement(Hlsl *hlsl, const Stmt *syntax)
{
    const Function *function = hlsl_frame(hlsl)->function;
    if (((const HlslFunction *)function->extra)->lacks_result && syntax->expression) {
        Node *value = hlsl_expression(hlsl, syntax->expression);
        hlsl_deduce_result(hlsl, function->extra, value);
        if (node_is_error(value))
            return value;
    }
    bool is_void = function->result->kind == TYPE_VOID;
    hlsl_frame(hlsl)->returns_value = true;
    if (!syntax->expression) {
        if (!is_void && !type_is_error(function->result))
            report_error(hlsl->context, syntax->at, "return", "the function must return a value");
        return node_branch(hlsl->arena, syntax->at, OP_RETURN, NULL);
    }
    Node *value = hlsl_initializer_for(hlsl, syntax->last, syntax->expression, is_void ? NULL : function->result,
                                       function->result_qualifiers);
    if (!is_void)
        return node_branch(hlsl->arena, syntax->last, OP_RETURN, hlsl_whole(hlsl, value));
    if (value->type->kind != TYPE_VOID && !node_is_error(value))
        report_error(hlsl->context, syntax->last, "return", "a void function cannot return a value");
    Node *sequence = NULL;
    append_statement(hlsl, &sequence, value);
    append_statement(hlsl, &sequence, node_branch(hlsl->arena, syntax->at, OP_RETURN, NULL));
    return sequence;
}

static Node *jump_statement(Hlsl *hlsl, const Stmt *syntax)
{
    const HlslFrame *frame = hlsl_frame(hlsl);
    Operation operation = syntax->operation;
    if (operation == OP_RETURN)
        return return_statement(hlsl, syntax);
    if (operation == OP_BREAK && !frame->loop_depth && !frame->switch_depth)
        report_error(hlsl->context, syntax->at, "break", "must be inside a loop or a switch");
    else if (operation == OP_CONTINUE && !frame->loop_depth)
        report_error(hlsl->context, syntax->at, "continue", "must be inside a loop");
    else if (operation == OP_KILL)
        hlsl_needs_stage(hlsl, syntax->at, "discard", IN_FRAG);
    return node_branch(hlsl->arena, syntax->at, operation, NULL);
}

static Node *statement(Hlsl *hlsl, const Stmt *syntax)
{
    switch (syntax->kind) {
    case STMT_EXPRESSION:
        if (syntax->attributes)
            hlsl_spirv_statement(hlsl, syntax->attributes);
        return effect(hlsl, syntax->expression);
    case STMT_DECLARATION:
        return hlsl_declare(hlsl, syntax->declaration);
    case STMT_COMPOUND:
        return scoped_statement(hlsl, syntax);
    case STMT_IF:
        return if_statement(hlsl, syntax);
    case STMT_SWITCH:
        return switch_statement(hlsl, syntax);
    case STMT_CASE:
    case STMT_DEFAULT:
        return sema_error(&hlsl->sema, syntax->at, syntax->kind == STMT_CASE ? "case" : "default",
                          "a label must be directly inside a switch");
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR:
        return loop_statement(hlsl, syntax);
    case STMT_JUMP:
        return jump_statement(hlsl, syntax);
    default:
        return NULL;
    }
}
