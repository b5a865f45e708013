/* Joins a bison parser to recovery.h. Each grammar includes this at its end, where bison's tables are known, having
   defined TERMINAL(NAME) as a terminal's code, FORESEE as its Grammar.foresee, and the function phrase_of. */

static ParserAction action_of(ParserState state, int code)
{
    int symbol = YYTRANSLATE(code);
    int index = yypact[state] + symbol;
    bool has_entry = !yypact_value_is_default(yypact[state]) && index >= 0 && index <= YYLAST && yycheck[index] == symbol;
    int entry = has_entry ? yytable[index] : -yydefact[state];
    if (entry > 0)
        return (ParserAction){.shifts_to = (ParserState)entry};
    if (!entry || (has_entry && yytable_value_is_error(entry)))
        return (ParserAction){0};
    return (ParserAction){.rule = (int16_t)-entry, .rule_length = (uint8_t)yyr2[-entry], .is_default = !has_entry};
}

static ParserState state_after_reduction(ParserState uncovered, int rule)
{
    int nonterminal = yyr1[rule] - YYNTOKENS;
    int index = yypgoto[nonterminal] + uncovered;
    return index >= 0 && index <= YYLAST && yycheck[index] == uncovered ? yytable[index] : yydefgoto[nonterminal];
}

static Phrase phrase_of_state(ParserState state)
{
    return phrase_of(YY_ACCESSING_SYMBOL(state));
}

static const char *terminal_name(int code)
{
    yysymbol_kind_t symbol = YYTRANSLATE(code);
    bool is_written = symbol != YYSYMBOL_YYUNDEF && symbol != YYSYMBOL_YYerror && code != TERMINAL(RESUMED_FUNCTION);
    return is_written ? yytname[symbol] : NULL;
}

static int terminal_rank(int code)
{
    return YYTRANSLATE(code);
}

static Terminal terminal_of(int code, const YYSTYPE *value, Span span)
{
    _Static_assert(sizeof(YYSTYPE) == sizeof(void *), "a value is one word");
    Terminal terminal = {code, span};
    memcpy(&terminal.value, value, sizeof terminal.value);
    return terminal;
}

static Terminal lex_terminal(Parser *parser)
{
    YYSTYPE value = {0};
    Span span;
    int code = LEXER(&value, &span, parser);
    return terminal_of(code, &value, span);
}

static int lex_repaired(YYSTYPE *value, Span *span, Parser *parser)
{
    Terminal terminal = recovery_next(parser);
    memcpy(value, &terminal.value, sizeof terminal.value);
    *span = terminal.span;
    return terminal.code;
}

static int repair_tokens(Parser *parser, ParserStack stack, const YYSTYPE *top, int code, const YYSTYPE *value, Span span)
{
    _Static_assert(sizeof(yy_state_t) == sizeof(ParserState), "recovery reads bison's stack");
    static const Grammar grammar = {
        .action = action_of,
        .after_reduction = state_after_reduction,
        .phrase = phrase_of_state,
        .terminal_name = terminal_name,
        .terminal_rank = terminal_rank,
        .lex = lex_terminal,
        .foresee = FORESEE,
        .last_code = YYMAXUTOK,
        .name = TERMINAL(NAME),
        .type_name = TERMINAL(TYPE_NAME),
        .literal = TERMINAL(LITERAL),
        .close_angle = TERMINAL(CLOSE_ANGLE),
        .while_word = TERMINAL(WHILE),
        .if_word = TERMINAL(IF),
#ifdef PATH_TERMINALS
        PATH_TERMINALS,
#endif
        .resumed_function = TERMINAL(RESUMED_FUNCTION),
    };
    SyntaxError error = {stack, terminal_of(code, value, span)};
    if (stack.count > 1)
        error.top_value = terminal_of(0, top, span).value;
    return recover(parser, &grammar, &error);
}
