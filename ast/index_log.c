#include "ast/index_log.h"

void index_log_mention(Context *context, MentionKind kind, Location at, const Name *name, const void *meaning)
{
    assert(context->index);
    if (at == NO_LOCATION || !name || !meaning)
        return;
    Mention mention = {.kind = kind, .at = at, .name = name};
    if (kind == MENTION_SYMBOL)
        mention.symbol = meaning;
    else if (kind == MENTION_FUNCTION)
        mention.function = meaning;
    else if (kind == MENTION_MEMBER)
        mention.object = meaning;
    else
        mention.call = meaning;
    vector_push(&context->arena, &context->index->mentions, mention);
}

/* The last step of the callee's name; one with no name if the callee is some other expression. */
static Path callee_name(const Expr *callee)
{
    if (callee->kind == EXPR_NAME)
        return (Path){.name = callee->name, .at = callee->at};
    if (callee->kind != EXPR_PATH && callee->kind != EXPR_MEMBER)
        return (Path){0};
    const Path *step = callee->kind == EXPR_PATH ? callee->path : callee->member;
    while (step->next)
        step = step->next;
    return *step;
}

void index_log_call(Context *context, const Expr *call, Node *const *arguments, const Node *result)
{
    assert(call->kind == EXPR_CALL);
    size_t size = sizeof(CallTypes) + call->argument_count * sizeof(const Type *);
    CallTypes *types = arena_allocate(&context->arena, size);
    types->result = result->type;
    for (; types->count < call->argument_count; types->count++)
        types->arguments[types->count] = arguments[types->count]->type;
    Path name = callee_name(call->callee);
    index_log_mention(context, MENTION_CALL, name.at, name.name, types);
}

void index_log_macro(Context *context, const Name *name, Location at, Location defined_at, Location expanded_at)
{
    vector_push(&context->arena, &context->index->macro_mentions, (MacroMention){name, at, defined_at, expanded_at});
}
