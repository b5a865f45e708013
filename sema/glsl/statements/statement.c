/* GLSL's statements. Each gives its node, or NULL if it does nothing. */
#include "sema/glsl/declarations/declarations.h"
#include "sema/glsl/expressions/operand.h"
#include "sema/glsl/statements/body.h"

static Node *statement(Glsl *glsl, const Stmt *syntax);

void glsl_body_start(Glsl *glsl)
{
    glsl->body = arena_new(glsl->arena, GlslBody);
}

void glsl_body_finish(Glsl *glsl)
{
    assert(!glsl->body->control_depth && !glsl->body->loop_depth && !glsl->body->switch_depth);
    glsl_check_limited_indices(glsl);
}

bool glsl_in_control_flow(const Glsl *glsl)
{
    return glsl->body->control_depth > 0;
}

bool glsl_after_entry_return(const Glsl *glsl)
{
    return glsl->body->entry_has_returned;
}

static Node *as_scope(const Glsl *glsl, Location start, Node *sequence)
{
    if (sequence && glsl->sema.settings->debug_info != DEBUG_NONE) {
        sequence->operation = OP_SCOPE;
        sequence->at = start;
    }
    return sequence;
}

/* glslang gives a list the location of its first statement, and none if that statement does nothing. */
Node *glsl_statement_list(Glsl *glsl, const Stmt *compound)
{
    assert(glsl->sema.function);
    Node *sequence = NULL;
    list_each (const Stmt, item, compound->body) {
        Node *node = statement(glsl, item);
        if (node && !sequence) {
            sequence = node_sequence(glsl->arena, item == compound->body ? node->at : NO_LOCATION);
            sequence->end = compound->last;
        }
        if (node)
            node_append(glsl->arena, sequence, node);
    }
    return sequence;
}

/* A branch or a loop's body: braces open no scope beyond the one that it already has. */
static Node *substatement(Glsl *glsl, const Stmt *syntax)
{
    return syntax->kind == STMT_COMPOUND ? as_scope(glsl, syntax->at, glsl_statement_list(glsl, syntax))
                                         : statement(glsl, syntax);
}

static Node *scoped(Glsl *glsl, const Stmt *syntax)
{
    glsl_open_scope(glsl);
    Node *node = substatement(glsl, syntax);
    glsl_close_scope(glsl);
    return node;
}

static Node *condition(Glsl *glsl, const Stmt *syntax, const char *token)
{
    if (syntax->declaration) {
        Node *node = glsl_declare_condition(glsl, syntax->declaration);
        return node ? glsl_condition(glsl, syntax->at, token, node) : NULL;
    }
    if (!syntax->expression)
        return NULL;
    Node *node = glsl_lenient_value(glsl, syntax->expression, token);
    return glsl_condition(glsl, syntax->kind == STMT_IF ? syntax->at : node->at, token, node);
}

static Node *if_chain(Glsl *glsl, const Stmt *syntax)
{
    Node *first = NULL;
    Node **link = &first;
    uint32_t depth = glsl->body->control_depth;
    for (; syntax && syntax->kind == STMT_IF; syntax = syntax->otherwise) {
        Node *test = condition(glsl, syntax, "if");
        glsl->body->control_depth = depth + 1;
        Node *then = scoped(glsl, syntax->body);
        *link = node_selection(glsl->arena, syntax->at, type_void(), test, then, NULL);
        glsl_statement_attributes(glsl, syntax->attributes, *link);
        link = &(*link)->otherwise;
    }
    if (syntax)
        *link = scoped(glsl, syntax);
    glsl->body->control_depth = depth;
    return first;
}

static bool is_selector(const Node *node)
{
    return node->type == type_scalar(SCALAR_INT) || node->type == type_scalar(SCALAR_UINT);
}

/* `seen` holds the switch's labels so far: its default, and its cases. */
static Node *label(Glsl *glsl, const Stmt *syntax, Map seen[2])
{
    Node *value = NULL;
    const char *token = syntax->kind == STMT_CASE ? "case" : "default";
    if (syntax->kind == STMT_CASE) {
        value = build_folded(&glsl->sema, glsl_lenient_value(glsl, syntax->expression, token));
        if (node_is_error(value))
            return value;
        if (value->type->kind == TYPE_SCALAR && scalar_is_integer(value->type->scalar) &&
            scalar_bits(value->type->scalar) < 32)
            value = build_conversion(&glsl->sema, value, SCALAR_INT);
        if (value->kind != NODE_CONSTANT || !is_selector(value))
            return sema_error(&glsl->sema, value->at, token, "constant scalar integer expression required");
    }
    uint32_t key = value ? (uint32_t)value->values[0].natural : 0;
    if (map_slot(&glsl->context->scratch, &seen[value != NULL], key)->number++)
        report_error(glsl->context, syntax->at, token, "duplicated label");
    return node_branch(glsl->arena, syntax->at, value ? OP_CASE : OP_DEFAULT, value);
}

/* The specifications dropped this rule, and then took it up again. */
static void report_last_label(Glsl *glsl, Location at)
{
    const char *message = "last case or default label not followed by statements";
    uint32_t version = glsl->dialect->version;
    bool is_error = dialect_is_es(glsl->dialect) ? version != 310 && !glsl->sema.settings->relaxed_errors
                                                 : version <= 430 || version >= 460;
    if (is_error)
        report_error(glsl->context, at, "switch", "%s", message);
    else
        report_warning(glsl->context, at, "switch", "%s", message);
}

static NOINLINE Node *switch_body(Glsl *glsl, const Stmt *syntax)
{
    Node *body = node_sequence(glsl->arena, syntax->at);
    Node *run = NULL;
    Map seen[2] = {0};
    list_each (const Stmt, item, syntax->body->body) {
        if (item->kind == STMT_CASE || item->kind == STMT_DEFAULT) {
            node_append(glsl->arena, body, label(glsl, item, seen));
            run = NULL;
            continue;
        }
        Node *node = statement(glsl, item);
        if (node && !run) {
            run = node_sequence(glsl->arena, NO_LOCATION);
            node_append(glsl->arena, body, run);
        }
        if (node)
            node_append(glsl->arena, run, node);
    }
    if (body->list.count && body->list.items[0]->operation == OP_SEQUENCE)
        report_error(glsl->context, body->list.items[0]->list.items[0]->at, "switch",
                     "a statement before the first label");
    if (!run && body->list.count) {
        report_last_label(glsl, syntax->at);
        run = node_sequence(glsl->arena, syntax->at);
        node_append(glsl->arena, run, node_branch(glsl->arena, syntax->at, OP_BREAK, NULL));
        node_append(glsl->arena, body, run);
    }
    return body;
}

static Node *switch_statement(Glsl *glsl, const Stmt *syntax)
{
    glsl_require(glsl, syntax->at, 130, 300, NULL, "switch");
    Node *selector = glsl_lenient_value(glsl, syntax->expression, "switch");
    if (!node_is_error(selector) && !is_selector(selector))
        report_error(glsl->context, syntax->at, "switch", "the condition must be a scalar integer of 32 bits, not '%s'",
                     glsl_spell(glsl, selector));
    glsl->body->control_depth++;
    glsl->body->switch_depth++;
    glsl_open_scope(glsl);
    Node *body = switch_body(glsl, syntax);
    glsl_close_scope(glsl);
    glsl->body->switch_depth--;
    glsl->body->control_depth--;
    Node *node = body->list.count ? node_switch(glsl->arena, syntax->at, selector, body) : NULL;
    glsl_statement_attributes(glsl, syntax->attributes, node);
    return node ? node : selector;
}

static Node *while_loop(Glsl *glsl, const Stmt *syntax)
{
    if (!glsl->sema.settings->resources.whileLoops)
        report_error(glsl->context, syntax->at, "while", "the resource limits allow no while loops");
    Node *test = condition(glsl, syntax, "while");
    Node *body = substatement(glsl, syntax->body);
    return node_loop(glsl->arena, syntax->at, test, body, NULL, true);
}

static Node *do_loop(Glsl *glsl, const Stmt *syntax)
{
    if (!glsl->sema.settings->resources.doWhileLoops)
        report_error(glsl->context, syntax->at, "do", "the resource limits allow no do-while loops");
    Node *body = scoped(glsl, syntax->body);
    Node *test = condition(glsl, syntax, "while");
    return node_loop(glsl->arena, syntax->expression->first, test, body, NULL, false);
}

static Node *for_loop(Glsl *glsl, const Stmt *syntax, Node *start)
{
    Node *test = condition(glsl, syntax, "for");
    Node *step = syntax->step ? glsl_expression(glsl, syntax->step) : NULL;
    Node *body = substatement(glsl, syntax->body);
    Node *node = node_loop(glsl->arena, syntax->at, test, body, step, true);
    if (!glsl->sema.settings->resources.nonInductiveForLoops)
        glsl_check_inductive_loop(glsl, syntax->at, start, node->loop);
    return node;
}

static Node *loop(Glsl *glsl, const Stmt *syntax)
{
    glsl_open_scope(glsl);
    Node *start = syntax->kind == STMT_FOR && syntax->start ? statement(glsl, syntax->start) : NULL;
    glsl->body->control_depth++;
    glsl->body->loop_depth++;
    Node *node = NULL;
    if (syntax->kind == STMT_FOR)
        node = for_loop(glsl, syntax, start);
    else
        node = syntax->kind == STMT_DO ? do_loop(glsl, syntax) : while_loop(glsl, syntax);
    glsl->body->loop_depth--;
    glsl->body->control_depth--;
    glsl_close_scope(glsl);
    glsl_statement_attributes(glsl, syntax->attributes, node);
    if (syntax->kind != STMT_FOR && glsl->sema.settings->debug_info == DEBUG_NONE)
        return node;
    Node *sequence = node_sequence(glsl->arena, syntax->at);
    node_append(glsl->arena, sequence, start);
    node_append(glsl->arena, sequence, node);
    return as_scope(glsl, syntax->at, sequence);
}

static Node *returned_value(Glsl *glsl, const Stmt *syntax)
{
    Sema *sema = &glsl->sema;
    const Function *function = sema->function;
    Location at = syntax->at;
    Node *value = glsl_lenient_value(glsl, syntax->expression, "return");
    glsl->body->returns_value = true;
    if (function->result->kind == TYPE_VOID)
        return sema_error(sema, at, "return", "a void function cannot return a value");
    glsl_check_whole_copy(glsl, at, value->type, "return");
    glsl_forbid(glsl, value->type->kind == TYPE_IMAGE && glsl_for_spirv(glsl), at, "return",
                "in SPIR-V a function cannot return a sampler or an image");
    Node *converted = glsl_convert(glsl, at, value, function->result);
    if (!converted)
        return sema_error(sema, at, "return", "cannot convert from '%s' to the function's result '%s'",
                          glsl_spell(glsl, value), sema_spell(sema, function->result));
    if (converted != value && !node_is_error(converted) && glsl->dialect->version < 420)
        report_warning(glsl->context, at, "return", "a result is converted implicitly only from version 420 on");
    propagate_precision(sema, converted, function->result_qualifiers->precision);
    return converted;
}

static Node *return_statement(Glsl *glsl, const Stmt *syntax)
{
    const Function *function = glsl->sema.function;
    Node *value = syntax->expression ? returned_value(glsl, syntax) : NULL;
    if (!value && function->result->kind != TYPE_VOID && !type_is_error(function->result))
        report_error(glsl->context, syntax->at, "return", "a function that is not void must return a value");
    glsl->body->entry_has_returned |= function == glsl->entry->function;
    return node_branch(glsl->arena, syntax->at, OP_RETURN, value);
}

static Node *jump(Glsl *glsl, const Stmt *syntax)
{
    Location at = syntax->at;
    switch (syntax->operation) {
    case OP_RETURN:
        return return_statement(glsl, syntax);
    case OP_BREAK:
        if (!glsl->body->loop_depth && !glsl->body->switch_depth)
            report_error(glsl->context, at, "break", "only allowed in a loop or a switch");
        break;
    case OP_CONTINUE:
        if (!glsl->body->loop_depth)
            report_error(glsl->context, at, "continue", "only allowed in a loop");
        break;
    case OP_KILL:
        glsl_require_stage(glsl, at, IN_FRAG, "discard");
        break;
    case OP_DEMOTE:
        glsl_require_stage(glsl, at, IN_FRAG, "demote");
        glsl_require_extension(glsl, at, ANY_OF(GL_EXT_demote_to_helper_invocation), "demote");
        break;
    case OP_TERMINATE_INVOCATION:
        glsl_require_stage(glsl, at, IN_FRAG, "terminateInvocation");
        break;
    default:
        glsl_require_stage(glsl, at, IN_RAHIT,
                           syntax->operation == OP_TERMINATE_RAY ? "terminateRayEXT" : "ignoreIntersectionEXT");
        break;
    }
    return node_branch(glsl->arena, at, syntax->operation, NULL);
}

static Node *statement(Glsl *glsl, const Stmt *syntax)
{
    switch (syntax->kind) {
    case STMT_EXPRESSION:
        return glsl_discarded_value(glsl, syntax->expression);
    case STMT_DECLARATION:
        if (syntax->declaration->kind == DECL_FUNCTION)
            return glsl_declare_function(glsl, syntax->declaration);
        return glsl_declare(glsl, syntax->declaration);
    case STMT_COMPOUND:
        return scoped(glsl, syntax);
    case STMT_IF:
        return if_chain(glsl, syntax);
    case STMT_SWITCH:
        return switch_statement(glsl, syntax);
    case STMT_CASE:
    case STMT_DEFAULT:
        return sema_error(&glsl->sema, syntax->at, syntax->kind == STMT_CASE ? "case" : "default", "%s",
                          glsl->body->switch_depth ? "a label cannot be nested in another statement of its switch"
                                                   : "a label cannot appear outside a switch");
    case STMT_WHILE:
    case STMT_DO:
    case STMT_FOR:
        return loop(glsl, syntax);
    case STMT_JUMP:
        return jump(glsl, syntax);
    default:
        return NULL;
    }
}
