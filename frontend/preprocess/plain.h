/* The fast way through the text. Nearly all tokens are plain: nothing about them, or about the gap before them, depends
   on the language or needs a message. The reader deals with the rest: directives, splices and the end of the file. */
#ifndef SHC_FRONTEND_PREPROCESS_PLAIN_H
#define SHC_FRONTEND_PREPROCESS_PLAIN_H

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

enum {
    CHARACTER_BLANK = GAP_SPACE,
    CHARACTER_LINE_END = GAP_SPACE | GAP_BREAK | GAP_NEWLINE,
    CHARACTER_LETTER = 8,
    CHARACTER_DIGIT = 16,
    CHARACTER_PUNCTUATOR = 32,
    CHARACTER_JOINS = 64, /* two such in a row may be one token, or start a comment */
};
extern const uint8_t character_classes[256];

static inline uint8_t class_at(const char *cursor)
{
    return character_classes[(uint8_t)*cursor];
}

/* Where SSE2 can look at a whole name at once, its length costs no mispredicted branch. */
static inline const char *past_name(const char *cursor, const char *limit)
{
#ifdef __SSE2__
    if (limit - cursor >= (ptrdiff_t)sizeof(__m128i)) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)cursor), lower = _mm_or_si128(bytes, _mm_set1_epi8('a' - 'A'));
        __m128i letters =
            _mm_and_si128(_mm_cmpgt_epi8(lower, _mm_set1_epi8('a' - 1)), _mm_cmplt_epi8(lower, _mm_set1_epi8('z' + 1)));
        __m128i digits =
            _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8('0' - 1)), _mm_cmplt_epi8(bytes, _mm_set1_epi8('9' + 1)));
        __m128i parts = _mm_or_si128(_mm_or_si128(letters, digits), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
        cursor += __builtin_ctz(~(unsigned)_mm_movemask_epi8(parts));
    }
#else
    (void)limit;
#endif
    while (class_at(cursor) & (CHARACTER_LETTER | CHARACTER_DIGIT))
        cursor++;
    return cursor;
}

/* The same as scan_plain for the commonest of all: a name, or a punctuator of one character, with no comment before it.
   Returns false for anything else. */
static inline bool scan_common(const char *cursor, const char *limit, bool crosses_lines, PlainToken *token)
{
    uint8_t gap = *cursor == ' ', class_;
    const char *start = cursor + gap;
    for (; (class_ = class_at(start)) & CHARACTER_BLANK; start++)
        gap |= class_;
    const char *end = start + 1;
    if (class_ & CHARACTER_LETTER) {
        end = past_name(start, limit);
        token->kind = TOKEN_NAME;
    } else if ((class_ & CHARACTER_PUNCTUATOR) && !(class_ & class_at(end) & CHARACTER_JOINS)) {
        token->kind = (uint8_t)*start;
    } else {
        return false;
    }
    token->gap = gap;
    token->lexeme = (Lexeme){start, end};
    return *end != '\\' && end - start <= LIMIT_TOKEN_LENGTH && (crosses_lines || !(gap & GAP_NEWLINE));
}

#endif
