/* The parsers' shared state: keywords, the scoped roles of names, and syntax errors. */
#include "frontend/parser.h"

#include "frontend/preprocess/gate.h"

enum { NOT_A_KEYWORD = 1, MOST_LISTED_TOKENS = 4 };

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
    for (Token token = {.kind = parser->failed ? TOKEN_STRAY : TOKEN_END}; token.kind != TOKEN_END;)
        preprocessor_next(parser->preprocessor, &token);
}

const void *keyword_find(const void *rows, size_t count, size_t size, const char *text)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        const char *row = (const char *)rows + middle * size;
        size_t same = 0;
        while (row[same] && row[same] == text[same])
            same++;
        if (row[same] == text[same])
            return row;
        if (row[same] < text[same])
            low = middle + 1;
        else
            count = middle;
    }
    return NULL;
}

void parser_look_up(Parser *parser, Name *name)
{
    Word word = parser->look_up(&parser->context->arena, name->text);
    name->word = word.token ? (uint16_t)parser->words.count : NOT_A_KEYWORD;
    if (word.token)
        vector_push(&parser->context->arena, &parser->words, word);
}

void parser_read(Parser *parser, Token *token)
{
    for (;;) {
        preprocessor_next(parser->preprocessor, token);
        _Static_assert(TOKEN_ELLIPSIS == TOKEN_UNCLOSED_STRING + 3, "the tokens that no grammar takes are adjacent");
        bool is_stray = token->kind >= TOKEN_UNCLOSED_STRING && token->kind <= TOKEN_ELLIPSIS;
        if (!UNLIKELY(is_stray || token->kind == '#'))
            return;
        report_stray_token(parser->preprocessor, token);
        /* A character that only looks like a space is the one fault after which the text still makes sense. */
        if (token->kind != TOKEN_STRAY || token->length != 2) {
            parser->failed = true;
            token->kind = TOKEN_END;
            return;
        }
    }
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

    if (declaration)
        parser->sink.declare(parser->sink.state, declaration);
    arena_reset(&parser->context->scratch);
}

static bool is_among(const char *const *names, int count, const char *name)
{
    for (int index = 0; index < count; index++)
        if (strcmp(names[index], name) == 0)
            return true;
    return false;
}

static const char *describe_expected(Parser *parser, const char *const *expected, int count)
{
    if (is_among(expected, count, "'if'"))
        return "; expected a statement";
    if (is_among(expected, count, "a literal") && is_among(expected, count, "'!'"))
        return "; expected an expression";
    if (count > MOST_LISTED_TOKENS)
        return is_among(expected, count, "'struct'") ? "; expected a declaration"
               : is_among(expected, count, "';'")    ? "; is a ';' missing before it?"
                                                     : "";
    Text text = {.arena = &parser->context->arena};
    for (int index = 0; index < count; index++)
        text_format(&text, "%s%s", index == 0 ? "; expected " : index + 1 < count ? ", " : " or ", expected[index]);
    return text_string(&text);
}

/* Explains a GLSL name that would have been a keyword in another dialect. */
static bool explain_closed_word(Parser *parser, const Token *token)
{
    if (token->kind != TOKEN_NAME || parser->hlsl)
        return false;
    const Word *word = parser_word(parser, token->name);
    const char *requirement = word->token ? gate_requirement(parser->preprocessor, word->gate) : NULL;
    if (!requirement || gate_state(parser->preprocessor, word->gate) != GATE_IS_CLOSED)
        return false;
    report_note(parser->context, token->at, "'%s' is a keyword only with %s", token->name->text, requirement);
    return true;
}

void parser_report_syntax_error(Parser *parser, const char *const *expected, int count)
{
    if (parser->failed)
        return;
    parser->failed = true;
    const Token *token = &parser->token;
    const Token *previous = &parser->previous;
    const char *expectation = describe_expected(parser, expected, count);
    if (token->kind == TOKEN_END) {
        report_error(parser->context, token->at, "", "syntax error at the end of the file%s", expectation);
        return;
    }
    report_error(parser->context, token->at, token_spelling(parser->preprocessor, token), "syntax error%s",
                 expectation);
    if (explain_closed_word(parser, token) || explain_closed_word(parser, previous))
        return;
    if (token->kind == TOKEN_NAME && previous->kind == TOKEN_NAME && !parser_word(parser, token->name)->token &&
        !parser_word(parser, previous->name)->token && !previous->name->role &&
        source_place(parser->context, previous->at).line == source_place(parser->context, token->at).line)
        report_note(parser->context, previous->at, "'%s' is not the name of a type", previous->name->text);
}

void parser_report_nesting(Parser *parser, Location at)
{
    report_fatal(parser->context, at, "", "the code is nested deeper than the limit of %d levels", LIMIT_NESTING);
}

Scope parser_open_scope(Parser *parser, ScopeKind kind)
{
    Scope scope = {parser->hidden.count, parser->scope_kind, parser->arena};
    parser->scope_kind = kind;
    return scope;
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
    while (parser->hidden.count > scope.hidden_count) {
        HiddenRole hidden = vector_pop(&parser->hidden);
        hidden.name->role = (hidden.name->role & ~ROLE_MASK) | hidden.role;
    }
    parser->scope_kind = scope.kind;
    parser->arena = scope.arena;
}

void parser_declare(Parser *parser, Name *name, uint32_t role)
{
    if (!name || (name->role & ROLE_MASK) == role)
        return;
    vector_push(&parser->context->arena, &parser->hidden, (HiddenRole){name, name->role & ROLE_MASK});
    name->role = (name->role & ~ROLE_MASK) | role;
}
