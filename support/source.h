/* Source files, and the map from a Location back to its file, line and column. */
#ifndef SHC_SUPPORT_SOURCE_H
#define SHC_SUPPORT_SOURCE_H

#include "support/name.h"
#include "support/vector.h"

/* A position in the text as the preprocessor read it, includes and all, so a later token has a greater or equal one.
   A token that came out of a macro has the location of the outermost invocation. */
typedef uint32_t Location;
enum { NO_LOCATION = 0 };

typedef struct SourceFile {
    const char *name; /* as messages spell it */
    const char *text; /* followed by a zero byte */
    uint32_t length;
    Words line_starts; /* filled on first need */
} SourceFile;

/* What a location means, after any #line. */
typedef struct Place {
    const SourceFile *file; /* NULL for NO_LOCATION */
    const char *name;       /* the file's name, or the name or number that #line gave it */
    int32_t string_number;  /* GLSL's source string number, which the tree dump prints */
    int32_t line;
    uint32_t column; /* in bytes, from 1 */
    uint32_t offset; /* into file->text */
    Location included_at;
} Place;

/* One macro that was being expanded at a location. */
typedef struct Expansion {
    Location at;
    Location defined_at;
    const Name *macro;
} Expansion;

typedef struct SourceSegment SourceSegment;

typedef struct SourceMap {
    VECTOR(SourceFile *) files; /* in the order in which they were first read */
    VECTOR(SourceSegment) segments;
    VECTOR(Expansion) expansions; /* by location, outermost first */
} SourceMap;

/* Copies the name and the text. */
SourceFile *source_add_file(Context *context, const char *name, const char *text, size_t length);
Place source_place(Context *context, Location at);
/* The run of context->sources.expansions at a location; returns its length. */
uint32_t source_expansions_at(const Context *context, Location at, const Expansion **first);

#endif
