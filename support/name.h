/* Interned identifiers: equal names are equal pointers. A name points at its macro, keyword class and innermost
   declaration, so the scanner's lookup is the only one. */
#ifndef SHC_SUPPORT_NAME_H
#define SHC_SUPPORT_NAME_H

#include "support/arena.h"

/* Nearly all names are shorter than this, and are hashed and compared as two words, with no branch on their length. */
enum { NAME_HEAD = 16 };

typedef struct Name {
    struct Macro *macro;     /* the preprocessor's */
    struct Binding *binding; /* sema's innermost declaration */
    uint16_t word;           /* the parser's cached keyword class; 0 until it has looked */
    uint16_t role;           /* the parser's: whether the name now stands for a type, a template or a value */
    uint32_t hash;
    uint32_t length;
    char text[]; /* ends in a zero, and is padded with zeros to NAME_HEAD bytes */
} Name;

typedef struct NameTable {
    Name **slots;
    uint32_t count;
    uint32_t capacity;
} NameTable;

Name *name_intern(Context *context, const char *text, size_t length);
/* The same, and faster, for text that may be read as far as `limit`. */
Name *name_intern_within(Context *context, const char *text, size_t length, const char *limit);
Name *name_of(Context *context, const char *string);
Name *name_join(Context *context, const Name *first, const char *separator, const Name *second);
Name *name_format(Context *context, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool name_is(const Name *name, const char *string)
{
    return name && name->text[0] == string[0] && strcmp(name->text, string) == 0;
}

/* Clears every name's macro, binding and keyword class, before the next translation unit. */
void names_forget_meanings(Context *context);

#endif
