/* Chooses how to go on after a syntax error, and feeds the grammar the repaired tokens. */
#include "frontend/repair.h"

enum {
    MOST_SYNTAX_ERRORS = 200,
    TOKENS_READ_AHEAD = 2048, /* enough to reach the end of nearly any function */
    MOST_CLOSING_STEPS = 4 * LIMIT_NESTING,
};

static Recovery *recovery_of(Parser *parser, const Grammar *grammar)
{
    if (!parser->recovery) {
        parser->recovery = arena_new(&parser->context->arena, Recovery);
        parser->recovery->grammar = grammar;
        parser->recovery->first_unchecked = UINT32_MAX;
        parser->recovery->placeholder = name_of(parser->context, "<missing>");
    }
    return parser->recovery;
}

bool recovery_replay(Parser *parser, Token *token)
{
    Recovery *recovery = parser->recovery;
    if (recovery->next_ahead < recovery->ahead.count) {
        *token = recovery->ahead.items[recovery->next_ahead++];
        return true;
    }
    *token = (Token){.kind = TOKEN_END, .at = parser->token.at, .text = ""};
    return recovery->is_foreseeing;
}

static void read_ahead(Parser *parser)
{
    Recovery *recovery = parser->recovery;
    Tokens *ahead = &recovery->ahead;
    if (recovery->next_ahead == ahead->count)
        recovery->next_ahead = ahead->count = 0;
    while (ahead->count - recovery->next_ahead < TOKENS_READ_AHEAD) {
        if (ahead->count && vector_last(ahead).kind == TOKEN_END)
            return;
        Token token;
        parser_read_fresh(parser, &token);
        vector_push(&parser->context->arena, ahead, token);
    }
}

/* The lexer reports its own errors when it meets these tokens again. */
static Lookahead look_ahead(Parser *parser, int found)
{
    Recovery *recovery = parser->recovery;
    Lookahead ahead = {{found}, 1};
    for (uint32_t i = recovery->pending.count; i-- && ahead.count < MOST_FORESEEN;)
        ahead.codes[ahead.count++] = recovery->pending.items[i].code;
    if (!ahead.codes[ahead.count - 1])
        return ahead;
    read_ahead(parser);
    Parser before = *parser;
    Diagnostics diagnostics = parser->context->diagnostics;
    uint32_t next_ahead = recovery->next_ahead;
    recovery->is_foreseeing = true;
    ahead.count += recovery->grammar->foresee(parser, ahead.codes + ahead.count, MOST_FORESEEN - ahead.count);
    recovery->is_foreseeing = false;
    recovery->next_ahead = next_ahead;
    /* What was reported meanwhile is dropped, but it may have moved the list. */
    diagnostics.reported.items = parser->context->diagnostics.reported.items;
    diagnostics.reported.capacity = parser->context->diagnostics.reported.capacity;
    parser->context->diagnostics = diagnostics;
    parser->token = before.token;
    parser->previous = before.previous;
    return ahead;
}

static bool ends_phrase(int code)
{
    return code == ';' || code == '{' || code == '}' || code == 0;
}

static Terminal take(Parser *parser)
{
    Recovery *recovery = parser->recovery;
    return recovery->pending.count ? vector_pop(&recovery->pending) : recovery->grammar->lex(parser);
}

/* A name that has not been declared yet may have been meant to be, here. */
static void excuse_if_new(Parser *parser, const Token *token)
{
    if (token->kind == TOKEN_NAME && !token->name->role && !parser_word(parser, token->name)->token)
        excuse_name(parser, token->name);
}

Terminal recovery_next(Parser *parser)
{
    Recovery *recovery = parser->recovery;
    if (recovery->pending.count)
        return vector_pop(&recovery->pending);
    recovery->closing_steps = 0;
    Terminal terminal = recovery->grammar->lex(parser);
    if (recovery->is_damage_open) {
        Damage *damage = &vector_last(&recovery->damage);
        damage->last = MAX(damage->last, terminal.span.last);
        recovery->is_damage_open = !ends_phrase(terminal.code);
        excuse_if_new(parser, &parser->token);
    }
    return terminal;
}

static void put_back(Parser *parser, Terminal terminal)
{
    vector_push(&parser->context->arena, &parser->recovery->pending, terminal);
}

static Phrase phrase_at(const Parser *parser, ParserStack stack, uint32_t index)
{
    return parser->recovery->grammar->phrase(stack.states[index]);
}

static uint32_t open_braces(const Parser *parser, ParserStack stack)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < stack.count; i++)
        count += phrase_at(parser, stack, i) == PHRASE_OPEN_BRACE;
    return count;
}

/* Where the innermost statement, member or declaration that is open starts. */
static Location start_of_phrase(const Parser *parser, const SyntaxError *error)
{
    Location first = error->found.span.first;
    for (uint32_t i = error->stack.count - 1; i > 0; i--) {
        Phrase phrase = phrase_at(parser, error->stack, i);
        if (phrase == PHRASE_LIST || phrase == PHRASE_BRANCH)
            break;
        first = MIN(first, error->stack.spans[i].first);
    }
    return first;
}

static void mark_damage(Parser *parser, Damage damage, bool is_open)
{
    Recovery *recovery = parser->recovery;
    vector_push(&parser->context->arena, &recovery->damage, damage);
    recovery->is_damage_open = is_open;
}

/* A name that follows a type is that of a declarator, so its uses will find nothing. */
static void note_lost_name(Parser *parser, const SyntaxError *error)
{
    Recovery *recovery = parser->recovery;
    bool may_end_type =
        parser->previous.kind == TOKEN_NAME || parser->previous.kind == '>' || parser->previous.kind == '}';
    if (!may_end_type || parser_accepts(recovery->grammar, error->stack, recovery->grammar->literal))
        return;
    LostKind kind = parser->scope_kind == SCOPE_LOCAL ? LOST_LOCAL : LOST_GLOBAL;
    if (error->found.code == '(' || error->found.code == '{')
        kind = error->found.code == '(' ? LOST_FUNCTION : LOST_TYPE;
    recovery->lost_names[kind]++;
}

static void insert(Parser *parser, const SyntaxError *error, int code)
{
    Location at = vector_last(&parser->recovery->damage).last;
    if (code == parser->recovery->grammar->name)
        note_lost_name(parser, error);
    put_back(parser, (Terminal){code, {at, at}, parser->recovery->placeholder});
}

static void discard(Parser *parser, Terminal terminal)
{
    const Grammar *grammar = parser->recovery->grammar;
    if (terminal.code == grammar->name || terminal.code == grammar->type_name)
        excuse_name(parser, terminal.value);
    Damage *damage = &vector_last(&parser->recovery->damage);
    damage->last = MAX(damage->last, terminal.span.last);
}

static int apply(Parser *parser, const SyntaxError *error, Repair repair)
{
    Terminal found = error->found;
    if (repair.replacement) {
        excuse_name(parser, found.value);
        found.code = repair.replacement;
    }
    for (uint32_t i = 0; i < repair.deleted; i++)
        discard(parser, i ? take(parser) : found);
    if (!repair.deleted)
        put_back(parser, found);
    for (size_t i = COUNT_OF(repair.inserted); i--;)
        if (repair.inserted[i])
            insert(parser, error, repair.inserted[i]);
    if (!repair.retaken)
        return 0;
    if (repair.retaken == parser->recovery->grammar->type_name)
        excuse_name(parser, parser->previous.name);
    put_back(parser, (Terminal){repair.retaken, error->stack.spans[error->stack.count - 1], parser->previous.name});
    return 1;
}

/* Discards tokens through the closing brace that has no partner among them. */
static void skip_rest_of_block(Parser *parser, Terminal terminal)
{
    for (uint32_t depth = 0; terminal.code; terminal = take(parser)) {
        discard(parser, terminal);
        if (terminal.code == '}' && depth-- == 0)
            break;
        depth += terminal.code == '{';
    }
    parser->recovery->is_damage_open = false;
}

/* Inserts one token before the one that is stuck, and is called again until that one fits or is dropped. */
static int close_phrase(Parser *parser, const SyntaxError *error)
{
    Recovery *recovery = parser->recovery;
    Terminal found = error->found;
    bool is_between_phrases = phrase_at(parser, error->stack, error->stack.count - 1) == PHRASE_LIST;
    if (is_between_phrases && found.code && found.code != recovery->grammar->resumed_function) {
        if (found.code == '{')
            skip_rest_of_block(parser, take(parser));
        recovery->closing_steps = 0;
        return 0;
    }
    int closer = find_closer(recovery->grammar, error->stack);
    if (++recovery->closing_steps > MOST_CLOSING_STEPS)
        return RECOVERY_FAILED;
    put_back(parser, found);
    if (closer)
        insert(parser, error, closer);
    return closer ? 0 : 1; /* what nothing closes, such as a lone `template`, is dropped */
}

/* From here on, each error at the token inserts a closer. */
static int close_before(Parser *parser, Terminal terminal)
{
    put_back(parser, terminal);
    parser->recovery->closing_steps = 1;
    parser->recovery->is_damage_open = false;
    return 0;
}

static int skip_rest_of_phrase(Parser *parser, Terminal terminal)
{
    for (; !ends_phrase(terminal.code); terminal = take(parser))
        discard(parser, terminal);
    discard(parser, terminal);
    return close_before(parser, terminal);
}

/* A function's definition within another's means that the outer one lacks a closing brace, and has swallowed whatever
   lay between the two. */
static int hoist_function(Parser *parser, const SyntaxError *error)
{
    ParserStack stack = error->stack;
    Span head = stack.spans[stack.count - 1];
    report_unclosed_function(parser, stack.states[stack.count - 1], stack.spans[stack.count - 2].last);
    uint32_t outermost = 0;
    while (phrase_at(parser, stack, outermost) != PHRASE_OPEN_BRACE)
        outermost++;
    mark_damage(parser, (Damage){stack.spans[outermost - 1].first, head.first - 1}, false);
    vector_each (i, &parser->hidden)
        if (parser->hidden.items[i].name->role & ROLE_MASK)
            excuse_name(parser, parser->hidden.items[i].name);
    put_back(parser, error->found);
    close_before(parser, (Terminal){parser->recovery->grammar->resumed_function, head, error->top_value});
    return 1;
}

static bool has_unmatched_brace(const Parser *parser, int found)
{
    const Recovery *recovery = parser->recovery;
    int depth = (found == '{') - (found == '}');
    for (uint32_t i = recovery->next_ahead; i < recovery->ahead.count && depth >= 0; i++)
        depth += (recovery->ahead.items[i].kind == '{') - (recovery->ahead.items[i].kind == '}');
    return depth < 0;
}

static bool share_line(Parser *parser, Location first, Location second)
{
    return source_exact_place(parser->context, first).line == source_exact_place(parser->context, second).line;
}

static RepairHints hints_for(Parser *parser, const SyntaxError *error)
{
    const Token *previous = &parser->previous;
    Span top = error->stack.spans[error->stack.count - 1];
    bool is_word = previous->kind == TOKEN_NAME && !parser_word(parser, previous->name)->token;
    bool is_top_level = open_braces(parser, error->stack) == 0;
    return (RepairHints){
        .starts_line = !share_line(parser, previous->at, parser->token.at),
        .can_retake = is_word && top.first == previous->at && top.last == previous->at && top.depth <= 1 &&
                      !(previous->flags & FROM_MACRO) && !parser->recovery->pending.count,
        .previous_is_known = is_word && previous->name->role,
        .lacks_open_brace = is_top_level && has_unmatched_brace(parser, error->found.code),
    };
}

/* Whether the phrase already has an error, such as a stray character, or a macro before it could not be expanded. */
static bool has_earlier_error(Parser *parser, Location start)
{
    const Diagnostics *diagnostics = &parser->context->diagnostics;
    vector_each (i, &diagnostics->reported) {
        const Diagnostic *earlier = diagnostics->reported.items[i];
        if (earlier->severity != SEVERITY_ERROR || earlier->at > parser->token.at)
            continue;
        bool is_about_macro = earlier->at > parser->previous.at && name_of(parser->context, earlier->token)->macro;
        bool is_near = parser->token.kind == TOKEN_END || share_line(parser, earlier->at, parser->token.at);
        if (earlier->at >= start || (is_about_macro && is_near))
            return true;
    }
    return false;
}

/* A second error in one statement, as a macro that repeats its argument makes, or one at a name that an earlier error
 * is about, says nothing new. */
static bool is_news(Parser *parser, Repair repair, Location start)
{
    const Recovery *recovery = parser->recovery;
    const Token *name = repair.retaken ? &parser->previous : &parser->token;
    bool renames = repair.replacement || repair.retaken == recovery->grammar->type_name;
    if (renames && (recovery->lost_names[LOST_TYPE] || map_get(&recovery->excused, map_key(name->name)).number))
        return false;
    return !recovery->is_damage_open && !is_damaged(recovery, parser->token.at) && !has_earlier_error(parser, start);
}

int recover(Parser *parser, const Grammar *grammar, const SyntaxError *error)
{
    Recovery *recovery = recovery_of(parser, grammar);
    if (recovery->closing_steps)
        return close_phrase(parser, error);
    if (++recovery->error_count > MOST_SYNTAX_ERRORS) {
        report_error(parser->context, NO_LOCATION, "", "too many syntax errors: the limit is %d", MOST_SYNTAX_ERRORS);
        return RECOVERY_FAILED;
    }
    ParserStack stack = error->stack;
    Terminal found = error->found;
    Phrase top = phrase_at(parser, stack, stack.count - 1);
    if (top == PHRASE_FUNCTION_HEAD && found.code == '{' && open_braces(parser, stack))
        return hoist_function(parser, error);

    Lookahead ahead = look_ahead(parser, found.code);
    RepairHints hints = hints_for(parser, error);
    Repair repair;
    if (!find_repair(grammar, stack, &ahead, hints, &repair))
        repair = (Repair){0};
    bool only_inserts = !repair.deleted && (!repair.inserted[1] || repair.inserted[1] == grammar->is_type);
    Location start = start_of_phrase(parser, error);
    if (is_news(parser, repair, start))
        report_syntax_error(parser, stack.states[stack.count - 1], only_inserts ? repair.inserted[0] : 0);

    /* A line that only lacks its semicolon leaves the next line sound. */
    bool ends_line = repair.inserted[0] == ';' && hints.starts_line;
    Location last = ends_line ? parser->previous.at : found.span.last;
    Damage damage = {MIN(start, last), last, ends_line ? NO_LOCATION : found.span.first};
    recovery->first_unchecked = parser->context->diagnostics.reported.count;
    mark_damage(parser, damage, !ends_line && !ends_phrase(found.code));
    if (!ends_line) {
        excuse_if_new(parser, &parser->previous);
        excuse_if_new(parser, &parser->token);
    }
    if (hints.lacks_open_brace && repair.inserted[0] != '{' && top == PHRASE_LIST) {
        skip_rest_of_block(parser, found);
        return 0;
    }
    bool is_repaired = repair.retaken || repair.inserted[0] || repair.deleted || repair.replacement;
    return is_repaired ? apply(parser, error, repair) : skip_rest_of_phrase(parser, found);
}
