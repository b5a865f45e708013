/* Recovery from syntax errors, for both grammars.

   Bison's own recovery throws away the phrase that it was in, and with it the names that the phrase declares. Here the
   tokens are repaired instead, as Burke and Fisher do: each small edit is tried on a copy of the parser's stack, and
   the one that parses furthest is made. Where none helps, the rest of the statement, member or declaration is skipped,
   and what is open is closed. So the grammars need no `error` rules, sema always gets whole syntax, and a unit without
   errors pays nothing. What sema then says of the repaired text is dropped: see cascades.c. */
#ifndef SHC_FRONTEND_RECOVERY_H
#define SHC_FRONTEND_RECOVERY_H

#include "frontend/parser.h"

typedef int16_t ParserState;

/* A token as the grammar sees it. */
typedef struct Terminal {
    int code;
    Span span;
    void *value; /* bison's union */
} Terminal;

/* Bison's stacks of states and of locations. Entry 0 is the start state. */
typedef struct ParserStack {
    const ParserState *states;
    const Span *spans;
    uint32_t count;
} ParserStack;

/* What a state has just read, as far as recovery cares. */
typedef enum Phrase {
    PHRASE_OTHER,
    PHRASE_LIST,   /* of declarations, members or statements: the next may start here */
    PHRASE_BRANCH, /* a statement or an `else` within another statement */
    PHRASE_OPEN_BRACE,
    PHRASE_FUNCTION_HEAD,
} Phrase;

/* What the automaton does with a token: it shifts, reduces, or finds an error if neither is set. */
typedef struct ParserAction {
    ParserState shifts_to;
    int16_t rule;
    uint8_t rule_length;
    bool is_default; /* a reduction that does not depend on the token */
} ParserAction;

/* One grammar's automaton and lexer; automaton.inc makes it from bison's tables. */
typedef struct Grammar {
    ParserAction (*action)(ParserState state, int code);
    ParserState (*after_reduction)(ParserState uncovered, int rule);
    Phrase (*phrase)(ParserState state);
    /* As messages show it, perhaps in double quotes; NULL if the code is no terminal's. */
    const char *(*terminal_name)(int code);
    int (*terminal_rank)(int code); /* its place among the grammar's declarations */
    Terminal (*lex)(Parser *parser);
    /* Lexes the tokens that parser_read has in store, and then leaves the lexer as it was. Stops after the end. */
    uint32_t (*foresee)(Parser *parser, int *codes, uint32_t most);
    int last_code;
    int name, type_name, literal, close_angle, while_word, if_word;
    int step, is_type, is_value; /* the parts of an HLSL path; 0 in GLSL */
    int resumed_function;        /* stands for a function's head that has been read already */
} Grammar;

/* Where the parser is stuck. */
typedef struct SyntaxError {
    ParserStack stack;
    Terminal found;
    void *top_value; /* of the phrase on top of the stack */
} SyntaxError;

enum { RECOVERY_FAILED = -1 };

/* Reports the error and repairs the tokens. Returns how many entries to pop before reading on, or RECOVERY_FAILED. */
int recover(Parser *parser, const Grammar *grammar, const SyntaxError *error);
/* The grammar's next token, once there has been an error. */
Terminal recovery_next(Parser *parser);
/* For parser_read: takes a token that recovery has read ahead, if there is one. */
bool recovery_replay(Parser *parser, Token *token);
/* A declaration whose type or declarator was repaired gets the error type, which silences its uses. */
void silence_repaired(Parser *parser, const Decl *declaration);
/* For a function or a struct: if the span was repaired, nothing more is said of the name. */
void excuse_repaired(Parser *parser, Span span, const Name *name);
/* For a function whose body was repaired, and may have lost its `return`. */
void forgive_function(Parser *parser, const Decl *function);
/* Drops those of sema's diagnostics, from index `first` on, that follow from a syntax error. */
void drop_cascades(Parser *parser, uint32_t first);
/* Keeps only the first error about each unknown name. GLSL's sema sees to that itself, scope by scope. */
void drop_repeated_unknowns(Parser *parser, uint32_t first);

#endif
