/* The state of HLSL's lexer, which lexer.c and paths.c share, and its lookahead. */
#ifndef SHC_FRONTEND_HLSL_LEXER_STATE_H
#define SHC_FRONTEND_HLSL_LEXER_STATE_H

#include "frontend/hlsl/lexer.h"

enum { LOOKAHEAD = 128 };

typedef enum BracketKind {
    BRACKET_PLAIN,
    BRACKET_OPERAND, /* of __decltype */
    BRACKET_ARGUMENTS,
    BRACKET_PARAMETERS,
} BracketKind;

/* What is known of the a::b<c> that is being read. */
typedef struct PathSoFar {
    NameRole role;        /* of its latest step */
    RoleScope *qualifier; /* what that step was looked up in */
    bool after_typename;
    bool follows_type; /* so it is what a declaration declares */
    bool follows_parenthesis;
} PathSoFar;

typedef struct Bracket {
    BracketKind kind;
    PathSoFar path; /* that it interrupts */
} Bracket;

typedef enum PathState { OUTSIDE_PATH, BEFORE_STEP, BEFORE_ARGUMENTS, AFTER_STEP } PathState;

typedef struct HlslLexer {
    Parser *parser;
    uint32_t first_ahead;
    uint32_t ahead_count;
    int previous; /* the symbol that was given last */
    int before_previous;
    uint32_t open_questions;  /* each ? that waits for its : */
    bool in_record_head;      /* where a : leads to the bases */
    VECTOR(Bracket) brackets; /* empty unless one of a template or a __decltype is open */
    PathState state;
    PathSoFar path;
    bool after_template;
    RoleScope *member_of; /* from the name in `int A::f(` or `int A::x =` to the next ; or {, the scope of A */
    Token ahead[LOOKAHEAD];
} HlslLexer;

static inline Token *peek(HlslLexer *lexer, uint32_t index)
{
    for (; lexer->ahead_count <= index; lexer->ahead_count++)
        parser_read(lexer->parser, &lexer->ahead[(lexer->first_ahead + lexer->ahead_count) % LOOKAHEAD]);
    return &lexer->ahead[(lexer->first_ahead + index) % LOOKAHEAD];
}

static inline Token take(HlslLexer *lexer)
{
    Token token = *peek(lexer, 0);
    lexer->first_ahead++;
    lexer->ahead_count--;
    return token;
}

/* Its Word.token; -1 if it is not a word. */
static inline int word_token(HlslLexer *lexer, const Token *token)
{
    return token->kind == TOKEN_NAME ? parser_word(lexer->parser, token->name)->token : -1;
}

/* Whether it could be the name in a declaration. */
static inline bool is_identifier(HlslLexer *lexer, const Token *token)
{
    int word = word_token(lexer, token);
    return word >= 0 && word <= LAST_LEXER_WORD;
}

/* paths.c */

bool is_type_word(HlslLexer *lexer, const Token *token);
/* Whether the shader has made a type of the word, which may be a contextual keyword. */
bool is_declared_type(HlslLexer *lexer, const Name *name);
int lex_name(HlslLexer *lexer, Name *name);
/* Takes a `::` or a `__decltype`. */
void continue_path(HlslLexer *lexer, bool is_decltype);
/* HLSL_IS_TYPE or HLSL_IS_VALUE, after a path's last step. */
int end_path(HlslLexer *lexer);

#endif
