/* The parsers' shared state: the tokens, keywords, and the scoped roles of names. */
#include "frontend/parser.h"

#include "frontend/recovery.h"

enum {
    NOT_A_KEYWORD = 1,
    MOST_MACRO_TOKENS =
        LIMIT_EXPANDED_TOKENS / 4, /* a token that is parsed costs far more than one that is only copied */
};

Parser parser_start(Preprocessor *preprocessor, DeclSink sink, Word (*look_up)(Arena *arena, const char *text))
{
    Context *context = preprocessor->context;
    Parser parser = {context, preprocessor, sink, &context->scratch, look_up};
    vector_reserve(&context->arena, &parser.words, 32);
    parser.words.count = NOT_A_KEYWORD + 1;
    return parser;
}

void parser_finish(Parser *parser)
{
    for (Token token = parser->token; token.kind != TOKEN_END;)
        preprocessor_next(parser->preprocessor, &token);
    uint32_t first = parser->context->diagnostics.reported.count;
    parser->sink.finish(parser->sink.state);
    if (parser->recovery)
        drop_cascades(parser, first);
}

void parser_look_up(Parser *parser, Name *name)
{
    Word word = parser->look_up(&parser->context->arena, name->text);
    name->word = word.token ? (uint16_t)parser->words.count : NOT_A_KEYWORD;
    if (word.token)
        vector_push(&parser->context->arena, &parser->words, word);
}

void parser_read_fresh(Parser *parser, Token *token)
{
    for (;;) {
        preprocessor_next(parser->preprocessor, token);
        if ((token->flags & FROM_MACRO) && UNLIKELY(++parser->macro_tokens > MOST_MACRO_TOKENS))
            report_fatal(parser->context, token->at, "", "macros expand to more than the limit of %d tokens",
                         MOST_MACRO_TOKENS);
        _Static_assert(TOKEN_ELLIPSIS == TOKEN_UNCLOSED_STRING + 3, "the tokens that no grammar takes are adjacent");
        bool is_stray = token->kind >= TOKEN_UNCLOSED_STRING && token->kind <= TOKEN_ELLIPSIS;
        if (!UNLIKELY(is_stray || token->kind == '#'))
            return;
        report_stray_token(parser->preprocessor, token);
        /* A character that only looks like a space is the one fault after which the text still makes sense. */
        if (token->kind != TOKEN_STRAY || token->length != 2) {
            token->kind = TOKEN_REPORTED;
            return;
        }
    }
}

void parser_read(Parser *parser, Token *token)
{
    if (!UNLIKELY(parser->recovery) || !recovery_replay(parser, token))
        parser_read_fresh(parser, token);
}

Operation parser_compound_assignment(const Token *token)
{
    static const char signs[] = "+-*/%&|^<>";
    static const uint16_t operations[] = {
        OP_ADD_ASSIGN, OP_SUBTRACT_ASSIGN, OP_MULTIPLY_ASSIGN, OP_DIVIDE_ASSIGN,     OP_MOD_ASSIGN,
        OP_AND_ASSIGN, OP_OR_ASSIGN,       OP_XOR_ASSIGN,      OP_SHIFT_LEFT_ASSIGN, OP_SHIFT_RIGHT_ASSIGN,
    };
    return operations[strchr(signs, token->text[0]) - signs];
}

void parser_deliver(Parser *parser, const Decl *declaration)
{
    uint32_t first = parser->context->diagnostics.reported.count;
    if (declaration && UNLIKELY(parser->recovery))
        silence_repaired(parser, declaration);
    if (declaration)
        parser->sink.declare(parser->sink.state, declaration);
    if (UNLIKELY(parser->context->diagnostics.reported.count > first + 1) && parser->hlsl)
        drop_repeated_unknowns(parser, first);
    /* Recovery may hold tokens, and a function's head, whose syntax is in the scratch arena. */
    if (UNLIKELY(parser->recovery))
        drop_cascades(parser, first);
    else
        arena_reset(&parser->context->scratch);
}

void parser_report_nesting(Parser *parser, Location at)
{
    report_fatal(parser->context, at, "", "the code is nested deeper than the limit of %d levels", LIMIT_NESTING);
}

Scope parser_open_scope(Parser *parser, ScopeKind kind)
{
    vector_push(&parser->context->arena, &parser->outer_scopes,
                (OuterScope){parser->hidden.count, parser->scope_kind, parser->arena, parser->roles});
    parser->scope_kind = kind;
    return parser->outer_scopes.count - 1;
}

Scope parser_open_function(Parser *parser, const Decl *function)
{
    Scope scope = parser_open_scope(parser, SCOPE_LOCAL);
    list_each (const Decl, parameter, function->parameters)
        parser_declare(parser, parameter->declarators->name, ROLE_VALUE);
    return scope;
}

void parser_close_scope(Parser *parser, Scope scope)
{
    const OuterScope *outer = &parser->outer_scopes.items[scope];
    while (parser->hidden.count > outer->hidden_count) {
        HiddenRole hidden = vector_pop(&parser->hidden);
        hidden.name->role = (hidden.name->role & ~ROLE_MASK) | hidden.role;
    }
    parser->scope_kind = outer->kind;
    parser->arena = outer->arena;
    parser->roles = outer->roles;
    parser->outer_scopes.count = (uint32_t)scope;
}

void parser_declare(Parser *parser, Name *name, uint32_t role)
{
    if (!name || (name->role & ROLE_MASK) == role)
        return;
    vector_push(&parser->context->arena, &parser->hidden, (HiddenRole){name, name->role & ROLE_MASK});
    name->role = (name->role & ~ROLE_MASK) | role;
}
