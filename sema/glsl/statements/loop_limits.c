/* Appendix A of ESSL 1.00: loops that a compiler can unroll, and subscripts that are constant once it has. */
#include "sema/glsl/statements/body.h"

typedef struct IndexUse {
    Glsl *glsl;
    const Symbol *index;
    const Node *culprit;
} IndexUse;

static bool names(const Node *node, const Symbol *symbol)
{
    return node->kind == NODE_SYMBOL && node->symbol == symbol;
}

static bool passes_for_writing(const Node *call, const Symbol *index)
{
    vector_each (i, &call->function->parameters) {
        Storage storage = call->function->parameters.items[i].qualifiers->storage;
        if (i < call->list.count && names(call->list.items[i], index) &&
            (storage == STORAGE_PARAMETER_OUT || storage == STORAGE_PARAMETER_INOUT))
            return true;
    }
    return false;
}

_Static_assert(OP_POST_INCREMENT + 3 == OP_PRE_DECREMENT, "++ and -- are adjacent");
_Static_assert(OP_EQUAL + 7 == OP_GREATER_EQUAL, "the comparisons are adjacent");

static bool is_step(const Node *node)
{
    return node->kind == NODE_UNARY && node->operation >= OP_POST_INCREMENT && node->operation <= OP_PRE_DECREMENT;
}

static bool find_write(void *state, Node *node)
{
    IndexUse *use = state;
    if ((operation_assigns(node->operation) && names(node->left, use->index)) ||
        (is_step(node) && names(node->operand, use->index)) ||
        (node->operation == OP_CALL && passes_for_writing(node, use->index)))
        use->culprit = node;
    return true;
}

/* The symbol of `int i = constant`, or NULL. */
static const Symbol *declared_index(const Node *start)
{
    if (!start || start->operation != OP_SEQUENCE || start->list.count != 1)
        return NULL;
    const Node *assignment = start->list.items[0];
    if (assignment->operation != OP_ASSIGN || assignment->left->kind != NODE_SYMBOL ||
        assignment->right->kind != NODE_CONSTANT ||
        (assignment->type != type_scalar(SCALAR_INT) && assignment->type != type_scalar(SCALAR_FLOAT)))
        return NULL;
    return assignment->left->symbol;
}

static bool has_constant_operand(const Node *node, const Symbol *index)
{
    return node->kind == NODE_BINARY && names(node->left, index) && node->right->kind == NODE_CONSTANT;
}

static const char *why_not_inductive(const Symbol *index, const Loop *loop)
{
    const Node *test = loop->test;
    const Node *step = loop->step;
    if (!index)
        return "start by declaring one int or float index with a constant value";
    if (!test || test->operation < OP_EQUAL || test->operation > OP_GREATER_EQUAL || !has_constant_operand(test, index))
        return "compare its index with a constant";
    if (step && is_step(step) && names(step->operand, index))
        return NULL;
    if (step && (step->operation == OP_ADD_ASSIGN || step->operation == OP_SUBTRACT_ASSIGN) &&
        has_constant_operand(step, index))
        return NULL;
    return "step its index by a constant";
}

void glsl_check_inductive_loop(Glsl *glsl, Location at, Node *start, const Loop *loop)
{
    IndexUse use = {.index = declared_index(start)};
    if (use.index)
        map_slot(glsl->arena, &glsl->body->loop_indices, map_key(use.index))->number = true;
    const char *reason = why_not_inductive(use.index, loop);
    if (reason) {
        report_error(glsl->context, at, "for", "under the resource limits, a loop must %s", reason);
        return;
    }
    if (loop->body)
        node_walk(glsl->context, loop->body, find_write, &use);
    if (use.culprit)
        report_error(glsl->context, use.culprit->at, use.index->name->text,
                     "under the resource limits, a loop's body cannot change its index");
}

void glsl_note_variable_index(Glsl *glsl, Node *base, Node *index)
{
    const Resources *allows = &glsl->sema.settings->resources;
    Storage storage = base->qualifiers->storage;
    bool is_uniform = storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER;
    bool is_varying = storage == STORAGE_INPUT || storage == STORAGE_OUTPUT;
    bool in_vertex = glsl->stage == STAGE_VERTEX;
    if ((!allows->generalSamplerIndexing && type_innermost(base->type)->kind == TYPE_IMAGE) ||
        (!allows->generalUniformIndexing && is_uniform && !in_vertex) ||
        (!allows->generalAttributeMatrixVectorIndexing && storage == STORAGE_INPUT && in_vertex) ||
        (!allows->generalConstantMatrixVectorIndexing && base->kind == NODE_CONSTANT) ||
        (!allows->generalVariableIndexing && !is_uniform && !is_varying && storage != STORAGE_CONST) ||
        (!allows->generalVaryingIndexing && is_varying))
        vector_push(glsl->arena, &glsl->body->limited_indices, index);
}

static bool find_variable(void *state, Node *node)
{
    IndexUse *use = state;
    if (node->operation == OP_CALL ||
        (node->kind == NODE_SYMBOL && !map_get(&use->glsl->body->loop_indices, map_key(node->symbol)).number))
        use->culprit = node;
    return true;
}

void glsl_check_limited_indices(Glsl *glsl)
{
    vector_each (i, &glsl->body->limited_indices) {
        IndexUse use = {.glsl = glsl};
        node_walk(glsl->context, glsl->body->limited_indices.items[i], find_variable, &use);
        if (use.culprit)
            report_error(glsl->context, use.culprit->at, "[",
                         "under the resource limits, an index may use only constants and loop indices");
    }
}
