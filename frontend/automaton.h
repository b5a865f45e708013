/* Turns bison's calls of yylex and yyerror to recovery.h. Each grammar includes this before its parser, having defined
   LEXER as its lexer, and automaton.inc after it. */
#ifndef SHC_FRONTEND_AUTOMATON_H
#define SHC_FRONTEND_AUTOMATON_H

#include "frontend/recovery.h"

static int lex_repaired(YYSTYPE *value, Span *span, Parser *parser);
static int repair_tokens(Parser *parser, ParserStack stack, const YYSTYPE *top, int code, const YYSTYPE *value,
                         Span span);

#undef yylex
#define yylex(value, span, parser)                                                                                     \
    (UNLIKELY((parser)->recovery) ? lex_repaired(value, span, parser) : LEXER(value, span, parser))

/* This stands within yyparse. It goes on as YYBACKUP does, by reading a token in the state that is on top of the stack.
   Bison's only other message is that the stack is full. */
#undef yyerror
#define yyerror(span, parser, message)                                                                                 \
    do {                                                                                                               \
        if (strcmp(message, "syntax error") != 0)                                                                      \
            parser_report_nesting(parser, (span)->first);                                                              \
        ParserStack stack = {yyss, yyls, (uint32_t)(yyssp - yyss) + 1};                                                \
        int popped = repair_tokens(parser, stack, yyvsp, yychar, &yylval, *(span));                                    \
        if (popped == RECOVERY_FAILED)                                                                                 \
            YYABORT;                                                                                                   \
        YYPOPSTACK(popped);                                                                                            \
        yystate = *yyssp;                                                                                              \
        yyclearin;                                                                                                     \
        goto yybackup;                                                                                                 \
    } while (0)

#endif
