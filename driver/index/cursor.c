/* Reads the tokens before a cursor, with no preprocessing, and keeps track of the brackets that are open. */
#include "driver/index/cursor.h"

#include "frontend/preprocess/token.h"

typedef struct OpenBracket {
    char opening;  /* 0 for the top level */
    bool is_block; /* braces around statements or members, and not around an initializer; or the top level */
    bool is_attribute;
    Lexeme word;      /* the name before it, with any template arguments left out */
    Lexeme statement; /* the first token of the current statement */
    Lexeme angled;    /* the name before the latest < */
    uint32_t commas;
    uint32_t semicolons;
    uint32_t open_conditionals; /* each ? that still lacks its : */
    bool ends_conditional;      /* the latest : did */
} OpenBracket;

typedef struct Scan {
    Arena *arena;
    const char *next;
    const char *limit;
    bool at_line_start;
    TokenKind previous;
    Lexeme previous_lexeme;
    bool follows_attribute;
    Text qualifier;
    VECTOR(OpenBracket) brackets;
    const char *directive; /* the # of the line that the cursor is on, or NULL */
    bool is_in_literal;    /* or in a comment */
} Scan;

static bool is_word_character(char character)
{
    char lower = (char)(character | ' ');
    return character == '_' || (character >= '0' && character <= '9') || (lower >= 'a' && lower <= 'z');
}

size_t cursor_word_length(const char *text)
{
    size_t length = 0;
    while (is_word_character(text[length]))
        length++;
    return length;
}

static bool spells(Lexeme lexeme, const char *word)
{
    return lexeme.start && lexeme_spells(lexeme, word);
}

/* The next lexeme, in which a comment is whole. */
static TokenKind scan_lexeme(Scan *scan, Lexeme *lexeme)
{
    TokenKind kind = scan_token(scan->next, scan->limit, lexeme);
    if (kind == TOKEN_LINE_COMMENT)
        lexeme->end = scan_to_line_end(lexeme->end, scan->limit);
    else if (kind == TOKEN_BLOCK_COMMENT && !(lexeme->end = scan_block_comment(lexeme->end, scan->limit)))
        lexeme->end = scan->limit;
    scan->next = lexeme->end;
    return kind;
}

/* Follows the lines. Returns whether the lexeme is a token of the code, and not of a directive. */
static bool is_code(Scan *scan, TokenKind kind, Lexeme lexeme)
{
    if (kind == TOKEN_NEWLINE)
        scan->directive = NULL;
    else if (kind == '#' && scan->at_line_start)
        scan->directive = lexeme.start;
    if (kind <= TOKEN_NEWLINE)
        scan->at_line_start = kind == TOKEN_NEWLINE;
    return kind < TOKEN_NEWLINE && !scan->directive;
}

static Lexeme name_before(const Scan *scan)
{
    if (scan->previous == '>')
        return vector_last(&scan->brackets).angled;
    return scan->previous == TOKEN_NAME ? scan->previous_lexeme : (Lexeme){0};
}

static void open_bracket(Scan *scan, char opening)
{
    const OpenBracket *outer = &vector_last(&scan->brackets);
    OpenBracket bracket = {.opening = opening, .word = name_before(scan)};
    bool follows_operand =
        scan->previous == TOKEN_NAME || (scan->previous == ']' && !scan->follows_attribute) ||
        (scan->previous == ')' && !spells(outer->statement, "if") && !spells(outer->statement, "for"));
    bool is_in_initializer = outer->opening == '{' && !outer->is_block;
    bracket.is_attribute = opening == '[' && !follows_operand;
    bracket.is_block = opening == '{' && scan->previous != '=' && !is_in_initializer && !spells(bracket.word, "return");
    /* A parenthesis that an earlier line left open ends here. */
    while (bracket.is_block && !vector_last(&scan->brackets).is_block)
        scan->brackets.count--;
    vector_push(scan->arena, &scan->brackets, bracket);
}

static void end_statement(Scan *scan)
{
    OpenBracket *block = &vector_last(&scan->brackets);
    block->statement = (Lexeme){0};
    block->open_conditionals = 0;
}

static void close_bracket(Scan *scan, char opening)
{
    while (opening == '{' && vector_last(&scan->brackets).opening != '{' && scan->brackets.count > 1)
        scan->brackets.count--;
    if (vector_last(&scan->brackets).opening != opening)
        return;
    OpenBracket closed = vector_pop(&scan->brackets);
    scan->follows_attribute = closed.is_attribute;
    if (closed.is_block)
        end_statement(scan);
}

static void take_semicolon(Scan *scan)
{
    while (!vector_last(&scan->brackets).is_block) {
        OpenBracket *bracket = &vector_last(&scan->brackets);
        if (spells(bracket->word, "for") && bracket->semicolons++ < 2)
            return;
        scan->brackets.count--;
    }
    end_statement(scan);
}

static void take_colon(Scan *scan)
{
    OpenBracket *bracket = &vector_last(&scan->brackets);
    bool ends_label = spells(bracket->statement, "case") || spells(bracket->statement, "default");
    bracket->ends_conditional = bracket->open_conditionals || ends_label;
    if (bracket->open_conditionals)
        bracket->open_conditionals--;
    else if (ends_label)
        end_statement(scan);
}

static void follow_qualifier(Scan *scan, TokenKind kind)
{
    Lexeme name = name_before(scan);
    if (kind == TOKEN_SCOPE) {
        text_append_bytes(&scan->qualifier, name.start, name.start ? (size_t)(name.end - name.start) : 0);
        text_append(&scan->qualifier, "::");
    } else if (kind != TOKEN_NAME || scan->previous != TOKEN_SCOPE) {
        scan->qualifier.length = 0;
    }
}

static void take_token(Scan *scan, TokenKind kind, Lexeme lexeme)
{
    OpenBracket *bracket = &vector_last(&scan->brackets);
    if (!bracket->statement.start)
        bracket->statement = lexeme;
    follow_qualifier(scan, kind);
    if (kind == '(' || kind == '[' || kind == '{')
        open_bracket(scan, (char)kind);
    else if (kind == ')')
        close_bracket(scan, '(');
    else if (kind == ']' || kind == '}')
        close_bracket(scan, kind == ']' ? '[' : '{');
    else if (kind == ';')
        take_semicolon(scan);
    else if (kind == ':')
        take_colon(scan);
    else if (kind == '<')
        bracket->angled = name_before(scan);
    else if (kind == ',')
        bracket->commas++;
    else if (kind == '?')
        bracket->open_conditionals++;
    scan->previous = kind;
    scan->previous_lexeme = lexeme;
}

/* Whether a cursor at the very end of the lexeme is still in it. */
static bool is_open_ended(const Scan *scan, TokenKind kind, Lexeme lexeme)
{
    if (kind == TOKEN_BLOCK_COMMENT)
        return !scan_block_comment(lexeme.start + strlen("/*"), scan->limit);
    return kind == TOKEN_LINE_COMMENT || kind == TOKEN_UNCLOSED_STRING || kind == TOKEN_NUMBER;
}

static Scan scan_until(Arena *arena, const SourceFile *file, const char *stop)
{
    Scan scan = {arena, file->text + byte_order_mark_length(file->text), file->text + file->length, true};
    scan.qualifier.arena = arena;
    vector_push(arena, &scan.brackets, (OpenBracket){.is_block = true});
    Lexeme lexeme;
    for (TokenKind kind; (kind = scan_lexeme(&scan, &lexeme)) && lexeme.start < stop;) {
        if (is_code(&scan, kind, lexeme))
            take_token(&scan, kind, lexeme);
        scan.is_in_literal = lexeme.end > stop || (lexeme.end == stop && is_open_ended(&scan, kind, lexeme));
    }
    return scan;
}

static bool starts_record(Lexeme word)
{
    return spells(word, "struct") || spells(word, "class") || spells(word, "enum") || spells(word, "template");
}

static WordPlace place_in_code(const Scan *scan, bool is_hlsl)
{
    const OpenBracket *bracket = &vector_last(&scan->brackets);
    bool starts_item = scan->previous == (TokenKind)bracket->opening || scan->previous == ',';
    if (scan->previous == '.')
        return PLACE_MEMBER;
    if (bracket->is_attribute)
        return PLACE_ATTRIBUTE;
    if (starts_item && bracket->opening == '(' && spells(bracket->word, "layout"))
        return PLACE_LAYOUT;
    if (is_hlsl && scan->previous == ':' && !bracket->ends_conditional && !starts_record(bracket->statement))
        return PLACE_SEMANTIC;
    return PLACE_CODE;
}

static void find_path(Cursor *cursor, const char *text, const char *after_name, const char *at)
{
    const char *opening = after_name + strspn(after_name, " \t");
    const char *closing = opening + (*opening ? 1 + strcspn(opening + 1, "\">\r\n") : 0);
    if ((*opening != '"' && *opening != '<') || at <= opening || at > closing)
        return;
    cursor->kind = CURSOR_AT_PATH;
    cursor->start = (uint32_t)(opening + 1 - text);
    cursor->end = (uint32_t)(closing - text);
}

static void classify_in_directive(Cursor *cursor, const Scan *scan, const char *text, const char *at)
{
    const char *start = scan_past_blanks(scan->directive + 1, scan->limit, false);
    Lexeme name = {start, start + cursor_word_length(start)};
    const char *word = text + cursor->start;
    if (spells(name, "include") && word > name.start)
        find_path(cursor, text, name.end, at);
    else if (scan->is_in_literal)
        return;
    else if (word <= name.start)
        cursor->kind = CURSOR_AT_DIRECTIVE;
    else if (spells(name, "extension"))
        cursor->kind = memchr(start, ':', (size_t)(word - start)) ? CURSOR_AT_BEHAVIOR : CURSOR_AT_EXTENSION;
    else if (spells(name, "define") && word[-1] != '.' && word > scan_past_blanks(name.end, scan->limit, false))
        cursor->kind = CURSOR_IN_CODE;
    else if (strncmp(start, "if", 2) == 0 || spells(name, "elif") || spells(name, "undef"))
        cursor->kind = CURSOR_AT_MACRO;
}

/* Closes what is open in the statement, and ends it. Returns how many braces that took. */
static uint32_t append_closers(Text *text, const Scan *scan)
{
    uint32_t braces = 0;
    for (const OpenBracket *bracket = &vector_last(&scan->brackets);; bracket--) {
        for (uint32_t count = bracket->open_conditionals; count; count--)
            text_append(text, ":0");
        if (bracket->is_block) {
            text_append(text, spells(bracket->statement, "case") ? ":;" : ";");
            return braces;
        }
        bool is_for = bracket->opening == '(' && spells(bracket->word, "for");
        for (uint32_t count = bracket->semicolons; is_for && count < 2; count++)
            text_append_char(text, ';');
        if (bracket->opening == '(')
            text_append(text, spells(bracket->word, "switch") ? "){}" : ")");
        else
            text_append_char(text, bracket->opening == '[' ? ']' : '}');
        braces += bracket->opening == '{';
    }
}

/* Blanks the code up to the brace that closes the block. Directives and line ends stay, and so do all offsets. */
static void blank_rest_of_block(char *rest, const char *limit, uint32_t depth)
{
    Scan scan = {.next = rest, .limit = limit};
    Lexeme lexeme;
    for (TokenKind kind; (kind = scan_lexeme(&scan, &lexeme));) {
        if (!is_code(&scan, kind, lexeme))
            continue;
        if (kind == '}' && !depth--)
            return;
        depth += kind == '{';
        memset(rest + (lexeme.start - rest), ' ', (size_t)(lexeme.end - lexeme.start));
    }
}

static void complete_text(Cursor *cursor, const Scan *scan, SourceFile *file)
{
    Text text = {.arena = scan->arena};
    text_append_bytes(&text, file->text, cursor->start);
    text_append(&text, CURSOR_NAME);
    uint32_t braces = append_closers(&text, scan);
    cursor->inserted = text.length - cursor->start;
    text_append_bytes(&text, file->text + cursor->start, file->length - cursor->start);
    *file = (SourceFile){.name = file->name, .text = text_string(&text), .length = text.length, .alias = file->alias};
    blank_rest_of_block(text.bytes + cursor->start + cursor->inserted, text.bytes + text.length, braces);
}

/* The innermost parenthesis that follows a name, or NULL. */
static const OpenBracket *open_call(const Scan *scan)
{
    for (const OpenBracket *bracket = &vector_last(&scan->brackets); !bracket->is_block; bracket--)
        if (bracket->opening == '(' && bracket->word.start)
            return bracket;
    return NULL;
}

Cursor cursor_prepare(Arena *arena, SourceFile *file, size_t offset, bool is_hlsl, bool finds_callee)
{
    const char *text = file->text;
    const char *at = text + MIN(offset, file->length);
    Cursor cursor = {0};
    if (finds_callee) {
        Scan scan = scan_until(arena, file, at);
        const OpenBracket *call = scan.directive ? NULL : open_call(&scan);
        if (!call)
            return cursor;
        cursor.argument = call->commas;
        at = call->word.end;
    }
    const char *start = at;
    while (start > text && is_word_character(start[-1]))
        start--;
    cursor.start = (uint32_t)(start - text);
    cursor.end = cursor.start + (uint32_t)cursor_word_length(start);
    cursor.word = arena_string(arena, start, cursor.end - cursor.start);
    cursor.typed = arena_string(arena, start, (size_t)(at - start));

    Scan scan = scan_until(arena, file, start);
    scan.is_in_literal |= start < at && *start >= '0' && *start <= '9';
    if (scan.directive) {
        classify_in_directive(&cursor, &scan, text, at);
    } else if (!scan.is_in_literal) {
        cursor.kind = CURSOR_IN_CODE;
        cursor.place = place_in_code(&scan, is_hlsl);
        cursor.qualifier = scan.previous == TOKEN_SCOPE ? text_string(&scan.qualifier) : NULL;
        complete_text(&cursor, &scan, file);
    }
    return cursor;
}

uint32_t cursor_original_offset(const Cursor *cursor, uint32_t offset)
{
    if (offset <= cursor->start)
        return offset;
    return MAX(offset, cursor->start + cursor->inserted) - cursor->inserted;
}
