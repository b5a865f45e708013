/* Gives GLSL's grammar its tokens. Words are classified here, after macros are replaced, by the dialect of the moment.
 */
#include "frontend/glsl/lexer.h"

#include "frontend/preprocess/gate.h"

static const uint16_t punctuators[' '] = {
#define PUNCTUATOR(id) [TOKEN_##id] = GLSL_##id,
#include "frontend/preprocess/punctuators.def"
#undef PUNCTUATOR
};

static int classify_name(const Parser *parser, const Name *name)
{
    /* `buffer Name` declares the block again, where a reference type has been declared ahead of it. */
    if ((name->role & ROLE_REFERENCE) && token_is(&parser->previous, "buffer"))
        return GLSL_NAME;
    return name->role & ROLE_TYPE ? GLSL_TYPE_NAME : GLSL_NAME;
}

static bool is_keyword_here(Parser *parser, const Token *token, Gate gate)
{
    GateState state = gate_state(parser->preprocessor, gate);
    if (state == GATE_IS_RESERVED) {
        const char *requirement = gate_requirement(parser->preprocessor, gate);
        report_error(parser->context, token->at, token->name->text, "is a reserved word%s%s",
                     requirement ? "; using it needs " : "", requirement ? requirement : "");
    }
    return state != GATE_IS_CLOSED;
}

static int lex_word(GLSL_STYPE *value, Parser *parser, const Token *token)
{
    const Word *word = parser_word(parser, token->name);
    value->GLSL_NAME = token->name;
    if (!word->token || (word->gate != GATE_ALWAYS && !is_keyword_here(parser, token, word->gate)))
        return classify_name(parser, token->name);
    if (word->token == GLSL_JUMP)
        value->GLSL_JUMP = word->value;
    else if (word->token == GLSL_LITERAL)
        value->GLSL_LITERAL = syntax_literal(parser, token->at, (Literal){.constant = constant_bool(word->value)});
    return word->token;
}

static bool is_type_keyword(Parser *parser, const Token *token)
{
    if (token->kind != TOKEN_NAME)
        return false;
    const Word *word = parser_word(parser, token->name);
    return word->token == GLSL_TYPE && gate_state(parser->preprocessor, word->gate) != GATE_IS_CLOSED;
}

/* Tells the brackets of coopmat<float, N> from comparisons. */
static int lex_bracket(Parser *parser, int kind)
{
    bool opens = kind == '<' && is_type_keyword(parser, &parser->previous);
    bool closes = kind == '>' && (parser->angles & 1);
    if (opens || kind == '(' || kind == '[')
        parser->angles = parser->angles << 1 | opens;
    else if (closes || kind == ')' || kind == ']')
        parser->angles >>= 1;
    else if (kind == ';')
        parser->angles = 0;
    return opens ? GLSL_OPEN_ANGLE : closes ? GLSL_CLOSE_ANGLE : kind;
}

static int lex_token(GLSL_STYPE *value, Parser *parser, const Token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return lex_word(value, parser, token);
    case TOKEN_NUMBER:
    case TOKEN_STRING: {
        Literal literal = literal_read(parser->preprocessor, token);
        literal_check_dialect(parser->preprocessor, token, literal);
        value->GLSL_LITERAL = syntax_literal(parser, token->at, literal);
        return GLSL_LITERAL;
    }
    case TOKEN_CHARACTER:
        return GLSL_GLSL_UNDEF;
    case TOKEN_COMPOUND_ASSIGN:
        value->GLSL_COMPOUND_ASSIGN = parser_compound_assignment(token);
        return GLSL_COMPOUND_ASSIGN;
    default:
        if (token->kind < COUNT_OF(punctuators))
            return punctuators[token->kind];
        return parser->angles || token->kind == '<' ? lex_bracket(parser, token->kind) : token->kind;
    }
}

int glsl_lex(GLSL_STYPE *value, Span *span, Parser *parser)
{
    parser->previous = parser->token;
    parser_read(parser, &parser->token);
    span_set(span, parser->token.at, parser->token.at, 0);
    return lex_token(value, parser, &parser->token);
}

uint32_t glsl_foresee(Parser *parser, int *codes, uint32_t most)
{
    uint64_t angles = parser->angles;
    uint32_t count = 0;
    while (count < most && (!count || codes[count - 1]))
        codes[count++] = glsl_lex(&(GLSL_STYPE){0}, &(Span){0}, parser);
    parser->angles = angles;
    return count;
}

void parse_glsl(Preprocessor *preprocessor, DeclSink sink)
{
    Parser parser = parser_start(preprocessor, sink, glsl_word);
    glsl_parse(&parser);
    parser_finish(&parser);
}
