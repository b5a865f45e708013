/* libshc for editors: the errors of a source that is being typed, what each name in it means, and what could stand at
   a cursor. It runs the compiler's own front end with the options of a build, and makes no module.

   Everything here belongs to the result, and shc.h's rules for structs hold. */
#ifndef SHC_INDEX_H
#define SHC_INDEX_H

#include "shc.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shc_query_kind {
    SHC_QUERY_DIAGNOSTICS, /* the errors and warnings of compiling and linking, and no more */
    SHC_QUERY_INDEX,       /* those, and the symbols, occurrences and inactive regions */
    /* These three give only shc_result_candidates. The text around the cursor need not be complete. */
    SHC_QUERY_COMPLETION, /* all that could stand where the word at the cursor does; a function once for all overloads
                           */
    SHC_QUERY_NAME,       /* what the word at the cursor names, with each overload */
    SHC_QUERY_CALL        /* the same for the callee of the innermost call that is open at the cursor */
} shc_query_kind;

/* What one query has learned for the next about the same file: which functions of the headers before it are sound, and
   never called. While their text and the options stay the same, their bodies are not read again. The diagnostics are
   the same, but an index lacks what is in those bodies. One thread at a time may use a memo. */
typedef struct shc_memo shc_memo;

/* NULL if memory runs out. */
SHC_API shc_memo *shc_memo_new(void);
SHC_API void shc_memo_free(shc_memo *memo);

/* This struct will not grow. */
typedef struct shc_query {
    shc_query_kind kind;
    bool is_fragment; /* the source is not a whole shader, so it needs no entry point and is not linked */
    const char *file; /* that is being edited, as shc_result_dependency spells it; NULL for the source itself */
    size_t offset;    /* of the cursor in it, in bytes */
    shc_memo *memo;   /* or NULL */
} shc_query;

/* As shc_session_compile, but for the query. The session may be NULL. */
SHC_API shc_result *shc_analyze(shc_session *session, const shc_options *options, const shc_source *source,
                                const shc_query *query);

/* Bytes of a file, whatever #line says. This struct will not grow. */
typedef struct shc_range {
    const char *file; /* as shc_result_dependency spells it; NULL for what is in no file */
    uint32_t start;
    uint32_t end;
} shc_range;

typedef enum shc_symbol_kind {
    SHC_SYMBOL_VARIABLE,
    SHC_SYMBOL_CONSTANT,
    SHC_SYMBOL_PARAMETER,
    SHC_SYMBOL_FIELD,
    SHC_SYMBOL_ENUMERATOR,
    SHC_SYMBOL_FUNCTION,
    SHC_SYMBOL_METHOD,
    SHC_SYMBOL_STRUCT,
    SHC_SYMBOL_BLOCK, /* a GLSL interface block, a cbuffer or a tbuffer */
    SHC_SYMBOL_ENUM,
    SHC_SYMBOL_TYPE, /* an alias, or a built-in type */
    SHC_SYMBOL_TYPE_PARAMETER,
    SHC_SYMBOL_NAMESPACE,
    SHC_SYMBOL_MACRO,
    SHC_SYMBOL_FILE,
    SHC_SYMBOL_KEYWORD, /* also a layout qualifier, a semantic, an attribute, a directive or an extension */
    SHC_SYMBOL_SWIZZLE
} shc_symbol_kind;

/* One declaration, or one built-in. */
typedef struct shc_symbol {
    shc_symbol_kind kind;
    const char *name;                    /* unqualified; empty for an unnamed struct, enum or namespace */
    const struct shc_symbol *parent;     /* the declaration that it stands in, or NULL */
    const struct shc_symbol *first;      /* the first declaration of the same thing, often itself */
    const struct shc_symbol *definition; /* the one that has the body, or else `first` */
    shc_range name_range;                /* where the name is spelled, which may be in a macro's body */
    shc_range extent;                    /* the whole declaration, or the macro call that made it */
    bool is_local;                       /* to a function or a template */
    bool is_builtin;                     /* the language's or the command line's; it may have no ranges */
} shc_symbol;

/* A place where a symbol's name is spelled. In a macro or a template, one place may name several symbols. */
typedef struct shc_occurrence {
    shc_range range;
    const shc_symbol *symbol; /* a first declaration */
    bool is_declaration;
    bool is_pasted; /* ## made the name, and the range is that of the macro's name */
} shc_occurrence;

/* Each gives NULL for an index past the last. */

/* The declarations of all files, macros last. A parent comes before what stands in it. */
SHC_API const shc_symbol *shc_result_symbol(const shc_result *result, size_t index);
/* Those of one file are adjacent, and in order. */
SHC_API const shc_occurrence *shc_result_occurrence(const shc_result *result, size_t index);
/* Whole lines that #if left out. A file that is included twice has those of its first reading. */
SHC_API const shc_range *shc_result_inactive_region(const shc_result *result, size_t index);

/* Where the pipeline or a buffer holds something. A number that does not apply is SHC_UNSET. */
typedef struct shc_placement {
    const struct shc_placement *next; /* a struct that is laid out in several ways has one for each */
    const char *block;                /* the first buffer that holds it so, or NULL */
    uint32_t set;
    uint32_t binding;
    uint32_t location;
    uint32_t constant_id;
    uint32_t offset; /* within its own struct or block */
    uint32_t size;   /* in bytes, with no elements in a run-time array */
    uint32_t stride; /* of an array, or of the run-time array that ends a buffer */
} shc_placement;

/* Each field may be NULL. */
typedef struct shc_description {
    const char *declaration; /* as it was written, on one line, without comments or bodies */
    const char *comment;     /* the one after it on its line, or else the one above it, without its delimiters */
    const char *value;       /* of a constant scalar or vector */
    const shc_placement *placement;
} shc_description;

/* Worked out when asked for, so two threads must not ask one result at once. NULL if memory runs out. */
SHC_API const shc_description *shc_result_describe(shc_result *result, const shc_symbol *symbol);

typedef struct shc_candidates {
    const shc_symbol *const *symbols; /* innermost scope first, built-ins last */
    size_t count;
    shc_range word;    /* what a candidate would replace; it is empty where nothing has been typed */
    bool is_path;      /* the word is the path in an #include, and there are no symbols */
    uint32_t argument; /* for SHC_QUERY_CALL, which one the cursor is in, from 0 */
} shc_candidates;

/* NULL if no name can stand at the cursor, as in a comment. */
SHC_API const shc_candidates *shc_result_candidates(const shc_result *result);

#ifdef __cplusplus
}
#endif

#endif
