/* Finds a directive's handler, and handles the small ones: #line, #error and #warning. */
#include "frontend/preprocess/preprocessor.h"

void report_tolerable(Preprocessor *preprocessor, Location at, const char *token, const char *format, ...)
{
    bool tolerated = preprocessor->is_hlsl || preprocessor->settings->relaxed_errors;
    va_list arguments;
    va_start(arguments, format);
    report_list(preprocessor->context, tolerated ? SEVERITY_WARNING : SEVERITY_ERROR, at, token, format, arguments);
    va_end(arguments);
}

void directive_skip_rest(Preprocessor *preprocessor)
{
    Token token;
    do
        preprocessor_next_unexpanded(preprocessor, &token);
    while (token.kind != TOKEN_END);
}

void directive_expect_end(Preprocessor *preprocessor, const char *directive, const Token *token)
{
    if (token->kind == TOKEN_END)
        return;
    if (token->kind == TOKEN_STRAY)
        report_stray_token(preprocessor, token);
    else if (preprocessor->is_hlsl)
        report_named_warning(preprocessor->context, WARNING_EXTRA_TOKENS, token->at, directive,
                             "unexpected '%s' after the directive", token_spelling(preprocessor, token));
    else
        report_tolerable(preprocessor, token->at, directive, "unexpected '%s' after the directive",
                         token_spelling(preprocessor, token));
    directive_skip_rest(preprocessor);
}

void directive_end(Preprocessor *preprocessor, const char *directive)
{
    Token token;
    preprocessor_next_unexpanded(preprocessor, &token);
    directive_expect_end(preprocessor, directive, &token);
}

void directive_read_line(Preprocessor *preprocessor)
{
    assert(preprocessor->in_directive);
    Tokens *line = &preprocessor->line;
    for (line->count = 0;; line->count++) {
        vector_reserve(&preprocessor->context->arena, line, 1);
        reader_next(preprocessor, &line->items[line->count]);
        if (line->items[line->count].kind == TOKEN_END)
            return;
    }
}

static const char *read_message(Preprocessor *preprocessor)
{
    Text text = {.arena = &preprocessor->context->arena};
    directive_read_line(preprocessor);
    vector_each (index, &preprocessor->line) {
        const Token *token = &preprocessor->line.items[index];
        if (index && (token->flags & AFTER_SPACE))
            text_append_char(&text, ' ');
        text_append_bytes(&text, token_text(token), token->length);
    }
    return text_string(&text);
}

static void directive_error(Preprocessor *preprocessor, Location at)
{
    report_error(preprocessor->context, at, "#error", "%s", read_message(preprocessor));
}

static void directive_warning(Preprocessor *preprocessor, Location at)
{
    report_named_warning(preprocessor->context, WARNING_DIRECTIVE, at, "#warning", "%s", read_message(preprocessor));
}

/* What follows the line number. False after an error. */
static bool read_line_source(Preprocessor *preprocessor, Token *token, SourceSegment *segment)
{
    Context *context = preprocessor->context;
    if (token->kind == TOKEN_STRING) {
        if (!preprocessor->is_hlsl && !preprocessor_enables(preprocessor, GL_GOOGLE_cpp_style_line_directive))
            report_error(context, token->at, "#line", "a file's name needs GL_GOOGLE_cpp_style_line_directive");
        /* As in #include, a backslash is not an escape. */
        segment->name = arena_string(&context->arena, token->text + 1, token->length - 2U);
        preprocessor_next(preprocessor, token);
        return true;
    }
    int64_t number;
    if (!condition_evaluate(preprocessor, token, &number))
        return false;
    segment->string_number = (int32_t)number;
    segment->name = arena_format(&context->arena, "%d", (int)segment->string_number);
    return true;
}

/* `token` is the first after `#line`. A line marker, as in `# 5 "file" 2`, may end in flags. */
static void renumber(Preprocessor *preprocessor, Location at, Token token, bool is_marker)
{
    OpenFile *file = &preprocessor->file;
    SourceSegment segment = file->segment;
    int64_t number;
    if (preprocessor->settings->hlsl.ignores_line_directives || !condition_evaluate(preprocessor, &token, &number))
        return;
    bool names_source = token.kind != TOKEN_END;
    if (names_source && !read_line_source(preprocessor, &token, &segment))
        return;

    uint32_t own_line = source_line_of(preprocessor->context, segment.file, file->cursor - segment.file->text);
    segment.line_shift = (int32_t)((uint32_t)number - own_line - line_directive_numbers_next(preprocessor));
    file->segment = segment;
    reader_start_segment(preprocessor);
    /* glslang reports what follows under the new number. */
    token.at = file->segment.start;
    while (is_marker && token.kind == TOKEN_NUMBER)
        reader_next(preprocessor, &token);
    directive_expect_end(preprocessor, "#line", &token);
    print_line_directive(preprocessor, at, names_source);
}

static void directive_line(Preprocessor *preprocessor, Location at)
{
    Token token;
    preprocessor_next(preprocessor, &token);
    renumber(preprocessor, at, token, false);
}

typedef enum Languages { BOTH_LANGUAGES, ONLY_GLSL, ONLY_HLSL } Languages;

static const struct {
    char name[12];
    Languages languages;
    void (*run)(Preprocessor *preprocessor, Location at);
} directives[] = {
    {"define", BOTH_LANGUAGES, directive_define}, {"endif", BOTH_LANGUAGES, directive_endif},
    {"if", BOTH_LANGUAGES, directive_if},         {"ifdef", BOTH_LANGUAGES, directive_ifdef},
    {"ifndef", BOTH_LANGUAGES, directive_ifndef}, {"else", BOTH_LANGUAGES, directive_else},
    {"elif", BOTH_LANGUAGES, directive_elif},     {"include", BOTH_LANGUAGES, directive_include},
    {"version", ONLY_GLSL, directive_version},    {"extension", BOTH_LANGUAGES, directive_extension},
    {"undef", BOTH_LANGUAGES, directive_undef},   {"pragma", BOTH_LANGUAGES, directive_pragma},
    {"line", BOTH_LANGUAGES, directive_line},     {"error", BOTH_LANGUAGES, directive_error},
    {"warning", ONLY_HLSL, directive_warning},
};

static void dispatch(Preprocessor *preprocessor, Location at)
{
    Token token;
    reader_next(preprocessor, &token);
    if (token.kind == TOKEN_END)
        return;
    if (token.kind == TOKEN_NUMBER && preprocessor->is_hlsl) {
        renumber(preprocessor, at, token, true);
        return;
    }
    Languages others = preprocessor->is_hlsl ? ONLY_GLSL : ONLY_HLSL;
    for (size_t index = 0; index < COUNT_OF(directives); index++) {
        if (token_is(&token, directives[index].name) && directives[index].languages != others) {
            directives[index].run(preprocessor, at);
            return;
        }
    }
    if (token.kind == TOKEN_STRAY)
        report_stray_token(preprocessor, &token);
    else
        report_error(preprocessor->context, at, "#", "%s has no directive named %s",
                     preprocessor->is_hlsl ? "HLSL" : "GLSL", token_spelling(preprocessor, &token));
}

void directive_run(Preprocessor *preprocessor, Location at)
{
    preprocessor->in_directive = true;
    preprocessor->at_line_start = false;
    dispatch(preprocessor, at);
    /* #include has already left its line. */
    if (preprocessor->in_directive)
        directive_skip_rest(preprocessor);
    preprocessor->in_directive = false;
}
