/* The scanner of both languages. */
#include "frontend/preprocess/token.h"

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:yych:conversion = 1;
    re2c:flags:bit-vectors = 1;

    space = [ \t\v\f];
    newline = "\r\n" | [\r\n];
    splice = "\\" newline;
    loose_splice = "\\" [ \t]* newline; // HLSL's; the reader refuses it in GLSL
    hex_digit = [0-9a-fA-F];
    digit = [0-9];
    letter = [a-zA-Z_];
    word_part = letter | digit;
    exponent = [eE] [+-]? digit+;
    fraction = digit+ "." digit* | "." digit+;
    escape = "\\" [^\x00\r\n] | splice;
    string_start = ["] ([^\x00\r\n"\\] | escape)*;
*/

static inline TokenKind found(Lexeme *lexeme, const char *end, int kind)
{
    lexeme->end = end;
    return (TokenKind)kind;
}

#define FOUND(kind) return found(lexeme, cursor, kind)

TokenKind scan_token(const char *cursor, const char *limit, Lexeme *lexeme)
{
    const char *marker = NULL;
    for (;;) {
        lexeme->start = cursor;
        /*!re2c
            space+                  { continue; }
            newline                 { FOUND(TOKEN_NEWLINE); }
            loose_splice            { FOUND(TOKEN_SPLICE); }
            "//"                    { FOUND(TOKEN_LINE_COMMENT); }
            "/*"                    { FOUND(TOKEN_BLOCK_COMMENT); }

            letter word_part*       { FOUND(TOKEN_NAME); }

            // HLSL swizzles integers, as in 1.xxx, and glslang reads 5lf as 5l and then f.
            digit+ "." [xr]+        { cursor = memchr(lexeme->start, '.', (size_t)(cursor - lexeme->start));
                                      FOUND(TOKEN_NUMBER); }
            digit+ 'lf'             { cursor--; FOUND(TOKEN_NUMBER); }
            '0x' hex_digit* ("." hex_digit*)? [pP] [+-]? digit+ word_part*
                                    { FOUND(TOKEN_NUMBER); }
            // A number takes any letters after it, so that 2D can be pasted; literal.c checks them.
            (digit+ | fraction) exponent? word_part* | "1.#INF" word_part*
                                    { FOUND(TOKEN_NUMBER); }

            string_start ["]        { FOUND(TOKEN_STRING); }
            string_start            { FOUND(TOKEN_UNCLOSED_STRING); }
            "'" ([^\x00\r\n'\\] | "\\" [^\x00\r\n] word_part*) "'"
                                    { FOUND(TOKEN_CHARACTER); }

            "++"                    { FOUND(TOKEN_INCREMENT); }
            "--"                    { FOUND(TOKEN_DECREMENT); }
            "<<"                    { FOUND(TOKEN_SHIFT_LEFT); }
            ">>"                    { FOUND(TOKEN_SHIFT_RIGHT); }
            "<="                    { FOUND(TOKEN_LESS_EQUAL); }
            ">="                    { FOUND(TOKEN_GREATER_EQUAL); }
            "=="                    { FOUND(TOKEN_EQUAL); }
            "!="                    { FOUND(TOKEN_NOT_EQUAL); }
            "&&"                    { FOUND(TOKEN_LOGICAL_AND); }
            "||"                    { FOUND(TOKEN_LOGICAL_OR); }
            "^^"                    { FOUND(TOKEN_LOGICAL_XOR); }
            ([-+*/%&|^] | "<<" | ">>") "="
                                    { FOUND(TOKEN_COMPOUND_ASSIGN); }
            "::"                    { FOUND(TOKEN_SCOPE); }
            "##"                    { FOUND(TOKEN_PASTE); }
            "..."                   { FOUND(TOKEN_ELLIPSIS); }
            [-+*/%&|^~!<>=?:;,.#(){}[\]]
                                    { FOUND(cursor[-1]); }

            [\x00]                  { return cursor > limit ? found(lexeme, limit, TOKEN_END)
                                                            : found(lexeme, cursor, TOKEN_STRAY); }
            [\xc2-\xf4] [\x80-\xbf]{1,3}
                                    { FOUND(TOKEN_STRAY); }
            *                       { FOUND(TOKEN_STRAY); }
        */
    }
}

const char *scan_block_comment(const char *cursor, const char *limit)
{
    while ((cursor = memchr(cursor, '*', (size_t)(limit - cursor)))) {
        cursor++;
        /* Lines are spliced before comments are found, so splices may part the star from the slash. */
        while (cursor[0] == '\\' && (cursor[1] == '\n' || cursor[1] == '\r'))
            cursor += cursor[1] == '\r' && cursor[2] == '\n' ? 3 : 2;
        if (*cursor == '/')
            return cursor + 1;
    }
    return NULL;
}

const char *scan_to_line_end(const char *cursor, const char *limit)
{
    for (;; cursor++) {
        cursor += strcspn(cursor, "\r\n");
        if (*cursor || cursor == limit)
            return cursor;
    }
}

const char *scan_past_line_end(const char *cursor)
{
    return cursor + (cursor[0] == '\r' && cursor[1] == '\n' ? 2 : 1);
}

/* The end of a comment that a splice may continue. */
static const char *past_line_comment(const char *cursor, const char *limit)
{
    while ((cursor = scan_to_line_end(cursor, limit)) != limit && cursor[-1] == '\\')
        cursor = scan_past_line_end(cursor);
    return cursor;
}

static const char *past_block_comment(const char *cursor, const char *limit)
{
    cursor = scan_block_comment(cursor, limit);
    return cursor ? cursor : limit;
}

const char *scan_past_blanks(const char *cursor, const char *limit, bool crosses_lines)
{
    const char *marker = NULL;
    for (;;) {
        const char *start = cursor;
        /*!re2c
            space+ | loose_splice
                            { continue; }
            newline         { if (!crosses_lines) return start; continue; }
            "//"            { cursor = past_line_comment(cursor, limit); continue; }
            "/*"            { cursor = past_block_comment(cursor, limit); continue; }
            *               { return start; }
        */
    }
}

const char *scan_to_directive(const char *cursor, const char *limit)
{
    const char *marker = NULL;
    for (;;) {
        cursor += strcspn(cursor, "\r\n/\\\"");
        /*!re2c
            newline             { cursor = scan_past_blanks(cursor, limit, true);
                                  if (*cursor == '#') return cursor;
                                  continue; }
            "//"                { cursor = past_line_comment(cursor, limit); continue; }
            "/*"                { cursor = past_block_comment(cursor, limit); continue; }
            splice | string_start ["]?
                                { continue; }
            [\x00]              { if (cursor > limit) return limit; continue; }
            *                   { continue; }
        */
    }
}
