/* Turns the open files into tokens: drops comments and splices, runs directives, and keeps the location map. */
#include "frontend/preprocess/preprocessor.h"

/* Counts a file each time that it is read, and keeps locations within 32 bits. */
enum { LIMIT_READ_MIB = 4 * LIMIT_SOURCE_MIB };

static void start_segment_at(Preprocessor *preprocessor, Location start)
{
    OpenFile *file = &preprocessor->file;
    file->segment.start = start;
    file->segment.offset = (uint32_t)(file->cursor - file->segment.file->text);
    file->base = start - file->segment.offset;
    vector_push(&preprocessor->context->arena, &preprocessor->context->sources.segments, file->segment);
}

void reader_start_segment(Preprocessor *preprocessor)
{
    start_segment_at(preprocessor, reader_location(preprocessor, preprocessor->file.cursor) + 1);
}

/* A location after all that have been given out, in earlier units too. */
static Location next_free_location(const Preprocessor *preprocessor)
{
    const SourceMap *map = &preprocessor->context->sources;
    if (preprocessor->file.cursor)
        return reader_location(preprocessor, preprocessor->file.cursor) + 1;
    if (!map->segments.count)
        return NO_LOCATION + 1;
    const SourceSegment *last = &vector_last(&map->segments);
    return last->start + (last->file->length - last->offset) + 1;
}

static void use_scanned(Preprocessor *preprocessor, const ScannedFile *scanned)
{
    Arena *arena = &preprocessor->context->arena;
    MapValue *names = map_slot(arena, &preprocessor->scanned_names, map_key(scanned));
    if (!names->pointer)
        names->pointer = (void *)arena_array(arena, Name *, scanned->name_count);
    preprocessor->file.names = (Name **)names->pointer;
    preprocessor->file.scanned = scanned->tokens + 1;
}

void reader_enter(Preprocessor *preprocessor, SourceFile *file, Location included_at)
{
    Context *context = preprocessor->context;
    Location start = next_free_location(preprocessor);
    if (start > (Location)LIMIT_READ_MIB << 20)
        report_fatal(context, included_at, "#include", "the text read passes the limit of %d MiB", LIMIT_READ_MIB);
    assert(file->text[file->length] == 0);
    int32_t string_number = preprocessor->file.segment.string_number;
    if (preprocessor->file.cursor)
        vector_push(&context->arena, &preprocessor->outer_files, preprocessor->file);

    const char *text = file->text + byte_order_mark_length(file->text);
    const char *limit = file->text + file->length;
    preprocessor->file = (OpenFile){
        .cursor = text,
        .limit = limit,
        .first_token = scan_past_blanks(text, limit, true),
        .segment = {.file = file, .name = file->name, .string_number = string_number, .included_at = included_at},
    };
    if (file->scanned)
        use_scanned(preprocessor, file->scanned);
    preprocessor->at_line_start = true;
    start_segment_at(preprocessor, start);
    if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0)
        report_fatal(context, start, "", "the file is UTF-16; save it as UTF-8");
}

/* Goes back to the file that included this one. False at the end of the unit. */
static bool leave_file(Preprocessor *preprocessor)
{
    Location end = reader_location(preprocessor, preprocessor->file.limit);
    if (!preprocessor->outer_files.count) {
        preprocessor->dialect->end = end;
        conditionals_finish(preprocessor, end);
        return false;
    }
    bool was_included = preprocessor->file.segment.included_at != NO_LOCATION;
    preprocessor->file = vector_pop(&preprocessor->outer_files);
    preprocessor->at_line_start = true;
    start_segment_at(preprocessor, end + 1);
    if (was_included)
        print_line_directive(preprocessor, NO_LOCATION, true);
    else
        print_restart(preprocessor);
    return true;
}

static bool allows_splices(const Preprocessor *preprocessor)
{
    return dialect_since(preprocessor->dialect, 420, 300) ||
           preprocessor_enables(preprocessor, GL_ARB_shading_language_420pack);
}

static void check_splice(Preprocessor *preprocessor, const char *backslash)
{
    preprocessor->line_break = reader_location(preprocessor, backslash);
    if (!preprocessor->is_hlsl && !is_line_end(backslash[1]))
        report_error(preprocessor->context, preprocessor->line_break, "\\",
                     "blanks follow the backslash, so it does not continue the line");
    else if (!allows_splices(preprocessor))
        report_tolerable(preprocessor, preprocessor->line_break, "\\",
                         "continuing a line needs GLSL 420, ESSL 300 or GL_ARB_shading_language_420pack");
}

/* The backslash that continues a line comment past this line end, or NULL. Only DXC lets blanks come between them. */
static const char *comment_splice(const Preprocessor *preprocessor, const char *line_end)
{
    const char *last = line_end - 1;
    while (preprocessor->settings->hlsl.dxc && (*last == ' ' || *last == '\t'))
        last--;
    return *last == '\\' ? last : NULL;
}

static void skip_line_comment(Preprocessor *preprocessor)
{
    OpenFile *file = &preprocessor->file;
    while ((file->cursor = scan_to_line_end(file->cursor, file->limit)) != file->limit) {
        const char *backslash = comment_splice(preprocessor, file->cursor);
        if (!backslash)
            return;
        Location at = reader_location(preprocessor, backslash);
        if (!allows_splices(preprocessor)) {
            report_warning(preprocessor->context, at, "\\", "this version does not continue the comment");
            return;
        }
        if (!preprocessor->is_hlsl)
            report_warning(preprocessor->context, at, "\\", "the next line is part of this comment");
        file->cursor = scan_past_line_end(file->cursor);
    }
}

static void skip_block_comment(Preprocessor *preprocessor)
{
    OpenFile *file = &preprocessor->file;
    const char *start = file->cursor;
    file->cursor = scan_block_comment(start, file->limit);
    if (!file->cursor) {
        file->cursor = file->limit;
        report_error(preprocessor->context, reader_location(preprocessor, file->limit), "/*",
                     "the file ends inside a comment");
        report_note(preprocessor->context, reader_location(preprocessor, start - 2), "the comment starts here");
    }
    if (memchr(start, '\n', (size_t)(file->cursor - start)))
        preprocessor->line_break = reader_location(preprocessor, start);
}

static const char *past_backslash_and_blanks(const char *backslash)
{
    return backslash + 1 + strspn(backslash + 1, " \t");
}

static bool is_splice(const char *cursor)
{
    return cursor[0] == '\\' && is_line_end(*past_backslash_and_blanks(cursor));
}

static const char *past_splice(const char *backslash)
{
    return scan_past_line_end(past_backslash_and_blanks(backslash));
}

/* Copies at most `room` characters up to the next space, without the splices among them. */
static size_t copy_joined(char *joined, size_t room, const char *cursor)
{
    size_t length = 0;
    while (length < room && (unsigned char)*cursor > ' ') {
        if (is_splice(cursor))
            cursor = past_splice(cursor);
        else
            joined[length++] = *cursor++;
    }
    joined[length] = 0;
    return length;
}

/* Scans again a token that a splice follows, and so may continue. */
static NOINLINE TokenKind scan_across_splices(Preprocessor *preprocessor, TokenKind kind, Lexeme *lexeme)
{
    OpenFile *file = &preprocessor->file;
    char joined[2 * LIMIT_TOKEN_LENGTH + 1];
    TokenKind whole_kind = kind;
    size_t length = 0;
    /* The room doubles until the token fills less than half, so that the time is in proportion to the token. */
    for (size_t room = 16; room < sizeof joined && (room == 16 || 4 * length >= room); room *= 2) {
        Lexeme whole;
        size_t copied = copy_joined(joined, room, lexeme->start);
        whole_kind = scan_token(joined, joined + copied, &whole);
        length = (size_t)(whole.end - joined);
    }
    if (length <= (size_t)(lexeme->end - lexeme->start))
        return kind;
    file->cursor = lexeme->start;
    for (size_t taken = 0; taken < length; taken++, file->cursor++)
        for (; is_splice(file->cursor); file->cursor = past_splice(file->cursor))
            check_splice(preprocessor, file->cursor);
    lexeme->start = arena_string(&preprocessor->context->arena, joined, length);
    lexeme->end = lexeme->start + length;
    return whole_kind;
}

void reader_make_token(Preprocessor *preprocessor, Token *token, TokenKind kind, Lexeme lexeme)
{
    size_t length = (size_t)(lexeme.end - lexeme.start);
    if (UNLIKELY(length > LIMIT_TOKEN_LENGTH)) {
        report_error(preprocessor->context, token->at, "", "a token is longer than the limit of %d characters",
                     LIMIT_TOKEN_LENGTH);
        length = LIMIT_TOKEN_LENGTH;
    }
    token->kind = kind;
    token->length = (uint16_t)length;
    if (kind == TOKEN_NAME)
        token->name = name_intern(preprocessor->context, lexeme.start, length);
    else
        token->text = lexeme.start;
}

/* Deals with what lies between tokens. False if that ends the input or the directive. */
static bool pass_between_tokens(Preprocessor *preprocessor, TokenKind kind, Lexeme lexeme, Location at)
{
    switch ((int)kind) {
    case TOKEN_NEWLINE:
        if (preprocessor->in_directive) {
            preprocessor->file.cursor = lexeme.start;
            return false;
        }
        preprocessor->at_line_start = true;
        preprocessor->line_break = at;
        return true;
    case TOKEN_SPLICE:
        check_splice(preprocessor, lexeme.start);
        return true;
    case TOKEN_LINE_COMMENT:
        skip_line_comment(preprocessor);
        return true;
    case TOKEN_BLOCK_COMMENT:
        skip_block_comment(preprocessor);
        return true;
    case '#':
        directive_run(preprocessor, at);
        return true;
    default:
        return !preprocessor->in_directive && leave_file(preprocessor);
    }
}

/* Takes one step through what is not plain. Returns whether that has given the token. */
static NOINLINE bool read_other(Preprocessor *preprocessor, Token *token)
{
    OpenFile *file = &preprocessor->file;
    Lexeme lexeme;
    TokenKind kind = scan_token(file->cursor, file->limit, &lexeme);
    assert(lexeme.start == file->cursor);
    file->cursor = lexeme.end;
    if (UNLIKELY(is_splice(lexeme.end)) && kind < TOKEN_NEWLINE)
        kind = scan_across_splices(preprocessor, kind, &lexeme);

    bool starts_directive = kind == '#' && preprocessor->at_line_start;
    if (kind != TOKEN_END && kind < TOKEN_NEWLINE && !starts_directive) {
        preprocessor->at_line_start = false;
        reader_make_token(preprocessor, token, kind, lexeme);
        return true;
    }
    if (!pass_between_tokens(preprocessor, kind, lexeme, token->at)) {
        *token = (Token){.kind = TOKEN_END, .at = token->at, .text = ""};
        return true;
    }
    token->flags |= kind != TOKEN_SPLICE ? AFTER_SPACE : 0;
    return false;
}

/* Moves over the gap, and over the token too if it is plain. It leaves a name for the caller to intern. */
static inline bool take_plain(Preprocessor *preprocessor, Token *token, PlainToken plain)
{
    token->at = reader_location(preprocessor, plain.lexeme.start);
    token->flags |= plain.gap & GAP_SPACE;
    if (plain.gap & GAP_BREAK)
        preprocessor->line_break = token->at - 1;
    if (UNLIKELY(plain.kind == TOKEN_END)) {
        preprocessor->at_line_start |= (plain.gap & GAP_NEWLINE) != 0;
        preprocessor->file.cursor = plain.lexeme.start;
        return false;
    }
    preprocessor->at_line_start = false;
    preprocessor->file.cursor = plain.lexeme.end;
    token->kind = plain.kind;
    token->length = (uint16_t)(plain.lexeme.end - plain.lexeme.start);
    token->text = plain.lexeme.start;
    return true;
}

static NOINLINE void intern_token(Preprocessor *preprocessor, Token *token)
{
    token->name = name_intern_within(preprocessor->context, token->text, token->length, preprocessor->file.limit);
}

static inline bool read_plain(Preprocessor *preprocessor, Token *token)
{
    PlainToken plain;
    scan_plain(preprocessor->file.cursor, preprocessor->file.limit, !preprocessor->in_directive, &plain);
    if (!take_plain(preprocessor, token, plain))
        return false;
    if (plain.kind == TOKEN_NAME)
        intern_token(preprocessor, token);
    return true;
}

/* The session's token that follows the cursor, or NULL if the cursor is not where one of them ends. */
static inline const ScannedToken *scanned_at_cursor(Preprocessor *preprocessor)
{
    OpenFile *file = &preprocessor->file;
    uint32_t offset = (uint32_t)(file->cursor - file->segment.file->text);
    if (UNLIKELY(file->scanned[-1].end != offset)) {
        while (file->scanned->end <= offset)
            file->scanned++;
        if (file->scanned[-1].end != offset)
            return NULL;
    }
    bool ends_directive = (file->scanned->gap & GAP_NEWLINE) && preprocessor->in_directive;
    return ends_directive ? NULL : file->scanned;
}

static inline bool take_scanned(Preprocessor *preprocessor, Token *token, const ScannedToken *next)
{
    OpenFile *file = &preprocessor->file;
    const char *text = file->segment.file->text;
    if (!take_plain(preprocessor, token, (PlainToken){{text + next->start, text + next->end}, next->kind, next->gap}))
        return false;
    file->scanned++;
    if (next->kind == TOKEN_NAME)
        token->name = file->names[next->name];
    return true;
}

static bool read_scanned(Preprocessor *preprocessor, Token *token, const ScannedToken *next)
{
    Name **name = &preprocessor->file.names[next->name];
    if (next->kind == TOKEN_NAME && !*name)
        *name = name_intern_within(preprocessor->context, preprocessor->file.segment.file->text + next->start,
                                   next->end - next->start, preprocessor->file.limit);
    return take_scanned(preprocessor, token, next);
}

static NOINLINE void read_any(Preprocessor *preprocessor, Token *token)
{
    for (;;) {
        const ScannedToken *next = preprocessor->file.scanned ? scanned_at_cursor(preprocessor) : NULL;
        bool is_plain = next ? read_scanned(preprocessor, token, next) : read_plain(preprocessor, token);
        if (is_plain || read_other(preprocessor, token))
            return;
    }
}

/* The commonest cases come first, and call a function only as their last step, so that they save no registers. */
void reader_next(Preprocessor *preprocessor, Token *token)
{
    const OpenFile *file = &preprocessor->file;
    PlainToken plain;
    token->flags = 0;
    if (file->scanned) {
        const ScannedToken *next = scanned_at_cursor(preprocessor);
        if (next && next->kind != TOKEN_END && (next->kind != TOKEN_NAME || file->names[next->name])) {
            take_scanned(preprocessor, token, next);
            return;
        }
    } else if (scan_common(file->cursor, file->limit, !preprocessor->in_directive, &plain)) {
        take_plain(preprocessor, token, plain);
        if (plain.kind == TOKEN_NAME)
            intern_token(preprocessor, token);
        return;
    }
    read_any(preprocessor, token);
}

const char *token_spelling(Preprocessor *preprocessor, const Token *token)
{
    if (token->kind == TOKEN_NAME)
        return token->name->text;
    return token->kind == TOKEN_STRAY ? "" : arena_string(&preprocessor->context->arena, token->text, token->length);
}

/* Characters that editors and web pages put in place of ASCII ones. */
static const struct {
    uint16_t code;
    char description[38];
} look_alikes[] = {
    {0x00a0, "a no-break space; use a plain one"},
    {0x200b, "a zero-width space"},
    {0x2013, "a dash; use a minus sign"},
    {0x2018, "a curly quote; use a straight one"},
    {0x2019, "a curly quote; use a straight one"},
    {0x201c, "a curly quote; use a straight one"},
    {0x201d, "a curly quote; use a straight one"},
    {0x2212, "a typographic minus; use a plain one"},
    {0xfeff, "a byte order mark"},
};

void report_stray_token(Preprocessor *preprocessor, const Token *token)
{
    Context *context = preprocessor->context;
    const unsigned char *bytes = (const unsigned char *)token_text(token);
    if (token->kind == TOKEN_UNCLOSED_STRING) {
        report_error(context, token->at, "\"", "the line ends inside a string");
    } else if (token->kind == '#') {
        report_error(context, token->at, "#", "a directive must be first on its line");
    } else if (token->kind != TOKEN_STRAY) {
        report_error(context, token->at, token_spelling(preprocessor, token), "unexpected token");
    } else if (token->length > 1) {
        uint32_t code = bytes[0] & (0x7fU >> token->length);
        for (uint32_t index = 1; index < token->length; index++)
            code = code << 6 | (bytes[index] & 0x3fU);
        const char *description = "which may only stand in a comment or a string";
        for (size_t index = 0; index < COUNT_OF(look_alikes); index++)
            if (look_alikes[index].code == code)
                description = look_alikes[index].description;
        report_error(context, token->at, "", "unexpected character U+%04X, %s", (unsigned)code, description);
    } else if (bytes[0] > ' ' && bytes[0] < 0x7f) {
        report_error(context, token->at, arena_string(&context->arena, token->text, 1), "unexpected character");
    } else {
        report_error(context, token->at, "", "unexpected byte 0x%02X; the file must be ASCII or UTF-8", bytes[0]);
    }
}
