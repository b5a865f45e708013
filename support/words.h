/* Splitting a command line into words, and joining words into one. */
#ifndef SHC_SUPPORT_WORDS_H
#define SHC_SUPPORT_WORDS_H

#include "support/text.h"
#include "support/vector.h"

typedef VECTOR(const char *) WordList;

typedef enum Quoting {
    QUOTING_POSIX,   /* 'a b', "a \"b\"" and a\ b, as in a shell, which would also expand what this leaves alone */
    QUOTING_WINDOWS, /* "a b"; a backslash is itself, unless a run of them ends at a quote */
} Quoting;

/* Appends the words of the text, which may have several lines. A word that starts with # makes the rest of its line a
   comment. Returns false if a quote is not closed. */
bool words_split(Arena *arena, WordList *words, const char *text, Quoting quoting);
/* Adds a word to a command line, quoted so that QUOTING_WINDOWS reads it back. */
void words_append(Text *line, const char *word);

#endif
