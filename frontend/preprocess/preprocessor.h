/* The preprocessor's state, and what its parts ask of one another. The reader turns files into tokens and runs the
   directives between them; the expander replaces macros in what the reader gives it. */
#ifndef SHC_FRONTEND_PREPROCESS_PREPROCESSOR_H
#define SHC_FRONTEND_PREPROCESS_PREPROCESSOR_H

#include "frontend/frontend.h"
#include "frontend/preprocess/scanned.h"

typedef enum MacroKind {
    MACRO_UNDEFINED, /* by #undef, or a GL_ name that turned out not to be predefined */
    MACRO_OBJECT,    /* #define PI 3.14 */
    MACRO_FUNCTION,  /* #define TWICE(x) 2 * x */
    MACRO_LINE,      /* __LINE__ */
    MACRO_FILE,      /* __FILE__ */
    MACRO_COUNTER,   /* __COUNTER__ */
    MACRO_PARAMETER, /* no macro: see StandIn */
} MacroKind;

typedef struct MacroParameter {
    Name *name;
    bool is_used;
} MacroParameter;

typedef struct Macro {
    uint8_t kind; /* MacroKind */
    bool variadic;
    bool has_pastes;
    uint8_t operator_; /* for __has_include and its kin, which have no body: its number in operators.c, from 1 */
    bool expanding;    /* its replacement is being rescanned, so its name does not expand again */
    Location at;       /* of its #define; NO_LOCATION if it is predefined */
    uint32_t parameter_count;
    uint32_t length;
    MacroParameter *parameters;
    const Token *body;
} Macro;

/* While `#define F(a, b) a + b` is read, the names a and b are bound to these, so that finding a parameter in the body
   takes no search. The parameter's index is in macro.parameter_count. */
typedef struct StandIn {
    Macro macro;
    Macro *hidden; /* what the name meant before */
} StandIn;

typedef struct OpenFile {
    const char *cursor;
    const char *limit;
    const char *first_token; /* where an include guard or #version has to stand */
    Location base;           /* the location that the text's first byte would have, modulo 2^32 */
    SourceSegment segment;
    const ScannedToken *scanned; /* the next that may be of use; NULL if the file has none */
    Name **names;                /* by their numbers there, each once it has been read */
} OpenFile;

/* Tokens that are being rescanned: a macro's replacement list or, with no macro, an argument that is being expanded
   before its substitution. */
typedef struct Replay {
    const Token *next;
    const Token *end;
    Macro *macro;
    Tokens buffer; /* holds the tokens, unless they are the macro's own */
} Replay;

/* An #if, #ifdef or #ifndef whose #endif has not been read. */
typedef struct Conditional {
    Location at;
    bool taken; /* one of its groups has been chosen */
    bool has_else;
    Name *guard; /* X, if `#ifndef X` is the first thing in `file`: it may be an include guard */
    const SourceFile *file;
} Conditional;

/* What `#pragma push_macro("X")` has put aside. */
typedef struct PushedMacro {
    Name *name;
    Macro *macro;
} PushedMacro;

/* `#include "name"` or `#include <name>`. */
typedef struct Header {
    const char *name;
    bool is_system;
} Header;

typedef struct Printer Printer;

struct Preprocessor {
    Context *context;
    const Settings *settings;
    Dialect *dialect;
    bool is_hlsl;
    Printer *printer; /* with -E */

    OpenFile file;
    VECTOR(OpenFile) outer_files;
    Location line_break; /* the latest one that was read */
    bool at_line_start;
    bool in_directive; /* the end of the line reads as TOKEN_END */

    Includer includer;
    uint32_t include_count;
    Map guards;        /* from a SourceFile to the Name whose definition makes it empty */
    Map once;          /* the SourceFiles with #pragma once */
    Map scanned_names; /* from a ScannedFile to OpenFile.names */
    VECTOR(Conditional) conditionals;

    VECTOR(Replay) replays;
    VECTOR(Tokens) spare_buffers;
    Words argument_ends;   /* a stack: where each argument ends, for each invocation in progress */
    Location invoked_at;   /* of the outermost invocation; each replayed token takes it */
    uint8_t pending_flags; /* the AFTER_SPACE of a macro's name, for the first token that replaces it */
    uint32_t argument_depth;
    uint32_t expanded_tokens;
    uint32_t counter; /* the next value of __COUNTER__ */

    Tokens line;               /* of the directive that is being read */
    VECTOR(StandIn) stand_ins; /* for the parameters of the macro that is being defined */

    VECTOR(PushedMacro) pushed_macros;
    VECTOR(WarningPolicy) pushed_policies;
    Stage named_stage; /* by the first #pragma shader_stage; STAGE_COUNT before it */
};

/* reader.c */

static inline Location reader_location(const Preprocessor *preprocessor, const char *position)
{
    const OpenFile *file = &preprocessor->file;
    assert(position >= file->segment.file->text && position <= file->limit);
    return file->base + (uint32_t)(position - file->segment.file->text);
}

/* Pushes `file` on the include stack. Reading returns to the present file when it ends. */
void reader_enter(Preprocessor *preprocessor, SourceFile *file, Location included_at);
/* After #line: adds file.segment to the source map, so that its name and line numbers hold from the cursor on. */
void reader_start_segment(Preprocessor *preprocessor);
/* The next token of the files, with no macro replaced. */
void reader_next(Preprocessor *preprocessor, Token *token);
/* Makes a token of a lexeme. Only a name is copied: any other text must last for the compile. */
void reader_make_token(Preprocessor *preprocessor, Token *token, TokenKind kind, Lexeme lexeme);
/* For messages. */
const char *token_spelling(Preprocessor *preprocessor, const Token *token);
/* Reports a token that belongs to neither language, such as a curly quote. */
void report_stray_token(Preprocessor *preprocessor, const Token *token);

/* expander.c */

/* The next token, with macros replaced. */
void preprocessor_next(Preprocessor *preprocessor, Token *token);
void preprocessor_next_unexpanded(Preprocessor *preprocessor, Token *token);
/* The tokens with their macros replaced, and a TOKEN_END after the last. */
Tokens expand_tokens(Preprocessor *preprocessor, const Token *tokens, uint32_t count);
/* Appends text as it would stand within a string literal. */
void append_escaped(Text *text, const char *bytes, size_t length);

/* macro.c */

void macros_predefine(Preprocessor *preprocessor);
Macro *macro_predefined_lazily(Preprocessor *preprocessor, Name *name);
void directive_define(Preprocessor *preprocessor, Location at);
void directive_undef(Preprocessor *preprocessor, Location at);

/* The hundreds of GL_ macros are defined only when a shader spells one. */
static inline bool macro_may_be_predefined(const Name *name)
{
    return name->text[0] == 'G' && name->text[1] == 'L';
}

/* NULL if the name is not a macro's. */
static inline Macro *macro_of(Preprocessor *preprocessor, Name *name)
{
    Macro *macro = name->macro;
    if (!macro && macro_may_be_predefined(name))
        macro = macro_predefined_lazily(preprocessor, name);
    return macro && macro->kind != MACRO_UNDEFINED ? macro : NULL;
}

/* operators.c: what looks like a function-like macro, but is built in. */

enum { OPERATOR_PRAGMA = 1 };

void operators_predefine(Preprocessor *preprocessor);
/* Appends what the invocation gives. */
void operator_apply(Preprocessor *preprocessor, const Macro *macro, Tokens arguments, Tokens *out);

/* directive.c. Each directive_* function is called after the directive's name, and may leave its line unfinished. */

/* Runs the directive whose # was just read. */
void directive_run(Preprocessor *preprocessor, Location at);
/* Drops the rest of the line. */
void directive_skip_rest(Preprocessor *preprocessor);
/* Complains unless `token` ends the line, and drops the rest. */
void directive_expect_end(Preprocessor *preprocessor, const char *directive, const Token *token);
void directive_end(Preprocessor *preprocessor, const char *directive);
/* Reads the rest of the line, unexpanded, into preprocessor->line, where a TOKEN_END follows the last item. */
void directive_read_line(Preprocessor *preprocessor);
/* Reports an error in GLSL, but only a warning in HLSL and under -r. */
void report_tolerable(Preprocessor *preprocessor, Location at, const char *token, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* conditional.c and condition.c */

void directive_if(Preprocessor *preprocessor, Location at);
void directive_ifdef(Preprocessor *preprocessor, Location at);
void directive_ifndef(Preprocessor *preprocessor, Location at);
void directive_elif(Preprocessor *preprocessor, Location at);
void directive_else(Preprocessor *preprocessor, Location at);
void directive_endif(Preprocessor *preprocessor, Location at);
void conditionals_finish(Preprocessor *preprocessor, Location end);
/* Evaluates the expression that starts with `token`, and leaves there the one after it. False after an error. */
bool condition_evaluate(Preprocessor *preprocessor, Token *token, int64_t *value);

/* include.c, pragma.c, extension.c and version.c */

void directive_include(Preprocessor *preprocessor, Location at);
/* Reads "name" or <name> from tokens that end in a TOKEN_END. False if they are neither. */
bool header_of_tokens(Preprocessor *preprocessor, const Token *tokens, Header *header);
/* NULL if there is no such file. */
SourceFile *header_find(Preprocessor *preprocessor, Location at, Header header);
/* Acts on a pragma's tokens, which end in a TOKEN_END. */
void pragma_run(Preprocessor *preprocessor, Location at, const Token *tokens);
void directive_pragma(Preprocessor *preprocessor, Location at);
void hlsl_pragma_run(Preprocessor *preprocessor, Location at, const Token *tokens);
/* The tokens as they are acted on: DXC replaces macros in pack_matrix. */
const Token *hlsl_pragma_expanded(Preprocessor *preprocessor, const Token *tokens);
void directive_extension(Preprocessor *preprocessor, Location at);
void directive_version(Preprocessor *preprocessor, Location at);
void version_settle(Preprocessor *preprocessor, const SourceFile *source);
void extensions_start(Preprocessor *preprocessor);
/* Starts a new state of extensions and pragmas at `at`, as a copy of the latest, for the caller to change. */
DialectState *dialect_change(Preprocessor *preprocessor, Location at);
bool extension_is_predefined(const Preprocessor *preprocessor, Extension extension);

static inline bool preprocessor_enables(const Preprocessor *preprocessor, Extension extension)
{
    return dialect_enables(preprocessor->dialect, NO_LOCATION, extension);
}

/* Whether `#line N` numbers the next line, as in C, and not its own, as in desktop GLSL before 330. */
static inline bool line_directive_numbers_next(const Preprocessor *preprocessor)
{
    return dialect_since(preprocessor->dialect, 330, 100);
}

/* Whether a Place is named by a source string number, and not as a file. */
static inline bool source_name_is_number(const char *name)
{
    return name[strspn(name, "-0123456789")] == 0;
}

/* print.c. These do nothing without -E. */

/* Copies a directive that the compiler proper would need: its name, then the tokens up to a TOKEN_END. */
void print_directive(Preprocessor *preprocessor, Location at, const char *name, const Token *tokens);
/* Prints a #line, on the line of `at` if there is one, that gives the reader's next line its number. */
void print_line_directive(Preprocessor *preprocessor, Location at, bool names_source);
/* Starts the line count again, after the preamble of -D, -U and -P. */
void print_restart(Preprocessor *preprocessor);

#endif
