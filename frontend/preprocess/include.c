/* #include. A file with #pragma once, or one whose guard is defined, is not read again. */
#include "ast/index_log.h"
#include "frontend/preprocess/preprocessor.h"

/* Takes the name as it stands, since neither backslashes nor // mean anything in it. */
static bool read_delimited_name(Preprocessor *preprocessor, const char *opening, Header *header)
{
    header->is_system = *opening == '<';
    size_t length = strcspn(opening + 1, header->is_system ? ">\r\n" : "\"\r\n");
    const char *closing = opening + 1 + length;
    if (!*closing || is_line_end(*closing) || length > LIMIT_TOKEN_LENGTH)
        return false;
    header->name = arena_string(&preprocessor->context->arena, opening + 1, length);
    preprocessor->file.cursor = closing + 1;
    return true;
}

bool header_of_tokens(Preprocessor *preprocessor, const Token *tokens, Header *header)
{
    Text name = {.arena = &preprocessor->context->arena};
    const Token *token = tokens;
    if (token->kind == TOKEN_STRING) {
        text_append_bytes(&name, token->text + 1, token->length - 2U);
    } else if (token->kind == '<') {
        for (token++; token->kind != '>' && token->kind != TOKEN_END; token++)
            text_append_bytes(&name, token_text(token), token->length);
    }
    *header = (Header){text_string(&name), tokens->kind == '<'};
    return name.length && token->kind != TOKEN_END && token[1].kind == TOKEN_END;
}

/* Reads the whole line. */
static bool read_header(Preprocessor *preprocessor, Location at, Header *header)
{
    const char *opening = scan_past_blanks(preprocessor->file.cursor, preprocessor->file.limit, false);
    if ((*opening == '"' || *opening == '<') && read_delimited_name(preprocessor, opening, header)) {
        directive_end(preprocessor, "#include");
        return true;
    }
    directive_read_line(preprocessor);
    const Token *tokens = expand_tokens(preprocessor, preprocessor->line.items, preprocessor->line.count).items;
    if (header_of_tokens(preprocessor, tokens, header))
        return true;
    if (tokens->kind == TOKEN_STRAY)
        report_stray_token(preprocessor, preprocessor->line.items);
    else
        report_error(preprocessor->context, at, "#include", "a file's name must follow, between \"\" or <>");
    return false;
}

static bool allows_includes(const Preprocessor *preprocessor)
{
    return preprocessor->is_hlsl || preprocessor_enables(preprocessor, GL_GOOGLE_include_directive) ||
           preprocessor_enables(preprocessor, GL_ARB_shading_language_include);
}

static bool would_be_empty(Preprocessor *preprocessor, const SourceFile *file)
{
    if (map_get(&preprocessor->once, map_key(source_identity(file))).number)
        return true;
    Name *guard = map_get(&preprocessor->guards, map_key(file)).pointer;
    /* -E prints a pair of #line directives even for an empty file. */
    return guard && macro_of(preprocessor, guard) && !preprocessor->printer;
}

SourceFile *header_find(Preprocessor *preprocessor, Location at, Header header)
{
    Context *context = preprocessor->context;
    uint32_t depth = preprocessor->outer_files.count + 1;
    if (depth > LIMIT_INCLUDE_DEPTH)
        report_fatal(context, at, "#include", "files are nested deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    if (++preprocessor->include_count > LIMIT_INCLUDES)
        report_fatal(context, at, "#include", "there are more than the limit of %d includes", LIMIT_INCLUDES);
    const Includer *includer = &preprocessor->includer;
    if (!includer->find)
        return NULL;
    return includer->find(includer->state, header.name, header.is_system, preprocessor->file.segment.file, depth);
}

static void report_missing(Preprocessor *preprocessor, Location at, Header header)
{
    const char *const *reason = preprocessor->includer.reason;
    if (reason && *reason)
        report_error(preprocessor->context, at, "#include", "cannot find the file %s: %s", header.name, *reason);
    else
        report_error(preprocessor->context, at, "#include", "cannot find the file %s", header.name);
}

void directive_include(Preprocessor *preprocessor, Location at)
{
    if (!allows_includes(preprocessor)) {
        report_error(preprocessor->context, at, "#include",
                     "needs GL_GOOGLE_include_directive or GL_ARB_shading_language_include");
        return;
    }
    Header header;
    if (!read_header(preprocessor, at, &header))
        return;
    SourceFile *file = header_find(preprocessor, at, header);
    if (!file)
        report_missing(preprocessor, at, header);
    index_inclusion(preprocessor->context, at, file);
    if (!file || would_be_empty(preprocessor, file))
        return;
    preprocessor->in_directive = false;
    reader_enter(preprocessor, file, at);
    print_line_directive(preprocessor, at, true);
}
