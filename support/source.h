/* Source files, and the map from a Location back to its file, line and column. */
#ifndef SHC_SUPPORT_SOURCE_H
#define SHC_SUPPORT_SOURCE_H

#include "support/name.h"
#include "support/vector.h"

/* An offset into the text in the order that the preprocessor read it, includes and all. A token from a macro's body has
   the location of the outermost invocation: that of its name or, as in glslang, of its closing parenthesis if that is
   on a later line. A token from an argument keeps its own. */
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

typedef struct SourceFile {
    const char *name; /* as messages spell it */
    const char *text; /* followed by a zero byte */
    uint32_t length;
    Words line_starts;                 /* filled on first need */
    const struct SourceFile *alias;    /* the same file, if another path led to it earlier */
    const struct ScannedFile *scanned; /* its tokens, if a session has kept them */
} SourceFile;

static inline const SourceFile *source_identity(const SourceFile *file)
{
    return file->alias ? file->alias : file;
}

/* A location decoded into its file, line and column, after any #line. */
typedef struct Place {
    const SourceFile *file; /* NULL for NO_LOCATION */
    const char *name;       /* the file's name, or the name or number that #line gave it */
    int32_t string_number;  /* GLSL's source string number, which the tree dump prints */
    int32_t line;
    uint32_t column; /* in bytes, from 1 */
    uint32_t offset; /* into file->text */
    Location included_at;
} Place;

/* One macro expansion, kept for the "in expansion of" notes. */
typedef struct Expansion {
    Location at;
    Location defined_at;
    const Name *macro;
    uint32_t depth; /* greater than that of the enclosing expansion */
} Expansion;

/* An invocation in a file's own text, from the macro's name to the closing parenthesis. */
typedef struct MacroCall {
    Location first;
    Location last;
    Location at; /* what the tokens of its body have */
} MacroCall;

/* A stretch of one file that was read with no #include or #line between. */
typedef struct SourceSegment {
    Location start;
    uint32_t offset; /* of `start` in the file's text */
    SourceFile *file;
    const char *name;
    int32_t string_number;
    int32_t line_shift; /* what #line adds to the file's own line numbers */
    Location included_at;
} SourceSegment;

typedef struct SourceMap {
    VECTOR(SourceFile *) files; /* in the order in which they were first read */
    VECTOR(SourceSegment) segments;
    VECTOR(Expansion) expansions;  /* by location; an enclosing one comes before those nested in it */
    VECTOR(MacroCall) macro_calls; /* by location */
} SourceMap;

/* Copies the name and the text. */
SourceFile *source_add_file(Context *context, const char *name, const char *text, size_t length);
/* The same for a text that ends in a zero and outlasts the compile, which is not copied. */
SourceFile *source_adopt_file(Context *context, const char *name, const char *text, size_t length);
/* The physical line, from 1, that an offset lies in: #line is ignored. */
uint32_t source_line_of(Context *context, SourceFile *file, uint32_t offset);
/* Where the text is. */
Place source_exact_place(Context *context, Location at);
/* Where glslang has it, as the tree, the module and __LINE__ show: a macro's arguments are where its body is. */
Place source_place(Context *context, Location at);
/* The invocation that the location lies in, or NULL. */
const MacroCall *source_macro_call(const Context *context, Location at);
enum { MOST_EXPANSIONS_KEPT = 32 }; /* at one location */
/* The macro backtrace of a token at the location, innermost first; returns its length. Tokens do not record which
   macro made them, so the innermost is taken to be the first whose body contains the token, or else the last before
   the expansions fork. */
uint32_t source_macro_chain(Context *context, Location at, const char *token,
                            const Expansion *chain[MOST_EXPANSIONS_KEPT]);

#endif
