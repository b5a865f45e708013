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

/* Searches rows of `size` bytes that start with their text, padded with zeros to eight bytes or more. */
const void *keyword_find(const void *rows, size_t count, size_t size, const char *text);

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

Word glsl_word(Arena *arena, const char *text);
Word hlsl_word(Arena *arena, const char *text);

#endif
