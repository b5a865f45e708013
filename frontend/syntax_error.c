/* The words of syntax errors. */
#include "frontend/preprocess/gate.h"
#include "frontend/repair.h"

enum { MOST_LISTED_TOKENS = 4 };

/* Whether the state has an action of its own for the token. */
static bool expects(const Grammar *grammar, ParserState state, int code)
{
    ParserAction action = grammar->action(state, code);
    return grammar->terminal_name(code) && (action.shifts_to || (action.rule && !action.is_default));
}

static bool expects_word(const Grammar *grammar, ParserState state, const char *quoted)
{
    for (int code = 0; code <= grammar->last_code; code++)
        if (expects(grammar, state, code) && strstr(grammar->terminal_name(code), quoted))
            return true;
    return false;
}

static void append_terminal(Text *text, const char *name)
{
    size_t quotes = *name == '"';
    text_append_bytes(text, name + quotes, strlen(name) - 2 * quotes);
}

/* Bison's table of names is in the order of the grammar, which reads better than that of the codes. */
static const char *list_expected(Parser *parser, ParserState state, uint32_t count)
{
    const Grammar *grammar = parser->recovery->grammar;
    Text text = {.arena = &parser->context->arena};
    uint32_t listed = 0;
    for (int rank = 0; listed < count; rank++) {
        for (int code = 0; code <= grammar->last_code; code++) {
            if (grammar->terminal_rank(code) != rank || !expects(grammar, state, code))
                continue;
            const char *separator = listed + 1 < count ? ", " : " or ";
            text_append(&text, listed++ ? separator : "; expected ");
            append_terminal(&text, grammar->terminal_name(code));
        }
    }
    return text_string(&text);
}

static const char *describe_expected(Parser *parser, ParserState state)
{
    const Grammar *grammar = parser->recovery->grammar;
    if (expects(grammar, state, grammar->if_word))
        return "; expected a statement";
    if (expects(grammar, state, grammar->literal) && expects(grammar, state, '!'))
        return "; expected an expression";
    uint32_t count = 0;
    for (int code = 0; code <= grammar->last_code; code++)
        count += expects(grammar, state, code);
    if (count <= MOST_LISTED_TOKENS)
        return list_expected(parser, state, count);
    if (expects_word(grammar, state, "'struct'"))
        return "; expected a declaration";
    return expects(grammar, state, ';') ? "; is a ';' missing before it?" : "";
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

/* As in `vec5 v`. */
static bool follows_unknown_type(Parser *parser)
{
    const Token *token = &parser->token;
    const Token *previous = &parser->previous;
    if (token->kind != TOKEN_NAME || previous->kind != TOKEN_NAME || previous->name->role)
        return false;
    return !parser_word(parser, token->name)->token && !parser_word(parser, previous->name)->token &&
           source_place(parser->context, previous->at).line == source_place(parser->context, token->at).line;
}

static Diagnostic *report_unexpected_token(Parser *parser, ParserState state)
{
    Context *context = parser->context;
    const Token *token = &parser->token;
    const char *expectation = describe_expected(parser, state);
    if (token->kind == TOKEN_END)
        report_error(context, token->at, "", "syntax error at the end of the file%s", expectation);
    else
        report_error(context, token->at, token_spelling(parser->preprocessor, token), "syntax error%s", expectation);
    return vector_last(&context->diagnostics.reported);
}

static bool add_notes(Parser *parser)
{
    if (parser->token.kind == TOKEN_END)
        return false;
    if (explain_closed_word(parser, &parser->token) || explain_closed_word(parser, &parser->previous))
        return true;
    if (!follows_unknown_type(parser))
        return false;
    report_note(parser->context, parser->previous.at, "'%s' is not the name of a type", parser->previous.name->text);
    return true;
}

/* Just past the token that starts at the location. */
static Location end_of_token(Context *context, Location at)
{
    Place place = source_exact_place(context, at);
    if (!place.file)
        return NO_LOCATION;
    const char *start = place.file->text + place.offset;
    Lexeme lexeme;
    scan_token(start, place.file->text + place.file->length, &lexeme);
    return at + (uint32_t)(lexeme.end - start);
}

/* Moves the error to where the token belongs, and keeps what it was for those who print glslang's messages. */
static void point_at_gap(Parser *parser, Diagnostic *error, Location previous, const char *missing)
{
    Context *context = parser->context;
    const MacroCall *call = source_macro_call(context, previous);
    Location gap = end_of_token(context, call && call->last < error->at ? call->last : previous);
    if (gap == NO_LOCATION || gap > error->at)
        return;
    error->as_detected = arena_clone(&context->arena, error);
    error->at = gap;
    error->token = "";
    error->message = arena_format(&context->arena, "syntax error; expected '%s'", missing);
    error->fix = arena_clone(&context->arena, (&(Fix){.at = gap, .text = missing}));
}

void report_syntax_error(Parser *parser, ParserState state, int missing)
{
    Diagnostic *error = report_unexpected_token(parser, state);
    if (add_notes(parser))
        return;
    char spelling = missing == parser->recovery->grammar->close_angle ? '>' : (char)missing;
    bool is_closer = missing == ';' || missing == ')' || missing == ']' || missing == '}' || spelling == '>';
    if (is_closer)
        point_at_gap(parser, error, parser->previous.at, arena_string(&parser->context->arena, &spelling, 1));
}

void report_unclosed_function(Parser *parser, ParserState state, Location end_of_body)
{
    Diagnostic *error = report_unexpected_token(parser, state);
    point_at_gap(parser, error, end_of_body, "}");
}
