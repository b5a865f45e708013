/* Preprocessing tokens, and the scanner that finds them. The scanner keeps no state and knows neither language. */
#ifndef SHC_FRONTEND_PREPROCESS_TOKEN_H
#define SHC_FRONTEND_PREPROCESS_TOKEN_H

#include "support/source.h"

/* A punctuator of one character is that character. */
typedef enum TokenKind {
    TOKEN_END, /* of the input, of a directive's line, or of a macro's argument */
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_UNCLOSED_STRING,
    TOKEN_STRAY, /* a character that starts no token */
    TOKEN_PASTE,
    TOKEN_ELLIPSIS,
    TOKEN_PARAMETER, /* in a macro's body */
#define PUNCTUATOR(id) TOKEN_##id,
#include "frontend/preprocess/punctuators.def"
#undef PUNCTUATOR
    /* These never leave the reader. */
    TOKEN_NEWLINE = 128,
    TOKEN_SPLICE, /* a backslash that ends its line */
    TOKEN_LINE_COMMENT,
    TOKEN_BLOCK_COMMENT,
} TokenKind;

_Static_assert(TOKEN_SCOPE < ' ' && '~' < TOKEN_NEWLINE,
               "the named kinds lie below the characters, and those that never leave the reader above them");

/* A token's flags. */
enum {
    AFTER_SPACE = 1,
    FROM_MACRO = 2,
    NEVER_EXPANDS = 4, /* a macro's name that was met within that macro's own expansion */
    IN_ARGUMENT = 8,   /* it was written in a file as part of an argument, and keeps that location */
};

typedef struct Token {
    uint8_t kind; /* TokenKind */
    uint8_t flags;
    uint16_t length;
    Location at;
    union {
        Name *name;
        const char *text; /* of any other token; not terminated */
        uint32_t parameter;
    };
} Token;

typedef VECTOR(Token) Tokens;

static inline const char *token_text(const Token *token)
{
    return token->kind == TOKEN_NAME ? token->name->text : token->text;
}

static inline bool token_is(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && token->name->text[0] == word[0] && name_is(token->name, word);
}

static inline bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

/* The source text of a token. */
typedef struct Lexeme {
    const char *start;
    const char *end;
} Lexeme;

static inline bool lexeme_spells(Lexeme lexeme, const char *word)
{
    size_t length = strlen(word);
    return (size_t)(lexeme.end - lexeme.start) == length && memcmp(lexeme.start, word, length) == 0;
}

static inline size_t byte_order_mark_length(const char *text)
{
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* Every text ends in a zero byte at `limit`. */

/* The token after any spaces. Of a comment it takes only the two opening characters. */
TokenKind scan_token(const char *cursor, const char *limit, Lexeme *lexeme);
/* Just past the end of a block comment, or NULL if it has none. */
const char *scan_block_comment(const char *cursor, const char *limit);
/* The next line end, or the limit. */
const char *scan_to_line_end(const char *cursor, const char *limit);
/* Just past the line end that the cursor is at. */
const char *scan_past_line_end(const char *cursor);
/* The start of the next token, past spaces, comments and, if `crosses_lines`, line ends. */
const char *scan_past_blanks(const char *cursor, const char *limit, bool crosses_lines);
/* The next # that begins a line after the cursor's, or the limit. Makes no tokens. */
const char *scan_to_directive(const char *cursor, const char *limit);

#endif
