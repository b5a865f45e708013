/* The front end's face to the driver: source text in, syntax or preprocessed text out. */
#ifndef SHC_FRONTEND_FRONTEND_H
#define SHC_FRONTEND_FRONTEND_H

#include "ast/dialect.h"
#include "ast/settings.h"
#include "ast/syntax.h"
#include "ast/vocabulary.h"
#include "support/context.h"

typedef struct Includer {
    /* The file that `#include "name"`, or `<name>` if `is_system`, means within `from`; NULL if there is none. The
       same path gives the same pointer each time. */
    SourceFile *(*find)(void *state, const char *name, bool is_system, const SourceFile *from, uint32_t depth);
    void *state;
    const char *const *reason; /* where `find` leaves why it found nothing, or NULL if it does not know */
} Includer;

typedef struct Preprocessor Preprocessor;

/* Scans a text ahead of time, for SourceFile.scanned. The result has `*bytes` from malloc; NULL if memory runs out. */
struct ScannedFile *frontend_scan(const char *text, size_t length, size_t *bytes);

/* Needs no preprocessor, and so no language. */
bool frontend_has_version(const SourceFile *source);
/* The stage that glslc's `#pragma shader_stage(vertex)` names, or STAGE_COUNT. It preprocesses up to the first token of
   code, or with `reads_all` until it finds one, and leaves no trace. */
Stage frontend_stage_pragma(Context *context, const Settings *settings, Includer includer, SourceFile *source,
                            bool reads_all);

/* Settles the dialect's version and profile; its stage is already set. */
Preprocessor *preprocessor_new(Context *context, const Settings *settings, Includer includer, SourceFile *source,
                               Dialect *dialect);
/* Reads the whole unit, and prints it as -E does. */
void preprocessor_print(Preprocessor *preprocessor, Text *out);

/* Each reads the whole unit. After a syntax error, the sink still gets whatever could be parsed. */
void parse_glsl(Preprocessor *preprocessor, DeclSink sink);
void parse_hlsl(Preprocessor *preprocessor, DeclSink sink);

/* For an editor: the keywords and type names of the dialect, as of the text that was read last. */
void glsl_list_keywords(const Preprocessor *preprocessor, Vocabulary *vocabulary);
void hlsl_list_keywords(const Preprocessor *preprocessor, Vocabulary *vocabulary);

#endif
