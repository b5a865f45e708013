/* What a word means to a parser. It is looked up once, and remembered on its Name. */
#ifndef SHC_FRONTEND_WORD_H
#define SHC_FRONTEND_WORD_H

#include "ast/hlsl_word.h"
#include "ast/syntax.h"

/* A row of a keyword table. The tables are in strcmp order. */
typedef struct Keyword {
    char text[40];
    uint16_t token; /* the grammar's, or one that its lexer deals with */
    uint8_t gate;   /* GLSL: Gate */
    uint16_t value; /* a QualifierWord, an Operation or the like */
} Keyword;

typedef struct Word {
    uint16_t token; /* 0 for an ordinary name */
    uint8_t gate;
    uint16_t value;
    union {
        const Type *type;
        const HlslWord *hlsl;
    };
} Word;

/* The first eight bytes, as a number that orders as the text does. */
static inline uint64_t leading_bytes(const void *padded)
{
    const unsigned char *text = padded;
    return (uint64_t)text[0] << 56 | (uint64_t)text[1] << 48 | (uint64_t)text[2] << 40 | (uint64_t)text[3] << 32 |
           (uint64_t)text[4] << 24 | (uint64_t)text[5] << 16 | (uint64_t)text[6] << 8 | text[7];
}

/* Searches rows of `size` bytes that start with their text. That and the word are padded with zeros to eight bytes or
   more. Each step compares those with three rows at once, and has no branch to mispredict. */
static inline const void *keyword_find(const void *rows, size_t count, size_t size, const char *word)
{
    uint64_t key = leading_bytes(word);
    const char *row = rows, *end = row + count * size;
    for (; count > 3; count -= count / 4 * 3) {
        size_t quarter = count / 4 * size;
        row +=
            quarter * ((leading_bytes(row + quarter - size) < key) + (leading_bytes(row + 2 * quarter - size) < key) +
                       (leading_bytes(row + 3 * quarter - size) < key));
    }
    for (; count > 1; count--)
        row += leading_bytes(row) < key ? size : 0;
    for (; row < end && leading_bytes(row) == key; row += size)
        if (!(key & 0xff) || strcmp(row, word) == 0)
            return row;
    return NULL;
}

/* Whether it starts with one of those small letters. The loop folds to a constant. */
static inline bool starts_with_any(const char *text, const char *letters)
{
    uint32_t set = 0, index = (uint32_t)(text[0] - 'a');
    UNROLLED for (; *letters; letters++) set |= 1U << (*letters - 'a');
    return index < 26 && (set >> index & 1);
}

/* Moves the cursor past the prefix, if that is there. */
static inline bool take_prefix(const char **cursor, const char *prefix)
{
    const char *text = *cursor;
    for (; *prefix; prefix++, text++)
        if (*text != *prefix)
            return false;
    *cursor = text;
    return true;
}

/* The text is padded as a Name's is. */
Word glsl_word(Arena *arena, const char *text);
Word hlsl_word(Arena *arena, const char *text);

#endif
