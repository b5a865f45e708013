/* What the files behind recovery.h share: the state of recovery, the search for a repair, and its messages. */
#ifndef SHC_FRONTEND_REPAIR_H
#define SHC_FRONTEND_REPAIR_H

#include "frontend/recovery.h"

/* A statement, member or declaration with a syntax error in it. */
typedef struct Damage {
    Location first;
    Location last;
    Location guess; /* where the repair made something up or left it out; NO_LOCATION if it only ended a line */
} Damage;

typedef enum LostKind { LOST_LOCAL, LOST_GLOBAL, LOST_FUNCTION, LOST_TYPE, LOST_KIND_COUNT } LostKind;

typedef struct Recovery {
    const Grammar *grammar;
    uint32_t error_count;

    Tokens ahead; /* read from the preprocessor, and not yet by the lexer from `next_ahead` on */
    uint32_t next_ahead;
    bool is_foreseeing;
    VECTOR(Terminal) pending; /* given to the grammar before the lexer's, last first */
    uint32_t closing_steps;   /* how many tokens have been inserted before the one that is stuck; 0 if none is */

    VECTOR(Damage) damage;
    bool is_damage_open;                  /* the last one has not reached its ; or brace */
    Name *placeholder;                    /* the name that a repair inserts */
    Map excused;                          /* the names that a repair may have left undeclared */
    uint32_t lost_names[LOST_KIND_COUNT]; /* how many declarations lack their name */
    uint32_t first_unchecked; /* of the diagnostics, the first that may follow from the latest syntax errors */
} Recovery;

/* The tokens from the one that is stuck on. */
enum { MOST_FORESEEN = 32 };
typedef struct Lookahead {
    int codes[MOST_FORESEEN];
    uint32_t count;
} Lookahead;

/* An edit at the token that is stuck. Codes of 0 stand for none. */
typedef struct Repair {
    int retaken; /* the name before it is read again as this kind of name */
    int inserted[2];
    uint32_t deleted; /* how many tokens */
    int replacement;  /* the stuck name is read as this kind of name */
} Repair;

/* What is known of the text around an error, beyond the grammar's tokens. */
typedef struct RepairHints {
    bool starts_line;       /* the stuck token is the first of its line */
    bool can_retake;        /* the phrase on top of the stack is one name */
    bool previous_is_known; /* and that name has been declared */
    bool lacks_open_brace;  /* a closing brace ahead has no partner */
} RepairHints;

/* repair.c */
bool parser_accepts(const Grammar *grammar, ParserStack stack, int code);
/* False if no small edit gets the parser to the end of the statement. */
bool find_repair(const Grammar *grammar, ParserStack stack, const Lookahead *ahead, RepairHints hints, Repair *repair);
/* The token that best brings the open phrases to their end, or 0. */
int find_closer(const Grammar *grammar, ParserStack stack);

/* syntax_error.c */
/* Reports the token that is stuck. If `missing` is a semicolon or a closing bracket, the error points at the end of the
   text before, and has a fix. */
void report_syntax_error(Parser *parser, ParserState state, int missing);
/* Reports the closing brace that a function lacks, before the head of the next one. */
void report_unclosed_function(Parser *parser, ParserState state, Location end_of_body);

/* cascades.c */
bool is_damaged(const Recovery *recovery, Location at);
void excuse_name(Parser *parser, const Name *name);

#endif
