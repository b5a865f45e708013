/* What the text before a cursor says about the word there, and a version of the text that parses although the
   statement is half typed. `f(light.| + ` becomes `f(light.shc_cursor_);`. */
#ifndef SHC_DRIVER_INDEX_CURSOR_H
#define SHC_DRIVER_INDEX_CURSOR_H

#include "ast/vocabulary.h"

/* The name that takes the place of the word. */
#define CURSOR_NAME "shc_cursor_"

typedef enum CursorKind {
    CURSOR_NOWHERE, /* in a comment, a string or a number */
    CURSOR_IN_CODE, /* see `place` */
    CURSOR_AT_DIRECTIVE,
    CURSOR_AT_MACRO,
    CURSOR_AT_EXTENSION,
    CURSOR_AT_BEHAVIOR, /* #extension NAME : | */
    CURSOR_AT_PATH,
} CursorKind;

typedef struct Cursor {
    CursorKind kind;
    WordPlace place;
    uint32_t start; /* of the word, in the original text */
    uint32_t end;
    const char *word;
    const char *typed;     /* the part of it before the cursor */
    const char *qualifier; /* "a::b::" of a::b<int>::c; or NULL */
    uint32_t argument;
    uint32_t inserted; /* how many bytes the new text has gained, at `start` */
} Cursor;

/* Changes the file's text. With `finds_callee`, the word is the name of the innermost call that is open there. */
Cursor cursor_prepare(Arena *arena, SourceFile *file, size_t offset, bool is_hlsl, bool finds_callee);
/* Where an offset into the new text was in the original. */
uint32_t cursor_original_offset(const Cursor *cursor, uint32_t offset);
size_t cursor_word_length(const char *text);

#endif
