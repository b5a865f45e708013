/* -E: prints the tokens on their own lines, spaced as glslang spaces them. */
#include "frontend/preprocess/preprocessor.h"

struct Printer {
    Text *out;
    int64_t line; /* of the source that the output has reached; 0 before the first */
    Token previous;
    uint32_t version_start, version_end; /* of the #version line in the output */
};

static void end_line(Text *out)
{
    if (out->length && out->bytes[out->length - 1] != '\n')
        text_append_char(out, '\n');
}

/* Returns whether that started a line. */
static bool move_to_line(Printer *printer, int32_t line)
{
    if (printer->line >= line)
        return false;
    for (; printer->line < line; printer->line++)
        if (printer->line > 0)
            text_append_char(printer->out, '\n');
    return true;
}

static void start_directive(Preprocessor *preprocessor, Location at, const char *name)
{
    Printer *printer = preprocessor->printer;
    if (at != NO_LOCATION)
        move_to_line(printer, source_place(preprocessor->context, at).line);
    end_line(printer->out);
    text_append(printer->out, name);
}

static bool is_word(const Token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER;
}

void print_directive(Preprocessor *preprocessor, Location at, const char *name, const Token *tokens)
{
    Printer *printer = preprocessor->printer;
    if (!printer)
        return;
    Text *out = printer->out;
    bool is_tight = strcmp(name, "#pragma") == 0;
    start_directive(preprocessor, at, name);
    uint32_t start = out->length - (uint32_t)strlen(name);
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (!is_tight || token == tokens || (is_word(token) && is_word(token - 1)))
            text_append_char(out, ' ');
        text_append_bytes(out, token_text(token), token->length);
    }
    if (strcmp(name, "#version") == 0 && !printer->version_end) {
        printer->version_start = start;
        printer->version_end = out->length;
    }
}

static void print_source_name(Text *out, const char *name)
{
    if (source_name_is_number(name)) {
        text_format(out, " %s", name);
        return;
    }
    text_append(out, " \"");
    append_escaped(out, name, strlen(name));
    text_append_char(out, '"');
}

void print_line_directive(Preprocessor *preprocessor, Location at, bool names_source)
{
    Printer *printer = preprocessor->printer;
    if (!printer)
        return;
    const OpenFile *file = &preprocessor->file;
    Place place = source_place(preprocessor->context, reader_location(preprocessor, file->cursor));
    /* The reader is at the end of a directive's line, unless it has just opened a file. */
    start_directive(preprocessor, at, "#line ");
    printer->line = (int64_t)place.line + (file->cursor > file->first_token);
    text_append_integer(printer->out, printer->line - !line_directive_numbers_next(preprocessor));
    if (names_source)
        print_source_name(printer->out, place.name);
    text_append_char(printer->out, '\n');
}

void print_restart(Preprocessor *preprocessor)
{
    if (!preprocessor->printer)
        return;
    end_line(preprocessor->printer->out);
    preprocessor->printer->line = 0;
}

static bool is_one_of(const Token *token, const char *punctuators)
{
    return token->kind > ' ' && strchr(punctuators, token->kind);
}

static bool needs_space(const Token *previous, const Token *token)
{
    if (previous->kind == TOKEN_END)
        return false;
    if (token->kind == '(')
        return previous->kind != TOKEN_NAME || token_is(previous, "if") || token_is(previous, "for") ||
               token_is(previous, "while") || token_is(previous, "switch");
    return !is_one_of(token, ";)[].,") && !is_one_of(previous, ".([");
}

/* glslang indents a macro's replacement to the invocation's last character, or one more if a name ends the line. */
static uint32_t indentation(Preprocessor *preprocessor, const Token *token, Place place)
{
    if (!(token->flags & FROM_MACRO))
        return place.column - 1;
    const char *cursor = preprocessor->file.cursor;
    uint32_t column = source_place(preprocessor->context, reader_location(preprocessor, cursor)).column;
    return column - MIN(column, is_line_end(*cursor) && cursor[-1] != ')' ? 1U : 2U);
}

/* glslc switches on the extension that the #line directives around included files need, so that the text compiles
   again. The #version line moves up to stay first. */
static void announce_includes(Preprocessor *preprocessor)
{
    const Printer *printer = preprocessor->printer;
    Text body = *printer->out, *out = printer->out;
    *out = (Text){.arena = body.arena};
    text_append_bytes(out, body.bytes + printer->version_start, printer->version_end - printer->version_start);
    end_line(out);
    text_format(out, "#extension GL_GOOGLE_include_directive : enable\n#line %d",
                line_directive_numbers_next(preprocessor));
    print_source_name(out, preprocessor->file.segment.file->name);
    text_append_char(out, '\n');
    text_append_bytes(out, body.bytes, printer->version_start);
    text_append_bytes(out, body.bytes + printer->version_end, body.length - printer->version_end);
}

void preprocessor_print(Preprocessor *preprocessor, Text *out)
{
    Printer *printer = arena_new(&preprocessor->context->arena, Printer);
    printer->out = out;
    preprocessor->printer = printer;
    Token token;
    for (preprocessor_next(preprocessor, &token); token.kind != TOKEN_END; preprocessor_next(preprocessor, &token)) {
        Place place = source_place(preprocessor->context, token.at);
        if (move_to_line(printer, place.line))
            text_append_spaces(out, indentation(preprocessor, &token, place));
        else if (needs_space(&printer->previous, &token))
            text_append_char(out, ' ');
        text_append_bytes(out, token_text(&token), token.length);
        printer->previous = token;
    }
    text_append_char(out, '\n');
    if (preprocessor->settings->includes_allowed && !preprocessor->is_hlsl && preprocessor->include_count)
        announce_includes(preprocessor);
}
