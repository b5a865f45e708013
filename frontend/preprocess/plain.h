/* The fast way through the text. Nearly all tokens are plain: nothing about them, or about the gap before them, depends
   on the language or needs a message. The reader deals with the rest: directives, splices and the end of the file. */
#ifndef SHC_FRONTEND_PREPROCESS_PLAIN_H
#define SHC_FRONTEND_PREPROCESS_PLAIN_H

#include "frontend/preprocess/token.h"
#include "support/limits.h"

/* What lies between two tokens. */
enum {
    GAP_SPACE = AFTER_SPACE, /* anything at all */
    GAP_BREAK = 2,           /* a line end, perhaps within a block comment */
    GAP_NEWLINE = 4,         /* a line end outside comments */
};

typedef struct PlainToken {
    Lexeme lexeme;
    uint8_t kind; /* TokenKind; TOKEN_END if what follows the gap is not plain */
    uint8_t gap;
} PlainToken;

/* Passes spaces, comments and, if `crosses_lines`, line ends, and takes the token after them if it is plain. */
void scan_plain(const char *cursor, const char *limit, bool crosses_lines, PlainToken *token);

enum { CHARACTER_LETTER = 1, CHARACTER_DIGIT = 2, CHARACTER_ALONE = 4 };
extern const uint8_t character_classes[256];

/* The same for the commonest of all: a name, or a punctuator that starts no longer one, after at most one space.
   Returns false for anything else. */
static inline bool scan_common(const char *cursor, PlainToken *token)
{
    token->gap = *cursor == ' ';
    const char *start = cursor + token->gap, *end = start + 1;
    uint8_t class_ = character_classes[(uint8_t)*start];
    if (class_ & CHARACTER_LETTER) {
        while (character_classes[(uint8_t)*end] & (CHARACTER_LETTER | CHARACTER_DIGIT))
            end++;
        token->kind = TOKEN_NAME;
    } else if (class_ & CHARACTER_ALONE) {
        token->kind = (uint8_t)*start;
    } else {
        return false;
    }
    token->lexeme = (Lexeme){start, end};
    return *end != '\\' && end - start <= LIMIT_TOKEN_LENGTH;
}

#endif
